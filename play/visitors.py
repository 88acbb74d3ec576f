"""Who is asking: an account, a guest known by the session, or a stranger."""

from functools import wraps
from typing import Any
from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse

from clubs.models import User
from core.pages import View, open_to_anyone
from core.rates import Rate
from play.match import Match
from play.models import Profile
from play.services import profiles

GUEST, SHARED_TABLE = "guest", "shared_table"  # in the session


# Enough for a hall of a hundred phones behind one address, each starting a game every six minutes.
NEW_GAMES = Rate("new_games", most=1000, minutes=60)


def find_profile(request: HttpRequest) -> Profile | None:
    if isinstance(request.user, User):
        return Profile.objects.filter(user=request.user).first()
    return _guest(request)


def ensure_profile(request: HttpRequest) -> Profile:
    """The visitor's profile, which is made if need be."""
    if isinstance(request.user, User):
        return profiles.profile_of(request.user)
    NEW_GAMES.count_guest(request)
    profile = _guest(request) or Profile.objects.create()
    request.session[GUEST] = str(profile.pk)  # also renews the cookie
    return profile


def seat_at(match: Match, request: HttpRequest) -> int:
    """To anyone without a seat, a table does not exist."""
    user, guest = request.user.pk, request.session.get(GUEST)
    for chair in match.chairs:
        if chair.profile and chair.profile.user_id == user and (user or str(chair.profile_id) == guest):
            return chair.seat
    raise Http404


def with_seat(view: View) -> View:
    """Passes the view the table and the visitor's seat at it, in place of the table's id."""

    @open_to_anyone
    @wraps(view)
    def page(request: HttpRequest, pk: UUID, **route: Any) -> HttpResponse:
        match = Match.load(pk)
        return view(request, match, seat_at(match, request), **route)

    return page


def remember_table(request: HttpRequest, match: Match) -> None:
    """Every other page then keeps the seat, and says when the others wait."""
    pk = str(match.table.pk)
    if len(match.people) > 1 and not match.table.finished and request.session.get(SHARED_TABLE) != pk:
        request.session[SHARED_TABLE] = pk


def forget_table(request: HttpRequest, pk: UUID) -> None:
    if request.session.get(SHARED_TABLE) == str(pk):
        del request.session[SHARED_TABLE]


def merge_guest_on_login(request: HttpRequest, user: User, **_details: Any) -> None:
    """Moves a guest's games to the account, on signing in or joining a club."""
    if guest := _guest(request):
        profiles.merge_guest(guest, user)
        del request.session[GUEST]


def _guest(request: HttpRequest) -> Profile | None:
    pk = request.session.get(GUEST)
    return Profile.objects.filter(pk=pk, user=None).first() if pk else None
