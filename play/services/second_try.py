"""A table at which a finished deal goes on from one of its moves. It ends with that deal."""

from typing import Any

from django.db import transaction

from play.games import ONLINE_GAMES
from play.games.base import Log
from play.match import Match
from play.models import Chair, Level, PlayedDeal, Profile
from play.services import tables
from scoring.selectors import load
from scoring.services.sheets import open_clubless_sheet


@transaction.atomic
def open_table(
    profile: Profile, *, game: str, log: Log, played: PlayedDeal | None, **details: Any
) -> tuple[Match, int]:
    """The profile takes the seat that is to move, and bots the others. Returns the table and that seat.

    `details` are the table's `cards`, `pace` and `review_url`.
    """
    assert log.to_move is not None
    rules, seats, positions = ONLINE_GAMES[game].second_try(log)
    own, numbers = seats[log.to_move], range(1, len(seats) + 1)
    bots = _bots_of(played)
    names = {seats[at]: name for at, name in bots.items() if at in seats} | {own: tables.name_of(profile)}
    unused = (name for name in tables.BOTS if name not in bots.values())
    for seat in sorted(numbers, key=lambda seat: (seat - own) % len(seats)):
        names[seat] = names.get(seat) or next(unused)
    sheet = open_clubless_sheet(names=[names[seat] for seat in numbers], rules=rules)
    details["setup"] = ONLINE_GAMES[game].next_setup(load(sheet))
    details["moves"] = " ".join(f"{positions[each.seat]} {each.move}" for each in log.moves)
    chairs = [Chair(seat=seat, bot=seat != own, profile=profile if seat == own else None) for seat in numbers]
    return tables.set_up(sheet, chairs, level=Level.EXPERT, shuffles=1, number=1, **details), own


def _bots_of(played: PlayedDeal | None) -> dict[int, str]:
    """The bots' names by position. A bot that takes a person's cards does not take the name."""
    if played is None:
        return {}
    match = Match.load(played.table_id)
    order = enumerate(played.setup["order"])
    return {at: match.state.name(seat) for at, seat in order if match.chairs[seat - 1].bot}
