"""The folder that holds the database and its backups."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import mkstemp
from typing import IO

from filelock import FileLock
from platformdirs import user_data_path

PARTIAL = ".partial"


def data_folder() -> Path:
    folder = _chosen("STAMMTISCH_DATA") or user_data_path("stammtisch", appauthor=False)
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


def chosen_backups_folder() -> Path | None:
    return _chosen("STAMMTISCH_BACKUPS")


def backups_folder(folder: Path) -> Path:
    return chosen_backups_folder() or folder / "backups"


def _chosen(variable: str) -> Path | None:
    name = os.environ.get(variable)
    return Path(name).expanduser().resolve() if name else None


def set_up_lock(folder: Path) -> FileLock:
    """Two commands started together must not both create or migrate the tables."""
    return FileLock(folder / "set-up.lock")


@contextmanager
def replacing(path: Path) -> Iterator[IO[bytes]]:
    """A private file that takes the place of `path` only once all of it is on the disk."""
    handle, name = mkstemp(PARTIAL, f".{path.name[:50]}.", path.parent)
    try:
        with os.fdopen(handle, "wb") as file:
            yield file
            file.flush()
            os.fsync(handle)
        Path(name).replace(path)
    finally:
        Path(name).unlink(missing_ok=True)
    with suppress(OSError):  # Windows and some network drives cannot do this with a folder
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
