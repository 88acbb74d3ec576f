"""Decides who may see or write a sheet: its club's members, and whoever has its table code."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import wraps
from typing import Any
from uuid import UUID

from django.contrib.auth.views import redirect_to_login
from django.core.signing import Signer
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, render
from django.utils.crypto import constant_time_compare

from clubs.access import check_role, find, role_or_none
from clubs.models import Role, User
from core.pages import View, open_to_anyone
from scoring.models import DiscardedSheet, Sheet
from scoring.selectors import sheet_by_id
from scoring.services.journal import Author, ForwardedAuthor, TableCodeAuthor, user_of
from scoring.signals import delegate_asked

TABLE_COOKIE = "table"


@dataclass(frozen=True)
class SheetAccess:
    sheet: Sheet
    role: Role | None
    author: Author
    code: str | None = None  # as the visitor has sent it: the table's, or that of a link

    @property
    def has_table_code(self) -> bool:
        """A captain writes as the table does, but must not learn a code that would outlive his link."""
        return self.at_the_table and bool(self.code) and self.code == self.sheet.table_code

    @property
    def at_the_table(self) -> bool:
        return isinstance(self.author, TableCodeAuthor)

    @property
    def is_in_charge(self) -> bool:
        """Says whether this is the club's desk, or somebody who has a guest list's table code."""
        return self.role.includes(Role.SCOREKEEPER) if self.role else self.sheet.is_guest_list

    @property
    def is_delegate(self) -> bool:
        """Says whether this is somebody without a role, such as a host, whose entries count at once."""
        return self.role is None and isinstance(self.author, User)

    def require_author(self) -> Author:
        """Returns the author for a change, or raises if this visitor may only read."""
        return _require_scorekeeper(self.role, self.author)

    def context(self) -> dict[str, Any]:
        """Returns the flags by which templates offer only what will be allowed."""
        at_desk = bool(self.role and self.role.includes(Role.SCOREKEEPER))
        return {
            "sheet": self.sheet,
            "club": self.sheet.club if self.role else None,
            "at_desk": at_desk,
            "at_the_table": self.at_the_table,
            "has_table_code": self.has_table_code,
            "in_charge": self.is_in_charge,
            "keeps_score": self.is_in_charge
            or self.is_delegate
            or (self.at_the_table and not self.sheet.counts),
            "is_owner": self.role == Role.OWNER,
        }


def sheet_access(pk: object, user: object, code: str | None) -> SheetAccess:
    sheet = (isinstance(pk, UUID) and sheet_by_id(pk)) or find(Sheet, pk)
    return SheetAccess(sheet, *_admit(sheet, user, code), code)


def writing_author(sheet: Sheet | DiscardedSheet, user: object, code: str | None) -> Author:
    """Returns the author for a change, also to a discarded sheet that a phone still has deals for."""
    return _require_scorekeeper(*_admit(sheet, user, code))


def _require_scorekeeper(role: Role | None, author: Author) -> Author:
    """Whoever was admitted without a role has the table code, or is a delegate."""
    if role and not isinstance(author, TableCodeAuthor):
        check_role(role, Role.SCOREKEEPER)
    return author


def _admit(sheet: Sheet | DiscardedSheet, user: object, code: str | None) -> tuple[Role | None, Author]:
    known = user if isinstance(user, User) else None
    role = role_or_none(sheet.club_id, known)
    if isinstance(sheet, Sheet) and sheet.has_expired:
        raise Http404
    has_code = code and sheet.table_code and constant_time_compare(code, sheet.table_code)
    if has_code and role in (None, Role.MEMBER):
        # A guest list records no account, so that its link gives away nobody's name.
        return role, TableCodeAuthor(str(code), known if sheet.club_id else None)
    if isinstance(sheet, Sheet) and role in (None, Role.MEMBER) and (known or code):
        answers: list[Any] = delegate_asked.send(Sheet, sheet=sheet, user=known, code=code)
        if delegate := next((author for _receiver, author in answers if author), None):
            return None, delegate
    if role is None:
        raise Http404
    return role, known


def access_by_code(pk: str, own: Sheet) -> SheetAccess:
    """Admits a caller who has nothing but the table code of the sheet `own`."""
    if pk != str(own.pk) or own.has_expired:
        raise Http404
    return SheetAccess(own, None, TableCodeAuthor(str(own.table_code)), own.table_code)


def with_sheet_access(view: View) -> View:
    """Checks access by role or table code, and passes the view a SheetAccess in place of the sheet's id."""

    @open_to_anyone
    @wraps(view)
    def page(request: HttpRequest, pk: UUID, **route: Any) -> HttpResponse:
        code = request.COOKIES.get(TABLE_COOKIE)
        try:
            access = sheet_access(pk, request.user, code)
        except Http404:
            with suppress(Http404):
                _admit(find(DiscardedSheet, pk), request.user, code)
                return render(request, "scoring/discarded.html", status=404)
            if code:
                return render(request, "scoring/code_revoked.html", status=404)
            if request.user.is_authenticated:
                raise
            return redirect_to_login(request.get_full_path())
        return view(request, access, **route)

    return page


def with_desk_access(need: Role) -> Callable[[View], View]:
    """Works like `with_sheet_access`, but needs this role. A table code will do only for a guest list."""

    def decorate(view: View) -> View:
        @with_sheet_access
        @wraps(view)
        def page(request: HttpRequest, access: SheetAccess, **route: Any) -> HttpResponse:
            if not access.sheet.is_guest_list:
                if not request.user.is_authenticated:
                    return redirect_to_login(request.get_full_path())
                check_role(access.role, need)
            return view(request, access, **route)

        return page

    return decorate


def watched_sheet(code: str) -> Sheet:
    sheet = get_object_or_404(Sheet, watch_code=code)
    if sheet.has_expired:
        raise Http404
    return sheet


def author_signature(sheet: Sheet, user: object) -> str:
    """Signs who is entering deals, so that a queued deal cannot be sent in another user's name."""
    return Signer(salt="scoring.offline.credit").signature(f"{sheet.pk}:{user}")


def queued_author(sheet: Sheet, sender: Author, sent: QueryDict) -> Author:
    present = user_of(sender)
    own = str(present.pk) if present else ""
    entered_by = sent.get("user", own)
    if entered_by == own or not isinstance(sender, User | TableCodeAuthor):
        return sender
    is_proved = entered_by and constant_time_compare(
        sent.get("proof", ""), author_signature(sheet, entered_by)
    )
    user = User.objects.filter(pk=entered_by).first() if is_proved else None
    return ForwardedAuthor(sender, user, by_table=not entered_by)
