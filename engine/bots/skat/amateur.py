"""The two levels that play by rules of thumb."""

from engine.bots.keyed_random import KeyedRandom
from engine.bots.skat import contract, null_play, ramsch, trump_play
from engine.bots.skat.reading import is_fat
from engine.bots.skat.seen import Seen
from engine.skat.deal import Phase
from engine.skat.games import Game

_CLUB_BIDS_FROM = -5  # expected points; passing is not free either, since someone else may then score
_BEGINNER_BIDS_FROM = (10, 40)
_BEGINNER_SLIPS = 0.35


def club(seen: Seen) -> str:
    match seen.phase:
        case Phase.AUCTION:
            return contract.speak(seen, _CLUB_BIDS_FROM + ramsch.passing_worth(seen))
        case Phase.DECLARING:
            return contract.declare(seen)
        case Phase.DISCARDING:
            return contract.discard(seen)
    return null_play.choose(seen) if seen.game is Game.NULL else trump_play.choose(seen)


def beginner(seen: Seen, random: KeyedRandom) -> str:
    """Bids timidly, and now and then plays a card without thought, but never throws points away by it."""
    if seen.phase is Phase.AUCTION:
        return contract.speak(seen, random.between(*_BEGINNER_BIDS_FROM) + ramsch.passing_worth(seen))
    move = club(seen)
    if seen.phase is Phase.PLAYING and not is_fat(move) and random.happens(_BEGINNER_SLIPS):
        return random.pick(sorted(card for card in seen.legal_cards if not is_fat(card)))
    return move
