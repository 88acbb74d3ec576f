"""What a guest may ask of the processor. An account has no such limit."""

from collections.abc import Callable
from functools import partial

from django.http import HttpRequest

from clubs.rates import Rate

RECORD_LENGTH = 5000  # real ones have under 700 characters
# Enough for a club behind one address, each member going over several matches.
ANALYSES = Rate("analyses", most=600, minutes=60)

Charge = Callable[[], None]  # is called before new work, and may refuse it


def charge_to(request: HttpRequest) -> Charge:
    return partial(ANALYSES.count_guest, request)
