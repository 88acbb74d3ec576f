"""Opening a table: for practice, for the Daily, for a second try or on a club's sheet."""

from collections.abc import Collection, Mapping
from dataclasses import asdict
from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from clubs.models import Club
from core.errors import Conflict, Refused
from core.live import notify
from core.names import tidy
from core.secrets import new_secret
from play import daily, dealing
from play.games import ONLINE_GAMES
from play.games.base import Log
from play.match import Match
from play.models import HOST, Attempt, Chair, DailySeed, Level, OnlineTable, Pace, PlayedDeal, Profile
from play.selectors import online_in
from play.services import cleanup, own_games, updates
from scoring.games import CARD_GAMES, Rules, game_of
from scoring.models import Sheet
from scoring.selectors import load
from scoring.services.journal import check_has_table, locked
from scoring.services.sheets import open_clubless_sheet

USUAL_SEATS = 3
BOTS = ("Otto", "Frieda", "Bruno", "Hedwig", "Kurt", "Lotte", "Emil", "Greta")
_KEPT = ("deals", "level", "seats", "friends", "clock")


@transaction.atomic
def open_table(
    host: Profile,
    *,
    rules: Rules,
    pace: int,
    level: str = Level.EXPERT,
    seats: int = USUAL_SEATS,
    friends: Collection[int] = (),
    deals: int | None = None,
    name: str = "",
    clock: bool = False,
    open_to: Club | None = None,
    **of_a_daily: Any,
) -> Match:
    """The host takes seat 1. Every other seat is a bot's, unless it is kept for a friend.

    Without `deals`, the match has its usual length.
    """
    _check_playable(game_of(rules).key, asdict(rules))
    if not set(friends) <= set(range(HOST + 1, seats + 1)):
        message = _("Friends can take the seats 2 to %(seats)s.")
        raise Refused("no_such_seat", "friends", message % {"seats": seats})
    names, chairs = [name or name_of(host)], [Chair(seat=HOST, profile=host)]
    for seat, bot in zip(range(HOST + 1, seats + 1), BOTS, strict=False):
        names.append(_("Seat %(number)s") % {"number": seat} if seat in friends else bot)
        chairs.append(Chair(seat=seat, bot=seat not in friends))
    notify(open_to and online_in(open_to.pk))
    sheet = open_clubless_sheet(names=names, rules=rules, length=deals, field="seats")
    return set_up(sheet, chairs, level=level, pace=pace, clock=clock, open_to=open_to, **of_a_daily)


@transaction.atomic
def open_daily(profile: Profile, *, game: str, pace: int, club: Club | None) -> tuple[Match, bool]:
    """Returns the table, and whether it is new. An unfinished first attempt is continued.

    Anybody can look at the open Daily as a guest first. So each club has other deals for its members.
    """
    Profile.objects.select_for_update(no_key=True).get(pk=profile.pk)  # a double tap waits for its twin
    day = timezone.localdate()
    first = profile.attempts.filter(game=game, day=day, club=club).first()
    if first and first.table_id and not first.finished:
        return Match.load(first.table_id), False
    seed = DailySeed.objects.get_or_create(day=day, game=game, defaults={"seed": dealing.new_seed()})[0].seed
    seed = dealing.club_seed(seed, club.pk) if club else seed
    match = open_table(profile, rules=CARD_GAMES[game].rules(), pace=pace, seed=seed, day=day, daily_of=club)
    if not first:
        Attempt.objects.create(profile=profile, game=game, day=day, club=club, table=match.table)
        daily.update_attempt(match.table, match.state)  # a 31 may have ended the first deal already
    return match, True


@transaction.atomic
def put_online(sheet: Sheet, *, clock: bool = False) -> bool:
    """Gives each seat a link of its own. Returns False if the sheet was online already."""
    sheet = locked(sheet)
    if OnlineTable.objects.filter(sheet=sheet).exists():
        return False
    check_may_go_online(sheet)
    chairs = [Chair(seat=seat.number, code=new_secret()) for seat in sheet.seats.all()]
    set_up(sheet, chairs, for_club=True, level=Level.CLUB, pace=Pace.BRISK, clock=clock)
    return True


def check_may_go_online(sheet: Sheet) -> None:
    _check_playable(sheet.game, sheet.rules)
    if sheet.totals is not None or sheet.deals.exists():
        raise Conflict("not_empty", "sheet", _("Only a sheet without results can be played online."))
    check_has_table(load(sheet))


@transaction.atomic
def take_offline(sheet: Sheet) -> None:
    """The finished deals stay on the sheet."""
    OnlineTable.objects.filter(sheet=locked(sheet), for_club=True).delete()


def name_of(profile: Profile) -> str:
    return str(profile) or _("Guest")


def rename_seat(sheet: Sheet, number: int, name: str) -> None:
    """Renames a player of a practice sheet, whose lock the caller holds. A second Anna is numbered."""
    players, name = [seat.player for seat in sheet.seats.select_related("player")], tidy(name)
    if (player := players.pop(number - 1)).name != name:
        taken = [each.namesake for each in players if each.name.casefold() == name.casefold()]
        player.name, player.namesake = name, max(taken, default=0) + 1
        player.save()


def set_up(sheet: Sheet, chairs: list[Chair], *, seed: str = "", **details: Any) -> Match:
    """Saves a table with these `details`, and deals if nobody is missing."""
    table = OnlineTable(sheet=sheet, sheet_version=sheet.version, seed=seed or dealing.new_seed(), **details)
    for chair in chairs:
        chair.table = table
        if chair.profile:
            own_games.check_room(chair.profile)
    table.save()
    match = Match(table, Chair.objects.bulk_create(chairs))
    updates.deal_or_save(match)
    cleanup.schedule()
    return match


def _check_playable(game: str, rules: Mapping[str, Any]) -> None:
    if why := ONLINE_GAMES[game].why_unplayable(rules):
        raise Refused("not_online", "rules", why)


@transaction.atomic
def open_chosen(host: Profile, *, rules: Rules, **choice: Any) -> Match:
    """`choice` holds further arguments for `open_table`."""
    match = open_table(host, rules=rules, pace=host.pace, **choice)
    kept = {name: choice[name] for name in _KEPT} | {"rules": asdict(rules)}
    Profile.objects.filter(pk=host.pk).update(own_tables=host.own_tables | {game_of(rules).key: kept})
    return match


def open_as_last_time(host: Profile, game: str) -> Match:
    """Without an earlier choice, this is the usual table."""
    last = dict(host.own_tables.get(game, {}))
    return open_table(host, rules=CARD_GAMES[game].rules(**last.pop("rules", {})), pace=host.pace, **last)


@transaction.atomic
def open_second_try(
    profile: Profile, *, game: str, log: Log, played: PlayedDeal | None, **details: Any
) -> tuple[Match, int]:
    """Lets a finished deal go on from one of its moves, at a table that ends with that deal.

    The profile takes the seat that is to move, and bots the others. Returns the table and that seat.
    `details` are the table's `cards`, `pace` and `review_url`.
    """
    assert log.to_move is not None
    rules, seats, positions = ONLINE_GAMES[game].second_try(log)
    own, numbers = seats[log.to_move], range(1, len(seats) + 1)
    bots = _bots_of(played)
    names = {seats[at]: name for at, name in bots.items() if at in seats} | {own: name_of(profile)}
    unused = (name for name in BOTS if name not in bots.values())
    for seat in sorted(numbers, key=lambda seat: (seat - own) % len(seats)):
        names[seat] = names.get(seat) or next(unused)
    sheet = open_clubless_sheet(names=[names[seat] for seat in numbers], rules=rules)
    details["setup"] = ONLINE_GAMES[game].next_setup(load(sheet))
    details["moves"] = " ".join(f"{positions[each.seat]} {each.move}" for each in log.moves)
    chairs = [Chair(seat=seat, bot=seat != own, profile=profile if seat == own else None) for seat in numbers]
    return set_up(sheet, chairs, level=Level.EXPERT, shuffles=1, number=1, **details), own


def _bots_of(played: PlayedDeal | None) -> dict[int, str]:
    """The bots' names by position. A bot that takes a person's cards does not take the name."""
    if played is None:
        return {}
    match = Match.load(played.table_id)
    order = enumerate(played.setup["order"])
    return {at: match.state.name(seat) for at, seat in order if match.chairs[seat - 1].bot}
