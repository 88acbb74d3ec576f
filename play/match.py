"""A table as it stands, and what each seat may see and do at it. Seats are the sheet's, from 1."""

from dataclasses import dataclass
from datetime import timedelta
from functools import cached_property, lru_cache
from typing import Any, Self
from uuid import UUID

from django.http import Http404
from django.utils import timezone

from core.prepared import prepared_objects
from play import dealing
from play.games import ONLINE_GAMES
from play.games.base import Log, OnlineGame
from play.models import HOST, Chair, DuplicateTable, OnlineTable, PlayedDeal
from scoring.games import describe_rules
from scoring.models import Sheet
from scoring.selectors import load
from scoring.state import SheetState

START, NEXT, BOCK, BACK, STAND_IN, WAIT = TABLE_MOVES = "start", "next", "bock", "back", "stand_in", "wait"

GONE = timedelta(seconds=30)  # without a sign from the phone
IDLE = timedelta(minutes=3)  # without a move, after which those who wait may ask for a stand-in
CLOCK = timedelta(minutes=4)  # for each player and deal, as on the International Skat Server
ONLOOKER = 0  # in place of a seat

# Every move and every poll loads its table.
_tables = prepared_objects(OnlineTable, "pk", "sheet", "attempt", "duplicate", "duplicate__round")
_chairs = prepared_objects(Chair, "table", "profile")


@dataclass
class Match:
    table: OnlineTable
    chairs: list[Chair]

    @classmethod
    def load(cls, pk: UUID | str) -> Self:
        table = next(iter(_tables(UUID(str(pk)))), None)
        if table is None:
            raise Http404
        chairs = _chairs(table.pk)
        for chair in chairs:
            chair.table = table
        return cls(table, chairs)

    @property
    def game(self) -> OnlineGame[Any]:
        return ONLINE_GAMES[self.table.sheet.game]

    @property
    def duplicate(self) -> DuplicateTable | None:
        """Its place in a duplicate round."""
        return getattr(self.table, "duplicate", None)

    @property
    def has_set_deals(self) -> bool:
        """Whether others get the same cards and the same bots, to be ranked against this table."""
        return bool(self.table.day or self.duplicate)

    @cached_property
    def state(self) -> SheetState:
        sheet = self.table.sheet
        return _load_cached(sheet, sheet.version, *(chair.profile_id for chair in self.chairs))

    def reload_sheet(self) -> None:
        """Reads the sheet past the cache, which must not hold a change that is not yet committed."""
        self.state = load(self.table.sheet)

    @property
    def log(self) -> Log | None:
        table = self.table
        return table.setup and dealing.replay(table.sheet, table.setup, table.cards, table.moves)

    def replay(self, played: PlayedDeal) -> Log:
        return dealing.replay(self.table.sheet, played.setup, played.cards, played.moves)

    @property
    def order(self) -> list[int]:
        return self.table.setup["order"] if self.table.setup else []

    @property
    def people(self) -> list[int]:
        return [chair.seat for chair in self.chairs if not chair.bot]

    @property
    def present(self) -> list[int]:
        out_of_time = self.table.out_of_time if self.table.out_of_time and self.mover else ()
        return [seat for seat in self.people if seat not in (*self.table.away, *out_of_time)]

    @property
    def gathering(self) -> bool:
        """Whether the first deal waits for a friend whose seat is empty."""
        missing = any(chair.vacant and chair.seat in self.present for chair in self.chairs)
        return missing and not self.table.shuffles and not self.table.finished

    @property
    def mover(self) -> int | None:
        """The seat to move, or None unless a deal is being played."""
        log = self.log
        return None if log is None or (position := log.to_move) is None else self.order[position]

    @property
    def awaited(self) -> list[int]:
        """The people without whom the game does not go on."""
        if self.table.finished or not self.table.setup:
            return []
        if mover := self.mover:
            return [mover] if mover in self.present else []
        return [seat for seat in self.present if self.is_in(seat) and seat not in self.table.ready]

    @property
    def waited(self) -> timedelta:
        return timezone.now() - self.table.changed

    @property
    def seconds_left(self) -> int | None:
        """The time until a bot stands in for those who were warned, rounded up to ten seconds."""
        if not (self.table.warned and self.table.stand_in_at):
            return None
        return max(-((timezone.now() - self.table.stand_in_at) // timedelta(seconds=10)), 0) * 10

    @property
    def is_private(self) -> bool:
        """Whether this is a plain game against bots or friends, which has a link and a rematch."""
        return not (self.table.for_club or self.has_set_deals or self.table.review_url)

    @cached_property
    def rematch(self) -> Self | None:
        return self.load(self.table.rematch_id) if self.table.rematch_id else None

    def asking(self, seat: int) -> list[int]:
        """The seats that have asked this one for another game, until it answers."""
        new = self.rematch if seat != ONLOOKER else None
        if not new or new.table.finished or not new.chairs[seat - 1].vacant or seat in new.table.declined:
            return []
        return [chair.seat for chair in new.chairs if chair.profile_id and not chair.removed]

    @property
    def shows_result(self) -> bool:
        """A scorekeeper's undo can reach the sheet a moment before it reaches the table."""
        return bool(self.table.setup) and not self.mover and self.table.number <= self.state.counted

    @property
    def invites(self) -> bool:
        """Whether the table's own link still has a seat to give."""
        return self.is_private and not self.table.finished and any(each.vacant for each in self.chairs)

    @property
    def gives_hints(self) -> bool:
        return not (self.has_set_deals or self.table.for_club)

    @property
    def game_name(self) -> str:
        sheet = self.table.sheet
        return self.game.variant_name(sheet.rules) or sheet.get_game_display()

    @property
    def rules_text(self) -> str:
        return describe_rules(self.state.tally.rules)

    @property
    def is_bock(self) -> bool:
        """Whether the deal on the table counts double."""
        number = self.table.number
        return self.is_called_bock(number) or self.state.is_bock_due(number)

    def is_called_bock(self, number: int) -> bool:
        first = self.table.bock_from
        return first is not None and first <= number < first + len(self.chairs)

    def may_call_bock(self, seat: int) -> bool:
        """Between two deals, when nobody has seen the next cards."""
        rules = self.table.sheet.rules
        is_by_call = bool(rules.get("bock")) and not rules.get("bock_triggers")
        return is_by_call and not self.is_called_bock(self.table.number + 1) and self.legal(seat) == [NEXT]

    def time_left(self, seat: int) -> timedelta:
        """What the seat's clock shows in this deal."""
        used = timedelta(milliseconds=self.table.time_used.get(str(seat), 0))
        return max(CLOCK - used - self.waited * (seat == self.table.on_clock), timedelta())

    def is_in(self, seat: int) -> bool:
        """Whether the seat was still in the match when the cards on the table were dealt."""
        return not self.table.setup or seat == ONLOOKER or self.game.is_in(self.table.setup, seat)

    def is_silent(self, seat: int) -> bool:
        return timezone.now() - self.chairs[seat - 1].seen > GONE

    def is_waiting(self, seat: int) -> bool:
        """Whether this seat waits for another person. Where nobody waits, no bot stands in."""
        return bool(self.awaited) and seat not in (*self.awaited, *self.table.away)

    def may_free(self, seat: int, other: int) -> bool:
        """The host frees any friend's seat, and a friend one whose phone is silent, such as the host's."""
        is_friend = other != seat and other in self.people and self.is_private and not self.table.finished
        return is_friend and (seat == HOST or self.is_silent(other))

    def made_for(self, seat: int) -> list[tuple[int, str]]:
        """The deal and the move, for each that a stand-in has made since this seat's own last one."""
        return [(number, move) for each, number, move in self.table.stand_in_moves if each == seat]

    def position(self, seat: int) -> int | None:
        """The seat as the engine and the view count it; None for somebody who sits out."""
        return self.order.index(seat) if seat in self.order else None

    def view(self, seat: int) -> dict[str, Any] | None:
        log = self.log
        return dealing.view(log, self.order, seat) if log else None

    def legal(self, seat: int) -> list[str]:
        if seat not in self.awaited:
            return []
        log = self.log
        return log.legal if log and self.mover else [NEXT]

    def offers(self, seat: int) -> list[str]:
        """Moves that a seat may make but never has to."""
        if self.table.finished or seat == ONLOOKER:
            return []
        if seat in self.table.away:
            return [BACK]
        if seat not in self.present:
            return []
        if self.gathering:
            return [] if self.table.for_club else [START]
        log, position = self.log, self.position(seat)
        optional = self.game.offers(log, position) if log and position is not None else []
        if self.may_call_bock(seat):
            optional = [BOCK]
        if seat in self.table.warned:
            return [*optional, BACK]
        is_idle = self.waited > IDLE and not self.table.on_clock
        if self.is_waiting(seat) and (self.table.warned or is_idle):
            return [*optional, WAIT if self.table.warned else STAND_IN]
        return optional


@lru_cache(maxsize=256)
def _load_cached(sheet: Sheet, _version: int, *_profiles: UUID | None) -> SheetState:
    """A sheet changes once a deal, and is read with every move. A friend who joins changes a name on it."""
    return load(sheet)
