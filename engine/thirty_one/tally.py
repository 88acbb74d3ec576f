"""The lives or the points at a table after some deals. Seats count from 1."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

from engine.ranking import ranks
from engine.reasons import RuleError
from engine.thirty_one.outcome import Showdown
from engine.thirty_one.rules import Rules
from engine.thirty_one.showdown import read_showdown

POSITIONS = ("off", "stairs", "front", "middle", "back")  # by lives
_USUAL_LIVES = Rules.lives
_NO_SHOWDOWN = Showdown(playing=())


@dataclass(frozen=True)
class Standing:
    seat: int
    rank: int
    outlasted: int  # players ranked below
    lives: int  # losses still needed to go out
    points: int = 0
    highest: int = 0  # deals with the highest hand, where points are played for
    lowest: int = 0
    start: int = _USUAL_LIVES  # the lives that everybody began with

    @property
    def position(self) -> str:
        """Everybody starts at the back, so a short game never gets as far as the stairs."""
        return POSITIONS[self.lives and min(self.lives + max(_USUAL_LIVES - self.start, 0), _USUAL_LIVES)]

    @property
    def pennies(self) -> int:
        """A game with fewer lives than usual has no county, and so a penny for each of them."""
        return max(self.lives - (self.start >= _USUAL_LIVES), 0)

    @property
    def on_the_county(self) -> bool:
        return self.lives > 0 and not self.pennies


@dataclass(frozen=True)
class Tally:
    rules: Rules
    lives: tuple[int, ...]
    lasted: tuple[int, ...]  # the deals that each seat took part in
    scores: tuple[tuple[int, int, int], ...]  # points, highest hands, lowest hands
    dealer: int = 1  # of the next deal
    played: int = 0
    showdown: Showdown = _NO_SHOWDOWN  # the latest

    @classmethod
    def start(cls, rules: Rules, seats: int) -> Self:
        return cls(rules, (rules.lives,) * seats, (0,) * seats, ((0, 0, 0),) * seats)

    @property
    def seats(self) -> int:
        return len(self.lives)

    @property
    def playing(self) -> tuple[int, ...]:
        return tuple(seat for seat, lives in enumerate(self.lives, 1) if lives)

    @property
    def decided(self) -> bool:
        return len(self.playing) == 1

    @property
    def standings(self) -> list[Standing]:
        """Ranks by lives, then by who went out later; or by points, with ties broken as in Skat."""
        merits: list[tuple[int, ...]] = list(zip(self.lives, self.lasted, strict=True))
        if self.rules.for_points:
            merits = [(points, highest, -lowest) for points, highest, lowest in self.scores]
        return [
            Standing(at + 1, *place, self.lives[at], *self.scores[at], start=self.rules.lives)
            for at, place in enumerate(ranked(merits))
        ]

    def add(self, said: Mapping[str, Any]) -> Self:
        """If `said` names who was `playing`, that must be who is still in."""
        if self.decided:
            raise RuleError("already_decided", "number", seat=self.playing[0])
        for seat in sorted(set(said.get("playing", self.playing)) ^ set(self.playing)):
            if seat in self.playing:
                raise RuleError("still_in", "hands", seat=seat)
            raise RuleError("already_out", "hands", seat=seat)
        showdown = read_showdown(said, self.rules, self.seats, self.playing)
        losses = {showdown.left: self.rules.lives} if showdown.left else showdown.losses
        lives = tuple(max(left - losses.get(seat, 0), 0) for seat, left in enumerate(self.lives, 1))
        if not any(lives):
            lives, showdown = self.lives, replace(showdown, replayed=True)
        deals_again = showdown.left not in (None, self.dealer)
        return replace(
            self,
            lives=lives,
            lasted=tuple(deals + (seat in self.playing) for seat, deals in enumerate(self.lasted, 1)),
            scores=self._scores_after(showdown),
            dealer=self.dealer if deals_again else next_with_lives(lives, self.dealer - 1) + 1,
            played=self.played + 1,
            showdown=showdown,
        )

    def _scores_after(self, showdown: Showdown) -> tuple[tuple[int, int, int], ...]:
        if not (earned := showdown.points):
            return self.scores
        return tuple(
            (points + earned[seat], highest + (seat in showdown.highest), lowest + (seat in showdown.lowest))
            for seat, (points, highest, lowest) in enumerate(self.scores, 1)
        )


def ranked(merits: Sequence[tuple[int, ...]]) -> list[tuple[int, int]]:
    """Each seat's rank, and how many are ranked below it."""
    places = ranks(merits)
    return [(rank, sum(other > rank for other in places)) for rank in places]


def next_with_lives(lives: tuple[int, ...], index: int) -> int:
    """Returns the next index clockwise that still has lives."""
    clockwise = ((index + step) % len(lives) for step in range(1, len(lives) + 1))
    return next(at for at in clockwise if lives[at])


def result(row: Standing, rules: Rules, *, is_over: bool) -> tuple[int, int, int, int]:
    """What a seat takes from a game into a season: its rank, total, won and lost."""
    if rules.for_points:
        return row.rank, row.points, row.highest, row.lowest
    return row.rank, row.outlasted, int(is_over and row.rank == 1), int(is_over and row.rank > 1)
