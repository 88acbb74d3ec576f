"""Follows the players' columns of a paper list, so that one slip is one finding."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from django.utils.translation import gettext as _

from engine.skat.line import PASSED
from engine.skat.standings import Standing
from engine.skat.tally import Tally
from imports.games.skat.judging import is_value
from imports.games.skat.rows import SkatRow
from imports.reading.reading import LIKELY, Reading

_SLIPS_REMEMBERED = 8
_MOST_TESTS = 4  # as each doubles the readings that the search tries
_SUMS = ("game_points", "total", "subtotal")


class Slip(NamedTuple):
    name: str
    right: int
    written: int


class PlayerColumn:
    """A wrong running total may be carried on, or be put right in the next line. Neither is a new slip."""

    def __init__(self, carried: int) -> None:
        self.written = 0  # the latest running total
        self.written_off = 0  # by how much it was wrong
        self.carried = carried  # from the list before, which some lists go on from
        self.start = 0
        self.off = {0}  # by how much the next figure may be wrong

    def step(self, written: int) -> int:
        """Says what the deal was worth by this running total."""
        return 0 if self.carried and written == self.carried else written - self.written

    def excuse(self, difference: int) -> None:
        """Allows for a slip that has been reported."""
        self.off |= {off + difference for off in sorted(self.off, key=abs)[:_SLIPS_REMEMBERED]}

    def agrees(self, written: int, right: int) -> bool:
        if self.carried and written - self.carried == right != written:
            self.start = self.carried
        off = written - self.start - right
        fits = off in self.off
        self.off = {0, off} if fits else {0, off, self.written_off}
        self.written, self.written_off, self.carried = written, off, 0
        return fits


def _foot(row: Standing, rows: Sequence[Standing]) -> dict[str, int]:
    """Returns all that the foot of a list may say of a player."""
    return {
        "game_points": row.points,
        "total": row.total,
        "games_won": row.won,
        "games_lost": row.lost,
        "others_lost": sum(each.lost for each in rows) - row.lost,
        "games": row.won + row.lost,
        "balance": row.won - row.lost,
        "rank": row.rank,
        "own_bonus": row.own_bonus,
        "others_bonus": row.others_bonus,
        "bonuses": row.own_bonus + row.others_bonus,
        "subtotal": row.points + row.own_bonus,
    }


def without_placeholders(reading: Reading, rows: Sequence[SkatRow]) -> Iterator[SkatRow]:
    """Drops the zeros between running totals. In a row of zeros, a total may have come back to 0."""
    so_far: dict[str, int] = {}
    for at, deal in enumerate(rows):
        keeps_zeros = deal.foot or len(deal.figures) == 1  # one that stands alone is a total
        figures = {name: each for name, each in deal.figures.items() if each or keeps_zeros}
        if deal.figures and not figures and (name := _back_at_zero(reading, deal, rows[at + 1 :], so_far)):
            figures = {name: 0}
        so_far |= {} if deal.foot else figures
        yield replace(deal, figures=figures)


def _back_at_zero(reading: Reading, deal: SkatRow, later: Sequence[SkatRow], so_far: dict[str, int]) -> str:
    """Says whose total it is, if anybody's. Mostly the player's next figure tells."""

    def goes_on(name: str, total: int) -> bool:
        rows = (it for it in later if it.figures.get(name) or (it.foot and name in it.figures))
        row = next(rows, None)
        return not row or (row.figures[name] == total if row.foot else is_value(row.figures[name] - total))

    is_played = bool(deal.value) or deal.facts.get("game", PASSED) != PASSED
    if not is_played and reading.grid.all_of("game", "score", "plus"):
        return ""
    near = (name for name, total in so_far.items() if is_value(-total) and deal.value in (None, -total))
    names = [name for name in near if deal.name in ("", name) and goes_on(name, 0)]
    proved = [name for name in names if not goes_on(name, so_far[name])]
    options = {name: _("It brought %(name)s back to 0") % {"name": name} for name in proved or names}
    if not (proved or is_played):
        options = {PASSED: _("It was passed in")} | options
    question = f"line_of_zeros:{deal.row}"
    message = _("Row %(row)s has only zeros. What happened in this deal?") % {"row": deal.row}
    if len(options) > 1 and len(reading.tests) > _MOST_TESTS:
        answer = reading.choose(question, message, options, LIKELY, row=deal.row)
    else:
        answer = reading.test(question, message, options, row=deal.row) if options else PASSED
    return "" if answer == PASSED else answer


def has_placeholders(rows: Sequence[SkatRow]) -> bool:
    """Says whether a running total is followed by a 0 more often than by itself."""
    steps = pairwise(deal.figures for deal in rows)
    pairs = [(total, after.get(name)) for before, after in steps for name, total in before.items() if total]
    return sum(after == 0 for _before, after in pairs) > sum(after == before for before, after in pairs)


class Paper:
    def __init__(self, names: list[str], carried: Mapping[str, int], *, running: bool, bonuses: bool) -> None:
        self.running = running  # the columns have totals so far, and not each deal's score
        self.bonuses = bonuses  # these include the bonuses, which most lists add only at the foot
        self.columns = {name: PlayerColumn(carried.get(name, 0)) for name in names}

    def steps(self, deal: SkatRow) -> dict[str, int]:
        """Says whose points a row moves, and by how much."""
        figures = ((name, each) for name, each in deal.figures.items() if name in self.columns)
        moved = {name: self.columns[name].step(it) if self.running else it for name, it in figures}
        return {name: step for name, step in moved.items() if step}

    def is_running(self, deal: SkatRow) -> bool:
        return self.running or not deal.figures

    def follow(
        self, deal: SkatRow, before: Tally, after: Tally, scorers: Sequence[str], *, is_off: bool
    ) -> list[Slip]:
        """`is_off`: the row's value is wrong, and its scorers' figures may go on from that."""
        figures = deal.figures or ({} if deal.running is None else dict.fromkeys(scorers, deal.running))
        scores, slips = {}, []
        for name, old, new in zip(self.columns, self._points(before), self._points(after), strict=False):
            column, written, scores[name] = self.columns[name], figures.get(name), new - old
            if is_off and name in scorers:
                column.excuse((deal.value or 0) - scores[name])
            if written is None:
                continue
            if self.is_running(deal) and not column.agrees(written, new):
                slips.append(Slip(name, column.start + new, written))
            elif not self.is_running(deal) and written != new - old:
                column.excuse(written - scores[name])
                slips.append(Slip(name, scores[name], written))
        for name in scores.keys() - figures.keys() if slips else ():
            self.columns[name].excuse(-scores[name])  # it may have gone into somebody else's column
        return slips

    def foot(self, deal: SkatRow, tally: Tally, *, excuses: bool = True) -> tuple[str, list[Slip]]:
        """Says what a row at the foot holds, by its figures or else by its label, and where it is wrong."""
        rows = tally.standings
        rights = {each: [_foot(row, rows)[each] for row in rows] for each in _foot(rows[0], rows)}

        def slips(meaning: str) -> list[Slip]:
            found = []
            for (name, column), right in zip(self.columns.items(), rights[meaning], strict=False):
                written = deal.figures.get(name, right)
                is_carried = meaning in _SUMS and written - column.start - right in column.off
                found += [] if written == right or is_carried else [Slip(name, right, written)]
            return found

        named = [deal.foot] if deal.foot in rights else []
        meaning = min((*named, *rights), key=lambda each: len(slips(each)) + (each not in named) / 2)
        if 2 * len(found := slips(meaning)) > len(deal.figures):
            return (named[0], slips(named[0])) if named else ("", [])
        for name, right, written in found if excuses and meaning == "game_points" else ():
            self.columns[name].excuse(written - right)
        return meaning, found

    def _points(self, tally: Tally) -> list[int]:
        if self.bonuses:
            return [row.total for row in tally.standings]
        return [column.points for column in tally.columns]
