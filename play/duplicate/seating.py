"""Entering a round, and getting a table in it."""

import random
from collections.abc import Mapping

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from clubs.access import own_player
from clubs.models import Player, User
from clubs.services import add_player
from core.errors import Conflict, Refused
from core.live import notify
from core.quotas import Quota
from play import dealing
from play.duplicate import rounds
from play.duplicate.selectors import RULES, SEATS, free_players
from play.match import Match
from play.models import HOST, Chair, DuplicateEntry, DuplicateRound, Pace, Profile
from play.services import own_games, profiles, seats, tables
from scoring.services.sheets import open_clubless_sheet
from tournaments.common.locks import lock

ENTRIES = Quota(300, gettext_lazy("This round has %(most)s players, which is the limit."))
_FEWEST_TABLES = 2  # or there would be nothing to compare


@transaction.atomic
def enter(round: DuplicateRound, user: User, *, player: Player | None = None) -> tuple[DuplicateEntry, bool]:
    """Returns the account's one entry, and whether it is new.

    It is for the account's own player. Without one it is for `player`, or else for a new guest.
    """
    lock(round)
    if entry := round.entries.filter(user=user).first():
        return entry, False
    rounds.check_open(round)
    if round.together and round.tables.exists():
        raise Conflict("round_begun", "round", _("The cards have been dealt, and all seats are given out."))
    ENTRIES.check(round.entries.all())
    own = own_player(round.club_id, user)
    if (chosen := own or player) and round.entries.filter(player=chosen).exists():
        raise Conflict("entered_twice", "player", _("%(name)s is already in this round.") % {"name": chosen})
    if player and player != own and (own or player not in free_players(round)):
        raise Refused("invalid", "player", _("You cannot play as %(name)s.") % {"name": player})
    chosen = chosen or add_player(round.club, name=user.username, guest=True)
    notify(round.pk)
    return round.entries.create(user=user, player=chosen), True


@transaction.atomic
def withdraw(entry: DuplicateEntry) -> None:
    """Whoever has seen cards stays, or could enter again with the cards known."""
    lock(round := entry.round)
    rounds.check_open(round)
    if round.entries.filter(pk=entry.pk).exclude(table=None).exists():
        raise Conflict("round_begun", "round", _("Cards have been dealt, so this can no longer be changed."))
    round.entries.filter(pk=entry.pk).delete()
    notify(round.pk)


def sit_down(round: DuplicateRound, user: User, *, pace: int) -> tuple[Match, int]:
    """Returns the table and the seat of an account that has entered. It is the same one every time."""
    profile = profiles.profile_of(user)
    with transaction.atomic():
        lock(round)
        if not (entry := round.entries.filter(user=user).first()):
            raise Conflict("not_entered", "round", _("You have not entered this round."))
        if not entry.table:
            rounds.check_open(round)
            if round.together:
                raise Conflict("not_dealt", "round", _("The round has not been started yet."))
            _open_table(round, {HOST: (entry, profile)}, pace)
    if not (entry.table and entry.table.online_id):
        raise Conflict("round_over", "round", _("This round is over, and everybody can see its cards."))
    match = Match.load(entry.table.online_id)
    match, seat = seats.join(match, profile, code=match.table.code, seat=entry.seat)
    own_games.bring_back(match, seat)
    return match, seat


@transaction.atomic
def start(round: DuplicateRound) -> None:
    """Seats by lot. Seat 1 is filled first at all tables, so that people get the same cards as people."""
    lock(round)
    rounds.check_open(round)
    if not round.together:
        raise Refused("not_now", "round", _("In this round, everybody starts when they like."))
    if round.tables.exists():
        return
    entries = list(round.entries.exclude(user=None).select_related("user", "player"))
    if not entries:
        raise Conflict("not_entered", "round", _("Nobody has entered this round yet."))
    random.SystemRandom().shuffle(entries)
    entries.sort(key=lambda each: each.player.home_club)  # club mates then hold the same cards
    people = [(each, profiles.profile_of(each.user)) for each in entries if each.user]
    needed = -(-len(people) // SEATS)
    for at in range(max(needed, _FEWEST_TABLES)):
        _open_table(round, dict(enumerate(people[at::needed] if at < needed else (), 1)), Pace.BRISK)


@transaction.atomic
def take_start_back(round: DuplicateRound) -> None:
    """Makes room for a latecomer. The next start has other cards."""
    rounds.lock_with_tables(round)
    rounds.check_open(round)
    if not round.together:
        raise Refused("not_now", "round", _("In this round, everybody starts when they like."))
    rounds.check_nothing_played(round)
    notify(round.pk, *round.tables.values_list("online", flat=True))
    rounds.delete_tables(round)
    round.save_fields(seed=dealing.new_seed())


def _open_table(
    round: DuplicateRound, people: Mapping[int, tuple[DuplicateEntry, Profile]], pace: int
) -> None:
    """The seed gives every table the same cards, and bots that answer the same moves in the same way."""
    names, chairs = [], []
    for seat in range(1, SEATS + 1):
        profile = people[seat][1] if seat in people else None
        # As in a practice game, the first bot's name goes to seat 2.
        names.append(tables.name_of(profile) if profile else tables.BOTS[(seat - 2) % SEATS])
        taken = {"kept_for" if round.together else "profile": profile}
        chairs.append(Chair(seat=seat, bot=not profile, **taken))
    sheet = open_clubless_sheet(names=names, rules=RULES, length=round.deals)
    match = tables.set_up(sheet, chairs, level=round.level, pace=pace, seed=round.seed, clock=round.clock)
    place = round.tables.create(number=round.tables.count() + 1, online=match.table)
    for seat, (entry, _profile) in people.items():
        entry.save_fields(table=place, seat=seat)
    notify(round.pk)
