"""Works out the other hands from their turns, and plays each of its own moves out."""

from itertools import combinations

from engine.bots.keyed_random import KeyedRandom
from engine.bots.schwimmen.amateur import KNOCKS, Thumb, written
from engine.bots.schwimmen.hands import BITS, as_bits, best_hand, reachable
from engine.bots.schwimmen.seen import Seen
from engine.thirty_one.hands import FIRE, THIRTY_ONE
from engine.thirty_one.schwimmen import ALL, KNOCK, PUSH

# The work is limited by these counts alone, never by the clock.
_LAYOUTS = 160
_HANDS_WEIGHED = 400  # for each rival
_SWAPS_TRIED = 3
_TURNS_WEIGHED = 6
_ODD_TURN = 0.08  # how likely a player is to pass over a better hand, against taking it
_DOUBT = 0.01  # lives by which another move must beat the rule of thumb


def choose(seen: Seen, seed: int) -> str:
    thumb, hand, middle = Thumb(seen.rules, len(seen.held)), as_bits(seen.hand), as_bits(seen.middle)
    usual = thumb.turn(hand, middle, len(seen.turns), knocked=seen.knocker is not None)
    swaps = sorted(reachable(hand, middle), key=thumb.merits.__getitem__)[-_SWAPS_TRIED:]
    turns = sorted({usual, hand, *swaps, *[KNOCKS] * (KNOCK in seen.legal_moves)})
    layouts = _layouts(seen, thumb, KeyedRandom(seed))

    def lead(turn: int) -> float:
        total = sum(_play_out(seen, thumb, turn, list(hands), stock) for hands, stock in layouts)
        return total / _LAYOUTS + _DOUBT * (turn == usual)

    return written(seen, max(turns, key=lead))


def _layouts(seen: Seen, thumb: Thumb, random: KeyedRandom) -> list[tuple[list[int], list[int]]]:
    """Likely hands, clockwise from this seat's own, each time with the cards of the stock."""
    unseen = [BITS[card] for card in seen.unseen]
    rivals = sorted(seen.held, key=lambda seat: (seat - seen.seat) % len(seen.lives))[1:]
    likely = []
    for seat in rivals:
        known = as_bits(seen.held[seat])
        hands = [known + sum(rest) for rest in combinations(unseen, 3 - len(seen.held[seat]))]
        hands = random.sample(hands, min(len(hands), _HANDS_WEIGHED))
        likely.append(random.weighted(hands, [_fit(seen, thumb, seat, hand) for hand in hands], 4 * _LAYOUTS))
    layouts = []
    for number in range(_LAYOUTS):
        hands, dealt = [as_bits(seen.hand)], 0
        for seat, drawn in zip(rivals, likely, strict=True):
            hand = next((each for each in drawn[number::_LAYOUTS] if not each & dealt), 0)
            if not hand:  # at a full table, the earlier seats have taken its likely cards
                free = [card for card in unseen if not card & dealt]
                hand = as_bits(seen.held[seat]) + sum(random.sample(free, 3 - len(seen.held[seat])))
            hands.append(hand)
            dealt |= hand
        stock = [card for card in unseen if not card & dealt]
        layouts.append((hands, random.sample(stock, len(stock))))
    return layouts


def _fit(seen: Seen, thumb: Thumb, seat: int, hand: int) -> float:
    """How well this hand explains the seat's turns, going back from the latest."""
    fit = 1.0 if thumb.values[hand] < THIRTY_ONE else 1e-6
    for turn in [each for each in reversed(seen.turns) if each.seat == seat][:_TURNS_WEIGHED]:
        if turn.move == ALL or not turn.middle:
            break
        if turn.move == KNOCK:
            fit *= min(1, 1.35 ** (thumb.values[hand] - 24))
            continue
        before = hand if turn.move == PUSH else hand ^ as_bits(turn.move.split("."))
        best = best_hand(before, as_bits(turn.middle), thumb.merits.__getitem__)
        fit *= 1 if thumb.merits[hand] > thumb.merits[best] - 1 else _ODD_TURN
        hand = before
    return fit


def _play_out(seen: Seen, thumb: Thumb, turn: int, hands: list[int], stock: list[int]) -> float:
    """Returns the lives that a rival loses on average, less this seat's own."""
    value, players, middle = thumb.values, len(hands), as_bits(seen.middle)
    at, turns, pushes, drawn = 0, len(seen.turns), seen.pushes, 0
    clockwise = sorted(seen.held, key=lambda seat: (seat - seen.seat) % len(seen.lives))
    knocker = None if seen.knocker is None else clockwise.index(seen.knocker)
    while True:
        pushes = pushes + 1 if turn == hands[at] else 0
        if turn == KNOCKS:
            knocker = at
        else:
            hands[at], middle = turn, middle ^ hands[at] ^ turn
        if pushes == players and drawn + 3 <= len(stock):
            middle, drawn, pushes = sum(stock[drawn : drawn + 3]), drawn + 3, 0
        if value[hands[at]] >= THIRTY_ONE or pushes == players or (at := (at + 1) % players) == knocker:
            break
        turns += 1
        turn = thumb.turn(hands[at], middle, turns, knocked=knocker is not None)
    shown = [value[hand] for hand in hands]
    lost = [each < FIRE if FIRE in shown else each == min(shown) for each in shown]
    return sum(lost[1:]) / (players - 1) - lost[0]
