"""The forms that act on a sheet as a whole."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from core.errors import Refused
from core.forms import Form, KeyedForm, count_field, date_field
from scoring.forms.dates import QueriedDate
from scoring.limits import DEALS, FIGURE, STAKE
from scoring.lineup.draft import STEPS, Draft
from scoring.models import CURRENCIES, NOTE_LENGTH, Sheet
from scoring.state import SheetState
from scoring.wording.rules import figure


class UndoForm(KeyedForm):
    number = forms.IntegerField(**DEALS)
    revision = forms.IntegerField(**FIGURE)


class StepForm(Form):
    """Closing, signing or reopening, for the version of the sheet that was on the screen."""

    version = forms.IntegerField(widget=forms.HiddenInput)
    note = forms.CharField(max_length=NOTE_LENGTH, required=False)


class AmendmentForm(QueriedDate, KeyedForm):
    version = forms.IntegerField(widget=forms.HiddenInput)
    played_on = date_field(_("Date"))
    deals = count_field(_("Number of deals"), **DEALS)

    def __init__(self, data: Any, state: SheetState) -> None:
        self.sheet = sheet = state.sheet
        super().__init__(
            data, initial={"version": sheet.version, "played_on": sheet.played_on, "deals": sheet.length}
        )
        if hasattr(sheet, "table"):  # it has the date of its event
            del self.fields["played_on"]
        until_decided = _("Leave it empty to play until the game is decided.")
        self.fields["deals"].help_text = (
            until_decided if state.ends_by_itself else _("Leave it empty for an open end.")
        )
        players = [(str(seat.player_id), str(seat)) for seat in state.seats]
        self.seats = [f"seat_{seat.number}" for seat in state.seats]
        for number, (name, (player, _name)) in enumerate(zip(self.seats, players, strict=True), 1):
            label = _("Seat %(number)s") % {"number": number}
            self.fields[name] = forms.ChoiceField(label=label, choices=players, initial=player)

    @property
    def seat_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in self.seats]

    def details(self) -> dict[str, Any]:
        typed = self.cleaned_data
        details = {name: typed[name] for name in ("key", "version", "played_on") if name in typed}
        return details | {"length": typed["deals"], "players": [typed[name] for name in self.seats]}

    def refuse(self, refusal: Refused) -> None:
        super().refuse(refusal)
        self.resend_with(version=self.sheet.version)


class MoneyForm(KeyedForm):
    stake = forms.DecimalField(
        label=_("Cents a point"),
        help_text=_("Or rappen, pence or øre. Leave it empty to play for nothing."),
        **STAKE,
        decimal_places=2,
        required=False,
        localize=True,
        widget=forms.TextInput({"inputmode": "decimal"}),
    )
    currency = forms.ChoiceField(label=_("Currency"), choices=CURRENCIES)
    kitty = forms.TypedChoiceField(
        label=_("Who gets the money?"),
        choices=[
            (False, _("The players: every two settle their difference")),
            (True, _("The kitty: everyone pays for the points that they are behind the best")),
        ],
        coerce=lambda tapped: tapped == "True",
        widget=forms.RadioSelect,
    )

    def __init__(self, data: Any, sheet: Sheet) -> None:
        super().__init__(
            data,
            initial=vars(sheet) | {"stake": figure(stake) if (stake := sheet.rules.get("stake")) else ""},
        )

    def clean_stake(self) -> float:
        return float(self.cleaned_data["stake"] or 0)


class OrderForm(Form):
    """The rows that count, as the page last showed them."""

    version = forms.IntegerField()
    order = forms.CharField(max_length=10_000, required=False)

    def clean_order(self) -> list[str]:
        names: list[str] = self.cleaned_data["order"].split()
        return names


class DraftForm(OrderForm):
    """One change to the proposal. It is sent by GET, since nothing is stored before the confirmation."""

    step = forms.RegexField(rf"^({'|'.join(STEPS)}) \w+\Z", required=False)

    def draft(self, state: SheetState) -> Draft | None:
        """Returns the changed draft, or None if the form was not sent or the sheet has changed since."""
        if not self.is_valid() or self.cleaned_data["version"] != state.sheet.version:
            return None
        try:
            draft = Draft.of(state, self.cleaned_data["order"])
        except Refused:
            return None
        return draft.changed(*self.cleaned_data["step"].split()) if self.cleaned_data["step"] else draft


class LineUpForm(OrderForm, KeyedForm):
    force = forms.BooleanField(required=False)


class UndoLineUpForm(KeyedForm):
    version = forms.IntegerField()
