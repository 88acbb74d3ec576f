"""One pass through a worksheet: its decisions, its findings, and the names in it."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from datetime import date
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from core.errors import Refused
from core.models import NAME_LENGTH
from engine.reasons import Reason, RuleError
from imports.reading import limits
from imports.reading.formulas import Dropped
from imports.reading.grid import Column, Grid, Line, Row
from imports.reading.meanings import MEANINGS
from imports.reading.report import Choices, Finding, Report, ScoreList
from imports.reading.rules import game_of_rules, read_rules
from imports.reading.values import Value, figure, fold_name, is_blank, number
from scoring.games import CARD_GAMES, DEFAULT_GAME
from scoring.models import MOST_DEALS
from scoring.wording.reasons import word

# By how many bits an option must lead the others.
LIKELY = 5  # to be taken without a question, as an assumption that the preview lists
SURE = 9  # to be taken in silence


class Ranking(NamedTuple):
    options: Sequence[str]  # the best first
    lead: float


class Reading:
    def __init__(self, grid: Grid, choices: Choices, rankings: Mapping[str, Ranking] | None = None) -> None:
        """`rankings` is what the search has found, or wants tried, for each `test`."""
        self.grid, self.choices, self.rankings = grid.copy(), choices, rankings or {}
        self.report = Report([self.grid], CARD_GAMES[DEFAULT_GAME].rules())
        self.tests: dict[str, Ranking] = {}
        self.proved = 0.0  # the bits of the sums that hold
        self.unexplained = 0.0  # faults that make no finding
        self.are_brackets_dropped = self.are_zeros_results = self.has_sums = False
        self.loose_day: date | None = None  # from a title, which may only say when the file was saved
        self._names: dict[str, str] = {}
        self._noted: set[str] = set()

    def choose(
        self,
        question: str,
        message: str,
        options: Mapping[str, Any],
        lead: float = 0,
        *,
        row: int = 0,
        changes_totals: bool = True,
    ) -> str:
        """Returns a person's answer, or else the first option. If its `lead` is negative, the second wins.

        `options` maps values to labels. One that stands alone with no lead must be confirmed.
        """
        answer, values, report = self.choices.answer(question), list(options), self.report
        taken = answer if answer in options else values[lead < 0]
        blocks = taken != answer and abs(lead) < LIKELY
        if message and question not in self._noted and (taken == answer or abs(lead) < SURE):
            self._noted.add(question)
            values.sort(key=lambda value: value != taken)
            choices = [{"value": value, "label": str(options[value])} for value in values]
            asked = report.findings if changes_totals else report.obstacles
            into = asked if blocks else report.answered if taken == answer else report.assumed
            code, row = question.partition(":")[0], row or self.grid.header.number or 1
            into.append(Finding(row, code, message, blocks, None, self.grid.name, question, choices))
        return taken

    def test(
        self, question: str, message: str, options: Mapping[str, Any], lead: float = 0, *, row: int = 0
    ) -> str:
        """Chooses among options that the search tries. `lead` is the first one's head start.

        Without a `message` nobody is asked, because the preview shows the result as the list's rules.
        """
        if len(options) < 2:
            return next(iter(options))
        if self.choices.answer(question) not in options:
            self.tests[question] = Ranking(list(options), lead)
            ranked, lead = self.rankings.get(question, self.tests[question])
            options = {value: options[value] for value in ranked if value in options} or options
        return self.choose(question, message, options, lead, row=row)

    def choose_meaning(self, column: Column, *meanings: str, lead: float = 0, message: str = "") -> str:
        message = message or _("The file does not show what the column “%(column)s” holds. What is it?")
        options = {each: MEANINGS[each] for each in meanings}
        message %= {"column": column.label}
        column.meaning = self.choose(f"column:{column.label}", message, options, lead)
        return column.meaning

    def assume(self, message: str, row: int = 0, **values: object) -> None:
        if (message := message % {"row": row, **values}) not in self._noted:
            self._noted.add(message)
            self.report.assumed.append(Finding(row, "assumed", message, worksheet=self.grid.name))

    def find(self, row: int, code: str, message: str, *, blocks: bool = False, **values: Any) -> None:
        """`values` fill the message's blanks. The one called `right` is also the finding's right figure."""
        right = values.get("right")
        message = message % values if values.keys() - {"right"} else message
        self.report.findings.append(Finding(row, code, message, blocks, right, self.grid.name))
        if len(self.report.findings) > limits.MOST_FINDINGS:
            values = {"most": limits.MOST_FINDINGS, "row": row, "message": message}
            text = _("The file has more than %(most)s faults, such as this in row %(row)s: %(message)s")
            raise Refused("too_large", "file", text % values)

    def find_wrong_sum(self, row: Row, column: Column, right: float) -> None:
        message = _("The column “%(column)s” comes to %(right)s here, not %(written)s.")
        values = {"column": column.label, "right": f"{round(right, 2):.10g}", "written": row.cells[column.at]}
        self.find(row.number, "wrong_total", message % values, right=round(right))

    def accepts(
        self, check: Callable[[], list[Reason]], names: Sequence[str], rows: Sequence[int], unless: str = ""
    ) -> bool:
        """Puts the engine's refusal of a table's totals, or its doubts, in the `rows` of their players."""
        try:
            doubts, blocks = [each for each in check() if each.code != unless], False
        except RuleError as error:
            doubts, blocks = [error.reason], True
        for doubt in doubts:
            self.find(rows[doubt.values.get("seat", 1) - 1], doubt.code, word(doubt, names), blocks=blocks)
        return not blocks

    def keep(self, listed: ScoreList, planned: int | None = None) -> None:
        """Our own downloads give an unfinished list its `planned` length, or 0 if it has none."""
        if planned is not None and listed.deals and not 0 < planned <= len(listed.deals):
            listed.length, listed.is_open = planned if planned > 0 else None, True
        if max(listed.length or 0, len(listed.deals)) > MOST_DEALS:
            message = _("A sheet holds up to %(most)s deals. Add a column “Series”.")
            self.find(listed.row, "too_many_deals", message, blocks=True, most=MOST_DEALS)
        listed.worksheet = self.grid.name
        listed.is_day_loose = bool(self.loose_day) and listed.place.day == self.loose_day
        self.report.add([listed])

    def rules(self, of_game: Callable[..., Value], **suggested: Any) -> Value:
        """What a person has said goes before what the list suggests."""
        implied = {"bock": True} if self.choices.rules.get("bock_triggers") else {}
        try:
            return of_game(**suggested | implied | dict(self.choices.rules))
        except RuleError as error:
            raise Refused(error.reason.code, "rules", word(error.reason)) from None

    def own_rules(self, row: Row) -> Any:
        """Returns the rules that our own downloads give each sheet, or None."""
        said = self.read(row, self.grid.at.get("rules"), read_rules, blocks=False)
        game = CARD_GAMES[self.report.game]
        is_of_this_game = said is not None and game_of_rules(said) == game.key
        return self.rules(game.rules, **said or {}) if is_of_this_game else None

    def read(
        self, row: Row, at: int | None, read: Callable[[str], Value], *, blocks: bool = True
    ) -> Value | None:
        """Returns None for a blank cell, and for one that cannot be read, which is a finding."""
        if at is None or is_blank(text := row.cells[at]):
            return None
        try:
            return read(text)
        except ValueError:
            values = {"text": text[:40], "column": self.grid.columns[at].label}
            self.find(row.number, "unreadable_cell", _why_unreadable(text) % values, blocks=blocks)
            return None

    def figure(self, row: Row, meaning: str, *, blocks: bool = True) -> int | None:
        return self.read(row, self.grid.at.get(meaning), figure, blocks=blocks)

    def line(self, cells: Sequence[str]) -> Line:
        """Returns the figures for a proof, which passes over all that is none."""
        drops = self.are_brackets_dropped
        return [Dropped(-(number(it) or 0)) if drops and it.startswith("(") else number(it) for it in cells]

    def name(self, text: str, row: int) -> str:
        """Gives each player one spelling, also where the name is only part of a cell."""
        if is_blank(text):
            return ""
        if (folded := fold_name(text)) not in self._names:
            if len(self._names) >= limits.MOST_NAMES:
                message = _("The file has more than %(most)s names. Split it into several.")
                raise Refused("too_large", "file", message % {"most": limits.MOST_NAMES})
            if len(text) > NAME_LENGTH:
                message = _("A name can be up to %(most)s characters long.")
                self.find(row, "long_name", message, blocks=True, most=NAME_LENGTH)
            self.report.first_rows[text] = row
            self._names[folded] = self.choices.read_name(text)
        return self._names[folded]

    def owners(self, columns: Sequence[Column], header: Row) -> list[str]:
        """Says whose the columns are, under any of the headers. Two under one heading are two people."""
        names, seen = [], Counter[tuple[str, str]]()
        for column in columns:
            name = self.grid.head_in(header, column, column.owner)
            seen[name, column.part] += 1
            names.append(self.name(namesake(name, seen[name, column.part]), header.number))
        return names


def namesake(name: str, number: int) -> str:
    """The second of two who share a name is "Ute (2)"."""
    return f"{name} ({number})" if name and number > 1 else name


def _why_unreadable(text: str) -> str:
    if text.startswith("#"):
        return _("“%(text)s” in the column “%(column)s” is a spreadsheet's error. Put it right there.")
    if (number(text) or 0) % 1:
        return _("“%(text)s” in the column “%(column)s” is a fraction, and points are whole numbers.")
    return _("“%(text)s” in the column “%(column)s” cannot be read.")
