"""Correcting a table's lists."""

from typing import Any

from django import forms
from django.utils.translation import gettext as _

from core.forms import Form, count_field
from core.names import one_full_stop
from scoring.games import CARD_GAMES
from scoring.limits import DEALS
from tournaments.common.form_fields import entries_typed, lines_field
from tournaments.events.selectors.snapshot import ListPlan, layout_of
from tournaments.limits import MOST_LISTS
from tournaments.models import Table


class ListsForm(Form):
    version = forms.IntegerField(widget=forms.HiddenInput)

    def __init__(self, data: Any, table: Table) -> None:
        self.event, self.number = table.series.event, table.number
        super().__init__(data, initial={"version": self.event.version})
        plans, substitutions = layout_of(table.series, table.number)
        named = {each for plan in plans for each in plan["players"]}
        named |= {substitute for own in substitutions.values() for substitute, _deal in own}
        entries = self.event.entries.filter(number__in=named).select_related("player__club")
        names = {each.number: each.player.exact_name for each in entries}
        self.has_lengths, self.stored = plans[0]["length"] is not None, len(plans)
        self.count = min(len(plans) + self.has_lengths, MOST_LISTS)
        for at in range(self.count):
            self.fields[f"players_{at}"] = lines_field(_("Players by seat"), "", rows=5, required=False)
            if self.has_lengths:
                self.fields[f"deals_{at}"] = count_field(_("Deals on this list"), **DEALS)
        for at, plan in enumerate(plans):
            self.initial[f"players_{at}"] = "\n".join(names[each] for each in plan["players"])
            self.initial[f"deals_{at}"] = plan["length"]
        if substitutions:
            text = _("%(substitute)s did not play for %(player)s.")
            self.fields["not_replaced"] = forms.TypedMultipleChoiceField(
                label=_("Substitutes named by mistake"),
                choices=[
                    (holder, one_full_stop(text % {"substitute": names[own[-1][0]], "player": names[holder]}))
                    for holder, own in substitutions.items()
                ],
                coerce=int,
                widget=forms.CheckboxSelectMultiple,
                required=False,
            )

    @property
    def lists(self) -> list[tuple[str, list[forms.BoundField], bool]]:
        """Returns each list's label, its fields, and whether it is an empty one offered for adding."""
        return [
            (
                f"{self.number}{chr(ord('a') + at) if at or self.stored > 1 else ''}",
                [self[name] for name in (f"players_{at}", f"deals_{at}") if name in self.fields],
                at >= self.stored and not self[f"players_{at}"].value(),
            )
            for at in range(self.count)
        ]

    def clean(self) -> None:
        self.plans: list[ListPlan] = []
        most = CARD_GAMES[self.event.game].seats[-1]
        too_many = _("A table seats at most %(most)s.") % {"most": most}
        for at in range(self.count):
            try:
                entries = entries_typed(
                    self.event, self.cleaned_data.get(f"players_{at}", ""), most, too_many
                )
            except forms.ValidationError as error:
                self.add_error(f"players_{at}", error)
            else:
                if entries:
                    length = self.cleaned_data.get(f"deals_{at}")
                    self.plans.append({"length": length, "players": [each.number for each in entries]})
