"""Judges a seat's bids, and its choice of game and discards."""

from collections.abc import Sequence
from dataclasses import replace

from engine.bots.rating import Rating
from engine.bots.skat.expert.bidding import Outlook, passing_worth
from engine.bots.skat.seen import SIDE_SUITS, Seen
from engine.coach.findings import Judgement, Why, why
from engine.coach.weighing import Rate, Scale, first_look, weigh
from engine.skat.cards import TRUMPS, Card, card_points, matadors
from engine.skat.games import DECLARATIONS, Declaration, Game
from engine.skat.notation import PASS, PICK_UP, read_declaration, write_declaration
from engine.skat.value import Valuation, needed

# Wider than for a card: these rest on the networks' estimates alone, and nothing is played out.
# And what a bid is worth depends on what the others will say after it.
GAMES, BIDS = Scale(slip=15, mistake=40), Scale(slip=25, mistake=60)
_BIDS_LOOKED_AT = 12


def judge_auction(said: Sequence[tuple[int, Seen, str]]) -> Judgement:
    """An auction is one choice, of where to stop. So only its first grave move counts, or else its worst."""
    said = [*said[:-_BIDS_LOOKED_AT][:1], *said[-_BIDS_LOOKED_AT:]]
    costs = [min(first_look(_rate_bids(seen, move), move)[1], BIDS.mistake) for _step, seen, move in said]
    step, seen, move = said[costs.index(max(costs)) if max(costs) else -1]
    found = weigh(step, _rate_bids(seen, move), move, BIDS)
    if not found.is_fault:
        return replace(found, step=said[-1][0])
    bid = _commits_to(seen, move)
    game, rating = best_game(Outlook(seen, bid, 0), bid)
    values = {"bid": bid, "game": write_declaration(game), "chance": round(rating.chance or 0, 2)}
    return replace(
        found, reason=why("worth_a_bid", **values) if move == PASS else why("bid_too_high", **values)
    )


def judge_hand_or_skat(step: int, seen: Seen, move: str) -> Judgement | None:
    """None for an announced Schwarz, where the networks cannot tell 99% from certain."""
    if move != PICK_UP and read_declaration(move).schwarz_announced:
        return None

    def rate(seed: int, _among: Sequence[str]) -> dict[str, Rating]:
        outlook = Outlook(seen, seen.auction.bid, seed)
        worths = outlook.before_the_skat().items()
        found = {write_declaration(said) if said else PICK_UP: Rating(worth) for said, worth in worths}
        return (
            found if move in found else found | {move: Rating(outlook.rating(read_declaration(move)).points)}
        )

    found = weigh(step, rate, move, GAMES)
    if not found.better:
        return found
    named = move if found.better == PICK_UP else found.better
    chance = Outlook(seen, seen.auction.bid, 0).rating(read_declaration(named)).chance
    values = {"game": named, "chance": round(chance or 0, 2)}
    reason = why("needs_the_skat", **values) if found.better == PICK_UP else why("better_hand_game", **values)
    return replace(found, reason=reason)


def judge_discards(step: int, seen: Seen, move: str) -> Judgement:
    """With the game that they were made for. Nothing is sampled here."""
    outlook = Outlook(seen, seen.auction.bid, 0)
    best = [write_declaration(said, two) for said, (_, two) in outlook.with_the_skat().items()]
    ratings = {each: outlook.rating_with(*_read(each)) for each in [move, *best]}
    found = weigh(step, lambda _seed, _among: ratings, move, GAMES)
    return replace(found, reason=_discards_reason(seen, move, found.better)) if found.better else found


def best_game(outlook: Outlook, bid: int) -> tuple[Declaration, Rating]:
    """Before the skat: a Hand game if one is best, or else the best game to pick it up for."""
    worths = outlook.before_the_skat()
    if hand_game := max(worths, key=worths.__getitem__):
        return hand_game, outlook.rating(hand_game)
    games = [said for said in DECLARATIONS if not said.hand and said.is_allowed_at(bid)]
    return max(((said, outlook.rating(said)) for said in games), key=lambda each: each[1].points)


def _commits_to(seen: Seen, move: str) -> int:
    return int(move) if move.isdecimal() else seen.next_bid or seen.auction.bid


def _rate_bids(seen: Seen, move: str) -> Rate:
    def rate(seed: int, _among: Sequence[str]) -> dict[str, Rating]:
        found = {}
        for each in dict.fromkeys([seen.stay_in, seen.stay_in if move == PASS else move]):
            outlook = Outlook(seen, _commits_to(seen, each), seed)
            found[each] = Rating(max(outlook.before_the_skat().values()))
            found.setdefault(PASS, Rating(passing_worth(seen, outlook)))
        return found

    return rate


def _read(move: str) -> tuple[Declaration, list[Card]]:
    game, *discards = move.split(".")
    return read_declaration(game), discards


def _discards_reason(seen: Seen, played: str, better: str) -> Why | None:
    (said, away), (better_said, better_away) = _read(played), _read(better)
    game, bid = said.game, seen.auction.bid
    value, better_value = (
        Valuation(each, matadors(seen.hand, each.game), needed(each)).value for each in (said, better_said)
    )
    if value < bid <= better_value:
        return why("overbid", value=value, bid=bid)
    if said != better_said:
        return why("other_game", value=value, better_value=better_value)
    kept, better_kept = (set(seen.hand) - set(two) for two in (away, better_away))
    if _trumps(better_kept, game) > _trumps(kept, game):
        return why("keeps_trump")
    if game is not Game.NULL and _bare_tens(better_kept, game) < _bare_tens(kept, game):
        return why("saves_ten")
    if _suits(better_kept, game) < _suits(kept, game):
        return why("fewer_suits")
    gain = card_points(better_away) - card_points(away)
    return why("banks_more", count=gain) if gain > 0 and game is not Game.NULL else None


def _trumps(cards: set[Card], game: Game) -> int:
    return len(cards.intersection(TRUMPS[game]))


def _suits(cards: set[Card], game: Game) -> int:
    return len({card[0] for card in cards.difference(TRUMPS[game])})


def _bare_tens(cards: set[Card], game: Game) -> int:
    plain = cards.difference(TRUMPS[game])
    return sum({card for card in plain if card[0] == suit} == {suit + "T"} for suit in SIDE_SUITS[game])
