"""The backups that nobody has to think of: daily, after play, and before an upgrade or a restore."""

import shutil
from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from datetime import date
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import CommandError
from django.db import DatabaseError, connection
from django.utils import timezone
from django.utils.translation import gettext as _
from filelock import FileLock

from backups import schema
from backups.errors import BackupError
from backups.models import Occasion, record_backup
from backups.saving import save_backup
from backups.tables import Database
from core.data_folder import chosen_backups_folder

# Counted in periods that have a backup, so that a laptop in a cupboard loses none by waiting.
KEPT: list[tuple[int, Callable[[date], Hashable]]] = [
    (7, lambda day: day),
    (5, lambda day: day.isocalendar()[:2]),
    (12, lambda day: (day.year, day.month)),
]
LATEST_KEPT = 5  # of each other kind
_DAY = "[0-9][0-9][0-9][0-9]-[01][0-9]-[0-3][0-9]"
_DAILY, _RECENT, _UPGRADE = f"daily-{_DAY}.zip", f"recent-{_DAY}-*.zip", f"before-upgrade-{_DAY}-*.zip"
BEFORE_RESTORE = f"before-restore-{_DAY}-*.zip"
_KINDS = (_DAILY, _RECENT, _UPGRADE, BEFORE_RESTORE)


def backups_folder() -> Path:
    return chosen_backups_folder() or settings.DATA / "backups"


def is_automatic() -> bool:
    """PostgreSQL may be far larger than this machine's disk, so there somebody must name a folder."""
    return connection.vendor == "sqlite" or chosen_backups_folder() is not None


def holds_nothing() -> bool:
    return schema.is_empty(schema.database_of(connection), connection.introspection.django_table_names())


def files(folder: Path) -> list[Path]:
    return [path for kind in _KINDS for path in folder.glob(kind)]


def outdated(folder: Path, kinds: Iterable[str] = _KINDS) -> Iterator[Path]:
    """The backups in it that newer ones have made needless."""
    for kind in kinds:
        if kind == _DAILY:
            days = {date.fromisoformat(each.stem[-10:]): each for each in folder.glob(kind)}
            yield from (days[day] for day in days.keys() - days_to_keep(days))
        else:
            yield from sorted(folder.glob(kind))[:-LATEST_KEPT]


def back_up_if_due() -> Path | None:
    """Makes today's backup unless there is one. A scheduler may call it as often as it likes."""
    path = backups_folder() / f"daily-{timezone.localdate()}.zip"
    if not is_automatic() or path.exists():
        return None
    if holds_nothing():
        return None  # after a lost database, empty backups would push out the good ones
    with lock(path.parent):
        if path.exists():
            return None
        _save(path)
        _thin_out(_DAILY, but=path)
    record_backup(Occasion.DAILY)
    return path


def back_up_recent() -> None:
    """Beside the daily one, which stays the way back to the evening's start."""
    if holds_nothing():
        return
    path = backups_folder() / f"recent-{timezone.localtime():%Y-%m-%d-%H%M%S}.zip"
    with lock(path.parent):
        _save(path)
        _thin_out(_RECENT, but=path)
    record_backup(Occasion.RECENT)


@contextmanager
def way_back() -> Iterator[Callable[[], None]]:
    """Gives the function that saves the state which a restore replaces. A failed restore leaves no file."""
    path = backups_folder() / f"before-restore-{timezone.localtime():%Y-%m-%d-%H%M%S}.zip"
    with lock(path.parent):
        try:
            yield lambda: _save(path)
        except (OSError, DatabaseError, BackupError):
            path.unlink(missing_ok=True)
            raise
        with suppress(OSError):  # the restore stands
            _thin_out(BEFORE_RESTORE, but=path)


def days_to_keep(days: Iterable[date]) -> set[date]:
    in_order, kept = sorted(days), set()
    for count, period in KEPT:
        last_of_each = {period(day): day for day in in_order}
        kept.update(list(last_of_each.values())[-count:])
    return kept


def upgrade() -> None:
    """Creates or migrates the database, all or nothing."""
    database = schema.database_of(connection)
    applied = schema.applied_migrations(database)
    if applied != schema.known_migrations():
        with _backed_up(database, applied), database.rebuilding():
            schema.migrate(database)


def back_up_before_migrate(plan: list[Any], **_details: Any) -> None:
    """For Django's own `migrate`, which can also go backwards and drop tables."""
    if not plan:
        return
    database = schema.database_of(connection)
    try:
        with _backed_up(database, schema.applied_migrations(database)):
            pass
    except BackupError as error:
        raise CommandError(error) from error


@contextmanager
def _backed_up(database: Database, applied: set[schema.MigrationKey]) -> Iterator[None]:
    """Keeps the folder locked, or a machine that starts too would replace the file with an upgraded one."""
    if not is_automatic() or schema.is_empty(database, [each.name for each in schema.tables_after(applied)]):
        yield
        return
    folder = backups_folder()
    with ExitStack() as locked:
        try:
            locked.enter_context(lock(folder))
            if schema.applied_migrations(database) == applied:  # or that machine was first
                # An upgrade that fails again and again writes the same name, and pushes no other file out.
                path = folder / f"before-upgrade-{timezone.localdate()}-{len(applied):04}.zip"
                _save(path)
                _thin_out(_UPGRADE, but=path)
        except (OSError, BackupError) as error:
            message = _("The database needs an upgrade, but the backup before it failed: %(cause)s")
            raise BackupError(message % {"cause": error}) from error
        yield
    record_backup(Occasion.UPGRADE)


def lock(folder: Path) -> FileLock:
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return FileLock(folder / ".lock")


def _save(path: Path) -> None:
    # A backup is a fraction of the database. The rest of the room is for tonight's deals.
    if connection.vendor == "sqlite":
        needed = Path(connection.settings_dict["NAME"]).stat().st_size // 2
        if shutil.disk_usage(path.parent).free < needed:
            raise BackupError(_("There is too little room in %(folder)s.") % {"folder": path.parent})
    save_backup(path)


def _thin_out(kind: str, *, but: Path) -> None:
    """With a clock that has been set back, the newest file has the oldest name."""
    for file in outdated(but.parent, [kind]):
        if file != but:
            file.unlink()
