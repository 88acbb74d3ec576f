"""Which rows of a table of results count, and which are sums, averages and the like."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import accumulate, chain
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from imports.reading import formulas
from imports.reading.dates import sort_of
from imports.reading.formulas import PROVED, SUM, Proof, middle
from imports.reading.grid import Column, Line, Row
from imports.reading.headings import category, is_footer, is_sum
from imports.reading.meanings import ROLES
from imports.reading.reading import LIKELY, SURE, Reading

# Given lines of scores and of counts, it says which are game points, games won and lost, and the total.
ProveTotals = Callable[[Mapping[Any, Line], Mapping[Any, Line]], dict[Any, str]]

_TAIL = 8  # rows at the end of a block, which may be footers
_LARGEST_TEAM = 6
_CHANCE = 3.5  # bits, which small figures often give
_LONG = 500  # rows, against all of which only the last are proved


class Labelled(NamedTuple):
    row: Row
    label: str
    line: Line

    @property
    def shape(self) -> tuple[bool, bool]:
        """Says whether its label has several words, and whether it is numbered."""
        is_numbered = bool(re.search("[0-9:=]", self.label.partition("(")[0]))
        return " " in self.label or is_numbered, is_numbered


class Footers:
    """Goes down the rows, and weighs for each what speaks against its being a result."""

    def __init__(self, reading: Reading, columns: Sequence[Column], *, of_deals: bool = False) -> None:
        """`columns` may hold results. In a list of deals they hold values, and each name comes often."""
        self.reading, self.grid = reading, (grid := reading.grid)
        self.columns, self.of_deals = columns, of_deals
        self.names = grid.all_of("first_name", "name", "declarer")
        self.rows = [self._labelled(row) for row in grid.rows if grid.role(row) != "ignore"]
        self.labels = Counter(each.label for each in self.rows)
        self.shapes = Counter(each.shape for each in self.rows if any(each.line))
        # Nearly every result has something in these, such as its rank or its date.
        full = [each for each in grid.columns if len(each.cells) >= max(0.6 * len(grid.usual), 2)]
        leading = [it for it in full if it.holds == "dates" or (it.at < columns[0].at and it.figures)]
        self.keys = [it for it in (full if self.names else leading) if it not in (*columns, *self.names)]
        self.sums = [each for each in full if is_sum(each.head) and each.cells[2:]]
        self.results: list[Line] = []
        self.start = 0  # of the results that the next footer would add up
        self.is_closed = False  # the row before was a footer

    def sort(self) -> None:
        for block in (blocks := list(self._blocks())):
            self.start, self.is_closed = len(self.results), False
            for at, each in enumerate(block):
                below = block[at + 1 : at + 1 + _TAIL] if self.results else block[at + 1 :]
                if (role := self._role(each, below, is_last_block=block is blocks[-1])) != "data":
                    self.grid.roles[each.row.number] = role
                    continue
                self.start, self.is_closed = len(self.results) if self.is_closed else self.start, False
                self.results.append(each.line)

    def _labelled(self, row: Row) -> Labelled:
        name = " ".join(row.under(self.names)).strip()
        return Labelled(row, name or row.label, self.reading.line(row.under(self.columns)))

    def _blocks(self) -> Iterator[list[Labelled]]:
        """A title or a header begins a block, and so does another date beside another name."""
        block, day, dates = list[Labelled](), "", self.grid.all_of("date") if self.names else []
        for each in self.rows:
            role = self.grid.role(each.row)
            written = each.row.cells[dates[0].at] if dates else ""
            is_new_day = sort_of(written) == "dates" and written != day
            if role in ("heading", "title") or (is_new_day and not (block and block[-1].label == each.label)):
                yield from [block] if block else ()
                block, day = [], written
            if any(each.line) and role in ("data", "check"):
                block.append(each)
        yield block

    def _role(self, each: Labelled, below: list[Labelled], *, is_last_block: bool) -> str:
        reading, (row, label, line) = self.reading, each
        said = reading.choices.role(self.grid, row)
        has_word = said == "check" or is_footer(label) or is_footer(row.label)
        keys = [sort_of(row.cells[key.at]) == key.holds for key in self.keys]
        has_key = any(keys)
        is_player = reading.choices.is_member(label) or (self.of_deals and self.labels[label] > 1)
        if said == "data" or (not has_word and (is_player if self.names else has_key and all(keys))):
            return "data"
        has_no_sum = any(not row.cells[it.at] for it in self.columns if it in self.sums)
        lacks = bool(label) and (has_no_sum or (bool(self.keys) and not has_key))
        above = []
        if has_word or lacks or self.is_closed or len(below) < _TAIL:
            above = [self.results[self.start :]]
            above += [self.results] if is_last_block or len(self.results) < _LONG else []
            # A spreadsheet's SUM takes in the other sums too.
            if has_word and is_last_block and len(below) < _TAIL:
                above.append([it.line for it in self.rows if it.row.number < row.number])
        proof, parts = self._proof(each, above, [it.line for it in below], has_key=has_key and not has_word)
        if self.results and not (proof or above):
            return "data"
        is_odd = all(map(self._is_odd, (each, *below[: 0 if lacks else _TAIL])))
        against = (
            (0 if not proof else 20 if proof.bits >= PROVED else proof.bits + 3 * self.of_deals)
            + formulas.oddness(line, self.results[-_TAIL:] or [it.line for it in below[:_TAIL]])
            + 20 * has_word
            + 4 * (lacks - (has_key and bool(self.names)))
            + 3 * is_odd
            + 6 * (self.is_closed and (lacks or (not self.keys and len(below) < 3)))
        )
        if not proof and self.results and (is_sum(label) or is_sum(row.label)):  # so it is a wrong one
            proof, parts = Proof(SUM, 0, False), min(above, key=lambda group: _distance(line, group))
        question = f"row:{row.label}" if row.label and row.label in label else self.grid.row_question(row)
        message = _("Does the row “%(label)s” hold results?") % {"label": label or row.number}
        options = {"data": _("Yes, it counts"), "ignore": _("No, leave it out")}
        lead = SURE - against if proof else max(SURE - against, -LIKELY)  # only a proof goes without saying
        if reading.choose(question, message, options, lead, row=row.number) == "data":
            return "data"
        if proof:
            _check(reading, self.columns, each, parts, proof)
            reading.has_sums |= proof.formula.adds_up and not self.names
        self.is_closed = bool(self.results) and not (proof and below and parts[0] is below[0].line)
        return "check" if proof else "ignore"

    def _is_odd(self, each: Labelled) -> bool:
        rows = self.shapes.total()
        return bool(each.label) and self.shapes[each.shape] <= max(rows / 3, 1) < rows - 1

    def _proof(
        self, each: Labelled, above: list[list[Line]], below: list[Line], *, has_key: bool
    ) -> tuple[Proof | None, list[Line]]:
        """The row may follow from those above it or, as a team's or at the very top, from those below."""
        at, first = next((at, figure) for at, figure in enumerate(each.line) if figure)
        sums = accumulate(line[at] or 0 for line in below[:_LARGEST_TEAM])
        teams = [below[:size] for size, total in enumerate(sums, 1) if total == first]
        found = []
        for parts in (*(above if self.results else [below]), *teams):
            proof = formulas.prove(each.line, parts, with_best=not self.names) if len(parts) > 1 else None
            if not proof or proof.is_copy:
                continue
            bits = min(proof.bits, SURE) if any(_are_tied(each.line, it) for it in parts) else proof.bits
            if has_key and not proof.formula.adds_up and bits < PROVED:
                continue
            # Sums seldom stand above their parts, and averages seldom between results.
            if below and (parts[0] is below[0] or (proof.formula != SUM and bits < PROVED)):
                bits -= 4.5
            found += [(proof._replace(bits=bits), parts)] if bits > _CHANCE or is_footer(each.label) else []
        return max(found, key=lambda each: each[0].bits, default=(None, []))


def _check(
    reading: Reading, columns: Sequence[Column], each: Labelled, parts: list[Line], proof: Proof
) -> None:
    reading.proved += 0 if proof.formula.some else proof.bits
    for at, right in formulas.slips(each.line, parts, proof.formula):
        if columns[at].proposes("results") != "ignore":  # nobody adds up a column of averages
            reading.find_wrong_sum(each.row, columns[at], right)


def _are_tied(line: Line, other: Line) -> bool:
    shared = [one == it for one, it in zip(line, other, strict=True) if one and it]
    return line == other or (len(shared) > 2 and all(shared))


def _distance(line: Line, parts: Sequence[Line]) -> float:
    return abs(sum(filter(None, line)) - sum(each for part in parts for each in part if each))


def sort_by_labels(reading: Reading, players: Sequence[Column], prove_totals: ProveTotals) -> bool:
    """Gives rows of points, games won and games lost their roles, and says whether there are such rows."""
    grid = reading.grid
    for column in (*grid.all_of("category"), *(each for each in grid.columns if each.holds == "text")):
        rows = defaultdict[str, list[Labelled]](list)
        for row in (each for each in grid.rows if grid.role(each) not in ("heading", "title")):
            label = row.cells[column.at]
            rows[label].append(Labelled(row, label, reading.line(row.under(players))))
        roles = {label: meaning for label in rows if (meaning := category(label))}
        if not {"games_won", "games_lost"} <= set(roles.values()):
            roles = _roles_by_figures(reading, rows, prove_totals) if 2 < len(rows) <= 2 * _TAIL else {}
        if roles or column.meaning == "category":
            column.meaning = "category"
            for each in chain(*rows.values()):
                grid.roles.setdefault(each.row.number, roles.get(each.label, "ignore"))
            _find_grand_totals(reading, players, list(rows.values()))
            return True
    return False


def _roles_by_figures(
    reading: Reading, rows: Mapping[str, list[Labelled]], prove: ProveTotals
) -> dict[str, str]:
    [(tables, _count)] = Counter(map(len, rows.values())).most_common(1)
    full = {label: some for label, some in rows.items() if len(some) == tables and label}
    lines = {label: [figure for each in some for figure in each.line] for label, some in full.items()}
    scores = {label: line for label, line in lines.items() if formulas.are_scores(line)}
    counts = {label: line for label, line in lines.items() if 0 < middle(line) < formulas.LEAST_SERIES}
    counts = {label: line for label, line in counts.items() if not is_footer(label)}
    roles = prove(scores, counts)
    if roles or min(len(scores), len(counts)) < 2 or (tables == 1 and len(scores) > 3):
        return roles
    options = {each: ROLES[each] for each in ("total", "game_points", "ignore")}
    message = _("What does the row “%(label)s” hold?")
    return {
        each: reading.choose(f"row:{each}", message % {"label": each}, options, row=rows[each][0].row.number)
        for each in scores
    }


def _find_grand_totals(reading: Reading, players: Sequence[Column], groups: Sequence[list[Labelled]]) -> None:
    """One of the last rows may add up all those above it that have one label."""
    last = [each for some in groups for each in some if each.row in reading.grid.rows[-_TAIL:]]
    for each, some in ((each, some) for each in last for some in groups):
        parts = [it.line for it in some if it.row.number < each.row.number]
        proof = formulas.prove(each.line, parts) if len(parts) > 1 else None
        if proof and proof.formula == SUM and not proof.is_copy and sum(map(bool, each.line)) > 1:
            reading.grid.roles[each.row.number] = "check"
            _check(reading, players, each, parts, proof)
