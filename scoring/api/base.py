"""Endpoints that a table may call with its code as the Bearer token."""

from collections.abc import Callable
from typing import Any

from django.contrib.auth.models import AnonymousUser
from drf_spectacular.authentication import TokenScheme
from rest_framework.authentication import SessionAuthentication
from rest_framework.permissions import BasePermission
from rest_framework.request import Request
from rest_framework.response import Response

from clubs.access import fetch
from clubs.api.authentication import BearerToken
from clubs.models import Role
from core.api.base import Endpoint
from core.api.bodies import Body
from core.secrets import SECRET_LENGTH
from scoring.access import SheetAccess, access_by_code, sheet_access
from scoring.api.answers import corrected_answer
from scoring.games import CARD_GAMES, GameTable
from scoring.models import Sheet
from scoring.selectors import sheet_by_code
from scoring.services.journal import Author, WriteResult


class TokenOrTableCode(BearerToken):
    def authenticate_credentials(self, key: str) -> tuple[Any, Any]:
        """A table's code is shorter than a token, so either takes one query."""
        if len(key) != SECRET_LENGTH and key.isalnum() and (sheet := sheet_by_code(key)):
            return AnonymousUser(), sheet
        return super().authenticate_credentials(key)


class TokenOrTableCodeScheme(TokenScheme):  # type: ignore[no-untyped-call]
    target_class = "scoring.api.base.TokenOrTableCode"
    name = "tokenOrTableCode"
    priority = 1


class IsAuthenticatedOrHasTableCode(BasePermission):
    def has_permission(self, request: Request, view: object) -> bool:
        return request.successful_authenticator is not None


class TableEndpoint(Endpoint):
    authentication_classes = [TokenOrTableCode, SessionAuthentication]
    permission_classes = [IsAuthenticatedOrHasTableCode]

    def readable_sheet(self, pk: str) -> Sheet:
        return self.access_to(pk).sheet

    def writable_sheet(self, pk: str) -> tuple[Sheet, Author]:
        access = self.access_to(pk)
        return access.sheet, access.require_author()

    def managed_sheet(self, pk: str, need: Role = Role.SCOREKEEPER) -> tuple[Sheet, Author]:
        """Admits this role in the sheet's club. A table code will do only for a guest list."""
        if isinstance(self.request.auth, Sheet) and self.request.auth.is_guest_list:
            return self.writable_sheet(pk)
        return fetch(Sheet, pk, self.user, need), self.user

    def correct(self, pk: str, service: Callable[..., WriteResult]) -> Response:
        """Hands the sheet and the body to the service, and answers with the corrected sheet."""
        sheet, author = self.writable_sheet(pk)
        return Response(corrected_answer(service(sheet, author=author, **self.read()).state, author))

    def access_to(self, pk: str) -> SheetAccess:
        own = self.request.auth
        return (
            access_by_code(pk, own) if isinstance(own, Sheet) else sheet_access(pk, self.request.user, None)
        )


def with_facts(name: str, base: type[Body]) -> GameTable[type[Body]]:
    """Returns, for each game, a serializer with the fields of `base` and that game's facts."""
    return GameTable(
        {
            key: type(name.format(game.schema_name), (base, game.facts_serializer), {})
            for key, game in CARD_GAMES.items()
        }
    )
