"""The forms for the rules, and for a new sheet."""

from dataclasses import asdict, replace
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from core.forms import count_field, radio_field
from engine.thirty_one import rules as thirty_one
from scoring import limits
from scoring.forms.new_sheet import NewSheetForm
from scoring.forms.rules import RulesForm, preset_choices
from scoring.models import OPEN_END, Sheet
from scoring.state import translating_rule_errors
from scoring.wording import rules as words


class ThirtyOneRulesForm(RulesForm):
    preset = radio_field(_("Rules"), preset_choices(thirty_one.PRESETS), initial="pennies")
    three_of_a_kind = forms.TypedChoiceField(
        label=_("Three of a kind"),
        choices=[("", _("nothing extra; in Schwimmen 30½")), ("30", "30"), ("30.5", "30½")],
        coerce=float,
        empty_value=None,
        required=False,
    )
    knock_minimum = count_field(_("Least value to knock"), **limits.KNOCK_MINIMUM)
    lives = count_field(
        _("Lives"),
        **limits.LIVES,
        initial=thirty_one.Rules.lives,
        required=True,
        help_text=_("Four lives are three pennies and one more on the county. With fewer, each is a penny."),
    )

    @staticmethod
    def filled_with(stored: dict[str, Any]) -> dict[str, Any]:
        rules = thirty_one.Rules(**stored)
        preset, three = words.preset_name(rules), rules.three_of_a_kind
        is_own = three != thirty_one.PRESETS[preset].three_of_a_kind
        return {**stored, "preset": preset, "three_of_a_kind": f"{three:g}" if is_own else ""}

    @property
    def own_rules(self) -> list[forms.BoundField]:
        return [self[name] for name in ("three_of_a_kind", "knock_minimum", "lives")]

    @property
    def has_own_rules(self) -> bool:
        plain = asdict(thirty_one.Rules())
        return any(str(field.value() or "") != str(plain[field.name] or "") for field in self.own_rules)

    def rules(self) -> thirty_one.Rules:
        own = {field.name: self.cleaned_data[field.name] for field in self.own_rules}
        with translating_rule_errors():
            return replace(thirty_one.PRESETS[self.cleaned_data["preset"]], **own)


class NewThirtyOneSheetForm(NewSheetForm, ThirtyOneRulesForm):
    deals = count_field(
        _("Number of deals"),
        **limits.DEALS,
        help_text=_("Leave it empty for an open end."),
        initial=thirty_one.usual_deals(thirty_one.PRESETS["points"]),
    )

    def rules_like(self, sheet: Sheet) -> dict[str, Any]:
        return self.filled_with(sheet.rules) | ({"deals": sheet.length} if sheet.length else {})

    def length(self, seats: int) -> int | None:
        return (self.cleaned_data["deals"] or OPEN_END) if self.rules().for_points else None
