"""The ideas that club players have names for. A card gets one only where it is true of what its seat sees."""

from collections.abc import Iterator

from engine.bots.skat.reading import FAT, Reading, is_fat
from engine.bots.skat.seen import SIDE_SUITS, Seen
from engine.coach.findings import Why, why
from engine.skat.cards import Card, card_points
from engine.skat.certain import ducks
from engine.skat.games import Game

_QUEEN = card_points(["CQ"])
_LONG = 3  # cards of a suit
_MEAGRE = 7  # card points, at most, in a trick that is not worth a trump


def ideas(seen: Seen, card: Card) -> list[Why]:
    """All that is true of this card, the most telling first."""
    at = Reading(seen)
    if seen.game is Game.NULL:
        return list(_declaring_null(at, card) if at.declares else _defending_null(at, card))
    if seen.trick:
        return list(_following(at, card))
    return list(_leading_trumps(at, card) if card in at.trumps else _leading_a_suit(at, card))


def _leading_trumps(at: Reading, card: Card) -> Iterator[Why]:
    if at.declares and at.trumps_out:
        yield why("draws_trumps", count=at.trumps_out)
    if not at.above(card):
        yield why("top_trump")
    elif at.declares and not is_fat(card) and any(map(is_fat, at.rest(card))):
        yield why("cheap_trump")
    elif not at.declares and at.is_before_declarer:
        yield why("trump_through")


def _leading_a_suit(at: Reading, card: Card) -> Iterator[Why]:
    above, is_exposed = at.above(card), at.may_be_trumped(card)
    if not above and not at.trumps_out:
        yield why("keeps_the_lead")
    if is_exposed and (not at.declares or not above):
        yield why("forces_defender" if at.declares else "forces")
    if at.partner is not None and at.may_trump(at.partner, card) and not is_exposed:
        yield why("partner_may_trump", suit=card[0])
    if not above and at.trumps_out and not is_exposed:
        yield why("cashes", suit=card[0])
    obstacles = [at.above(each) for each in at.rest(card)]
    if len(above) == 1 and not is_exposed and above in obstacles and all(obstacles):
        yield why("drives_out", card=min(above), suit=card[0])
    if not at.declares:
        yield from _defenders_lead(at, card)
    elif above and not is_exposed and at.length(card) == max(_lengths(at)) >= _LONG:
        yield why("long_suit", suit=card[0])
    if _frees_suit(at, card):
        yield why("loser_first" if at.declares and above else "frees_suit")
    if at.declares and above and not card_points([card]):
        yield why("gives_up_the_lead")


def _defenders_lead(at: Reading, card: Card) -> Iterator[Why]:
    lengths, length = _lengths(at), at.length(card)
    is_fresh = at.suit(card).isdisjoint(each for _seat, each in at.seen.plays)
    if is_fresh and at.is_before_declarer and length == max(lengths) > min(lengths) and length >= _LONG:
        yield why("short_way", suit=card[0])
    if is_fresh and not at.is_before_declarer and length == min(lengths) < max(lengths) and length < _LONG:
        yield why("long_way", suit=card[0])
    if not at.suit(card).isdisjoint(at.leads_by(at.partner)):
        yield why("returns_suit", suit=card[0])
    elif not at.suit(card).isdisjoint(at.leads_by(at.seen.seat)):
        yield why("stays_with_suit", suit=card[0])


def _following(at: Reading, card: Card) -> Iterator[Why]:
    seen, holder, points = at.seen, at.holder(card), card_points([card])
    spread = [card_points([each]) for each in seen.legal_cards]
    follows, is_trump = card in at.suit(seen.trick[0]), card in at.trumps
    if holder == seen.seat:
        yield from _taking(at, card)
    elif holder == at.partner and points >= max(min(FAT, max(spread)), _QUEEN) and points > min(spread):
        is_safe = at.is_last or not at.next_may_win(card)
        yield why("smears" if is_safe else "smears_in_hope", count=points)
    elif holder == at.partner and at.is_last and (holder + 1) % 3 == seen.declarer and _could_take(at):
        yield why("keeps_in_the_middle")
    elif not at.is_ours(holder) and not at.declares and not at.is_last and points >= FAT > min(spread):
        if at.next_may_win(card):
            yield why("smears_for_partner", count=points)
    elif not at.is_ours(holder) and _could_take(at):
        is_meagre = not follows and not is_trump and card_points(seen.trick) <= _MEAGRE
        yield why("throws_off", count=card_points(seen.trick)) if is_meagre else why("ducks")
    if not follows and not is_trump and _frees_suit(at, card):
        yield why("frees_suit")
    is_least = points == min(spread) < max(spread)
    if not at.is_ours(holder) and is_least:
        yield why("gives_least")
    if holder == at.partner and not at.is_last and is_least and at.next_may_win(card):
        yield why("waits_with_points")


def _taking(at: Reading, card: Card) -> Iterator[Why]:
    seen, count = at.seen, card_points([*at.seen.trick, card])
    ace, ten = card[0] + "A", card[0] + "T"
    if at.is_last and not at.declares and at.is_before_declarer:
        yield why("puts_in_the_middle")
    if card not in at.trumps and ace in at.rest(card) and ten in at.out:
        yield why("finesse", suit=card[0])
    if card in at.trumps and seen.trick[0] not in at.trumps:
        yield why("trumps_in", count=count)
    elif at.is_last and is_fat(card) and at.above(card):
        yield why("brings_home", count=count)
    elif at.is_last or not at.next_may_win(card):
        yield why("takes_it", count=count)
    elif at.declares or seen.leader == seen.declarer:
        yield why("covers")
    else:
        yield why("makes_him_pay")


def _declaring_null(at: Reading, card: Card) -> Iterator[Why]:
    seen = at.seen
    is_safe = ducks([card, *at.rest(card)], at.out & at.suit(card))
    if not seen.trick:
        if all(at.beats(other, card) for other in at.out & at.suit(card)) and at.above(card):
            yield why("safe_lead")
        elif not at.rest(card):
            yield why("leads_singleton")
    elif card not in at.suit(seen.trick[0]):
        if not is_safe:
            yield why("throws_danger", suit=card[0])
    elif at.holder(card) != seen.seat:
        under = [each for each in at.rest(card) if at.holder(each) != seen.seat]
        is_highest = under and all(at.beats(card, each) for each in under)
        yield why("highest_under" if is_highest else "stays_under")


def _defending_null(at: Reading, card: Card) -> Iterator[Why]:
    seen, rest = at.seen, at.rest(card)
    if not seen.trick:
        if at.is_void(seen.declarer, card):
            return
        if at.partner is not None and at.is_void(at.partner, card):
            yield why("partner_may_throw", suit=card[0])
        if not rest:
            yield why("null_singleton", suit=card[0])
        if card[1] in "789" and all(at.beats(each, card) for each in rest):
            yield why("leads_low")
    elif card not in at.suit(seen.trick[0]):
        if not at.is_void(seen.declarer, card) and len(rest) < _LONG - 1:
            yield why("clears_suit", suit=card[0])
    elif at.holder(card) == seen.declarer:
        yield why("leaves_to_declarer")
    elif rest and all(at.beats(card, each) for each in rest):
        yield why("sheds_high")
    elif rest and not at.is_last and all(at.beats(each, card) for each in rest):
        yield why("stays_low")


def _lengths(at: Reading) -> list[int]:
    """Of the plain suits that the hand has."""
    plain = [card[0] for card in at.seen.hand if card not in at.trumps]
    return [plain.count(suit) for suit in SIDE_SUITS[at.seen.game] if suit in plain]


def _frees_suit(at: Reading, card: Card) -> bool:
    return bool(not at.rest(card) and at.trumps.intersection(at.seen.hand) and at.out & at.suit(card))


def _could_take(at: Reading) -> bool:
    return any(at.holder(each) == at.seen.seat for each in at.seen.legal_cards)
