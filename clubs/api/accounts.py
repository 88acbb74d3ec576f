"""The caller's own account and tokens."""

from typing import Any

from django.contrib.auth import update_session_auth_hash
from django.http import Http404
from django.utils.translation import gettext as _
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from clubs import accounts
from clubs.access import fetch, find
from clubs.forms import PasswordForm
from clubs.models import Club, Token
from core.api.base import Endpoint, takes
from core.api.bodies import Body, flag, id_field, name_field, password_field
from core.api.filters import NameFilters, by_id, whether
from core.errors import Refused

WORK = "password"


class NewTokenSerializer(Body):
    name = name_field(help_text="Which app it is for.")
    club = id_field(required=False, allow_null=True, help_text="Limits it to this club.")
    sheet = id_field(
        required=False, allow_null=True, help_text="Limits it to reading and keeping this sheet."
    )
    read_only = flag(default=False)  # type: ignore[assignment]
    password = password_field(
        default="",
        allow_blank=True,
        help_text="Only the first account needs it, for an unlimited token, in a browser.",
    )


class TokenSerializer(serializers.Serializer):
    id = serializers.CharField()
    name = serializers.CharField()
    user = serializers.CharField(help_text="The name of the account.")
    club = serializers.CharField(source="club_id", allow_null=True)
    sheet = serializers.CharField(allow_null=True)
    read_only = serializers.BooleanField()  # type: ignore[assignment]
    created = serializers.DateTimeField()


class IssuedTokenSerializer(TokenSerializer):
    token = serializers.CharField(help_text="Shown only now.")


class TokenFilters(NameFilters):
    club = by_id()
    sheet = by_id()
    read_only = whether()  # type: ignore[assignment]


class PasswordSerializer(Body):
    old_password = password_field()
    new_password = password_field()


class Tokens(Endpoint):
    serializer_class = TokenSerializer
    filters = TokenFilters

    def get(self, request: Request) -> Response:
        """The caller's tokens, without their secrets."""
        return self.page(self.user.tokens.all())

    @takes(NewTokenSerializer, gives=IssuedTokenSerializer, status=(201,))
    def post(self, request: Request) -> Response:
        """Makes a token. One that is limited itself can make none."""
        body = self.read()
        scope = self._scope(body.pop("club", None), body.pop("sheet", None))
        secret = accounts.issue_own_token(self.user, **body, **scope)
        return Response({**TokenSerializer(accounts.find_token(secret)).data, "token": secret}, 201)

    def _scope(self, club_id: str | None, sheet_id: str | None) -> dict[str, Any]:
        club = fetch(Club, club_id, self.user) if club_id else None
        if not sheet_id:
            return {"club": club}
        sheet = fetch(accounts.token_sheets().visible_to(self.user), sheet_id, self.user)
        if club not in (None, sheet.club):
            raise Refused("not_in_club", "sheet", _("This sheet belongs to another club."))
        return {"club": sheet.club, "sheet": sheet.pk}


class OneToken(Endpoint):
    def delete(self, request: Request, pk: str) -> None:
        """Revokes it."""
        find(self.user.tokens.all(), pk).delete()


class CurrentToken(Endpoint):
    serializer_class = TokenSerializer

    def get(self, request: Request) -> Response:
        """Whose token this is, and what it is limited to."""
        return self.answer(self._token())

    def delete(self, request: Request) -> None:
        """Revokes the token that is sent."""
        self._token().delete()

    def _token(self) -> Token:
        token: Token | None = self.user.token
        if token is None:
            raise Http404
        return token


class Password(Endpoint):
    @takes(PasswordSerializer)
    def put(self, request: Request) -> None:
        """Changes the password. Other browsers are signed out; tokens stay."""
        body = self.read()
        twice = dict.fromkeys(("new_password1", "new_password2"), body["new_password"])
        form = PasswordForm(self.user, {"old_password": body["old_password"], **twice})
        if not form.is_valid():
            raise serializers.ValidationError(
                {name.rstrip("12"): list(map(str, each)) for name, each in form.errors.items()}
            )
        form.save()
        if self.user.token is None:
            update_session_auth_hash(request, self.user)
