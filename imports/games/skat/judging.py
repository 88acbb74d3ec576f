"""One row's facts before the engine. Where they contradict each other, the ticks count."""

from contextlib import suppress
from dataclasses import replace
from functools import lru_cache

from engine.reasons import Reason, RuleError
from engine.skat.figures import possible_figures
from engine.skat.games import BIDS
from engine.skat.line import PASSED, RAMSCH, table_line
from engine.skat.ramsch import MOST_PUSHES
from engine.skat.rules import Rules
from engine.skat.standings import Column
from engine.skat.tally import Tally
from engine.skat.totals import check_totals
from scoring.models import Facts

_ANYTHING = Rules(kontra=True, bock=True, ramsch="no_bonus")
_VALUES = possible_figures(Rules(kontra=True).most_doublings)
_DOUBTED_FIRST = (("points", "tricks"), ("bid",), ("points", "tricks", "bid"))
_IN_RAMSCH = ("game", "bock", "kontra", "re", "card_points", "no_trick", "pushes")


def deal_facts(said: Facts, seats: list[int], written: int | None, tally: Tally) -> Facts:
    """Returns them as a sheet stores them. `seats` are those that the row is written to."""
    game = said.get("game")
    if game == PASSED:
        return {name: said[name] for name in ("game", "bock") if name in said}
    if game == RAMSCH:
        return _ramsch(said, seats, written, tally)
    facts = _without(said, ("overbid",))
    if seats:
        facts["declarer"] = seats[0]
    # A sheet takes a deal as its bare figure. A download ticks Bock beside it, which the figure includes.
    if seats and written and said.keys() <= ({"won", "bock"} if tally.bock_left else {"won"}):
        return _without(facts, ("bock",)) | {"figure": written}
    if game == "null" and not facts.get("points") and "tricks" not in facts:
        facts.pop("points", None)  # a form's default
    if said.get("overbid"):
        facts.setdefault("won", False)
        if "bid" not in facts:
            bids = (bid for bid in BIDS if _is_overbid(facts, bid, written, tally))
            return facts | {"bid": bid} if (bid := next(bids, None)) else facts
    has_outcome = facts.keys() & {"won", "points", "ending"} or (game == "null" and "tricks" in facts)
    if written and not has_outcome:
        facts["won"] = written > 0
    return facts


def _is_overbid(facts: Facts, bid: int, written: int | None, tally: Tally) -> bool:
    """A paper list has no column for the bid, but its figure tells."""
    with suppress(RuleError):
        line = tally.add(facts | {"bid": bid}).line
        return line.overbid and line.score == written
    return False


def _ramsch(said: Facts, seats: list[int], written: int | None, tally: Tally) -> Facts:
    facts = {name: said[name] for name in _IN_RAMSCH if name in said}
    if "card_points" in facts:
        return facts
    doubling = 2 if facts.get("bock") or tally.bock_left else 1
    size, points = abs(written or 0) // doubling, abs(said.get("points", 0))
    if points and size not in (points << times for times in range(MOST_PUSHES + 2)):  # a Jungfrau is one more
        size = points
    # A loser's points are often written without their minus. Only a Durchmarsch is worth 120 or more.
    is_won = said.get("won", (written or 0) > 0 and size % 120 == 0)
    return _without(facts, ("no_trick", "pushes")) | {"scorers": seats, "figure": size if is_won else -size}


def judge(tally: Tally, facts: Facts, *, has_ticks: bool) -> tuple[Tally, Facts, Reason | None]:
    """Returns the facts that count, and the refusal that the ticks overrule. Raises it if they cannot."""
    try:
        return tally.add(facts), facts, None
    except RuleError as error:
        refusal = error
    if not has_ticks and "won" in facts:  # in a list with no column for Schneider, the card points say it
        counted = _without(facts, ("won",))
        with suppress(RuleError):
            if (after := tally.add(counted)).line.won == facts["won"]:
                return after, counted, None
    for doubted in _DOUBTED_FIRST:
        with suppress(RuleError):
            return tally.add(ticked := _without(facts, doubted)), ticked, refusal.reason
    raise refusal


def _without(facts: Facts, names: tuple[str, ...]) -> Facts:
    return {name: value for name, value in facts.items() if name not in names}


def score_anywhere(facts: Facts, tally: Tally) -> int | None:
    """Says what a deal is worth whoever sat out, and whatever the table's rules allow."""
    moved = facts | {name: seat for name, seat in (("declarer", 1), ("scorers", [1])) if name in facts}
    with suppress(RuleError):
        if "card_points" not in facts:
            return table_line(moved, _ANYTHING, 3, 1, tally.bock_left > 0).score
    return None


def with_figure(tally: Tally, seats: list[int], score: int, *, is_ramsch: bool) -> Tally:
    """Adds a deal by its figure alone."""
    counts = not is_ramsch or tally.rules.ramsch == "lost_game"
    columns, changed = tally.columns_after(tuple(seats), score, counts)
    bock_left = max(tally.bock_left - 1, 0)
    return replace(tally, columns=columns, changed=changed, played=tally.played + 1, bock_left=bock_left)


def is_value(score: float) -> bool:
    """Says whether some game is worth this, perhaps after Kontra."""
    return score in _VALUES


@lru_cache(maxsize=4096)
def is_possible(score: int, rules: Rules) -> bool:
    alone = [Column(score, int(score > 0), int(score < 0)), Column(), Column()]
    try:
        check_totals(alone, replace(rules, scoring="plain"), 3, 1)
    except RuleError:
        return False
    return True
