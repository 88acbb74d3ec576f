from pathlib import Path

import pytest

from exports.archive.storing import import_club
from tests.play.conftest import _same_cards_every_run, sent  # noqa: F401
from tests.tournaments.conftest import event, year  # noqa: F401

# Written by version 1 from tests/exports/years.py. It stays as it is: every later version must open it.
VERSION_1 = Path(__file__).with_name("version-1.stammtisch")


@pytest.fixture
def old_club(olga):
    """A made-up club that has one of everything."""
    with VERSION_1.open("rb") as file:
        return import_club(file, owner=olga)[0]
