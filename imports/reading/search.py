"""Reads a grid in each way that it allows, and ranks the ways by what the file says against them."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from core.errors import Refused
from imports.reading.grid import Grid
from imports.reading.reading import LIKELY, SURE, Ranking, Reading
from imports.reading.report import Choices, Report
from scoring.models import MOST_DEALS

_ROWS_TRIED = MOST_DEALS + 50  # so that even the longest list is tried with its foot
_FAULT = 6  # bits, so that one fault fewer makes a reading likely, and two make it sure

Read = Callable[[Reading], None]
Picks = frozenset[tuple[str, str]]  # each test that does not take its first option, with the one it takes


class Trial(NamedTuple):
    """A reading of the first rows. It makes no players."""

    reading: Reading
    handicap: float  # the head starts that its picks have to make up for
    refusal: Refused | None

    @property
    def against(self) -> float:
        report = self.reading.report
        faults = sum(not each.question for each in (*report.findings, *report.obstacles))
        return self.handicap + _FAULT * (faults + self.reading.unexplained + 1000 * bool(self.refusal))

    @property
    def doubt(self) -> float:
        return self.against - self.reading.proved

    @property
    def left_over(self) -> tuple[float, ...]:
        """Ranks the readings of two layouts: by what they cannot read, and then by what they leave out."""
        grid, report = self.reading.grid, self.reading.report
        unsaid = [each for each in report.assumed if not each.question]
        return grid.kind is None, self.doubt, len(grid.all_of("ignore")), len(report.findings), len(unsaid)


class Search:
    def __init__(self, grid: Grid, choices: Choices, read: Read) -> None:
        self.grid, self.choices, self.read = grid, choices, read
        self.trials: dict[Picks, Trial] = {}
        self._try_all()
        self.picks, self.best = min(self.trials.items(), key=lambda each: each[1].doubt)

    def report(self) -> Report:
        """Reads the whole grid in the best way. A test whose rival comes close is asked about."""
        rankings = {question: self._rank(question) for question in self.best.reading.tests}
        self.read(reading := Reading(self.grid, self.choices, rankings))
        reading.report.findings.sort(key=lambda finding: 0 if finding.question else finding.row + 1)
        return reading.report

    def _try_all(self) -> None:
        """Skips only those ways that could not come close to the best, even if they left no fault."""
        waiting: dict[Picks, float] = {frozenset(): 0}
        while waiting:
            handicap = waiting.pop(picks := min(waiting, key=waiting.__getitem__))
            is_hopeless = any(handicap >= each.against + LIKELY for each in self.trials.values())
            if is_hopeless or picks in self.trials:
                continue
            trial = self.trials[picks] = self._try(picks, handicap)
            for question, (options, lead) in trial.reading.tests.items():
                if question not in dict(picks):
                    waiting |= {picks | {(question, each)}: handicap + lead for each in options[1:]}

    def _try(self, picks: Picks, handicap: float) -> Trial:
        sample = replace(self.grid, rows=self.grid.rows[:_ROWS_TRIED])
        rankings = {question: Ranking([option], SURE) for question, option in picks}
        try:
            self.read(reading := Reading(sample, self.choices.for_a_trial(), rankings))
        except Refused as refusal:
            return Trial(reading, handicap, refusal)
        return Trial(reading, handicap, None)

    def _rank(self, question: str) -> Ranking:
        """Each other option is weighed by the best reading that takes it, if that gives other results."""
        (first, *others), head_start = self.best.reading.tests[question]
        report, taken, behind = self.best.reading.report, dict(self.picks).get(question, first), {}
        tried = [(dict(picks), each) for picks, each in self.trials.items() if question in each.reading.tests]
        for option in (each for each in (first, *others) if each != taken):
            rivals = (each for picks, each in tried if picks.get(question, first) == option)
            if not (rival := min(rivals, key=lambda each: each.doubt, default=None)):
                behind[option] = head_start
            elif rival.reading.report.outcome != report.outcome:
                behind[option] = rival.doubt - self.best.doubt
        lead = min(behind.values(), default=SURE)
        close = sorted((each for each in behind if behind[each] < SURE), key=behind.__getitem__)
        return Ranking([taken, *close], max(lead, LIKELY * report.is_blocked))
