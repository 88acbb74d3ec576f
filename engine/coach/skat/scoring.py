"""What a fault costs at least depends on the table's scoring."""

from engine.bots.skat.seen import Seen
from engine.coach.weighing import Scale


def in_force(tournament: Scale, seen: Seen) -> Scale:
    """Without the bonuses, about half as much lies between winning and losing a game."""
    return tournament if seen.rules.won_bonus else Scale(tournament.slip / 2, tournament.mistake / 2)
