from typing import Any

from django import forms
from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _

from clubs.forms import Form, KeyedForm
from clubs.models import NAME_LENGTH
from scoring.forms.deal import count_field
from scoring.models import CardGame
from tournaments.formula import Formula
from tournaments.models import MOST_SERIES, Season

_SERIES = {"min_value": 1, "max_value": MOST_SERIES}


class SeasonForm(KeyedForm):
    name = forms.CharField(label=_("Name of the season"), max_length=NAME_LENGTH)
    method = forms.ChoiceField(
        label=_("What counts"),
        choices=[
            ("sum", _("The sum of a player's series")),
            ("average", _("The average of a player's series")),
        ],
        initial="sum",
        widget=forms.RadioSelect,
    )
    best = count_field(_("Count only the best … series"), **_SERIES, help_text=_("Empty: all of them count."))
    minimum = count_field(_("Series needed for a rank"), **_SERIES, help_text=_("Empty: one is enough."))

    def formula(self) -> Formula:
        return Formula(**{name: self.cleaned_data[name] for name in ("method", "best", "minimum")})


class NewSeasonForm(SeasonForm):
    game = forms.ChoiceField(
        label=_("Game"), choices=CardGame.choices, initial=CardGame.SKAT, widget=forms.RadioSelect
    )
    adopt = forms.BooleanField(label=_("Also count the sheets that are in no season yet"), required=False)

    field_order = ["name", "game"]


def season_field(seasons: QuerySet[Season], initial: Season | None) -> forms.ModelChoiceField:
    return forms.ModelChoiceField(
        seasons, label=_("Counts toward"), empty_label=_("no season"), initial=initial, required=False
    )


class SheetSeasonForm(Form):
    def __init__(self, data: Any, seasons: QuerySet[Season], current: Season | None) -> None:
        super().__init__(data)
        self.fields["season"] = season_field(seasons, current)
