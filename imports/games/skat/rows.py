"""Reads the cells of a list of Skat deals."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial

from django.utils.translation import gettext as _

from engine.skat.line import PASSED, RAMSCH
from imports.reading import meanings, words
from imports.reading.dates import sort_of
from imports.reading.deal_lists import DealRow
from imports.reading.grid import Column, Row
from imports.reading.headings import category, is_sum
from imports.reading.reading import Reading
from imports.reading.values import MINUS, figure, number, reads_as, share, tick
from scoring.models import Facts

_AUDITED_ONLY = ("points", "tricks", "bid")
_KEPT_IF_ZERO = ("won", "points", "tricks")
_COUNTED = {"player_won": "games_won", "player_lost": "games_lost"}


@dataclass(slots=True, kw_only=True)
class SkatRow(DealRow):
    facts: Facts = field(default_factory=dict)
    name: str = ""
    seat: int | None = None
    tied: str = ""  # who lost a Ramsch together with `name`
    value: int | None = None  # of the deal, as it is written
    running: int | None = None  # the declarer's total after it
    figures: dict[str, int] = field(default_factory=dict)  # in the players' columns
    counts: Sequence[tuple[str, str, int]] = ()  # a player's games won or lost so far
    adds_all_above: bool = False  # as a spreadsheet's SUM does, be they scores, running totals or other sums

    @property
    def is_empty(self) -> bool:
        return not (self.facts or self.name or self.value or self.figures or self.running)


def _flag(name: str, text: str) -> Facts:
    is_set = words.phrase(text).get(name) if not reads_as(tick, text) else tick(text)
    if is_set is None:
        raise ValueError(text)
    return {name: True} if is_set else {}


def _marked(facts: Facts, text: str) -> Facts:
    return facts if (tick(text) if reads_as(tick, text) else words.phrase(text)) else {}


def _count(name: str, text: str) -> Facts:
    return {name: figure(text)}


def _seats_or_names(text: str) -> Facts:
    are_seats = reads_as(words.figures, text)
    return {"no_trick": list(filter(None, words.figures(text))) if are_seats else text.split(" / ")}


_READERS: dict[str, Callable[[str], Facts]] = {
    "game": words.game,
    "level": lambda text: {} if text == "0" else words.phrase(text),
    "matadors": words.matadors,
    "with": lambda text: {"matadors": abs(figure(text) or 0)},
    "without": lambda text: {"matadors": -abs(figure(text) or 0)},
    "outcome": words.outcome,
    "won": partial(_marked, {"won": True}),
    "lost": partial(_marked, {"won": False}),
    "passed": partial(_marked, {"game": PASSED}),
    "ending": words.ending,
    "card_points": lambda text: {"card_points": words.figures(text)},
    "no_trick": _seats_or_names,
    **{name: partial(_flag, name) for name in (*meanings.TICKS, "overbid")},
    **{name: partial(_count, name) for name in (*_AUDITED_ONLY, "pushes")},
}


class SkatParser:
    def __init__(self, reading: Reading) -> None:
        self.reading, self.grid = reading, (grid := reading.grid)
        # For each column about the game, what each of its texts has been found to say.
        self.known = {each: self._own_words(each) for each in grid.all_of(*_READERS)}
        self.players, self.seats = grid.players, sorted(grid.at.keys() & meanings.SEATS)
        self.heads, self.seated = reading.owners(self.players, grid.header), list[str]()
        counters = grid.all_of(*_COUNTED) if self.players else []
        self.counters = {each: sum(player.at < each.at for player in self.players) - 1 for each in counters}
        remarks = [each for each in grid.all_of("ignore") if each.holds == "text" and each.at]
        self.labels = [each for each in grid.columns if each not in (*self.players, *remarks)]
        has_feet = self.players or "game" in grid.at  # otherwise `Footers` has checked its sums
        self.sums = {each: (0.0, 0.0) for each in grid.all_of("score", "plus", "minus") if has_feet}
        self.above = Counter[str]()  # the sum of all cells so far in each player's column
        # Where no value is negative, "lost" gives the sign; and a lone column "won" is left empty if lost.
        self.has_signs = any(grid.cell(row, "score").startswith(("-", "−")) for row in grid.rows)
        outcomes = grid.at.keys() & {"won", "lost", "outcome"}
        self.if_blank = {"won": "lost" in outcomes} if outcomes in ({"won"}, {"lost"}) else {}

    def _own_words(self, column: Column) -> dict[str, Facts]:
        """A club may have two words of its own for won and lost, or a plus and a minus."""
        texts = list(dict.fromkeys(column.cells))
        if column.meaning != "outcome":
            return {}
        if len(texts) != 2 or share(words.outcome, texts):
            return {each: {"won": False} for each in MINUS}
        message = _("Which word in the column “%(column)s” means that the game was won?")
        message %= {"column": column.label}
        won = self.reading.test(f"won:{column.label}", message, {each: each for each in sorted(texts)})
        return {each: {"won": each == won} for each in texts}

    def take_header(self, row: Row) -> None:
        self.heads = self.reading.owners(self.players, row)

    def parse(self, row: Row, role: str) -> SkatRow:
        if role == "data" and self._is_foot(row):
            self.grid.roles[row.number] = role = "check"
        # A sum under the values may be that of its list, or of all so far, with their sums or without.
        for column, (own, every) in self.sums.items():
            value = number(row.cells[column.at]) or 0
            if role != "data" and value not in (0, own, every, 2 * every) and is_sum(row.label):
                self.reading.find_wrong_sum(row, column, own or every)
            self.sums[column] = (own + value, every + value) if role == "data" else (0, every)
        if role == "data":
            parsed = self._deal(row)
        else:
            foot = role if role != "check" else category(row.label) or "any"
            parsed = SkatRow(row=row.number, figures=self._figures(row, is_deal=False), foot=foot)
            parsed.adds_all_above = parsed.figures.items() <= self.above.items()
        self.above.update(parsed.figures)
        return parsed

    def _is_foot(self, row: Row) -> bool:
        """It has a label where deals have something else, and besides that only figures."""
        cells, game = row.cells, self.grid.cell(row, "game")
        if reads_as(words.game, game) and not category(game):
            return False
        if any(is_sum(cells[each.at]) for each in self.players):
            return True
        labels = [each for each in self.labels if sort_of(cells[each.at]) == "text"]
        if not labels or is_sum(label := cells[labels[0].at]) or len(labels) > 1:
            return bool(labels) and is_sum(label)
        has_facts = any(cells[each.at] for each in self.known if each is not labels[0])
        if has_facts or reads_as(figure, self.grid.cell(row, "number")):
            return False
        if len(label) == 1 and 2 * sum(len(each) == 1 for each in labels[0].cells) > len(self.grid.usual):
            return False  # among the dealers' initials, G is Gerd and not "gewonnen"
        is_usual = labels[0].holds == "text" and (labels[0].cells.count(label) > 1 or label in self.heads)
        is_name = labels[0].meaning == "declarer" and len(self._figures(row, is_deal=False)) < 2
        return bool(category(label)) or not (is_usual or is_name or reads_as(words.game_name, label))

    def _figures(self, row: Row, *, is_deal: bool = True) -> dict[str, int]:
        found: dict[str, int] = {}
        for column, name in zip(self.players, self.heads, strict=True):
            text = row.cells[column.at]
            is_read = text not in ("x", "X", self.grid.mark) if is_deal else reads_as(figure, text)
            if is_read and name and (each := self.reading.read(row, column.at, figure)) is not None:
                found[name] = found.get(name, 0) + (-abs(each) if column.part in MINUS else each)
        return found

    def _deal(self, row: Row) -> SkatRow:
        reading, grid, facts = self.reading, self.grid, self._facts(row)
        deal = SkatRow(row=row.number, facts=facts, figures=self._figures(row))
        deal.seat = reading.figure(row, "seat")
        deal.running, who = reading.figure(row, "running", blocks=False), grid.written_name(row)
        for each, seat in self.counters.items():
            if count := number(row.cells[each.at]):
                deal.counts = (*deal.counts, (self.heads[seat], _COUNTED[each.meaning], int(count)))
        if self.seats:
            names = (reading.name(grid.cell(row, each), row.number) for each in self.seats)
            self.seated = list(filter(None, names)) or self.seated
        has_no_value = words.says_passed(grid.cell(row, "score"))
        is_dealt = grid.mark and deal.is_empty and not grid.cell(row, "score") and grid.mark in row.cells
        if number(who) is not None:
            deal.seat = int(number(who) or 0)
        elif not facts.get("game") and (has_no_value or words.says_passed(who) or (is_dealt and not who)):
            facts["game"] = PASSED
        elif facts.get("game") == RAMSCH:
            deal.name, deal.tied = (reading.name(name, row.number) for name in who.partition(" / ")[::2])
            self._ramsch(row, facts)
        else:
            deal.name = reading.name(who, row.number)
        if self.if_blank and facts and not facts.keys() & {"won", "points", "tricks", "ending"}:
            facts |= self.if_blank
        deal.value = None if has_no_value and facts.get("game") == PASSED else self._value(row, facts)
        return deal

    def _ramsch(self, row: Row, facts: Facts) -> None:
        if any(by_seat := [self.reading.figure(row, each) for each in meanings.CARD_POINTS]):
            facts["card_points"] = by_seat
        if "no_trick" in facts:
            name = partial(self.reading.name, row=row.number)
            facts["no_trick"] = [name(each) if isinstance(each, str) else each for each in facts["no_trick"]]

    def _facts(self, row: Row) -> Facts:
        facts: Facts = {}
        for column, known in self.known.items():
            if (text := row.cells[column.at]) and text not in known:
                read, blocks = _READERS[column.meaning], column.meaning not in _AUDITED_ONLY
                if (found := self.reading.read(row, column.at, read, blocks=blocks)) is not None:
                    known[text] = {name: it for name, it in found.items() if it or name in _KEPT_IF_ZERO}
            for name, value in known[text].items() if text in known else ():
                if facts.setdefault(name, value) != value:
                    message = _("The column “%(column)s” contradicts another in this row.")
                    self.reading.find(row.number, "contradiction", message, blocks=True, column=column.label)
        return facts

    def _value(self, row: Row, facts: Facts) -> int | None:
        score, plus, minus = (self.reading.figure(row, it, blocks=False) for it in ("score", "plus", "minus"))
        if plus or minus:
            return (plus or 0) - abs(minus or 0)
        return -abs(score) if score and facts.get("won") is False and not self.has_signs else score
