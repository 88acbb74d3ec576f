"""What ten cards are worth before the auction."""

from bisect import bisect_left
from collections.abc import Sequence
from typing import Any

from engine.bots.skat.expert.bidding import passing_worth
from engine.bots.skat.seen import Seen
from engine.coach.skat.chances import Chances
from engine.coach.skat.contracts import covering_game, outlook_at
from engine.skat.cards import Card
from engine.skat.certain import certain_game
from engine.skat.count import just_made
from engine.skat.games import BIDS, Declaration, Game
from engine.skat.notation import write_declaration


def advise(cards: Sequence[Card], seat: int) -> dict[str, Any]:
    """Every game's chance over all layouts, and the bid up to which playing is worth more than passing."""
    worthwhile = bisect_left(BIDS, True, key=lambda bid: not _stays_in(cards, seat, bid))
    limit = BIDS[worthwhile - 1] if worthwhile else None
    plan = limit and write_declaration(outlook_at(_against(cards, seat, limit), limit).best_game()[0])
    chances, certain = Chances(cards, seat), certain_game(cards, seat)
    games = [_game(chances, cards, game) for game in Game]
    return {
        "limit": limit,
        "plan": plan,
        "certain": certain and {"game": write_declaration(certain.declaration), "value": certain.value},
        "games": sorted(games, key=lambda each: (-each["chance"], -each["value"])),
    }


def _against(cards: Sequence[Card], seat: int, bid: int) -> Seen:
    """The lowest bid may go unopposed. For any other, a rival has gone as far as the one before it."""
    seen = Seen(seat, list(cards))
    if bid > BIDS[0]:
        seen.bids[seat] = bid
        seen.bids[0 if seat else 1] = BIDS[BIDS.index(bid) - 1] if seat else bid
    return seen


def _stays_in(cards: Sequence[Card], seat: int, bid: int) -> bool:
    seen = _against(cards, seat, bid)
    outlook = outlook_at(seen, bid)
    return bool(covering_game(seen, bid)) or outlook.is_worth_more_than(passing_worth(seen, outlook))


def _game(chances: Chances, cards: Sequence[Card], game: Game) -> dict[str, Any]:
    certain = chances.outlook.certain(game)
    found: dict[str, Any] = {"game": game.value, "certain": certain and certain.name.lower()}
    for prefix, said in (("", Declaration(game)), ("hand_", Declaration(game, hand=True))):
        found[f"{prefix}chance"] = round(chances.of(said), 2)
        found[f"{prefix}value"] = just_made(said, cards).value
    return found
