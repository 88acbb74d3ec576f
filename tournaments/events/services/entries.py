"""Signing up and checking in."""

from collections.abc import Sequence
from typing import Any

from django.db.models import Max, Q, QuerySet
from django.utils.translation import gettext as _

from clubs.models import Player, User
from clubs.services import player_named
from core.errors import Conflict, Refused
from core.names import spelling, tidy
from scoring.models import Seat
from tournaments.events.selectors.money import holds_money
from tournaments.events.services.cash import collect_entry_fees
from tournaments.events.services.lock import event_lock
from tournaments.limits import MOST_ENTRIES, MOST_SIGN_UPS
from tournaments.models import Entry, Event, Ranking, Series, SignUp


def check_in(
    event: Event,
    players: Sequence[Player],
    *,
    author: User | None = None,
    paid: bool = False,
    returning: bool = True,
    rankings: Sequence[Ranking] = (),
    **details: Any,
) -> list[Entry]:
    """Returns the new entries. A player who has one keeps it, and plays again if `returning`."""
    with event_lock(event):
        asked = dict.fromkeys(players)
        here = event.entries.filter(player__in=asked)
        if returning:
            mark_as_playing(here.filter(status=Entry.Status.LEFT))
        known = set(here.values_list("player_id", flat=True))
        last = event.entries.aggregate(last=Max("number"))["last"] or 0
        new = [
            Entry(event=event, player=player, number=number, **details)
            for number, player in enumerate((each for each in asked if each.pk not in known), last + 1)
        ]
        if last + len(new) > MOST_ENTRIES:
            message = _("An event takes up to %(most)s players.") % {"most": MOST_ENTRIES}
            raise Refused("too_many", "players", message)
        Entry.objects.bulk_create(new)
        if paid:
            collect_entry_fees(event, list(here.filter(substitute=False)), author=author)
        for ranking in rankings:
            ranking.entries.add(*here.all())
        for ranking in event.rankings.all():
            ranking.entries.add(*(entry for entry in new if ranking.fits(entry.player)))
        return new


def check_in_by_name(
    event: Event,
    name: str,
    *,
    home_club: str = "",
    another: bool = False,
    listed: SignUp | None = None,
    **details: Any,
) -> tuple[Entry, bool]:
    """Also removes the sign-up, unless the name was checked in: it may be a second person."""
    with event_lock(event):
        listed = listed or _listed_as(event, name, home_club)
        home_club = home_club or (listed.home_club if listed else "")
        player = player_named(event.club, name, home_club=home_club, another=another)
        entry, is_new = check_in_one(event, player, **details)
        if listed and is_new:
            event.sign_ups.filter(pk=listed.pk).delete()
        return entry, is_new


def _listed_as(event: Event, name: str, home_club: str) -> SignUp | None:
    typed, club = spelling(name), tidy(home_club).casefold()
    found = [
        each
        for each in event.sign_ups.all()
        if spelling(each.name) == typed and club in ("", each.home_club.casefold())
    ]
    return found[0] if len(found) == 1 else None


def check_in_one(event: Event, player: Player, **details: Any) -> tuple[Entry, bool]:
    """Returns the entry and whether it is new. A player who had left counts as new."""
    with event_lock(event):
        was_here = event.entries.filter(player=player).exclude(status=Entry.Status.LEFT).exists()
        check_in(event, [player], **details)
        return event.entries.get(player=player), not was_here


def sign_up(event: Event, *, name: str, home_club: str = "") -> SignUp:
    """Signing up twice is harmless, and does not tell a stranger who else has."""
    with event_lock(event):
        if event.sign_ups.count() >= MOST_SIGN_UPS:
            raise Conflict("too_many", "name", _("The list is full. Please ask the club."))
        return event.sign_ups.get_or_create(name=tidy(name), home_club=tidy(home_club))[0]


def strike_sign_up(sign_up: SignUp) -> None:
    with event_lock(sign_up, even_if_finished=True):
        sign_up.delete()


def mark_as_playing(entries: QuerySet[Entry]) -> None:
    """A substitute who no longer replaces anybody then plays, and pays, like everyone else."""
    entries = Entry.objects.filter(pk__in=list(entries.values_list("pk", flat=True)))
    in_a_place = Entry.objects.filter(replaced_by__in=entries).values("replaced_by")
    entries.exclude(pk__in=in_a_place).update(substitute=False)
    entries.update(status=Entry.Status.PLAYING, replaced_by=None)


def has_sat(entry: Entry) -> bool:
    """Tells whether the player has had a seat, or has a result through a substitute."""
    seats = Seat.objects.filter(sheet__table__series__event=entry.event_id)
    stand_ins = Series.objects.filter(event=entry.event_id).values_list("stand_ins", flat=True)
    own = seats.filter(Q(player=entry.player_id) | Q(substitute=entry.player_id))
    return own.exists() or any(entry.number in each.values() for each in stand_ins)


def remove_entry(entry: Entry) -> None:
    """Takes back a check-in that was made by mistake."""
    with event_lock(entry):
        if has_sat(entry):
            message = _("%(name)s has a seat, and so stays on the list.") % {"name": entry}
            raise Conflict("has_played", "entry", message)
        if holds_money(entry.payments.all()):
            message = _("%(name)s has paid. Take the payment back first.") % {"name": entry}
            raise Conflict("has_paid", "entry", message)
        entry.delete()
