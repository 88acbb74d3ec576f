"""Sheets on their way into or out of a club. While they have no club, nobody sees them.

Writing or deleting 100,000 deals in one transaction would keep every scorekeeper waiting on SQLite.
So they are written bit by bit without a club, and short transactions move them into it. Undo is
the same the other way round, and so is clearing up after an import that broke off.
"""

import time
from collections.abc import Callable, Sequence
from functools import partial
from uuid import UUID

from django.db import transaction
from django.db.models import Exists, OuterRef

from clubs.models import Player, User
from clubs.services import change_player, lock_club
from imports.models import Import, ImportedSheet, KnownName, Stage
from scoring.models import Action, Change, Sheet
from scoring.services.bulk import move_out
from scoring.services.deals import rewrite_deals
from scoring.services.journal import locked, write
from scoring.services.sheets import delete_clubless_sheets
from scoring.state import SheetState
from tournaments.models import SeasonSheet

AT_ONCE = 250  # sheets or players in one transaction
FILLED_AT_ONCE = 40
EXTENDED_AT_ONCE = 8  # sheets that get further deals
_CLEARED_AT_ONCE = 40


def begin(job: Import) -> None:
    job.is_staging = True
    Import.objects.filter(pk=job.pk).update(is_staging=True)


def end(job: Import) -> None:
    Import.objects.filter(pk=job.pk).update(is_staging=False)


def give_way() -> None:
    """SQLite's waiting writers only look now and then whether the lock is free."""
    time.sleep(0.03)


def withdraw(job: Import, author: User | None = None) -> bool:
    """Takes some of what the import put into its club out again, and says whether there is more."""
    lock_club(job.club)
    job.refresh_from_db(fields=["new_players", "filled"])
    extended = job.sheets.exclude(deals_before=0).select_related("sheet")
    for imported in extended[:EXTENDED_AT_ONCE]:
        # An import that broke off must not take with it what a scorekeeper has written since.
        if job.stage == Stage.UNDONE or locked(imported.sheet).version == imported.version:
            _take_deals_back(imported, author)
        imported.delete()
    if extended.exists():
        return True
    own = job.sheets.filter(deals_before=0).values("sheet")
    placed = Sheet.objects.filter(pk__in=own, club=job.club).order_by().select_for_update(no_key=True)
    sheets = list(placed.values_list("pk", flat=True)[:AT_ONCE])
    move_out(sheets)
    SeasonSheet.objects.filter(sheet__in=sheets).delete()
    if len(sheets) < AT_ONCE:
        job.names.all().delete()
        _remove_players(job, job.new_players[:AT_ONCE])
        job.new_players = job.new_players[AT_ONCE:]
        filled = {pk: job.filled.pop(pk) for pk in list(job.filled)[:FILLED_AT_ONCE]}
        for player in job.club.players.filter(pk__in=filled):
            change_player(player, **{name: getattr(Player(), name) for name in filled[str(player.pk)]})
        Import.objects.filter(pk=job.pk).update(new_players=job.new_players, filled=job.filled)
    return len(sheets) == AT_ONCE or bool(job.new_players or job.filled)


def _take_deals_back(imported: ImportedSheet, author: User | None) -> None:
    def edit(state: SheetState) -> tuple[SheetState, list[Change]]:
        state.sheet.length, state.sheet.signed_by = imported.length_before, ""
        kept = state.deals[: imported.deals_before]
        after, lines = rewrite_deals(state.sheet, [deal.facts for deal in kept])
        return after, lines or [Change(action=Action.SHORTENED)]

    before, sheet = imported.sheet.version, write(imported.sheet, edit, author=author).state.sheet
    # The sheet is again as the earlier import left it, unless a person has changed it.
    earlier = ImportedSheet.objects.filter(sheet=sheet, pk__lt=imported.pk)
    if before == imported.version:
        earlier.filter(version=imported.version - 1).update(version=sheet.version)


def _remove_players(job: Import, ids: Sequence[str]) -> None:
    """A player whom another import names stays, and passes to that import."""
    named = KnownName.objects.filter(player__in=map(UUID, ids)).values_list("source", "player")
    for source, player in set(named):
        other = Import.objects.filter(pk=source)
        other.update(new_players=[*other.values_list("new_players", flat=True).get(), str(player)])
    unused = job.club.players.filter(pk__in=ids)
    for relation in Player._meta.related_objects:
        rows = relation.field.model._default_manager.filter(**{relation.field.name: OuterRef("pk")})
        unused = unused.exclude(Exists(rows))
    unused.delete()


def clear(job: Import, guard: Callable[[], None] = lambda: None) -> None:
    """Withdraws and deletes all. `guard` runs in each transaction, and raises if another worker took over."""
    staged = job.sheets.filter(sheet__club=None).values_list("sheet", flat=True)

    def delete_some() -> bool:
        delete_clubless_sheets(Sheet.objects.filter(pk__in=list(staged[:_CLEARED_AT_ONCE])))
        if not (is_left := staged.exists()):
            end(job)
        return is_left

    for step in (partial(withdraw, job), delete_some) if job.is_staging else ():
        while True:
            with transaction.atomic():
                guard()
                if not step():
                    break
            give_way()
