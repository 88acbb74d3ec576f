"""A sheet as it stands: its stored deals, run through the engine."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, Generic, NamedTuple, NotRequired, Protocol, Self, TypedDict, TypeVar

from core.errors import Refused
from engine.reasons import Reason, RuleError
from scoring.models import MOST_DEALS, Facts, Seat, Sheet
from scoring.wording.names import short_names
from scoring.wording.reasons import word


class AnyTally(Protocol):
    """The interface that the engine's tallies of all games share."""

    @property
    def rules(self) -> Any: ...
    @property
    def dealer(self) -> int: ...
    @property
    def playing(self) -> Sequence[int]: ...
    @property
    def decided(self) -> bool: ...
    def add(self, facts: Facts, /) -> Self: ...


Tally = TypeVar("Tally", bound=AnyTally)
Totals = list[dict[str, int]]  # by seat, the figures at the foot of a paper list


class StoredDeal(NamedTuple):
    number: int
    revision: int
    facts: Facts


class UnlistedDeal(TypedDict):
    """A deal that is not on the list, because it waits to be lined up or was set aside."""

    number: int  # that it was entered under
    facts: Facts
    key: str  # of the phone's entry
    source: str  # the same for the deals of one phone
    list_moved: NotRequired[bool]  # since its phone last saw the list, so `number` may be too high


class Result(NamedTuple):
    """A seat's result, which is stored with every change for seasons to add up."""

    rank: int
    total: int
    won: int
    lost: int


@contextmanager
def translating_rule_errors(names: Sequence[str] = ()) -> Iterator[None]:
    """Turns the engine's refusal into one in the user's language."""
    try:
        yield
    except RuleError as error:
        raise Refused(error.reason.code, error.reason.field, word(error.reason, names)) from error


class GameState(ABC, Generic[Tally]):
    takes_stakes = False  # whether the game's rules have a `stake`

    def __init__(
        self, sheet: Sheet, seats: list[Seat], deals: list[StoredDeal], known: Sequence[Tally] = ()
    ) -> None:
        self.sheet, self.seats, self.deals = sheet, seats, deals
        self.names = [str(seat) for seat in seats]
        # tallies[n] is the sheet after n deals. A correction in 31 or Bierlachs can leave a later deal
        # that no longer fits; that one and all after it are kept, but wait uncounted.
        self.tallies: list[Tally] = list(known) or [self.start()]
        self.conflict: Reason | None = None
        for deal in deals[self.counted :]:
            try:
                self.tallies.append(self.tally.add(deal.facts))
            except RuleError as error:
                self.conflict = error.reason
                break

    @property
    def tally(self) -> Tally:
        return self.tallies[-1]

    @property
    def counted(self) -> int:
        return len(self.tallies) - 1

    @property
    def length(self) -> int:
        return self.sheet.length or MOST_DEALS

    @property
    def finished(self) -> bool:
        played_out = len(self.deals) >= self.length or self.tally.decided
        return not self.conflict and (played_out or self.sheet.closed or self.sheet.totals is not None)

    @property
    def has_open_end(self) -> bool:
        """Says whether the sheet goes on until the table stops."""
        return self.sheet.length is None and not self.ends_by_itself

    @property
    def takes_another_round(self) -> bool:
        is_locked = self.sheet.signed or self.sheet.totals is not None or self.tally.decided
        return self.finished and not is_locked and len(self.deals) + len(self.seats) <= MOST_DEALS

    @property
    def next_number(self) -> int | None:
        return None if self.finished or self.conflict else len(self.deals) + 1

    @property
    def conflict_text(self) -> str:
        return word(self.conflict, self.names) if self.conflict else ""

    def about_conflict(self, text: str) -> str:
        """Fills in the `number` of the first deal that no longer fits, and `why`."""
        return text % {"number": self.counted + 1, "why": self.conflict_text}

    @property
    def totals_warnings(self) -> list[str]:
        return self.check_totals(self.sheet.totals) if self.sheet.totals else []

    def check_totals(self, totals: Totals) -> list[str]:
        """Refuses impossible totals, and words what is implausible."""
        with translating_rule_errors(self.names):
            doubts = self._doubts(totals)
        # With an open end, nobody knows how many deals the totals stand for.
        return [
            word(each, self.names) for each in doubts if not (self.has_open_end and "deals" in each.values)
        ]

    @property
    def leaders(self) -> list[str]:
        return [name for name, result in zip(self.names, self.results, strict=True) if result.rank == 1]

    def with_deal(self, number: int, deal: StoredDeal | None) -> Self:
        """Returns the state with this deal added, replaced or, for None, taken back."""
        deals = [*self.deals[: number - 1], *([deal] if deal else []), *self.deals[number:]]
        return type(self)(self.sheet, self.seats, deals, self.tallies[:number])

    @property
    def short_names(self) -> list[str]:
        """Returns short names for whoever plays each seat now, substitutes included."""
        return short_names([str(seat.substitute or seat.player) for seat in self.seats])

    def name(self, seat: int) -> str:
        return self.names[seat - 1]

    def score(self, number: int) -> int | None:
        return None

    def warnings(self, number: int) -> list[str]:
        return []

    def as_it_stands(self, number: int) -> str:
        """Words a stored deal, whether it counts or waits behind one that no longer fits."""
        if number <= self.counted:
            return self.summary(number)
        return self.as_entered(number, self.deals[number - 1].facts)

    def is_bock_due(self, number: int) -> bool:
        """Says whether this deal lies in a Bock round that has started by itself."""
        return False

    def context(self, before: Tally) -> Facts:
        """Returns the facts that the server adds to a deal that follows this tally."""
        return {}

    def agrees(self, number: int, facts: Facts) -> bool:
        """Says whether these facts describe the same deal as the stored one with this number."""
        try:
            return self.essentials(number, facts) == self.essentials(number, self.deals[number - 1].facts)
        except RuleError:
            return False

    @abstractmethod
    def read_at(self, number: int, facts: Facts) -> object:
        """Reads the facts as the deal with this number, ignoring the deals before it. Raises RuleError."""

    def read_alone(self, number: int, facts: Facts) -> object:
        """Reads the facts of a deal whose number may be wrong. Raises RuleError."""
        return self.read_at(number, facts)

    @abstractmethod
    def essentials(self, number: int, facts: Facts) -> object:
        """Returns a value that is equal for two entries of one deal, even if only one has points or hands."""

    @abstractmethod
    def details(self, number: int, facts: Facts) -> object:
        """Returns the facts that `essentials` ignores."""

    @abstractmethod
    def start(self) -> Tally: ...

    @property
    @abstractmethod
    def ends_by_itself(self) -> bool:
        """Says whether the game ends without a set length."""

    @property
    @abstractmethod
    def results(self) -> list[Result]: ...

    @property
    @abstractmethod
    def totals(self) -> Totals:
        """Returns the figures that would stand at the foot of a paper list."""

    @abstractmethod
    def _doubts(self, totals: Totals) -> list[Reason]: ...

    @abstractmethod
    def checked(self, number: int, facts: Facts) -> Facts:
        """Validates the facts, and returns them as they are to be stored. Raises RuleError."""

    @abstractmethod
    def summary(self, number: int) -> str:
        """Words a counted deal as the players would, together with its declarer if the game has one."""

    @abstractmethod
    def as_entered(self, number: int, facts: Facts, score: int | None = None) -> str:
        """Words a deal by itself, since the deals before it may since have been corrected."""


SheetState = GameState[Any]


def as_sent(facts: Facts) -> Facts:
    return {name: value for name, value in facts.items() if name != "playing"}
