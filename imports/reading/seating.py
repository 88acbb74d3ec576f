"""Who sat where, in a list that may name only the declarers."""

from collections import Counter
from collections.abc import Sequence
from itertools import permutations

from django.utils.translation import gettext as _

from engine.skat.rules import SEATS
from engine.skat.table import playing
from imports.reading.deal_rows import Said, Table


def seat_players(table: Table, deals: Sequence[Said], everybody: Sequence[str]) -> tuple[list[str], bool]:
    """Clockwise from seat 1, and whether the list itself says so. `everybody` is the whole file's players."""
    if table.seated:
        return table.seated, True
    declarers = list(dict.fromkeys(said.name for said in deals if said.name))
    if heads := list(dict.fromkeys(filter(None, table.heads))):
        active = {name for said in table.rows for name in said.figures}.union(declarers)
        idle = [name for name in heads if name not in everybody or len(active) < SEATS[0]]
        here = active.union(idle) if len(heads) <= SEATS[-1] else active
        return [name for name in heads if name in here], len(heads) <= SEATS[-1]
    by_seat = {said.seat: said.name for said in reversed(deals) if said.seat and 0 < said.seat <= SEATS[-1]}
    if by_seat:
        seats = range(1, max(SEATS[0], *by_seat) + 1)
        return [by_seat.get(seat) or unnamed(seat) for seat in seats], True
    if len(declarers) < SEATS[0] == len(everybody):
        return list(everybody), False
    return declarers, False


def unnamed(seat: int) -> str:
    return _("Seat %(number)s") % {"number": seat}


def best_order(names: list[str], deals: Sequence[Said], *, is_said: bool) -> list[str]:
    """The first order in which the fewest declarers would have sat their own deal out.

    One that the list gives stands against a single slip, but its columns may simply be alphabetical.
    """
    seats = len(names)
    if seats not in SEATS[1:]:
        return names
    turns = Counter((_declarer(said), at % seats + 1) for at, said in enumerate(deals))
    resting = {
        seat: [turn for turn in range(1, seats + 1) if seat not in playing(seats, turn)]
        for seat in range(1, seats + 1)
    }

    def clashes(order: Sequence[str]) -> int:
        return sum(turns[name, turn] for seat, name in enumerate(order, 1) for turn in resting[seat])

    best = min(permutations(names), key=clashes)
    return names if is_said and clashes(names) <= clashes(best) + 1 else list(best)


def _declarer(said: Said) -> str:
    return said.name or (next(iter(said.figures)) if len(said.figures) == 1 else "")
