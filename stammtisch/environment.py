"""Reads the environment for the settings, and refuses what cannot work. No message repeats a password."""

import os
import sys
from importlib.util import find_spec
from pathlib import Path
from typing import Any, NoReturn
from urllib.parse import SplitResult, urlsplit
from zoneinfo import ZoneInfoNotFoundError

import dj_database_url
import dj_email_url
import tzlocal

from stammtisch.commands.console import gettext as _

SHORTEST_TOKEN = 20


def database(folder: Path) -> dict[str, Any]:
    url = _url("DATABASE_URL", "postgres://user:password@host/name", "postgres", "postgresql", "sqlite")
    if url and url.path.strip("/") in ("", ":memory:"):
        _refuse("DATABASE_URL", "postgres://user:password@host/name")
    if url and url.scheme != "sqlite":
        if not find_spec("psycopg"):
            message = _("DATABASE_URL names PostgreSQL, whose driver is not installed. Run: %(command)s")
            sys.exit(message % {"command": 'pip install ".[postgres]"'})
        found: dict[str, Any] = dict(dj_database_url.config(conn_health_checks=True))
        return found | {"OPTIONS": {"connect_timeout": 5} | found.get("OPTIONS", {})}
    return {
        "ENGINE": "core.backends.sqlite3",
        "NAME": dj_database_url.config()["NAME"] if url else folder / "stammtisch.sqlite3",
        # Writers queue at BEGIN instead of failing halfway.
        "OPTIONS": {"transaction_mode": "IMMEDIATE", "timeout": 20},
    }


def redis_url() -> str:
    example = "redis://127.0.0.1:6379/0"
    url = _url("REDIS_URL", example, "redis", "rediss")
    if url and not (url.hostname and (url.path.strip("/") or "0").isdecimal()):
        _refuse("REDIS_URL", example)
    return url.geturl() if url else ""


def public_url() -> SplitResult | None:
    example = "https://skat.example.org"
    url = _url("STAMMTISCH_URL", example, "https", "http")
    if url and (not url.hostname or url.path.strip("/") or url.query or url.fragment or url.username):
        _refuse("STAMMTISCH_URL", example)
    return url and url._replace(path="", netloc=url.netloc.lower())


def mail() -> dict[str, Any]:
    """Django's settings for sending mail, or none."""
    example = "submission://user:password@mail.example.org"
    url = _url("EMAIL_URL", example, "smtp", "submit", "submission")
    if not url:
        return {}
    if not url.hostname:
        _refuse("EMAIL_URL", example)
    if not (site := public_url()):
        sys.exit(_("EMAIL_URL needs STAMMTISCH_URL, the address that links in a mail lead to."))
    found: dict[str, Any] = dj_email_url.config()
    is_encrypted = found["EMAIL_USE_TLS"] or found["EMAIL_USE_SSL"]
    if url.password and not is_encrypted and url.hostname not in ("127.0.0.1", "localhost", "::1"):
        message = _("EMAIL_URL would send its password unencrypted. It must look like %(example)s")
        sys.exit(message % {"example": example})
    return found | {
        "EMAIL_TIMEOUT": found.get("EMAIL_TIMEOUT") or 30,
        "DEFAULT_FROM_EMAIL": os.environ.get("EMAIL_FROM") or f"stammtisch@{site.hostname}",
    }


def time_zone() -> str:
    try:
        tzlocal.get_localzone()  # which, unlike its name, refuses an unknown TZ
        return tzlocal.get_localzone_name() or "UTC"
    except (ZoneInfoNotFoundError, ValueError):
        _refuse("TZ", "Europe/Berlin")


def either(name: str, default: str, other: str) -> str:
    chosen = os.environ.get(name) or default
    return chosen if chosen in (default, other) else _refuse(name, other)


def metrics_token() -> str:
    token = os.environ.get("STAMMTISCH_METRICS_TOKEN", "")
    if 0 < len(token) < SHORTEST_TOKEN:
        message = _("STAMMTISCH_METRICS_TOKEN needs at least %(least)s characters.")
        sys.exit(message % {"least": SHORTEST_TOKEN})
    return token


def _url(name: str, example: str, *schemes: str) -> SplitResult | None:
    if not os.environ.get(name):
        return None
    try:
        url = urlsplit(os.environ[name])
        fits = url.scheme in schemes and url.port != 0
    except ValueError:
        fits = False
    return url if fits else _refuse(name, example)


def _refuse(name: str, example: str) -> NoReturn:
    message = _("The setting %(name)s cannot work. It must look like %(example)s")
    sys.exit(message % {"name": name, "example": example})
