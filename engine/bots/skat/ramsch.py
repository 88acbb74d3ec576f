"""Ramsch at all three levels: what it adds to passing, the skat going round, and the cards."""

from collections.abc import Sequence
from itertools import combinations

from engine.bots.keyed_random import KeyedRandom
from engine.bots.skat import appraisal, ramsch_play
from engine.bots.skat.seen import Seen
from engine.skat.auction import FOREHAND
from engine.skat.cards import SUITS, Card
from engine.skat.deal import Phase
from engine.skat.notation import PICK_UP, PUSH
from engine.skat.ramsch import may_be_passed_on

# These two follow from what `training.house_rules` prints.
_USUAL_LOSS = 85  # points, with the doubling for a player without a trick
_ALL_PASS = {3: 0.36, 2: 0.6, 1: 1.0}  # the chance that nobody else will bid, by how many have yet to pass
_PUSHES_BELOW = 0.08  # the chance of losing at which doubling is worth more than mending the hand
_BEGINNER_SLIPS = 0.25


def traits(cards: Sequence[Card], seat: int) -> list[str]:
    plain = may_be_passed_on(cards)
    jacks = [card for card in cards if card not in plain]
    found = ["any", "forehand" if seat == FOREHAND else "behind", *jacks]
    for suit in SUITS.values():
        ranks = [card[1] for card in plain if card[0] == suit]
        low = "".join(rank for rank in "789" if rank in ranks)
        found.append(f"{low or 'no low'} in {min(len(ranks), 4)}")
        found += [f"{rank} over {min(len(low), 2)}" for rank in ranks if rank in "AT"]
    return [*found, f"{len(jacks)} jacks"]


def chance_to_lose(cards: Sequence[Card], seat: int) -> float:
    return appraisal.by_traits(appraisal.weights("house_rules")["ramsch"], traits(cards, seat))


def passing_worth(seen: Seen) -> float:
    """What the Ramsch that may follow adds to a pass: this seat's points, less those of another."""
    rules = seen.rules
    if rules.ramsch == "off" or seen.is_contested:
        return 0
    loses = chance_to_lose(seen.hand, seen.seat)
    stake = _USUAL_LOSS + rules.lost_bonus * (rules.ramsch == "lost_game")
    return _ALL_PASS[len(seen.auction.bidders)] * stake * ((1 - loses) / (rules.seats - 1) - loses)


def choose(seen: Seen, level: str, random: KeyedRandom) -> str:
    if seen.phase is Phase.PUSHING:
        return _with_the_skat(seen)
    if level == "expert":
        return ramsch_play.by_search(seen, random.number())
    if level == "beginner" and random.happens(_BEGINNER_SLIPS):
        return random.pick(sorted(seen.legal_cards))
    return ramsch_play.by_thumb(seen)


def _with_the_skat(seen: Seen) -> str:
    if not seen.picked_up:
        return PUSH if chance_to_lose(seen.hand, seen.seat) < _PUSHES_BELOW else PICK_UP
    pairs = combinations(sorted(may_be_passed_on(seen.hand)), 2)
    return ".".join(
        min(pairs, key=lambda two: chance_to_lose([c for c in seen.hand if c not in two], seen.seat))
    )
