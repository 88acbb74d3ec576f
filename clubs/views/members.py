"""The owner's pages: the club's name, who has which role, and invitations."""

from functools import partial
from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache

from clubs import accounts, services
from clubs.access import SignedInRequest, fetch
from clubs.buttons import post_action
from clubs.forms import ClubForm, MemberForm, RoleForm
from clubs.models import Club, Invitation, Membership, Role
from core.links import with_qr_code
from core.pages import form_page, posted, redirect_with_secret, save_and_redirect, secret_to_show

WORK = "page"


@never_cache
def members(request: SignedInRequest, pk: UUID) -> HttpResponse:
    club = fetch(Club, pk, request.user, Role.OWNER)
    form = RoleForm(posted(request))

    def save() -> HttpResponse:
        invitation, path = accounts.invite(club, role=form.cleaned_data["role"], inviter=request.user)
        return redirect_with_secret(request, reverse("invitation", args=[invitation.pk]), path)

    context = {
        "memberships": club.memberships.select_related("user", "player"),
        "invitations": accounts.open_invitations().filter(club=club),
    }
    return form_page(request, "clubs/members.html", form, save, club=club, **context)


@never_cache
def invitation(request: SignedInRequest, pk: UUID) -> HttpResponse:
    invitation = fetch(Invitation, pk, request.user, Role.OWNER)
    if not (path := secret_to_show(request)):
        return redirect("members", invitation.club_id)
    context = {"club": invitation.club, "invitation": invitation, "link": with_qr_code(request, path)}
    return render(request, "clubs/invitation.html", context)


def member(request: SignedInRequest, pk: UUID) -> HttpResponse:
    membership = fetch(Membership, pk, request.user, Role.OWNER)
    form = MemberForm(posted(request), initial={"role": membership.role, "player": membership.player_id})
    form.offering(player=membership.club.players.all())

    def save() -> HttpResponse:
        if "remove" in request.POST:
            services.change_role(membership, role=None)
        else:
            services.change_member(membership, **form.cleaned_data)
        return (
            redirect("home") if membership.user == request.user else redirect("members", membership.club_id)
        )

    return form_page(request, "clubs/member.html", form, save, club=membership.club, membership=membership)


def rename_club(request: SignedInRequest, pk: UUID) -> HttpResponse:
    club = fetch(Club, pk, request.user, Role.OWNER)
    form = ClubForm(posted(request), initial={"name": club.name})
    save = save_and_redirect(form, partial(services.rename_club, club), club)
    return form_page(request, "clubs/rename_club.html", form, save, club=club)


withdraw_invitation = post_action(
    Invitation, Invitation.delete, then="members", then_with="club_id", need=Role.OWNER
)
