"""From what a seat has seen to the arrays of the compiled code, where seats count from the declarer."""

from collections.abc import Sequence
from itertools import combinations

import numpy as np

from engine.bots.compiled import Record
from engine.bots.skat import bits
from engine.bots.skat.expert.hand_features import bid_step
from engine.bots.skat.expert.position import HAND, OUVERT, POSITION
from engine.bots.skat.expert.worlds import START, Integers
from engine.bots.skat.seen import Seen
from engine.skat.games import Declaration, Game


def flags_of(said: Declaration) -> int:
    return HAND * said.hand + OUVERT * (said.ouvert and said.game is Game.NULL)


def start(seen: Seen, declarer: int, game: Game, flags: int, hands: Sequence[int]) -> Record:
    """The three positions that `worlds` works with."""
    positions, seats = np.zeros(3, POSITION), [(declarer + step) % 3 for step in range(3)]
    first = positions[START]
    first["game"] = bits.GAMES.index(game)
    first["kind"], first["game_flags"], first["hands"] = bits.KIND[first["game"]], flags, hands
    first["forehand"] = first["to_move"] = seats.index(0)
    first["bids"] = [bid_step(seen.bids[seat]) for seat in seats]
    first["declined"] = [bid_step(seen.declined[seat]) for seat in seats]
    return positions


def any_world(allowed: Sequence[int], sizes: Sequence[int]) -> list[int]:
    """Gives each place so many of the cards that it may hold, and every card a place."""
    hands, room = [0] * len(sizes), list(sizes)
    left = int(np.bitwise_or.reduce(allowed))
    while left:
        card, left = left & -left, left & left - 1
        for place in (place for place, cards in enumerate(allowed) if cards & card and room[place]):
            room[place] -= 1
            if _can_fill(allowed, room, left):
                hands[place] |= card
                break
            room[place] += 1
    return hands


def _can_fill(allowed: Sequence[int], room: Sequence[int], left: int) -> bool:
    """Hall's condition. With three places to fill and cards for all, one and two at a time suffice."""
    pairs = combinations(range(len(room)), 2)
    return all(((allowed[a] | allowed[b]) & left).bit_count() >= room[a] + room[b] for a, b in pairs)


def in_play(seen: Seen) -> tuple[Record, Integers, Integers]:
    """Positions that start from one possible world, what each place may hold, and the cards played."""
    assert seen.declaration
    game, seats = seen.game, [(seen.declarer + step) % 3 for step in range(3)]
    known = [
        [card for who, card in seen.plays if who == seat] + seen.hand * (seat == seen.seat) for seat in seats
    ]
    may_hold = [[] if seat == seen.seat else seen.may_hold(seat) for seat in seats]
    known.append(list(seen.skat))
    may_hold.append([] if seen.skat else [card for card in seen.elsewhere if card not in seen.shown])
    allowed = [bits.as_bits(cards, game) for cards in may_hold]
    unseen = any_world(
        allowed, [size - len(cards) for size, cards in zip((10, 10, 10, 2), known, strict=True)]
    )
    hands = [bits.as_bits(cards, game) | more for cards, more in zip(known, unseen, strict=True)]
    plays = np.array([bits.NUMBER[game][card] for _, card in seen.plays], np.int64)
    positions = start(seen, seen.declarer, game, flags_of(seen.declaration), hands)
    return positions, np.array(allowed, np.int64), plays
