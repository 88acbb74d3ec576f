"""Opening a table: for practice, for the Daily or on a club's sheet, and taking a seat at one."""

from collections.abc import Collection, Mapping
from dataclasses import asdict
from typing import Any

from django.db import transaction
from django.db.models import Q
from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.utils.translation import gettext as _

from clubs.errors import Conflict, Refused
from clubs.keys import new_secret
from clubs.models import Club, Player
from clubs.services import change_player
from engine.skat import rules as skat
from engine.thirty_one import rules as thirty_one
from play import daily, dealing
from play.match import Match
from play.models import HOST, Attempt, Chair, DailySeed, Level, Pace, Profile, Table
from play.services import steps, tidy
from scoring.models import CardGame, Sheet
from scoring.services.journal import locked
from scoring.services.sheets import Rules, check_has_table, open_sheet
from scoring.state import load

USUAL_SEATS = 3
BOTS = ("Otto", "Frieda", "Bruno", "Hedwig", "Kurt", "Lotte", "Emil", "Greta")


def usual_rules(game: str) -> Rules:
    return skat.Rules() if game == CardGame.SKAT else thirty_one.Rules()


@transaction.atomic
def open_table(
    host: Profile,
    *,
    rules: Rules,
    pace: int,
    level: str = Level.EXPERT,
    seats: int = USUAL_SEATS,
    friends: Collection[int] = (),
    name: str = "",
) -> Match:
    """The host takes seat 1. Every other seat is a bot's, unless it is kept for a friend."""
    _check_playable(asdict(rules))
    if not set(friends) <= set(range(HOST + 1, seats + 1)):
        message = _("Friends can take the seats 2 to %(seats)s.")
        raise Refused("no_such_seat", "friends", message % {"seats": seats})
    table = Table(level=level, pace=pace, seed=dealing.new_seed())
    return _seat_host(table, host, rules, seats, friends, name)


@transaction.atomic
def open_daily(profile: Profile, *, game: str, pace: int) -> tuple[Match, bool]:
    """The table, and whether it is new. A second attempt would show the first its cards, so it must wait."""
    Profile.objects.select_for_update(no_key=True).get(pk=profile.pk)  # a double tap waits for its twin
    day = timezone.localdate()
    first = profile.attempts.filter(game=game, day=day).first()
    if first and first.table_id and not first.finished:
        return Match.load(first.table_id), False
    seed = DailySeed.objects.get_or_create(day=day, game=game, defaults={"seed": dealing.new_seed()})[0].seed
    match = _seat_host(Table(level=Level.EXPERT, pace=pace, seed=seed, day=day), profile, usual_rules(game))
    if not first:
        Attempt.objects.create(profile=profile, game=game, day=day, table=match.table)
        daily.note(match.table, match.state)  # a 31 may have ended the first deal already
    return match, True


@transaction.atomic
def play_again(match: Match) -> Table:
    """The same people in the same seats. Whoever asks second gets the table that the first one opened."""
    locked(match.table.sheet)
    old = Table.objects.get(pk=match.table.pk)
    if old.for_club or old.day or old.origin or not old.finished:
        raise Refused("not_now", "table", _("Only a finished practice game can be played again."))
    if old.rematch:
        return old.rematch
    table = Table(level=old.level, pace=old.pace, seed=dealing.new_seed())
    table.away = [chair.seat for chair in match.chairs if chair.vacant]
    chairs = [Chair(seat=chair.seat, bot=chair.bot, profile=chair.profile) for chair in match.chairs]
    names = [seat.player.name for seat in match.state.seats]
    set_up(table, practice_sheet(match.state.tally.rules, names), chairs)
    Table.objects.filter(pk=old.pk).update(rematch=table)
    return table


@transaction.atomic
def put_online(sheet: Sheet) -> bool:
    """Whether this call did it. Each seat gets a link of its own."""
    sheet = locked(sheet)
    if Table.objects.filter(sheet=sheet).exists():
        return False
    check_may_go_online(sheet)
    table = Table(for_club=True, level=Level.CLUB, pace=Pace.BRISK, seed=dealing.new_seed())
    set_up(table, sheet, [Chair(seat=seat.number, code=new_secret()) for seat in sheet.seats.all()])
    return True


def check_may_go_online(sheet: Sheet) -> None:
    _check_playable(sheet.rules)
    if sheet.totals is not None or sheet.deals.exists():
        raise Conflict("not_empty", "sheet", _("Only a sheet without results can be played online."))
    check_has_table(load(sheet))


@transaction.atomic
def take_offline(sheet: Sheet) -> None:
    """The finished deals stay on the sheet."""
    Table.objects.filter(sheet=locked(sheet), for_club=True).delete()


def keep_seats(sheet: Sheet, **_details: Any) -> None:
    """A link is for a seat, and would otherwise give one player another's cards and score."""
    if Table.objects.filter(sheet=sheet).exists():
        raise Conflict("online", "sheet", _("This table plays online. Take its sheet offline first."))


def free_seat(sheet: Sheet, seat: int) -> None:
    """For a lost phone, or a link in the wrong hands. The old link and the old phone no longer work."""
    chair = get_object_or_404(Chair, table__sheet=sheet, table__for_club=True, seat=seat)

    @transaction.atomic
    def edit(match: Match) -> None:
        Chair.objects.filter(pk=chair.pk).update(profile=None, code=new_secret(), token=new_secret())
        match.chairs[seat - 1].profile = None
        steps.save(match)

    steps.change(Match.load(chair.table_id), edit)


def invited_to(code: str) -> Match:
    tables = Chair.objects.filter(code=code).values("table")
    return Match.load(get_object_or_404(Table, Q(code=code, for_club=False) | Q(pk__in=tables)).pk)


def chair_for(match: Match, code: str, profile: Profile | None) -> Chair:
    """The seat that this link gives: the one that the profile has already, or else a free one."""
    offered = [chair for chair in match.chairs if chair.code in (None, code)]
    own = next((chair for chair in match.chairs if profile and chair.profile_id == profile.pk), None)
    if own and own not in offered:
        raise Conflict("seated_twice", "code", _("You already have another seat at this table."))
    if match.table.finished and not (own or match.table.for_club):
        raise Conflict("finished", "code", _("This match is over."))
    if chair := own or next((chair for chair in offered if chair.vacant), None):
        return chair
    if match.table.for_club:
        raise Conflict(
            "seat_taken", "code", _("This seat is taken. The organiser can make a new link for it.")
        )
    raise Conflict("seat_taken", "code", _("All the seats at this table are taken."))


def join(match: Match, profile: Profile, *, code: str, name: str = "") -> tuple[Match, int]:
    """The table and the seat."""

    @transaction.atomic
    def edit(match: Match) -> None:
        locked(match.table.sheet)  # before the table's row, as when a deal is scored
        chair, table = chair_for(match, code, profile), match.table
        if not chair.vacant:
            return
        if not table.for_club:
            player = Player.objects.get(seats__sheet=table.sheet, seats__number=chair.seat)
            change_player(player, name=name or name_of(profile), guest=False, active=True)
        # Whoever sat here before may still have the old token, which would show these cards.
        chair.profile, chair.seen, chair.token = profile, timezone.now(), new_secret()
        chair.save(update_fields=["profile", "seen", "token"])
        table.away = [seat for seat in table.away if seat != chair.seat]
        match.reload_sheet()
        steps.deal_or_save(match)

    match = steps.change(match, edit)
    return match, chair_for(match, code, profile).seat


def _check_playable(rules: Mapping[str, Any]) -> None:
    if rules.get("variant", "scat") != "scat":
        raise Refused("not_online", "rules", _("Schwimmen and 31 for points cannot be played online."))


def name_of(profile: Profile) -> str:
    return str(profile) or _("Guest")


def _seat_host(
    table: Table,
    host: Profile,
    rules: Rules,
    seats: int = USUAL_SEATS,
    friends: Collection[int] = (),
    name: str = "",
) -> Match:
    names, chairs = [name or name_of(host)], [Chair(seat=HOST, profile=host)]
    for seat, bot in zip(range(HOST + 1, seats + 1), BOTS, strict=False):
        names.append(_("Seat %(number)s") % {"number": seat} if seat in friends else bot)
        chairs.append(Chair(seat=seat, bot=seat not in friends))
    return set_up(table, practice_sheet(rules, names), chairs)


def practice_sheet(rules: Rules, names: list[str]) -> Sheet:
    """In a club without a name or members, so nobody can open it and no season can count it."""
    club = Club.objects.create(name="")
    players = [
        Player(club=club, name=name, namesake=names[:at].count(name) + 1) for at, name in enumerate(names)
    ]
    try:
        return open_sheet(club, players=Player.objects.bulk_create(players), rules=rules)
    except Refused as refusal:
        raise Refused(refusal.code, "seats", refusal.message) from None


def set_up(table: Table, sheet: Sheet, chairs: list[Chair]) -> Match:
    table.sheet, table.sheet_version = sheet, sheet.version
    table.save()
    for chair in chairs:
        chair.table = table
    match = Match(table, Chair.objects.bulk_create(chairs))
    steps.deal_or_save(match)
    tidy.now_and_then()
    return match
