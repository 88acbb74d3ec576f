"""The cache only saves time. An entry is used while the digest of all that went into it still fits."""

import hashlib
from collections.abc import Callable
from typing import Any, TypeVar

from django.core.cache import cache

from core.fingerprints import source_fingerprint

Kept = TypeVar("Kept")

_COUNTED_BY = ("stats", "scoring/games", "tournaments/calculations", "engine/skat", "engine/thirty_one")
_SECONDS = 35 * 24 * 60 * 60  # from one month's evening to the next


def digest_of(facts: object) -> bytes:
    return hashlib.blake2b(repr(facts).encode(), digest_size=16).digest()


def cached(key: str, digest: bytes, count: Callable[[Any], Kept]) -> Kept:
    """`count` gets the outdated value, or None, and may reuse what still holds of it."""
    key, version = f"stats:{key}", source_fingerprint(*_COUNTED_BY)
    kept: tuple[bytes, Kept] | None = cache.get(key, version=version)
    if kept and kept[0] == digest:
        return kept[1]
    value = count(kept[1] if kept else None)
    cache.set(key, (digest, value), _SECONDS, version=version)
    return value
