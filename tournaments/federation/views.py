"""The pages of a federation's member clubs, and opening a link."""

from functools import partial
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET, require_POST

from clubs.access import SignedInRequest, abilities, clubs_of, fetch, find, require
from clubs.buttons import post_action
from clubs.models import Club, Player, Role
from clubs.services import remove_player
from core.links import public_link, with_qr_code
from core.pages import form_page, open_to_anyone, posted, refusal_as_message, save_and_redirect, way_back
from tournaments.championships.selectors import championships
from tournaments.federation import forms
from tournaments.federation.access import Visitor, admitted_club, all_links, remember, with_visitor
from tournaments.federation.selectors import member_club_of, member_counts, players_of
from tournaments.federation.services import links, member_clubs, players
from tournaments.models import Link, MemberClub

WORK = "page"

_LATEST_CHAMPIONSHIPS = 20


def member_club_list(request: SignedInRequest, pk: UUID) -> HttpResponse:
    club = fetch(Club, pk, request.user, Role.OWNER if request.method == "POST" else Role.MEMBER)
    form = forms.MemberClubForm(posted(request))
    save = save_and_redirect(form, partial(member_clubs.add_member_club, club), "member_clubs", pk)
    context = {"club": club, "counts": member_counts(club).items(), **abilities(pk, request.user)}
    context["championships"] = championships().filter(club=club)[:_LATEST_CHAMPIONSHIPS]
    context["rankings"] = club.seasons.filter(ranked_years__isnull=False)
    context["affiliations"] = club.affiliations.select_related("club")
    return form_page(request, "tournaments/federation/member_clubs.html", form, save, **context)


@with_visitor
def member_club(request: HttpRequest, visitor: Visitor, pk: UUID) -> HttpResponse:
    own = admitted_club(visitor, pk, Role.SCOREKEEPER if request.method == "POST" else Role.MEMBER)
    form, viewer = forms.MemberPlayerForm(posted(request)), abilities(own.club_id, request.user)

    def save() -> HttpResponse:
        player, is_new = players.register_player(own, **form.cleaned_data)
        if not is_new:
            messages.info(request, _("%(name)s is already on the list.") % {"name": player.name})
        return redirect(own)

    acts, link = visitor.acting_for_club(own), own.links.filter(event=None).first()
    context = viewer | {
        "club": own.club if viewer["is_member"] else None,
        "member_club": own,
        "players": players_of(own).order_by("-active", "sort_name"),
        "teams": own.teams.filter(division__league__finished=False).select_related("division__league"),
        "allotments": own.allotments.filter(event__finished=False).order_by("event__played_on"),
        "may_write": viewer["keeps_score"] or acts,
        "is_connected": visitor.owns(own),
        "may_connect": acts and not own.local_club_id,
        "link": viewer["is_owner"] and link_context(request, link),
        "link_form": forms.ClubLinkForm(
            initial={"last_day": (link and not link.has_ended and link.last_day) or None}
        ),
    }
    return form_page(request, "tournaments/federation/member_club.html", form, save, **context)


def edit(request: SignedInRequest, pk: UUID) -> HttpResponse:
    own = fetch(MemberClub, pk, request.user, Role.OWNER)
    form = forms.MemberClubForm(posted(request), initial=vars(own))
    save = save_and_redirect(form, partial(member_clubs.change_member_club, own), own)
    return form_page(request, "tournaments/federation/edit.html", form, save, member_club=own)


@require_POST
def issue_link(request: SignedInRequest, pk: UUID) -> HttpResponse:
    own, form = fetch(MemberClub, pk, request.user, Role.OWNER), forms.ClubLinkForm(request.POST)
    if form.is_valid():
        with refusal_as_message(request):
            links.clubs_link(own, author=request.user, **form.cleaned_data)
    else:
        messages.error(request, str(form.errors["last_day"][0]))
    return redirect(own)


@with_visitor
def connect(request: HttpRequest, visitor: Visitor, pk: UUID) -> HttpResponse:
    """The link is the invitation. Whoever holds it and owns a club here can accept it for that club."""
    own = admitted_club(visitor, pk, Role.OWNER)
    if visitor.user is None:
        return redirect(f"{reverse('sign_in')}?next={request.path}")
    owned = clubs_of(visitor.user).filter(
        pk__in=visitor.user.memberships.filter(role=Role.OWNER).values("club")
    )
    form = forms.ConnectForm(posted(request)).offering(club=owned.exclude(pk=own.club_id))
    save = save_and_redirect(form, lambda club: member_clubs.connect(own, club), own)
    return form_page(request, "tournaments/federation/connect.html", form, save, member_club=own)


@require_POST
def disconnect(request: SignedInRequest, pk: UUID) -> HttpResponse:
    own = find(MemberClub, pk)
    is_theirs = Visitor(request.user, []).owns(own)
    if not is_theirs:
        require(own.club_id, request.user, Role.OWNER)
    back = own.local_club if is_theirs else own
    member_clubs.connect(own, None)
    return redirect(back or own)


def share_players(request: SignedInRequest, pk: UUID) -> HttpResponse:
    own = find(MemberClub, pk)
    if not Visitor(request.user, []).owns(own):
        require(own.club_id, request.user, Role.OWNER)
        return redirect(own)  # no role in the federation opens the invited club's players
    local = fetch(Club, own.local_club_id, request.user, Role.OWNER)
    form = forms.PickPlayersForm(posted(request)).offering(
        players=local.players.filter(guest=False, active=True)
    )

    def save() -> HttpResponse:
        players.share_players(own, list(form.cleaned_data["players"]))
        return redirect(own)

    return form_page(request, "tournaments/federation/share.html", form, save, member_club=own)


@with_visitor
def player(request: HttpRequest, visitor: Visitor, pk: UUID) -> HttpResponse:
    found = find(Player.objects.exclude(club=None), pk)
    own = member_club_of(found)
    visitor.author(found.owning_club.pk, Role.SCOREKEEPER, visitor.acting_for_club(own))
    if own is None:
        return redirect("player", pk)
    form = forms.ChangeMemberPlayerForm(posted(request), initial=vars(found))
    if "remove" in request.POST:
        with refusal_as_message(request):
            remove_player(found)
        return redirect(own)
    save = save_and_redirect(form, partial(players.correct_player, found), own)
    return form_page(request, "tournaments/federation/player.html", form, save, member_club=own, player=found)


remove = post_action(
    MemberClub, member_clubs.remove_member_club, then="member_clubs", then_with="club_id", need=Role.OWNER
)


def landing_page(link: Link) -> str:
    """Returns the page on which the link's holder starts."""
    if link.league_team:
        return link.league_team.get_absolute_url()
    if link.job == Link.Job.HOST:
        return reverse("match", args=[link.event_id])
    assert link.member_club
    if link.event_id:
        return link.member_club.allotments.get(event=link.event_id).get_absolute_url()
    return link.member_club.get_absolute_url()


def link_context(request: HttpRequest, link: Link | None) -> dict[str, object] | None:
    """Returns the `link` that the template federation/link.html shows."""
    if link is None:
        return None
    path = link.get_absolute_url()
    return with_qr_code(request, path) | {"stored": link, "opens_at_home": bool(public_link(request, path))}


@open_to_anyone
@require_GET
def open_link(request: HttpRequest, code: str) -> HttpResponse:
    link = all_links().filter(code=code).first()
    if link is None or link.has_ended:
        return render(request, "tournaments/federation/link_closed.html", status=404)
    return remember(link, request, redirect(landing_page(link)))


@require_POST
def revoke(request: SignedInRequest, pk: UUID) -> HttpResponse:
    link = fetch(Link, pk, request.user, Role.OWNER)
    back = way_back(request, landing_page(link))
    with refusal_as_message(request):
        links.revoke_link(link)
    return redirect(back)
