"""The one place that decides who sees and changes a club's things."""

from typing import Any, TypeVar
from uuid import UUID

from django.core.exceptions import PermissionDenied, ValidationError
from django.db.models import Model, QuerySet
from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from clubs.models import Club, Membership, Role, User

Owned = TypeVar("Owned", bound=Model)


class SignedInRequest(HttpRequest):
    user: User


def clubs_of(user: User) -> QuerySet[Club]:
    return Club.objects.filter(memberships__user=user)


def role_in(club_id: UUID, user: User) -> Role:
    """To an outsider, a club and all that is in it do not exist."""
    role = Membership.objects.filter(club_id=club_id, user=user).values_list("role", flat=True).first()
    if role is None:
        raise Http404
    return Role(role)


def require(club_id: UUID, user: User, need: Role) -> None:
    if not role_in(club_id, user).includes(need):
        raise PermissionDenied(_("This needs the role “%(role)s” in the club.") % {"role": need.label})


def fetch(rows: type[Owned] | QuerySet[Owned], pk: object, user: User, need: Role = Role.MEMBER) -> Owned:
    """The row with this id, if the user has the role in the club that it belongs to."""
    try:
        row: Any = get_object_or_404(rows, pk=pk)
    except ValidationError:
        raise Http404 from None
    require(row.club_id, user, need)
    found: Owned = row
    return found


def abilities(club_id: UUID, user: User) -> dict[str, bool]:
    """For templates, which offer only what will be allowed."""
    role = role_in(club_id, user)
    return {"keeps_score": role.includes(Role.SCOREKEEPER), "is_owner": role.includes(Role.OWNER)}
