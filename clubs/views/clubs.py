"""Founding a club, and its players."""

from datetime import timedelta
from functools import partial
from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import ngettext

from clubs import services
from clubs.access import SignedInRequest, abilities, clubs_of, fetch
from clubs.buttons import post_action
from clubs.forms import ClubForm, MergeForm, NewPlayersForm, PlayerForm
from clubs.models import Club, Player, Role
from core.background import send_at_most
from core.pages import form_page, posted, save_and_redirect, way_back

WORK = "page"


def home(request: SignedInRequest) -> HttpResponse:
    send_at_most(timedelta(hours=1), "exports.tidy")
    clubs = clubs_of(request.user)
    if len(clubs) > 1:
        return render(request, "clubs/home.html", {"clubs": clubs})
    return redirect(clubs[0] if clubs else "new_club")


def new_club(request: SignedInRequest) -> HttpResponse:
    form = ClubForm(posted(request))

    def save() -> HttpResponse:
        club = form.create_once(request, Club, services.found_club, owner=request.user, **form.details())
        return redirect("players", club.pk)

    return form_page(request, "clubs/new_club.html", form, save)


def players(request: SignedInRequest, pk: UUID) -> HttpResponse:
    club = fetch(Club, pk, request.user, Role.SCOREKEEPER if request.method == "POST" else Role.MEMBER)
    form = NewPlayersForm(posted(request))

    def add_all() -> Club:
        count = services.add_players(club, form.cleaned_data["names"], is_new=form.other_people)
        added = ngettext("%(count)s player added.", "%(count)s players added.", count)
        messages.success(request, added % {"count": count})
        return club

    def save() -> HttpResponse:
        form.create_once(request, Club, add_all)
        return redirect(club)

    return form_page(request, "clubs/players.html", form, save, club=club, **abilities(pk, request.user))


def player(request: SignedInRequest, pk: UUID) -> HttpResponse:
    player = fetch(Player, pk, request.user, Role.SCOREKEEPER)
    form = PlayerForm(posted(request), initial=vars(player))
    back = way_back(request, "players", player.club_id)
    save = save_and_redirect(form, partial(services.change_player, player), back)
    context = {"club": player.club, "player": player, **abilities(player.club_id, request.user)}
    return form_page(request, "clubs/player.html", form, save, **context)


def merge_player(request: SignedInRequest, pk: UUID) -> HttpResponse:
    player = fetch(Player, pk, request.user, Role.OWNER)
    form = MergeForm(posted(request)).offering(into=player.owning_club.players.exclude(pk=pk))
    save = save_and_redirect(form, partial(services.merge_players, player), "players", player.club_id)
    return form_page(request, "clubs/merge.html", form, save, club=player.club, player=player)


remove_player = post_action(Player, services.remove_player, then="players", then_with="club_id")
