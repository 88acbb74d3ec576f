"""Whose wrong passwords count together.

A whole hall shares one address, so a guest could pause the director's name there. Browsers that have been
signed in with a name are therefore counted apart from all others.
"""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from clubs.keys import digest
from clubs.models import User


def name_tried(request: HttpRequest, credentials: dict[str, str] | None) -> str:
    name = _in_any_spelling((credentials or request.POST).get("username") or "")
    # Nobody can type the mark, because a name has no capitals left.
    return f"KNOWN {name}" if request.get_signed_cookie(_cookie(name), default=None) else name


def remember_browser(response: HttpResponse, user: User) -> HttpResponse:
    response.set_signed_cookie(
        _cookie(_in_any_spelling(user.username)),
        "known",
        path=reverse("sign_in"),
        max_age=2 * settings.SESSION_COOKIE_AGE,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )
    return response


def _in_any_spelling(name: str) -> str:
    return User.normalize_username(name.strip()).casefold()


def _cookie(name: str) -> str:
    """Django signs a cookie's name with its value, so one's own cannot be renamed to another's."""
    return f"known-{digest(name)[:32]}"
