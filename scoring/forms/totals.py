"""The foot of a paper list."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from core.errors import Mismatch, Refused
from core.forms import count_field
from core.secrets import digest
from scoring.forms.deal import SeatedForm
from scoring.games import CARD_GAMES
from scoring.history import latest_change
from scoring.limits import FIGURE
from scoring.models import MOST_DEALS
from scoring.state import SheetState, Totals

_LABELS = {"won": _("Won"), "lost": _("Lost"), "place": _("Place")}


class TotalsForm(SeatedForm):
    version = forms.IntegerField(widget=forms.HiddenInput)
    # The figures that were queried. Sent again unchanged, they are what the list says.
    queried = forms.CharField(widget=forms.HiddenInput, required=False)

    def __init__(self, data: Any, state: SheetState, *, blind: bool) -> None:
        super().__init__(data, state.seats, {"version": state.sheet.version})
        self.state, self.figures = state, list(state.totals[0])
        self.blind = blind
        self.queries: list[str] = []
        for seat in state.seats:
            for name in self.figures:
                self.fields[f"{name}_{seat.number}"] = self._field(name)
        if not blind and state.finished:
            for number, column in enumerate(state.sheet.totals or state.totals, 1):
                self.initial |= {f"{name}_{number}": value for name, value in column.items()}  # type: ignore[operator]

    def _field(self, name: str) -> forms.IntegerField:
        if name != "points":
            return count_field(_LABELS[name], min_value=0, max_value=MOST_DEALS, required=name == "place")
        # A plain number field, because a phone's number pad has no minus.
        return forms.IntegerField(label=CARD_GAMES[self.state.sheet.game].points_label, **FIGURE)

    @property
    def rows(self) -> list[tuple[str, list[forms.BoundField]]]:
        return [
            (str(seat), [self[f"{name}_{seat.number}"] for name in self.figures]) for seat in self.state.seats
        ]

    def seats(self) -> Totals:
        typed = self.cleaned_data
        return [
            {name: typed[f"{name}_{seat.number}"] or 0 for name in self.figures} for seat in self.state.seats
        ]

    @property
    def insists(self) -> bool:
        return bool(self.cleaned_data["queried"] == digest(self.seats()))

    @property
    def changes(self) -> list[str]:
        """Lists what saving would change in a list that counts already."""
        before = self.state.sheet.totals or self.state.totals

        def written(seat: dict[str, int]) -> str:
            return " / ".join(str(seat[name]) for name in self.figures)

        seats = zip(self.state.names, before, self.seats(), strict=True)
        return [f"{name}: {written(old)} → {written(new)}" for name, old, new in seats if old != new]

    def query(self, queries: list[str]) -> None:
        self.queries = queries
        self.resend_with(queried=digest(self.seats()))

    def refuse(self, refusal: Refused) -> None:
        if isinstance(refusal, Mismatch):
            self.query([str(_("Not confirmed: the two entries differ. Look at the list again."))])
            for _seats, at, name in (field.split(".") for field in refusal.fields):
                self.add_error(f"{name}_{int(at) + 1}", refusal.message)
        else:
            super().refuse(refusal)
            if refusal.code == "stale_version":
                self.add_error(None, latest_change(self.state, with_figures=not self.blind))
        self.resend_with(version=self.state.sheet.version)
