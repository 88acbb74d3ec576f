"""A sheet arranged for its page."""

from typing import Any

from scoring.games import CARD_GAMES, describe_rules
from scoring.history import changed_deals, substitution
from scoring.state import SheetState


def layout(state: SheetState) -> dict[str, Any]:
    sheet, last, game = state.sheet, state.counted, CARD_GAMES[state.sheet.game]
    shared = {
        "sheet": sheet,
        "sheet_url": sheet.get_absolute_url(),
        "state": state,
        "shortened": state.short_names != state.names,
        "rules": describe_rules(state.tally.rules),
        "substitutions": [substitution(seat) for seat in state.seats if seat.substitute_id],
        "changed": changed_deals(state),
        "last": state.deals[-1] if state.deals else None,
        "last_text": state.summary(last) if last and not state.conflict else "",
        "last_warnings": state.warnings(last) if last else [],
    }
    return shared | standings(state) | game.sheet_context(state)


def standings(state: SheetState) -> dict[str, Any]:
    """Returns the context for the standings and for the heading of the next deal."""
    players = CARD_GAMES[state.sheet.game].standings_context(state)
    return players | {"dealer": state.name(state.tally.dealer)}
