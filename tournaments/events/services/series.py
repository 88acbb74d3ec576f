"""Seating a series, its clock, and taking it back."""

import secrets
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace

from django.utils import timezone
from django.utils.translation import gettext as _

from clubs.models import User
from core.errors import Conflict, Refused
from scoring.games import CARD_GAMES
from tournaments.calculations.draw import SMALLEST_TABLE, Draw
from tournaments.calculations.fixtures import LINE_UP
from tournaments.calculations.seating import FORMAT, seat
from tournaments.events.selectors.knockout import Mismatches, mismatches
from tournaments.events.selectors.series import check_all_count, draw_for, next_field
from tournaments.events.selectors.standings import Entrant, Standings, standings_of
from tournaments.events.services.history import series_step, undoable_step
from tournaments.events.services.lists import create_tables, delete_tables
from tournaments.events.services.lock import event_lock
from tournaments.events.wording import describe_mismatches
from tournaments.limits import MOST_EVENT_SERIES
from tournaments.models import DrawRecord, Event, Series, Step, Table
from tournaments.seasons.selectors import seasons
from tournaments.seasons.services.seasons import check_still_counts

ByTable = Mapping[int, Sequence[int]]  # start numbers by seat, for each table's number


def seat_series(
    event: Event,
    *,
    seating: str,
    author: User | None = None,
    seed: int | None = None,
    tables: ByTable | None = None,
    force: bool = False,
    number: int | None = None,
) -> Series:
    """`number` is the series that the caller means to seat, so that a second desk does not seat the next."""
    with event_lock(event):
        following = event.series.count() + 1
        check_is_next(number or following, following, "number")
        if following > MOST_EVENT_SERIES:
            message = _("An event takes up to %(most)s series.") % {"most": MOST_EVENT_SERIES}
            raise Refused("too_many", "number", message)
        is_by_hand = seating == Series.Seating.HAND
        if event.advancing and not is_by_hand:
            check_all_count([event], "seating")  # or nobody knows who goes on
        elif (event.advancing or seating == Series.Seating.STANDINGS) and not force:
            check_all_count([event], "force")
        check_still_counts(event, force=force)
        with undoable_step(event, Step.Kind.SEAT, author=author, since=following) as step:
            step.facts, standings = {"series": following}, standings_of(event)
            stand_ins = {str(at): holder for at, holder in standings.stand_ins(following).items()}
            series = Series(event=event, number=following, seating=seating, stand_ins=stand_ins)
            if is_by_hand:
                if not tables:
                    raise Refused("invalid", "tables", _("Say who sits at which table."))
                check_arrangement(standings, tables)
                series.save()
            else:
                draw = _draw(standings, seating, secrets.randbelow(10**9) if seed is None else seed)
                series.seed, drawn = draw.seed, seat(draw)
                series.save()
                DrawRecord.objects.create(series=series, format=FORMAT, given=vars(draw), tables=drawn)
                tables = dict(enumerate(drawn, 1))
            laid = [(Table(number=at), standings.player_ids(players)) for at, players in tables.items()]
            create_tables(series, laid, author=author)
            if is_by_hand:
                confirm_mismatches(series, force=force)
        return series


def confirm_mismatches(series: Series, *, force: bool, known: Collection[int] = ()) -> None:
    """Refuses a knock-out round that was seated against the results, unless `force` is set."""
    if not series.event.advancing:
        return
    left_out, out = (
        [each for each in players if each.number not in known]
        for players in mismatches(standings_of(series.event), series)
    )
    if (left_out or out) and not force:
        raise Conflict("not_qualified", "force", describe_mismatches(series, left_out, out))
    _make_exceptions(series, Mismatches(left_out, out))


def accept_round(series: Series, *, author: User) -> None:
    """Leaves a knock-out's round as it is seated, although the results say otherwise."""
    with series_step(series, Step.Kind.ACCEPT, author=author, even_if_finished=True):
        _make_exceptions(series, mismatches(standings_of(series.event), series))


def _make_exceptions(series: Series, decided: Mismatches) -> None:
    series.save_fields(exceptions=sorted(decided.numbers.union(series.exceptions)))


def check_arrangement(
    standings: Standings, tables: ByTable, seated: Iterable[int] = (), busy: Iterable[int] = ()
) -> None:
    """`seated` players may stay even if they have left. `busy` ones are substitutes elsewhere."""
    sizes, seen, may_stay = CARD_GAMES[standings.event.game].seats, set(busy), set(seated)
    for table, players in tables.items():
        if len(players) not in sizes:
            message = _("Table %(table)s needs %(least)s to %(most)s players, not %(count)s.")
            values = {"table": table, "least": sizes[0], "most": sizes[-1], "count": len(players)}
            raise Refused("table_size", "tables", message % values)
        for number in players:
            entrant = standings.entrants.get(number)
            if entrant is None or not (entrant.is_playing or number in may_stay):
                message = _("Nobody with start number %(number)s is playing.") % {"number": number}
                raise Refused("not_playing", "tables", message)
            if number in seen:
                message = _("%(name)s (no. %(number)s) has two seats.")
                raise Refused("seated_twice", "tables", message % {"name": entrant.name, "number": number})
            seen.add(number)


def set_clock(series: Series, *, running: bool) -> None:
    with event_lock(series):
        started = timezone.now() if running else None
        Series.objects.filter(pk=series.pk, started__isnull=running).update(started=started)
        series.refresh_from_db()


def withdraw_series(series: Series, *, author: User) -> None:
    with series_step(series, Step.Kind.WITHDRAW, author=author):
        remove_series(series)


def remove_series(series: Series) -> None:
    """The caller holds the event's lock."""
    if series.event.series.filter(number__gt=series.number).exists():
        raise Conflict("not_last", "series", _("Only the last series can be taken back."))
    if series.penalties.filter(withdrawn_by=None).exists():
        raise Conflict("has_penalties", "series", _("This series has penalties. Withdraw them first."))
    delete_tables(series.tables.all())
    Series.objects.filter(pk=series.pk).delete()


def check_is_next(number: int, following: int, field: str) -> None:
    if number != following:
        message = _("The next series is number %(number)s.") % {"number": following}
        raise Conflict("series_taken", field, message)


def _draw(standings: Standings, seating: str, seed: int) -> Draw:
    event, field = standings.event, next_field(standings)
    if standings.final_played:
        message = _("The final table has been seated. There is no further round.")
        raise Conflict("final_played", "seating", message)
    if len(field) < (least := CARD_GAMES[event.game].seats[0]):
        message = _("A series needs at least %(least)s players, and there are %(count)s.")
        raise Refused("too_few", "players", message % {"least": least, "count": len(field)})
    if event.division_id:
        _check_line_ups(standings, field)
    draw = draw_for(standings, field, seed=seed)
    if seating == Series.Seating.DRAW:
        return draw
    if seating == Series.Seating.SEASON:
        return replace(draw, method="standings", ranks=_ranks_in_season(event, field), earlier=())
    rows = standings.stand_ins(len(standings.series) + 1)
    ranks = [standings.lines[rows.get(each.number, each.number)].rank for each in field]
    return replace(draw, method="standings", ranks=ranks, earlier=())


def _ranks_in_season(event: Event, field: Sequence[Entrant]) -> list[int]:
    """Those without a rank follow in the table's order, and those who are not in it share the last place."""
    if not event.season:
        raise Refused("other_season", "seating", _("This event counts toward no season."))
    places = {row.player.pk: row.rank or at for at, row in enumerate(seasons.standings(event.season), 1)}
    if not any(each.player in places for each in field):
        message = _("None of these players is in the season's table yet. Seat them by lot.")
        raise Refused("other_season", "seating", message)
    own = [places.get(each.player, len(places) + 1) for each in field]
    ranks = {place: rank for rank, place in enumerate(sorted(set(own)), 1)}
    return [ranks[place] for place in own]


def _check_line_ups(standings: Standings, field: Sequence[Entrant]) -> None:
    """League rules: a team starts with three at least, and two teams play only if both are complete."""
    sizes = Counter(each.team for each in field)
    present = {team: sizes[team.pk] for team in standings.teams if team.league_team_id and sizes[team.pk]}
    if stray := next((each for each in field if each.team is None), None):
        raise Refused("no_team", "players", _("%(name)s plays for none of the teams.") % {"name": stray.name})
    if len(present) < 2:
        raise Refused("too_few", "players", _("A match needs at least two teams."))
    least = LINE_UP if len(present) == 2 else SMALLEST_TABLE
    for team, size in present.items():
        if not least <= size <= LINE_UP:
            message = _(
                "“%(team)s” has %(count)s players. Here a team needs %(least)s to %(most)s, or stays away."
            )
            if least == LINE_UP:
                message = _("“%(team)s” has %(count)s players. Here a team needs %(most)s, or stays away.")
            values = {"team": team, "count": size, "least": least, "most": LINE_UP}
            raise Refused("line_up", "players", message % values)
