"""Side rankings, teams and line-ups."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from clubs.models import Club, Player
from clubs.services import player_named
from core.forms import Form, KeyedForm, count_field, name_field, radio_field
from tournaments.calculations.fixtures import LINE_UP
from tournaments.common.form_fields import CentsField, FiguresField, entries_typed, lines_field
from tournaments.leagues.selectors import last_line_up
from tournaments.limits import AGE, MOST_TEAM_PLAYERS
from tournaments.models import Event, Ranking, Team


class NewRankingForm(KeyedForm):
    kind = radio_field(_("Ranking for"))
    name = name_field(_("Name of the group"), required=False)

    def __init__(self, data: Any, event: Event) -> None:
        super().__init__(data)
        taken = {*event.rankings.values_list("kind", flat=True), *Team.Kind.values} - {Ranking.Kind.OWN}
        choices = [each for each in Ranking.Kind.choices if each[0] not in taken]
        self.offering(kind=choices).initial["kind"] = choices[0][0]


class RankingForm(Form):
    name = name_field(_("Name (optional)"), required=False)
    prizes = FiguresField(
        CentsField(),
        label=_("Its first, second, third… prize in €"),
        help_text=_("With spaces between. They come out of the pot."),
    )

    def __init__(self, data: Any, ranking: Ranking) -> None:
        ticked = list(ranking.entries.values_list("player", flat=True))
        super().__init__(data, initial={"name": ranking.name, "prizes": ranking.prizes, "players": ticked})
        if ranking.age_limit:
            juniors = ranking.kind == Ranking.Kind.JUNIORS
            self.fields["age"] = count_field(
                _("Younger than") if juniors else _("At least this old"),
                **AGE,
                help_text=_("As the year begins. A new limit sorts all whose year of birth is known anew."),
            )
            self.initial["age"] = ranking.age_limit
        if not ranking.of_teams:
            here = Player.objects.filter(entries__event=ranking.event)
            self.fields["players"] = forms.ModelMultipleChoiceField(
                here, label=_("Who is in it"), widget=forms.CheckboxSelectMultiple, required=False
            )
            self.fields["seen"] = forms.CharField(
                widget=forms.HiddenInput, required=False, initial=" ".join(map(str, ticked))
            )
        self.now = set(map(str, ticked))

    def details(self) -> dict[str, Any]:
        """Keeps the changes that another desk has made since this page was opened."""
        typed = dict(self.cleaned_data)
        if "players" in typed:
            seen, ticked = set(typed.pop("seen").split()), {str(each.pk) for each in typed["players"]}
            members = (self.now | (ticked - seen)) - (seen - ticked)
            typed["players"] = list(Player.objects.filter(pk__in=members))
        return typed


class TeamForm(KeyedForm):
    kind = radio_field(_("Kind"), Team.Kind.choices, initial=Team.Kind.TEAM)
    name = name_field(_("Name of the team"))
    players = lines_field(_("Players"), _("Start numbers, or one name a line."), rows=4)

    def __init__(self, data: Any, event: Event, team: Team | None = None) -> None:
        super().__init__(data)
        self.event = event
        if team:
            del self.fields["kind"]
            self.fields["name"].widget.attrs["readonly"] = bool(team.league_team_id)
            self.initial = {"name": team.name, "players": " ".join(str(each.number) for each in team.members)}

    def clean_players(self) -> list[Player]:
        too_many = str(_("That is more than one team."))
        entries = entries_typed(self.event, self.cleaned_data["players"], 2 * MOST_TEAM_PLAYERS, too_many)
        return list(dict.fromkeys(each.player for each in entries))


class LineUpsForm(Form):
    """If several players have a typed name, a button picks one. Hidden fields keep the answers."""

    def __init__(self, data: Any, teams: list[Team]) -> None:
        super().__init__(data)
        self.teams = teams
        for at, team in enumerate(teams):
            names = [each.exact_name for each in last_line_up(team)] if data is None else []
            for seat in range(LINE_UP):
                label = _("Player %(number)s") % {"number": seat + 1}
                field = name_field(label, required=False, list="known", placeholder=label)
                field.initial = names[seat] if seat < len(names) else ""
                self._add_seat(f"team_{at}_{seat}", field)

    def _add_seat(self, name: str, field: forms.CharField) -> None:
        self.fields[name] = field
        # This field keeps a name once the user has said that it is a new person's.
        self.fields[f"{name}_new"] = forms.CharField(widget=forms.HiddenInput, required=False)
        if pick := self.data.get(f"{name}-pick"):
            self.resend_with(**{name: pick})
        if self.data.get(f"{name}-another"):
            self.resend_with(**{f"{name}_new": self.data.get(name, "")})

    def players_in(self, club: Club, fields: list[forms.BoundField]) -> list[Player]:
        typed = self.cleaned_data
        named = {each.name: typed[each.name] for each in fields if typed[each.name]}
        return [
            player_named(club, name, another=name == typed[f"{field}_new"], field=field)
            for field, name in named.items()
        ]

    @property
    def rows(self) -> list[tuple[Team, list[forms.BoundField]]]:
        return [
            (team, [self[f"team_{at}_{seat}"] for seat in range(LINE_UP)])
            for at, team in enumerate(self.teams)
        ]
