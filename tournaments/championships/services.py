"""Setting a championship up, sharing out its places, and naming players for them."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from django.db import transaction
from django.db.models import Max
from django.utils.translation import gettext as _

from clubs.models import Club, Player, User
from clubs.services import lock_club
from core.errors import Conflict, Refused
from tournaments.calculations.apportionment import share_out
from tournaments.calculations.formula import PRESETS
from tournaments.championships.qualifiers import (
    USUAL_RESERVES,
    Qualifiers,
    ranked_players,
    too_many_nominees,
)
from tournaments.championships.selectors import class_of, may_play, placed_players, players_for
from tournaments.championships.wording import who_may_play
from tournaments.events.services.events import create_event
from tournaments.events.services.lock import event_lock
from tournaments.events.services.rankings import add_ranking
from tournaments.federation.selectors import member_counts
from tournaments.federation.services.links import clubs_link
from tournaments.federation.services.players import (
    correct_player,
    lock_federation,
    register_player,
    share_players,
    take_over,
)
from tournaments.games import EVENT_PRESETS
from tournaments.limits import MOST_NOMINEES, MOST_QUALIFYING_TABLES
from tournaments.models import Allotment, Championship, Entry, Event, Link, MemberClub, Nominee, Season
from tournaments.models.events import EventPart
from tournaments.seasons.selectors.categories import tables_of
from tournaments.seasons.services.seasons import change_season, start_season

USUAL_PRESET = "championship"
USUAL_YEARS = 3


@contextmanager
def changing_entries(thing: Event | EventPart) -> Iterator[list[Player]]:
    """Locks the championship. Afterwards, the list that it gives holds those who have gained a place.

    No change may take the place of a player who has checked in.
    """
    event, called = thing if isinstance(thing, Event) else thing.event, list[Player]()
    with transaction.atomic():
        lock_federation(event.club)
        with event_lock(thing):
            if event.series.exists():
                message = _("The championship has begun. Its desk now decides who plays.")
                raise Conflict("has_begun", "event", message)
            before = set(placed_players(event))
            yield called
            after = placed_players(event)
            playing = event.entries.filter(status=Entry.Status.PLAYING)
            if entry := playing.filter(player__in=before.difference(after)).first():
                message = _("%(name)s has checked in and would lose the place. Take the check-in back first.")
                raise Conflict("in_use", "event", message % {"name": entry})
            called += (each for each in after if each not in before)


@transaction.atomic
def create_championship(
    federation: Club,
    *,
    author: User,
    places: int,
    category: str = "",
    preset: str = USUAL_PRESET,
    **details: Any,
) -> Event:
    """One that is open to all gets a side ranking for each class of its season."""
    settings: dict[str, Any] = EVENT_PRESETS[preset].settings | {"clubs_apart": True}
    event = create_event(federation, author=author, **settings | details)
    Championship.objects.create(event=event, category=category)
    event.allotments.create()  # the personal places
    _share(event, places)
    for table in tables_of(event.season) if event.season and not category else ():
        if table.category:
            add_ranking(event, kind=table.category, age=class_of(event, table.category).age)
    return event


def change_championship(
    event: Event,
    *,
    places: int | None = None,
    adjusted: Mapping[Allotment, int] | None = None,
    category: str | None = None,
) -> None:
    """`places` are shared out anew by today's members. `adjusted` sets single allotments."""
    with changing_entries(event):
        if places is not None:
            _share(event, places)
        for allotment, own in (adjusted or {}).items():
            if allotment.places is None:
                raise Refused("invalid", "places", _("Personal places are not counted."))
            Allotment.objects.filter(pk=allotment.pk).update(places=own)
        if category is not None:
            event.championship.category = category
            event.championship.save()
            for nominee in event.nominees.filter(withdrawn=False).select_related("player"):
                check_may_play(event, nominee.player, "category")


def link_for(allotment: Allotment, *, author: User) -> tuple[Link, bool]:
    if allotment.member_club is None:
        raise Refused("invalid", "allotment", _("Only a member club gets a link."))
    if allotment.event.finished:
        raise Conflict("event_finished", "event", _("This event is finished. Reopen it to change that."))
    return clubs_link(allotment.member_club, author=author, event=allotment.event)


@transaction.atomic
def keep_ranking(federation: Club, *, name: str, game: str, years: int = USUAL_YEARS) -> Season:
    """Starts the game's ranking over all championships or, if one is running, changes it."""
    lock_club(federation)
    if season := federation.seasons.filter(game=game, finished=False, ranked_years__isnull=False).first():
        change_season(season, name=name, ranked_years=years)
        return season
    formula = PRESETS["ranking_points"]
    return start_season(federation, name=name, game=game, formula=formula, ranked_years=years)


def name_player(allotment: Allotment, player: Player | None = None, **details: Any) -> bool:
    """Puts a known player, or a club's player with these `details`, last. False if already named."""
    with changing_entries(allotment):
        player = player or register_player(_club_of(allotment), **details)[0]
        return bool(_append(allotment, [player], "name" if details else "player"))


def name_from_table(allotment: Allotment, table: Event | Season) -> int:
    """Names the invited club's best for its places, and a few reserves. Only these are shared."""
    with changing_entries(allotment):
        allotment.refresh_from_db(fields=["places"])
        _check_game(allotment.event, table.game, "table")
        best = [
            player
            for _rank, player in ranked_players(table)
            if player.active and not player.guest and may_play(allotment.event, player)
        ]
        if not best:
            raise Conflict("too_few", "table", _("Nobody in this table can be named."))
        shared = share_players(_club_of(allotment), best[: (allotment.places or 0) + USUAL_RESERVES])
        return _append(allotment, shared, "table")


def name_from_file(allotment: Allotment, qualifiers: Qualifiers) -> int:
    """The file's players become the member club's, whichever club the file gives them."""
    with changing_entries(allotment):
        _check_game(allotment.event, qualifiers.game, "file")
        return _append(allotment, share_players(_club_of(allotment), qualifiers.players), "file")


def take_qualifiers(event: Event, qualifiers: Qualifiers) -> tuple[Allotment, bool]:
    """They get places of their own. Taking the same table again replaces its list, and keeps withdrawals."""
    with changing_entries(event):
        _check_game(event, qualifiers.game, "file")
        if qualifiers.origin == str(event.pk):
            raise Refused("invalid", "file", _("These are the qualifiers of this very championship."))
        players = take_over(event.club, qualifiers.players, usual_club=qualifiers.club)
        allotment, is_new = event.allotments.update_or_create(
            origin=qualifiers.origin, defaults={"name": qualifiers.name, "places": qualifiers.places}
        )
        if event.allotments.exclude(origin="").count() > MOST_QUALIFYING_TABLES:
            message = _("A championship takes qualifiers from up to %(most)s tables.")
            raise Conflict("too_many", "file", message % {"most": MOST_QUALIFYING_TABLES})
        allotment.nominees.exclude(player__in=players).delete()
        _append(allotment, players, "file")
        order = {player.pk: at for at, player in enumerate(players)}
        _number(sorted(allotment.nominees.all(), key=lambda each: order[each.player_id]))
        return allotment, is_new


def remove_qualifiers(allotment: Allotment) -> None:
    with changing_entries(allotment):
        if not allotment.origin:
            raise Conflict("in_use", "allotment", _("Only a list of qualifiers can be removed."))
        allotment.delete()


def change_nominee(
    nominee: Nominee, *, withdrawn: bool | None = None, position: int | None = None, **details: Any
) -> list[Player]:
    """Returns who has gained a place. A withdrawal holds for all the player's places.

    `details` correct the player's record.
    """
    with changing_entries(nominee) as called:
        if withdrawn is not None:
            nominee.event.nominees.filter(player=nominee.player_id).update(withdrawn=withdrawn)
        if position:
            others = list(nominee.allotment.nominees.exclude(pk=nominee.pk))
            _number([*others[: position - 1], nominee, *others[position - 1 :]])
        if details:
            _check_own(nominee.allotment, [nominee.player], "name")
            correct_player(nominee.player, **details)
        if details or withdrawn is False:
            check_may_play(nominee.event, nominee.player, "name")
    return called


def remove_nominee(nominee: Nominee) -> list[Player]:
    with changing_entries(nominee) as called:
        nominee.delete()
    return called


def check_may_play(event: Event, player: Player, field: str) -> None:
    if not may_play(event, player):
        message = _("%(name)s is not in this class. %(rule)s Check the player’s details.")
        raise Refused("not_eligible", field, message % {"name": player.name, "rule": who_may_play(event)})


def _share(event: Event, places: int) -> None:
    counts = member_counts(event.club)
    if places and not counts:
        raise Conflict("too_few", "places", _("Add the member clubs first."))
    for member_club, share in zip(counts, share_out(places, list(counts.values())), strict=True):
        event.allotments.update_or_create(member_club=member_club, defaults={"places": share})


def _append(allotment: Allotment, players: Sequence[Player], field: str) -> int:
    """Returns how many were not on the list yet. One who has withdrawn from another list stays so."""
    event = allotment.event
    named = set(allotment.nominees.values_list("player", flat=True))
    new = [each for each in players if each.pk not in named]
    if len(named) + len(new) > MOST_NOMINEES:
        raise too_many_nominees(field)
    _check_own(allotment, new, field)
    for player in new:
        check_may_play(event, player, field)
    last = allotment.nominees.aggregate(last=Max("position"))["last"] or 0
    out = set(event.nominees.filter(withdrawn=True).values_list("player", flat=True))
    Nominee.objects.bulk_create(
        Nominee(event=event, allotment=allotment, player=player, position=at, withdrawn=player.pk in out)
        for at, player in enumerate(new, last + 1)
    )
    return len(new)


def _number(nominees: list[Nominee]) -> None:
    for position, nominee in enumerate(nominees, 1):
        nominee.position = position
    Nominee.objects.bulk_update(nominees, ["position"])


def _club_of(allotment: Allotment) -> MemberClub:
    if allotment.member_club is None:
        raise Refused("invalid", "player", _("For this list, choose one of the federation’s players."))
    return allotment.member_club


def _check_own(allotment: Allotment, players: Sequence[Player], field: str) -> None:
    if players_for(allotment).filter(pk__in=[each.pk for each in players]).count() < len(players):
        raise Refused("not_in_club", field, _("This player belongs to another club."))


def _check_game(event: Event, game: str, field: str) -> None:
    if game != event.game:
        raise Refused("other_game", field, _("These results are from another game than the championship’s."))
