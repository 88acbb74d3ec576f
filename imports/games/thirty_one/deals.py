"""Keeps each game of 31 again, deal by deal, and compares it with what was written."""

from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

from django.utils.translation import gettext as _

from engine.reasons import RuleError
from engine.thirty_one.rules import Rules
from engine.thirty_one.tally import Tally
from imports.games.thirty_one.results import is_table, keep
from imports.games.thirty_one.rows import OF_SEVERAL, ThirtyOneParser, ThirtyOneRow, players_of
from imports.games.thirty_one.words import MOST_LIVES
from imports.reading.deal_lists import DealList, read_lists
from imports.reading.reading import LIKELY, Reading
from imports.reading.report import ScoredDeal, ScoreList
from scoring.games import describe_rules
from scoring.models import Facts
from scoring.wording.deals import explain_showdown
from scoring.wording.reasons import word


class Way(NamedTuple):
    rules: Rules
    unwritten: int = 0  # 1 where the last life, on the county or swimming, is written as 0


def read_deals(reading: Reading) -> None:
    lists = read_lists(reading, ThirtyOneParser(reading))
    # A download of version 0.1.0 holds each of a club's sheets, and does not name their rules.
    is_mixed = {"list", "seat_name"} <= reading.grid.at.keys()
    unruled = [deal for each in lists if not each.rules for deal in each.rows]
    shared = None if is_mixed else _way(reading, unruled)
    for at, listed in enumerate(lists):
        reading.choices.progress(0.4 + 0.6 * at / len(lists))
        if not (listed.seated or listed.heads):
            note = _("The players are those whom the deals name. If one is missing, add a column for each.")
            reading.report.note(note)
        way = Way(listed.rules) if listed.rules else shared or _best_way(reading, listed)
        reading.unexplained = max(reading.unexplained, 0.5 * bool(_Recount(reading, listed, way).restarts))


def _best_way(reading: Reading, listed: DealList[ThirtyOneRow]) -> Way:
    """Finds the rules of one list among others, without asking."""

    def faults(way: Way) -> int:
        trial = Reading(reading.grid, reading.choices)
        return _Recount(trial, listed, way).restarts + len(trial.report.findings)

    return min(_ways(reading, listed.rows, _threes(listed.rows)), key=faults)


def _way(reading: Reading, rows: Sequence[ThirtyOneRow]) -> Way:
    threes = {str(each): each for each in _threes(rows)}
    ways: dict[str, Way] = {}
    for way in _ways(reading, rows, [threes[reading.test("three_of_a_kind", "", threes, LIKELY)]]):
        ways.setdefault(f"{way.rules.variant} {way.rules.lives}" + " and 0" * way.unwritten, way)
    options = {name: describe_rules(way.rules) for name, way in ways.items()}
    message = _("The list fits more than one way of playing. Which was it?")
    return ways[reading.test("lives", message, options)]


def _threes(rows: Sequence[ThirtyOneRow]) -> Sequence[float | None]:
    """Returns what three of a kind may have been worth."""
    hands = [hand for deal in rows for hand in deal.columns["player_hand"].values()]
    has_cards = any(isinstance(each, list) for each in hands)
    return [30.5] if 30.5 in hands else [None, 30.5, 30] if has_cards else [None]


def _ways(reading: Reading, rows: Sequence[ThirtyOneRow], threes: Sequence[float | None]) -> list[Way]:
    written = next((each.values() for deal in rows if (each := deal.columns["player_lives"])), None)
    for_points = any(deal.columns["player_points"] or "highest" in deal.taps for deal in rows)
    variants = ("points", "values") if for_points and not written else ("scat", "schwimmen")
    most = min(max(*written, 1), MOST_LIVES) if written else 0
    lives = [(most, 0), (most + 1, 1), (most + 1, 0)] if written else [(4, 0), (3, 0), (5, 0)]
    ways = []
    for three, (count, unwritten), variant in product(threes, lives, variants):
        is_whole = reading.choices.rules.get("variant", variant) == "values" and three == 30.5
        said = {"lives": min(count, MOST_LIVES), "three_of_a_kind": None if is_whole else three}
        ways.append(Way(reading.rules(Rules, variant=variant, **said), unwritten))
    return ways


class _Recount:
    """One table's games. When one is decided, the next row begins another."""

    def __init__(self, reading: Reading, table: DealList[ThirtyOneRow], way: Way) -> None:
        self.reading, self.table, self.way, self.names = reading, table, way, players_of(table)
        self.restarts = 0  # games that began although the deals' numbers went on
        self.last: int | None = None  # the number of the row before
        if not is_table(reading, self.names, table.rows[0].row):
            return
        self._start(table.rows[0])
        for deal in table.rows:
            self._take(deal)
        self._finish()

    def _take(self, deal: ThirtyOneRow) -> None:
        if deal.foot:
            self._compare(deal)
            return
        is_opening = not deal.is_deal and len(set(deal.columns["player_lives"].values())) == 1
        if self.tally.decided and is_opening:  # of the next game
            return
        if self.tally.decided and deal.is_deal:
            self._finish()
            self._start(deal)
            self.restarts += deal.number is not None
        self._check_number(deal)
        if self.tally.decided or (is_opening and not self.deals) or self._add(deal):
            self._compare(deal)

    def _start(self, deal: ThirtyOneRow) -> None:
        self.tally, self.first = Tally.start(self.way.rules, len(self.names)), deal.row
        self.deals: list[ScoredDeal] = []
        self.slips: dict[str, int] = {}
        self.is_off = False  # a deal is missing from the tally, so what follows cannot be compared

    def _finish(self) -> None:
        tally = self.tally
        if not (tally.decided or tally.rules.for_points or self.is_off or self.table.rules):
            message = _("The game that begins here is not played to its end, and counts as it stands.")
            self.reading.find(self.first, "not_decided", message)
        if self.deals:
            length = None if tally.decided else tally.played
            game = ScoreList(self.first, self.table.place, self.names, tally.rules, length, tally.standings)
            game.deals = self.deals
            keep(self.reading, game, self.table.planned if length else None)

    def _check_number(self, deal: ThirtyOneRow) -> None:
        last, self.last = self.last, deal.number
        if last is not None and deal.number is not None and deal.number != last + 1:
            message = _("Deal %(number)s follows deal %(last)s. The rows count as they stand.")
            code = "number_skipped" if deal.number > last else "number_taken"
            self.reading.find(deal.row, code, message, number=deal.number, last=last)

    def _add(self, deal: ThirtyOneRow) -> bool:
        try:
            if not deal.broken and (facts := self._facts(deal)) is not None:
                self._judge(deal, facts)
                return True
        except RuleError as error:
            if not (self.is_off and error.reason.code in ("hand_missing", "already_out")):
                self.reading.find(deal.row, error.reason.code, word(error.reason, self.names), blocks=True)
        self.is_off = True
        return False

    def _facts(self, deal: ThirtyOneRow) -> Facts | None:
        names, hands = self.names, deal.columns["player_hand"]
        named = [who for each in (*deal.taps.values(), hands) for who in each if isinstance(who, str)]
        if strangers := [who for who in named if who not in names]:
            message = _("%(name)s is not among the players of this list.")
            self.reading.find(deal.row, "no_such_seat", message, blocks=True, name=strangers[0])
            return None
        facts: Facts = {"drawn": True} if deal.drawn else {}
        for name, tapped in deal.taps.items():
            seats = [names.index(who) + 1 if isinstance(who, str) else who for who in tapped]
            if len(seats) > 1 and name not in OF_SEVERAL:
                message = _("Only one player can knock, show Feuer or leave in a deal.")
                self.reading.find(deal.row, "contradiction", message, blocks=True)
                return None
            facts[name] = seats if name in OF_SEVERAL else seats[0]
        return facts | ({"hands": [hands.get(name) for name in names]} if hands else {})

    def _judge(self, deal: ThirtyOneRow, facts: Facts) -> None:
        """Where the hands contradict the name of the lowest or the highest, the hands count."""
        before = self.tally
        try:
            self.tally = before.add(facts)
        except RuleError as error:
            if error.reason.field not in ("lowest", "highest"):
                raise
            facts = {name: value for name, value in facts.items() if name not in ("lowest", "highest")}
            try:
                self.tally = before.add(facts)
            except RuleError:
                raise error from None
            losers = {self.names[seat - 1] for seat in self.tally.showdown.losses}
            if losers != set(deal.taps.get("lowest", ())):  # or else the column names who paid
                why = explain_showdown(self.tally.showdown, self.names)
                self.reading.find(deal.row, error.reason.code, f"{word(error.reason, self.names)} ({why})")
        shown = self.tally.showdown
        by_seat = tuple(
            f"{shown.values.get(seat, 0):g} {seat == shown.knocker} {lives} {score}"
            for seat, (lives, score) in enumerate(zip(self.tally.lives, self.tally.scores, strict=True), 1)
        )
        self.deals.append(ScoredDeal(facts | {"playing": list(before.playing)}, None, by_seat))

    def _compare(self, deal: ThirtyOneRow) -> None:
        """A slip that is carried on is reported once."""
        tally, wrong = self.tally, []
        for name, lives, score in zip(self.names, tally.lives, tally.scores, strict=True):
            if tally.rules.for_points:
                meaning, right = "player_points", score[0]
                text = _("The running total of %(name)s is %(right)s, not %(written)s.")
            else:
                meaning, right = "player_lives", max(lives - self.way.unwritten, 0)
                text = _("Lives left for %(name)s: %(right)s, not %(written)s.")
            if (written := deal.columns[meaning].get(name)) is None or self.is_off:
                continue
            if written not in (right, max(right + self.slips.get(name, 0), 0)):
                wrong.append((text % {"name": name, "right": right, "written": written}, right))
            self.slips[name] = written - right
        if wrong:
            why = f" ({explain_showdown(tally.showdown, self.names)})" if self.deals and not deal.foot else ""
            message = " ".join(text for text, _right in wrong) + why
            self.reading.find(deal.row, "wrong_running_total", message, right=wrong[0][1])
