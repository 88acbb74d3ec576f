"""Which columns hold results. Those that follow from others do not, and each of the rest is weighed."""

from collections import Counter
from collections.abc import Sequence

from django.utils.translation import gettext as _

from imports.reading import formulas
from imports.reading.dates import date_in
from imports.reading.formulas import LONGEST_SERIES, SUM, USUAL_SERIES, are_scores, is_quotient, middle
from imports.reading.grid import Column
from imports.reading.headings import is_footer, is_sum, key
from imports.reading.meanings import GROUPS, MEMBERS, POINTS, RESULT_COLUMNS
from imports.reading.names import may_be_player
from imports.reading.reading import LIKELY, SURE, Reading
from imports.reading.result_rows import Footers, ProveTotals, sort_by_labels
from imports.reading.sums import Sums, families
from imports.reading.values import has_digit

_GAMES = ("games_won", "games_lost")
_COUNTS = ("", "series", "list", "carried_series", "date", "deals")  # what may head a number of series

# How firmly something other than their figures ties columns to the results.
_UNPROVED_SUM, _LOOSE, _NAMED, _FAMILY, _ADDED_UP = range(5)


def find_players(reading: Reading, prove_totals: ProveTotals) -> None:
    """Settles a table with a column for each player."""
    grid = reading.grid
    for column in grid.open("figures"):
        if (meaning := column.proposes(grid.kind)) in ("deals", "table_size"):
            grid.give(column, meaning)
    said, named = grid.players, list(filter(may_be_player, grid.open("figures", "nothing")))
    if sum(bool(each.cells) for each in (*said, *named)) < 2:
        return
    columns = [each for each in grid.columns if each in (*said, *named, *grid.open("figures"))]
    scores = [each for each in columns if each in said or are_scores(each.line)]
    scores = scores if len(scores) > 1 else [each for each in columns if each in (*said, *named)]
    if sort_by_labels(reading, players := [it for it in scores if it in (*said, *named)], prove_totals):
        for column in players:
            grid.give(column, "player")
        return
    sums = _sums(reading, columns, scores)
    sums.find_echoes(columns, [])
    for column in named:
        grid.give(column, "player" if not column.part and reading.choices.is_member(column.owner) else "")
    sums.derive([each for each in columns if not each.meaning], scores, [])
    named = [each for each in named if sums.is_open(each) and not each.meaning]
    for at, column in enumerate(named):
        others = [each for each in scores if each is not column and sums.is_open(each)]
        lead = SURE + 10 * (column in sums.added_up) - sums.against([column], others)
        lead -= SURE * (column not in scores and len(column.cells) > 2 and any(column.line))
        # "Ute Points" may be followed by "Ute Total", but "Ute Series 1" by "Ute Series 2".
        is_second = any(it.owner == column.owner and it.part != column.part for it in named[:at])
        if is_second and not has_digit(column.part):
            first = next(each for each in named if each.part == column.part)
            message = _("Do “%(column)s” and the columns like it hold results?")
            lead = SURE * (first not in scores)
            column.meaning = reading.choose_meaning(first, "ignore", "player", lead=lead, message=message)
        else:
            message = _("Is “%(column)s” a player?")
            reading.choose_meaning(column, "player", "ignore", lead=lead, message=message)
    if players := grid.players:
        sums.check(players)


def _sums(reading: Reading, columns: Sequence[Column], scores: Sequence[Column]) -> Sums:
    """First settles the rows, and whether (980) is a dropped result or a spreadsheet's minus."""
    rows = [row for row in reading.grid.rows if any(row.cells[each.at].startswith("(") for each in scores)]
    has_minus = any(cell[0] in "-−" for each in scores for cell in each.cells)
    if rows and (has_minus or len(scores) > 1):
        options = {"dropped": _("Dropped results"), "minus": _("Minus points")}
        message = _("What are the figures in brackets?")
        answer = reading.test("brackets", message, options, SURE * has_minus, row=rows[0].number)
        reading.are_brackets_dropped = answer == "dropped"
    Footers(reading, scores).sort()
    return Sums(reading, columns)


class NamesDown:
    """Settles a table with a column of names. Its figures are `scores`, which may be results, or `small`."""

    def __init__(self, reading: Reading) -> None:
        self.reading, self.grid = reading, (grid := reading.grid)
        names = list(zip(*(each.cells for each in grid.names), strict=False))
        self.is_long = len(set(names)) < 0.75 * len(names) - 0.5 or bool(grid.all_of("date", "table"))
        # Unless each player has many rows, "Series" may say how many they played.
        counts = grid.all_of("carried_series", *(() if self.is_long else ("series", "list")))
        empty = [each for each in grid.open("nothing") if date_in(each.head) or self.word(each) in POINTS]
        figures = [each for each in grid.open("figures") if self.word(each) not in MEMBERS]
        figures += [*empty, *grid.all_of(*RESULT_COLUMNS, "check")]
        self.columns = [each for each in grid.columns if each in (*figures, *counts)]
        wanted = [each for each in self.columns if each in figures and self.word(each) != "ignore"]
        related = families(wanted)
        self.families = [each for each in related if are_scores(*(column.line for column in each))]
        singles = set(figures).difference(*related)
        scores = {each for each in singles if are_scores(each.line)}
        if not (self.families or scores.intersection(wanted)):  # all figures are small, as in 31
            self.families = [each for each in related if any(column.cells for column in each)][:1]
        is_about_members = grid.proposed("members") & MEMBERS.keys() and not (self.families or self.is_long)
        scores = set() if is_about_members and len(scores) == 1 else scores  # it may be their number
        is_numbered = len(self.columns) == 1 and key(self.columns[0].head)[-1:].isdecimal()
        named = [each for each in singles if is_numbered or self.word(each) in POINTS]
        scores.update(named, *self.families, grid.all_of(*RESULT_COLUMNS))
        self.scores = [each for each in self.columns if each in scores]
        self.small = [each for each in self.columns if each not in scores]

    def word(self, column: Column) -> str:
        return column.proposes(self.grid.kind) or column.proposes("members")

    def settle(self, prove_totals: ProveTotals) -> None:
        grid, evenings = self.grid, max(self.families, key=len, default=[])
        if not self.scores:
            self._take_headings()
            sums = (row for row in grid.rows if is_sum(row.label) and grid.all_of(*RESULT_COLUMNS))
            grid.roles |= {row.number: "ignore" for row in sums if not self.reading.choices.role(grid, row)}
            return
        self.sums = _sums(self.reading, self.columns, self.scores)
        suspects = [each for each in self.columns if each not in evenings and each.meaning in ("", "check")]
        self.sums.find_echoes([*evenings[:1], *suspects], self.small)
        if evenings or grid.all_of("evening") or not self._find_one_result(prove_totals):
            self.sums.derive(suspects, self.scores, self.families)
            if evenings or not self._find_sum_of_unlike_parts():
                self._find_evenings()
        self._find_carry_over()
        self._take_headings()
        if results := grid.all_of("evening", "carried_points") or grid.all_of(*RESULT_COLUMNS)[-1:]:
            self.reading.has_sums |= bool(self.sums.added_up & set(results))
            self._ask_for_missing_games()
            self.sums.check(results)
            self._find_series_and_tables()

    def _find_one_result(self, prove_totals: ProveTotals) -> bool:
        """Game points, games and the total with its bonuses are one result, and not several."""
        sums, words = self.sums, set(map(self.word, self.small))
        rest = [it for it in self.columns if sums.is_open(it) and it.meaning != "check"]
        scores = {it: sums.lines[it] for it in rest if it in self.scores and self.word(it) != "ignore"}
        counts = {it: sums.lines[it] for it in rest if it in self.small and self.word(it) in ("", *_GAMES)}
        found = {each: meaning for each in scores if (meaning := each.meaning or self.word(each)) in POINTS}
        has_games = bool(words & {*_GAMES, "place", "lives"}) and "game_points" in found.values()
        proved = {} if len(found) > 1 and words >= set(_GAMES) else prove_totals(scores, counts)
        if proved and all(self.word(each) in (proved[each], "") for each in proved if each in counts):
            found = proved
        elif not (len(found) in (2, len(scores)) or self.grid.all_of(*POINTS) or has_games):
            return False
        # Of "Spielpunkte" and "Punkte", the second is the total.
        for column in sorted(found, key=lambda each: not key(each.head).startswith(("spiel", "game"))):
            self.grid.give(column, found[column])
            self.grid.give(column, "total")
        return bool(found)

    def _find_sum_of_unlike_parts(self) -> bool:
        """Points and bonuses add up just as two results do. So do minus points and what is left."""
        sums = self.sums
        for column, (proof, parts) in sums.derived.items():
            uneven = [each for each in parts if any(figure % 10 for figure in filter(None, sums.lines[each]))]
            is_sum_of_one = len(sums.rows) > 2 and middle(sums.lines[column]) < LONGEST_SERIES
            total = column if is_sum_of_one and len(uneven) == 1 < len(parts) else None
            is_gross = column.at < parts[0].at or column.proposes("deals") == "plus"
            if not total and len(parts) == 2 and is_gross and not self._is_named(column):
                lead = -SURE * self._is_named(last := max(reversed(parts), key=self._is_named))
                meaning = last.meaning or self.reading.choose_meaning(last, "evening", "total", lead=lead)
                total = last if meaning == "total" else None
            if total and proof.formula == SUM:
                for each in (column, *parts):
                    each.meaning = "total" if each is total else "ignore"
                return True
        return False

    def _is_named(self, column: Column) -> bool:
        return is_sum(column.head) or self.word(column) in (*POINTS, "carried_points")

    def _find_evenings(self) -> None:
        """A family of columns is weighed as one, against the columns that have the firmest tie."""
        reading, sums = self.reading, self.sums
        singles = {*self.scores, *sums.added_up}.difference(*self.families, self.grid.all_of("check"))
        singles = {each for each in singles if each.meaning or self.word(each) != "ignore"}
        groups = [*self.families, *([each] for each in self.columns if each in singles)]
        ties = {rest: self._tie(rest) for each in groups if (rest := tuple(filter(sums.is_open, each)))}
        firmest = max(ties.values(), default=_LOOSE)
        for group, tie in ties.items():
            first, message = group[0], _("Does “%(column)s” hold results?")
            if group[1:]:
                message = _("Do “%(column)s” and the columns like it hold results?")
            elif tie < firmest and self._is_named(first) and not self._counts(first):
                continue  # it is only checked
            others = [each for it in ties if it is not group and ties[it] == firmest for each in it]
            lead = max(self._lead(group, others, tie, firmest), -LIKELY)  # only a proof goes without saying
            if not first.meaning:
                reading.choose_meaning(first, "evening", "ignore", lead=lead, message=message)
            for column in group:
                self.grid.give(column, "ignore" if first.meaning == "ignore" else "evening")
        found = self.grid.all_of("evening")
        if len(found) > 1 and firmest <= _LOOSE:
            reading.assume(_("No sum shows which columns hold results, so all that look like it count."))
        if len(found) == 1 and not (date_in(found[0].head) or has_digit(found[0].head)):
            found[0].meaning = self.word(found[0]) if self.word(found[0]) in POINTS else "total"

    def _tie(self, group: Sequence[Column]) -> int:
        if self.sums.added_up.intersection(group):
            return _ADDED_UP
        if any(group[0] in each for each in self.families):
            return _FAMILY if middle(*self.sums.of(group)) < LONGEST_SERIES else _NAMED
        if is_sum(group[0].head) and sum(map(self.sums.is_open, self.scores)) > 2:
            return _UNPROVED_SUM
        return _NAMED if self._is_named(group[0]) or self._counts(group[0]) else _LOOSE

    def _lead(self, group: Sequence[Column], others: Sequence[Column], tie: int, firmest: int) -> float:
        """Says by how many bits the group's being results leads its being something else."""
        first, is_outdone = group[0], tie < firmest or (tie == _FAMILY and bool(others))
        if first not in self.scores:  # a sum has it, but it is too small for a result
            return 0
        if self._counts(first):
            return 0 if is_outdone else SURE
        size, usual = middle(*self.sums.of(group)), middle(*self.sums.of(others))
        if tie == _ADDED_UP and self.families and not group[1:] and 3 * size < usual > USUAL_SERIES[0]:
            return 0  # a handicap or a bonus goes into the sum as well
        averages = (it for it in self.small if is_footer(it.head) and self.sums.is_open(it))
        if firmest == _LOOSE and any(middle(it.line) > USUAL_SERIES[0] for it in averages):
            return 0  # the file's averages are those of results that it does not show
        stands_first = bool(others) and all(first.at < each.at for each in others)
        has_one_length = len(first.cells) >= len(self.sums.rows) and len(set(map(len, first.cells))) == 1
        return (
            SURE
            + 10 * (tie == _ADDED_UP)
            - self.sums.against(group, others, is_outdone=is_outdone)
            - LIKELY * (stands_first and tie < firmest == _FAMILY)  # such as last season's points
            - SURE * (stands_first and has_one_length and firmest == _LOOSE)  # such as members' numbers
        )

    def _is_many_series(self, column: Column) -> bool:
        is_large = middle(self.sums.lines[column]) > LONGEST_SERIES * (3 if self.is_long else 1)
        is_single = not any(column in each for each in self.families)
        return "carried_points" in (column.meaning, self.word(column)) or (is_large and is_single)

    def _possible_counts(self) -> list[Column]:
        counts = (each for each in self.small if each.meaning in _COUNTS and self.word(each) in _COUNTS)
        return [each for each in counts if not any(figure % 1 for figure in each.figures)]

    def _counts(self, column: Column, *, is_alone: bool = False) -> list[Column]:
        """Returns the columns that may say of how many series this one has the points."""
        counts = self._possible_counts() if is_alone or self._is_many_series(column) else []
        lines, points = self.sums.lines, self.sums.lines[column]
        word = "carried_series" if self.grid.kind == "results" else "deals"
        return (
            [each for each in counts if each.meaning == "carried_series"]
            or [it for it in counts if any(is_quotient(line, points, lines[it]) for line in lines.values())]
            or [each for each in counts if self.word(each) == word]
            or [each for each in counts if formulas.are_series(points, lines[each])]
        )

    def _find_carry_over(self) -> None:
        """A carry-over is the points of many series, beside a count that makes them so."""
        grid = self.grid
        results = grid.all_of("carried_points", "evening") or grid.all_of("total") or grid.all_of(*POINTS)
        is_alone = len(results) == 1 and not (self.is_long or self.families)
        # Where many columns are that large, they are totals so far, or those of whole seasons.
        large = [each for each in results if is_alone or self._is_many_series(each)]
        is_lone = len(large) == 1 and (large[0] is results[0] or self._counts(large[0]))
        for column in grid.all_of("carried_points") or (large if is_lone else ()):
            if not ((counts := self._counts(column, is_alone=is_alone)) or self._is_many_series(column)):
                continue
            message = _(
                "“%(column)s” looks like the points of several series. Which column says how many? "
                "If none does, add one called “Series played”."
            ) % {"column": column.label}
            offered = {each.label: each for each in (counts or self._possible_counts())[:4]}
            options = {each: each for each in offered} | {"one": _("None: each figure counts as one series")}
            lead = SURE * (len(counts) == 1)
            if (answer := self.reading.choose(f"series:{column.label}", message, options, lead)) in offered:
                for each in grid.all_of(*POINTS):
                    each.meaning = "ignore"
                column.meaning, offered[answer].meaning = "carried_points", "carried_series"

    def _take_headings(self) -> None:
        """Gives the columns beside a single result the meanings of their headings."""
        grid = self.grid
        wanted = {*GROUPS[str(grid.kind)], "deals", "series", "list"} - {*POINTS, "carried_series"}
        has_games = grid.all_of("games_won", "table") or "games_won" in grid.proposed("results")
        if not has_games and len(grid.all_of(*POINTS)) == 1:
            wanted.discard("games_lost")  # alone, they are counted for the fines
        if grid.all_of("evening", "carried_points"):
            return
        for column in grid.all_of(""):
            # "Spiele" are a player's games, but in our own downloads the sheet's deals.
            is_length = column.proposes("results_31") == "deals" and len(grid.all_of("list", "seat")) == 2
            if (meaning := "deals" if is_length else self.word(column)) in wanted:
                grid.give(column, meaning)

    def _ask_for_missing_games(self) -> None:
        """Games won need games lost, and beside both a second score is most likely the total."""
        grid = self.grid
        for meaning in (*_GAMES, "total") if grid.all_of(*_GAMES) and grid.all_of("game_points") else ():
            for column in filter(self.sums.is_open, self.scores if meaning == "total" else self.small):
                is_unknown = not (column.meaning or self.word(column)) and column.variety > 1
                if is_unknown and not grid.all_of(meaning):
                    self.reading.choose_meaning(column, meaning, "ignore")

    def _find_series_and_tables(self) -> None:
        """Small numbers are the series if they part a player's results, and the table if they seat them."""
        grid, names = self.grid, self.grid.names
        rows = [row for row in grid.usual if row.number not in grid.roles]

        def sizes(*columns: Column) -> set[int]:
            keys = [*grid.all_of("date", "series", "list"), *columns]
            return set(Counter(row.under(keys) for row in rows).values())

        for column in (each for each in grid.open("figures") if not each.proposes("results")):
            if 3 * column.variety <= len(grid.usual) <= 2 * len(column.cells):
                if sizes(*names) != {1} == sizes(*names, column):
                    grid.give(column, "series" if grid.all_of("date") else "list")
                elif grid.all_of("games_won") and sizes(column) <= {3, 4, 5}:
                    grid.give(column, "table")
