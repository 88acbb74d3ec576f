"""Who may act for a member club, a team or a match: by a role, by a link, or as an invited club's owner."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import timedelta
from functools import wraps
from typing import Any
from uuid import UUID

from django.contrib.auth.views import redirect_to_login
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from rest_framework.exceptions import AuthenticationFailed

from clubs.access import find, has_role, require
from clubs.models import Role, User
from core.pages import View, open_to_anyone
from core.secrets import SECRET_LENGTH
from scoring.lists.remembered import set_cookie
from tournaments.models import Event, LeagueTeam, Link, MemberClub

LINKS_COOKIE = "links"
_MOST_LINKS = 30  # in one browser; the oldest makes room
_REMEMBERED = timedelta(days=365)


@dataclass(frozen=True)
class Visitor:
    """The `acting_for` methods return the author to record, or None. They ignore roles in the federation."""

    user: User | None
    links: list[Link]

    def has_role(self, club: UUID, need: Role) -> bool:
        return has_role(club, self.user, need)

    def author(self, club: UUID, need: Role, delegate: User | None = None) -> User:
        """Returns the user who has that role in the club, or else the `delegate`. Otherwise it refuses."""
        if delegate and not self.has_role(club, need):
            return delegate
        require(club, self.user, need)
        assert self.user
        return self.user

    def owns(self, member_club: MemberClub) -> bool:
        """Tells whether the user owns the invited club of this installation."""
        return has_role(member_club.local_club_id, self.user, Role.OWNER)

    def acting_for_club(self, member_club: MemberClub | None, event: Event | None = None) -> User | None:
        """A link that was made for one event counts only if that `event` is asked about."""
        if member_club is None:
            return None
        if self.owns(member_club):
            return self.user
        own = (each for each in self.links if each.member_club_id == member_club.pk)
        return next((each.author for each in own if each.event in (None, event)), None)

    def acting_for_team(self, team: LeagueTeam) -> User | None:
        own = (each.author for each in self.links if each.league_team_id == team.pk)
        return next(own, None) or self.acting_for_club(team.member_club)

    def acting_for_any(self, teams: Iterable[LeagueTeam]) -> User | None:
        return next(filter(None, map(self.acting_for_team, teams)), None)

    def acting_as_host(self, event: Event) -> User | None:
        own = (each for each in self.links if (each.job, each.event_id) == (Link.Job.HOST, event.pk))
        return next((each.author for each in own), None)


def all_links() -> QuerySet[Link]:
    return Link.objects.select_related("author", "event__division__league", "league_team__division__league")


def visitor_with(user: object, codes: Iterable[str] = ()) -> Visitor:
    """A request with a link's token comes as that link's name-only author, and has no account."""
    if isinstance(user, User) and not user.is_active:
        own = all_links().filter(author=user).first()
        if own is None or own.has_ended:
            raise AuthenticationFailed(_("This link has ended."))
        return Visitor(None, [own])
    held = [each for each in all_links().filter(code__in=list(codes)) if not each.has_ended]
    return Visitor(user if isinstance(user, User) else None, held)


def remember(link: Link, request: HttpRequest, response: HttpResponse) -> HttpResponse:
    """Adds the link to those that this browser holds."""
    codes = [link.code, *(code for code in _codes(request) if code != link.code)][:_MOST_LINKS]
    set_cookie(request, response, LINKS_COOKIE, ".".join(codes), max_age=_REMEMBERED)
    return response


def with_visitor(view: View) -> View:
    """Opens a page to people without an account. The view gets the Visitor, and must check what it may do."""

    @open_to_anyone
    @wraps(view)
    def page(request: HttpRequest, **route: Any) -> HttpResponse:
        try:
            return view(request, visitor_with(request.user, _codes(request)), **route)
        except Http404:
            if request.user.is_authenticated:
                raise
            if LINKS_COOKIE in request.COOKIES:
                return render(request, "tournaments/federation/link_closed.html", status=404)
            return redirect_to_login(request.get_full_path())

    return page


def _codes(request: HttpRequest) -> list[str]:
    sent = request.COOKIES.get(LINKS_COOKIE, "").split(".", _MOST_LINKS)
    return [code for code in sent if len(code) == SECRET_LENGTH and code.isascii() and code.isalnum()]


def admitted_club(visitor: Visitor, pk: object, need: Role) -> MemberClub:
    member_club = find(MemberClub, pk)
    visitor.author(member_club.club_id, need, visitor.acting_for_club(member_club))
    return member_club
