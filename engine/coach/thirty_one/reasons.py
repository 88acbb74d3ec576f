"""The reasons for a hint in 31, and what sets a better move apart. Both state only what the seat sees."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from engine.bots.schwimmen import seen as schwimmen
from engine.bots.thirty_one.seen import Seen, read_view
from engine.bots.views import View
from engine.coach.findings import Why, why
from engine.thirty_one.hands import Card, hand_value
from engine.thirty_one.rules import Rules
from engine.thirty_one.schwimmen import ALL, KEEP, KNOCK, PUSH, SPARE, swapped


def reasons(view: View, move: str) -> list[Why]:
    if is_schwimmen(view):
        return [_in_schwimmen(schwimmen.read_view(view), move)]
    seen = read_view(view)
    return list(_discarding(seen, move) if seen.drawing else _beginning(seen, move))


def _beginning(seen: Seen, move: str) -> Iterator[Why]:
    value, with_upcard = seen.value, _best([*seen.hand, seen.pile[-1]], seen.rules)
    helps = with_upcard > value
    if move == "knock":
        yield why("knock_now", value=value)
    elif move == "pile":
        yield why("take_upcard", value=value, better_value=with_upcard) if helps else why("swap_upcard")
    else:
        yield why("upcard_too_small", better_value=with_upcard) if helps else why("no_use", value=value)
    if move == "stock":
        count = sum(_best([*seen.hand, card], seen.rules) > with_upcard for card in seen.unseen)
        yield why("stock_chances", count=count, unseen=len(seen.unseen), value=with_upcard)


def _discarding(seen: Seen, card: Card) -> Iterator[Why]:
    value, most = seen.value_without(card), _best(seen.hand, seen.rules)
    yield why("keeps_best", value=value) if value == most else why("gives_up_value", value=value, most=most)
    collected = {each[0] for each in seen.held[seen.following]}
    if seen.following != seen.knocker and collected and card[0] not in collected:
        yield why("starves_next")
    elif seen.knocker is None and (helpers := _helpers(seen, card)):
        yield why("helpers_left", count=helpers)


def explain(seen: Seen, played: str, better: str) -> Why | None:
    if seen.drawing:
        return _explain_discard(seen, played, better)
    value, with_upcard = seen.value, _best([*seen.hand, seen.pile[-1]], seen.rules)
    if better == "pile" and with_upcard > value:
        return why("upcard_helps", value=value, better_value=with_upcard)
    if played == "knock":
        return why("knock_too_early", value=value)
    if better == "knock":
        return why("time_to_knock", value=value)
    if played == "pile":
        if with_upcard > value:
            return why("upcard_helps_little", value=value, better_value=with_upcard)
        return why("upcard_useless")
    if seen.following != seen.knocker and better in ("pile", "stand"):
        return why("denies_upcard") if better == "pile" else why("stand_pat")
    return why("draw_is_free") if (played, better) == ("stand", "stock") else None


def _explain_discard(seen: Seen, played: Card, better: Card) -> Why | None:
    value, better_value = seen.value_without(played), seen.value_without(better)
    if better_value > value:
        return why("keeps_more", value=value, better_value=better_value)
    collected = {card[0] for card in seen.held[seen.following]}
    if seen.following != seen.knocker and played[0] in collected and better[0] not in collected:
        return why("feeds_next")
    helpers, better_helpers = (_helpers(seen, gone) for gone in (played, better))
    if better_helpers > helpers and seen.knocker is None:
        return why("more_helpers", value=helpers, better_value=better_helpers)
    if seen.following != seen.knocker and hand_value([better], seen.rules) < hand_value([played], seen.rules):
        return why("gives_lower")
    return None


def _helpers(seen: Seen, discard: Card) -> int:
    """How many unseen cards would lift the hand above the best that it can be now."""
    kept, now = [card for card in seen.hand if card != discard], _best(seen.hand, seen.rules)
    return sum(_best([*kept, card], seen.rules) > now for card in seen.unseen)


def _best(cards: Sequence[Card], rules: Rules) -> float:
    return max(hand_value(three, rules) for three in combinations(cards, 3))


def is_schwimmen(view: View) -> bool:
    return (view.get("rules") or {}).get("variant") == "schwimmen"


def _in_schwimmen(seen: schwimmen.Seen, move: str) -> Why:
    value = hand_value(seen.hand, seen.rules)
    if move in (KEEP, SPARE):
        return why("keep_hand" if move == KEEP else "take_spare", value=value)
    if move in (KNOCK, PUSH):
        return why("knock_now" if move == KNOCK else "no_good_swap", value=value)
    given, _dot, taken = move.partition(".")
    after = hand_value(seen.middle if move == ALL else swapped(seen.hand, given, taken), seen.rules)
    if after > value:
        return why("swap_raises", value=value, better_value=after)
    return why("swap_for_later", value=after)
