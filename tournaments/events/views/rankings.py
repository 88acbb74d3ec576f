"""Side rankings, teams, line-ups and lots."""

from functools import partial
from typing import Any
from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from clubs.access import SignedInRequest, fetch
from clubs.buttons import post_action
from clubs.models import Role
from core.errors import Refused
from core.names import alphabetical
from core.pages import posted, refusal_as_message, save_and_redirect
from tournaments.common.views import desk_form, desk_page
from tournaments.events.forms.rankings import LineUpsForm, NewRankingForm, RankingForm, TeamForm
from tournaments.events.selectors.check_in import is_a_number, known_names
from tournaments.events.selectors.standings import standings_of
from tournaments.events.services import rankings, rulings
from tournaments.events.services.lock import event_lock
from tournaments.models import Event, Lot, Ranking, Team

WORK = "page"
_TIES_SHOWN = 20


def all_rankings(request: SignedInRequest, pk: UUID) -> HttpResponse:
    event = fetch(Event, pk, request.user, Role.SCOREKEEPER)
    form = NewRankingForm(posted(request), event)

    def save() -> HttpResponse:
        kind = form.cleaned_data["kind"]
        name = form.cleaned_data["name"] if kind == Ranking.Kind.OWN else ""
        ranking = form.create_once(request, Ranking, rankings.add_ranking, event, kind=kind, name=name)
        return redirect("ranking", ranking.pk)

    return desk_form(request, event, "more", "rankings", form, save)


def ranking(request: SignedInRequest, pk: UUID) -> HttpResponse:
    ranking = fetch(Ranking, pk, request.user, Role.SCOREKEEPER)
    form = RankingForm(posted(request), ranking)
    service = partial(rankings.change_ranking, ranking)
    save = save_and_redirect(form, service, f"{ranking.event.get_absolute_url()}?ranking={pk}")
    return desk_form(request, ranking.event, "more", "ranking", form, save, ranking=ranking)


def teams(request: SignedInRequest, pk: UUID) -> HttpResponse:
    event = fetch(Event, pk, request.user, Role.SCOREKEEPER)
    form = TeamForm(posted(request), event)
    form.initial = {"kind": request.GET.get("kind", Team.Kind.TEAM)}

    def save() -> HttpResponse:
        details = form.details()
        team = Team(event=event, kind=(kind := details.pop("kind")))
        form.create_once(request, Team, rankings.save_team, team, **details)
        return redirect(f"{request.path}?kind={kind}")

    standings = standings_of(event)
    listed = sorted(
        (row for kind in Team.Kind.values for row in standings.of_teams(kind)),
        key=lambda row: alphabetical(row.name),
    )
    return desk_form(request, event, "more", "teams", form, save, teams=listed)


def team(request: SignedInRequest, pk: UUID) -> HttpResponse:
    team = fetch(Team, pk, request.user, Role.SCOREKEEPER)
    form = TeamForm(posted(request), team.event, team)
    save = save_and_redirect(form, partial(rankings.save_team, team), "teams", team.event_id)
    return desk_form(request, team.event, "more", "team", form, save, team=team)


@never_cache
def line_ups(request: SignedInRequest, pk: UUID) -> HttpResponse:
    event = fetch(Event.objects.exclude(division=None), pk, request.user, Role.SCOREKEEPER)
    form = LineUpsForm(posted(request), list(event.teams.exclude(league_team=None)))

    def save() -> HttpResponse:
        with event_lock(event):
            named = [(team, form.players_in(event.club, own), own[0].name) for team, own in form.rows]
            rankings.line_up_all(named)
        return redirect("desk", pk)

    known, following = known_names(event.club), event.series.count() + 1
    return desk_form(request, event, "check_in", "line_ups", form, save, known=known, following=following)


@never_cache
def lots(request: SignedInRequest, pk: UUID) -> HttpResponse:
    event = fetch(Event, pk, request.user, Role.SCOREKEEPER)
    if request.method == "POST":
        with refusal_as_message(request):
            rulings.record_lot(event, author=request.user, order=_order(request), draw="draw" in request.POST)
        return redirect("lots", pk)
    standings = standings_of(event)
    names: dict[object, str] = {at: each.name for at, each in standings.entrants.items()}
    names |= {str(team.pk): team.name for team in standings.teams}
    context: dict[str, Any] = {
        "ties": [
            (tie[0].rank, [(str(line.who), names[line.who]) for line in tie])
            for tie in standings.ties[:_TIES_SHOWN]
        ],
        "lots": [
            (lot, [names.get(who, "?") for who in lot.order]) for lot in event.lots.select_related("author")
        ],
    }
    return desk_page(request, event, "more", "lots", **context)


def _order(request: SignedInRequest) -> list[int | str]:
    tied, places = request.POST.getlist("who"), request.POST.getlist("place")
    if "draw" not in request.POST:
        by_place = dict(zip(map(str.strip, places), tied, strict=False))
        if by_place.keys() != {str(at) for at in range(1, len(tied) + 1)}:
            raise Refused("invalid", "place", _("Give each a different place, from 1."))
        tied = [by_place[str(at)] for at in range(1, len(tied) + 1)]
    return [int(who) if is_a_number(who) else who for who in tied]


remove_ranking = post_action(Ranking, rankings.remove_ranking, then="rankings", then_with="event_id")
remove_team = post_action(Team, rankings.remove_team, then="teams", then_with="event_id")
withdraw_lot = post_action(Lot, rulings.withdraw_lot, then="lots", then_with="event_id", need=Role.OWNER)
