"""The organiser's steps: setting a round, correcting it, and ending it."""

from contextlib import suppress
from datetime import date, timedelta
from typing import Any

from django.db import transaction
from django.http import Http404
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from clubs.models import Club, Player, User
from clubs.services import lock_club
from core.errors import Conflict, Refused
from core.live import notify
from core.quotas import Quota
from engine.skat import synchro
from engine.skat.rules import Rules
from play import dealing
from play.duplicate import selectors
from play.duplicate.recording import concede_running_deals
from play.models import DuplicateDeal, DuplicateEntry, DuplicateRound, Level
from play.selectors import online_in
from scoring.models import Sheet
from scoring.services.lone_results import delete_lone_results, enter_lone_result
from scoring.services.sheets import delete_clubless_sheets
from tournaments.common.locks import lock
from tournaments.models import Season
from tournaments.seasons.selectors.seasons import season_of
from tournaments.seasons.services.seasons import check_move, count_toward

LONGEST = timedelta(days=92)
NOTICE = timedelta(minutes=10)  # of an early end
OPEN_ROUNDS = Quota(50, gettext_lazy("The club has %(most)s open rounds, which is the limit. End one first."))
_OF_THE_PLAY = ("together", "deals", "level", "clock")


@transaction.atomic
def set_round(
    club: Club,
    *,
    name: str,
    together: bool = False,
    deals: int = selectors.USUAL_LENGTH,
    level: str = Level.EXPERT,
    clock: bool | None = None,
    last_day: date | None = None,
    season: Season | None = None,
) -> DuplicateRound:
    """Unless `clock` says otherwise, those who play against each other have one."""
    lock_club(club)
    OPEN_ROUNDS.check(club.duplicate_rounds.filter(finished=False))
    round = DuplicateRound(club=club, name=name, together=together, deals=deals, level=level, season=season)
    round.clock = together if clock is None else clock
    round.last_day, round.seed = last_day or selectors.usual_last_day(together=together), dealing.new_seed()
    _check_last_day(round.last_day)
    _check_clock(round)
    _check_season(round)
    _save(round)
    return round


@transaction.atomic
def change_round(round: DuplicateRound, *, author: User, **details: Any) -> None:
    """The name and the season can always be corrected, and how it is played until cards are dealt."""
    lock(round)
    changed = {name: value for name, value in details.items() if getattr(round, name) != value}
    if (fixed := [name for name in _OF_THE_PLAY if name in changed]) and round.tables.exists():
        raise Conflict("round_begun", fixed[0], _("Cards have been dealt, so this can no longer be changed."))
    if late := [name for name in changed if name not in ("name", "season")]:
        check_open(round, late[0])
    if "last_day" in changed:
        _check_last_day(changed["last_day"])
    round.set_fields(**changed)
    _check_clock(round)
    # A season that was finished before the round has not got its results. Reopened, it can take them.
    is_missing = round.finished and not round.entries.exclude(sheet=None).exists()
    is_due = "season" in details and round.season and not round.season.finished and is_missing
    if "season" in changed or is_due:
        _check_season(round)
        _book(round, author=author)
    _save(round)


@transaction.atomic
def correct_player(entry: DuplicateEntry, *, player: Player, author: User) -> None:
    """Gives the entry to another player, for somebody who has picked the wrong name."""
    lock(round := entry.round)
    if round.entries.filter(player=player).exclude(pk=entry.pk).exists():
        raise Conflict("entered_twice", "player", _("%(name)s is already in this round.") % {"name": player})
    if round.entries.filter(pk=entry.pk).exclude(player=player).update(player=player):
        _book(round, author=author)
        notify(round.pk)
    entry.player = player


@transaction.atomic
def end_early(round: DuplicateRound, *, at_once: bool = False) -> None:
    """Cards that have been shown cannot be played again. So the end comes with notice, and can be put off."""
    lock(round)
    if not selectors.is_over(round):
        round.closes_at = timezone.now() if at_once else round.closes_at or timezone.now() + NOTICE
        _save(round)
    finish_if_due(round)


@transaction.atomic
def keep_open(round: DuplicateRound) -> None:
    lock(round)
    check_open(round)
    round.closes_at = None
    _save(round)


@transaction.atomic
def delete_round(round: DuplicateRound) -> None:
    lock_with_tables(round)
    check_nothing_played(round)
    delete_tables(round)
    notify(round.pk, online_in(round.club_id))
    round.delete()


def finish_if_due(round: DuplicateRound) -> None:
    """Whoever shows a round calls this, so that no scheduler has to run."""
    if round.finished or not _is_due(round):
        return
    with transaction.atomic():
        lock(round)
        if round.finished or not _is_due(round):
            return
        round.closes_at = min(selectors.ends_at(round), timezone.now())
        concede_running_deals(round)
        round.finished = True
        if not (round.season and round.season.finished):
            _book(round, author=None)
        _save(round)


def finish_due(club: Club | None = None) -> None:
    rounds = club.duplicate_rounds if club else DuplicateRound.objects.filter(club__hidden_since=None)
    for round in rounds.filter(finished=False):
        with suppress(Http404):  # it has just been deleted
            finish_if_due(round)


def check_open(round: DuplicateRound, field: str = "round") -> None:
    if selectors.is_over(round):
        raise Conflict("round_over", field, _("This round is over, and everybody can see its cards."))


def check_nothing_played(round: DuplicateRound) -> None:
    if DuplicateDeal.objects.filter(table__round=round, table__entries__isnull=False).exists():
        raise Conflict("round_begun", "round", _("Somebody has finished a deal. End the round instead."))


def lock_with_tables(round: DuplicateRound) -> None:
    """A table that is scoring a deal holds its sheet and waits for the round, so lock the sheets first."""
    list(Sheet.objects.filter(online__duplicate__round=round).select_for_update(of=["self"]))
    lock(round)


def delete_tables(round: DuplicateRound) -> None:
    delete_clubless_sheets(Sheet.objects.filter(online__duplicate__round=round))
    round.tables.all().delete()


def _is_due(round: DuplicateRound) -> bool:
    if selectors.is_over(round):
        return True
    tables = round.tables.count() if round.together else 0
    return 0 < tables == DuplicateDeal.objects.filter(table__round=round, number=round.deals).count()


def _check_last_day(day: date) -> None:
    if not timezone.localdate() <= day <= timezone.localdate() + LONGEST:
        message = _("Choose today, or one of the next %(days)s days.") % {"days": LONGEST.days}
        raise Refused("invalid", "last_day", message)


def _check_clock(round: DuplicateRound) -> None:
    if round.clock and not round.together:
        raise Refused("invalid", "clock", _("There is a clock only where people play against each other."))


def _check_season(round: DuplicateRound) -> None:
    if round.season and round.season not in selectors.seasons_for(round.club):
        message = _("A round can count toward an open season of Skat that adds up series.")
        raise Refused("other_season", "season", message)


def _save(round: DuplicateRound) -> None:
    round.save()
    notify(round.pk, online_in(round.club_id))


def _book(round: DuplicateRound, *, author: User | None) -> None:
    """Counts a finished round toward its season, as one series on a sheet of each player's own.

    It replaces what the round has put into a season before. The caller holds the round's lock.
    """
    if not round.finished:
        return
    booked = Sheet.objects.filter(pk__in=round.entries.values("sheet"))
    for sheet in booked:
        check_move(season_of(sheet), None, selectors.GAME)
    delete_lone_results(booked)
    if not round.season:
        return
    hands, day = selectors.series_hands(round.season), timezone.localdate(selectors.ends_at(round))
    for row in selectors.results(round).standings:
        points = synchro.as_series(row.evened, round.deals, hands)
        sheet = enter_lone_result(
            row.entry.player,
            author=author,
            rules=Rules(),  # the bonuses are in the points already
            length=hands,
            played_on=min(day, round.last_day),
            result={"points": points, "won": row.won, "lost": row.lost},
        )
        count_toward(round.season, sheet, author=author, series=None)
        round.entries.filter(pk=row.entry.pk).update(sheet=sheet)
