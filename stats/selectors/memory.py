"""The cache only saves time. An entry is used if its stamp, a digest of all that went into it, still fits."""

import hashlib
import logging
from collections.abc import Callable
from typing import Any, TypeVar

from django.core.cache import cache

Kept = TypeVar("Kept")

FORMAT = 1  # raise it when what is kept, or how it is counted, changes
_SECONDS = 35 * 24 * 60 * 60  # from one month's evening to the next

logger = logging.getLogger(__name__)


def stamp_of(facts: object) -> bytes:
    return hashlib.blake2b(repr(facts).encode(), digest_size=16).digest()


def remembered(key: str, stamp: bytes, count: Callable[[Any], Kept]) -> Kept:
    """`count` gets the outdated value, or None, and may reuse what still holds of it."""
    key = f"stats:{key}"
    kept: tuple[bytes, Kept] | None = _try(lambda: cache.get(key, version=FORMAT))
    if kept and kept[0] == stamp:
        return kept[1]
    value = count(kept[1] if kept else None)
    _try(lambda: cache.set(key, (stamp, value), _SECONDS, version=FORMAT))
    return value


def _try(use_cache: Callable[[], Any]) -> Any:
    try:
        return use_cache()
    except Exception as error:  # each backend has errors of its own
        logger.warning("Statistics are counted without the cache: %s", error)
        return None
