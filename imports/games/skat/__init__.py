"""Lists of Skat: how one is read, stored, known again and continued."""

from collections.abc import Mapping, Sequence
from uuid import UUID

from engine.reasons import RuleError
from engine.skat.rules import Rules
from imports.games.base import ImportedGame
from imports.games.skat import columns, deals, forms, results
from imports.reading.report import ScoredDeal, ScoreList
from scoring.games.skat.state import SkatState
from scoring.seat_order import renumbered


def stored_totals(listed: ScoreList) -> list[dict[str, int]]:
    return [{"points": row.points, "won": row.won, "lost": row.lost} for row in listed.standings]


def fingerprint(listed: ScoreList, players: Sequence[UUID]) -> list[str]:
    games = [f"{deal.facts.get('game')}{deal.score}" for deal in listed.deals]
    return games or sorted(f"{row.points} {row.won} {row.lost}" for row in listed.standings)


def further_deals(state: SkatState, listed: ScoreList, seats: Mapping[int, int]) -> list[ScoredDeal] | None:
    """They are counted anew, by the sheet's own rules and seats."""
    tally, further = state.tally, []
    for deal in listed.deals[state.counted :]:
        facts = renumbered(deal.facts, seats, len(seats))
        try:
            tally = tally.add(facts)
        except RuleError:
            return None
        further.append(ScoredDeal(facts, tally.line.score))
    return further


SKAT = ImportedGame(
    deals_kind="deals",
    has_deals=columns.has_deals,
    find_deal_columns=columns.find_columns,
    read_deals=deals.read_deals,
    results_kind="results",
    has_results=lambda reading: True,
    prove_totals=results.prove_totals,
    read_results=results.read_series,
    preset_rules=list(vars(Rules())),
    rules_fields=forms.SkatFields,
    rules_template="imports/rules.html",
    initial_rules=forms.initial_rules,
    stored_totals=stored_totals,
    fingerprint=fingerprint,
    has_telling_totals=True,
    further_deals=further_deals,
)
