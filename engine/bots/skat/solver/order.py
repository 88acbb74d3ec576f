"""Which card to try first. The weights were tuned for the fewest positions, and cannot change a result."""

import numpy as np

from engine.bots.compiled import Record, count, highest, inlined, lowest
from engine.bots.skat.bits import answers

# By the seat that leads. Few answers mean a small search, whatever comes of the card.
_PER_SECOND, _PER_THIRD = np.array([-39, -18, -40]), np.array([-41, -37, -10])
_TRUMP, _WINS, _PER_POINT_LOST = np.array([16, -8, -8]), np.array([10, 100, 100]), np.array([-2, -4, -4])
_DRAWS_NO_TRUMP, _FORCES_A_RUFF, _PARTNER_WINS = -60, 85, 90
# For the declarer playing second and third, then for a defender.
_PER_POINT_WON, _PER_POINT_GIVEN = np.array([3, 3, 7, 8]), np.array([-13, -8, -8, -11])
_TAKES, _RUFFS = np.array([25, 0, 15, 0]), np.array([38, -20, -49, -49])
_PER_CARD_IN_SUIT = np.array([-4, -4, 1, 0])
_SPENDS_A_WINNER, _THROWS_A_WINNER = np.array([-50, -25, -55, -10]), np.array([-10, -10, -11, -25])
_OUR_TRICK, _DEFENDERS_JACK, _NOT_HIS_SUIT = 160, -25, 35


@inlined
def rate_leads(desk: Record, cards: int, seat: int, choices: int, merits: Record) -> None:
    while choices:
        suit = desk.follows[lowest(choices)]
        second = answers(cards & desk.hands[seat + 1], suit)
        third = answers(cards & desk.hands[seat + 2], suit)
        rivals, partner = (
            (second | third, 0) if seat == 0 else (third, second) if seat == 1 else (second, third)
        )
        shared = _PER_SECOND[seat] * count(second) + _PER_THIRD[seat] * count(third)
        if suit == desk.trumps:
            shared += _TRUMP[seat] + _DRAWS_NO_TRUMP * (seat == 0 and not rivals & suit)
        while choices & suit:
            card = lowest(choices)
            threats, points = rivals & desk.beats[card], desk.points[card]
            if not threats:
                merits[card] = shared + _WINS[seat] + 4 * points
            elif partner & desk.beats[highest(threats)]:
                merits[card] = shared + _PARTNER_WINS + 5 * points
            else:
                forces = seat == 0 and not threats & suit
                merits[card] = shared + _PER_POINT_LOST[seat] * points + _FORCES_A_RUFF * forces
            choices &= choices - 1


@inlined
def _rate_answer(
    desk: Record, cards: int, seat: int, card: int, lead: int, ours: bool, takes: bool, last: int
) -> int:
    role, suit, points = 2 * min(seat, 1) + last, desk.follows[card], desk.points[card]
    merit = _OUR_TRICK + _PER_POINT_WON[role] * points if ours else _PER_POINT_GIVEN[role] * points
    merit += _TAKES[role] * takes - (card - lowest(suit))
    is_winner = cards & ~desk.hands[seat] & suit & desk.beats[card] == 0
    if suit >> lead & 1:
        return int(merit + _SPENDS_A_WINNER[role] * is_winner + _DEFENDERS_JACK * (seat != 0 and card >= 28))
    if suit == desk.trumps:
        return int(merit + _RUFFS[role] + _SPENDS_A_WINNER[role] * is_winner)
    merit += (
        _PER_CARD_IN_SUIT[role] * count(cards & desk.hands[seat] & suit) + _THROWS_A_WINNER[role] * is_winner
    )
    return int(merit + _NOT_HIS_SUIT * (cards & desk.hands[0] & suit == 0))


@inlined
def rate_seconds(desk: Record, cards: int, seat: int, choices: int, lead: int, merits: Record) -> None:
    third = answers(cards & desk.hands[seat + 1], desk.follows[lead])
    while choices:
        card = lowest(choices)
        takes = desk.beats[lead] >> card & 1 == 1
        overtaken = third & desk.beats[card if takes else lead] != 0
        ours = takes or overtaken if seat == 1 else (takes or seat == 2) and not overtaken
        merits[card] = _rate_answer(desk, cards, seat, card, lead, ours, takes, 0)
        choices &= choices - 1


@inlined
def rate_thirds(
    desk: Record, cards: int, seat: int, choices: int, lead: int, best: int, winner: int, merits: Record
) -> None:
    while choices:
        card = lowest(choices)
        takes = desk.beats[best] >> card & 1 == 1
        merits[card] = _rate_answer(
            desk, cards, seat, card, lead, takes or (seat != 0 and winner != 0), takes, 1
        )
        choices &= choices - 1


@inlined
def best_rated(merits: Record, choices: int) -> int:
    card = lowest(choices)
    rest = choices & choices - 1
    while rest:
        card = lowest(rest) if merits[lowest(rest)] > merits[card] else card
        rest &= rest - 1
    return card
