"""What was erased leaves the database's files, and is erased again when an earlier backup brings it back.

For that, a list of ids is kept beside the backups. It holds no name.
"""

import os
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from django.db import connection, transaction

from backups import schema
from backups.automatic import backups_folder
from backups.models import Erasure
from core.data_folder import replacing
from exports.personal.erasure import erase_again

LIST = "erased.txt"
_LINE = re.compile(r"^([0-9a-f]{32}) ([a-z]{1,16}) ([0-9a-f@-]{1,64})$", re.MULTILINE)


def record(kind: str, subject: str, **_details: Any) -> None:
    """Receives the signal `erased`. What fails after the commit is tried again by the scheduler."""
    Erasure.objects.create(kind=kind, subject=subject)
    transaction.on_commit(follow_up, robust=True)


def follow_up(*, is_quiet: bool = False) -> None:
    try:
        _write_list()
    finally:
        pending = list(Erasure.objects.filter(is_scrubbed=False).values_list("pk", flat=True))
        if pending and schema.database_of(connection).scrub(may_take_long=is_quiet):
            Erasure.objects.filter(pk__in=pending).update(is_scrubbed=True)


def repeat(folders: Iterable[Path]) -> int:
    """Does what the lists in these folders know and the database does not. Says how many it found."""
    listed = {pk: rest for folder in folders for pk, *rest in _read_list(folder)}
    done, count = {pk.hex for pk in Erasure.objects.values_list("pk", flat=True)}, 0
    for pk, (kind, subject) in listed.items():
        if pk not in done:
            was_back = erase_again(kind, subject)
            Erasure.objects.create(pk=pk, kind=kind, subject=subject, is_scrubbed=not was_back)
            count += was_back
    return count


def _read_list(folder: Path) -> list[tuple[str, str, str]]:
    path = folder / LIST
    return _LINE.findall(path.read_text(encoding="ascii", errors="replace")) if path.is_file() else []


def _write_list() -> None:
    """Of two processes that write at once one may lose a line, which the next look puts back."""
    folder = backups_folder()
    listed = _read_list(folder)
    known = {(each.pk.hex, each.kind, each.subject) for each in Erasure.objects.all()}
    if new := known.difference(listed):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        with replacing(folder / LIST) as file:
            file.writelines(f"{' '.join(line)}{os.linesep}".encode() for line in [*listed, *sorted(new)])
