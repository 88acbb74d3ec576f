"""How self-play deals, bids and declares: in many styles, so that the FIT networks suit many players."""

import numpy as np

from engine.bots.compiled import Record, jit_helper, jit_inline, lowest
from engine.bots.skat.bits import GAMES, GRAND_GAME, KIND, NULL, matador_run, renumber
from engine.bots.skat.expert.hand_features import WINS, bid_step
from engine.bots.skat.expert.network import Networks, forward
from engine.bots.skat.expert.position import BEFORE_THE_SKAT, DECLARER, HAND, OUVERT, SKAT
from engine.bots.skat.expert.prospects import chance, encode_outcome, put_away, spare_cards
from engine.skat.games import BASE_VALUES, BIDS, NULL_VALUES, Game
from engine.skat.rules import Rules
from engine.skat.standings import GAME_BONUS, bonus_per_loss

GAME_COUNT, NULL_GAME = len(GAMES), GAMES.index(Game.NULL)
DEFENDERS_BONUS = bonus_per_loss(Rules(), 3)
_BASE = np.array([BASE_VALUES.get(game, 0) for game in GAMES])
_NULL_VALUE = np.array([NULL_VALUES[bool(flags & HAND), bool(flags & OUVERT)] for flags in range(4)])
_HIGHEST = max(BIDS)
STEP = np.array([bid_step(bid) for bid in range(_HIGHEST + 1)])
_NEXT_BID = np.array(
    [min((bid for bid in BIDS if bid > low), default=_HIGHEST) for low in range(_HIGHEST + 1)]
)

# Seats count from forehand here, and cards are numbered as in a Grand.
AUCTION = np.dtype(
    [
        ("deck", np.int64, 32),
        ("hands", np.int64, 4),
        ("limits", np.int64, 3),
        ("bids", np.int64, 3),
        ("declined", np.int64, 3),
        ("declarer", np.int64),
        ("discards", np.int64, GAME_COUNT),  # the best for each game, in that game's numbers
        ("chances", np.float32, (GAME_COUNT, 4)),  # with those discards
    ],
    align=True,
)


@jit_inline
def worth(won: float, value: int) -> float:
    return won * (value + GAME_BONUS) - (1 - won) * (2 * value + GAME_BONUS + DEFENDERS_BONUS)


@jit_helper
def game_value(cards: int, game: int, flags: int) -> int:
    if game == NULL_GAME:
        return int(_NULL_VALUE[flags])
    return int(_BASE[game] * (matador_run(cards, KIND[game]) + 1 + (flags & HAND)))


@jit_helper
def deal(auction: Record) -> None:
    for at in range(32):
        other = np.random.randint(at + 1)
        auction.deck[at] = auction.deck[other]
        auction.deck[other] = at
    for seat in range(4):
        auction.hands[seat] = 0
    for at in range(32):
        auction.hands[at // 10] |= 1 << auction.deck[at]
    for seat in range(3):
        auction.bids[seat] = auction.declined[seat] = 0


@jit_helper
def seat_at(position: Record, auction: Record, declarer: int, game: int, flags: int) -> None:
    """Sets up a fresh position, with the skat as dealt."""
    position.game, position.kind, position.game_flags = game, KIND[game], flags
    position.forehand = position.to_move = (3 - declarer) % 3
    for seat in range(3):
        at = (declarer + seat) % 3
        position.hands[seat] = renumber(auction.hands[at], GRAND_GAME, game)
        position.bids[seat], position.declined[seat] = STEP[auction.bids[at]], STEP[auction.declined[at]]
    position.hands[SKAT] = 0 if flags == BEFORE_THE_SKAT else renumber(auction.hands[SKAT], GRAND_GAME, game)


@jit_helper
def appraise(networks: Networks, buffers: Record, position: Record) -> float:
    """The log-odds of winning. The other outputs stay in the buffers."""
    encode_outcome(buffers.inputs, position)
    forward(networks, buffers.inputs, buffers.activations)
    return float(buffers.activations.outputs[0, WINS])


@jit_helper
def _limit(networks: Networks, buffers: Record, position: Record, auction: Record, seat: int) -> int:
    limit, least = 0, np.random.uniform(-60, 15)
    for game in range(GAME_COUNT):
        seat_at(position, auction, seat, game, BEFORE_THE_SKAT)
        won = chance(appraise(networks, buffers, position) + np.random.normal(0, 0.3))
        flags = 0 if won < 0.93 else OUVERT if game == NULL_GAME else HAND * np.random.randint(2)
        value = game_value(position.hands[DECLARER], game, flags)
        if not position.hands[DECLARER] >> 30 and game != NULL_GAME and np.random.random() < 0.5:
            value = min(value, 3 * _BASE[game])  # wary of a jack in the skat
        if worth(won, value) > least:
            limit = max(limit, value)
    return limit


@jit_helper
def _duel(auction: Record, holder: int, caller: int, bid: int) -> tuple[int, int]:
    while auction.limits[caller] >= _NEXT_BID[bid]:
        bid = auction.bids[caller] = _NEXT_BID[bid]
        if auction.limits[holder] < bid:
            auction.declined[holder] = bid
            return caller, bid
        auction.bids[holder] = bid
    auction.declined[caller] = _NEXT_BID[bid]
    return holder, bid


@jit_helper
def hold_auction(
    networks: Networks, buffers: Record, position: Record, auction: Record, forced: bool
) -> bool:
    """False if all pass. A forced seat bids 18 on anything, so that weak hands are learnt as well."""
    for seat in range(3):
        auction.limits[seat] = min(_limit(networks, buffers, position, auction, seat), _HIGHEST - 1)
    if forced:
        seat = np.random.randint(3)
        auction.limits[seat] = max(auction.limits[seat], BIDS[0])
    survivor, bid = _duel(auction, 0, 1, 0)
    auction.declarer, bid = _duel(auction, survivor, 2, bid)
    auction.bids[auction.declarer] = max(bid, BIDS[0])
    return bool(auction.limits[auction.declarer])


@jit_helper
def find_discards(
    networks: Networks, buffers: Record, position: Record, auction: Record, game: int, noise: float
) -> None:
    seat_at(position, auction, auction.declarer, game, 0)
    firsts = spare_cards(position.hands[DECLARER] | position.hands[SKAT], position.kind)
    best = -np.inf
    while firsts:
        first = 1 << lowest(firsts)
        seconds = firsts = firsts ^ first
        while seconds:
            put_away(position, first | 1 << lowest(seconds))
            seconds &= seconds - 1
            merit = appraise(networks, buffers, position) + noise * np.random.random()
            if merit > best:
                best, auction.discards[game] = merit, position.hands[SKAT]
                for output in range(4):
                    auction.chances[game, output] = chance(buffers.activations.outputs[0, output])


@jit_helper
def declare(
    networks: Networks, buffers: Record, position: Record, auction: Record, noise: float, lure: float
) -> None:
    """Sets up the game that looks best, give or take `noise` points, and with `lure` more for a Null."""
    bid, best, best_game, best_flags = auction.bids[auction.declarer], -np.inf, 0, 0
    may_play_hand = np.random.random() < 0.5
    for game in range(GAME_COUNT):
        for flags in range(4 if game == NULL_GAME else 2):
            seat_at(position, auction, auction.declarer, game, flags)
            value = game_value(position.hands[DECLARER] | position.hands[SKAT], game, flags)
            if not flags & HAND:
                put_away(position, auction.discards[game])
            won = chance(appraise(networks, buffers, position)) * (value >= bid)
            merit = worth(won, max(value, bid)) + noise * np.random.random() + lure * (position.kind == NULL)
            if merit > best and (may_play_hand or not flags & HAND):
                best, best_game, best_flags = merit, game, flags
    seat_at(position, auction, auction.declarer, best_game, best_flags)
    if not best_flags & HAND:
        put_away(position, auction.discards[best_game])
