"""Plays a deal to its end many times over, in compiled code. Seat 0 is to move, and all seats are in."""

import numpy as np
from numpy.typing import NDArray

from engine.bots.compiled import Record, entry, inlined, lowest, part
from engine.bots.thirty_one.beliefs import KNOCK, PILE, STAND, STOCK, USUAL_KNOCK, Odds
from engine.bots.thirty_one.triples import CARDS, HANDS, best_swap, swapped
from engine.thirty_one.hands import THIRTY_ONE
from engine.thirty_one.rules import SEATS

NOBODY = -1
_MOST_SEATS = SEATS[-1]
_LONGEST, _FORESEEN = 60, 8  # turns of the table, and of seat 0

TABLE = np.dtype(
    [
        ("seats", np.int64),
        ("lives", np.int64, _MOST_SEATS),
        ("knocker", np.int64),
        ("knock_from", np.int64),
        ("own_knock", np.float64, _FORESEEN),  # what seat 0 knocks with, by its turns from now
        ("hand", np.int64),
        ("extra", np.int64),  # the upcard, or seat 0's fourth card
        ("unseen", np.int64),
        ("held", np.int64, _MOST_SEATS),  # the cards that each is known to have
        ("odds", np.float32, (_MOST_SEATS, HANDS)),  # summed up, over the hands that are possible
        # One world.
        ("dealt", np.int64, _MOST_SEATS),
        ("knocks_at", np.float64, _MOST_SEATS),
        ("stock", np.int64, CARDS),
        ("stock_size", np.int64),
        # One play-out.
        ("hands", np.int64, _MOST_SEATS),
        ("losses", np.int64, _MOST_SEATS),
    ],
    align=True,
)


@entry()
def seat_rival(book: Record, table: Record, seat: int, odds: Odds) -> None:
    held, total = table.held[seat], 0.0
    for hand in range(HANDS):
        if book.sets[hand] & ~table.unseen == held:
            total += odds[hand] + 1e-12
        table.odds[seat, hand] = total


@inlined
def _pick(summed: Odds) -> int:
    mark, low, high = np.random.random() * summed[HANDS - 1], 0, HANDS - 1
    while low < high:
        middle = (low + high) // 2
        low, high = (low, middle) if summed[middle] > mark else (middle + 1, high)
    return low


@part
def _deal_rival(book: Record, table: Record, seat: int, free: int) -> int:
    """At a full table few cards are left for the last, and what he cannot have is replaced at random."""
    own = free | table.held[seat]
    for _ in range(6):
        hand = _pick(table.odds[seat])
        if not book.sets[hand] & ~own:
            break
    while book.sets[hand] & ~own:
        card, place = int(np.random.random() * CARDS), 0
        while own >> book.cards[hand, place] & 1:
            place += 1
        if (free & ~book.sets[hand]) >> card & 1:
            hand = swapped(book, hand, place, card)
    return hand


@part
def _deal_world(book: Record, table: Record) -> None:
    free = table.unseen
    for seat in range(1, table.seats):
        table.dealt[seat] = _deal_rival(book, table, seat, free)
        table.knocks_at[seat] = USUAL_KNOCK + 5 * (np.random.random() - 0.5)
        free &= ~book.sets[table.dealt[seat]]
    table.stock_size = 0
    while free:
        other = int(np.random.random() * (table.stock_size + 1))
        table.stock[table.stock_size] = table.stock[other]
        table.stock[other] = lowest(free)
        table.stock_size += 1
        free &= free - 1


@inlined
def _usual_move(book: Record, table: Record, seat: int, upcard: int, knocker: int, turn: int) -> int:
    hand = table.hands[seat]
    value, with_upcard = book.value[hand], book.value[best_swap(book, book.value, hand, upcard)[0]]
    enough = table.knocks_at[seat] if seat else table.own_knock[min(turn // table.seats, _FORESEEN - 1)]
    if knocker == NOBODY and value >= max(enough, table.knock_from) and with_upcard < THIRTY_ONE:
        return KNOCK
    if seat or knocker != NOBODY:
        return PILE if with_upcard > value + (0 if seat else 1) or with_upcard == THIRTY_ONE else STOCK
    promise = book.promise[best_swap(book, book.promise, hand, upcard)[0]]
    return PILE if promise > book.next_promise[hand] else STOCK


@part
def _play(book: Record, table: Record, first: int) -> int:
    """`first` is a move, or from 4 the place of a discard. Returns the knocker; `table.hands` has the end."""
    upcard, knocker, stock, seat = table.extra, table.knocker, table.stock_size, 0
    for turn in range(_LONGEST):
        hand = table.hands[seat]
        move = _usual_move(book, table, seat, upcard, knocker, turn) if turn else first
        measure = book.promise if seat == 0 and knocker == NOBODY else book.value
        if move == KNOCK:
            knocker = seat
        elif move == PILE:
            hand, upcard = best_swap(book, measure, hand, upcard)
        elif move == STOCK and stock:
            stock -= 1
            other, goes = best_swap(book, measure, hand, table.stock[stock])
            keeps = (
                measure[other] - 0.001 * book.points[goes]
                > measure[hand] - 0.001 * book.points[table.stock[stock]]
            )
            hand, upcard = (other, goes) if keeps else (hand, table.stock[stock])
        elif move > STAND:
            place = move - STAND - 1
            hand, upcard = swapped(book, hand, place, upcard), int(book.cards[hand, place])
        table.hands[seat], seat = hand, (seat + 1) % table.seats
        if book.value[hand] == THIRTY_ONE or seat == knocker or (knocker == NOBODY and not stock):
            break
    return int(knocker)


@part
def count_losses(book: Record, table: Record, knocker: int) -> None:
    least, most, at_least = np.float32(THIRTY_ONE), np.float32(0), 0
    for seat in range(table.seats):
        value = book.value[table.hands[seat]]
        at_least = 1 if value < least else at_least + (value == least)
        least, most = min(least, value), max(most, value)
    for seat in range(table.seats):
        value = book.value[table.hands[seat]]
        if most == THIRTY_ONE:
            table.losses[seat] = value < most
        elif knocker == NOBODY or value > least:
            table.losses[seat] = 0
        else:
            table.losses[seat] = 2 * (at_least == 1) if seat == knocker else 1


@inlined
def _share(table: Record) -> float:
    """Roughly seat 0's chance of the match: a life is worth more than its part of all lives."""
    total = own = 0.0
    for seat in range(table.seats):
        lives = max(table.lives[seat] - table.losses[seat], 0)
        total += lives * np.sqrt(lives)
        own = own if seat else total
    return own / total


@entry()
def rate(
    book: Record, table: Record, moves: NDArray[np.int64], seed: int, shares: NDArray[np.float64]
) -> None:
    """Fills in the share that each first move leads to, by world."""
    np.random.seed(seed)
    table.dealt[0] = table.hand
    for world in range(shares.shape[1]):
        _deal_world(book, table)
        for at in range(len(moves)):
            for seat in range(table.seats):
                table.hands[seat] = table.dealt[seat]
            count_losses(book, table, _play(book, table, moves[at]))
            shares[at, world] = _share(table)
