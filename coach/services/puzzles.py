"""Mining puzzles, and answering them."""

from collections.abc import Mapping
from datetime import timedelta
from hashlib import sha256
from typing import Any

from django.db.models import F, Max, Q
from django.utils.translation import gettext as _

from coach import selectors
from coach.games import PUZZLE_GAMES
from coach.models import Answer, Puzzle
from core.background import send_at_most
from core.errors import Refused
from engine.coach.puzzle_rating import first_difficulty, puzzle_change
from engine.coach.steps import can_review, steps
from engine.coach.themes import Theme, card_theme
from engine.skat.cards import card_points, in_order
from engine.skat.count import banked
from engine.skat.games import Game
from engine.skat.view import Log
from play import dealing
from play.models import OnlineTable, PlayedDeal, Profile
from play.selectors import released
from play.services import profiles

EVERY, WHEN_SHORT = timedelta(minutes=10), timedelta(seconds=15)
DEALS_PER_TASK, BOTS_PER_TASK, MOST_BY_BOTS = 60, 8, 300


def mine_if_due(*, short: bool) -> bool:
    """Puzzles are mined as they are asked for, so no scheduler has to run.

    Where somebody is `short` of them, the bots play some deals. Returns whether those are coming.
    """
    with_bots = short and Puzzle.objects.filter(by_bots=True).count() < MOST_BY_BOTS
    send_at_most(WHEN_SHORT if with_bots else EVERY, "coach.mine", with_bots)
    return with_bots


def mine(*, with_bots: bool) -> None:
    """Mines the latest deals. Those with secret cards are left out, except a Daily's, whose puzzles wait."""
    for old in Puzzle.objects.filter(theme=""):
        Puzzle.objects.filter(pk=old.pk).update(theme=_theme(old.position, old.solution, old.values))
    tables = OnlineTable.objects.filter(sheet__game__in=PUZZLE_GAMES, review_url="")
    allowed = Q(table__in=released(tables)) | Q(table__in=tables.exclude(day=None))
    deals = PlayedDeal.objects.filter(allowed, pk__gt=_last(False))
    for each in reversed(deals.select_related("table__sheet").order_by("-pk")[:DEALS_PER_TASK]):
        log: Any = dealing.replay(each.table.sheet, each.setup, each.cards, each.moves)
        if can_review(log):
            _store_puzzle(steps(log), by_bots=False, mined_from=each.pk, day=each.table.day)
    if with_bots:
        from engine.coach.skat.puzzles import bots_deal

        wanted = min(BOTS_PER_TASK, MOST_BY_BOTS - Puzzle.objects.filter(by_bots=True).count())
        number = _last(True)
        while wanted > 0:
            number += 1
            if _store_puzzle(bots_deal(number), by_bots=True, mined_from=number):
                wanted -= 1


def answer(puzzle: Puzzle, profile: Profile | None, *, card: str) -> str:
    """The card that counts, which is the first that this profile tried."""
    if card not in puzzle.values:
        raise Refused("not_playable", "card", _("This card cannot be played here."))
    if profile is None:
        return card
    profiles.mark_active(profile)
    rating, right = selectors.puzzle_rating(profile), card in puzzle.solutions
    given = {"card": card, "right": right, "difficulty": puzzle.rating}
    first, is_new = Answer.objects.get_or_create(profile=profile, puzzle=puzzle, defaults=given)
    if is_new:
        change = puzzle_change(rating, puzzle.rating, right=right)
        Puzzle.objects.filter(pk=puzzle.pk).update(rating=F("rating") + change)
    return first.card


def _theme(position: Mapping[str, Any], solution: str, values: Mapping[str, float]) -> Theme:
    """What the choice is about between the solution and the best card that loses."""
    losing = [card for card in sorted(values) if values[card] != values[solution]]
    tempting = max(losing, key=values.__getitem__, default=solution)
    return card_theme(Game(position["game"]), position["trick"], tempting, solution)


def _last(by_bots: bool) -> int:
    return Puzzle.objects.filter(by_bots=by_bots).aggregate(last=Max("mined_from"))["last"] or 0


def _store_puzzle(logs: list[Log], **source: Any) -> bool:
    """Stores the deal's puzzle, and returns whether it has one."""
    from engine.coach.skat.puzzles import mine  # numba is large, and slow to import

    if not (find := mine(logs)):
        return False
    deal = find.deal
    assert deal.declaration
    game = deal.declaration.game
    position = {
        "game": game.value,
        "declarer": deal.declarer,
        "leader": deal.leader,
        "seat": deal.to_move,
        "hands": [in_order(hand, game) for hand in deal.hands],
        "trick": deal.trick,
        "declarer_points": banked(deal),
        "defenders_points": sum(
            card_points(each.cards) for each in deal.tricks if each.winner != deal.declarer
        ),
    }
    found = source | {"solution": find.solution, "values": find.values, "line": find.line}
    found |= {"position": position, "theme": _theme(position, find.solution, find.values)}
    found["rating"] = first_difficulty(len(deal.hands[find.line[0][0]]), len(find.values))
    Puzzle.objects.get_or_create(found, digest=sha256(".".join(deal.dealt).encode()).hexdigest())
    return True
