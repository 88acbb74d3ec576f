from dataclasses import dataclass


@dataclass(frozen=True)
class Rating:
    """What a move is worth, on what its seat can know."""

    # Skat: the declarer's expected tournament points less a defender's, negated for a defender. 31: lives.
    points: float
    chance: float = 0  # that this seat's side wins; 0 where only the points are rated


def estimate(chance: float) -> float:
    """Keeps a chance between 1% and 99%, because a sample or a network proves nothing."""
    return min(max(chance, 0.01), 0.99)
