"""Made-up deals with a known fault."""

from engine.coach.skat import records
from tests.engine.skat.records import FOREHAND_AT_18, HANDS, PLAYED_OUT, record

SPADES = f"{FOREHAND_AT_18} 0 SH {PLAYED_OUT}"
PASSED_IN = "1 p 2 p 0 p"  # with forehand's three jacks and five spades


def skat(moves, hands=HANDS):
    return records.read(record(moves, hands=hands))
