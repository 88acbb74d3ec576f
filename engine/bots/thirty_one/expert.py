"""Works out what the others hold, plays each move out, and takes the one that leaves the best lives."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from engine.bots.compiled import Record
from engine.bots.race import Places, race
from engine.bots.rating import Rating
from engine.bots.thirty_one import amateur, beliefs, playouts
from engine.bots.thirty_one.beliefs import MOVES, PATIENT, QUICK, STAND
from engine.bots.thirty_one.seen import Seen
from engine.bots.thirty_one.triples import lookup_for
from engine.thirty_one.hands import DECK, THIRTY_ONE, Card

_NUMBER = {card: number for number, card in enumerate(DECK)}
# Worlds to play out in, for as long as more than one move is in the running.
_ROUNDS = (150, 250, 400, 800)
_WORLDS_TO_RATE = 800
_LIKE_THE_TABLE = 0.9  # the chance that a player has the style of his table
_SWING = 0.05  # about half of what a life adds to a share
_MOST_LIVES = 1000  # lives; more change nothing, and might not fit an int64
_MOST_TURNS = 120  # turns, after which it stops trading cards over the pile, which could go on for ever


def choose(seen: Seen, seed: int) -> str:
    if len(seen.turns) > _MOST_TURNS:
        return amateur.club(seen)
    lookup = lookup_for(seen.rules.three_of_a_kind)
    simulation, names = _simulation(lookup, seen), sorted(seen.legal_moves)
    moves = _codes(lookup, simulation, names)

    def play_out(running: Places, worlds: int, seed: int) -> NDArray[np.float64]:
        shares = np.empty((len(running), worlds))
        playouts.rate(lookup, simulation, moves[running], seed, shares)
        return shares

    return names[race(len(moves), _ROUNDS, play_out, seed, _SWING)]


def ratings(seen: Seen, seed: int, among: Sequence[str] = ()) -> dict[str, Rating]:
    """Rates these moves, or all legal ones. The unit is what one life of its own is worth to this seat."""
    lookup = lookup_for(seen.rules.three_of_a_kind)
    simulation, names = _simulation(lookup, seen), among or sorted(seen.legal_moves)
    shares = np.empty((len(names), _WORLDS_TO_RATE))
    playouts.rate(lookup, simulation, _codes(lookup, simulation, names), seed, shares)
    lives = simulation["lives"]
    own, less, others = lives[0] ** 1.5, (lives[0] - 1) ** 1.5, (lives[1:] ** 1.5).sum()
    life = own / (own + others) - less / (less + others)
    return {name: Rating(float(share / life)) for name, share in zip(names, shares.mean(axis=1), strict=True)}


def _as_set(cards: list[Card]) -> int:
    return sum(1 << _NUMBER[card] for card in cards)


def _codes(lookup: Record, simulation: Record, moves: Sequence[str]) -> NDArray[np.int64]:
    """Throwing the card just drawn is the same as standing, with that card as the upcard."""
    known = [*MOVES, *(DECK[card] for card in lookup["cards"][simulation["hand"]])]
    return np.array([known.index(move) if move in known else STAND for move in moves], np.int64)


def _simulation(lookup: Record, seen: Seen) -> Record:
    simulation = np.zeros(1, playouts.SIMULATION)[0]
    seats = sorted([seen.seat, *seen.held], key=lambda seat: (seat - seen.seat) % len(seen.lives))
    simulation["seats"], simulation["unseen"] = len(seats), _as_set(seen.unseen)
    simulation["knock_from"] = _knock_from(seen)
    simulation["lives"][: len(seats)] = [min(seen.lives[seat], _MOST_LIVES) for seat in seats]
    simulation["knocker"] = playouts.NOBODY if seen.knocker is None else seats.index(seen.knocker)
    simulation["hand"] = lookup["number"][tuple(_NUMBER[card] for card in seen.hand[:3])]
    simulation["extra"] = _NUMBER[seen.hand[3] if seen.drawing else seen.pile[-1]]
    simulation["turns"][: len(seats)] = [sum(turn.seat == seat for turn in seen.turns) for seat in seats]
    simulation["turns"][0] -= bool(seen.drawing)
    simulation["quick_knock"] = [
        amateur.quick_knock(len(seen.held), turns) for turns in range(playouts.FORESEEN)
    ]
    for place, seat in enumerate(seats[1:], 1):
        simulation["held"][place] = _as_set(seen.held[seat])
        odds = beliefs.odds_after(seen.rules.three_of_a_kind, _turns_of(seen, seat))
        playouts.seat_rival(lookup, simulation, place, odds)
    _guess_styles(simulation)
    return simulation


def _guess_styles(simulation: Record) -> None:
    """People at one table tend to play alike, so each one's moves tell of the others too."""
    rivals = slice(1, simulation["seats"])
    fits = simulation["odds"][rivals, :, -1].astype(float)
    alike = np.where(np.eye(beliefs.STYLES), _LIKE_THE_TABLE, 1 - _LIKE_THE_TABLE)
    odds = alike[:, None, :] * fits  # by the table's style, the rival, and his style
    tables = odds.sum(axis=2).prod(axis=1)
    simulation["table_is_quick"] = tables[QUICK] / (tables[QUICK] + tables[PATIENT])
    simulation["is_quick"][:, rivals] = odds[:, :, QUICK] / odds.sum(axis=2)


def _knock_from(seen: Seen) -> int:
    return next((value for value in range(THIRTY_ONE) if seen.rules.allows_knock(value)), THIRTY_ONE)


def _turns_of(seen: Seen, seat: int) -> tuple[beliefs.Turn, ...]:
    turns: list[beliefs.Turn] = []
    knock_from = _knock_from(seen)
    for turn in seen.turns:
        if turn.seat == seat:
            discard = _NUMBER[turn.discard] if turn.discard else -1
            quick = amateur.quick_knock(len(seen.held), len(turns))
            turns.append((MOVES.index(turn.move), _NUMBER[turn.upcard], discard, knock_from, quick))
        knock_from = THIRTY_ONE if turn.move == "knock" else knock_from
    return tuple(turns)
