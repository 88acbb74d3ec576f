"""The snapshot of a sheet that its page gives to the scripts, so that they can count on offline."""

from typing import Any

from django.urls import reverse

from scoring.access import SheetAccess, author_signature
from scoring.games import CARD_GAMES
from scoring.offline.release import kept
from scoring.seat_order import seating
from scoring.services.journal import user_of
from scoring.state import SheetState


def snapshot(state: SheetState, access: SheetAccess, keys: list[str], seen: int) -> dict[str, Any]:
    sheet, user = state.sheet, user_of(access.author)
    return counting(state) | {
        "version": sheet.version,
        "title": f"{sheet.get_game_display()}: {', '.join(state.short_names)}",
        "doors": _addresses(access),
        "seating": seating(state.seats),
        "keys": keys,
        "seen": seen,
        "waiting": [deal["key"] for deal in sheet.waiting],
        "proof": author_signature(sheet, user.pk) if user else "",
    }


def _addresses(access: SheetAccess) -> list[str]:
    """Returns the sheet's addresses. By the last one, the phone asks whether it may keep its copy."""
    page = access.sheet.get_absolute_url()
    if access.has_table_code:
        return [page, reverse("sit_down", args=[access.code])]
    return [page, f"{page}#{access.code}"] if access.code and not access.role else [page]


def counting(state: SheetState) -> dict[str, Any]:
    own, tally = CARD_GAMES[state.sheet.game].offline_counting(state), state.tally
    return own | {
        "game": state.sheet.game,
        "tables": kept(own["tables"]),
        "names": state.names,
        "length": state.length,
        "open_ended": not state.sheet.length,
        "short_names": state.short_names,
        "now": own["now"] | {"number": state.next_number, "dealer": tally.dealer, "playing": tally.playing},
    }
