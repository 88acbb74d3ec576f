from collections.abc import Iterator, Sequence
from typing import Any

from django.utils.translation import get_language

from engine.skat.line import Line
from engine.skat.table_rules import TableRules
from engine.skat.value import Result
from exports.games.base import DealCells, GameExport, named, player_names
from exports.spreadsheet import Cell, euros
from scoring.games.skat.api import SkatSheetFactsSerializer
from scoring.games.skat.state import SkatState
from scoring.models import Facts
from scoring.wording.terms import ENDINGS, GAMES

_ANNOUNCED = ("hand", "schneider_announced", "schwarz_announced", "ouvert")
_DOUBLINGS = ("kontra", "re", "bock")
_COLUMNS = (
    *("declarer", "game", "matadors", "bid", *_ANNOUNCED, "won", "schneider", "schwarz", "points", "tricks"),
    *("ending", *_DOUBLINGS, "score", "card_points", "no_trick", "pushes"),
)


def _line_cells(line: Line, facts: Facts, names: Sequence[str], words: dict[str, str]) -> list[Cell]:
    """A tick is written where it holds, even if the scorekeeper only counted or the rules implied it."""
    cells = facts | {name: name in line.doublings or None for name in _DOUBLINGS}
    cells |= {name: words.get(facts[name], facts[name]) for name in ("game", "ending") if facts.get(name)}
    cells["declarer"] = named(line.scorers, names)
    for name in ("card_points", "no_trick"):
        cells[name] = "/".join("-" if each is None else str(each) for each in facts.get(name) or ())
    if value := line.valuation:
        cells |= {name: getattr(value.declaration, name) or None for name in _ANNOUNCED} | {"won": value.won}
        losers = Result.SCHWARZ - value.result if value.won else value.result
        cells["schneider"] = losers <= Result.OWN_SCHNEIDER or None
        cells["schwarz"] = losers == Result.OWN_SCHWARZ or None
    elif line.figure:
        cells |= {"won": line.won, "figure": None}
    cells["score"] = line.score
    return [cells.get(name) for name in _COLUMNS]


class Skat(GameExport):
    table_suffix = ""
    names_rules = False
    deal_columns = _COLUMNS
    seat_columns = ()
    stored_facts = SkatSheetFactsSerializer
    required_fact = "game"
    has_lone_totals = True
    has_exits = False

    def deal_cells(self, state: SkatState) -> Iterator[DealCells]:
        # In English, the cells hold the API's own values.
        words = {} if get_language() == "en" else {key: str(word) for key, word in (GAMES | ENDINGS).items()}
        names = player_names(state)
        for deal, tally in zip(state.deals, state.tallies[1:], strict=False):
            yield _line_cells(tally.line, deal.facts, names, words), []

    def standing_columns(self, state: SkatState) -> dict[str, list[Cell]]:
        return {"settlement": list(map(euros, state.cents))} if state.cents else {}

    def own_deal(self, state: SkatState, number: int, seat: int) -> dict[str, Any] | None:
        """Only a deal that the seat won or lost is its own."""
        if seat not in state.tallies[number].line.scorers:
            return None
        return {**state.deals[number - 1].facts, "score": state.score(number)}

    def setup_fits(self, setup: dict[str, Any], seats: range) -> bool:
        order = setup["order"]
        if setup.keys() - {"official", "rules"} != {"order"}:
            return False
        try:
            TableRules.read(setup.get("rules", {}))
        except ValueError:
            return False
        return len(set(order) & set(seats)) == len(order) == 3
