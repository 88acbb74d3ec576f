from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from clubs.errors import Refused
from clubs.forms import Form, KeyedForm
from scoring.forms.deal import count_field
from scoring.limits import DEALS, FIGURE
from scoring.models import MOST_DEALS, NOTE_LENGTH
from scoring.state import SheetState

_COLUMN = ("points", "won", "lost")


class UndoForm(KeyedForm):
    number = forms.IntegerField(**DEALS)
    revision = forms.IntegerField(**FIGURE)


class StepForm(Form):
    """Closing, signing or reopening, for the version of the sheet that was on the screen."""

    version = forms.IntegerField(widget=forms.HiddenInput)
    note = forms.CharField(max_length=NOTE_LENGTH, required=False)


class TotalsForm(KeyedForm):
    version = forms.IntegerField(widget=forms.HiddenInput)

    def __init__(self, data: Any, state: SheetState) -> None:
        super().__init__(data, initial={"version": state.sheet.version})
        self.state = state
        games = {"min_value": 0, "max_value": MOST_DEALS, "required": True}
        for seat in state.seats:
            # A plain number field, because a phone's number pad has no minus.
            self.fields[f"points_{seat.number}"] = forms.IntegerField(label=_("Game points"), **FIGURE)
            self.fields[f"won_{seat.number}"] = count_field(_("Won"), **games)
            self.fields[f"lost_{seat.number}"] = count_field(_("Lost"), **games)
        for number, column in enumerate(state.sheet.totals or (), 1):
            self.initial |= {f"{name}_{number}": value for name, value in column.items()}  # type: ignore[operator]

    @property
    def rows(self) -> list[tuple[str, list[forms.BoundField]]]:
        return [(str(seat), [self[f"{name}_{seat.number}"] for name in _COLUMN]) for seat in self.state.seats]

    def seats(self) -> list[dict[str, int]]:
        typed = self.cleaned_data
        return [{name: typed[f"{name}_{seat.number}"] for name in _COLUMN} for seat in self.state.seats]

    def refuse(self, refusal: Refused) -> None:
        super().refuse(refusal)
        self.resend_with(version=self.state.sheet.version)
