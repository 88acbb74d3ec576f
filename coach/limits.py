"""What a guest may ask of the processor. An account has no such limit."""

from django.http import HttpRequest

from clubs.rates import Rate, address_of

RECORD_LENGTH = 5000  # real ones have under 700 characters
# Enough for a club behind one address, each member going over several matches.
ANALYSES = Rate("analyses", most=600, seconds=3600)


def count_analysis(request: HttpRequest) -> None:
    if not request.user.is_authenticated:
        ANALYSES.count(address_of(request))
