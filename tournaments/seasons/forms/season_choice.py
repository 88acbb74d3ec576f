"""How a new sheet or event is given its season."""

from collections.abc import Callable
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse, QueryDict
from django.utils.translation import gettext_lazy as _

from core.errors import Refused
from core.forms import count_field
from tournaments.limits import EVENT_SERIES
from tournaments.models import Season

USUAL = "usual"


class SeasonChoice(forms.ChoiceField):
    """It cleans to a season, to None, or to USUAL for the season that fits."""

    def __init__(self, seasons: list[Season], initial: object = USUAL) -> None:
        self.seasons = {str(each.pk): each for each in seasons}
        choices = [(USUAL, _("the season that it fits")), ("", _("no season")), *self.seasons.items()]
        super().__init__(label=_("Counts toward"), choices=choices, initial=initial, required=False)

    def clean(self, value: Any) -> Season | str | None:
        chosen = super().clean(value)
        return USUAL if chosen == USUAL else self.seasons.get(chosen)


def series_field(**options: Any) -> forms.IntegerField:
    help_text = _("Empty: the one after the last that anybody at this table has played that day.")
    return count_field(_("Series of that day"), **EVENT_SERIES, help_text=help_text, **options)


def season_hint_response(request: HttpRequest, words: Callable[[QueryDict], str]) -> HttpResponse | None:
    """Answers the script that asks which season a half-filled form would count toward."""
    if request.method != "GET" or "counts" not in request.GET:
        return None
    try:
        text = words(QueryDict(request.GET["counts"]))
    except Refused as refusal:
        text = refusal.message
    return HttpResponse(text, content_type="text/plain; charset=utf-8")
