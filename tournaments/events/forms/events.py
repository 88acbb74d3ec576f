"""Setting an event up."""

from collections.abc import Sequence
from dataclasses import asdict, fields
from typing import Any

from django import forms
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from clubs.models import Club
from core.forms import Form, KeyedForm, count_field, date_field, name_field, optional_row, radio_field, tick
from scoring.forms.dates import QueriedDate
from scoring.limits import DEALS
from tournaments import limits
from tournaments.calculations.money import Fees, PrizePlan
from tournaments.common.form_fields import CentsField, FiguresField, season_field, time_field, venue_field
from tournaments.games import EVENT_PRESETS, GAMES
from tournaments.games.base import EventPreset
from tournaments.models import Event, Season
from tournaments.seasons.forms.season_choice import USUAL, SeasonChoice
from tournaments.seasons.selectors.seasons import open_seasons
from tournaments.seasons.selectors.terms import play_of_event, usual_season
from tournaments.seasons.wording import what_counts


class NewEventForm(QueriedDate, KeyedForm):
    preset = radio_field(_("Start from"))
    name = name_field(_("Name (optional)"), required=False)
    played_on = date_field(_("Date"), initial=timezone.localdate)

    def __init__(self, data: Any, club: Club, earlier: Sequence[Event], game: str | None = None) -> None:
        super().__init__(data)
        self.club, self.earlier = club, {str(like.pk): like for like in earlier}
        self.fields["season"] = SeasonChoice(list(open_seasons(club)))
        self.starts = {
            pk: EventPreset(like.name, _("Same as last time"), like.settings(), bool(like.season_id))
            for pk, like in self.earlier.items()
        }
        self.starts |= GAMES[game].presets if game else EVENT_PRESETS
        self.offering(preset=[(key, start.name) for key, start in self.starts.items()])
        self.fields["preset"].initial = next(iter(self.starts))

    def counts(self) -> str:
        """Says which season the event would count toward as it is typed, and why."""
        self.resend_with(queried_date=self.data.get("played_on"))  # only saving asks about an odd date
        self.full_clean()
        if not self.cleaned_data.keys() >= {"preset", "name", "played_on", "season"}:
            return ""
        details = self.details()
        event = Event(**{name: value for name, value in details.items() if name != "like"})
        return what_counts(event.season, self.club, event.game, play_of_event(event))

    def details(self) -> dict[str, Any]:
        typed = self.cleaned_data
        start, like, season = self.starts[typed["preset"]], self.earlier.get(typed["preset"]), typed["season"]
        if season == USUAL:
            planned = Event(club=self.club, played_on=typed["played_on"], **start.settings)
            season = usual_season(planned, like) if start.of_a_season else None
        return start.settings | {
            "like": like,
            "name": typed["name"] or str(start.name),
            "played_on": typed["played_on"],
            "season": season,
        }


class NextStageForm(NewEventForm):
    best = count_field(_("How many qualify"), **limits.ENTRIES, required=True)
    ranking = optional_row(_("From the ranking"), _("Overall"))

    def __init__(self, data: Any, stage: Event | Season) -> None:
        super().__init__(data, stage.club, [stage] if isinstance(stage, Event) else [], stage.game)
        self.initial = {"best": stage.qualifiers, "name": _("Final"), "season": ""}
        if isinstance(stage, Event) and stage.rankings.exists():
            self.offering(ranking=stage.rankings.all())
        else:
            del self.fields["ranking"]


class SettingsForm(QueriedDate):
    name = name_field(_("Name"))
    played_on = date_field(_("Date"))
    starts_at, venue = time_field(), venue_field()
    series_planned = count_field(_("Number of series"), **limits.EVENT_SERIES)
    deals_per_seat = count_field(
        _("Rounds in a series"),
        **limits.DEALS_PER_SEAT,
        required=True,
        help_text=_("12 rounds are 48 deals at a table of four, and 36 at a table of three."),
    )
    deals = count_field(_("Deals in a series"), **DEALS)
    minutes = count_field(_("Minutes for a series"), **limits.MINUTES)
    table_size = count_field(_("Players at a table"), **limits.TABLE_SIZE, required=True)
    clubs_apart = tick(_("Keep club mates apart"))
    blind_entry = tick(_("Enter every paper list twice"))
    by_match_points = tick(_("Rank teams by match points"), _("In each series, one for every team beaten."))
    advancing = count_field(_("Knock-out: players who go on from each table"), **limits.ADVANCING)
    qualifiers = count_field(_("Places that qualify for the next stage"), **limits.ENTRIES)
    weight = count_field(_("Ranking points count … times"), **limits.WEIGHT, required=True)

    BASIC = (
        "name",
        "played_on",
        "starts_at",
        "venue",
        "season",
        "series_planned",
        "deals_per_seat",
        "deals",
        "minutes",
    )

    def __init__(self, data: Any, event: Event) -> None:
        super().__init__(data, initial=vars(event) | {"season": event.season_id})
        current = event.club.seasons.filter(pk=event.season_id)  # type: ignore[misc]
        self.fields["season"] = season_field(open_seasons(event.club).filter(game=event.game) | current)
        for unused in {"deals_per_seat", "deals"} - {GAMES[event.game].length_setting(event)}:
            del self.fields[unused]

    @property
    def basic(self) -> list[forms.BoundField]:
        return [self[name] for name in self.BASIC if name in self.fields]

    @property
    def further(self) -> list[forms.BoundField]:
        return [field for field in self.visible_fields() if field.name not in self.BASIC]


class MoneyForm(Form):
    entry = CentsField(label=_("Entry fee in €"))
    series = CentsField(label=_("Fee for each series in €"))
    lost_games = FiguresField(
        CentsField(),
        label=_("Fee for the first, second, third… lost game of a series in €"),
        help_text=_("With spaces between. The last amount holds for all further games."),
    )
    entry_percent = count_field(
        _("Percent of the entry fees that is paid out"), **limits.PERCENT, required=True
    )
    games_percent = count_field(
        _("Percent of the other fees that is paid out"), **limits.PERCENT, required=True
    )
    extra = CentsField(label=_("Added by the club or a sponsor in €"))
    shares = FiguresField(
        forms.IntegerField(**limits.SHARE),
        label=_("Shares of the first, second, third… prize"),
        help_text=_("Such as 50 30 20. Empty: a falling scale."),
    )
    players_per_prize = count_field(
        _("On the falling scale, one prize for every … players"), **limits.ENTRIES, required=True
    )
    step = forms.TypedChoiceField(
        label=_("Round prizes to"),
        choices=[(1, _("cents")), (50, _("50 cents")), (100, _("whole euros")), (500, _("5 euros"))],
        coerce=int,
    )
    coin = forms.TypedChoiceField(
        label=_("Smallest coin"),
        help_text=_("What cannot be shared in such coins stays in the box."),
        choices=[(1, _("1 cent")), (10, _("10 cents")), (50, _("50 cents")), (100, _("1 euro"))],
        coerce=int,
        required=False,
        empty_value=1,  # type: ignore[arg-type]  # the stubs allow only text
    )

    def __init__(self, data: Any, event: Event) -> None:
        super().__init__(data, initial=asdict(Fees(**event.fees)) | asdict(PrizePlan(**event.prizes)))
        for name in ("step", "coin"):  # the API takes any number of cents
            field: Any = self.fields[name]
            if (cents := self.initial[name]) not in dict(field.choices):
                field.choices = [*field.choices, (cents, f"{cents} ct")]

    def details(self) -> dict[str, Any]:
        parts: dict[str, Any] = {"fees": Fees, "prizes": PrizePlan}
        return {
            name: {each.name: self.cleaned_data[each.name] for each in fields(part)}
            for name, part in parts.items()
        }
