"""Seats one level among others, and reports its strength, its CPU time a move and the memory used.

python -m benchmarks.bots skat|thirty_one [--level L] [--against L] [--deals N] [--seed S]
python -m benchmarks.bots matches [--level L] [--against L] [--matches N] [--seed S]
"""

import argparse
import itertools
import statistics
import time
from collections.abc import Sequence
from typing import Any

import psutil

from benchmarks.tables import Player, SkatTable, ThirtyOneTable, bot
from engine.bots.levels import LEVELS, warm_up
from engine.skat.count import count
from engine.skat.deal import Deal
from engine.skat.facts import evaluate
from engine.skat.rules import PRESETS
from engine.skat.standings import Column, standings
from engine.thirty_one.rules import SEATS, Rules
from engine.thirty_one.showdown import read_showdown
from engine.thirty_one.tally import next_with_lives

LIST = 36  # deals


def estimate(samples: Sequence[float], digits: int = 0) -> str:
    margin = 1.96 * statistics.stdev(samples) / len(samples) ** 0.5
    return f"{statistics.fmean(samples):+.{digits}f} ± {margin:.{digits}f}"


def lead(deal: Deal, seat: int) -> float:
    """Seeger-Fabian points, less the mean of the other two."""
    columns, facts = [Column()] * 3, count(deal)
    if facts and deal.declarer is not None:
        game = evaluate(facts)
        columns[deal.declarer] = Column(game.score, int(game.won), int(not game.won))
    totals = [row.total for row in standings(columns, PRESETS["tournament"])]
    return totals[seat] - (sum(totals) - totals[seat]) / 2


def _seated(player: Player, others: Player, seat: int, seats: int) -> list[Player]:
    return [player if at == seat else others for at in range(seats)]


def _skat(player: Player, others: Player, deals: int, seed: int) -> None:
    """The same cards are played in all three seats, which cancels much of the luck."""
    leads = [
        statistics.fmean(
            LIST * lead(SkatTable(f"{seed}/{number}").play(_seated(player, others, seat, 3)), seat)
            for seat in range(3)
        )
        for number in range(deals // 3)
    ]
    print(f"Lead per {LIST} deals: {estimate(leads)}")


def _thirty_one(player: Player, others: Player, deals: int, seed: int) -> None:
    for seats in SEATS:
        saved = []
        for number in range(deals):
            table = ThirtyOneTable(f"{seed}/{number}", [Rules().lives] * seats, dealer=number % seats)
            facts = table.play(_seated(player, others, 0, seats)).facts
            losses = read_showdown(facts, Rules(), seats, tuple(range(1, seats + 1))).losses
            own = losses.pop(1, 0)
            saved.append(100 * (sum(losses.values()) / (seats - 1) - own))
        print(f"{seats} seats: {estimate(saved)} lives fewer lost in 100 deals than each of the others")


def _wins_match(player: Player, others: Player, seat: int, seed: str) -> bool:
    lives, dealer = [Rules().lives] * 3, 0
    for number in itertools.count():
        deal = ThirtyOneTable(f"{seed}/{number}", lives, dealer=dealer).play(_seated(player, others, seat, 3))
        playing = tuple(at for at, left in enumerate(lives, 1) if left)
        losses = read_showdown(deal.facts, Rules(), 3, playing).losses
        lives = [max(left - losses.get(at, 0), 0) for at, left in enumerate(lives, 1)]
        if lives[seat] in (0, sum(lives)):
            break
        dealer = next_with_lives(tuple(lives), dealer)
    return lives[seat] > 0


def _matches(player: Player, others: Player, matches: int, seed: int) -> None:
    """Whole matches of 31 at a table of three, in each seat in turn."""
    wins = [100 * _wins_match(player, others, number % 3, f"{seed}/{number}") for number in range(matches)]
    print(f"Matches won: {estimate(wins, 1).lstrip('+')}%, where an even share is 33.3%")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    measures = {"skat": _skat, "thirty_one": _thirty_one, "matches": _matches}
    parser.add_argument("measure", choices=measures)
    parser.add_argument("--level", choices=LEVELS, default="expert")
    parser.add_argument("--against", choices=LEVELS, default="club")
    parser.add_argument("--deals", "--matches", type=int, default=1500)
    parser.add_argument("--seed", type=int, default=1)
    options, seconds = parser.parse_args(), []

    def timed(table: Any) -> str:
        started = time.process_time()
        move = bot(options.level)(table)
        seconds.append(time.process_time() - started)
        return move

    warm_up()
    measures[options.measure](timed, bot(options.against), options.deals, options.seed)
    print(
        f"A move: {1000 * statistics.fmean(seconds):.1f} ms on average, {1000 * max(seconds):.0f} ms at most"
    )
    print(f"Memory: {psutil.Process().memory_info().rss / 1e6:.0f} MB")


if __name__ == "__main__":
    main()
