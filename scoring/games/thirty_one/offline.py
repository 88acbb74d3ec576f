"""What a phone needs to count on from a sheet: the engine's answer to all that the deal form can say.

Seats are alike, so a deal is known by its parts: how many players knock, are lowest, have 31 and so on.
The tables give each part its cost, and a phone hands that to the seats that played it.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import combinations, product
from typing import Any, get_args

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from engine.reasons import RuleError, reason
from engine.thirty_one.hands import FIRE, THIRTY_ONE, deck, hand_value, is_hand_value
from engine.thirty_one.outcome import Showdown
from engine.thirty_one.rules import SEATS, THREE_OF_A_KIND_VALUES, Rules, Variant
from engine.thirty_one.showdown import read_showdown
from engine.thirty_one.tally import Standing, Tally, next_with_lives
from scoring.games.thirty_one.deal_form import RANK_NAMES, SUIT_NAMES
from scoring.games.thirty_one.state import ThirtyOneState
from scoring.offline.lookup import OTHER, Answer, Rows, refusal, table

KNOCKER = "knocker"
# The marks that a seat can have, besides the knock, without contradicting itself.
_MARKS = {
    "scat": ["", "lowest", "thirty_one"],
    "schwimmen": ["", "lowest", "thirty_one", "fire", "thirty_one fire"],
    "points": ["", "lowest", "highest", "thirty_one", "highest thirty_one"],
    "values": [""],
}
_BY_VALUE: dict[float, str] = {THIRTY_ONE: "thirty_one", FIRE: "fire"}
_LOW_TO_HIGH = (24, 26, 28)  # stand for all ordinary hands
# More players than this in one part change nothing.
_MOST = {"thirty_one": 5, "highest thirty_one": 5, OTHER: 2}


def counting(state: ThirtyOneState) -> dict[str, Any]:
    rules = state.tally.rules
    last_life = _("swims") if rules.variant == "schwimmen" else _("on the county")
    looks = [
        {
            "pennies": row.pennies,
            "position": row.position,
            "label": last_life if row.on_the_county else _("out"),
        }
        for row in (Standing(1, 1, 0, lives, start=rules.lives) for lives in range(rules.lives + 1))
    ]
    return {
        "tables": _file(rules),
        "now": {"rows": [{"lives": row.lives, "points": row.points} for row in state.standings]},
        "looks": looks,
        "for_points": rules.for_points,
        "knock_minimum": rules.knock_minimum,
        "too_low": [value for value in hand_values(rules) if not rules.allows_knock(value)],
    }


def _file(rules: Rules) -> str:
    return f"tables/{rules.variant}-{rules.three_of_a_kind or 0:g}.js"


def tables(rules: Rules) -> dict[str, Any]:
    cards = deck(rules)
    hands = ((hand, {"value": hand_value(hand, rules)}) for hand in combinations(sorted(cards), 3))
    return {
        "cards": {
            suit + rank: card
            for suit, rank in product([*SUIT_NAMES, *SUIT_NAMES.values()], [*RANK_NAMES, *"23456789TJQKA"])
            if (card := SUIT_NAMES.get(suit, suit) + RANK_NAMES.get(rank, rank)) in cards
        },
        "hands": table("first second third", hands),
        "values": {f"{value:g}": _BY_VALUE.get(value, "") for value in hand_values(rules)},
        "most": _MOST,
        "marked": table("parts", _marked(rules)),
        "shown": table("parts", _shown(rules)),
        "dealers": table("dealer " + " ".join(f"in_{seat}" for seat in range(1, SEATS[-1] + 1)), _dealers()),
    }


def hand_values(rules: Rules) -> list[float]:
    return [half / 2 for half in range(2 * FIRE + 1) if is_hand_value(half / 2, rules)]


def _tables_of(kinds: Sequence[Any], most: Sequence[int], rules: Rules) -> Iterator[tuple[list[Any], bool]]:
    """Each way of filling the seats with these kinds, and whether seat 1 knocks."""
    knockers = [[kind] for kind in kinds] if rules.variant in ("scat", "points") else []
    for counts, knocker in product(product(*(range(count + 1) for count in most)), [[], *knockers]):
        seats = knocker + [kind for kind, count in zip(kinds, counts, strict=True) for _seat in range(count)]
        if len(seats) in SEATS:
            yield seats, bool(knocker)


def _most(part: str) -> int:
    return _MOST.get(part, _MOST[OTHER])


def _marked(rules: Rules) -> Rows:
    kinds = _MARKS[rules.variant]
    yield [OTHER], refusal(reason("highest_and_lowest", "lowest"))
    for marks, knocks in _tables_of(kinds, [_most(kind) for kind in kinds], rules):
        said: dict[str, Any] = {
            name: [seat for seat, own in enumerate(marks, 1) if name in own.split()]
            for name in ("lowest", "highest", "thirty_one", "fire")
        }
        if len(said["fire"]) <= 1:
            yield _row(said | {"fire": min(said["fire"], default=None)}, marks, knocks, rules)


def _shown(rules: Rules) -> Rows:
    values = [value for value in (*_LOW_TO_HIGH, *_BY_VALUE) if is_hand_value(value, rules)]
    for hands, knocks in _tables_of(values, [_most(_BY_VALUE.get(value, "")) for value in values], rules):
        ends = {"bottom": min(hands), "top": max(hands)}
        places = [_BY_VALUE.get(hand) or " ".join(end for end in ends if ends[end] == hand) for hand in hands]
        yield _row({"hands": hands}, places, knocks, rules)


def _row(said: dict[str, Any], parts: list[str], knocks: bool, rules: Rules) -> tuple[list[str], Answer]:
    if knocks:
        said, parts = said | {KNOCKER: 1}, [f"{KNOCKER} {parts[0]}".strip(), *parts[1:]]
    key = ",".join(f"{part}={min(count, _most(part))}" for part, count in sorted(Counter(parts).items()))
    try:
        showdown = read_showdown(said, rules, len(parts), tuple(range(1, len(parts) + 1)))
    except RuleError as error:
        return [key], refusal(error.reason, names=["{name}"] * len(parts))
    return [key], {"costs": {part: _cost(showdown, parts.index(part) + 1) for part in sorted(set(parts))}}


def _cost(showdown: Showdown, seat: int) -> Answer:
    holders = {"lowest": showdown.lowest, "highest": showdown.highest, "thirty_one": showdown.thirty_one}
    cost: Answer = {name: True for name, seats in holders.items() if seat in seats}
    if showdown.values.get(seat) == FIRE:
        cost["fire"] = True
    if lives := showdown.losses.get(seat):
        one = ngettext("%(names)s loses a life.", "%(names)s each lose a life.", 1) % {"names": "{name}"}
        two = _("The knocker alone is lowest and loses two lives.")
        cost |= {"lives": lives, "says": one if lives == 1 else two}
    if seat in (points := showdown.points):
        cost["points"] = "value" if showdown.variant == "values" else points[seat]
    return cost


def _dealers() -> Rows:
    """Who deals next, by who is still in. A smaller table is a large one whose last seats are out."""
    start, seats = Tally.start(Rules(), SEATS[-1]), range(1, SEATS[-1] + 1)
    for is_in in product((False, True), repeat=len(seats)):
        tally = replace(start, lives=tuple(map(int, is_in)))
        for dealer in seats:
            if not tally.playing:
                yield [dealer, *is_in], {"replayed": True}
            elif tally.decided:
                yield [dealer, *is_in], {"decided": True}
            else:
                yield [dealer, *is_in], {"dealer": next_with_lives(tally.lives, dealer - 1) + 1}


_RULES_WITH_TABLES = [
    Rules(variant=variant, three_of_a_kind=three)
    for variant in get_args(Variant)
    for three in (None, *THREE_OF_A_KIND_VALUES)
    if (variant, three) != ("values", 30.5)
]
TABLE_FILES = {_file(rules): partial(tables, rules) for rules in _RULES_WITH_TABLES}
