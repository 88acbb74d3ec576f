"""Reads what a scorekeeper says of a deal: the hands, or the seats that were tapped. Seats count from 1."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from engine.reasons import RuleError
from engine.thirty_one.hands import FIRE, SUITS, THIRTY_ONE, Card, deck, hand_value, is_hand_value
from engine.thirty_one.outcome import Showdown
from engine.thirty_one.rules import Rules

Seats = tuple[int, ...]


def read_showdown(said: Mapping[str, Any], rules: Rules, seats: int, playing: Seats) -> Showdown:
    taps = _taps(said, rules, seats, playing)
    values = _values(said.get("hands"), rules, seats, playing)
    if taps["left"]:
        if values or said.get("drawn") or sum(map(len, taps.values())) > 1:
            raise RuleError("left_is_no_deal", "left")
        return Showdown(playing, rules.variant, left=said["left"])
    holders = _holders(values, taps, "thirty_one", THIRTY_ONE)
    fire = _holders(values, taps, "fire", FIRE)
    if said.get("drawn"):
        if holders or fire or any(taps.values()):
            raise RuleError("drawn_but_decided", "drawn")
        return Showdown(playing, rules.variant, values=values)
    knocker = said.get("knocker")
    if knocker in values and not rules.allows_knock(values[knocker]):
        raise RuleError("knock_too_low", "knocker", value=values[knocker], least=rules.knock_minimum)
    if len(holders) + 3 * len(fire) > len(SUITS):  # each 31 needs an ace
        raise RuleError("too_many_thirty_ones", "hands" if values else "thirty_one")
    if knocker is None and not holders and rules.variant not in ("schwimmen", "values"):
        raise RuleError("knocker_missing", "knocker")
    showdown = Showdown(playing, rules.variant, knocker, thirty_one=holders, values=values)
    if fire or (holders and rules.variant == "scat"):
        if taps["lowest"]:
            raise RuleError("lowest_after_thirty_one", "lowest")
        return replace(showdown, fire=fire[0] if fire else None)
    if values or rules.variant == "values":
        for seat in playing:
            if seat not in values:
                raise RuleError("hand_missing", "hands", seat=seat)
    highest = _highest(values, taps["highest"], holders) if rules.for_points else ()
    return replace(
        showdown, highest=highest, lowest=_lowest(values, taps["lowest"], highest or holders, playing)
    )


def _taps(said: Mapping[str, Any], rules: Rules, seats: int, playing: Seats) -> dict[str, Seats]:
    taps = {name: tuple(sorted(set(said.get(name) or ()))) for name in ("lowest", "highest", "thirty_one")}
    taps |= {name: () if said.get(name) is None else (said[name],) for name in ("knocker", "fire", "left")}
    known = {"highest": rules.for_points, "fire": rules.variant == "schwimmen", "left": not rules.for_points}
    for name, tapped in taps.items():
        if tapped and not known.get(name, True):
            raise RuleError("not_in_this_variant", name)
        for seat in tapped:
            _check_playing(seat, seats, playing, name)
    return taps


def _holders(values: dict[int, float], taps: dict[str, Seats], name: str, value: int) -> Seats:
    tapped, shown = taps[name], _holding(values, value)
    if tapped and shown != tuple(seat for seat in tapped if seat in values):
        raise RuleError("taps_against_hands", name)
    return tapped or shown


def _highest(values: dict[int, float], tapped: Seats, holders: Seats) -> Seats:
    highest = _holding(values, max(values.values())) if values else holders or tapped
    if tapped and tapped != highest:
        raise RuleError("taps_against_hands", "highest")
    if not highest:
        raise RuleError("highest_missing", "highest")
    return highest


def _lowest(values: dict[int, float], tapped: Seats, above: Seats, playing: Seats) -> Seats:
    """Those who are known to be `above` the rest cannot be lowest."""
    rest = tuple(seat for seat in playing if seat not in above)
    if not set(tapped) <= set(rest):
        raise RuleError("highest_and_lowest", "lowest")
    if values:
        lowest = tuple(seat for seat in _holding(values, min(values.values())) if seat in rest)
        if tapped and tapped != lowest:
            raise RuleError("taps_against_hands", "lowest")
        return lowest
    if len(rest) > 1 and not tapped:
        raise RuleError("lowest_missing", "hands")
    return tapped or rest


def _holding(values: dict[int, float], value: float) -> Seats:
    return tuple(seat for seat in values if values[seat] == value)


def _values(
    hands: Sequence[float | Sequence[Card] | None] | None, rules: Rules, seats: int, playing: Seats
) -> dict[int, float]:
    if hands is None:
        return {}
    if len(hands) != seats:
        raise RuleError("one_per_seat", "hands", seats=seats)
    values: dict[int, float] = {}
    seen: set[Card] = set()
    for seat, hand in enumerate(hands, 1):
        if hand is None:
            continue
        _check_playing(seat, seats, playing, "hands")
        if isinstance(hand, Sequence):
            _check_cards(hand, seat, seen, rules)
            seen.update(hand)
            values[seat] = hand_value(hand, rules)
        elif is_hand_value(hand, rules):
            values[seat] = hand
        else:
            raise RuleError("no_such_hand_value", "hands", seat=seat, value=hand)
    return values


def _check_cards(cards: Sequence[Card], seat: int, seen: set[Card], rules: Rules) -> None:
    if len(cards) != 3:
        raise RuleError("three_cards", "hands", seat=seat)
    for card in cards:
        if card not in deck(rules):
            raise RuleError("no_such_card", "hands", card=card)
        if card in seen or cards.count(card) > 1:
            raise RuleError("card_twice", "hands", card=card)


def _check_playing(seat: int, seats: int, playing: Seats, name: str) -> None:
    if not 1 <= seat <= seats:
        raise RuleError("no_such_seat", name, seat=seat, seats=seats)
    if seat not in playing:
        raise RuleError("already_out", name, seat=seat)
