"""Bids, discards and declares by expected points, over every skat that there can be."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from itertools import combinations, islice

import numpy as np

from engine.bots.race import Places, race
from engine.bots.rating import Rating, estimate
from engine.bots.skat import bits, ramsch
from engine.bots.skat.expert import layout, prospects, trials
from engine.bots.skat.expert.cards import SWING
from engine.bots.skat.expert.hand_features import DEFENCE_RANGE, WINS, bid_step
from engine.bots.skat.expert.network import new_buffers, trained
from engine.bots.skat.expert.position import BEFORE_THE_SKAT, SKAT
from engine.bots.skat.expert.prospects import Floats
from engine.bots.skat.expert.stakes import for_defender, stakes
from engine.bots.skat.expert.worlds import Integers
from engine.bots.skat.seen import Seen
from engine.skat.cards import Card
from engine.skat.certain import certain_result, least_value
from engine.skat.equals import equal_discards
from engine.skat.games import BIDS, DECLARATIONS, Declaration, Game
from engine.skat.notation import PASS, PICK_UP, write_declaration
from engine.skat.value import Result

# Log-odds on top of what self-play found, where the declarer did not search and the defenders knew him well.
_OPTIMISM = 0.3
_HOPELESS = 0.12  # a game with less of a chance before the skat is not looked into
_SKATS_DRAWN = 400
# So many games and discards are played out, if the networks put them within so many points of their best.
_SHORTLIST, _WITHIN = 8, 45
_ROUNDS = (48, 96, 192, 192)  # layouts, for as long as more than one of them is in the running
_TRUST_IN_NETWORKS = 0.5  # the weight of their estimate, beside 1 for the play-outs

Plan = tuple[Declaration, Sequence[Card]]  # a game and its discards


class Outlook:
    """What a seat can expect as declarer at this bid, if the others now pass.

    A result from `proves` on is not estimated where it is certain. The lesser ones take longer to prove.
    """

    def __init__(self, seen: Seen, bid: int, seed: int, proves: Result = Result.SCHWARZ) -> None:
        declined = [
            0 if seat == seen.seat else said or _next_refusal(seen, seat, bid)
            for seat, said in enumerate(seen.declined)
        ]
        self._seen, self._bid, self._seed = replace(seen, declined=declined), bid, seed
        self._ten, self._buffers = sorted(seen.hand)[:10], new_buffers()
        self._proves = proves

    def certain(self, game: Game, discards: Collection[Card] = ()) -> Result | None:
        """What is proved of ten cards holds after a pick-up too, since the skat can be put back."""
        ten = frozenset(self._seen.hand).difference(discards)
        if len(ten) > len(self._ten):
            return None
        return certain_result(ten, game, self._seen.seat, frozenset(discards), self._proves)

    def chances(self) -> dict[Game, float]:
        """A quick estimate of the chance to win each game after picking up the skat."""
        found = {}
        for game in Game:
            self._rate(Declaration(game), np.zeros(1, np.int64), flags=BEFORE_THE_SKAT)
            found[game] = prospects.chance(float(self._buffers["activations"]["outputs"][0, WINS]))
        return found

    def before_the_skat(self) -> dict[Declaration | None, float]:
        """Expected points of the Hand games worth a thought, and under None of picking up."""
        skats, weights = self._skats()
        worths = {said: self._rate(said, skats)[0] for said in self._promising()}
        picked_up = np.max([worth for said, worth in worths.items() if not said.hand], axis=0)
        found: dict[Declaration | None, float] = {None: float(picked_up @ weights)}
        return found | {said: float(worth @ weights) for said, worth in worths.items() if said.hand}

    def is_worth_more_than(self, points: float) -> bool:
        """Whether anything in `before_the_skat` is. Most often, the first game that is rated says so."""
        (skats, weights), picked_up = self._skats(), np.array(-np.inf)
        for said in self._promising():
            worths = self._rate(said, skats)[0]
            if not said.hand:
                worths = picked_up = np.maximum(picked_up, worths)
            if worths @ weights > points:
                return True
        return False

    def with_the_skat(self) -> dict[Declaration, tuple[float, list[Card]]]:
        """Expected points and the best discards by the networks, for a seat that holds twelve cards."""
        skat = np.array([bits.as_bits(set(self._seen.hand) - set(self._ten), Game.GRAND)], np.int64)
        found = {}
        for said in self._after_the_skat():
            worths, discards = self._rate(said, skat)
            found[said] = float(worths[0]), bits.as_cards(int(discards[0]), said.game)
        return found

    def best_plan(self, named: Declaration | None) -> Plan:
        """Plays the networks' favourites out, for a seat with twelve cards that may have named its game."""
        shortlist = list(islice(self._favourites(named), _SHORTLIST))

        def merits(plan: Plan, worth: float, layouts: Integers) -> Floats:
            said, discards = plan
            dealt = trials.as_worlds(layouts, said, bits.as_bits(discards, said.game))
            matadors, results, _ = trials.play(self._seen, said, dealt)
            merit: Floats = self._measure(said, False, discards)[0][matadors, results]
            return merit + _TRUST_IN_NETWORKS * worth

        def play_out(running: Places, many: int, seed: int) -> Floats:
            layouts = trials.likely_layouts(self._seen, many, seed)
            return np.array([merits(*shortlist[at], layouts) for at in map(int, running)])

        return shortlist[race(len(shortlist), _ROUNDS, play_out, self._seed, SWING)][0]

    def best_game(self) -> tuple[Declaration, Rating]:
        """Before the skat: a Hand game if one is best, or else the best game to pick it up for."""
        worths = self.before_the_skat()
        hand_game = max(worths, key=worths.__getitem__)
        games = [hand_game] if hand_game else self._after_the_skat()
        return max(((said, self.rating(said)) for said in games), key=lambda each: each[1].points)

    def as_played(self, said: Declaration, layouts: Integers) -> Integers:
        """The worlds that these layouts become, with the networks' discards for each skat."""
        skats, places = np.unique(layouts[:, SKAT], return_inverse=True)
        return trials.as_worlds(layouts, said, self._rate(said, skats)[1][places])

    def rating(self, said: Declaration) -> Rating:
        """Rates a game over all skats, for a seat that has not seen the skat. Overbid counts as lost."""
        skats, weights = self._skats()
        worths, chances = (self._rate(said, skats, wins)[0] for wins in (False, True))
        return self._as_rating(said, (), float(worths @ weights), float(chances @ weights))

    def rating_with(self, said: Declaration, discards: Collection[Card]) -> Rating:
        """Rates a game with these discards, for a seat that holds twelve cards."""
        worth, chance = (
            float(self._rate_discards(said, [discards], *self._measure(said, wins, discards))[0])
            for wins in (False, True)
        )
        return self._as_rating(said, discards, worth, chance)

    def as_defender(self) -> float:
        """The expected points as a defender, against a rival who would have stopped at this bid."""
        hand, (low, high) = bits.as_bits(self._ten, Game.GRAND), DEFENCE_RANGE
        share = prospects.defence_share(trained(), self._buffers, hand, bits.GRAND_GAME, bid_step(self._bid))
        return for_defender(low + (high - low) * share, self._bid, self._seen.rules)

    def _promising(self) -> list[Declaration]:
        """What is worth a thought before the skat, with the likeliest game first."""
        chances = self.chances()
        best = max((game for game in Game if game is not Game.NULL), key=chances.__getitem__)
        games = [game for game in Game if chances[game] > _HOPELESS or game is best or self.certain(game)]
        return sorted(self._open(games), key=lambda said: -chances[said.game])

    def _favourites(self, named: Declaration | None) -> Iterator[tuple[Plan, float]]:
        """Games and discards with their worth by the networks, best first. Equal pairs come only once."""
        twelve, rated = sorted(self._seen.hand), []
        for said in [named] if named else self._after_the_skat():
            kind = bits.KIND[bits.GAMES.index(said.game)]
            spare = prospects.spare_cards(bits.as_bits(twelve, said.game), kind)
            pairs = list(combinations(sorted(bits.as_cards(spare, said.game)), 2))
            worths = self._rate_discards(said, pairs, *self._measure(said, wins=False))
            rated += [(float(worth), said, pair) for worth, pair in zip(worths, pairs, strict=True)]
        rated.sort(key=lambda each: -each[0])
        named_already: set[Plan] = set()
        for worth, said, pair in rated:
            if worth < rated[0][0] - _WITHIN:
                return
            if (said, pair) not in named_already:
                named_already.update((said, equal) for equal in equal_discards(twelve, pair, said.game))
                yield (said, pair), worth

    def _after_the_skat(self) -> list[Declaration]:
        return [said for said in DECLARATIONS if not said.hand and said.is_allowed_at(self._bid)]

    def _open(self, games: list[Game]) -> list[Declaration]:
        """The networks cannot tell 99% from certain, so Schwarz is announced only when it is certain."""

        def is_open(said: Declaration) -> bool:
            if said.schwarz_announced:
                return self.certain(said.game) is Result.SCHWARZ
            return said.is_allowed_at(self._bid)

        return [said for said in DECLARATIONS if said.game in games and is_open(said)]

    def _as_rating(self, said: Declaration, away: Collection[Card], points: float, chance: float) -> Rating:
        """A game is certain if it is won and makes the bid, whatever matadors the skat brings."""
        result = self.certain(said.game, away)
        is_certain = result and least_value(self._seen.hand, said, result, self._bid).won
        return Rating(points, 1.0 if is_certain else estimate(chance))

    def _measure(
        self, said: Declaration, wins: bool, discards: Collection[Card] = ()
    ) -> tuple[Floats, float]:
        """The stakes and the optimism. With 1 for a win and 0 for a loss, a game's worth is its chance."""
        table = stakes(said, self._bid, self._seen.rules)
        if least := self.certain(said.game, discards):
            table = table.take([max(result, least) for result in Result], axis=1)
        return ((table > 0).astype(float), 0.0) if wins else (table, _optimism(said))

    def _rate(
        self, said: Declaration, skats: Integers, wins: bool = False, flags: int = 0
    ) -> tuple[Floats, Integers]:
        hands = [bits.as_bits(self._ten, said.game), 0, 0, 0]
        positions = layout.start(
            self._seen, self._seen.seat, said.game, flags or layout.flags_of(said), hands
        )
        worths, discards = np.empty(len(skats)), np.empty_like(skats)
        table, optimism = self._measure(said, wins)
        prospects.rate_skats(trained(), self._buffers, positions, table, optimism, skats, worths, discards)
        return worths, discards

    def _rate_discards(
        self, said: Declaration, pairs: Sequence[Collection[Card]], table: Floats, optimism: float
    ) -> Floats:
        hands = [bits.as_bits(self._seen.hand, said.game), 0, 0, 0]
        positions = layout.start(self._seen, self._seen.seat, said.game, layout.flags_of(said), hands)
        discards = np.array([bits.as_bits(pair, said.game) for pair in pairs], np.int64)
        worths = np.empty(len(pairs))
        prospects.rate_discards(trained(), self._buffers, positions, table, optimism, discards, worths)
        return worths

    def _skats(self) -> tuple[Integers, Floats]:
        """All 231 skats and their chances: when nobody else bids, jacks are likelier to lie there."""
        ten = bits.as_bits(self._ten, Game.GRAND)
        drawn = trials.likely_layouts(self._seen, _SKATS_DRAWN, self._seed)
        unseen = np.flatnonzero(~ten >> np.arange(32) & 1)
        found, points = (drawn[:, SKAT, None] >> unseen & 1).sum(axis=0), bits.POINTS[bits.GRAND, unseen]
        # Cards of the same worth share one estimate, which keeps the luck of the draw out of it.
        odds = np.array([found[points == each].mean() + 1 for each in points])
        first, second = np.array(list(combinations(range(len(unseen)), 2))).T
        weights = odds[first] * odds[second]
        return trials.all_skats(ten), weights / weights.sum()


def _optimism(said: Declaration) -> float:
    return 0.0 if said.schneider_announced or said.game is Game.NULL else _OPTIMISM


def _next_refusal(seen: Seen, seat: int, bid: int) -> int:
    """A junior seat would have to go higher, and a senior one to hold."""
    return next((higher for higher in BIDS if higher > bid), bid) if seat > seen.seat else bid


def passing_worth(seen: Seen, outlook: Outlook) -> float:
    """Passing is worth nothing, unless somebody else has bid or a Ramsch may follow."""
    return outlook.as_defender() if seen.is_contested else ramsch.passing_worth(seen)


def speak(seen: Seen, seed: int) -> str:
    if seen.next_bid is None:
        return PASS
    outlook = Outlook(seen, seen.next_bid, seed)
    if max(outlook.chances().values()) < 2 * _HOPELESS and ramsch.passing_worth(seen) >= 0:
        return PASS
    return seen.stay_in if outlook.is_worth_more_than(passing_worth(seen, outlook)) else PASS


def declare(seen: Seen, seed: int) -> str:
    """Picks up the skat, names the game, or discards for a game that is already named."""
    outlook = Outlook(seen, seen.auction.bid, seed)
    if not seen.picked_up:
        worths = outlook.before_the_skat()
        hand_game = max(worths, key=worths.__getitem__)
        return write_declaration(hand_game) if hand_game else PICK_UP
    said, discards = outlook.best_plan(seen.declaration)
    return ".".join(discards) if seen.declaration else write_declaration(said, discards)
