from typing import Any

from django import forms
from django.db.models import Sum
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext_lazy as _

from clubs.models import Club
from core.forms import Form, KeyedForm, count_field, date_field, name_field, optional_row
from scoring.forms.dates import QueriedDate
from scoring.models import CardGame
from tournaments import limits
from tournaments.championships.qualifiers import USUAL_RESERVES, Source
from tournaments.championships.selectors import candidates, entry_lists
from tournaments.championships.services import USUAL_PRESET, USUAL_YEARS
from tournaments.championships.wording import with_club
from tournaments.common.form_fields import season_field
from tournaments.games import EVENT_PRESETS
from tournaments.models import Allotment, Event, Season, Team
from tournaments.seasons.selectors.seasons import open_seasons

_TABLES_OFFERED = 20  # of a club's seasons, and of its events


def _places_field() -> forms.IntegerField:
    help_text = _("They are shared out by the clubs’ members. Personal places and qualifiers come on top.")
    return count_field(_("Places for the clubs"), **limits.PLACES, required=True, help_text=help_text)


def _category_field() -> forms.ChoiceField:
    choices = [("", _("Everybody")), *Season.Category.choices]
    return forms.ChoiceField(label=_("Who may play"), choices=choices, required=False)


class ChampionshipForm(QueriedDate, KeyedForm):
    name = name_field(_("Name"))
    played_on = date_field(_("Date"), initial=timezone.localdate)
    places = _places_field()
    qualifiers = count_field(_("Places that qualify for the next stage"), **limits.ENTRIES)
    category = _category_field()
    preset = forms.ChoiceField(
        label=_("Start from"),
        choices=[(key, start.name) for key, start in EVENT_PRESETS.items()],
        initial=USUAL_PRESET,
    )

    def __init__(self, data: Any, federation: Club) -> None:
        super().__init__(data)
        if seasons := open_seasons(federation):
            help_text = _("The season sets the ages of juniors and seniors.")
            self.fields["season"] = season_field(seasons, initial=seasons[0], help_text=help_text)


class ShareForm(Form):
    places = _places_field()

    def __init__(self, data: Any, event: Event) -> None:
        super().__init__(
            data, initial=event.allotments.exclude(member_club=None).aggregate(places=Sum("places"))
        )


class AdjustForm(Form):
    def __init__(self, data: Any, event: Event) -> None:
        super().__init__(data, initial={"category": event.championship.category})
        counted = (each.allotment for each in entry_lists(event) if each.allotment.places is not None)
        self.allotments = {str(each.pk): each for each in counted}
        for key, each in self.allotments.items():
            self.fields[key] = count_field(str(each), **limits.PLACES, required=True, initial=each.places)
        self.fields["category"] = _category_field()

    def details(self) -> dict[str, Any]:
        adjusted = {each: self.cleaned_data[key] for key, each in self.allotments.items()}
        return {"adjusted": adjusted, "category": self.cleaned_data["category"]}


class CandidateForm(Form):
    player = forms.ChoiceField(
        label=_("Player"),
        error_messages={"invalid_choice": _("This player is already on the list, or cannot be named.")},
    )

    def __init__(self, data: Any, allotment: Allotment) -> None:
        super().__init__(data)
        self.players = {str(each.pk): each for each in candidates(allotment)}
        self.offering(player=[("", "–"), *((key, with_club(each)) for key, each in self.players.items())])


class MoveForm(Form):
    position = forms.IntegerField(**limits.QUALIFIERS)


class FileForm(Form):
    file = forms.FileField(label=_("File of qualifiers"), help_text=_("Its name ends in .json"))


class TableForm(Form):
    """Offers the latest seasons and events of these clubs."""

    table = forms.ChoiceField(label=_("From the table"))

    def __init__(self, data: Any, event: Event, clubs: list[Club]) -> None:
        super().__init__(data)
        self.tables: dict[str, Event | Season] = {}
        groups = []
        for club in clubs:
            events = club.events.filter(game=event.game, division=None, series__number=1).exclude(pk=event.pk)
            labels: dict[Event | Season, str] = {
                each: each.name for each in club.seasons.filter(game=event.game)[:_TABLES_OFFERED]
            }
            labels |= {each: f"{each} · {date_format(each.played_on)}" for each in events[:_TABLES_OFFERED]}
            self.tables |= {str(each.pk): each for each in labels}
            groups += [(club.name, [(str(each.pk), text) for each, text in labels.items()])] if labels else []
        self.offering(table=[("", "–"), *groups])

    @property
    def chosen(self) -> Event | Season:
        return self.tables[self.cleaned_data["table"]]


class QualifyingTableForm(TableForm):
    best = count_field(_("How many qualify"), **limits.QUALIFIERS, required=True)


class SendForm(Form):
    best = count_field(_("How many qualify"), **limits.QUALIFIERS, required=True)
    reserves = count_field(_("Reserves after them"), **limits.RESERVES, required=True, initial=USUAL_RESERVES)
    ranking = optional_row(_("From the ranking"), _("Overall"))

    def __init__(self, data: Any, table: Event | Season) -> None:
        super().__init__(data, initial={"best": table.qualifiers})
        self.table = table
        if isinstance(table, Event) and (rankings := table.rankings.exclude(kind__in=Team.Kind.values)):
            self.offering(ranking=rankings)
        else:
            del self.fields["ranking"]

    @property
    def source(self) -> Source:
        return self.cleaned_data.get("ranking") or self.table


class RankingForm(Form):
    name = name_field(_("Name"))
    game = forms.ChoiceField(label=_("Game"), choices=CardGame.choices)
    years = count_field(_("Years that count"), **limits.RANKED_YEARS, required=True, initial=USUAL_YEARS)
