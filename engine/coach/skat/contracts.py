"""Judges a seat's bids, and its choice of game and discards."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from engine.bots.rating import Rating
from engine.bots.skat import bits
from engine.bots.skat.expert import trials
from engine.bots.skat.expert.bidding import Outlook, passing_worth
from engine.bots.skat.expert.stakes import stakes
from engine.bots.skat.seen import SIDE_SUITS, Seen
from engine.bots.skat.solver.solve import Solver
from engine.coach.findings import Judgement, Why, why
from engine.coach.skat.scoring import in_force
from engine.coach.skat.second_opinion import Layout, confirms, worth
from engine.coach.themes import Theme
from engine.coach.weighing import Rate, Scale, first_look, weigh
from engine.skat.cards import DECK, TRUMPS, Card, card_points
from engine.skat.certain import certain_game, ducks
from engine.skat.count import just_made
from engine.skat.equals import equal_discards
from engine.skat.games import Declaration, Game
from engine.skat.notation import PASS, PICK_UP, read_declaration, write_declaration
from engine.skat.value import Result, Valuation

# Wider than for a card: the networks' estimates give these costs.
# And what a bid is worth depends on what the others will say after it.
GAMES, BIDS = Scale(slip=15, mistake=40), Scale(slip=25, mistake=60)
_BIDS_LOOKED_AT = 12
_LAYOUTS_PLAYED = 528  # as many as the expert has for a close choice of discards


def outlook_at(seen: Seen, bid: int, seed: int = 0) -> Outlook:
    """The coach has the time to prove every result that is certain."""
    return Outlook(seen, bid, seed, proves=Result.MADE)


def covering_game(seen: Seen, bid: int) -> Valuation | None:
    """The best game that cannot be lost, if it makes this bid."""
    certain = certain_game(seen.hand, seen.seat)
    return certain if certain and bid <= certain.value else None


def judge_auction(said: Sequence[tuple[int, Seen, str]]) -> Judgement:
    """An auction is one choice, of where to stop. So only its first grave move counts, or else its worst."""
    said = [*said[:-_BIDS_LOOKED_AT][:1], *said[-_BIDS_LOOKED_AT:]]
    scale = in_force(BIDS, said[0][1])
    costs = [min(first_look(_rate_bids(seen, move), move)[1], scale.mistake) for _step, seen, move in said]
    step, seen, move = said[costs.index(max(costs)) if max(costs) else -1]
    found = weigh(step, _rate_bids(seen, move), move, scale)
    if not found.is_fault:
        return replace(found, step=said[-1][0])
    found = replace(found, theme=Theme.TOO_TIMID if move == PASS else Theme.TOO_BOLD)
    bid = _commits_to(seen, move)
    game, rating = outlook_at(seen, bid).best_game()
    values = {"bid": bid, "game": write_declaration(game), "chance": round(rating.chance, 2)}
    if move != PASS:
        return replace(found, reason=why("bid_too_high", **values))
    if certain := covering_game(seen, bid):
        return replace(found, reason=why("certain_bid", bid=bid, game=write_declaration(certain.declaration)))
    return replace(found, reason=why("worth_a_bid", **values))


def judge_hand_or_skat(solver: Solver, step: int, seen: Seen, move: str) -> Judgement | None:
    """None for a Schwarz that is announced and not certain: the networks know no such games."""
    outlook = outlook_at(seen, seen.auction.bid)
    said = None if move == PICK_UP else read_declaration(move)
    if said and said.schwarz_announced and outlook.certain(said.game) is not Result.SCHWARZ:
        return None

    def rate(seed: int, _among: Sequence[str]) -> dict[str, Rating]:
        sample = outlook_at(seen, seen.auction.bid, seed)
        worths = sample.before_the_skat()
        if said and said not in worths:
            worths[said] = sample.rating(said).points
        return {write_declaration(each) if each else PICK_UP: Rating(worths[each]) for each in worths}

    move = write_declaration(said) if said else move
    found = weigh(step, rate, move, in_force(GAMES, seen))
    if not (better := found.better):
        return found
    if not _solver_confirms(solver, seen, move, better):
        return Judgement(step)
    found = replace(found, theme=Theme.GAME)
    named = move if better == PICK_UP else better
    chance = outlook.rating(read_declaration(named)).chance
    if chance == 1:
        return replace(
            found, reason=why("skat_brings_more" if better == PICK_UP else "certain_game", game=named)
        )
    values = {"game": named, "chance": round(chance, 2)}
    return replace(found, reason=why("needs_the_skat" if better == PICK_UP else "better_hand_game", **values))


def judge_discards(solver: Solver, step: int, seen: Seen, move: str) -> Judgement:
    """Judges the discards together with their game. Of equal pairs, only the best rated is looked at."""
    outlook = outlook_at(seen, seen.auction.bid)

    def best_of_equals(said: Declaration, two: Sequence[Card]) -> tuple[str, Rating]:
        pairs = equal_discards(seen.hand, two, said.game)
        rated = {write_declaration(said, pair): outlook.rating_with(said, pair) for pair in pairs}
        return max(rated.items(), key=lambda each: each[1].points)

    played, rating = best_of_equals(*_read(move))
    ratings = {played: rating} | dict(
        best_of_equals(said, two) for said, (_, two) in outlook.with_the_skat().items()
    )
    found = weigh(step, lambda _seed, _among: ratings, played, in_force(GAMES, seen))
    better = found.better
    if not (better and _play_confirms(seen, move, better) and _solver_confirms(solver, seen, played, better)):
        return Judgement(step)
    theme = Theme.DISCARDS if _read(move)[0] == _read(better)[0] else Theme.GAME
    return replace(found, reason=_discards_reason(seen, move, better), theme=theme)


def _play_confirms(seen: Seen, played: str, better: str) -> bool:
    """The expert plays its discards out, and may overrule the networks. Its hint must be no fault."""
    layouts = trials.likely_layouts(seen, _LAYOUTS_PLAYED, 0)

    def points(move: str) -> float:
        said, away = _read(move)
        dealt = trials.as_worlds(layouts, said, bits.as_bits(away, said.game))
        runs, results, _ = trials.play(seen, said, dealt)
        return float(stakes(said, seen.auction.bid, seen.rules)[runs, results].mean())

    return points(better) - points(played) >= in_force(GAMES, seen).slip / 2


def _solver_confirms(solver: Solver, seen: Seen, played: str, better: str) -> bool:
    def worth_of(move: str, layout: Layout) -> float:
        *hands, skat = layout
        if move == PICK_UP:
            twelve = replace(seen, hand=[*seen.hand, *skat], picked_up=True)
            games = outlook_at(twelve, seen.auction.bid).with_the_skat()
            best = max(games, key=lambda said: games[said][0])
            playing = _declared(twelve, write_declaration(best, games[best][1]))
        else:
            playing = _declared(seen, move)
        hands[seen.seat] = playing.hand
        return worth(solver, playing, [*hands, playing.skat or skat])

    start = _declared(seen, better if played == PICK_UP else played)
    return confirms(
        start, lambda layout: worth_of(better, layout) - worth_of(played, layout), in_force(GAMES, seen)
    )


def _declared(seen: Seen, move: str) -> Seen:
    said, away = _read(move)
    kept = [card for card in seen.hand if card not in away]
    return replace(seen, hand=kept, declaration=said, skat=tuple(away), discarded=bool(away))


def _commits_to(seen: Seen, move: str) -> int:
    return int(move) if move.isdecimal() else seen.next_bid or seen.auction.bid


def _rate_bids(seen: Seen, move: str) -> Rate:
    def rate(seed: int, _among: Sequence[str]) -> dict[str, Rating]:
        found = {}
        for each in dict.fromkeys([seen.stay_in, seen.stay_in if move == PASS else move]):
            bid = _commits_to(seen, each)
            outlook = outlook_at(seen, bid, seed)
            playing, passing = max(outlook.before_the_skat().values()), passing_worth(seen, outlook)
            found[each] = Rating(playing)
            # An estimate of the defence never outweighs a game that is proved.
            found.setdefault(PASS, Rating(min(passing, playing) if covering_game(seen, bid) else passing))
        return found

    return rate


def _read(move: str) -> tuple[Declaration, list[Card]]:
    game, *discards = move.split(".")
    return read_declaration(game), discards


def _discards_reason(seen: Seen, played: str, better: str) -> Why | None:
    (said, away), (better_said, better_away) = _read(played), _read(better)
    game, bid = said.game, seen.auction.bid
    value, better_value = (just_made(each, seen.hand).value for each in (said, better_said))
    if value < bid <= better_value:
        return why("overbid", value=value, bid=bid)
    if said != better_said:
        return why("other_game", value=value, better_value=better_value)
    kept, better_kept = (set(seen.hand) - set(two) for two in (away, better_away))
    if _trumps(better_kept, game) > _trumps(kept, game):
        return why("keeps_trump")
    if game is not Game.NULL and _bare_tens(better_kept, game) < _bare_tens(kept, game):
        return why("saves_ten")
    if len(_suits(better_kept, game)) < len(_suits(kept, game)):
        return why("fewer_suits")
    gain = card_points(better_away) - card_points(away)
    if game is Game.NULL:
        mended = [suit for suit in null_gaps(kept, away) if suit not in null_gaps(better_kept, better_away)]
        return why("closes_gap", suit=mended[0]) if mended else None
    if gain > 0:
        return why("banks_more", count=gain)
    if voids := sorted(_suits(kept, game) - _suits(better_kept, game)):
        return why("makes_void", suit=voids[0]) if _trumps(better_kept, game) else None
    tops = [card for card in away if card in better_kept and card[1] in "AT" and card[0] + "A" in seen.hand]
    return why("keeps_winner", card=tops[0]) if tops and tops[0] not in TRUMPS[game] else None


def null_gaps(cards: Collection[Card], away: Collection[Card] = ()) -> list[str]:
    """The suits in which these cards can be made to take a trick."""
    out = [card for card in DECK if card not in cards and card not in away]
    return [
        suit for suit in SIDE_SUITS[Game.NULL] if not ducks([card for card in cards if card[0] == suit], out)
    ]


def _trumps(cards: set[Card], game: Game) -> int:
    return len(cards.intersection(TRUMPS[game]))


def _suits(cards: set[Card], game: Game) -> set[str]:
    return {card[0] for card in cards.difference(TRUMPS[game])}


def _bare_tens(cards: set[Card], game: Game) -> int:
    plain = cards.difference(TRUMPS[game])
    return sum({card for card in plain if card[0] == suit} == {suit + "T"} for suit in SIDE_SUITS[game])
