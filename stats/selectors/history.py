"""A club's finished lists of one game. Only those that have changed go through the engine again."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import date
from itertools import groupby
from typing import Any, NamedTuple
from uuid import UUID

from django.db.models import TextField
from django.db.models.functions import Cast
from django.utils.functional import cached_property

from core.bulk import batches
from scoring.models import Seat, Sheet
from scoring.selectors import load_many
from scoring.state import SheetState
from stats.calculations import rating
from stats.calculations.lists import PlayedList
from stats.games import STATISTICS
from stats.selectors.cache import cached, digest_of

_SHEETS_AT_ONCE = 100


class _SeatRow(NamedTuple):
    """A merge changes the players, and moving an event the day, without a new version of the sheet."""

    sheet: str
    version: int
    day: date
    series: str | None
    player: str
    substitute: str | None
    substitute_from: int | None
    total: int  # a restored backup may reach the same version by other changes


class RatedLists(NamedTuple):
    lists: list[PlayedList]  # in the order of play
    digests: list[bytes]  # one for each
    ratings: rating.Ratings

    def of_year(self, year: int | None) -> list[PlayedList]:
        return [played for played in self.lists if year in (None, played.day.year)]


class History:
    def __init__(self, club_id: UUID, game: str) -> None:
        self.game, self.key = game, f"{club_id}:{game}"
        self._rows = _seat_rows(club_id, game)
        self.digest = digest_of(self._rows)

    @cached_property
    def years(self) -> list[int]:
        """The latest first."""
        return sorted({day.year for _sheet, _version, day, *_rest in self._rows}, reverse=True)

    @cached_property
    def rated_lists(self) -> RatedLists:
        return cached(self.key, self.digest, self._update)

    def _update(self, old: RatedLists | None) -> RatedLists:
        known = dict(zip(old.digests, old.lists, strict=True)) if old else {}
        by_sheet = (list(rows) for _sheet, rows in groupby(self._rows, key=lambda row: row[0]))
        tables = {digest_of(rows): rows for rows in by_sheet}
        changed = (digest for digest in tables if digest not in known)
        for some in batches(changed, _SHEETS_AT_ONCE):
            known.update(_read({digest: tables[digest] for digest in some}))
        digests = [digest for digest in tables if digest in known]  # a sheet may just have been deleted
        lists = [known[digest] for digest in digests]
        return RatedLists(lists, digests, rating.rate(lists, STATISTICS[self.game].scale))


def _seat_rows(club_id: UUID, game: str) -> list[tuple[Any, ...]]:
    """Every look at the statistics reads these. As text, the ids take a fraction of the time."""
    seats = Seat.objects.filter(
        sheet__club=club_id, sheet__game=game, sheet__finished=True, sheet__pending=False
    )
    sheet, series, player, substitute = (
        Cast(name, TextField()) for name in ("sheet", "sheet__table__series", "player", "substitute")
    )
    in_order = seats.order_by("sheet__played_on", "sheet__created", "sheet_id", "number")
    of_sheet = sheet, "sheet__version", "sheet__played_on", series
    return list(in_order.values_list(*of_sheet, player, substitute, "substitute_from", "total"))


def _read(tables: Mapping[bytes, Sequence[tuple[Any, ...]]]) -> Iterator[tuple[bytes, PlayedList]]:
    digests = {UUID(rows[0][0]): digest for digest, rows in tables.items()}
    for state in load_many(Sheet.objects.filter(pk__in=digests)):
        digest = digests[state.sheet.pk]
        # A sheet that was reseated since its rows were read is counted next time.
        if len(state.seats) == len(tables[digest]):
            yield digest, _played(state, [_SeatRow(*row) for row in tables[digest]])


def _played(state: SheetState, seats: Sequence[_SeatRow]) -> PlayedList:
    substitutes = {at: seat.substitute_from or 1 for at, seat in enumerate(seats, 1) if seat.substitute}
    stints = []
    for stint in STATISTICS[state.sheet.game].stints(state, substitutes):
        seat = seats[stint.seat - 1]
        stints.append((str(UUID(seat.substitute if stint.by_substitute else seat.player)), stint))
    return PlayedList(str(state.sheet.pk), seats[0].day, seats[0].series or seats[0].sheet, stints)
