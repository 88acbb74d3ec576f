"""What a phone needs to count on from a sheet: the engine's answer to all that the deal form can say.

One table of every case would have millions of rows. So a phone reads a chain of small ones, each of
which adds names that the next ones go by. For example, `game` and `matadors` from the form give `count`, by
which a later table finds the score. Each function that returns `Rows` yields one table's keys and answers.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache, lru_cache
from itertools import product
from typing import Any

from django.utils.translation import gettext as _

from engine.reasons import RuleError, reason
from engine.skat import bock, ramsch
from engine.skat.facts import Ending, Facts
from engine.skat.figures import possible_figures
from engine.skat.games import ANNOUNCEMENTS, BASE_VALUES, BIDS, Declaration, Game, declare, most_matadors
from engine.skat.line import PASSED, RAMSCH, Line, lone_line
from engine.skat.rules import Rules
from engine.skat.table import dealer, playing
from engine.skat.tally import Tally
from engine.skat.value import POINTS, TRICKS, Result, Valuation
from scoring.games.skat.deal_form import game_facts
from scoring.games.skat.layout import marks
from scoring.games.skat.state import SkatState
from scoring.offline.lookup import OTHER, Answer, Rows, alike, refusal, table
from scoring.wording.deals import matadors_text, overbid_text
from scoring.wording.terms import FLAGS, GAME_SIGNS, GAMES

_FILE = "tables/skat.js"  # for all sheets, because no house rule changes what a game is worth
_FOOT = ("points", "won", "lost", "own_bonus", "others_bonus", "total")  # the sums under a column
# By matadors, game and bid: how many of the six `Result`s are worth less than the bid.
Shortfalls = dict[tuple[int, Declaration, int | None], int]

MOST_POINTS = 20_000  # a running total beyond it is not looked up
_TICK = (False, True)
_BIDS = (None, *BIDS)
_POINTS = alike(range(121), lambda points: tuple(points in band for band in POINTS.values()))
_TRICKS = alike(range(11), lambda tricks: tuple(tricks in band for band in TRICKS.values()))
_ENDINGS = alike(Ending, lambda ending: ending.awards_game)


def counting(state: SkatState) -> dict[str, Any]:
    """Returns what this sheet's rules tell a phone, and how the sheet stands now."""
    rules, seats = state.tally.rules, state.tally.seats
    rows = [{name: getattr(row, name) for name in _FOOT} for row in state.standings]
    return {
        "tables": _FILE,
        "now": {"rows": rows, "bock_left": state.tally.bock_left},
        "rota": [{"dealer": dealer(seats, at), "playing": playing(seats, at)} for at in range(1, seats + 1)],
        "effects": _effects(rules, seats),
        "doublings": rules.most_doublings,
        "bock_triggers": rules.bock_triggers,
        "floor": -rules.bierlachs_limit if rules.scoring == "bierlachs" else None,
    }


@lru_cache(maxsize=64)
def _effects(rules: Rules, seats: int) -> dict[str, Any]:
    """Returns what a deal adds to a column's sums, by the kind of deal and the player's part in it.

    The engine scores one example of each kind. `share` is how often the deal's score goes into that
    player's points: 1, 0 or -1. The other figures are what is added whatever the score.
    """
    before = Tally.start(rules, seats)
    scorer, *opponents = before.playing
    null = {"game": "null", "declarer": scorer}
    deals: dict[str, dict[str, Any]] = {"game won": null | {"won": True}, "game lost": null | {"won": False}}
    if rules.ramsch != "off":
        ramsch = {"game": "ramsch", "card_points": [120 * (seat == scorer) for seat in range(1, seats + 1)]}
        deals |= {"ramsch won": ramsch | {"no_trick": opponents}, "ramsch lost": ramsch}
    parts = {"scorer": scorer, "opponent": opponents[0], "resting": before.dealer}
    return {
        kind: {part: _effect(before.add(said), seat) for part, seat in parts.items()}
        for kind, said in deals.items()
    }


def _effect(after: Tally, seat: int) -> dict[str, int]:
    row = after.standings[seat - 1]
    effect = {name: getattr(row, name) for name in _FOOT}
    return effect | {"share": row.points // after.line.score, "points": 0, "total": row.total - row.points}


def tables() -> dict[str, Any]:
    doubling, shortfalls = table("kontra re bock", _doublings()), _shortfalls()
    game = [
        table("game " + " ".join(ANNOUNCEMENTS), _declarations()),
        table("game matadors", _matadors()),
        table("points", _counts("points", _POINTS)),
        table("tricks", _counts("tricks", _TRICKS)),
        table("game count declared bid", _reaches(shortfalls)),
        table("ending declared bid", _endings()),
        table("schneider schwarz", _ticks()),
        table("declared reach ticked won like_points like_tricks like_ending", _outcomes(shortfalls)),
        table("game count declared result", _values()),
        table("overbid game bid", _overbids()),
        table("game declared is_won kontra re points", _triggers()),
        doubling,
    ]
    return {
        "game": game,
        RAMSCH: [table("most second least no_trick pushes", _ramsches()), doubling],
        PASSED: [table("declarer", [([PASSED], _named(PASSED) | {"score": 0})]), doubling],
        # The figures that a game can give, by how often the sheet's rules can double it.
        "figures": [sorted(possible_figures(times)) for times in range(4)],
        "totals": {total: sorted(fired) for total in range(MOST_POINTS) if (fired := _fired(total))},
        "most_points": MOST_POINTS,
    }


def _fired(total: int) -> set[Any]:
    """Returns the Bock triggers that a player's running total sets off."""
    return bock.triggers(Line(), [total])


def _named(game: str) -> Answer:
    return {"kind": game, "name": str(GAMES[game]), "sign": GAME_SIGNS.get(game, "")}


def _flags(said: Declaration) -> dict[str, bool]:
    return {flag: getattr(said, flag) for flag in ANNOUNCEMENTS}


def _label(said: Declaration) -> str:
    """Returns a key for the announcements, which is the same for the four suits and Grand."""
    return " ".join(["null"] * (said.game is Game.NULL) + [flag for flag, on in _flags(said).items() if on])


def _declared(game: Game, ticks: tuple[bool, ...]) -> Declaration:
    facts = game_facts({"game": game, **dict(zip(ANNOUNCEMENTS, ticks, strict=True))}, None, lone_line)
    return declare(game, *(facts.get(flag) for flag in ANNOUNCEMENTS))


@cache
def _games() -> list[tuple[int, Declaration]]:
    """Lists every game that can be announced, with its matadors. Being without them counts the same."""
    said = dict.fromkeys(_declared(game, ticks) for game in Game for ticks in product(_TICK, repeat=4))
    return [
        (count, each)
        for each in said
        for count in ([0] if each.game is Game.NULL else range(1, most_matadors(each.game) + 1))
    ]


def _try(**typed: Any) -> Line | RuleError:
    """Scores the form's fields as the server would, and returns a refusal instead of raising it."""
    try:
        return lone_line(game_facts(typed, typed.get("won"), lone_line))
    except RuleError as error:
        return error


def _declarations() -> Rows:
    yield [None, *[OTHER] * 4], refusal(reason("game_missing", "game"))
    for game, ticks in product(Game, product(_TICK, repeat=4)):
        yield [game, *ticks], _named(game) | {"declared": _label(_declared(game, ticks))}


def _matadors() -> Rows:
    yield [Game.NULL, OTHER], {"count": 0}
    for game, count in product(BASE_VALUES, (None, *range(-11, 12))):
        line = _try(game=game, matadors=count, won=True)
        if isinstance(line, RuleError):
            yield [game, count], refusal(line.reason)
        elif count:
            yield [game, count], {"count": abs(count), "with": matadors_text(count)}


def _counts(name: str, like: dict[int, int]) -> Rows:
    """Refuses impossible card points or tricks, and maps the others to the first that scores alike."""
    yield [None], {}
    for count in (-1, *like):
        line = _try(game=Game.NULL, won=False, **{name: count})
        if isinstance(line, RuleError) and line.reason.field == name:
            yield [OTHER if count < 0 else count], refusal(line.reason, name)
        else:
            yield [count], {f"like_{name}": like[count]}


def _shortfalls() -> Shortfalls:
    """Of a bid, all that matters for the outcome is how many of the results fall short of it."""
    found: Shortfalls = {}
    for count, said in _games():
        by_value = [Valuation(said, count, result).value for result in Result]
        found |= {(count, said, bid): sum(value < (bid or 0) for value in by_value) for bid in _BIDS}
    return found


def _reaches(shortfalls: Shortfalls) -> Rows:
    """Refuses a bid that the game does not allow. Any other gets its shortfall, under the name `reach`."""
    for (count, said, bid), short in shortfalls.items():
        try:
            said.check_bid(bid)
            yield [said.game, count, _label(said), bid], {"reach": short}
        except RuleError as error:
            yield [said.game, count, _label(said), bid], refusal(error.reason, "bid")


def _endings() -> Rows:
    yield [None, OTHER, OTHER], {}
    for ending in Ending:
        like = {"like_ending": _ENDINGS[ending]}
        yield [ending, OTHER, OTHER], like
        if ending is Ending.NULL_OVERBID:
            for (label, said), bid in product(
                {_label(said): said for _count, said in _games()}.items(), _BIDS
            ):
                line = _try(**vars(said), matadors=1, bid=bid, ending=ending)
                yield [ending, label, bid], refusal(line.reason) if isinstance(line, RuleError) else like


def _ticks() -> Rows:
    for schneider, schwarz in product(_TICK, _TICK):
        yield [schneider, schwarz], {"ticked": "schwarz" if schwarz else "schneider" if schneider else ""}


def _outcomes(shortfalls: Shortfalls) -> Rows:
    examples = {
        (_label(said), short): {**vars(said), "matadors": count, "bid": bid}
        for (count, said, bid), short in shortfalls.items()
        if said.game is not Game.NULL or not short
    }
    counts = [[None, *dict.fromkeys(like.values())] for like in (_POINTS, _TRICKS, _ENDINGS)]
    for (case, example), ticked, won in product(examples.items(), ("", "schneider", "schwarz"), _TICK):
        for points, tricks, ending in product(*counts):
            said = {"points": points, "tricks": tricks, "ending": ending, "won": won, ticked: True}
            path = [*case, ticked, "yes" if won else "no", points, tricks, ending]
            yield path, _outcome(_try(**example, **said), said)


def _outcome(line: Line | RuleError, said: dict[str, Any]) -> Answer:
    if isinstance(line, Line):
        assert line.valuation
        return {"result": line.valuation.result, "overbid": line.overbid, "is_won": line.won}
    if line.reason.code == "won_but_overbid":  # its sentence has the example's figures
        text = _("The game is worth less than the bid of %(bid)s, so it is lost.")
        return {"refusal": text % {"bid": "{bid}"}}
    return refusal(line.reason, *(name for name in ("points", "tricks") if said[name] is not None))


def _values() -> Rows:
    for (count, said), result in product(_games(), Result):
        valuation = Valuation(said, count, result)
        # Lost and with nothing else said, a game starts a Bock round by its value alone.
        lost = Line(facts=Facts(said.game), valuation=replace(valuation, bid=BIDS[-1] + 1))
        answer = {"score": valuation.score, "marks": marks(Line(valuation=valuation))}
        yield [said.game, count, _label(said), result], answer | {"by_value": sorted(bock.triggers(lost, []))}


def _overbids() -> Rows:
    yield [False, OTHER, OTHER], {}
    for game, bid in product(BASE_VALUES, BIDS):
        valuation = Valuation(Declaration(game), 1, Result.MADE, bid)
        yield [True, game, bid], {"score": valuation.score, "overbid_at": overbid_text(valuation)}


def _triggers() -> Rows:
    """Tries each game at its lowest value, which starts no Bock round that a higher one would not."""
    for (count, said), won, kontra, re in product(_games(), _TICK, _TICK, _TICK):
        if count <= 1:
            line = lone_line(
                game_facts({**vars(said), "matadors": 1, "kontra": kontra, "re": re}, won, lone_line)
            )
            for points in (OTHER, 60):
                counted = replace(line, facts=Facts(said.game, points=None if points == OTHER else 60))
                path = [said.game, _label(said), won, kontra, re, points]
                yield path, {"by_play": sorted(bock.triggers(counted, []))}


def _doublings() -> Rows:
    for ticks in product(_TICK, repeat=3):
        said = dict(zip(("kontra", "re", "bock"), ticks, strict=True))
        line = lone_line(game_facts({"game": Game.NULL, **said}, True, lone_line))
        yield (
            ticks,
            {"times": line.doubling, "doubled": ", ".join(str(FLAGS[flag]) for flag in line.doublings)},
        )


def _ramsches() -> Rows:
    """Seat 1 has the most card points here. `no_trick` is the number of players without one."""
    for points, no_trick, pushes in product(_shares(), range(3), range(ramsch.MOST_PUSHES + 1)):
        if no_trick <= points.count(0):
            path = [*points, no_trick, pushes or None]
            try:
                counted = ramsch.count_ramsch(points, [3, 2][:no_trick], pushes, (1, 2, 3))
                yield path, _named(RAMSCH) | {"score": counted.score, "scorers": len(counted.seats)}
            except RuleError as error:
                yield path, refusal(error.reason)


def _shares() -> Iterator[tuple[int, int, int]]:
    """Yields every split of the 120 card points among three players, the most first."""
    for least in range(41):
        for second in range(least, (120 - least) // 2 + 1):
            yield 120 - least - second, second, least


TABLE_FILES = {_FILE: tables}
