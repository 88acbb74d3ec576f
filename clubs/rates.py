"""Limits on how often something may be done. They are counted in the cache, and so across all processes."""

import time
from dataclasses import dataclass
from ipaddress import ip_network

from django.core.cache import cache
from django.http import HttpRequest
from django.utils.translation import ngettext

from clubs.errors import Refused
from clubs.keys import digest


class TooMany(Refused):
    status = 429


@dataclass(frozen=True)
class Rate:
    name: str
    most: int
    seconds: int

    def count(self, who: object) -> None:
        """Refuses once `who` has done it too often in this stretch of time."""
        stretch, gone = divmod(int(time.time()), self.seconds)
        key = f"rate:{self.name}:{stretch}:{digest(who)}"
        cache.add(key, 0, 2 * self.seconds)
        try:
            done = cache.incr(key) or 0  # None while Redis is down
        except ValueError:  # the cache has just lost it
            return
        if done > self.most:
            minutes = -((gone - self.seconds) // 60)
            message = ngettext(
                "That was too many at once. Please try again in %(count)s minute.",
                "That was too many at once. Please try again in %(count)s minutes.",
                minutes,
            )
            raise TooMany("throttled", "body", message % {"count": minutes})


def address_of(request: HttpRequest) -> str:
    """With IPv6, one household has a whole /64 to choose from."""
    address = request.META.get("REMOTE_ADDR", "")
    return (
        str(ip_network(f"{address}/64", strict=False)) if ":" in address and "." not in address else address
    )
