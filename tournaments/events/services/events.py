"""Creating, changing, finishing and deleting an event."""

from collections.abc import Sequence
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from clubs.access import require
from clubs.models import Club, Player, Role, User, record_change
from core.errors import Conflict, Refused
from core.secrets import new_secret
from scoring.games import CARD_GAMES, rules_of
from scoring.models import Sheet
from scoring.services.sheets import follow_event
from tournaments.calculations.fixtures import MATCH_SIZE
from tournaments.events.selectors.money import accounts, holds_money
from tournaments.events.selectors.series import check_all_count
from tournaments.events.selectors.stages import qualified_now
from tournaments.events.selectors.standings import standings_of
from tournaments.events.services.entries import check_in
from tournaments.events.services.history import undoable_step
from tournaments.events.services.lock import check_no_walkover, event_lock
from tournaments.events.services.rankings import add_ranking, save_teams, update_age_limits
from tournaments.games import GAMES
from tournaments.models import CashEntry, Entry, Event, NextStage, Season, SeasonSheet, Step, Table, Team
from tournaments.seasons.services.seasons import check_move

NewTeam = tuple[str, str, Sequence[Player]]  # name, kind, players


@transaction.atomic
def create_event(
    club: Club,
    *,
    author: User | None,
    like: Event | None = None,
    players: Sequence[Player] = (),
    teams: Sequence[NewTeam] = (),
    link: NextStage | None = None,
    **details: Any,
) -> Event:
    """Copies the side rankings of `like`. `link` leads to the event that its players come from."""
    event = Event(club=club, **{"by_match_points": _is_a_match(players, teams)} | details)
    _check(event, author, Event(club=club))
    if "public" not in details:
        _follow_season(event, None)
    event.save()
    if link:
        link.stage = event
        link.save()
    for each in like.rankings.all() if like else ():
        add_ranking(event, kind=each.kind, name=each.name, prizes=each.prizes, age=each.chosen_age)
    check_in(event, players)
    save_teams(event, [(Team(event=event, name=name, kind=kind), own) for name, kind, own in teams], "teams")
    return event


def change_event(event: Event, *, author: User, **details: Any) -> None:
    """New rules and lengths hold from the next series on."""
    with event_lock(event, even_if_finished=True):
        before = Event.objects.get(pk=event.pk)
        event.set_fields(**details)
        _check(event, author, before)
        if event.season_id != before.season_id and "public" not in details:
            _follow_season(event, before.season)
        sheets = Sheet.objects.filter(table__series__event=event)
        unit = GAMES[event.game].scoring_unit
        if unit(rules_of(event)) != unit(rules_of(before)) and sheets.exists():
            raise Conflict("has_series", "rules", _("Once a series is seated, the way of scoring stays."))
        event.save()
        if event.played_on.year != before.played_on.year:
            update_age_limits(event, before.played_on.year)
        follow_event(sheets, played_on=event.played_on, twice=event.blind_entry, author=author)
        if event.season_id != before.season_id:
            record_change([*sheets, *filter(None, [before.season])])
            SeasonSheet.objects.filter(sheet__in=sheets).delete()
            if season := event.season:
                SeasonSheet.objects.bulk_create(SeasonSheet(season=season, sheet=each) for each in sheets)


def set_sign_up(event: Event, *, is_open: bool) -> None:
    with event_lock(event, even_if_finished=not is_open):
        event.save_fields(sign_up_code=(event.sign_up_code or new_secret()) if is_open else None)


def finish_event(event: Event, *, force: bool = False) -> None:
    """Fixes who gets which prize. After a correction, finishing again accepts the new prizes.

    A league match to which only one team has come ends as a walkover. A knock-out that has not had its
    final needs `force`.
    """
    with event_lock(event, even_if_finished=True):
        check_all_count([event], "event")
        standings = standings_of(event)
        if not (standings.series or standings.lone_team):
            raise Conflict("no_series", "event", _("No series has been played yet."))
        if event.advancing and standings.series and not (standings.final_played or event.finished or force):
            message = _("The final has not been played. The ranks and prizes would go by series %(number)s.")
            raise Conflict("no_final", "force", message % {"number": len(standings.series)})
        prizes = {each.entry: each.prize for each in accounts(standings).by_player if each.prize}
        event.entries.update(prize_awarded=0)
        winners = [Entry(pk=entry, prize_awarded=prize) for entry, prize in prizes.items()]
        Entry.objects.bulk_update(winners, ["prize_awarded"])
        event.save_fields(finished=True, sign_up_code=None)


def accept_stage(link: NextStage, *, author: User) -> None:
    """Leaves the next stage's field as it is, although others have now qualified."""
    since = link.event.series.count() + 1
    with undoable_step(link, Step.Kind.STAGE, author=author, since=since, even_if_finished=True):
        link.save_fields(qualified=qualified_now(standings_of(link.event), link))


def reopen_event(event: Event) -> None:
    with event_lock(event, even_if_finished=True):
        event.save_fields(finished=False)


def delete_event(event: Event) -> None:
    with event_lock(event):
        if event.division_id:
            raise Conflict("league_match", "event", _("This match belongs to a league's fixtures."))
        if have_begun([event]):
            message = _("Only an event without series and payments can be deleted.")
            raise Conflict("not_empty", "event", message)
        event.delete()


def have_begun(events: Sequence[Event]) -> bool:
    """Tells whether deleting the events would lose a list, a walkover or a payment."""
    return (
        any(event.finished for event in events)
        or Table.objects.filter(series__event__in=events).exists()
        or holds_money(CashEntry.objects.filter(event__in=events))
    )


def _is_a_match(players: Sequence[Player], teams: Sequence[NewTeam]) -> bool:
    """Tells whether up to four teams play and nobody else. Match points decide such a day."""
    squads = [members for _name, kind, members in teams if kind == Team.Kind.TEAM]
    return 1 < len(squads) <= MATCH_SIZE and {each for members in squads for each in members} == set(players)


def _follow_season(event: Event, former: Season | None) -> None:
    """Publishes the event if its season publishes all events. An owner chose that, so no role is checked."""
    if event.season and event.season.publishes_events:
        event.public = True
    elif former and former.publishes_events:
        event.public = False


def _check(event: Event, author: User | None, before: Event) -> None:
    if event.public != before.public:
        require(event.club_id, author, Role.OWNER)
    if event.series_planned != before.series_planned:
        check_no_walkover(event)
    if event.season_id != before.season_id:
        check_move(before.season, event.season, event.game)
    if event.table_size not in (sizes := CARD_GAMES[event.game].seats):
        raise Refused("table_size", "table_size", _("A table seats at most %(most)s.") % {"most": sizes[-1]})
    GAMES[event.game].check_settings(event)
    if event.advancing and event.advancing >= event.table_size:
        raise Refused("nobody_out", "advancing", _("In a knock-out, fewer go on than sit at a table."))
