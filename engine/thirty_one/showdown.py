"""Who loses a life at the end of a deal. Seats count from 1."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from engine.reasons import RuleError
from engine.thirty_one.hands import DECK, SUITS, THIRTY_ONE, Card, hand_value, is_hand_value
from engine.thirty_one.rules import Rules


@dataclass(frozen=True)
class Showdown:
    """With no knocker and no 31, the stock ran out and the deal is drawn."""

    playing: tuple[int, ...]
    knocker: int | None = None
    lowest: tuple[int, ...] = ()
    thirty_one: tuple[int, ...] = ()
    values: Mapping[int, float] = field(default_factory=dict)

    @property
    def losses(self) -> dict[int, int]:
        if self.thirty_one:
            return {seat: 1 for seat in self.playing if seat not in self.thirty_one}
        if self.lowest == (self.knocker,):
            return {self.lowest[0]: 2}
        return {seat: 1 for seat in self.lowest if seat != self.knocker}


def read_showdown(said: Mapping[str, Any], rules: Rules, seats: int, playing: tuple[int, ...]) -> Showdown:
    """From the hands, or from the seats that were tapped as `lowest` or as holding `thirty_one`."""
    knocker = said.get("knocker")
    lowest, holders = (tuple(sorted(set(said.get(name) or ()))) for name in ("lowest", "thirty_one"))
    named = {"knocker": () if knocker is None else (knocker,), "lowest": lowest, "thirty_one": holders}
    for name, tapped in named.items():
        for seat in tapped:
            _check_playing(seat, seats, playing, name)
    values = _values(said.get("hands"), rules, seats, playing)
    if values:
        shown = tuple(seat for seat, value in values.items() if value == THIRTY_ONE)
        if holders and shown != tuple(seat for seat in holders if seat in values):
            raise RuleError("taps_against_hands", "thirty_one")
        holders = holders or shown
    if said.get("drawn"):
        if knocker or lowest or holders:
            raise RuleError("drawn_but_decided", "drawn")
        return Showdown(playing, values=values)
    if knocker in values and not rules.allows_knock(values[knocker]):
        raise RuleError("knock_too_low", "knocker", value=values[knocker], least=rules.knock_minimum)
    if holders:
        if len(holders) > len(SUITS):  # each needs an ace
            raise RuleError("too_many_thirty_ones", "hands" if values else "thirty_one")
        if lowest:
            raise RuleError("lowest_after_thirty_one", "lowest")
        return Showdown(playing, knocker, thirty_one=holders, values=values)
    if knocker is None:
        raise RuleError("knocker_missing", "knocker")
    return Showdown(playing, knocker, _lowest(values, lowest, playing), values=values)


def _lowest(values: dict[int, float], tapped: tuple[int, ...], playing: tuple[int, ...]) -> tuple[int, ...]:
    if not values:
        if not tapped:
            raise RuleError("lowest_missing", "hands")
        return tapped
    for seat in playing:
        if seat not in values:
            raise RuleError("hand_missing", "hands", seat=seat)
    lowest = tuple(seat for seat in playing if values[seat] == min(values.values()))
    if tapped and tapped != lowest:
        raise RuleError("taps_against_hands", "lowest")
    return lowest


def _values(
    hands: Sequence[float | Sequence[Card] | None] | None, rules: Rules, seats: int, playing: tuple[int, ...]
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
            _check_cards(hand, seat, seen)
            seen.update(hand)
            values[seat] = hand_value(hand, rules)
        elif is_hand_value(hand, rules):
            values[seat] = hand
        else:
            raise RuleError("no_such_hand_value", "hands", seat=seat, value=hand)
    return values


def _check_cards(cards: Sequence[Card], seat: int, seen: set[Card]) -> None:
    if len(cards) != 3:
        raise RuleError("three_cards", "hands", seat=seat)
    for card in cards:
        if card not in DECK:
            raise RuleError("no_such_card", "hands", card=card)
        if card in seen or cards.count(card) > 1:
            raise RuleError("card_twice", "hands", card=card)


def _check_playing(seat: int, seats: int, playing: tuple[int, ...], name: str) -> None:
    if not 1 <= seat <= seats:
        raise RuleError("no_such_seat", name, seat=seat, seats=seats)
    if seat not in playing:
        raise RuleError("already_out", name, seat=seat)
