from contextlib import suppress

from engine.reasons import Reason, RuleError
from engine.skat import bock
from engine.skat import rules as skat_rules
from engine.skat import tally as skat
from engine.skat.line import Line, table_line
from engine.skat.standings import Column, Standing, pay_into_kitty, settle, standings
from engine.skat.totals import check_totals
from scoring.models import Facts
from scoring.state import GameState, Result, Totals
from scoring.wording.deals import explain_line
from scoring.wording.reasons import word


class SkatState(GameState[skat.Tally]):
    takes_stakes = True

    def start(self) -> skat.Tally:
        return skat.Tally.start(skat_rules.Rules(**self.sheet.rules), len(self.seats))

    @property
    def ends_by_itself(self) -> bool:
        return skat_rules.usual_deals(self.tally.rules, self.tally.seats) is None

    @property
    def standings(self) -> list[Standing]:
        paper = [Column(**seat) for seat in self.sheet.totals or ()]
        return standings(paper or self.tally.columns, self.tally.rules)

    @property
    def results(self) -> list[Result]:
        return [Result(row.rank, row.total, row.won, row.lost) for row in self.standings]

    @property
    def cents(self) -> list[int] | None:
        stake = self.tally.rules.stake
        share_out = pay_into_kitty if self.sheet.kitty else settle
        return share_out([row.total for row in self.standings], stake) if stake else None

    @property
    def totals(self) -> Totals:
        return [{"points": row.points, "won": row.won, "lost": row.lost} for row in self.standings]

    def _doubts(self, totals: Totals) -> list[Reason]:
        columns = [Column(**seat) for seat in totals]
        return check_totals(columns, self.tally.rules, self.tally.seats, self.length)

    def checked(self, number: int, facts: Facts) -> Facts:
        self.tallies[number - 1].add(facts).line.check_written(facts.get("claimed_score"))
        return facts

    def read_at(self, number: int, facts: Facts, *, bock_due: bool = False) -> Line:
        return table_line(facts, self.tally.rules, self.tally.seats, number, bock_due)

    def read_alone(self, number: int, facts: Facts, *, bock_due: bool = False) -> Line:
        for later in range(1, self.tally.seats):  # others sit out there
            with suppress(RuleError):
                return self.read_at(number + later, facts, bock_due=bock_due)
        return self.read_at(number, facts, bock_due=bock_due)

    def essentials(self, number: int, facts: Facts) -> object:
        line = self.read_alone(number, facts)
        game = line.valuation
        played = game and (game.declaration, game.matadors, game.levels, game.overbid)
        starts_bock = not bock.triggers(line, ()).isdisjoint(self.tally.rules.bock_triggers)
        return played, bool(line.ramsch), line.scorers, line.score, starts_bock

    def details(self, number: int, facts: Facts) -> object:
        line = self.read_alone(number, facts)
        counted = line.facts and (line.facts.bid, line.facts.points, line.facts.tricks, line.facts.ending)
        return counted, line.doublings, line.ramsch, [each or 0 for each in facts.get("card_points", ())]

    def score(self, number: int) -> int:
        return self.tallies[number].line.score

    def warnings(self, number: int) -> list[str]:
        line = self.tallies[number].line
        doubts = list(line.doubts)
        try:
            line.check_written(self.deals[number - 1].facts.get("claimed_score"))
        except RuleError as error:  # a correction has since moved a Bock round
            doubts.append(error.reason)
        return [word(doubt) for doubt in doubts]

    def summary(self, number: int) -> str:
        return self._with_declarer(self.tallies[number].line)

    def as_entered(self, number: int, facts: Facts, score: int | None = None) -> str:
        line = self.read_alone(number, facts)
        if score not in (None, line.score):
            line = self.read_alone(number, facts, bock_due=True)
        return self._with_declarer(line)

    def _with_declarer(self, line: Line) -> str:
        text = explain_line(line, self.names)
        return f"{self.name(line.declarer)}, {text}" if line.declarer else text

    def is_bock_due(self, number: int) -> bool:
        return any(tally.bock_left for tally in self.tallies[number - 1 : number])
