"""Reads results, whichever way their table runs, and gathers those that may have shared a table."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from itertools import chain, pairwise
from math import log2
from statistics import median
from typing import Any

from django.utils.translation import gettext as _

from imports.reading.dates import date_in, day
from imports.reading.formulas import middle
from imports.reading.grid import Column, Row
from imports.reading.meanings import POINTS, RESULT_COLUMNS
from imports.reading.places import Places
from imports.reading.reading import LIKELY, SURE, Reading, namesake
from imports.reading.report import Carried, Place
from imports.reading.values import attempt, figure, has_digit, is_blank, number, reads_as
from scoring.models import CardGame
from tournaments.limits import MOST_SEASON_SERIES

Readers = Mapping[str, Callable[[str], int | None]]

_SIGNS_OF_PLAY = (*POINTS, "games_won", "games_lost", "deals")
_USUAL_SERIES = (950, 380)  # the mean and the deviation, in Skat
_GOOD_SERIES = 1500


@dataclass
class Result:
    row: int
    name: str
    figures: dict[str, int] = field(default_factory=dict)
    rows: dict[str, int] = field(default_factory=dict)  # where its figures stand, if not in one row


@dataclass
class Group:
    place: Place
    rules: Any = None
    results: list[Result] = field(default_factory=list)
    taken: set[str] = field(default_factory=set)  # the names, or the kinds of row, that it has had


def read_results(reading: Reading, readers: Readers) -> list[Group]:
    """`readers` has one for each meaning of a figure. A lone figure is a "total"."""
    reader = _Reader(reading, readers)
    reader.across() if reading.grid.players else reader.down()
    _settle_running_totals(reading, reader.groups)
    return [group for group in reader.groups if group.results]


def choose_game(reading: Reading, lead: float) -> None:
    """The answer takes effect when the file is read again."""
    message = _("These figures are small for Skat. Which game is it?")
    reading.choose("other_game", message, dict(CardGame.choices), lead)


class _Reader:
    def __init__(self, reading: Reading, readers: Readers) -> None:
        self.reading, self.grid, self.readers, self.places = reading, reading.grid, readers, Places(reading)
        self.groups: list[Group] = []
        self.latest: dict[Place, Group] = {}

    def group(self, place: Place, part: str) -> Group:
        """When a `part`, such as a name, comes again, so does a series that the list does not number."""
        if place not in self.latest or part in self.latest[place].taken:
            self.groups.append(Group(place))
            self.latest[place] = self.groups[-1]
        self.latest[place].taken.add(part)
        return self.latest[place]

    def total(self, row: Row, column: Column) -> int | None:
        reading, text, read = self.reading, row.cells[column.at], self.readers["total"]
        if not has_digit(text) and not (is_blank(text) or text[0] == "#" or reads_as(read, text)):
            message = _("“%(text)s” in the place of a result is taken for: did not play.")
            reading.assume(message, row.number, text=text[:20])
            return None
        found = reading.read(row, column.at, read)
        if found and reading.are_brackets_dropped and text.startswith("("):
            message = _("Results in brackets come in too. The season's formula says which are dropped.")
            reading.report.note(message)
            return -found
        return found if reading.are_zeros_results else found or None

    def figures(self, row: Row, *meanings: str) -> dict[str, int]:
        at, read = self.grid.at, self.reading.read
        found = {each: read(row, at[each], self.readers.get(each, figure)) for each in meanings if each in at}
        return {meaning: value for meaning, value in found.items() if value is not None}

    def rows(self) -> Iterator[tuple[Row, str, Place, Row]]:
        """Yields each row that counts with its role, its place and the header that it stands under."""
        header = self.grid.header
        for row, role in self.places.rows():
            header = row if role == "heading" else header
            if role not in ("heading", "title", "check"):
                yield row, role, self.places.of(row), header

    def across(self) -> None:
        reading, columns, names = self.reading, self.grid.players, dict[int, list[str]]()
        for row, role, place, header in self.rows():
            owners = names[header.number] = names.get(header.number) or reading.owners(columns, header)
            places = [place] * len(columns)
            if len(set(owners)) < len(owners):  # somebody with several columns played several series
                places = [place._replace(series=each.part.casefold()) for each in columns]
            meaning, shared = "total" if role == "data" else role, self.figures(row, "deals", "table_size")
            groups = {each: self.group(each, meaning).results for each in dict.fromkeys(places)}
            for column, name, results in zip(columns, owners, map(groups.__getitem__, places), strict=True):
                value = self.total(row, column) if role == "data" else reading.read(row, column.at, figure)
                if value is None or not name:
                    continue
                result = next((each for each in results if each.name == name and role != "data"), None)
                if not result:
                    results.append(result := Result(row.number, name, shared | {"seat": column.at}))
                result.figures[meaning], result.rows[meaning] = value, row.number

    def down(self) -> None:
        reading, grid, rows = self.reading, self.grid, []
        for row, _role, place, header in self.rows():
            if not is_blank(grid.written_name(row)):
                rows.append((row, place, header))
            elif any(map(number, row.under(grid.all_of(*RESULT_COLUMNS)))):
                reading.find(row.number, "name_missing", _("This row has no name, and is left out."))
        columns, renamed = grid.all_of("evening"), _namesakes(reading, rows)
        for row, place, header in rows:
            name = reading.name(renamed.get(row) or grid.written_name(row), row.number)
            self.carry_over(row, name)
            for column, evening in zip(columns, self.evenings(place, header, columns), strict=True):
                group = self.group(evening, name)
                if (total := self.total(row, column)) is not None:
                    group.results.append(Result(row.number, name, {"total": total}))
            if not (columns or "carried_points" in grid.at):
                self.one_result(row, place, name)

    def carry_over(self, row: Row, name: str) -> None:
        carried = self.figures(row, "carried_series", "carried_points")
        series, points = carried.get("carried_series", 0), carried.get("carried_points", 0)
        if 0 < series <= MOST_SEASON_SERIES:
            self.reading.report.carried.append(Carried(row.number, name, series, points))
        elif points:
            message = _("%(name)s has points here, but no number of series from 1 to %(most)s.")
            message %= {"name": name, "most": MOST_SEASON_SERIES}
            self.reading.find(row.number, "result_missing", message, blocks=True)

    def one_result(self, row: Row, place: Place, name: str) -> None:
        reading, found = self.reading, len(self.reading.report.findings)
        figures = self.figures(row, *self.readers)
        if self.grid.kind == "results":
            has_played = "table" in self.grid.at or any(map(figures.get, _SIGNS_OF_PLAY))
            if not (has_played and figures.keys() & POINTS):
                if found == len(reading.report.findings):
                    message = _("%(name)s has no result here, and is left out.")
                    reading.find(row.number, "result_missing", message, name=name)
                return
            if place.series and place in self.latest and name in self.latest[place].taken:
                message = _("%(name)s has a second result in this series.")
                reading.find(row.number, "seated_twice", message, blocks=True, name=name)
        group = self.group(place, name)
        group.rules = group.rules or reading.own_rules(row)
        group.results.append(Result(row.number, name, figures))

    def evenings(self, place: Place, header: Row, columns: Sequence[Column]) -> Iterator[Place]:
        """A heading gives the day, or the series of the row's day."""
        seen = Counter[date | None]()
        for column in columns:
            head = self.grid.head_in(header, column, column.head)
            dated = head if len(head) == 5 and head.isdecimal() and reads_as(day, head) else date_in(head)
            played = attempt(self.places.day, dated)
            seen[played] += 1
            if played:
                yield Place(played, str(seen[played]) if seen[played] > 1 else "")
            elif dated:
                self.reading.read(header, column.at, self.places.day)  # such as the 29th of February
                yield place._replace(series=column.label)
            elif "date" in self.grid.at:
                yield place._replace(series=str(Place(series=head.casefold()).number or seen[None]))
            else:
                label = self.grid.head_in(header, column, "") or column.label
                yield place._replace(series=label.casefold())


def _namesakes(reading: Reading, rows: Sequence[tuple[Row, Place, Row]]) -> dict[Row, str]:
    """A name that stands twice where the others stand once may be two people's. The second gets a number."""
    grid, together, every, renamed = reading.grid, defaultdict(list), defaultdict(list), dict[Row, str]()
    for row, place, header in rows:
        together[grid.written_name(row), place, header.number].append(row)
        every[grid.written_name(row)].append(row)
    marks = grid.all_of("home_club") or [each for each in grid.all_of("ignore") if each.holds == "text"]
    for some in (each for each in together.values() if len(each) > 1 and len(together) > 0.6 * len(rows)):
        name, are_apart = grid.written_name(some[0]), len({row.under(marks) for row in some}) == len(some)
        # They are numbered by their clubs, since their places change from one file to the next.
        numbers = {row: at for at, row in enumerate(sorted(some, key=lambda row: row.under(marks)), 1)}
        if are_apart and "home_club" in grid.at:
            by_club = {row.under(marks): at for row, at in numbers.items()}
            numbers = {row: by_club.get(row.under(marks), 1) for row in every[name]}
        elif grid.at.keys() & {"date", "series", "table"} or not _are_two(reading, some, are_apart=are_apart):
            continue
        renamed |= {row: namesake(name, at) for row, at in numbers.items()}
    return renamed


def _are_two(reading: Reading, rows: Sequence[Row], *, are_apart: bool) -> bool:
    """That is likely too if each has a place or a sum of their own."""
    is_likely = are_apart or any(map(number, rows[1].under(reading.grid.all_of("check"))))
    values = {"name": reading.grid.written_name(rows[0]), "row": rows[0].number, "other": rows[1].number}
    message = _("%(name)s is in rows %(row)s and %(other)s. Is that one person?") % values
    options = {"two": _("No, they only share a name"), "one": _("Yes, add the results up")}
    question, lead = f"namesakes:{values['name']}", LIKELY * is_likely
    return reading.choose(question, message, options, lead, row=rows[1].number) == "two"


def _settle_running_totals(reading: Reading, groups: list[Group]) -> None:
    """Either the figures or the steps between them are results: whichever are more like each other."""
    kinds = {meaning for group in groups for each in group.results for meaning in each.figures} - {"seat"}
    if reading.report.carried or len(kinds) != 1 or not kinds <= set(POINTS):
        return
    [kind], played = kinds, defaultdict[str, list[Result]](list)
    for group in _in_order(groups, kind):
        for result in (each for each in group.results if each.figures.get(kind)):
            played[result.name].append(result)
    lines = [[each.figures[kind] for each in results] for results in played.values()]
    figures = [each for line in lines for each in line]
    steps = [other - one for line in lines for one, other in pairwise([0, *line])]
    if len(lines) == len(figures) or 0 < min(figures) <= max(figures) < 10:  # or they are places or lives
        return
    # Those who stayed at home keep their total, but hardly any total falls.
    falls = sum(step < min(each, 0) for step, each in zip(steps, figures, strict=True))
    lead = _surprise([each for each in steps if each]) - _surprise(figures) + 2 * steps.count(0) + 3 * falls
    lead += 3 if max(figures) > _GOOD_SERIES else 8
    lead += 14 * reading.has_sums  # few add up running totals, but a spreadsheet adds up anything
    lead = max(lead, 1 - SURE if lead <= -LIKELY and 6 * falls <= len(steps) else 0)
    options = {"single": _("Each is one result"), "running": _("They are running totals")}
    if reading.choose("running", _("How are the players' figures kept?"), options, lead) == "running":
        for result, step in zip(chain(*played.values()), steps, strict=True):
            result.figures[kind] = step
        for group in groups:
            group.results = [each for each in group.results if each.figures.get(kind)]


def _in_order(groups: list[Group], kind: str) -> list[Group]:
    """The latest may stand first. Without dates, running totals show that by shrinking."""
    if all(group.place.day for group in groups):
        return sorted(groups, key=lambda each: str(each.place.day))
    sizes = [middle(each.figures.get(kind) for each in group.results) for group in groups if group.results]
    is_shrinking = len(sizes) > 2 and sizes == sorted(sizes, reverse=True) and sizes[0] > 2 * sizes[-1]
    return groups[::-1] if is_shrinking else groups


def _surprise(figures: Sequence[int]) -> float:
    """Counts the bits that it takes to write these down as results: usual ones, or of any other size."""
    own = median(figures)
    scales = ((*_USUAL_SERIES, 0), (own, max(0.4 * abs(own), 1), 3), (own, 1.5 * middle(figures), 4))
    return min(
        rarity + sum(log2(2.5 * spread) + min(0.72 * ((each - mean) / spread) ** 2, 12) for each in figures)
        for mean, spread, rarity in scales
    )
