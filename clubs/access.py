"""The one place that decides who sees and changes a club's things."""

from collections.abc import Iterable
from typing import Any, TypeVar
from uuid import UUID

from django.core.exceptions import PermissionDenied, ValidationError
from django.db.models import Manager, Model, QuerySet
from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from clubs.models import Club, Membership, Player, Role, User
from core.errors import Refused
from core.prepared import prepared

Owned = TypeVar("Owned", bound=Model)


class SignedInRequest(HttpRequest):
    user: User


def clubs_of(user: User) -> QuerySet[Club]:
    clubs = Club.objects.filter(memberships__user=user)
    return clubs.filter(pk=user.grant.club) if user.grant and user.grant.club else clubs


@prepared
def _roles(club: UUID, user: int) -> QuerySet[Membership, Any]:
    return Membership.objects.filter(club=club).filter(user=user).order_by().values_list("role")


def role_or_none(club_id: UUID | None, user: object) -> Role | None:
    """With a limited token, no more than its grant."""
    if not club_id or not isinstance(user, User) or (user.grant and user.grant.club not in (None, club_id)):
        return None
    role = next((Role(name) for [name] in _roles(UUID(str(club_id)), user.pk)), None)
    return user.grant.role if role and user.grant and role.includes(user.grant.role) else role


def has_role(club_id: UUID | None, user: object, need: Role) -> bool:
    role = role_or_none(club_id, user)
    return bool(role and role.includes(need))


def check_role(role: Role | None, need: Role) -> None:
    """To an outsider, a club and all that is in it do not exist."""
    if role is None:
        raise Http404
    if not role.includes(need):
        raise PermissionDenied(_("This needs the role “%(role)s” in the club.") % {"role": need.label})


def require(club_id: UUID | None, user: User | None, need: Role) -> None:
    check_role(role_or_none(club_id, user), need)


def require_installations_owner(user: User) -> None:
    """The first account. To own a club is not enough for what concerns all clubs."""
    if not user.is_superuser:
        raise Http404


def find(rows: type[Owned] | QuerySet[Owned], pk: object) -> Owned:
    """Whoever calls this decides who may see the row."""
    try:
        return get_object_or_404(rows, pk=pk)
    except ValidationError:
        raise Http404 from None


def fetch(rows: type[Owned] | QuerySet[Owned], pk: object, user: User, need: Role = Role.MEMBER) -> Owned:
    """The row with this id, if the user has the role in the club that it belongs to."""
    row: Any = find(rows, pk)
    require(row.club_id, user, need)
    found: Owned = row
    return found


def own(rows: QuerySet[Owned], ids: Iterable[str], field: str) -> list[Owned]:
    """The rows that a request names. The refusal is the same whether an id is another club's or nobody's."""
    wanted = [(text, _uuid(text)) for text in ids]
    found = rows.in_bulk([pk for _text, pk in wanted if pk])
    for text, pk in wanted:
        if pk not in found:
            message = _("This club has nothing with the id “%(id)s”.") % {"id": text[:40]}
            raise Refused("not_in_club", field, message)
    return [found[pk] for _text, pk in wanted]


def with_own(body: dict[str, Any], **rows: QuerySet | Manager) -> dict[str, Any]:
    """The body, with rows in place of the id or the list of ids in each of these fields that is filled."""
    found = dict(body)
    for field, known in rows.items():
        if isinstance(named := body.get(field), list):
            found[field] = own(known.all(), named, field)
        elif named is not None:
            [found[field]] = own(known.all(), [named], field)
    return found


def abilities(club_id: UUID | None, user: object) -> dict[str, bool]:
    """For templates, which offer only what will be allowed."""
    role = role_or_none(club_id, user)
    return {
        "is_member": role is not None,
        "keeps_score": bool(role and role.includes(Role.SCOREKEEPER)),
        "keeps_cash": bool(role and role.includes(Role.TREASURER)),
        "is_owner": role == Role.OWNER,
    }


def own_player(club_id: UUID | None, user: object) -> Player | None:
    """Returns the player to whom an owner has tied this account in the club."""
    if not isinstance(user, User) or not has_role(club_id, user, Role.MEMBER):
        return None
    return Player.objects.filter(club=club_id, memberships__user=user).first()


def _uuid(text: str) -> UUID | None:
    try:
        return UUID(text)
    except ValueError:
        return None
