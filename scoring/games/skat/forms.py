"""The forms for the rules, and for a new sheet."""

from dataclasses import asdict
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from core.forms import count_field, radio_field, tick
from engine.skat import rules as skat
from scoring import limits
from scoring.forms.new_sheet import NewSheetForm
from scoring.forms.rules import OWN, RulesForm, preset_choices
from scoring.models import OPEN_END, Sheet
from scoring.wording import rules as words
from scoring.wording.terms import FLAGS


class SkatRulesForm(RulesForm):
    preset = radio_field(
        _("Rules"), [*preset_choices(skat.PRESETS), (OWN, _("Our own rules…"))], initial="plain"
    )
    scoring = forms.ChoiceField(label=_("Scoring"), choices=words.SCORINGS.items(), initial="plain")
    kontra = tick(words.PRESETS["kontra"])
    bock = tick(FLAGS["bock"])
    bock_triggers = forms.MultipleChoiceField(
        label=_("A Bock round starts by itself after"),
        choices=words.BOCK_TRIGGERS.items(),
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )
    ramsch = forms.ChoiceField(label=FLAGS["ramsch"], choices=words.RAMSCH_RULES.items(), initial="off")
    schieberamsch = tick(FLAGS["schieberamsch"])
    bierlachs_limit = count_field(
        _("Bierlachs ends at"), **limits.BIERLACHS_LIMIT, initial=skat.Rules.bierlachs_limit, required=True
    )
    bonus_at_five = count_field(
        _("Bonus for a lost game at a table of five (unofficial)"),
        **limits.BONUS_AT_FIVE,
        initial=skat.Rules.bonus_at_five,
        required=True,
    )
    stake = forms.DecimalField(
        label=_("Cents a point"), **limits.STAKE, decimal_places=2, required=False, localize=True
    )

    @staticmethod
    def filled_with(stored: dict[str, Any]) -> dict[str, Any]:
        rules = skat.Rules(**stored)
        return {**stored, "preset": next((name for name, each in skat.PRESETS.items() if each == rules), OWN)}

    @property
    def own_rules(self) -> list[forms.BoundField]:
        return [self[name] for name in asdict(skat.Rules())]

    def clean(self) -> None:
        # What is folded away does not count, so its errors must not block the form.
        if self.cleaned_data.get("preset") != OWN:
            for field in self.own_rules:
                self.errors.pop(field.name, None)

    def rules(self) -> skat.Rules:
        typed = self.cleaned_data
        if typed["preset"] != OWN:
            return skat.PRESETS[typed["preset"]]
        own = {field.name: typed[field.name] for field in self.own_rules}
        own["stake"] = float(own.get("stake") or 0)
        if not own["bock"]:  # its triggers are folded away then, but still ticked
            own["bock_triggers"] = ()
        return skat.Rules(**own)


class SkatLengthForm(SkatRulesForm):
    """A subclass offers the usual lengths as `span`. `deals` counts only if none of them is chosen."""

    deals = count_field(_("Number of deals"), **limits.DEALS)

    def clean(self) -> None:
        super().clean()
        if self.cleaned_data.get("span") != OWN:
            self.errors.pop("deals", None)
        elif self.cleaned_data.get("deals", 0) is None:
            self.add_error("deals", _("How many deals?"))


class NewSkatSheetForm(NewSheetForm, SkatLengthForm):
    span = radio_field(
        _("Length"),
        [
            ("match", _("Match: 9 deals, 12 at a table of four")),
            ("series", _("Series: 36 deals, 48 at a table of four")),
            ("open", _("Open end: until you stop")),
            (OWN, _("Another length…")),
        ],
        initial="match",
    )

    def rules_like(self, sheet: Sheet) -> dict[str, Any]:
        rules, seats = skat.Rules(**sheet.rules), sheet.seats.count()
        spans = {None: "open", skat.usual_deals(rules, seats): "match", skat.series_deals(seats): "series"}
        return self.filled_with(sheet.rules) | {"span": spans.get(sheet.length, OWN), "deals": sheet.length}

    def length(self, seats: int) -> int | None:
        lengths = {"open": OPEN_END, "series": skat.series_deals(seats), OWN: self.cleaned_data.get("deals")}
        return lengths.get(self.cleaned_data["span"])
