from dataclasses import replace

from engine.reasons import Reason
from engine.thirty_one import rules as thirty_one_rules
from engine.thirty_one import tally as thirty_one
from engine.thirty_one import totals as thirty_one_totals
from engine.thirty_one.outcome import Showdown
from engine.thirty_one.showdown import read_showdown
from engine.thirty_one.tally import result as thirty_one_result
from scoring.models import Facts
from scoring.state import GameState, Result, Totals
from scoring.wording.deals import explain_showdown


class ThirtyOneState(GameState[thirty_one.Tally]):
    def start(self) -> thirty_one.Tally:
        return thirty_one.Tally.start(thirty_one_rules.Rules(**self.sheet.rules), len(self.seats))

    @property
    def ends_by_itself(self) -> bool:
        return thirty_one_rules.usual_deals(self.tally.rules) is None

    @property
    def standings(self) -> list[thirty_one.Standing]:
        if self.sheet.totals:
            return thirty_one_totals.standings(self._figures(self.sheet.totals), self.tally.rules)
        return self.tally.standings

    @property
    def results(self) -> list[Result]:
        rules, over = self.tally.rules, self.finished
        return [Result(*thirty_one_result(row, rules, is_over=over)) for row in self.standings]

    @property
    def totals(self) -> Totals:
        for_points = self.tally.rules.for_points
        return [{"points": row.points} if for_points else {"place": row.rank} for row in self.standings]

    def _figures(self, totals: Totals) -> list[int]:
        return [seat["points" if self.tally.rules.for_points else "place"] for seat in totals]

    def _doubts(self, totals: Totals) -> list[Reason]:
        figures = self._figures(totals)
        return thirty_one_totals.check_totals(figures, self.tally.rules, self.tally.seats, self.length)

    def checked(self, number: int, facts: Facts) -> Facts:
        before = self.tallies[number - 1]
        before.add(facts)
        return facts | self.context(before)

    def context(self, before: thirty_one.Tally) -> Facts:
        """Records who was still in, so that a later correction can tell whether this deal still fits."""
        return {"playing": list(before.playing)}

    def read_at(self, number: int, facts: Facts) -> Showdown:
        return read_showdown(facts, self.tally.rules, self.tally.seats, tuple(facts["playing"]))

    def essentials(self, number: int, facts: Facts) -> object:
        showdown = self.read_at(number, facts)
        return replace(showdown, playing=(), values={}), showdown.points

    def details(self, number: int, facts: Facts) -> object:
        return facts["playing"], facts.get("hands")

    def summary(self, number: int) -> str:
        return explain_showdown(self.tallies[number].showdown, self.names)

    def as_entered(self, number: int, facts: Facts, score: int | None = None) -> str:
        return explain_showdown(self.read_at(number, facts), self.names)
