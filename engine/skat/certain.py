"""What a declarer is certain of, however the unseen cards lie and whatever the defenders do.

The proof lets the defenders share all the unseen cards: at any trick, either may hold any of them and be
void in any suit. Real defenders can do no more, so what holds here holds in every layout. The proof may miss
a game that is certain only because nobody holds more than ten cards.
"""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache, reduce
from itertools import combinations

from engine.skat.auction import FOREHAND
from engine.skat.cards import DECK, TRUMPS, Card, card_points, matadors, playable, suits, winning_card
from engine.skat.games import Declaration, Game, declare
from engine.skat.value import POINTS, TO_WIN, Result, Valuation

_ALL_POINTS = card_points(DECK)
# The most card points that the defenders may get. Below zero, even an empty trick is too much.
_SPARE = {
    Result.MADE: _ALL_POINTS - TO_WIN,
    Result.SCHNEIDER: _ALL_POINTS - POINTS[Result.SCHNEIDER].start,
    Result.SCHWARZ: -1,
}

# The trumps and then the plain suits, each from its highest card. A card of the declarer's is its points.
# A defender's is ~points, and so negative. Their plain cards are _ANY: following those would take too long.
_ANY = -99
Suits = tuple[tuple[int, ...], ...]
Place = tuple[int, int]  # a suit, and a card in it
Trick = tuple[Place | None, ...]  # None is some card that does not win the trick


@lru_cache(maxsize=1024)
def certain_result(
    ten: frozenset[Card],
    game: Game,
    seat: int,
    skat: frozenset[Card] = frozenset(),
    least: Result = Result.MADE,
) -> Result | None:
    """The best result from `least` on that is proved before the first card. `skat` has his own discards."""
    out = set(DECK) - ten - skat
    if game is Game.NULL:
        ending = Endgame(game, ten, out)
        is_safe = ending.safe_cards(Result.MADE) if seat == FOREHAND else ducks(ten, out)
        return Result.MADE if is_safe and least <= Result.MADE else None
    search, start, found = _Search(out), _as_suits(game, ten, out), None
    for result in (each for each in _SPARE if each >= least):
        if not search.holds(start, seat, _SPARE[result], 0):
            break
        found = result
    return found


def certain_game(ten: Collection[Card], seat: int) -> Valuation | None:
    """The most valuable game that cannot be lost, at its least value."""
    results = {game: certain_result(frozenset(ten), game, seat) for game in Game}
    games = [least_value(ten, _boldest(game, result), result) for game, result in results.items() if result]
    return max(games, key=lambda each: each.value, default=None)


def least_value(
    cards: Collection[Card], said: Declaration, result: Result, bid: int | None = None
) -> Valuation:
    """Returns the least value of the game. With ten cards, the skat is assumed to be the worst."""
    skats = combinations([card for card in DECK if card not in cards], 12 - len(cards))
    run = min((matadors([*cards, *skat], said.game) for skat in skats), key=abs)
    return Valuation(said, run, result, bid)


def _boldest(game: Game, result: Result) -> Declaration:
    """Returns the highest safe announcement. The proof hides nothing, so the cards may as well lie open."""
    if game is Game.NULL or result is Result.SCHWARZ:
        return declare(game, hand=True, ouvert=True)
    return declare(game, hand=True, schneider_announced=result is Result.SCHNEIDER)


@dataclass(frozen=True)
class Endgame:
    """The rest of a deal as the declarer knows it, when it is his turn."""

    game: Game
    hand: Collection[Card]
    out: Collection[Card]  # what the defenders may still hold
    trick: Sequence[Card] = ()
    conceded: Collection[Card] = ()  # the defenders' tricks

    def safe_cards(self, result: Result) -> list[Card]:
        """Returns the cards after which this result is certain."""
        legal = playable(sorted(self.hand), self.trick, self.game)
        if self.game is Game.NULL:
            return [card for card in legal if result <= Result.MADE and self._stays_under(card)]
        spare, theirs = _SPARE[result] - card_points(self.conceded), {*self.out, *self.trick}
        if self.conceded and spare < 0:
            return []
        live = [[card for card in suit if card in self.hand or card in theirs] for suit in suits(self.game)]
        place = {card: (number, at) for number, suit in enumerate(live) for at, card in enumerate(suit)}
        search, start = _Search(self.out), _as_suits(self.game, self.hand, self.out, self.trick)
        trick = tuple(place[card] for card in self.trick)
        return [card for card in legal if search.holds_after(start, trick, place[card], spare, 0)]

    def _stays_under(self, card: Card) -> bool:
        rest = set(self.hand) - {card}
        if self.trick:
            return winning_card([*self.trick, card], Game.NULL) != card and ducks(rest, self.out)
        theirs = [each for suit in suits(Game.NULL) if card in suit for each in suit if each in self.out]
        in_the_skat = len(self.out) - 2 * len(self.hand)
        if len(theirs) <= in_the_skat or winning_card([card, theirs[-1]], Game.NULL) == card:
            return False
        # Somebody has to take it, and at worst does so with the highest card.
        return ducks(rest, set(self.out) - {theirs[0]})


def ducks(hand: Collection[Card], out: Collection[Card]) -> bool:
    """Says whether a suit is safe in Null, as 7, 9, J is: he can play below whatever the others lead."""
    for suit in suits(Game.NULL):
        rising = [card for card in reversed(suit) if card in hand or card in out]
        places = [at for at, card in enumerate(rising) if card in hand]
        if any(at > 2 * lower for lower, at in enumerate(places)):
            return False
    return True


def _as_suits(game: Game, hand: Collection[Card], out: Collection[Card], trick: Sequence[Card] = ()) -> Suits:
    codes = {card: card_points([card]) for card in hand}
    codes |= {card: ~card_points([card]) if card in TRUMPS[game] else _ANY for card in out}
    codes |= {card: ~card_points([card]) for card in trick}
    return tuple(tuple(codes[card] for card in suit if card in codes) for suit in suits(game))


class _Search:
    """Whether the defenders can be kept to `spare` points.

    A card of theirs whose points are not followed counts as the fattest that is left. `given` is how many
    have been counted so.
    """

    def __init__(self, out: Collection[Card]) -> None:
        self._fattest = sorted((card_points([card]) for card in out), reverse=True)
        # By position: the most spare points that were too few, and the fewest that were enough.
        self._too_few: dict[tuple[Suits, int, int], int] = {}
        self._enough: dict[tuple[Suits, int, int], int] = {}

    def holds(self, live: Suits, behind: int, spare: int, given: int) -> bool:
        """Says whether the claim holds before a trick in which `behind` cards come before the declarer's."""
        key = (live, behind, given)
        if spare <= self._too_few.get(key, spare - 1):
            return False
        if spare >= self._enough.get(key, spare + 1):
            return True
        found = all(max(suit, default=-1) < 0 for suit in live) or all(
            any(self.holds_after(live, trick, own, spare, given) for own in _playable(live, trick))
            for trick in _openings(live, behind)
        )
        (self._enough if found else self._too_few)[key] = spare
        return found

    def holds_after(self, live: Suits, before: Trick, own: Place, spare: int, given: int) -> bool:
        trick = (*before, own)
        if reduce(_better, filter(None, trick)) != own:
            return self._holds_if_lost(live, trick, spare, given)
        higher = [card for card in _theirs(live) if _beats(card, own)] if len(trick) < 3 else []
        if not all(self._holds_if_lost(live, (*trick, card), spare, given) for card in higher):
            return False
        if before:
            return self.holds(_without(live, trick), 0, spare, given)
        # His lead wins. Either a lower card falls, or the defenders have none of this suit at all.
        falls: list[Trick] = [(card,) for card in _theirs(live) if card[0] == own[0] and card > own]
        unheld = tuple((own[0], at) for at, card in enumerate(live[own[0]]) if card < 0)
        return all(self.holds(_without(live, (own, *gone)), 0, spare, given) for gone in falls or [unheld])

    def _holds_if_lost(self, live: Suits, trick: Trick, spare: int, given: int) -> bool:
        """He is taken to sit in the middle next. If he sits last, he can play the same card."""
        codes = [live[number][at] for number, at in filter(None, trick)]
        points = [max(code, ~code) for code in codes if code != _ANY]
        more = given + 3 - len(points)
        spare -= sum(points) + sum(self._fattest[given:more])
        return spare >= 0 and self.holds(_without(live, trick), 1, spare, more)


def _beats(card: Place, best: Place) -> bool:
    return card < best and card[0] in (0, best[0])


def _better(best: Place, card: Place) -> Place:
    return card if _beats(card, best) else best


def _theirs(live: Suits) -> Iterator[Place]:
    """Returns one of the defenders' cards for each run of cards that are alike."""
    for number, suit in enumerate(live):
        for at, card in enumerate(suit):
            if card < 0 and (not at or card != suit[at - 1]):
                yield number, at


def _openings(live: Suits, behind: int) -> Iterator[Trick]:
    if not behind:
        yield ()
        return
    for lead in _theirs(live):
        if behind == 1:
            yield (lead,)
        else:
            yield lead, None
            yield from ((lead, card) for card in _theirs(live) if _beats(card, lead))


def _playable(live: Suits, trick: Trick) -> list[Place]:
    """The declarer's cards, likeliest first: trumps, then a high card to lead or a low one to throw."""
    own = [(number, at) for number, suit in enumerate(live) for at, card in enumerate(suit) if card >= 0]
    following = [card for card in own if trick and trick[0] and card[0] == trick[0][0]]
    return following or sorted(own, key=lambda card: (card[0] > 0, -card[1] if trick else card[1]))


def _without(live: Suits, gone: Trick) -> Suits:
    left = list(live)
    for number, at in sorted(filter(None, gone), reverse=True):
        left[number] = left[number][:at] + left[number][at + 1 :]
    return left[0], *sorted(left[1:])
