"""The folder that holds the database and the secret key."""

import os
import secrets
from pathlib import Path

from filelock import FileLock
from platformdirs import user_data_path


def data_folder() -> Path:
    chosen = os.environ.get("STAMMTISCH_DATA")
    folder = Path(chosen).expanduser().resolve() if chosen else user_data_path("stammtisch", appauthor=False)
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


def set_up_lock(folder: Path) -> FileLock:
    """Two commands started together must not both create the key or the tables."""
    return FileLock(folder / "set-up.lock")


def secret_key(folder: Path) -> str:
    path = folder / "secret-key"
    with set_up_lock(folder):
        path.touch(mode=0o600)
        if not path.stat().st_size:
            path.write_text(secrets.token_urlsafe(50))
        return path.read_text()
