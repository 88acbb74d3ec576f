"""Going back to a backup. The present state is saved first, so that this can be undone."""

from datetime import datetime, timedelta
from pathlib import Path
from typing import NamedTuple

from django.contrib import messages
from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from backups import automatic, recovery
from backups.archive import read_manifest
from backups.errors import BackupError
from desktop import places
from desktop.access import owner_at_this_computer
from desktop.computer import Computer
from desktop.instance import Ending
from desktop.places import Place
from scoring.models import Sheet

WORK = "slow"

_UNDO_SHOWN_FOR = timedelta(hours=12)  # after which the list of backups still has it


class Backup(NamedTuple):
    made: datetime
    place: Place

    @property
    def is_way_back(self) -> bool:
        return self.place.path.match(automatic.BEFORE_RESTORE)


def recent_way_back() -> Backup | None:
    saved = _backups(list(automatic.backups_folder().glob(automatic.BEFORE_RESTORE)))
    return saved[0] if saved and timezone.now() - saved[0].made < _UNDO_SHOWN_FOR else None


@require_safe
@owner_at_this_computer
def backups(request: HttpRequest, computer: Computer) -> HttpResponse:
    status = computer.copier.status
    copies = automatic.files(status.folder) if status and not status.needs_attention else []
    by_name = {path.name: path for path in [*copies, *automatic.backups_folder().glob("*.zip")]}
    return render(request, "desktop/backups.html", {"backups": _backups(list(by_name.values()))})


@require_http_methods(["GET", "HEAD", "POST"])
@owner_at_this_computer
def restore(request: HttpRequest, computer: Computer) -> HttpResponse:
    if request.method == "POST" and request.POST.get("run") != computer.run:
        return redirect("computer")  # The page was sent again after the restart.
    try:
        if request.method == "POST":
            return _replace(request, computer)
        path = places.path_of(request.GET.get("file", ""))
        manifest = read_manifest(path)
    except (OSError, DatabaseError, BackupError) as error:
        messages.error(request, _("Nothing was restored. %(cause)s") % {"cause": error})
        return redirect("computer_backups")
    sheets = manifest.tables.get(Sheet._meta.db_table)
    context = {"path": path, "made": manifest.made, "run": computer.run}
    counts = {"sheets_then": sheets.rows if sheets else 0, "sheets_now": Sheet._base_manager.count()}
    return render(request, "desktop/restore.html", context | counts)


def _replace(request: HttpRequest, computer: Computer) -> HttpResponse:
    """The server restarts, because its caches go by versions that will now be given a second time."""
    path = places.path_of(request.GET.get("file", ""))
    with computer.restoring:
        if computer.ending is None:  # A second tap would save the restored state as the way back.
            with recovery.set_up_lock():
                recovery.replace_all(path)
            computer.end(Ending.RESTART)
    return render(request, "desktop/restored.html", {"run": computer.run})


def _backups(paths: list[Path]) -> list[Backup]:
    return [Backup(offer.made, Place(offer.path.name, offer.path)) for offer in recovery.readable(paths)]
