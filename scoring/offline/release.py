"""The files that a phone keeps. Their address changes with the release, so a copy is never out of date."""

import hashlib
import json
import threading
from functools import cache
from pathlib import Path

from django.conf import settings
from django.utils import translation

from scoring.games import CARD_GAMES
from scoring.offline.words import words

_CODE = Path(__file__).parents[2]
# Each name begins with the app whose static folder holds it.
_PLAIN = ("core/*.css", "core/*.js", "core/icon.svg", "scoring/*.css", "scoring/**/*.js")
_PYTHON = ("scoring/**/*.py", "engine/skat/**/*.py", "engine/thirty_one/**/*.py")
_TEMPLATES = ("core/**/*.html", "core/templatetags/*.py", "scoring/**/*.html")
_WORDS = "scoring/offline/words.js"
_TABLES = {name: write for game in CARD_GAMES.values() for name, write in game.offline_tables.items()}
_WRITTEN = _TABLES | {_WORDS: words}
_writing = threading.Lock()  # a hall scans its codes all at once, and the tables take a second to write


def release() -> str:
    """Returns the version in the files' addresses. It names the language, since some files hold texts."""
    language = translation.get_language() or settings.LANGUAGE_CODE
    return f"{fingerprint()}-{translation.get_supported_language_variant(language)}"


def kept(name: str) -> str:
    return f"/kept/{release()}/{name}"


def shell_files() -> list[str]:
    return [kept(name) for name in (*_plain_files(), _WORDS)]


def has(name: str, language: str) -> bool:
    return language in dict(settings.LANGUAGES) and (name in _plain_files() or name in _WRITTEN)


def content(name: str, language: str) -> bytes:
    if name in _plain_files():
        return _plain_files()[name].read_bytes()
    with _writing:
        return _written(name, language)


@cache
def _written(name: str, language: str) -> bytes:
    with translation.override(language):
        return f"export default {json.dumps(_WRITTEN[name](), separators=(',', ':'))};".encode()


@cache
def _plain_files() -> dict[str, Path]:
    folders = {pattern: _CODE / pattern.partition("/")[0] / "static" for pattern in _PLAIN}
    return {
        path.relative_to(folder).as_posix(): path
        for pattern, folder in folders.items()
        for path in sorted(folder.glob(pattern))
    }


@cache
def fingerprint() -> str:
    """Returns a hash of all that goes into the offline files and into a sheet's page."""
    code = (path for pattern in _PYTHON + _TEMPLATES for path in sorted(_CODE.glob(pattern)))
    sources = [*_plain_files().values(), *code, *sorted(Path(settings.LOCALE_PATHS[0]).rglob("*.po"))]
    return hashlib.sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()[:12]
