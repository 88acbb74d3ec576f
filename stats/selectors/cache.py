"""The cache only saves time. An entry is used while the digest of all that went into it still fits."""

import hashlib
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from typing import Any, TypeVar

from django.core.cache import cache

Kept = TypeVar("Kept")

_COUNTED_BY = ("stats", "scoring/games", "tournaments/calculations", "engine/skat", "engine/thirty_one")
_SECONDS = 35 * 24 * 60 * 60  # from one month's evening to the next


@lru_cache
def _version() -> int:
    """A hash of the code that counts, so that nobody has to remember to raise a number."""
    root = Path(__file__).resolve().parents[2]
    files = [path for folder in _COUNTED_BY for path in sorted((root / folder).rglob("*.py"))]
    return int.from_bytes(hashlib.sha256(b"".join(map(Path.read_bytes, files))).digest()[:6])


def digest_of(facts: object) -> bytes:
    return hashlib.blake2b(repr(facts).encode(), digest_size=16).digest()


def cached(key: str, digest: bytes, count: Callable[[Any], Kept]) -> Kept:
    """`count` gets the outdated value, or None, and may reuse what still holds of it."""
    key, version = f"stats:{key}", _version()
    kept: tuple[bytes, Kept] | None = cache.get(key, version=version)
    if kept and kept[0] == digest:
        return kept[1]
    value = count(kept[1] if kept else None)
    cache.set(key, (digest, value), _SECONDS, version=version)
    return value
