"""Holds the adviser's chances against what three experts then make of the game, and against real records.

python -m benchmarks.chances [--hands N] [--seed S] [--records FILE] [--layouts N]
"""

import argparse
import statistics
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random

import numpy as np

from benchmarks.tables import SkatTable, bot
from engine.bots.skat import bits
from engine.bots.skat.expert.bidding import Outlook
from engine.bots.skat.seen import Seen
from engine.coach.skat import records
from engine.coach.skat.chances import Chances, from_shares
from engine.skat.cards import DECK, Card, card_points
from engine.skat.count import banked, count
from engine.skat.deal import Deal, Phase
from engine.skat.facts import evaluate
from engine.skat.games import BIDS, Declaration, Game
from engine.skat.notation import PICK_UP, write_declaration
from engine.skat.value import POINTS, Result

_AUCTIONS = (("p", "p", "18"), ("18", "p", "p"), ("p", "18", "p"))  # by the seat that gets the game
LAYOUTS = 3  # for each hand
_SHARED_LUCK = 0.37  # how much of the networks' luck with a layout the experts have too, and of the solver's


@dataclass(frozen=True)
class Trial:
    cards: Sequence[Card]
    seat: int
    said: Declaration
    seed: int  # of the other cards, and for the experts
    is_odd: bool = False

    @property
    def chance(self) -> float:
        return Chances(self.cards, self.seat).of(self.said)

    @property
    def rest(self) -> list[Card]:
        return Random(self.seed).sample([card for card in DECK if card not in self.cards], 22)

    @property
    def dealt(self) -> list[Card]:
        return [*self.rest[: 10 * self.seat], *self.cards, *self.rest[10 * self.seat :]]

    def experts_win(self) -> bool:
        """The others pass, whatever they hold."""
        table, expert = SkatTable(self.seed), bot("expert", self.seed)
        table.deal = Deal.start(self.dealt)
        opening = [*_AUCTIONS[self.seat], *[PICK_UP] * (not self.said.hand), write_declaration(self.said)]
        while table.deal.phase is not Phase.OVER and (opening or not _is_decided(table.deal)):
            table.move(opening.pop(0) if opening else expert(table))
        if self.said.game is Game.NULL:
            return not table.deal.declarer_tricks
        return banked(table.deal) >= POINTS[Result.MADE].start


FOUR_JACKS = Trial(
    ("CJ", "SJ", "HJ", "DJ", "C8", "C7", "S7", "H7", "D8", "D7"), 2, Declaration(Game.CLUBS, hand=True), 0
)


def _is_decided(deal: Deal) -> bool:
    if deal.phase is not Phase.PLAYING or not deal.declaration or deal.declaration.game is Game.NULL:
        return False
    in_play = card_points([*deal.trick, *(card for hand in deal.hands for card in hand)])
    return not banked(deal) < POINTS[Result.MADE].start <= banked(deal) + in_play


def _odd_hand(random: Random) -> list[Card]:
    """Some ranks and suits come far more often than others."""
    liking = {sign: random.gauss(0, 1.5) for sign in "CSHD789TJQKA"}
    return sorted(DECK, key=lambda card: liking[card[0]] + liking[card[1]] + random.gauss(0, 1.3))[:10]


def any_trial(seed: str, number: int) -> Trial:
    """Every third hand is odd. Most games are hopeless, so hands and games are picked to fill all tenths."""
    random, is_odd = Random(f"{seed}/{number}"), number % 3 == 0
    wanted, hand = random.random(), random.random() < 0.4
    close: list[Game] = []
    while not close:
        cards, seat = _odd_hand(random) if is_odd else random.sample(DECK, 10), random.randrange(3)
        guesses = Outlook(Seen(seat, cards), BIDS[0], 0).chances()
        # The guess is for a game with the skat, whose odds are about five times those of a Hand game.
        close = [
            game
            for game, guess in guesses.items()
            if abs(guess / (guess + (1 - guess) * (5 if hand else 1.5)) - wanted) < 0.05
        ]
    return Trial(cards, seat, Declaration(random.choice(close), hand=hand), random.getrandbits(32), is_odd)


@dataclass(frozen=True)
class Outcome:
    """What the adviser makes of a hand, and the share of its layouts that the experts won."""

    shares: tuple[float, float]
    is_certain: bool
    is_odd: bool
    won: float
    luck: float  # the part of `won` that came from easy layouts; over many hands it adds up to nothing

    @property
    def chance(self) -> float:
        return 1.0 if self.is_certain else from_shares(*self.shares)


def outcome(trial: Trial, layouts: int = LAYOUTS) -> Outcome:
    """The networks and the solver try the experts' layouts too, which tells how easy those were."""
    chances, said = Chances(trial.cards, trial.seat), trial.said
    games = [replace(trial, seed=trial.seed + more) for more in range(layouts)]
    places = [*((trial.seat + step) % 3 for step in range(3)), 3]
    dealt = [[bits.as_bits(game.dealt[10 * place :][:10], Game.GRAND) for place in places] for game in games]
    worlds, shares = chances.outlook.as_played(said, np.array(dealt, np.int64)), chances.shares(said)
    ease = chances.played(said, worlds).mean() + chances.solved(said, worlds).mean() - sum(shares)
    won = statistics.fmean(game.experts_win() for game in games)
    return Outcome(shares, bool(chances.outlook.certain(said.game)), trial.is_odd, won, _SHARED_LUCK * ease)


def _row(name: str, hands: Sequence[tuple[float, float]]) -> None:
    if len(hands) > 1:
        said, won = map(statistics.fmean, zip(*hands, strict=True))
        margin = 196 * statistics.stdev(share - chance for chance, share in hands) / len(hands) ** 0.5
        print(f"  {name}: {len(hands)} hands, given {said:.1%}, won {won:.1%} ± {margin:.1f}")


def _table(name: str, hands: Sequence[tuple[float, float]]) -> None:
    print(name)
    for tenth in range(10):
        _row(f"From {tenth}0%", [each for each in hands if min(round(100 * each[0]) // 10, 9) == tenth])
    _row("All", hands)


def report(outcomes: Sequence[Outcome]) -> None:
    _table("Experts", [(each.chance, each.won) for each in outcomes])
    _table("Experts, less the layouts' luck", [(each.chance, each.won - each.luck) for each in outcomes])
    _table(
        "The same for odd hands", [(each.chance, each.won - each.luck) for each in outcomes if each.is_odd]
    )


def _recorded(file: Path) -> Iterator[tuple[float, bool]]:
    for log in filter(None, map(records.read, file.read_text(encoding="utf-8").splitlines())):
        if (facts := count(log.deal)) and (seat := log.deal.declarer) is not None and log.deal.declaration:
            said = Declaration(log.deal.declaration.game, hand=not log.deal.picked_up)
            trial = Trial(log.deal.dealt[10 * seat :][:10], seat, said, 0)
            yield trial.chance, evaluate(facts).won


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hands", type=int, default=2000)
    parser.add_argument("--seed", default="1")
    parser.add_argument("--records", type=Path, default=Path("../shared/data/iss-games.sgf"))
    parser.add_argument("--layouts", type=int, default=400, help="for four jacks and six blanks")
    options = parser.parse_args()
    _table("Records", list(_recorded(options.records)))
    jacks = outcome(FOUR_JACKS, options.layouts)
    print(f"Four jacks and six blanks: given {jacks.chance:.1%}, won {jacks.won:.1%}")
    report([outcome(any_trial(options.seed, number)) for number in range(options.hands)])


if __name__ == "__main__":
    main()
