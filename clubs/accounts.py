"""How people and programs get in: invitations and API tokens."""

from datetime import timedelta
from importlib import import_module
from typing import Any, Protocol
from uuid import UUID

from django.conf import settings
from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.db import transaction
from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from clubs.models import NAME_ONLY, Club, Invitation, Membership, Role, Token, User, record_change
from core.errors import Conflict, Refused
from core.prepared import prepared_objects
from core.quotas import Quota
from core.rates import Rate
from core.secrets import digest, new_secret

INVITATION_LIFE = timedelta(days=14)
TOKENS = Quota(500, gettext_lazy("An account can have up to %(most)s tokens. Revoke one first."))
INVITATIONS = Quota(500, gettext_lazy("A club can have up to %(most)s open invitations. Withdraw one first."))
NEW_ACCOUNTS = Rate("new_accounts", most=30, minutes=60)  # for each address
_TOGETHER = timedelta(minutes=1)  # of servers that start together, each prints a link
_GUESSED = Rate("password_again", most=10, minutes=15)  # for each password
_tokens = prepared_objects(Token, "digest", "user")  # every request of an app asks


def people() -> QuerySet[User]:
    """Those who can sign in, the first account first. A user made for a token cannot."""
    return User.objects.exclude(password__startswith=UNUSABLE_PASSWORD_PREFIX).order_by("pk")


def is_sign_up_open() -> bool:
    """The first account owns the installation, so that one always needs its link."""
    return settings.OPEN_SIGN_UP and people().exists()


def confirm_password(user: User, typed: str) -> None:
    """Counted, or a phone left on the table could be used to guess it."""
    _GUESSED.count(user.password)
    if not user.check_password(typed):
        raise Refused("wrong_password", "password", _("This is not your password."))


def invite(club: Club | None, *, role: str, inviter: User | None) -> tuple[Invitation, str]:
    """The invitation and the path of its link, which is not stored and cannot be shown again."""
    if club:
        INVITATIONS.check(open_invitations().filter(club=club))
    secret = new_secret()
    invitation = Invitation.objects.create(
        club=club, role=role, inviter=inviter, digest=digest(secret), expires=timezone.now() + INVITATION_LIFE
    )
    return invitation, reverse("join", args=[secret])


@transaction.atomic
def first_account_path() -> str | None:
    """A new link while nobody can sign in. Those of earlier starts stop working."""
    Invitation.objects.filter(club=None, created__lt=timezone.now() - _TOGETHER).delete()
    return None if people().exists() else invite(None, role=Role.OWNER, inviter=None)[1]


def open_invitations() -> QuerySet[Invitation]:
    return Invitation.objects.filter(expires__gt=timezone.now())


def find_invitation(secret: str) -> Invitation | None:
    return open_invitations().filter(digest=digest(secret)).first()


@transaction.atomic
def accept(invitation: Invitation, *, user: User) -> None:
    """Saves the user if new. The first account also takes over clubs that have nobody, such as the demo."""
    # Of two people with the same link, only one deletes it.
    used = Invitation.objects.filter(**{"pk": invitation.pk} if invitation.club else {"club": None})
    if not used.delete()[0]:
        raise Conflict("invitation_used", "invitation", _("This link has already been used."))
    if user.pk is None:
        user.save()
    if invitation.club is None:  # marked, so that the installation never passes to whoever came second
        user.is_superuser = True
        user.save(update_fields=["is_superuser"])
    orphans = Club.objects.filter(memberships=None, hidden_since=None)
    for club in [invitation.club] if invitation.club else orphans:
        membership, _new = club.memberships.get_or_create(user=user, defaults={"role": invitation.role})
        if Role(invitation.role).includes(Role(membership.role)):
            Membership.objects.filter(pk=membership.pk).update(role=invitation.role)
        record_change([club])


@transaction.atomic
def user_for_token(name: str) -> User:
    """Creates the user, without a password, if there is none."""
    name = User.normalize_username(name)
    return User.objects.called(name) or User.objects.create_user(name)


def issue_own_token(user: User, *, password: str = "", **scope: Any) -> str:
    """The first account's unlimited token opens the backups, so a cookie alone must not make one."""
    TOKENS.check(user.tokens.all())
    is_limited = any(scope.get(limit) for limit in ("club", "sheet", "read_only"))
    if user.is_superuser and user.token is None and not is_limited:
        if not password:
            message = _("This token would also open the backups. Please confirm with your password.")
            raise Refused("wrong_password", "password", message)
        confirm_password(user, password)
    return issue_token(user, **scope)


def issue_token(
    user: User,
    *,
    name: str = "",
    club: Club | None = None,
    sheet: UUID | None = None,
    read_only: bool = False,
) -> str:
    """The token, which is not stored and cannot be shown again. A `sheet` comes with its club."""
    secret = new_secret()
    Token.objects.create(
        user=user, name=name, digest=digest(secret), club=club, sheet=sheet, read_only=read_only
    )
    return secret


def find_token(secret: str) -> Token | None:
    """A name-only user is inactive, but has a token if it is the author for a link's holder."""
    token = next(iter(_tokens(digest(secret))), None)
    return token if token and (token.user.is_active or token.user.username.startswith(NAME_ONLY)) else None


class TokenSheets(Protocol):
    """A token can be limited to one sheet, and the app that keeps sheets says which there are."""

    def visible_to(self, user: User) -> QuerySet[Any]: ...

    def still_open(self, user: User) -> QuerySet[Any]: ...

    def labels(self, sheets: QuerySet[Any]) -> dict[Any, str]: ...


def token_sheets() -> TokenSheets:
    return import_module(settings.TOKEN_SHEETS)
