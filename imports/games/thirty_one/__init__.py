"""Lists of 31: how one is read, stored, known again and continued."""

from collections.abc import Mapping, Sequence
from uuid import UUID

from imports.games.base import ImportedGame
from imports.games.thirty_one import columns, deals, forms, results
from imports.reading.report import ScoredDeal, ScoreList
from scoring.state import SheetState


def stored_totals(listed: ScoreList) -> list[dict[str, int]]:
    for_points = listed.rules.for_points
    return [{"points": row.points} if for_points else {"place": row.rank} for row in listed.standings]


def fingerprint(listed: ScoreList, players: Sequence[UUID]) -> list[str]:
    """Games of 31 have much the same figures, and differ in whose they are."""
    lines = [deal.by_seat for deal in listed.deals] or [tuple(str(row.total) for row in listed.standings)]
    return [str(sorted(zip(map(str, players), line, strict=False))) for line in lines]


def further_deals(state: SheetState, listed: ScoreList, seats: Mapping[int, int]) -> list[ScoredDeal] | None:
    is_alike = state.sheet.rules == vars(listed.rules) and all(at == seat for at, seat in seats.items())
    return listed.deals[state.counted :] if is_alike else None


THIRTY_ONE = ImportedGame(
    deals_kind="deals_31",
    has_deals=columns.has_deals,
    find_deal_columns=columns.find_columns,
    read_deals=deals.read_deals,
    results_kind="results_31",
    has_results=columns.has_results,
    prove_totals=lambda scores, counts: {},
    read_results=results.read_games,
    preset_rules=["variant", "counters"],
    rules_fields=forms.ThirtyOneFields,
    rules_template="imports/rules_31.html",
    initial_rules=forms.initial_rules,
    stored_totals=stored_totals,
    fingerprint=fingerprint,
    has_telling_totals=False,
    further_deals=further_deals,
)
