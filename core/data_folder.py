"""The folder that holds the database, its backups, and the code that numba has compiled."""

import glob
import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import mkstemp
from typing import IO

from platformdirs import user_data_path

if sys.platform != "win32":
    import fcntl

PARTIAL = ".partial"


def data_folder() -> Path:
    folder = _chosen("STAMMTISCH_DATA") or user_data_path("stammtisch", appauthor=False)
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


def keep_compiled_code() -> None:
    """Call this before numba is imported. An installed package may be read-only; the data folder is not."""
    os.environ.setdefault("NUMBA_CACHE_DIR", str(data_folder() / "compiled"))


def chosen_backups_folder() -> Path | None:
    return _chosen("STAMMTISCH_BACKUPS")


def _chosen(variable: str) -> Path | None:
    name = os.environ.get(variable)
    return Path(name).expanduser().resolve() if name else None


@contextmanager
def replacing(path: Path) -> Iterator[IO[bytes]]:
    """A private file that takes the place of `path` only once all of it is on the disk."""
    prefix = f".{path.name[:50]}."
    for kind in (glob.escape(prefix), ".*.zip."):
        _remove_abandoned(path.parent.glob(f"{kind}????????{PARTIAL}"))
    handle, name = mkstemp(PARTIAL, prefix, path.parent)
    try:
        with os.fdopen(handle, "wb") as file:
            with suppress(OSError):  # some network drives have no locks
                _hold(file)
            yield file
            file.flush()
            _sync(handle)
        Path(name).replace(path)
    finally:
        Path(name).unlink(missing_ok=True)
    with suppress(OSError):  # Windows and some network drives cannot do this with a folder
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            _sync(folder)
        finally:
            os.close(folder)


def _remove_abandoned(files: Iterable[Path]) -> None:
    """Those of a process that was killed. One that is still being written is held."""
    for path in list(files):
        with suppress(OSError):
            with path.open("r+b") as file:
                _hold(file)
            path.unlink()


def _hold(file: IO[bytes]) -> None:
    if sys.platform != "win32":  # which lets nobody delete a file that is open
        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)


def _sync(handle: int) -> None:
    os.fsync(handle)
    if sys.platform == "darwin":  # whose fsync leaves the data in the disk's own cache
        with suppress(OSError):  # some network drives cannot do more
            fcntl.fcntl(handle, fcntl.F_FULLFSYNC)
