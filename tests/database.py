"""Migrating takes seconds, so an empty SQLite database is migrated once and then copied."""

import os
import shutil
import tempfile
from functools import cache
from hashlib import blake2b
from importlib.metadata import version
from pathlib import Path

from django.db import connection
from django.db.backends.signals import connection_created
from filelock import FileLock

from benchmarks.service import Installation

ROOT = Path(__file__).parents[1]
CACHE = Path(os.environ.get("STAMMTISCH_TEST_CACHE", ROOT / "tests" / "__pycache__"))
IN_AN_INSTALLATION = "data/stammtisch.sqlite3"


def create_test_database():
    connection_created.connect(_without_fsync)
    shutil.copy(template(), connection.settings_dict["NAME"])


def migrated_installation(folder, **options):
    """For a test of a real server that is not about its first start."""
    (folder / "data").mkdir(mode=0o700)
    shutil.copy(template(), folder / IN_AN_INSTALLATION)
    return Installation(folder, **options)


@cache
def template():
    """The file is named after everything that decides its tables."""
    state = [version("django"), version("django-axes")]
    state += [(path.parts[-3:], path.read_bytes()) for path in sorted(ROOT.glob("*/migrations/*.py"))]
    file = CACHE / f"migrated-{blake2b(repr(state).encode(), digest_size=8).hexdigest()}.sqlite3"
    with FileLock(file.with_suffix(".lock")):
        if not file.exists():
            with tempfile.TemporaryDirectory(dir=CACHE) as folder:
                done = Installation(Path(folder)).run("manage", "migrate")
                assert done.returncode == 0, done.stderr
                Path(folder, IN_AN_INSTALLATION).replace(file)
    return file


def _without_fsync(connection, **_details):
    """Other databases, which tests of durability open, keep the product's settings."""
    if str(connection.settings_dict["NAME"]).endswith("test.sqlite3"):
        connection.connection.execute("PRAGMA synchronous = OFF")
