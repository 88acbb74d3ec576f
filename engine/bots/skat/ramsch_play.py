"""The cards of a Ramsch: rules of thumb, and a search that plays them out. A card is one bit here."""

from collections.abc import Iterable, Iterator

from engine.bots.keyed_random import KeyedRandom
from engine.bots.skat.seen import Seen
from engine.skat.cards import Card, card_points, suits
from engine.skat.ramsch import PLAYED_AS, count_ramsch, may_be_passed_on

# The jacks come first, and each suit runs from its highest card.
_SUITS = [[card for card in suit if at == 0 or card[1] != "J"] for at, suit in enumerate(suits(PLAYED_AS))]
BITS = {card: 1 << at for at, card in enumerate(card for suit in _SUITS for card in suit)}
_NAMES = {bit: card for card, bit in BITS.items()}
_POINTS = {bit: card_points([card]) for card, bit in BITS.items()}
_SUIT = {BITS[card]: sum(BITS[each] for each in suit) for suit in _SUITS for card in suit}
_JACKS = _SUIT[1]
_LOWER = {bit: suit & -(bit << 1) for bit, suit in _SUIT.items()}
_BEATS = {bit: (suit | _JACKS) & (bit - 1) for bit, suit in _SUIT.items()}

# The work is limited by these counts alone, never by the clock.
_LAYOUTS = 48
_TRIES = 500


def as_bits(cards: Iterable[Card]) -> int:
    return sum(BITS[card] for card in cards)


def _each(cards: int) -> Iterator[int]:
    while cards:
        yield (card := cards & -cards)
        cards ^= card


def _best(trick: list[int]) -> int:
    best = trick[0]
    for card in trick[1:]:
        best = card if card & _BEATS[best] else best
    return best


def _exposure(card: int, hand: int, out: int) -> int:
    """By how many the others' lower cards outnumber one's own, which would have to duck for it."""
    return max((_LOWER[card] & out).bit_count() - (_LOWER[card] & hand).bit_count(), 0)


def _as_lead(card: int, hand: int, out: int) -> float:
    """The best lead is low, so that another must take it, and from a short suit."""
    lower, theirs = (_LOWER[card] & out).bit_count(), (_SUIT[card] & out).bit_count()
    if not theirs:
        return -40 - _POINTS[card]
    takes: float = (lower / theirs) ** 1.5
    cost = 2 if card & _JACKS else 14 + 2 * _POINTS[card]
    return _POINTS[card] / 2 - takes * cost - 1.5 * (_SUIT[card] & hand).bit_count()


def _thumb(hand: int, trick: list[int], out: int) -> int:
    """`out` has the cards that are neither played nor in this hand."""
    if not trick:
        return max(_each(hand), key=lambda card: _as_lead(card, hand, out))
    following, winning = hand & _SUIT[trick[0]], _BEATS[_best(trick)]
    if following & ~winning:
        return next(_each(following & ~winning))
    if following:
        cheap = [card for card in _each(following) if _POINTS[card] < 10]
        return cheap[0] if cheap and len(trick) == 2 else 1 << following.bit_length() - 1
    return max(
        _each(hand & ~winning or hand), key=lambda card: _POINTS[card] + 3 * _exposure(card, hand, out)
    )


def by_thumb(seen: Seen) -> Card:
    """Ducks as high as it can, and throws its fattest cards on the others' tricks."""
    return _NAMES[_thumb(as_bits(seen.hand), [BITS[card] for card in seen.trick], as_bits(seen.elsewhere))]


def by_search(seen: Seen, seed: int) -> Card:
    """Plays each card out in layouts that fit what this seat has seen."""
    usual = by_thumb(seen)
    cards = [usual, *(each[0] for each in seen.choices if usual not in each)]
    layouts = _layouts(seen, KeyedRandom(seed)) if len(cards) > 1 else []
    return max(cards, key=lambda card: sum(_play_out(seen, BITS[card], list(each)) for each in layouts))


def _layouts(seen: Seen, random: KeyedRandom) -> list[list[int]]:
    """The three hands from forehand, and the skat."""
    one, two = (seat for seat in range(3) if seat != seen.seat)
    unseen, first, second = seen.elsewhere, as_bits(seen.may_hold(one)), as_bits(seen.may_hold(two))
    in_skat = as_bits(unseen) & ~first & ~second
    open_to_skat = as_bits(unseen if all(seen.pushed) else may_be_passed_on(unseen)) & ~in_skat
    found: list[list[int]] = []
    for _try in range(_TRIES):
        order = [BITS[card] for card in random.sample(unseen, len(unseen))]
        skat = in_skat + sum([card for card in order if card & open_to_skat][: 2 - in_skat.bit_count()])
        hand, either = first & ~second & ~skat, [card for card in order if card & first & second & ~skat]
        room = seen.cards_left(one) - hand.bit_count()
        if skat.bit_count() == 2 and 0 <= room <= len(either):
            hand += sum(either[:room])
            hands = {seen.seat: as_bits(seen.hand), one: hand, two: as_bits(unseen) - hand - skat}
            found.append([hands[0], hands[1], hands[2], skat])
        if len(found) == _LAYOUTS:
            break
    return found


def _play_out(seen: Seen, card: int, hands: list[int]) -> float:
    """Returns this seat's score, less the mean of the others'."""
    taken, trick = [as_bits(cards) for cards in seen.taken], [BITS[each] for each in seen.trick]
    leader, seat, left = seen.leader, seen.seat, sum(hands)
    while True:
        trick.append(card)
        hands[seat] ^= card
        left ^= card
        seat = (seat + 1) % 3
        if len(trick) == 3:
            leader = seat = (leader + trick.index(_best(trick))) % 3
            taken[leader] += sum(trick)
            trick = []
        if not hands[seat]:
            break
        card = _thumb(hands[seat], trick, left ^ hands[seat])
    taken[leader] += hands[3]
    points = [sum(_POINTS[each] for each in _each(cards)) for cards in taken]
    ramsch = count_ramsch(points, [at for at in (1, 2, 3) if not taken[at - 1]], 0, (1, 2, 3))
    bonus = seen.rules.won_bonus if ramsch.durchmarsch else -seen.rules.lost_bonus
    score = (ramsch.score << sum(seen.pushed)) + bonus * (seen.rules.ramsch == "lost_game")
    return score * sum(1 if at - 1 == seen.seat else -1 / (seen.rules.seats - 1) for at in ramsch.seats)
