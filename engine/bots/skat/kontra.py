"""When a bot says Kontra or Re.

A lost game costs twice what a won one brings. So Kontra gains from a chance of 1 in 3, and Re from 2 in 3.
Both need more than that: Kontra invites Re, and the other side has its reasons for doubling.
"""

from collections.abc import Sequence

from engine.bots.skat import appraisal
from engine.bots.skat.seen import Seen
from engine.skat.cards import TRUMPS, Card
from engine.skat.count import just_made
from engine.skat.games import Game
from engine.skat.kontra import KONTRA

# The chances of winning from which each level says Kontra, and Re. The search overrates a defender's.
_SAYS_FROM = {"beginner": (0.6, 0.97), "club": (0.42, 0.92), "expert": (0.6, 0.85)}


def traits(cards: Sequence[Card], game: Game) -> list[str]:
    """What a defender counts in ten cards."""
    trumps = [card for card in cards if card in TRUMPS[game]]
    plain = [card for card in cards if card not in trumps]
    found = ["any", *["trump"] * len(trumps)]
    found += [card if card[1] == "J" else f"trump {card[1]}" for card in trumps]
    return [*found, f"{min(len(trumps), 5)} trumps", *(card[1] for card in plain if card[1] in "AT7")]


def weights_name(game: Game) -> str:
    return f"against {game.value if game in (Game.GRAND, Game.NULL) else 'suit'}"


def says(seen: Seen, level: str, seed: int) -> bool:
    """Whether the seat makes use of its `open_doubling`."""
    chance = by_search(seen, seed) if level == "expert" else _by_thumb(seen)
    return chance >= _SAYS_FROM[level][seen.open_doubling != KONTRA]


def by_search(seen: Seen, seed: int) -> float:
    """The chance that this seat's side wins after its best card."""
    from engine.bots.skat.expert.cards import CardSearch  # numba is large, and slow to import

    return max(rating.chance for rating in CardSearch(seen, seed).ratings().values())


def _by_thumb(seen: Seen) -> float:
    said, ten = seen.declaration, [*seen.hand, *(card for who, card in seen.plays if who == seen.seat)]
    assert said
    if seen.seat != seen.declarer:
        table = appraisal.weights("house_rules")[weights_name(said.game)]
        return appraisal.by_traits(table, traits(ten, said.game))
    game = just_made(said, [*ten, *seen.skat], seen.auction.bid)
    if game.overbid or said.schneider_announced:
        return 0  # the appraisal knows only the chance of 61 points
    return appraisal.chance(ten, said.game, seen.seat, seen.skat)
