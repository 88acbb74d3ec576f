"""Which columns of figures follow from others: sums, averages, best results, gaps and counts."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import product, takewhile
from typing import NamedTuple

from imports.reading import formulas
from imports.reading.dates import date_in
from imports.reading.formulas import PROVED, SUM, Proof
from imports.reading.grid import Column, Line
from imports.reading.headings import is_sum
from imports.reading.reading import SURE, Reading
from imports.reading.values import fold, has_digit

_FIRST_OF_SEVERAL = ("serie0", "series0", "0serie", "runde0", "ergebnis0", "result0")
_MOST_SUSPECTS = 40
_TRIMMED = range(3)  # columns at either end of a run, which may be something else


class Derived(NamedTuple):
    proof: Proof
    parts: Sequence[Column]


def families(columns: Sequence[Column]) -> list[list[Column]]:
    """Headings that differ only in a date or a number belong together, whatever their words."""
    days, found = Counter(date_in(each.head) for each in columns), defaultdict[str, list[Column]](list)
    for column in (each for each in columns if each.head):
        dated = date_in(column.head)
        head = column.head.replace(dated, "0") if dated else column.head
        rest = re.sub(r"[0-9]+|\b(?:[IVX]+|[A-H])\b", "0", head)
        is_day = dated and (days[dated] == 1 or not any(map(str.isalpha, rest)))
        found["a day" if is_day else fold(rest)].append(column)
    is_dated = any(has_digit(each.head) for each in found.get("a day", ()))
    may_be_alone = (*_FIRST_OF_SEVERAL, "a day") if is_dated else _FIRST_OF_SEVERAL
    return [each for name, each in found.items() if len(each) > 1 or name in may_be_alone]


class Sums:
    """The columns' figures in the rows that count, and what is proved about them."""

    def __init__(self, reading: Reading, columns: Sequence[Column]) -> None:
        self.reading, grid = reading, reading.grid
        rows = (row for row in grid.rows if row.number not in grid.roles)
        self.rows = [row for row in rows if any(row.under(columns))]
        self.lines = {each: reading.line([row.cells[each.at] for row in self.rows]) for each in columns}
        self.echoes: set[Column] = set()  # each follows from a single other column
        self.derived: dict[Column, Derived] = {}  # each follows from several
        self.hints: dict[Column, float] = {}  # the bits of proofs that may be chance

    def of(self, columns: Sequence[Column]) -> list[Line]:
        return [self.lines[each] for each in columns]

    def is_open(self, column: Column) -> bool:
        return column not in self.echoes and column not in self.derived

    @property
    def added_up(self) -> set[Column]:
        """The columns that a sum or an average shows to belong together."""
        proved = self.derived.values()
        return {it for proof, parts in proved if proof.formula.adds_up and not proof.is_copy for it in parts}

    def find_echoes(self, suspects: Sequence[Column], counts: Sequence[Column]) -> None:
        """Finds sums so far, gaps to the leader, and averages by one of the `counts`."""
        names = self.reading.grid.names
        players = [row.under(names) for row in self.rows]
        for column, other in product(suspects[-_MOST_SUSPECTS:], suspects[-_MOST_SUSPECTS:]):
            if column is other or column in self.echoes or other in self.echoes:
                continue
            line, totals = self.lines[column], self.lines[other]
            hits, wrong = formulas.sum_so_far(line, totals, players)
            if hits > max(len(wrong), 1):
                self.reading.has_sums = True
                self.echoes.add(column)
                for at, right in wrong[:1]:  # the rest carry it on
                    self.reading.find_wrong_sum(self.rows[at], column, right)
            elif formulas.middle(totals) > formulas.LEAST_SERIES and (
                (names and formulas.is_gap(line, totals))
                or any(formulas.is_quotient(line, totals, self.lines[each]) for each in counts[:8])
            ):
                self.echoes.add(column)

    def derive(
        self, suspects: Sequence[Column], scores: Sequence[Column], known: Sequence[Sequence[Column]]
    ) -> None:
        """Tries each suspect on the columns to its left and then on those to its right, nearest first."""
        suspects = list(dict.fromkeys([*suspects[: _MOST_SUSPECTS // 2], *suspects[-_MOST_SUSPECTS // 2 :]]))
        for column, side in (*product(suspects, [-1]), *product(reversed(suspects), [1])):
            found, runs = [], self._runs(column, side, scores, known) if self.is_open(column) else ()
            for run in dict.fromkeys(tuple(sorted(run, key=lambda each: each.at)) for run in runs if run):
                with_best = bool(self.reading.grid.names) and set(run) <= set(scores)
                proof = formulas.prove(self.lines[column], self.of(run), with_best=with_best)
                # A copy, or a best, worst or middle result, leaves nobody out, as an evening's results may.
                is_pick = proof and (proof.is_copy or proof.formula.name in ("highest", "lowest", "median"))
                if proof and (not is_pick or self._is_full(column, run)):
                    found.append(Derived(proof, run))
            if best := max(found, key=lambda each: (round(each.proof.bits), -len(each.parts)), default=None):
                bits = best.proof.bits + 8 * (is_sum(column.head) and best.proof.formula.adds_up)
                self.derived |= {column: best} if bits >= PROVED else {}
                # Few sums stand before their parts.
                self.hints[column] = max(bits if side < 0 else bits / 2, self.hints.get(column, 0))

    def _is_full(self, column: Column, parts: Sequence[Column]) -> bool:
        return all(own or not any(rest) for own, *rest in zip(*self.of([column, *parts]), strict=True))

    def _runs(
        self, column: Column, side: int, scores: Sequence[Column], known: Sequence[Sequence[Column]]
    ) -> Iterator[list[Column]]:
        for parts in (*known, *(each.parts for each in self.derived.values())):
            yield list(filter(self.is_open, parts)) if column not in parts else []
        beside = [each for each in self.lines if side * (each.at - column.at) > 0][::side]
        yield [each for each in takewhile(self.is_open, beside) if each in scores]  # since the last sum
        run = [each for each in filter(self.is_open, beside) if each in scores]
        yield from (run[start : max(len(run) - end, 0)] for start, end in product(_TRIMMED, _TRIMMED))
        run = [it for it in filter(self.is_open, beside) if it in scores or not it.proposes("results")]
        yield from (run, *(run[:size] for size in range(2, 7)))

    def against(
        self, group: Sequence[Column], others: Sequence[Column], *, is_outdone: bool = False
    ) -> float:
        """Weighs what speaks against a group's being results like the `others`, which may outdo it."""
        line: Line = [figure for each in self.of(group) for figure in each if figure]
        if not line:
            return 0
        own = (formulas.oddness(line, self.of(others)), formulas.roundness(line, self.of(others)))
        is_usual = formulas.USUAL_SERIES[0] < formulas.middle(line) < formulas.USUAL_SERIES[1]
        size = formulas.disproportion(line, self.of(others)) if is_outdone or not is_usual else 0
        tie, summed = (SURE + 0.5) * is_outdone, self.added_up
        if summed and summed.isdisjoint(group):
            # What stands after the last sum may be an evening that the sum has not got to yet.
            tie = SURE + 0.5 if all(group[0].at > each.at for each in (*summed, *self.derived)) else 16
        return max(*own, size) + tie + min(self.hints.get(each, 0) for each in group)

    def check(self, results: Sequence[Column]) -> None:
        """Marks the columns that are worked out, and reports their slips."""
        for column, line in self.lines.items():
            if column.meaning not in ("", "check") or column.proposes("results").endswith(("_won", "_lost")):
                continue
            proof, parts = self.derived.get(column) or (formulas.prove(line, self.of(results)), results)
            is_named = is_sum(column.head) and formulas.middle(line) > formulas.middle(*self.of(results)) > 0
            is_named &= 2 * len(column.cells) > len(self.rows)  # a team's sum stands in few rows
            # A spreadsheet's sum often stops short of the evening that was added last.
            if is_named and len(self.derived) == 1 and column.at > results[-1].at:
                parts = results
            if column not in self.echoes and (is_named or (proof and proof.bits > 0)):
                formula, column.meaning = proof.formula if proof else SUM, "check"
                self.reading.proved += proof.bits if proof and not formula.some else 0
                # A count of other columns says nothing about the zeros among the results.
                self.reading.are_zeros_results |= formula.name == "entries" and set(results) <= set(parts)
                for at, right in formulas.slips(line, self.of(parts), formula):
                    self.reading.find_wrong_sum(self.rows[at], column, right)
            is_rank = formulas.is_ranking(line) and column.proposes("results_31") in ("", "place")
            if is_rank or not self.is_open(column):
                column.meaning = "check"
