import gzip
from itertools import count

import pytest

from benchmarks import servers
from benchmarks.service import Installation
from tests.backups.keep import KEPT, SETTINGS

VERSIONS = sorted(KEPT.resolve().iterdir())
_NUMBERS = count()


@pytest.fixture(scope="package")
def postgres():
    try:
        with servers.postgres(fsync="off", timezone="Asia/Tokyo") as server:
            yield server
    except servers.NotInstalledError as error:
        pytest.skip(str(error))


@pytest.fixture
def install(request, tmp_path):
    """A new installation: empty, or with the database that a version has kept."""

    def new(engine="sqlite", *, kept=None, **settings):
        name = f"installation_{next(_NUMBERS)}"
        (tmp_path / name / "data").mkdir(parents=True)
        if engine == "postgres":
            settings["DATABASE_URL"] = request.getfixturevalue("postgres").new_database(name)
        installation = Installation(tmp_path / name, settings=SETTINGS | settings)
        if kept:
            sqlite_of(installation).write_bytes(
                gzip.decompress((kept / "stammtisch.sqlite3.gz").read_bytes())
            )
        return installation

    return new


def sqlite_of(installation):
    return installation.folder / "data" / "stammtisch.sqlite3"


def succeeds(installation, *arguments):
    result = installation.run(*arguments)
    assert (result.returncode, result.stderr) == (0, "")
    return result.stdout


def refusal(installation, *arguments):
    result = installation.run(*arguments)
    assert (result.returncode, result.stdout, "Traceback" in result.stderr) == (1, "", False), result.stderr
    return result.stderr


def python(installation, code):
    return succeeds(installation, "manage", "shell", "--no-imports", "--command", code)
