"""Which of a file's lists a club has already, so that nothing is created twice.

A list is known by its day, its players and its figures, and never by the file that it came in.
"""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from itertools import islice
from typing import NamedTuple
from uuid import UUID
from zlib import crc32

from clubs.models import Club, Player
from engine.skat.rules import Rules
from imports.models import ImportedSheet, Stage
from imports.reading.report import Listed, Report
from scoring.models import CardGame, Seat

_BLOCK = 3  # deals
_MOST_COMPARED = 50


class Mark(NamedTuple):
    sheet: UUID
    source: UUID
    day: date | None
    place: str
    has_deals: bool
    prints: list[int]


@dataclass(eq=False)
class Entry:
    """A list of the file, and the sheet that it already is, if any."""

    listed: Listed
    players: list[UUID]
    day: date | None  # if the file itself gives one
    prints: list[int] = field(init=False)
    sheet: UUID | None = None
    mark: Mark | None = None

    def __post_init__(self) -> None:
        deals, rows = self.listed.deals, self.listed.standings
        if isinstance(self.listed.rules, Rules):
            texts = [f"{deal.facts.get('game')}{deal.score}" for deal in deals]
            texts = texts or sorted(f"{row.points} {row.won} {row.lost}" for row in rows)
        else:  # games of 31 have much the same figures, and differ in whose they are
            lines = [deal.by_seat for deal in deals] or [tuple(str(row.total) for row in rows)]
            texts = [str(sorted(zip(map(str, self.players), line, strict=False))) for line in lines]
        self.prints = [crc32(text.encode()) & 0xFFFFF for text in texts]

    @property
    def place(self) -> str:
        return f"{crc32(repr(tuple(self.listed.place)).encode()):x}"

    @property
    def differs(self) -> bool:
        """From what was imported, apart from going on for longer or stopping earlier."""
        return bool(self.mark) and any(one != other for one, other in self._pairs())

    @property
    def more_deals(self) -> int:
        return max(len(self.listed.deals) - len(self.mark.prints), 0) if self.mark else 0

    def _pairs(self) -> Iterator[tuple[int, int]]:
        return zip(self.prints, self.mark.prints if self.mark else (), strict=False)


def game_of(report: Report) -> CardGame:
    return CardGame.SKAT if isinstance(report.rules, Rules) else CardGame.THIRTY_ONE


def find_repeats(club: Club, report: Report, players: Mapping[str, Player]) -> list[Entry]:
    entries = [
        Entry(
            each,
            [players[name].pk for name in each.names if name in players],
            each.place.day if report.has_dates else None,
        )
        for each in report.lists
    ]
    if entries:
        known, is_skat = _Sheets(club, game_of(report)), game_of(report) == CardGame.SKAT
        # In 31 the totals often stay as they are when a game goes on, so they are asked last.
        rest = (
            (known.match_typed, known.match_changed) if is_skat else (known.match_changed, known.match_typed)
        )
        for match in (known.match_same, *rest):
            for entry in entries:
                if entry.sheet is None:
                    match(entry)
        _drop_coincidences(entries)
    return entries


class _Sheets:
    """Each is matched once, so that two like lists in one file stay two."""

    def __init__(self, club: Club, game: CardGame) -> None:
        self.game = game
        self.taken: set[Hashable] = set()
        self.seated: dict[UUID, set[UUID]] = defaultdict(set)
        self.results: dict[Hashable, list[UUID]] = defaultdict(list)
        self.exact: dict[Hashable, list[Mark]] = defaultdict(list)
        self.near: dict[Hashable, list[Mark]] = defaultdict(list)
        seats = Seat.objects.filter(sheet__club=club, sheet__game=game).order_by()
        columns = ("sheet", "sheet__played_on", "sheet__finished", "player", "total")
        for sheet, day, finished, player, total in seats.values_list(*columns).iterator():
            self.seated[sheet].add(player)
            if finished:
                self.results[day, player, total].append(sheet)
        marks = ImportedSheet.objects.filter(
            source__club=club, source__stage=Stage.DONE, sheet__game=game
        ).order_by("pk")
        for mark in {row[0]: Mark(*row) for row in marks.values_list(*Mark._fields)}.values():
            players = frozenset(self.seated[mark.sheet])
            self.exact[mark.day, players, *mark.prints].append(mark)
            for key in _keys(mark.prints, (mark.place, players), has_deals=mark.has_deals):
                self.near[mark.day, key].append(mark)

    def match_same(self, entry: Entry) -> None:
        found = self.exact.get((entry.day, frozenset(entry.players), *entry.prints))
        if found:
            self._take(entry, found.pop(0))

    def match_typed(self, entry: Entry) -> None:
        """A sheet of that day on which each of the players has this total, however it got there."""
        day, rows = entry.listed.place.day, zip(entry.players, entry.listed.standings, strict=False)
        sheets = [set(self.results.get((day, player, row.total), ())) for player, row in rows]
        for sheet in sorted(set.intersection(*sheets)) if sheets else ():
            seats = {(sheet, player) for player in entry.players}
            is_whole = self.game == CardGame.SKAT or len(seats) == len(self.seated[sheet])
            if is_whole and not seats & self.taken:
                entry.sheet = sheet
                self.taken |= seats
                return

    def match_changed(self, entry: Entry) -> None:
        day, players = entry.listed.place.day, frozenset(entry.players)
        has_deals = bool(entry.listed.deals)
        keys = _keys(entry.prints, (entry.place, players) if day else None, has_deals=has_deals)
        if has_deals:  # the list may have been shorter than a block then
            keys += [(0, *entry.prints[:size]) for size in range(1, _BLOCK)]
        marks = (mark for key in keys for mark in self.near.get((entry.day, key), ()))
        for mark in islice(filter(self._is_free, marks), _MOST_COMPARED):
            if mark.has_deals == has_deals and (not has_deals or self._is_alike(entry, mark)):
                self._take(entry, mark)
                return

    def _is_free(self, mark: Mark) -> bool:
        return not any((mark.sheet, player) in self.taken for player in self.seated[mark.sheet])

    def _is_alike(self, entry: Entry, mark: Mark) -> bool:
        same = [one == other for one, other in zip(entry.prints, mark.prints, strict=False)]
        if len(same) < 3 * _BLOCK:  # too few to tell by themselves
            return (
                entry.place == mark.place and set(entry.players) == self.seated[mark.sheet] and all(same[:1])
            )
        # With a deal put in or struck out, the rest are no longer in their places.
        shared = (Counter(entry.prints) & Counter(mark.prints)).total()
        return bool(self.seated[mark.sheet].intersection(entry.players)) and (
            2 * sum(same) > len(same) or shared >= 0.9 * max(len(entry.prints), len(mark.prints))
        )

    def _take(self, entry: Entry, mark: Mark) -> None:
        entry.sheet, entry.mark = mark.sheet, mark
        self.taken |= {(mark.sheet, player) for player in self.seated[mark.sheet]}


def _keys(prints: Sequence[int], table: Hashable, *, has_deals: bool) -> list[Hashable]:
    """Two lists are compared only if they share one: their table, or a few deals at the start or the end."""
    starts = range(0, min(len(prints), 3 * _BLOCK), _BLOCK)
    blocks: list[Hashable] = [*((at, *prints[at : at + _BLOCK]) for at in starts), (-1, *prints[-_BLOCK:])]
    return (blocks if has_deals else []) + ([table] if table else [])


def _drop_coincidences(entries: Sequence[Entry]) -> None:
    """Without a date, Anna's 1,200 in another file is the same result only if most of that file is here."""
    lone = [each for each in entries if each.mark and each.mark.day is None and len(each.players) == 1]
    for source, count in Counter(each.mark.source for each in lone if each.mark).items():
        if 2 * count <= min(ImportedSheet.objects.filter(source=source).count(), len(entries)):
            for entry in lone:
                if entry.mark and entry.mark.source == source:
                    entry.sheet = entry.mark = None
