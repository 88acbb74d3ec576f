"""Copies the automatic backups to a second folder, such as one on a USB stick that is not always there."""

import os
import secrets
import shutil
import threading
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from django.conf import settings
from django.utils.translation import gettext as _

from backups import automatic, erasures
from core.data_folder import replacing
from core.errors import Refused
from desktop import places, preferences

LOOK_EVERY = 3  # seconds


class Status(NamedTuple):
    folder: Path
    is_missing: bool = False
    failure: str = ""
    newest: datetime | None = None  # when the newest backup there was made
    is_on_same_disk: bool = False

    @property
    def needs_attention(self) -> bool:
        return self.is_missing or bool(self.failure)


class Copier:
    def __init__(self) -> None:
        self.status: Status | None = None  # None while no folder is chosen
        self.copying = threading.RLock()
        self.stopping = threading.Event()

    def start(self) -> None:
        threading.Thread(target=self._run, name="copies", daemon=True).start()

    def stop(self) -> None:
        """Returns once the evening's last backup has been copied."""
        self.stopping.set()
        self.look()

    def choose(self, parent: Path) -> None:
        """Makes a folder in `parent` for this installation alone, which thins out no other one's copies."""
        if any(parent.resolve().is_relative_to(own) for own in (settings.DATA, automatic.backups_folder())):
            raise Refused("invalid", "folder", _("That is Stammtisch's own folder. Choose another one."))
        with self.copying:
            name = Path(preferences.read().copies).name or f"Stammtisch-Backups-{secrets.token_hex(2)}"
            folder = parent if parent.name == name else parent / name
            folder.mkdir(mode=0o700, exist_ok=True)
            automatic.back_up_recent()
            _copy_to(folder)
            drives = [drive.path for drive in places.drives() if folder.is_relative_to(drive.path)]
            on_drive = str(folder.relative_to(drives[0])) if drives else ""
            preferences.change(copies=str(folder), copies_on_drive=on_drive)
            self.look()

    def turn_off(self) -> None:
        with self.copying:
            preferences.change(copies="", copies_on_drive="")
            self.status = None

    def look(self) -> None:
        with self.copying:
            chosen = preferences.read()
            self.status = _update(chosen) if chosen.copies else None

    def _run(self) -> None:
        self.look()
        while not self.stopping.wait(LOOK_EVERY):
            self.look()


def _update(chosen: preferences.Preferences) -> Status:
    """A missing folder is never made again: another stick may have that letter now, or none is mounted."""
    folder = Path(chosen.copies)
    elsewhere = [drive.path / chosen.copies_on_drive for drive in places.drives() if chosen.copies_on_drive]
    # Path.is_dir() would raise for a drive that is not ready.
    found = next(filter(os.path.isdir, [folder, *elsewhere]), None)
    if not found:
        return Status(folder, is_missing=True)
    try:
        _copy_to(found)
        newest = max((file.stat().st_mtime for file in automatic.files(found)), default=None)
        return Status(
            found,
            newest=datetime.fromtimestamp(newest, UTC) if newest else None,
            is_on_same_disk=found.stat().st_dev == settings.DATA.stat().st_dev,
        )
    except OSError as error:
        return Status(found, failure=error.strerror or str(error))


def _copy_to(folder: Path) -> None:
    source = automatic.backups_folder()
    # On Windows, a backup that is being read cannot be replaced or thinned out.
    with automatic.lock(source):
        originals = sorted(automatic.files(source), key=lambda file: file.stat().st_mtime, reverse=True)
        for file in [*source.glob(erasures.LIST), *originals]:
            copy, about = folder / file.name, file.stat()
            if not copy.exists() or copy.stat().st_size != about.st_size:
                with file.open("rb") as original, replacing(copy) as target:
                    shutil.copyfileobj(original, target)
                os.utime(copy, (about.st_atime, about.st_mtime))
    # The copies are thinned out by their own count, so they outlive the loss of the originals.
    for copy in automatic.outdated(folder):
        if not (source / copy.name).exists():
            copy.unlink()
