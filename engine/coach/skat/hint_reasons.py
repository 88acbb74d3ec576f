"""Why the expert makes its move, from what the seat has seen and nothing else."""

from collections.abc import Iterator, Sequence

from engine.bots.rating import estimate
from engine.bots.skat import kontra
from engine.bots.skat.expert.bidding import Outlook
from engine.bots.skat.expert.cards import CardSearch
from engine.bots.skat.reading import is_fat
from engine.bots.skat.seen import ABOVE, FOLLOWERS, SIDE_SUITS, Seen, read_view
from engine.bots.views import View
from engine.coach.findings import Why, why
from engine.coach.skat.contracts import covering_game, null_gaps, outlook_at
from engine.coach.skat.ideas import ideas
from engine.skat.cards import TRUMPS, Card, card_points, matadors, winning_card
from engine.skat.count import just_made
from engine.skat.deal import Phase
from engine.skat.games import BIDS, Declaration, Game
from engine.skat.kontra import DOUBLINGS
from engine.skat.notation import PASS, PICK_UP, read_declaration, write_declaration

_NOTICEABLE = 0.04  # between two chances
_PLAYABLE = 0.6  # the chance from which a player thinks of a game as hers


def reasons(view: View, move: str) -> list[Why]:
    seen = read_view(view)
    if seen.phase is Phase.AUCTION:
        return list(_bid(seen, move))
    if move in DOUBLINGS:
        return [why("doubles", chance=round(estimate(kontra.by_search(seen, 0)), 2))]
    if seen.phase is Phase.PLAYING and len(seen.choices) == 1:
        return [why("only_card") if len(seen.legal_cards) == 1 else why("all_equal")]
    if seen.is_ramsch:
        return list(_ramsch_card(seen, move) if seen.phase is Phase.PLAYING else _ramsch_skat(seen, move))
    if seen.phase is Phase.PLAYING:
        return list(_card(seen, move))
    outlook = outlook_at(seen, seen.auction.bid)
    return list(_discards(seen, outlook, move) if seen.picked_up else _hand_or_skat(seen, outlook, move))


def _bid(seen: Seen, move: str) -> Iterator[Why]:
    if (bid := seen.next_bid) is None:
        return
    if move != PASS and (certain := covering_game(seen, bid)):
        yield why("cannot_lose", game=write_declaration(certain.declaration), value=certain.value)
        return
    said, rating = outlook_at(seen, bid).best_game()
    chance = rating.chance
    if move == PASS and chance < _PLAYABLE:
        # The hand may have a good game, which the bid has outgrown.
        wished, its_rating = outlook_at(seen, BIDS[0]).best_game()
        if just_made(wished, seen.hand).value < bid and its_rating.chance >= _PLAYABLE:
            said, chance = wished, its_rating.chance
    yield _worth(seen.hand, said, chance)
    is_short, is_unsafe = just_made(said, seen.hand).value < bid, chance < _PLAYABLE
    if move == PASS:
        yield why("too_weak") if is_unsafe else why("outbid", bid=bid) if is_short else why("passing_pays")
    elif is_short:
        yield why("needs_more", bid=bid)
    elif is_unsafe:
        may_be_ramsch = seen.rules.ramsch != "off" and not seen.is_contested
        yield why("avoids_ramsch" if may_be_ramsch else "worth_the_risk")
    else:
        yield why("covers_bid", bid=bid)
    yield _holding(seen.hand, said.game)


def _hand_or_skat(seen: Seen, outlook: Outlook, move: str) -> Iterator[Why]:
    if move != PICK_UP:
        said = read_declaration(move)
        yield _worth(seen.hand, said, outlook.rating(said).chance)
        yield _holding(seen.hand, said.game)
        without = just_made(Declaration(said.game), seen.hand).value
        is_needed = without < seen.auction.bid <= just_made(said, seen.hand).value
        yield why("hand_makes_bid", bid=seen.auction.bid) if is_needed else why("hand_pays")
        return
    said, rating = outlook.best_game()
    as_dealt = Declaration(said.game, hand=True, ouvert=said.ouvert and said.game is Game.NULL)
    chance, hand_chance = (round(each.chance, 2) for each in (rating, outlook.rating(as_dealt)))
    if not said.hand and chance - hand_chance >= _NOTICEABLE:
        yield why("skat_helps", game=write_declaration(said), chance=chance, other_chance=hand_chance)
    else:
        yield why("skat_keeps_choice")


def _discards(seen: Seen, outlook: Outlook, move: str) -> Iterator[Why]:
    name, *away = move.split(".")
    said, kept = read_declaration(name), [card for card in seen.hand if card not in away]
    yield _worth(seen.hand, said, outlook.rating_with(said, away).chance)
    if just_made(said, seen.hand).value < seen.auction.bid:
        yield why("needs_schneider", bid=seen.auction.bid)
    if said.game is Game.NULL:
        yield _holding(kept, said.game, away)
        return
    trumps = TRUMPS[said.game]
    plain = [card for card in away if card not in trumps]
    if tens := [card for card in plain if card[1] == "T" and card[0] + "A" not in seen.hand]:
        yield why("rescues_ten", card=tens[0])
    left = {card[0] for card in kept if card not in trumps}
    if (voids := [card[0] for card in plain if card[0] not in left]) and set(kept).intersection(trumps):
        yield why("makes_void", suit=voids[0])
    yield why("banks", count=card_points(away)) if card_points(away) else why("keeps_strength")


def _card(seen: Seen, card: Card) -> Iterator[Why]:
    yield from ideas(seen, card)[:1]
    others = [group[0] for group in seen.choices if card not in group]
    ratings = CardSearch(seen, 0).ratings([card, *others])
    chances = {name: round(estimate(each.chance), 2) for name, each in ratings.items()}
    second = max(others, key=chances.__getitem__)
    chance, lead = chances[card], chances[card] - chances[second]
    if lead >= _NOTICEABLE:
        yield why("wins_more", chance=chance, card=second, other_chance=chances[second])
    elif not _NOTICEABLE < chance < 1 - _NOTICEABLE:
        yield why("nearly_won" if chance > _PLAYABLE else "nearly_lost")
    elif lead > -_NOTICEABLE:
        yield why("close_choice", chance=chance, card=second)
    else:
        yield why("side_wins", chance=chance)


def _ramsch_skat(seen: Seen, move: str) -> Iterator[Why]:
    if seen.picked_up:
        yield why("ramsch_passes_on", count=card_points(move.split(".")))
    else:
        yield why("ramsch_picks_up" if move == PICK_UP else "ramsch_pushes")


def _ramsch_card(seen: Seen, card: Card) -> Iterator[Why]:
    if not seen.trick:
        if higher := len(seen.out & FOLLOWERS[seen.game][card] & ABOVE[seen.game][card]):
            yield why("ramsch_lead", count=higher)
    elif winning_card([*seen.trick, card], seen.game) != card:
        yield why("ramsch_unloads", count=card_points([card])) if is_fat(card) else why("stays_under")
    elif len(seen.trick) == 2:
        yield why("ramsch_takes", count=card_points([*seen.trick, card]))


def _worth(cards: Sequence[Card], said: Declaration, chance: float) -> Why:
    game, value = write_declaration(said), just_made(said, cards).value
    if chance == 1:
        return why("certain_worth", game=game, value=value)
    if said.game is Game.NULL:
        return why("null_worth", game=game, value=value, chance=round(chance, 2))
    return why("game_worth", game=game, run=matadors(cards, said.game), value=value, chance=round(chance, 2))


def _holding(cards: Sequence[Card], game: Game, away: Sequence[Card] = ()) -> Why:
    """What makes the hand strong or weak in this game."""
    if game is Game.NULL:
        unsafe = null_gaps(cards, away)
        return why("null_gaps", suits=unsafe) if unsafe else why("null_tight")
    trumps, jacks = (len(set(cards).intersection(TRUMPS[each])) for each in (game, Game.GRAND))
    aces = sum(suit + "A" in cards for suit in SIDE_SUITS[game])
    if game is Game.GRAND:
        return why("grand_holding", jacks=jacks, aces=aces)
    return why("suit_holding", count=trumps, jacks=jacks, aces=aces)
