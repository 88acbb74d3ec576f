from functools import partial
from typing import Any
from uuid import UUID

from django.contrib import auth, messages
from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET

from clubs.access import SignedInRequest, abilities, fetch, find, role_or_none
from clubs.models import Club, Player, Role
from core.pages import form_page, open_to_anyone, posted, save_and_redirect
from exports import downloads
from exports.archive.storing import import_club
from exports.forms import ClosingForm, ClubFileForm, ConfirmationForm
from exports.games import skat_records
from exports.personal import erasure, own_data
from exports.tables.offers import SOURCES
from play import visitors
from play.views.lobby import refusal_as_page

WORK = "slow"
_TEXTS_SHOWN = 50


@open_to_anyone
@require_GET
def tables(request: HttpRequest, pk: UUID, things: str, ending: str = "") -> HttpResponse:
    """One table as a file or, without an ending, the page that lists them. A published one is for anyone."""
    thing = SOURCES[things].model.objects.filter(pk=pk).first()
    role = thing and role_or_none(thing.club_id, request.user)
    if not (role or getattr(thing, "public", False)):
        if request.user.is_authenticated:
            raise Http404
        return redirect_to_login(request.get_full_path())
    if ending:
        return downloads.table_file(things, thing, role, request.GET.get("table"), ending)
    context = {
        "thing": thing,
        "things": things,
        "back": _page_of(thing),
        "offers": downloads.offered(things, thing, role),
        **abilities(thing.club_id, request.user),
    }
    return render(request, "exports/tables.html", context)


def _page_of(thing: Any) -> str:
    return reverse("players", args=[thing.club_id]) if isinstance(thing, Player) else thing.get_absolute_url()


@open_to_anyone
@require_GET
@refusal_as_page
def game_records(request: HttpRequest) -> HttpResponse:
    """Of all the tables at which the visitor sat, or of one."""
    own = skat_records.tables_of(visitors.find_profile(request))
    return downloads.records_file(own, find(own, request.GET["table"]) if "table" in request.GET else None)


@require_GET
def club_file(request: SignedInRequest, pk: UUID) -> HttpResponse:
    return downloads.whole_club(fetch(Club, pk, request.user, Role.OWNER))


def bring_club(request: SignedInRequest) -> HttpResponse:
    form = ClubFileForm(posted(request), request.FILES or None)

    def save() -> HttpResponse:
        club, _is_new = import_club(owner=request.user, **form.cleaned_data)
        message = _("The club is here. Only you can see it: invite the others, and publish its pages again.")
        messages.success(request, message)
        return redirect(club)

    return form_page(request, "exports/bring_club.html", form, save)


def delete_club(request: SignedInRequest, pk: UUID) -> HttpResponse:
    club = fetch(Club, pk, request.user, Role.OWNER)
    form = ConfirmationForm(posted(request)).ask_for(club.name)
    save = save_and_redirect(form, partial(erasure.delete_club, club), "account")
    deleted = _("The club has been deleted.")
    return form_page(request, "exports/delete_club.html", form, save, success=deleted, club=club)


@require_GET
def player_data(request: SignedInRequest, pk: UUID) -> HttpResponse:
    player = fetch(Player, pk, request.user, Role.SCOREKEEPER)
    return downloads.json_file(own_data.of_player(player, request.user), str(player))


@never_cache
def erase_player(request: SignedInRequest, pk: UUID) -> HttpResponse:
    player = fetch(Player, pk, request.user, Role.OWNER)
    form = ConfirmationForm(posted(request)).ask_for(player.name)
    save = save_and_redirect(form, partial(erasure.erase_player, player), "players", player.club_id)
    erased = _("The name has been erased. All results still count.")
    texts = sorted({(each.before, each.after) for each in erasure.texts_about(player)})
    context = {"club": player.club, "texts": texts[:_TEXTS_SHOWN], "more": max(len(texts) - _TEXTS_SHOWN, 0)}
    return form_page(
        request, "exports/erase_player.html", form, save, success=erased, player=player, **context
    )


@require_GET
def account_data(request: SignedInRequest) -> HttpResponse:
    return downloads.json_file(own_data.of_account(request.user), str(request.user))


@never_cache
def close_account(request: SignedInRequest) -> HttpResponse:
    form = ClosingForm(posted(request)).ask_for(request.user.username)

    def save() -> HttpResponse:
        erasure.close_account(request.user, **form.cleaned_data)
        auth.logout(request)
        messages.success(request, _("Your account has been closed."))
        return redirect("sign_in")

    owned = erasure.clubs_owned_alone(request.user)
    return form_page(request, "exports/close_account.html", form, save, owned=owned)
