"""Carries out a plan. The sheets are what typing them in would have made."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any
from uuid import UUID

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from clubs.models import Player
from clubs.services import change_player, lock_club
from core.bulk import Rows, batches
from imports.games import GAMES
from imports.models import Import, ImportedSheet, KnownName, Stage
from imports.plan import Plan, choices_to_keep, done_imports
from imports.reading.report import ScoredDeal
from imports.repeats import Entry
from imports.roster import name_digest
from imports.services import staging
from scoring.models import Action, Change, Sheet
from scoring.services.bulk import NewChange, NewDeal, NewSeat, move_in, whole_sheets
from scoring.services.deals import rewrite_deals
from scoring.services.journal import write
from scoring.services.sheets import blank_sheet
from scoring.state import SheetState
from tournaments.models import Season, SeasonSheet, SeriesNumber
from tournaments.seasons.services.carry_overs import add_carry_overs
from tournaments.seasons.services.seasons import check_takes_lists

_ROWS_AT_ONCE = 2000

Heartbeat = Callable[[float], None]
Staged = list[tuple[UUID, Entry]]


class Outdated(Exception):
    """The club has changed in a way that the plan did not foresee."""


def store(job: Import, plan: Plan, heartbeat: Heartbeat) -> None:
    """`heartbeat` takes the share that is done, and raises if another worker has taken over."""
    staged: Staged = []
    with transaction.atomic():
        heartbeat(0)
        staging.begin(job)
    for entries in _portions(plan.new):
        sheets = {_sheet(entry): entry for entry in entries}
        prepared = _rows(job, sheets)
        with transaction.atomic():
            heartbeat(len(staged) / len(plan.new))
            for rows in prepared:
                rows.insert()
        staged += ((sheet.pk, entry) for sheet, entry in sheets.items())
    _publish(job, plan, staged, heartbeat)


def _portions(entries: Sequence[Entry]) -> Iterator[list[Entry]]:
    portion, rows = [], 0
    for entry in entries:
        portion.append(entry)
        rows += len(entry.listed.deals) + 10
        if rows >= _ROWS_AT_ONCE:
            yield portion
            portion, rows = [], 0
    if portion:
        yield portion


def _sheet(entry: Entry) -> Sheet:
    listed = entry.listed
    sheet = blank_sheet(None, listed.rules, len(listed.names), length=None, created=timezone.now())
    sheet.length, sheet.played_on = listed.length, entry.played_on or timezone.localdate()
    sheet.totals = None if listed.deals else GAMES[listed.game].stored_totals(listed)
    return sheet


def _rows(job: Import, sheets: dict[Sheet, Entry]) -> list[Rows]:
    deals, history, signed = [], [], (timezone.now(), job.author_id, _("Imported"))
    for sheet, entry in sheets.items():
        for number, deal in enumerate(entry.listed.deals, 1):
            deals.append(NewDeal(sheet.pk, number, 1, deal.facts))
            history.append(NewChange(sheet.pk, Action.ENTERED, deal.facts, *signed, number, 1, deal.score))
        if sheet.totals:
            history.append(NewChange(sheet.pk, Action.TOTALS, {"seats": sheet.totals}, *signed))
    numbers = ((sheet.pk, entry.listed.place.number) for sheet, entry in sheets.items())
    return [
        *whole_sheets(list(sheets), deals, history),
        Rows.like(SeriesNumber(), ("sheet", "number"), numbers),
        # Only now do the sheets have their versions.
        Rows.of(ImportedSheet, (entry.as_imported(sheet, source=job) for sheet, entry in sheets.items())),
    ]


def _publish(job: Import, plan: Plan, sheets: Staged, heartbeat: Heartbeat) -> None:
    """Moves all into the club at once. A long import takes steps, and is withdrawn if one fails."""
    players, made = plan.new_players, set[UUID]()
    steps = [partial(_add_players, job, some, made) for some in batches(players, staging.AT_ONCE)]
    steps += [partial(_add_sheets, job, plan, some) for some in batches(sheets, staging.AT_ONCE)]
    steps += [partial(_fill, job, some) for some in batches(plan.filled.items(), staging.FILLED_AT_ONCE)]
    steps += [partial(_extend, job, it) for it in batches(plan.additions.items(), staging.EXTENDED_AT_ONCE)]
    steps.append(partial(_finish, job, plan))
    is_long = max(len(players), len(sheets)) > staging.AT_ONCE or len(plan.filled) > staging.FILLED_AT_ONCE
    is_long |= len(plan.additions) > staging.EXTENDED_AT_ONCE
    for some in batches(steps, 1 if is_long else len(steps)):
        with transaction.atomic():
            heartbeat(1)
            lock_club(job.club)
            if done_imports(job) != plan.imports_before:
                raise Outdated
            for step in some:
                step()
        if is_long:
            staging.give_way()


def _add_players(job: Import, players: Sequence[Player], made: set[UUID]) -> None:
    namesakes = job.club.players.filter(name__in=[each.name for each in players])
    if {(each.name, each.namesake) for each in players} & set(namesakes.values_list("name", "namesake")):
        raise Outdated
    made.update(each.pk for each in Player.objects.bulk_create(players))
    Import.objects.filter(pk=job.pk).update(new_players=list(map(str, made)))


def _fill(job: Import, players: Sequence[tuple[Player, dict[str, Any]]]) -> None:
    _check_players(job, {player.pk for player, _details in players})
    job.refresh_from_db(fields=["filled"])
    for player, details in players:
        change_player(player, **details)
        job.filled[str(player.pk)] = list(details)
    Import.objects.filter(pk=job.pk).update(filled=job.filled)


def _check_players(job: Import, ids: set[UUID]) -> None:
    if any(job.club.players.filter(pk__in=some).count() < len(some) for some in batches(ids, 5000)):
        raise Outdated


def _add_sheets(job: Import, plan: Plan, sheets: Staged) -> None:
    _check_players(job, {player for _pk, entry in sheets for player in entry.players})
    if season := _season(job):
        check_takes_lists(season, plan.report.game)
        Rows.like(SeasonSheet(season=season), ["sheet"], ([pk] for pk, _entry in sheets)).insert()
    seats = [
        NewSeat(pk, row.seat, player, row.rank, row.total, row.won, row.lost)
        for pk, entry in sheets
        for player, row in zip(entry.players, entry.listed.standings, strict=True)
    ]
    move_in(job.club, seats, finished=[pk for pk, entry in sheets if not entry.listed.is_open])


def _season(job: Import) -> Season | None:
    season = Season.objects.filter(pk=job.season_id).first() if job.season_id else None
    if job.season_id and not season:
        raise Outdated
    return season


def _finish(job: Import, plan: Plan) -> None:
    unneeded = {each.pk for each in plan.roster.new.values()} - {each.pk for each in plan.new_players}
    names = {name: player.pk for name, player in plan.roster.meant.items() if player.pk not in unneeded}
    _check_players(job, set(names.values()))
    digests = ((name_digest(job.club, name), player) for name, player in names.items())
    Rows.like(KnownName(source=job), ("digest", "player"), digests).insert()
    if plan.carry_overs and (season := _season(job)):
        add_carry_overs(season, plan.carry_overs)
    staging.end(job)
    Import.objects.filter(pk=job.pk).update(
        stage=Stage.DONE,
        version=job.version + 1,
        progress=100,
        counts=plan.counts,
        carry_overs=[str(each.pk) for each in plan.carry_overs],
        choices=choices_to_keep(job.choices),
        headings=job.headings,
        file=b"",
        preview={},
    )


def _extend(job: Import, additions: Sequence[tuple[Entry, list[ScoredDeal]]]) -> None:
    for entry, further in additions:
        if not (sheet := Sheet.objects.filter(pk=str(entry.sheet), club=job.club).first()):
            raise Outdated
        extended = write(sheet, partial(_add_deals, entry, further), author=job.author).state.sheet
        before = len(entry.listed.deals) - len(further)
        entry.as_imported(extended, source=job, deals_before=before, length_before=sheet.length).save()


def _add_deals(entry: Entry, further: list[ScoredDeal], state: SheetState) -> tuple[SheetState, list[Change]]:
    if state.sheet.version != entry.version:
        raise Outdated
    state.sheet.length = entry.listed.length if entry.listed.is_open else len(entry.listed.deals)
    facts = [deal.facts for deal in state.deals] + [deal.facts for deal in further]
    after, lines = rewrite_deals(state.sheet, facts)
    for line in lines:
        line.action, line.note = Action.ENTERED, _("Imported")
    return after, lines
