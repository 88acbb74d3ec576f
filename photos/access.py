"""Decides who may see a photo: its club's members, and the table that took it while it keeps its sheet."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta
from functools import wraps
from typing import Any
from uuid import UUID

from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.views import redirect_to_login
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse

from clubs.access import check_role, find, role_or_none
from clubs.models import Role, User
from core.pages import View
from photos.models import Photo
from photos.selectors import kept
from scoring.access import TABLE_COOKIE, SheetAccess, sheet_access
from scoring.lists.remembered import set_cookie
from scoring.services.journal import Author


@dataclass(frozen=True)
class PhotoAccess:
    photo: Photo
    role: Role | None
    author: Author  # None for a member, who may only look

    @property
    def at_desk(self) -> bool:
        return _is_desk(self.role)

    def require_author(self) -> Author:
        if self.author is None:
            check_role(self.role, Role.SCOREKEEPER)
        return self.author

    def require_desk(self) -> None:
        check_role(self.role or Role.MEMBER, Role.SCOREKEEPER)

    def context(self) -> dict[str, Any]:
        return {
            "photo": self.photo,
            "club": self.photo.club if self.role else None,
            "at_desk": self.at_desk,
            "keeps_score": self.author is not None,
            "is_owner": self.role == Role.OWNER,
        }


def photo_access(pk: object, user: object, code: str | None) -> PhotoAccess:
    photo = find(kept(), pk)
    role = role_or_none(photo.club_id, user)
    if isinstance(user, User) and _is_desk(role):
        return PhotoAccess(photo, role, user)
    if photo.at_table:
        with suppress(Http404):
            if _keeps_score(table := sheet_access(photo.sheet_id, user, code)):
                return PhotoAccess(photo, role, table.author)
    check_role(role, Role.MEMBER)
    return PhotoAccess(photo, role, None)


def photos_of(access: SheetAccess) -> QuerySet[Photo]:
    """Selects those photos of a sheet that this visitor may see."""
    photos = kept().filter(sheet=access.sheet)
    if access.role:
        return photos
    return photos.filter(at_table=True) if _keeps_score(access) else photos.none()


def is_at_table(access: SheetAccess) -> bool:
    return not _is_desk(access.role)


def let_in(request: HttpRequest, response: HttpResponse, access: SheetAccess, photos: list[Photo]) -> None:
    """A browser sends the table's code only to its sheet's pages, so each photo needs a cookie of its own."""
    for photo in photos if access.code else ():
        path = photo.get_absolute_url()
        set_cookie(request, response, TABLE_COOKIE, str(access.code), path=path, max_age=timedelta(days=1))


def with_photo_access(view: View) -> View:
    """Checks access by role or table code, and passes the view a PhotoAccess in place of the photo's id."""

    @login_not_required
    @wraps(view)
    def page(request: HttpRequest, pk: UUID, **route: Any) -> HttpResponse:
        code = request.COOKIES.get(TABLE_COOKIE)
        try:
            access = photo_access(pk, request.user, code)
        except Http404:
            if request.user.is_authenticated:
                raise
            return redirect_to_login(request.get_full_path())
        return view(request, access, **route)

    return page


def _is_desk(role: Role | None) -> bool:
    return bool(role and role.includes(Role.SCOREKEEPER))


def _keeps_score(access: SheetAccess) -> bool:
    """A printed code may lie about for weeks, so it shows nothing once the list counts."""
    return access.is_delegate or (access.at_the_table and not access.sheet.counts)
