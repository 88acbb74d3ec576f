"""Keeps each table's list again, deal by deal, and compares it with what was written."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from django.utils.translation import gettext as _

from engine.reasons import RuleError
from engine.skat.line import PASSED, RAMSCH
from engine.skat.rules import SEATS, Rules
from engine.skat.tally import Tally
from imports.reading import judging
from imports.reading.cells import Cells
from imports.reading.deal_rows import Said, Table
from imports.reading.paper import Habit, Paper, Slip
from imports.reading.report import Facts, Finding, Listed, Place, Scored
from imports.reading.results import check_foot, wrong_total
from imports.reading.seating import seat_players, unnamed
from scoring.wording.deals import explain_line
from scoring.wording.reasons import word

_LONGEST_GAP = 5  # deals; a larger jump in the numbers is a slip of the pen
_MOST_ADDED_UP = 12  # players in a list that cannot be one table


def audit_deals(cells: Cells, tables: Sequence[Table], rules: Rules, habit: Habit) -> None:
    named = (name for table in tables for said in table.rows for name in (said.name, *said.figures))
    everybody = dict.fromkeys(filter(None, named))
    carried: dict[str, int] = {}
    for at, table in enumerate(tables):
        cells.choices.progress(0.4 + 0.6 * at / len(tables))
        rows = list(_with_gaps(cells, table))
        names, is_said = seat_players(table, [said for said in rows if not said.foot], everybody)
        keeper = _Keeper(cells, rows, Paper(names, habit, carried), rules, names)
        keeper.may_omit_passed = not is_said and "number" not in cells.grid.at
        if len(names) <= _MOST_ADDED_UP:
            cells.keep(keeper.keep(table.place))
        carried |= {name: column.written for name, column in keeper.paper.columns.items()}


def _with_gaps(cells: Cells, table: Table) -> Iterator[Said]:
    """A deal that is left out was passed in, and the next player dealt."""
    expected = table.first_number
    following = [said.number for said in table.rows[1:]] + [None]
    for said, after in zip(table.rows, following, strict=True):
        gap = (said.number or expected) - expected
        if not said.foot and 0 < gap <= _LONGEST_GAP and (after is None or after > expected + gap):
            message = _("Deal %(number)s is missing, and counts as passed in.")
            for number in range(expected, expected + gap):
                cells.find(said.row, "number_skipped", message % {"number": number})
                yield Said(said.row, {"game": PASSED})
        elif not said.foot and said.number == expected - 1 and after in (expected, None) and expected > 1:
            message = _("Deal %(number)s is here a second time. Both count.") % {"number": said.number}
            cells.find(said.row, "number_taken", message)
        if not said.foot:
            is_slip = said.number is None or after == expected + 1
            expected = expected + 1 if is_slip else (said.number or 0) + 1
        yield said


def _has_games(cells: Cells, rows: Sequence[Said]) -> bool:
    """Otherwise its figures are all that there is."""
    return (
        bool(cells.grid.at.keys() & {"matadors", "with", "without"})
        or any("matadors" in said.facts for said in rows)
        or all(said.foot or said.facts.get("game") in ("null", PASSED, RAMSCH) for said in rows)
    )


class _Keeper:
    may_omit_passed = False

    def __init__(self, cells: Cells, rows: list[Said], paper: Paper, rules: Rules, names: list[str]) -> None:
        self.cells, self.rows, self.paper, self.names = cells, rows, paper, names
        self.seats = {name: seat for seat, name in enumerate(names, 1)}
        self.is_table = self._check_table(rules)
        self.has_ticks = bool(cells.grid.at.keys() & {"schneider", "level"})
        self.has_games = _has_games(cells, rows)
        # At a table that cannot be, there is no telling the bonuses.
        counted = rules if len(names) <= SEATS[-1] else replace(rules, scoring="plain")
        self.tally = Tally.start(counted, max(len(names), SEATS[0]))
        self.deals: list[Scored] = []

    def keep(self, place: Place) -> Listed:
        for said in self.rows:
            if said.foot:
                self._check_foot(said)
            elif not self._is_bare_sum(said):
                self._add(said)
        tally = self.tally
        listed = Listed(self.rows[0].row, place, self.names, tally.rules, tally.played, tally.standings)
        if self.has_games:
            listed.deals = self.deals
        elif self.is_table:
            self.cells.report.note(
                _("The list does not name games and matadors, so only its totals can be kept.")
            )
            check_foot(self.cells, listed, tally.rules, [self.rows[-1].row] * len(self.names))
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
            message = _(
                "This list does not name all its players. Add the columns “Seat 1”, “Seat 2” and so on."
            )
        else:
            return True
        values = {"count": len(names), "names": ", ".join(names[:10])}
        finding, report = Finding(self.rows[0].row, "table_size", message % values, True), self.cells.report
        # Without bonuses, somebody who never declared changes no total.
        is_harmless = len(set(names)) == len(names) < SEATS[0] and rules.scoring == "plain"
        (report.obstacles if is_harmless else report.findings).append(finding)
        return False

    def _is_bare_sum(self, said: Said) -> bool:
        """A last line of sums that has no label."""
        if said.facts or said.name or said.number is not None or said is not self.rows[-1]:
            return False
        is_sum = len(said.figures) >= SEATS[0] and (not self.paper.habit.running or self.has_games)
        if is_sum:
            self._check_foot(replace(said, foot="game_points"))
        return is_sum or (self.has_games and not said.figures)

    def _add(self, said: Said) -> None:
        moved = self.paper.steps(said)
        if self.may_omit_passed and self.is_table:
            self._pass_until_playing(said)
        seats = self._scorers(said, moved)
        written = said.written if said.written is not None else self._step(said, seats, moved)
        before = self.tally
        if not (said.facts or seats or written):
            facts: Facts = {"game": PASSED}
        else:
            facts = judging.deal_facts(self._by_seat(said.facts), seats, written, before)
        is_off = False
        if not self.has_games:
            self._take_figure(said, facts, seats, written)
        elif not self._judge(said, facts, seats, written):
            is_off = True
        elif said.written is not None:
            is_off = not self._check_value(said, said.written)
        if said.figures or said.running is not None or is_off:
            scorers = [name for name, seat in self.seats.items() if seat in seats]
            slips = self.paper.follow(said, before, self.tally, scorers, is_off=is_off)
            if slips and not is_off:  # that row has its finding
                self._report(said, slips)

    def _by_seat(self, facts: Facts) -> Facts:
        """A Ramsch as this table's sheet has it: seats for names, and no more card points than seats."""
        if facts.get("game") != RAMSCH:
            return facts
        facts = dict(facts)
        if "no_trick" in facts:
            facts["no_trick"] = [
                self.seats.get(each, 0) if isinstance(each, str) else each for each in facts["no_trick"]
            ]
        if not any(facts.get("card_points", ())[self.tally.seats :]) and "card_points" in facts:
            facts["card_points"] = facts["card_points"][: self.tally.seats]
        return facts

    def _pass_until_playing(self, said: Said) -> None:
        if said.name in self.seats and self.seats[said.name] not in self.tally.playing:
            self._add(Said(said.row, {"game": PASSED}))
            self.cells.report.note(
                _("Where a declarer would have sat out, a passed deal is put in before. It changes no total.")
            )

    def _scorers(self, said: Said, moved: dict[str, int]) -> list[int]:
        if said.name:
            return [self.seats[name] for name in (said.name, said.tied) if name in self.seats]
        if said.seat is not None:
            return [said.seat]
        seats = [self.seats[name] for name in moved]
        if said.facts.get("game") == RAMSCH or len(seats) < 2:
            return seats
        if self.tally.rules.scoring == "bierlachs":  # a win is written to the defenders
            return [seat for seat in self.tally.playing if seat not in seats][:1]
        # One of the others' totals was copied down wrongly.
        rules = self.tally.rules
        likeliest = max(
            moved, key=lambda name: (moved[name] == said.written, judging.is_possible(moved[name], rules))
        )
        return [self.seats[likeliest]]

    def _step(self, said: Said, seats: list[int], moved: dict[str, int]) -> int | None:
        """The deal's value as the players' columns give it."""
        if not seats or not 1 <= seats[0] <= len(self.names):
            return None
        name = self.names[seats[0] - 1]
        if self.tally.rules.scoring == "bierlachs" and moved and name not in moved:
            return abs(next(iter(moved.values())))
        return moved.get(name) if said.running is None else self.paper.columns[name].step(said.running)

    def _judge(self, said: Said, facts: Facts, seats: list[int], written: int | None) -> bool:
        try:
            self.tally, facts, overruled = judging.judge(self.tally, facts, has_ticks=self.has_ticks)
        except RuleError as error:
            self._refuse(said, error)
            score = judging.score_anywhere(facts, self.tally) or written or 0
            self.tally = judging.with_figure(self.tally, seats, score, is_ramsch=facts.get("game") == RAMSCH)
            return False
        line = self.tally.line
        self.deals.append(Scored(facts, line.score))
        if overruled:
            counted = _("The ticks count: %(score)s.") % {"score": line.score}
            self.cells.find(
                said.row, overruled.code, f"{word(overruled, self.names)} {counted}", right=line.score
            )
        if "overbid" in said.facts and "bid" not in facts and said.written is None:
            message = _("An overbid game needs its bid or its value. It counts as simply lost.")
            self.cells.find(said.row, "bid_missing", message)
        for doubt in line.doubts:
            self.cells.find(said.row, doubt.code, word(doubt, self.names))
        return True

    def _refuse(self, said: Said, error: RuleError) -> None:
        code = error.reason.code
        if said.broken or (code in ("sits_out", "no_such_seat") and not self.is_table):
            return
        message = word(error.reason, self.names)
        if said.name and said.name not in self.seats:
            message = _("%(name)s is not among the players of this list.") % {"name": said.name}
        self.cells.find(said.row, code, message, blocks=True)

    def _take_figure(self, said: Said, facts: Facts, seats: list[int], written: int | None) -> None:
        game, score = facts.get("game"), written or 0
        if game == RAMSCH:
            score = judging.score_anywhere(facts, self.tally) or 0
        elif game != PASSED and not (seats and score) and not said.broken:
            message = _("This deal needs its declarer, and its matadors or its value.")
            self.cells.find(said.row, "value_missing", message, blocks=True)
        elif score and not judging.is_possible(score, self.tally.rules):
            self.cells.find(said.row, "no_such_value", _("No game scores %(score)s.") % {"score": score})
        self.tally = judging.with_figure(self.tally, seats, score, is_ramsch=game == RAMSCH)

    def _check_value(self, said: Said, written: int) -> bool:
        line = self.tally.line
        try:
            line.check_written(line.score if line.ramsch and abs(written) == abs(line.score) else written)
        except RuleError as error:
            message = f"{word(error.reason)} ({self._explained()})"
            self.cells.find(said.row, "wrong_figure", message, right=line.score)
            return False
        return True

    def _report(self, said: Said, slips: list[Slip]) -> None:
        if self.paper.is_running(said):
            code = "wrong_running_total"
            text = _("The running total of %(name)s is %(right)s, not %(written)s.")
        else:
            code, text = "wrong_figure", _("The score of %(name)s is %(right)s, not %(written)s.")
        sentences = [text % slip._asdict() for slip in slips]
        if self.has_games:
            sentences.append(f"({self._explained()})")
        self.cells.find(said.row, code, " ".join(sentences), right=slips[0].right)

    def _explained(self) -> str:
        missing = range(len(self.names) + 1, self.tally.seats + 1)
        return explain_line(self.tally.line, [*self.names, *map(unnamed, missing)])

    def _check_foot(self, said: Said) -> None:
        for name, right, written in self.paper.foot(said, self.tally):
            message = wrong_total(name, said.foot or "total", right, written)
            self.cells.find(said.row, "wrong_total", message, right=right)
