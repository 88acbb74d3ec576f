"""Keeps one table's list again, deal by deal, and compares it with what was written."""

from dataclasses import replace

from django.utils.translation import gettext as _

from engine.reasons import RuleError
from engine.skat.line import PASSED, RAMSCH
from engine.skat.rules import SEATS, Rules
from engine.skat.standings import GAME_BONUS
from engine.skat.tally import Tally
from imports.games.skat import judging
from imports.games.skat.paper import Paper, Slip
from imports.games.skat.results import check_foot, wrong_total
from imports.games.skat.rows import SkatRow
from imports.reading.deal_lists import players_not_named
from imports.reading.reading import Reading
from imports.reading.report import Finding, Place, ScoredDeal, ScoreList
from scoring.models import Facts
from scoring.wording.deals import explain_line
from scoring.wording.reasons import word

_FOOT = 8  # rows


def unnamed(seat: int) -> str:
    return _("Seat %(number)s") % {"number": seat}


class Recount:
    def __init__(
        self, reading: Reading, rows: list[SkatRow], paper: Paper, rules: Rules, names: list[str]
    ) -> None:
        self.reading, self.rows, self.paper, self.names = reading, rows, paper, names
        self.may_omit_passed = False
        self.seats = {name: seat for seat, name in enumerate(names, 1)}
        self.is_table = self._check_table(rules)
        self.has_ticks = bool(reading.grid.at.keys() & {"schneider", "level"})
        # Without games, its figures are all that there is.
        self.has_games = (
            bool(reading.grid.at.keys() & {"matadors", "with", "without"})
            or any("matadors" in deal.facts for deal in rows)
            or all(deal.foot or deal.facts.get("game") in ("null", PASSED, RAMSCH) for deal in rows)
        )
        # At a table that cannot be, there is no telling the bonuses.
        counted = rules if len(names) <= SEATS[-1] else replace(rules, scoring="plain")
        self.tally = Tally.start(counted, max(len(names), SEATS[0]))
        self.deals: list[ScoredDeal] = []
        self.is_unsigned = "minus" not in reading.grid.at and all((deal.value or 0) >= 0 for deal in rows)
        self.miscounted: dict[tuple[str, str], int] = {}

    def keep(self, place: Place) -> ScoreList:
        for deal in self.rows:
            if deal.foot:
                self._check_foot(deal)
            elif not self._is_bare_sum(deal):
                self._add(deal)
        tally = self.tally
        listed = ScoreList(self.rows[0].row, place, self.names, tally.rules, tally.played, tally.standings)
        if self.has_games:
            listed.deals = self.deals
        elif self.is_table:
            message = _("The list does not name games and matadors, so only its totals can be kept.")
            self.reading.report.note(message)
            check_foot(self.reading, listed, [self.rows[-1].row] * len(self.names))
        return listed

    def _check_table(self, rules: Rules) -> bool:
        names = self.names
        if len(set(names)) < len(names):
            message = _("A player can take only one seat.")
        elif len(names) > SEATS[-1]:
            message = _(
                "This list has %(count)s players: %(names)s. Check the names, or add a column “Table”."
            )
        elif len(names) < SEATS[0] or any(name == unnamed(seat) for seat, name in enumerate(names, 1)):
            message = players_not_named()
        else:
            return True
        values = {"count": len(names), "names": ", ".join(names[:10])}
        finding, report = Finding(self.rows[0].row, "table_size", message % values, True), self.reading.report
        # Without bonuses, somebody who never declared changes no total.
        is_harmless = len(set(names)) == len(names) < SEATS[0] and rules.scoring == "plain"
        (report.obstacles if is_harmless else report.findings).append(finding)
        return False

    def _is_bare_sum(self, deal: SkatRow) -> bool:
        """Finds a line at the foot that has no label. Few deals move several players' points at once."""
        if deal.facts or deal.name or deal.number is not None or deal.row < self.rows[-_FOOT:][0].row:
            return False
        is_last, moved, paper = deal is self.rows[-1], self.paper.steps(deal), self.paper
        if len(moved) > 1:
            meaning, slips = paper.foot(replace(deal, foot="any"), self.tally, excuses=False)
            moves_several = paper.bonuses or self.tally.rules.scoring == "bierlachs"
            is_sum = bool(meaning and not slips) or (is_last and not moves_several)
        else:
            is_sum = is_last and paper.running and not moved and sum(map(bool, deal.figures.values())) > 1
        if is_sum:
            self.reading.grid.roles[deal.row] = "check"
            self._check_foot(replace(deal, foot="game_points"))
        return is_sum or (is_last and self.has_games and not deal.figures)

    def _add(self, deal: SkatRow) -> None:
        moved = self.paper.steps(deal)
        if self.may_omit_passed and self.is_table:
            self._pass_until_playing(deal.name or (next(iter(moved)) if len(moved) == 1 else ""), deal.row)
        seats = self._scorers(deal, moved)
        step = self._step(deal, seats, moved)
        if self.is_unsigned and deal.value and step in (-deal.value, -2 * deal.value):
            deal = replace(deal, value=step)  # only the player's column shows that the game was lost
        written = step if deal.value is None else deal.value
        before = self.tally
        said = self._by_seat(deal.facts) if deal.facts or seats or written else {"game": PASSED}
        facts = judging.deal_facts(said, seats, written, before)
        if not self.has_games:
            self._take_figure(deal, facts, seats, written)
        is_off = self.has_games and not (self._judge(deal, facts, seats, written) and self._check_value(deal))
        if deal.figures or deal.running is not None or is_off:
            scorers = [name for name, seat in self.seats.items() if seat in seats]
            slips = self.paper.follow(deal, before, self.tally, scorers, is_off=is_off)
            if slips and not is_off:  # that row has its finding
                self._report(deal, slips)
        for name, meaning, written in deal.counts if not is_off else ():
            self._check_count(deal.row, name, meaning, written)

    def _check_count(self, row: int, name: str, meaning: str, written: int) -> None:
        """A 1 may be a tick, and a slip may be carried on."""
        if name in self.seats:
            right = getattr(self.tally.columns[self.seats[name] - 1], meaning.removeprefix("games_"))
            if written > 1 and written - right not in (0, self.miscounted.get((name, meaning))):
                message = wrong_total(meaning)
                self.reading.find(row, "wrong_count", message, name=name, right=right, written=written)
            self.miscounted[name, meaning] = written - right

    def _by_seat(self, facts: Facts) -> Facts:
        """Gives a Ramsch seats for names, and no more card points than seats."""
        if facts.get("game") != RAMSCH:
            return facts
        facts = dict(facts)
        if "no_trick" in facts:
            facts["no_trick"] = [self.seats.get(it, 0) if type(it) is str else it for it in facts["no_trick"]]
        if not any(facts.get("card_points", ())[self.tally.seats :]) and "card_points" in facts:
            facts["card_points"] = facts["card_points"][: self.tally.seats]
        return facts

    def _pass_until_playing(self, name: str, row: int) -> None:
        if name in self.seats and self.seats[name] not in self.tally.playing:
            self._add(SkatRow(row=row, facts={"game": PASSED}))
            self.reading.report.note(
                _("Where a declarer would have sat out, a passed deal is put in before. It changes no total.")
            )

    def _scorers(self, deal: SkatRow, moved: dict[str, int]) -> list[int]:
        if deal.name:
            return [self.seats[name] for name in (deal.name, deal.tied) if name in self.seats]
        if deal.seat is not None:
            return [deal.seat]
        seats, rules = [self.seats[name] for name in moved], self.tally.rules
        if deal.facts.get("game") == RAMSCH or len(seats) < 2:
            return seats
        if rules.scoring == "bierlachs":  # a win is written to the defenders
            return [seat for seat in self.tally.playing if seat not in seats][:1]
        # One of the others' totals was copied down wrongly.
        if self.paper.bonuses and min(moved.values()) < 0:
            return [self.seats[min(moved, key=moved.__getitem__)]]
        fit = {name: (step == deal.value, judging.is_possible(step, rules)) for name, step in moved.items()}
        return [self.seats[max(fit, key=fit.__getitem__)]]

    def _step(self, deal: SkatRow, seats: list[int], moved: dict[str, int]) -> int | None:
        """Returns the deal's value as the players' columns give it."""
        if not seats or not 1 <= seats[0] <= len(self.names):
            return None
        name = self.names[seats[0] - 1]
        if self.tally.rules.scoring == "bierlachs" and moved and name not in moved:
            return abs(next(iter(moved.values())))
        step = moved.get(name) if deal.running is None else self.paper.columns[name].step(deal.running)
        return step - GAME_BONUS * (step > 0 or -1) if step and self.paper.bonuses else step

    def _judge(self, deal: SkatRow, facts: Facts, seats: list[int], written: int | None) -> bool:
        try:
            self.tally, facts, overruled = judging.judge(self.tally, facts, has_ticks=self.has_ticks)
        except RuleError as error:
            self._refuse(deal, error)
            score = judging.score_anywhere(facts, self.tally) or written or 0
            self.tally = judging.with_figure(self.tally, seats, score, is_ramsch=facts.get("game") == RAMSCH)
            return False
        line = self.tally.line
        self.deals.append(ScoredDeal(facts, line.score))
        if overruled:
            counted = _("The ticks count: %(score)s.") % {"score": line.score}
            message = f"{word(overruled, self.names)} {counted}"
            self.reading.find(deal.row, overruled.code, message, right=line.score)
        if "overbid" in deal.facts and "bid" not in facts and deal.value is None:
            message = _("An overbid game needs its bid or its value. It counts as simply lost.")
            self.reading.find(deal.row, "bid_missing", message)
        for doubt in line.doubts:
            self.reading.find(deal.row, doubt.code, word(doubt, self.names))
        return True

    def _refuse(self, deal: SkatRow, error: RuleError) -> None:
        code = error.reason.code
        if deal.broken or (code in ("sits_out", "no_such_seat") and not self.is_table):
            return
        message = word(error.reason, self.names)
        if deal.name and deal.name not in self.seats:
            message = _("%(name)s is not among the players of this list.") % {"name": deal.name}
        self.reading.find(deal.row, code, message, blocks=True)

    def _take_figure(self, deal: SkatRow, facts: Facts, seats: list[int], written: int | None) -> None:
        game, score = facts.get("game"), written or 0
        if game == RAMSCH:
            score = judging.score_anywhere(facts, self.tally) or 0
        elif game != PASSED and not (seats and score) and not deal.broken:
            message = _("This deal needs its declarer, and its matadors or its value.")
            self.reading.find(deal.row, "value_missing", message, blocks=True)
        elif score and not judging.is_possible(score, self.tally.rules):
            self.reading.find(deal.row, "no_such_value", _("No game scores %(score)s.") % {"score": score})
        self.tally = judging.with_figure(self.tally, seats, score, is_ramsch=game == RAMSCH)

    def _check_value(self, deal: SkatRow) -> bool:
        line = self.tally.line
        try:
            if not (line.ramsch and abs(deal.value or 0) == abs(line.score)):
                line.check_written(deal.value)
        except RuleError as error:
            message = f"{word(error.reason)} ({self._explained()})"
            self.reading.find(deal.row, "wrong_figure", message, right=line.score)
            return False
        return True

    def _report(self, deal: SkatRow, slips: list[Slip]) -> None:
        if self.paper.is_running(deal):
            code = "wrong_running_total"
            text = _("The running total of %(name)s is %(right)s, not %(written)s.")
        else:
            code, text = "wrong_figure", _("The score of %(name)s is %(right)s, not %(written)s.")
        sentences = [text % slip._asdict() for slip in slips]
        if self.has_games:
            sentences.append(f"({self._explained()})")
        self.reading.find(deal.row, code, " ".join(sentences), right=slips[0].right)

    def _explained(self) -> str:
        missing = range(len(self.names) + 1, self.tally.seats + 1)
        return explain_line(self.tally.line, [*self.names, *map(unnamed, missing)])

    def _check_foot(self, deal: SkatRow) -> None:
        meaning, slips = self.paper.foot(deal, self.tally)
        if deal.figures and deal.adds_all_above and (slips or not meaning):
            self.reading.unexplained += 1.5  # it is no mistake, but a way that gives it a meaning is likelier
            return
        if not meaning and deal.figures:
            self.reading.grid.roles[deal.row] = "ignore"
            self.reading.unexplained += 1
            self.reading.assume(_("Row %(row)s is no deal and no sum, and is left out."), deal.row)
        for slip in slips:
            self.reading.find(deal.row, "wrong_total", wrong_total(meaning), **slip._asdict())
