"""A paper list's columns, typed in. They become the rows of a file, and are checked as one."""

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from core.errors import Refused
from core.forms import optional_text
from core.models import NAME_LENGTH
from engine.skat.games import Game, most_matadors
from engine.skat.line import PASSED
from engine.skat.rules import SEATS
from imports.games.skat.deals import read_deals
from imports.games.skat.forms import SkatFields
from imports.reading.files import tidy
from imports.reading.grid import Column, Grid, Row
from imports.reading.report import Choices, Report
from imports.reading.search import Search
from scoring.wording.deals import matadors_text
from scoring.wording.terms import FLAGS, GAMES

LINES_AT_ONCE = 12
MOST_LINES = 120
_PARTS = ("declarer", "game", "matadors", "level", "score", "running")


class PaperForm(SkatFields):
    lines_shown = forms.IntegerField(min_value=1, max_value=MOST_LINES, required=False)
    games = list(GAMES.items())

    def __init__(self, data: QueryDict | None) -> None:
        super().__init__(data)
        for seat in range(1, SEATS[-1] + 1):
            label = gettext("Seat %(number)s") % {"number": seat}
            self.fields[f"name_{seat}"] = optional_text(label, NAME_LENGTH)
            self.fields[f"total_{seat}"] = forms.IntegerField(label=_("Total"), required=False)

    @property
    def seats(self) -> list[tuple[forms.BoundField, forms.BoundField]]:
        return [(self[f"name_{seat}"], self[f"total_{seat}"]) for seat in range(1, SEATS[-1] + 1)]

    @property
    def players(self) -> list[tuple[str, str, forms.BoundField]]:
        """Lists each seat that has a name, with the field for its total."""
        seats = enumerate(self.seats, 1)
        return [(str(at), name, total) for at, (field, total) in seats if (name := tidy(field.value() or ""))]

    @property
    def has_table(self) -> bool:
        return len({name.casefold() for _seat, name, _total in self.players}) == len(self.players) >= SEATS[0]

    @property
    def lines(self) -> list[tuple[int, dict[str, str]]]:
        """Lists each deal's number with what is typed in its line."""
        shown = getattr(self, "cleaned_data", {}).get("lines_shown") or LINES_AT_ONCE
        count = min(shown + LINES_AT_ONCE * ("more" in self.data), MOST_LINES)
        return [
            (number, {part: tidy(self.data.get(f"{part}_{number}", "")) for part in _PARTS})
            for number in range(1, count + 1)
        ]

    @property
    def matadors(self) -> list[tuple[str, str]]:
        counts = [sign * count for count in range(1, most_matadors(Game.CLUBS) + 1) for sign in (1, -1)]
        return [(str(count), matadors_text(count)) for count in counts]

    @property
    def levels(self) -> list[str]:
        """These are suggestions. The field takes any of these words together."""
        usual = ("hand", "schneider", "hand schneider", "schwarz", "schneider_announced", "schwarz_announced")
        each = (*usual, "ouvert", "ouvert hand", "kontra", "re", "bock")
        return [" ".join(str(FLAGS[flag]) for flag in flags.split()) for flags in each]

    def check_table(self) -> None:
        if not self.has_table:
            raise Refused("table_size", "players", gettext("Give three to five different names."))

    def report(self) -> Report:
        """Its rows are the deals' numbers, and row 0 is the foot."""
        lines = self.lines
        while lines and not any(lines[-1][1].values()):
            lines.pop()
        if not lines:
            raise Refused("empty", "deals", gettext("Type in at least one deal."))
        parts = [it for it in _PARTS[:-1] if it != "matadors" or any(typed[it] for _at, typed in lines)]
        totals = {seat: str(field.value() or "") for seat, _name, field in self.players}
        rows = [*((number, self._cells(number, typed)) for number, typed in lines), (0, totals)]
        heads = {part: (part, part) for part in ("number", *parts)}  # each with its heading and meaning
        heads |= {seat: (name, "player_total") for seat, name, _total in self.players}
        columns = [Column(at, it, it, it, meaning=meaning) for at, (it, meaning) in enumerate(heads.values())]
        table = [Row(row, tuple(cells.get(part, "") for part in heads)) for row, cells in rows]
        header = Row(0, tuple(each.head for each in columns))
        grid = Grid(header, columns, table, roles={0: "total"}, kind="deals")
        return Search(grid, Choices(self.said_rules(), answers={"misfit": "recount"}), read_deals).report()

    def _cells(self, number: int, typed: dict[str, str]) -> dict[str, str]:
        names = {seat: name for seat, name, _total in self.players}
        cells = typed | {"number": str(number), "declarer": names.get(typed["declarer"], "")}
        return cells | ({typed["declarer"]: typed["running"]} if any(typed.values()) else {"game": PASSED})
