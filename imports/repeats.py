"""Which of a file's lists a club has already, so that nothing is created twice.

A list is known by its day, its players and its figures, and never by the file that it came in.
"""

from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal
from itertools import chain, islice
from typing import Any
from uuid import UUID
from zlib import crc32

from django.db.models import Count, Sum

from clubs.models import Club
from imports.games import GAMES
from imports.models import ImportedSheet, Stage
from imports.reading.report import Place, Report, ScoreList
from imports.roster import Roster
from scoring.models import Seat, Sheet
from scoring.selectors import load
from tournaments.seasons.selectors.seasons import standings

_BLOCK = 3  # deals
_MOST_COMPARED = 50
_SOME_SHEET = UUID(int=1)  # for a result that the club has, on whichever sheet


@dataclass(eq=False)
class Entry:
    """A list of the file, and the sheet that it already is, if any."""

    listed: ScoreList
    players: list[UUID]
    played_on: date | None = None  # the file's own day goes before a person's, and that before a title's
    prints: list[int] = field(init=False)
    sheet: UUID | None = None
    version: int = 0  # of that sheet, if it is to get further deals
    imported: ImportedSheet | None = None  # what an earlier import made of it
    is_doubled: bool = False  # the club has it, but with other figures

    def __post_init__(self) -> None:
        self.day = None if self.listed.is_day_loose else self.listed.place.day
        self.played_on = self.day or self.played_on or self.listed.place.day
        texts = GAMES[self.listed.game].fingerprint(self.listed, self.players)
        self.prints = [crc32(text.encode()) & 0xFFFFF for text in texts]

    @property
    def place(self) -> str:
        return f"{crc32(repr(tuple(self.listed.place._replace(day=self.day))).encode()):x}"

    @property
    def differs(self) -> bool:
        """Says whether it differs from what was imported, apart from being longer or shorter."""
        pairs = zip(self.prints, self.imported.prints if self.imported else (), strict=False)
        return self.is_doubled or any(one != other for one, other in pairs)

    @property
    def more_deals(self) -> int:
        return max(len(self.listed.deals) - len(self.imported.prints), 0) if self.imported else 0

    def as_imported(self, sheet: Sheet, **more: Any) -> ImportedSheet:
        """Returns the unsaved row by which a later import knows this list again."""
        more |= {"day": self.day, "place": self.place, "prints": self.prints}
        return ImportedSheet(sheet=sheet, version=sheet.version, has_deals=not sheet.totals, **more)


def find_repeats(club: Club, report: Report, roster: Roster, played_on: date | None) -> list[Entry]:
    if not report.lists:
        return []
    known = _Sheets(club, report.game)
    known.recognise_players(report.lists, roster)
    entries = [
        Entry(each, [roster.players[name].pk for name in each.names if name in roster.players], played_on)
        for each in report.lists
    ]
    # In 31 the totals often stay as they are when a game goes on, so they are asked last.
    rest = (known.match_typed, known.match_changed)[:: 1 if known.has_telling_totals else -1]
    for match in (known.match_same, *rest, known.match_kept):
        for entry in entries:
            if entry.sheet is None:
                match(entry)
    _drop_coincidences(entries)
    known.match_sums([each for each in entries if not each.sheet and len(each.players) == 1])
    if undated := [each for each in entries if not (each.sheet or each.day)]:
        known.match_undated(undated)
    return entries


def known_sums(club: Club, game: str) -> set[tuple[UUID, int, int]]:
    """Returns each player's series and points of a day, an event or a season. Those are no carry-overs."""
    seats = Seat.objects.filter(sheet__club=club, sheet__game=game).order_by()
    found: set[tuple[UUID, int, int]] = set()
    for part in ("sheet__played_on", "sheet__table__series__event"):
        sums = seats.values("player", part).annotate(series=Count("pk"), points=Sum("total"))
        found.update(sums.values_list("player", "series", "points"))
    for row in chain(*map(standings, club.seasons.filter(game=game))):
        points = sum(each.value for each in row.results) + row.carried_total
        found.add((row.player.pk, row.series, int(points)))
    return found


class _Sheets:
    """The club's sheets. Each is matched once, so that two like lists in one file stay two."""

    def __init__(self, club: Club, game: str) -> None:
        self.club, self.seasons = club, club.seasons.filter(game=game)
        self.has_telling_totals = GAMES[game].has_telling_totals
        self.taken: set[Hashable] = set()
        self.seated: dict[UUID, dict[UUID, tuple[int, ...]]] = defaultdict(dict)  # with total, won and lost
        self.results: dict[Hashable, list[UUID]] = defaultdict(list)
        self.days: dict[tuple[date | None, UUID], list[UUID]] = defaultdict(list)
        self.exact: dict[Hashable, list[ImportedSheet]] = defaultdict(list)
        self.near: dict[Hashable, list[ImportedSheet]] = defaultdict(list)
        imported = ImportedSheet.objects.filter(source__club=club)
        passing = imported.filter(deals_before=0).exclude(source__stage=Stage.DONE).values("sheet")
        seats = Seat.objects.filter(sheet__club=club, sheet__game=game).exclude(sheet__in=passing)
        columns = ("sheet", "sheet__played_on", "player", "total", "won", "lost")
        for sheet, day, player, *figures in seats.order_by().values_list(*columns).iterator():
            self.seated[sheet][player] = tuple(figures)
            self.results[day, player, figures[0]].append(sheet)
            self.days[day, player].append(sheet)
        done = imported.filter(source__stage=Stage.DONE, sheet__game=game).order_by("pk")
        for latest in {each.sheet_id: each for each in done}.values():
            players = frozenset(self.seated[latest.sheet_id])
            self.exact[latest.day, players, *latest.prints].append(latest)
            for key in _keys(latest.prints, (latest.place, players), has_deals=latest.has_deals):
                self.near[latest.day, key].append(latest)

    def recognise_players(self, lists: Sequence[ScoreList], roster: Roster) -> None:
        """A name is not new if most of its results are those of a player whom the file does not name."""
        named = set(roster.meant.values())
        absent = {each.pk: each for each in roster.players.values() if each not in named}
        theirs = defaultdict(list)
        for (day, player), sheets in self.days.items():
            for sheet in sheets if player in absent else ():
                total, *games = self.seated[sheet][player]
                for key in ((day, total), (day, *games), (None, total), (None, *games)):
                    theirs[key].append((player, sheet))
        votes, played = defaultdict[str, Counter[UUID]](Counter), Counter[str]()
        members = roster.players.keys() - roster.new.keys()
        for listed in lists if theirs else ():
            mates = {roster.players[name].pk for name in listed.names if name in members}
            for name, row in listed.seats:
                # The games are the same whatever the scoring.
                figures = (row.won, row.lost) if mates and self.has_telling_totals else (row.total,)
                found = theirs.get((listed.place.day, *figures), ()) if name in roster.new else ()
                if mates or len(listed.names) == 1:
                    votes[name].update({who for who, sheet in found if mates <= self.seated[sheet].keys()})
                played[name] += 1
        for name, each in votes.items():
            for player, hits in each.most_common(1):
                if 2 * hits > played[name] and player in absent and (hits > 2 or not absent[player].active):
                    roster.take_for(name, absent.pop(player))

    def match_same(self, entry: Entry) -> None:
        for day in (entry.day, None):  # it may have got its date since
            if found := self.exact.get((day, frozenset(entry.players), *entry.prints)):
                self._take(entry, found[0].sheet_id, found.pop(0))
                return

    def match_kept(self, entry: Entry) -> None:
        """Finds a sheet of that day and these players with the same deals, whatever its rules."""
        if not (any(scores := [deal.score for deal in entry.listed.deals]) and entry.players):
            return
        for sheet in self.days.get((entry.played_on, entry.players[0]), ()):
            if self.seated[sheet].keys() == set(entry.players) and self._is_free(sheet):
                tallies: Sequence[Any] = load(Sheet.objects.get(pk=sheet)).tallies[1:]
                if [each.line.score for each in tallies][: len(scores)] == scores:
                    self._take(entry, sheet)
                    return

    def match_sums(self, entries: Sequence[Entry]) -> None:
        """A season table may have one figure for all of a player's results of a day, or of a month."""
        sums = defaultdict[tuple[UUID, UUID, str], Decimal](Decimal)
        for season in self.seasons if entries else ():
            for row in standings(season):
                for each in row.results:
                    for when in {each.label[: len("2025-01")], each.label[: len("2025-01-17")]}:
                        sums[season.pk, row.player.pk, when] += each.value
        known = {(player, when, total) for (_season, player, when), total in sums.items()}
        for entry in entries:
            when, total = str(entry.day or entry.listed.place.series), entry.listed.standings[0].total
            if any((entry.players[0], each, total) in known for each in (when, when.removesuffix("-01"))):
                entry.sheet = _SOME_SHEET

    def match_undated(self, entries: Sequence[Entry]) -> None:
        """A table without dates, such as our own, is known if nearly all its figures are the club's."""
        seats = Seat.objects.filter(sheet__club=self.club).values_list("sheet", "player", "total")
        stock = Counter[tuple[UUID, object]](it[1:] for it in seats if it[:2] not in self.taken)
        for season in self.seasons if stock else ():  # which may scale them
            stock |= Counter((row.player.pk, each.value) for row in standings(season) for each in row.results)
        found, columns = set(), defaultdict[Place, list[Entry]](list)
        for entry in entries:
            columns[entry.listed.place].append(entry)
            figures = Counter(zip(entry.players, (row.total for row in entry.listed.standings), strict=False))
            if all(stock[each] for each in figures):
                stock.subtract(figures)
                found.add(entry)
        is_telling = len(found) > 1 or any(it.players[1:] or it.listed.place.series for it in found)
        if not is_telling or len(found) < 0.75 * len(entries):
            return
        for column in columns.values():
            if 2 * len(found.intersection(column)) >= len(column):
                for entry in column:
                    entry.sheet, entry.is_doubled = _SOME_SHEET, entry not in found

    def match_typed(self, entry: Entry) -> None:
        """Finds a sheet of that day on which each of the players has this total, however it got there."""
        day, rows = entry.played_on, zip(entry.players, entry.listed.standings, strict=False)
        sheets = [set(self.results.get((day, player, row.total), ())) for player, row in rows]
        for sheet in sorted(set.intersection(*sheets)) if sheets else ():
            seats = {(sheet, player) for player in entry.players}
            is_whole = self.has_telling_totals or len(seats) == len(self.seated[sheet])
            if is_whole and not seats & self.taken:
                entry.sheet = sheet
                self.taken |= seats
                return

    def match_changed(self, entry: Entry) -> None:
        players, has_deals = frozenset(entry.players), bool(entry.listed.deals)
        is_placed = entry.day or len(players) == 1
        keys = _keys(entry.prints, (entry.place, players) if is_placed else None, has_deals=has_deals)
        if has_deals:  # the list may have been shorter than a block then
            keys += [(0, *entry.prints[:size]) for size in range(1, _BLOCK)]
        near = (each for key in keys for each in self.near.get((entry.day, key), ()))
        for imported in islice((each for each in near if self._is_free(each.sheet_id)), _MOST_COMPARED):
            if imported.has_deals == has_deals and (not has_deals or self._is_alike(entry, imported)):
                self._take(entry, imported.sheet_id, imported)
                return

    def _is_free(self, sheet: UUID) -> bool:
        return not any((sheet, player) in self.taken for player in self.seated[sheet])

    def _is_alike(self, entry: Entry, imported: ImportedSheet) -> bool:
        seated = self.seated[imported.sheet_id].keys()
        same = [one == other for one, other in zip(entry.prints, imported.prints, strict=False)]
        if len(same) < 3 * _BLOCK:  # too few to tell by themselves
            return entry.place == imported.place and seated == set(entry.players) and all(same[:1])
        # With a deal put in or struck out, the rest are no longer in their places.
        shared = (Counter(entry.prints) & Counter(imported.prints)).total()
        is_mostly_shared = shared >= 0.9 * max(len(entry.prints), len(imported.prints))
        return bool(seated & entry.players) and (2 * sum(same) > len(same) or is_mostly_shared)

    def _take(self, entry: Entry, sheet: UUID, imported: ImportedSheet | None = None) -> None:
        entry.sheet, entry.imported = sheet, imported
        self.taken |= {(sheet, player) for player in self.seated[sheet]}


def _keys(prints: Sequence[int], table: Hashable, *, has_deals: bool) -> list[Hashable]:
    """Two lists are compared only if they share one: their table, or a few deals at the start or the end."""
    starts = range(0, min(len(prints), 3 * _BLOCK), _BLOCK)
    blocks: list[Hashable] = [*((at, *prints[at : at + _BLOCK]) for at in starts), (-1, *prints[-_BLOCK:])]
    return (blocks if has_deals else []) + ([table] if table else [])


def _drop_coincidences(entries: Sequence[Entry]) -> None:
    """Without a date, Anna's 1,200 in another file is the same result only if most of that file is here."""
    by_import = defaultdict(list)
    for entry in entries:
        if entry.imported and entry.imported.day is None and len(entry.players) == 1:
            by_import[entry.imported.source_id].append(entry)
    for source, own in by_import.items():
        same = sum(not each.differs for each in own)
        if 2 * same <= min(ImportedSheet.objects.filter(source=source).count(), len(entries)):
            for entry in own:
                entry.sheet = entry.imported = None
