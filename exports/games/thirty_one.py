from collections.abc import Iterator, Sequence
from typing import Any

from rest_framework import serializers

from exports.games.base import DealCells, GameExport, named, player_names
from exports.spreadsheet import Cell
from scoring.api.requests import MOST_SEATS
from scoring.games.thirty_one.api import ThirtyOneFactsSerializer
from scoring.games.thirty_one.state import ThirtyOneState
from scoring.limits import between


class _StoredFacts(ThirtyOneFactsSerializer):
    playing = serializers.ListField(
        child=serializers.IntegerField(**between(1, MOST_SEATS)), min_length=2, max_length=MOST_SEATS
    )


class ThirtyOne(GameExport):
    table_suffix = "_31"
    names_rules = True
    deal_columns = ("knocker", "lowest", "highest", "thirty_one", "fire", "left", "drawn")
    seat_columns = ("hand_value", "lives", "hand_points")
    stored_facts = _StoredFacts
    required_fact = "playing"
    has_lone_totals = False
    has_exits = True

    def deal_cells(self, state: ThirtyOneState) -> Iterator[DealCells]:
        """Lives and points are those after the deal."""
        names = player_names(state)
        for deal, tally in zip(state.deals, state.tallies[1:], strict=False):
            shown, for_points = tally.showdown, tally.rules.for_points
            seats = (
                [shown.knocker],
                shown.lowest,
                shown.highest,
                shown.thirty_one,
                [shown.fire],
                [shown.left],
            )
            by_seat: list[Sequence[Cell]] = [
                [shown.values.get(seat) for seat in range(1, tally.seats + 1)],
                () if for_points else tally.lives,
                [score[0] for score in tally.scores] if for_points else (),
            ]
            yield [*(named(each, names) for each in seats), deal.facts.get("drawn") or None], by_seat

    def standing_columns(self, state: ThirtyOneState) -> dict[str, list[Cell]]:
        return {} if state.tally.rules.for_points else {"lives": [row.lives for row in state.standings]}

    def own_deal(self, state: ThirtyOneState, number: int, seat: int) -> dict[str, Any] | None:
        shown = state.tallies[number].showdown
        own = {"knocked": shown.knocker == seat, "hand": shown.values.get(seat)}
        outcome = {"lives_lost": shown.losses.get(seat, 0), "points": shown.points.get(seat)}
        return own | outcome if seat in shown.playing else None

    def setup_fits(self, setup: dict[str, Any], seats: range) -> bool:
        lives = setup.get("lives", ())
        is_a_game = len(lives) == len(seats) and sum(map(bool, lives)) > 1
        return is_a_game and setup["order"] == list(seats) and setup.get("dealer", -1) + 1 in seats
