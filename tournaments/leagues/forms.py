import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from django import forms
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext_lazy as _

from clubs.models import Player
from core.errors import Refused
from core.forms import (
    Form,
    KeyedForm,
    count_field,
    date_field,
    name_field,
    name_lines,
    optional_row,
    optional_text,
    radio_field,
    tick,
)
from core.models import NAME_LENGTH
from scoring.games import DEFAULT_GAME
from scoring.models import CardGame
from tournaments import limits
from tournaments.common.form_fields import lines_field, time_field, venue_field
from tournaments.federation.forms import PickPlayersForm
from tournaments.leagues.services.leagues import NewDivision
from tournaments.models import Decision, Division, Event, League, LeagueTeam, MemberClub
from tournaments.models.match_days import REASON_LENGTH


class LeagueForm(Form):
    name = name_field(_("Name of the league"))
    promoted = count_field(
        _("Teams promoted from a division"), **limits.MOVING_TEAMS, required=True, initial=1
    )
    relegated = count_field(
        _("Teams relegated from a division"), **limits.MOVING_TEAMS, required=True, initial=1
    )
    hosted = tick(
        _("Teams host the matches"),
        _("Each match gets a host, who submits a report. It is provisional until you approve that."),
    )


class NewLeagueForm(LeagueForm, KeyedForm):
    game = radio_field(_("Game"), CardGame.choices, initial=DEFAULT_GAME)
    divisions = lines_field(
        _("Teams"),
        _("One team a line. For several divisions, begin each with its name and a colon, the top one first."),
        rows=8,
    )
    first_day = date_field(_("First match day"), initial=timezone.localdate)
    weeks_apart = count_field(_("Weeks between match days"), **limits.WEEKS, required=True, initial=4)
    series_per_day = count_field(_("Series on a match day"), **limits.EVENT_SERIES, required=True, initial=2)
    legs = count_field(
        _("Times that the fixtures are played through"), **limits.LEGS, required=True, initial=1
    )

    field_order = ["name", "game", "divisions", "first_day", "weeks_apart", "series_per_day", "legs"]

    @staticmethod
    def as_typed(divisions: Sequence[NewDivision]) -> str:
        return "\n\n".join("\n".join([f"{name}:", *teams]) for name, teams in divisions)

    def clean_divisions(self) -> list[NewDivision]:
        divisions: list[tuple[str, list[str]]] = []
        for line in name_lines(self.cleaned_data["divisions"]):
            if heading := re.fullmatch("(.*):", line):
                divisions.append((heading[1], []))
            elif divisions:
                divisions[-1][1].append(line)
            else:
                divisions.append(("", [line]))
        return list(divisions)


class NewLeagueTeamForm(Form):
    name = name_field(_("Add a team"))
    division = forms.ModelChoiceField(Division.objects.none(), label=_("Division"), empty_label=None)

    def __init__(self, data: Any, league: League) -> None:
        super().__init__(data, initial={"division": league.divisions.last()})
        self.offering(division=league.divisions.all())
        if league.divisions.count() == 1:
            self.fields["division"].widget = forms.HiddenInput()


class LeagueTeamForm(Form):
    name = name_field(_("Name"))
    withdrawn = tick(
        _("The team has withdrawn"),
        _("Its results stay. It stands last, and counts as absent in the matches to come."),
    )
    member_club = optional_row(_("Member club"))

    def __init__(self, data: Any, team: LeagueTeam) -> None:
        super().__init__(data, initial=vars(team) | {"member_club": team.member_club_id})
        if clubs := MemberClub.objects.filter(club=team.club_id):
            self.offering(member_club=clubs)
        else:
            del self.fields["member_club"]


def _labelled(field: Any, label: Callable[[Any], str]) -> None:
    field.label_from_instance = label


class VenueForm(Form):
    venue, starts_at = venue_field(), time_field()


class MatchForm(VenueForm):
    """The day and the host are the officer's to change."""

    def __init__(self, data: Any, match: Event, *, as_officer: bool) -> None:
        teams = LeagueTeam.objects.filter(appearances__event=match)
        host = LeagueTeam.objects.filter(appearances__event=match, appearances__is_host=True).first()
        super().__init__(data, initial=vars(match) | {"host": host})
        if as_officer:
            self.fields["played_on"] = date_field(_("Date"))
        if as_officer and match.division and match.division.league.hosted:
            self.fields["host"] = optional_row(
                _("Host"),
                None if host else "–",
                teams,
                help_text=_("A new host brings its own venue and time."),
            )


class SquadForm(PickPlayersForm):
    def __init__(self, data: Any, players: QuerySet[Player], **options: Any) -> None:
        super().__init__(data, **options)
        self.offering(players=players).fields["players"].required = False
        _labelled(
            self.fields["players"], lambda each: " · ".join(filter(None, (each.name, each.pass_number)))
        )


class LineUpForm(SquadForm):
    """Only the officer gets `everyone`, from whom to add a player with a reason."""

    def __init__(
        self,
        data: Any,
        players: QuerySet[Player],
        warnings: Mapping[Player, str],
        everyone: QuerySet[Player] | None,
        **options: Any,
    ) -> None:
        super().__init__(data, players, **options)
        self.warnings = list(warnings.values())
        if everyone is not None:
            other = optional_row(_("Another player"), "–", everyone)
            _labelled(other, lambda each: " · ".join(filter(None, (str(each), each.home_club))))
            hint = _("With a reason, you allow a player who is not eligible. It stays on record.")
            self.fields |= {"other": other, "reason": optional_text(_("Reason"), REASON_LENGTH, hint, rows=3)}

    @property
    def chosen(self) -> list[Player]:
        named = [*self.cleaned_data["players"], self.cleaned_data.get("other")]
        return list(dict.fromkeys(filter(None, named)))


class SeriesNumberForm(Form):
    number = forms.IntegerField(**limits.EVENT_SERIES)


class ReportForm(Form):
    figures = forms.CharField(widget=forms.HiddenInput, max_length=NAME_LENGTH, required=False)

    def __init__(self, data: Any, label: Any, figures: str) -> None:
        super().__init__(data, initial={"figures": figures})
        self.fields["text"], self.current = optional_text(label, REASON_LENGTH, rows=3), figures

    def refuse(self, refusal: Refused) -> None:
        super().refuse(refusal)
        self.resend_with(figures=self.current)  # the page now shows them


class DecisionForm(KeyedForm):
    kind = radio_field(
        _("Decision"),
        [
            (Decision.Kind.DEDUCT, _("Deduct points from a team")),
            (Decision.Kind.AWARD, _("Award points to a team")),
            (Decision.Kind.ANNUL, _("Annul a match, so that it counts for nobody")),
        ],
    )
    league_team = optional_row(_("Team"))
    event = optional_row(_("Match"))
    match_points = count_field(_("Match points"), **limits.MATCH_POINTS, empty_value=0)
    points = count_field(_("Game points"), **limits.POINTS, empty_value=0)
    reason = forms.CharField(label=_("Reason"), max_length=REASON_LENGTH, widget=forms.Textarea({"rows": 3}))

    def __init__(self, data: Any, league: League, **options: Any) -> None:
        super().__init__(data, **options)
        matches = Event.objects.filter(division__league=league).order_by("match_day", "name")
        self.offering(event=matches, league_team=LeagueTeam.objects.filter(division__league=league))
        _labelled(
            self.fields["event"], lambda each: f"{each} · {date_format(each.played_on, 'SHORT_DATE_FORMAT')}"
        )
