"""What a guest may ask of the processor. An account has no such limit."""

from clubs.rates import Rate

RECORD_LENGTH = 5000  # real ones have under 700 characters
# Enough for a club behind one address, each member going over several matches.
ANALYSES = Rate("analyses", most=600, minutes=60)
