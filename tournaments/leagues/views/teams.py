"""A league's teams: their own pages, squads, venues and captains' links."""

from functools import partial
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET

from clubs.access import SignedInRequest, abilities, fetch, find
from clubs.buttons import post_action
from clubs.models import Role
from core.links import shareable
from core.pages import form_page, posted, save_and_redirect
from tournaments.common.calendar import CONTENT_TYPE, calendar_feed
from tournaments.federation.access import Visitor, with_visitor
from tournaments.federation.forms import PassForm
from tournaments.federation.services.players import correct_player
from tournaments.federation.views import link_context
from tournaments.leagues import forms
from tournaments.leagues.access import (
    calendar_keys,
    calendar_path,
    league_to_read,
    own_league_team,
    squad_player,
    taking_part,
)
from tournaments.leagues.eligibility import candidates, correctable, squad_of
from tournaments.leagues.selectors import division_tables
from tournaments.leagues.services import hosting, squads, teams
from tournaments.models import Event, League, LeagueTeam

WORK = "page"


@require_GET
@with_visitor
def team(request: HttpRequest, visitor: Visitor, pk: UUID) -> HttpResponse:
    team = find(LeagueTeam, pk)
    league, viewer = team.division.league, abilities(team.club_id, request.user)
    if not league.public:
        league_to_read(visitor, league.pk)
    is_inside = bool(viewer["is_member"] or taking_part(visitor, league))
    is_own = bool(viewer["is_member"] or visitor.acting_for_team(team))
    [table] = division_tables(league, public=not is_inside, only=team.division)
    matches = [
        match for match in table.matches if any(each.league_team_id == team.pk for each in match.report.teams)
    ]
    context = viewer | {
        "team": team,
        "league": league,
        "table": table,
        "matches": matches,
        "due": [match for match in matches if match.awaits(team)][:3]
        if is_own and not league.finished
        else [],
        "to_match": is_own,
        "with_reasons": is_inside,
        "may_write": not league.finished and (viewer["keeps_score"] or visitor.acting_for_team(team)),
        "squad": squad_of(team) if is_own else None,
        "calendar": shareable(request, calendar_path(team, with_key=is_own)),
        "link": viewer["is_owner"] and link_context(request, team.links.first()),
    }
    return render(request, "tournaments/league/team.html", context)


@require_GET
@with_visitor
def calendar(request: HttpRequest, visitor: Visitor, pk: UUID) -> HttpResponse:
    team, sent = find(LeagueTeam, pk), request.GET.get("key", "")
    league, matches = team.division.league, Event.objects.filter(teams__league_team=team)
    if not any(constant_time_compare(sent, key) for key in calendar_keys(team)):
        if not league.public:
            league_to_read(visitor, league.pk)
        elif not (visitor.has_role(team.club_id, Role.MEMBER) or taking_part(visitor, league)):
            matches = matches.filter(public=True)
    page = shareable(request, team.get_absolute_url())
    return HttpResponse(
        calendar_feed(f"{team} · {league}", matches, lambda _match: page), content_type=CONTENT_TYPE
    )


@with_visitor
def squad(request: HttpRequest, visitor: Visitor, pk: UUID) -> HttpResponse:
    team = own_league_team(visitor, pk, Role.SCOREKEEPER)[0]
    offered, chosen = candidates(team), list(squad_of(team))
    is_new = "add" in request.POST
    pick = forms.SquadForm(None if is_new else posted(request), offered, initial={"players": chosen})
    new = PassForm(posted(request) if is_new else None)

    def save() -> HttpResponse:
        if is_new:
            squads.add_to_squad(team, **new.cleaned_data)
            return redirect("squad", pk)
        squads.set_squad(team, list(pick.cleaned_data["players"]))
        return redirect(team)

    context = {"team": team, "pick": pick, "new": new, "offered": offered, "correctable": correctable(team)}
    return form_page(request, "tournaments/league/squad.html", new if is_new else pick, save, **context)


@with_visitor
def player(request: HttpRequest, visitor: Visitor, pk: UUID) -> HttpResponse:
    player, team = squad_player(visitor, pk)
    form = PassForm(posted(request), initial=vars(player))
    save = save_and_redirect(form, partial(correct_player, player), "squad", team.pk)
    return form_page(request, "tournaments/league/player.html", form, save, team=team, player=player)


@with_visitor
def home(request: HttpRequest, visitor: Visitor, pk: UUID) -> HttpResponse:
    team = own_league_team(visitor, pk, Role.SCOREKEEPER)[0]
    form = forms.VenueForm(posted(request), initial=vars(team))
    save = save_and_redirect(form, partial(hosting.set_home, team), team)
    return form_page(request, "tournaments/league/home.html", form, save, team=team)


def team_list(request: SignedInRequest, pk: UUID) -> HttpResponse:
    league = fetch(League, pk, request.user, Role.OWNER)
    form = forms.NewLeagueTeamForm(posted(request), league)

    def save() -> HttpResponse:
        teams.prepare_to_add(division := form.cleaned_data["division"])
        teams.add_team(division, name=form.cleaned_data["name"])
        messages.info(request, _("The fixtures have changed. Please check the dates and venues."))
        return redirect(league)

    context = {"league": league, "divisions": league.divisions.prefetch_related("teams")}
    return form_page(request, "tournaments/league/teams.html", form, save, **context)


def edit(request: SignedInRequest, pk: UUID) -> HttpResponse:
    team = fetch(LeagueTeam, pk, request.user, Role.OWNER)
    form, league = forms.LeagueTeamForm(posted(request), team), team.division.league
    save = save_and_redirect(form, partial(teams.change_team, team), league)
    return form_page(request, "tournaments/league/edit_team.html", form, save, league=league, team=team)


issue_link = post_action(LeagueTeam, teams.captains_link, need=Role.OWNER, with_author=True)
remove = post_action(
    LeagueTeam, teams.remove_team, then="league_teams", then_with="division.league_id", need=Role.OWNER
)
