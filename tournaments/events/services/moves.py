"""Latecomers, leavers and swaps in a seated series. Nobody else moves, unless a table gets too small."""

from collections.abc import Iterator, Sequence
from math import ceil

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from clubs.models import Player, User
from core.errors import Conflict, Refused
from core.secrets import new_secret
from scoring.games import CARD_GAMES
from scoring.models import Seat
from scoring.services.deals import enter_deal
from scoring.services.journal import locked
from tournaments.events.selectors.knockout import mismatches
from tournaments.events.selectors.series import Hall, TableView, hall_of
from tournaments.events.selectors.snapshot import layout_of
from tournaments.events.selectors.standings import standings_of
from tournaments.events.services.entries import mark_as_playing
from tournaments.events.services.history import series_step, undoable_step
from tournaments.events.services.lists import create_tables, delete_tables, rewrite_lists
from tournaments.events.services.lock import check_no_walkover, check_version, event_lock
from tournaments.events.services.series import ByTable, check_arrangement, confirm_mismatches
from tournaments.limits import MOST_LISTS
from tournaments.models import Entry, Event, Series, Step, Table


def rearrange(
    series: Series, tables: ByTable, *, author: User, version: int | None = None, force: bool = False
) -> None:
    """Sets the whole seating, as seen at the event's `version`. Tables that have begun stay as they are."""
    with series_step(series, Step.Kind.REARRANGE, author=author):
        check_version(series.event, version)
        standings = standings_of(series.event)
        set_tables(hall_of(series, standings), tables, author)
        confirm_mismatches(series, force=force, known=mismatches(standings, series).numbers)


def drop_list(table: Table, *, author: User) -> None:
    """Removes a list on which nothing is played after all, such as 3b when time runs out."""
    series = table.series
    with series_step(series, Step.Kind.DROP, author=author) as step:
        step.facts["table"] = table.number
        if series.tables.count() == 1 or series.tables.filter(pk=table.pk).exclude(sequel=None).exists():
            message = _("Only a table's last list can be removed, and not a series' only one.")
            raise Conflict("in_use", "table", message)
        delete_tables(series.tables.filter(pk=table.pk))


def swap(series: Series, one: Entry, other: Entry, *, author: User) -> None:
    """One of the two may be waiting for a seat, and then the other waits."""
    with series_step(
        series, Step.Kind.SWAP, author=author, player_id=one.player_id, other_id=other.player_id
    ):
        hall = hall_of(series, standings_of(series.event))
        if one == other or not {one.number, other.number} & hall.table_of.keys():
            message = _("Name two different players, of whom at least one has a seat.")
            raise Refused("invalid", "players", message)
        set_tables(hall, hall.with_exchanged({one.number: other.number, other.number: one.number}), author)


def seat_instead(series: Series, entry: Entry, other: Entry, *, author: User) -> None:
    """Swaps the two unless `entry` has a seat already, so that a second request does nothing."""
    with event_lock(series):
        if not _seats(series, entry.player).exists():
            swap(series, entry, other, author=author)


def join(
    series: Series, entry: Entry, *, author: User, table: int | None = None, after_deal: int | None = None
) -> Table:
    """Seats a latecomer last, by default at a short table. A table that has begun finishes its round."""
    with series_step(series, Step.Kind.JOIN, author=author, player=entry.player) as step:
        standings = standings_of(series.event)
        hall = hall_of(series, standings)
        check_has_no_seat(series, entry.player, "player")
        if not standings.entrants[entry.number].is_playing:
            message = _("%(name)s is not playing. Check them in again first.") % {"name": entry}
            raise Conflict("not_playing", "player", message)
        if not hall.has_room_in_team(standings.entrants[entry.number]):
            message = _("%(name)s is in no team that is short of a player in this series.")
            raise Conflict("line_up", "player", message % {"name": entry})
        chosen = _choose(hall, entry, table)
        joined, played = change_players(chosen.table, [*chosen.numbers, entry.number], author, after_deal)
        step.facts |= {"table": joined.number, "deal": played}
        return joined


def leave_table(series: Series, entry: Entry, *, author: User, after_deal: int | None = None) -> None:
    """Takes the player off the table and out of later series. The deals played so far stay."""
    with series_step(series, Step.Kind.LEAVE, author=author) as step:
        seat, entries = seat_of(series, entry), series.event.entries
        sheet, table = locked(seat.sheet), seat.sheet.table
        others = layout_of(series, table.number)[0][-1]["players"]
        del others[seat.number - 1]
        if sheet.length is None and ((entered := sheet.deals.count()) or after_deal):
            if entered:  # on paper, the list's places will say it
                facts = {"left": seat.number}
                enter_deal(sheet, author=author, number=entered + 1, key=new_secret(), facts=facts)
            played = entered or after_deal
        elif len(others) not in CARD_GAMES[sheet.game].seats:
            raise _too_few(table.number)
        else:
            _table, played = change_players(table, others, author, after_deal)
        gone = entries.get(player=seat.substitute_id or seat.player_id)
        entries.filter(pk=gone.pk, status=Entry.Status.PLAYING).update(status=Entry.Status.LEFT)
        unseat_ahead(gone, series.number + 1, author)
        step.player_id = gone.player_id
        step.facts |= {"table": table.number, "deal": played}


def set_status(entry: Entry, status: str, *, author: User, from_series: int | None = None) -> None:
    """A player who stops loses the seats from `from_series` on, by default those after this list.

    A table on paper shows no sign of having begun, so nobody is taken off the current one unasked.
    """
    event = entry.event
    with event_lock(entry, even_if_finished=True):
        since = from_series or _first_ahead(entry)
        with undoable_step(
            entry, Step.Kind.STATUS, author=author, since=since, even_if_finished=True
        ) as step:
            step.player_id, step.facts = entry.player_id, {"status": status}
            if status != entry.status:
                check_no_walkover(event)
            if status == Entry.Status.PLAYING:
                mark_as_playing(event.entries.filter(pk=entry.pk).exclude(status=status))
            else:
                event.entries.filter(pk=entry.pk).update(status=status)
                if from_series:
                    _give_up_seats(entry, from_series, author)
                else:
                    unseat_ahead(entry, since, author)
        entry.refresh_from_db()


def seat_of(series: Series, entry: Entry, *, finished_too: bool = False) -> Seat:
    """Returns the player's own seat, or the one taken over as a substitute."""
    seat = _seats(series, entry.player).first()
    if seat is None or (seat.sheet.finished and not finished_too):
        message = _("%(name)s is at no table that is still playing.") % {"name": entry}
        raise Conflict("not_seated", "player", message)
    return seat


def check_has_no_seat(series: Series, player: Player, field: str) -> None:
    if _seats(series, player).exists():
        raise Conflict("seated_twice", field, _("%(name)s already has a seat.") % {"name": player})


def halls_ahead(event: Event, since: int) -> Iterator[Hall]:
    """Yields the series from that number on that are seated, and not known to be under way."""
    for series in event.series.filter(number__gte=since):
        if not (hall := hall_of(series, standings_of(event))).under_way:
            yield hall


def unseat_ahead(entry: Entry, since: int, author: User) -> None:
    for hall in halls_ahead(entry.event, since):
        unseat(hall, entry.number, author)


def unseat(hall: Hall, number: int, author: User) -> bool:
    """Takes the seat away if the table has not begun and can do without it. Tells whether it is gone."""
    if number not in hall.table_of:
        return True
    if tables := hall.without(number):
        set_tables(hall, tables, author)
    return bool(tables)


def set_tables(hall: Hall, tables: ByTable, author: User) -> None:
    series, standings = hall.series, hall.standings
    check_arrangement(standings, tables, seated=hall.table_of, busy=hall.substituting)
    now = {each.table.number: each for each in hall.current}
    for number, each in now.items():
        if list(tables.get(number, ())) != each.numbers:
            _check_not_begun(each, "tables")
    if gone := now.keys() - tables.keys():
        delete_tables(series.tables.filter(number__in=gone))
    for number in sorted(now.keys() & tables.keys()):
        if list(tables[number]) != now[number].numbers:
            change_players(now[number].table, tables[number], author, after_deal=0)
    new = [(Table(number=at), standings.player_ids(tables[at])) for at in tables.keys() - now.keys()]
    create_tables(series, new, author=author)


def change_players(
    table: Table, players: Sequence[int], author: User, after_deal: int | None
) -> tuple[Table, int]:
    """Returns the players' list, and the number of deals played before the change.

    A table that has begun goes on with a new list, so that each deal keeps its bonus and its dealer.
    """
    sheet, (plans, substitutions) = locked(table.sheet), layout_of(table.series, table.number)
    seats, entered = len(plans[-1]["players"]), sheet.deals.count()
    old_round, new_round = map(CARD_GAMES[sheet.game].deals_per_round, (seats, len(players)))
    played = entered if after_deal is None else after_deal
    if sheet.finished:
        message = _("Table %(table)s has finished.") % {"table": table.number}
        raise Conflict("table_finished", "table", message)
    if not played:
        if entered or sheet.waiting or sheet.seats.filter(substitute_from__gt=1).exists():
            message = _("This table has begun. Say how many deals it has played.")
            raise Conflict("has_begun", "after_deal", message)
        length = sheet.length and ceil(sheet.length / old_round) * new_round
        plans[-1] = {"length": length, "players": list(players)}
        return rewrite_lists(table.series, table.number, plans, substitutions, author=author), 0
    if sheet.length is None:
        raise Conflict("has_begun", "table", _("Nobody can join a game for lives once it has begun."))
    if len(players) > seats:
        played += -played % old_round
    if played < entered:
        message = _(
            "The list already has %(count)s deals. If the change came earlier, correct the table instead."
        )
        raise Conflict("has_begun", "after_deal", message % {"count": entered})
    rest = ceil((sheet.length - played) / old_round) * new_round
    if rest <= 0 or len(plans) >= MOST_LISTS:
        message = _("Table %(table)s has no round left to play.") % {"table": table.number}
        raise Conflict("table_finished", "after_deal", message)
    plans[-1]["length"] = played
    plans.append({"length": rest, "players": list(players)})
    return rewrite_lists(table.series, table.number, plans, substitutions, author=author), played


def _first_ahead(entry: Entry) -> int:
    """Returns the series after the player's first open list, or else the next to be seated."""
    series, own = entry.event.series, Q(player=entry.player_id) | Q(substitute=entry.player_id)
    playing = series.filter(tables__sheet__seats__in=Seat.objects.filter(own, sheet__finished=False)).first()
    return (playing.number if playing else series.count()) + 1


def _give_up_seats(entry: Entry, from_series: int, author: User) -> None:
    for series in entry.event.series.filter(number__gte=from_series):
        hall = hall_of(series, standings_of(entry.event))
        if not unseat(hall, entry.number, author):
            own = hall.table_of[entry.number]
            _check_not_begun(own, "from_series")
            raise _too_few(own.table.number)


def _check_not_begun(view: TableView, field: str) -> None:
    if view.has_begun:
        raise Conflict("has_begun", field, _("Table %(table)s has begun.") % {"table": view.table.number})


def _too_few(table: int) -> Conflict:
    message = _(
        "Table %(table)s cannot play on with fewer. "
        "Name a substitute, bring a player over, or close its list early."
    )
    return Conflict("table_size", "player", message % {"table": table})


def _seats(series: Series, player: Player) -> QuerySet[Seat]:
    seats = Seat.objects.filter(sheet__table__series=series, sheet__table__sequel=None)
    return seats.filter(Q(player=player) | Q(substitute=player))


def _choose(hall: Hall, entry: Entry, number: int | None) -> TableView:
    if number is None:
        if chosen := hall.room_for(entry.number):
            return chosen
        message = _("No table is short of a player. Name one all the same, or wait for the next series.")
        raise Conflict("no_room", "table", message)
    if chosen := next((each for each in hall.current if each.table.number == number), None):
        return chosen
    raise Refused("no_such_table", "table", _("There is no table %(table)s.") % {"table": number})
