"""A federation knows a player by the pass number or, without one, by name and club."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from clubs.models import Club, Player
from clubs.services import add_player, change_player, lock_club
from core.errors import Conflict
from core.names import likeness
from core.quotas import Quota
from tournaments.events.services.lock import lock_events
from tournaments.federation.selectors import players_of
from tournaments.models import MemberClub

CLUB_PLAYERS = Quota(1000, gettext_lazy("A member club can have up to %(most)s players."))
SHARED = ("name", "pass_number", "birth_year", "woman")  # all that a federation learns of a player


@transaction.atomic
def register_player(member_club: MemberClub, *, name: str, **details: Any) -> tuple[Player, bool]:
    """Returns the club's player of that pass number or name, and whether the player is new."""
    lock_federation(member_club.club)
    known = players_of(member_club)
    player, is_new = find_or_add(member_club.club, known, name=name, home_club=member_club.name, **details)
    if is_new:
        CLUB_PLAYERS.check(known, 0)
    return player, is_new


@transaction.atomic
def share_players(member_club: MemberClub, own: Sequence[Player]) -> list[Player]:
    """Copies players of the invited club to the federation, and returns the federation's records of them."""
    shared = []
    for each in own:
        with about(each, "players"):
            shared.append(register_player(member_club, **{key: getattr(each, key) for key in SHARED})[0])
    for at, player in enumerate(shared):
        if own[shared.index(player)] != own[at]:
            raise namesakes(player.name, "players")
    return shared


@transaction.atomic
def correct_player(player: Player, **details: Any) -> None:
    lock_federation(player.owning_club)
    if holder_of(player.owning_club, details.get("pass_number", "")) not in (None, player):
        raise _pass_taken()
    change_player(player, **details)


def find_or_add(
    federation: Club,
    known: Iterable[Player],
    *,
    name: str,
    home_club: str,
    pass_number: str = "",
    **details: Any,
) -> tuple[Player, bool]:
    """`known` are the players whom the caller may mean. Call it under `lock_federation`."""
    details = {key: value for key, value in (details | {"pass_number": pass_number}).items() if value}
    alike = [each for each in known if likeness(each.name) == likeness(name)]
    if holder := holder_of(federation, pass_number):
        if holder not in alike and (holder.home_club or likeness(holder.name) != likeness(name)):
            raise _pass_taken()
        alike = [holder]
    elif pass_number:
        alike = [each for each in alike if not each.pass_number]
    if len(alike) > 1:
        raise namesakes(name, "pass_number")
    if not alike:
        return add_player(federation, name=name, home_club=home_club, **details), True
    change_player(alike[0], home_club=home_club or alike[0].home_club, active=True, **details)
    return alike[0], False


def holder_of(federation: Club, pass_number: str) -> Player | None:
    """Blanks, dots and letter case make no difference to a pass number."""
    if not (wanted := _bare(pass_number)):
        return None
    numbers = federation.players.exclude(pass_number="").values_list("pk", "pass_number")
    return next((Player.objects.get(pk=pk) for pk, number in numbers if _bare(number) == wanted), None)


def lock_federation(federation: Club) -> None:
    """Correcting a player locks events, and those locks come before the club's."""
    lock_events(federation.pk)
    lock_club(federation)


@contextmanager
def about(player: Player, field: str) -> Iterator[None]:
    """Makes a refusal say which of several players it is about."""
    try:
        yield
    except Conflict as refusal:
        raise Conflict(refusal.code, field, f"{player.name}: {refusal.message}") from None


def namesakes(name: str, field: str) -> Conflict:
    message = _("Several players of this club are called “%(name)s”. Each needs a pass number.")
    return Conflict("namesakes", field, message % {"name": name})


@transaction.atomic
def take_over(club: Club, arrivals: Sequence[Player], *, usual_club: str) -> list[Player]:
    """Returns the club's own records of these players, and adds those whom it does not know.

    A player without a home club gets the `usual_club`.
    """
    lock_federation(club)
    by_home: dict[str, list[Player]] = defaultdict(list)
    for player in club.players.all():
        by_home[player.home_club.casefold()].append(player)
    found: dict[Player, None] = {}
    for arrival in arrivals:
        home = arrival.home_club or usual_club
        with about(arrival, "file"):
            player = _own_record(club, arrival, home, by_home[home.casefold()])
        if player in found:
            raise namesakes(arrival.name, "file")
        found[player] = None
    return list(found)


def _bare(pass_number: str) -> str:
    return re.sub(r"[\W_]", "", pass_number).casefold()


def _pass_taken() -> Conflict:
    message = _("This pass number is registered under another name or club. Check it, or ask the federation.")
    return Conflict("pass_taken", "pass_number", message)


def _own_record(club: Club, arrival: Player, home: str, known: list[Player]) -> Player:
    if arrival.club_id == club.pk:
        return arrival
    # Two installations may spell a club's name differently, so the pass number and the name decide.
    holder = holder_of(club, arrival.pass_number)
    if holder and likeness(holder.name) == likeness(arrival.name):
        home, known = holder.home_club or home, [holder]
    details = {key: getattr(arrival, key) for key in SHARED}
    player, is_new = find_or_add(club, known, home_club=home, **details)
    if is_new:
        known.append(player)
        if not club.member_clubs.exists():  # or an ordinary club would ask its visitors for dues
            change_player(player, guest=True)
    return player
