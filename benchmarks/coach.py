"""Times the coach on real records, and counts how often it faults each level of bot.

python -m benchmarks.coach [RECORDS] [--deals N]
"""

import argparse
import statistics
import time
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from random import Random
from typing import cast

import psutil

from engine.bots.levels import LEVELS, choose, warm_up
from engine.bots.skat.solver.solve import Solver
from engine.coach.findings import Judgement, Verdict, accuracy
from engine.coach.skat import records
from engine.coach.skat.advice import advise
from engine.coach.skat.open_cards import after_each_card
from engine.coach.steps import Log, analyse, steps
from engine.coach.thirty_one.review import replayed
from engine.skat import cards as skat_cards
from engine.skat import view as skat
from engine.skat.deal import Deal
from engine.thirty_one import hands as thirty_one_cards
from engine.thirty_one import view as thirty_one
from engine.thirty_one.rules import Rules


def bots_deal(game: str, level: str, number: int) -> skat.Log | thirty_one.Log:
    """Three bots of one level."""

    def played(log: Log) -> Log:
        while (seat := log.to_move) is not None:
            log = cast(Log, log.after(seat, choose(log.view(seat), level, number)))
        return log

    if game == "skat":
        return played(skat.Log(Deal.start(Random(number).sample(skat_cards.DECK, 32))))
    return played(
        thirty_one.Log.start(Random(number).sample(thirty_one_cards.DECK, 52), Rules(), (4, 4, 4), 0)
    )


def _times(seconds: Sequence[float]) -> str:
    return f"CPU time: mean {statistics.fmean(seconds):.2f} s, slowest {max(seconds):.2f} s"


def _review(name: str, seats: Iterable[tuple[skat.Log | thirty_one.Log, int]]) -> None:
    judgements, seconds, hindsight = [], [], Counter[int]()
    only_a_line = 0
    for log, seat in seats:
        start = time.process_time()
        analysis = analyse(log, seat)
        seconds.append(time.process_time() - start)
        found, lined = analysis.judgements, {each.step for each in analysis.lines}
        judgements += found
        only_a_line += sum(each.step in lined and not each.reason for each in found)
        hindsight.update(_with_the_true_cards(log, [each for each in found if each.is_fault]))
    verdicts = Counter(each.verdict for each in judgements)
    shares = ", ".join(f"{each} {verdicts[each] / len(judgements):.1%}" for each in Verdict)
    faults = [each for each in judgements if each.is_fault]
    print(f"{name}: {len(seconds)} reviews of {len(judgements)} choices. {_times(seconds)}")
    print(f"  {shares}; accuracy {accuracy(judgements)}")
    worded = sum(bool(each.reason) for each in faults)
    print(f"  Of {len(faults)} faults, {worded} have a reason in words, and {only_a_line} only a line")
    if hindsight:
        better, saves, spoils = hindsight.total(), hindsight[1], hindsight[-1]
        print(f"  With the true cards, {saves} of {better} better moves end better and {spoils} worse")


def _with_the_true_cards(log: skat.Log | thirty_one.Log, faults: Iterable[Judgement]) -> Iterator[int]:
    """A check on the verdicts, which never saw those cards: Skat's are solved, and 31 is replayed."""
    for each in faults:
        seat, moves = log.moves[each.step - 1].seat, (log.moves[each.step - 1].move, each.better or "")
        if isinstance(log, thirty_one.Log):
            own, better = (-replayed(steps(log)[each.step - 1], move).lives_lost(seat) for move in moves)
        elif each.better in skat_cards.DECK:
            ends = after_each_card(Solver(), steps(log)[each.step - 1].deal)
            own, better = (bool(ends[move].winning) for move in moves)
        else:
            continue
        yield (better > own) - (better < own)


def _adviser(logs: Sequence[skat.Log]) -> None:
    seconds = []
    for deal in (log.deal for log in logs):
        if deal.declarer is not None:
            start = time.process_time()
            advise(deal.dealt[10 * deal.declarer :][:10], deal.declarer)
            seconds.append(time.process_time() - start)
    print(f"Adviser: {len(seconds)} hands. {_times(seconds)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("records", nargs="?", type=Path, default=Path("../shared/data/iss-games.sgf"))
    parser.add_argument("--deals", type=int, default=30, help="for each game and level")
    options = parser.parse_args()
    warm_up()
    read = [records.read(line) for line in options.records.read_text(encoding="utf-8").splitlines()]
    logs = [log for log in read if log]
    print(f"{len(read)} records, of which {len(read) - len(logs)} were broken off before there was a game")
    _review("Records, every seat", ((log, seat) for log in logs for seat in range(3)))
    _adviser(logs)
    for game in ("skat", "thirty_one"):
        for level in LEVELS:
            deals = (bots_deal(game, level, number) for number in range(options.deals))
            _review(f"{game}, {level}", ((log, seat) for log in deals for seat in range(3)))
    print(f"Memory: {psutil.Process().memory_info().rss / 2**20:.0f} MB")


if __name__ == "__main__":
    main()
