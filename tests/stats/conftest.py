from datetime import date

import pytest
from django.core.cache import cache

from scoring.models import Sheet
from tests.tournaments.conftest import event, field, year  # noqa: F401 - fixtures
from tests.tournaments.desk import ok


@pytest.fixture(autouse=True)
def _empty_cache():
    cache.clear()


@pytest.fixture
def of(api, players):
    """The statistics of the player at this index."""
    return lambda at, query="": ok(api.get(f"players/{players[at]}/statistics?{query}"))


@pytest.fixture
def of_club(api, club):
    return lambda query="": ok(api.get(f"clubs/{club.pk}/statistics?{query}"))


@pytest.fixture
def paper(api, club, players):
    """A full series as totals: with nine games won each and none lost, a total is the points and 450."""

    def enter(points, day=None, **details):
        body = {"players": [players[at] for at in points], "deals": 12 * len(points), **details}
        sheet = ok(
            api.post("sheets", club=str(club.pk), game="skat", rules={"scoring": "seeger_fabian"}, **body)
        )
        seats = [{"points": own, "won": 9, "lost": 0} for own in points.values()]
        ok(api.put(f"sheets/{sheet['id']}/totals", key="paper", seats=seats))
        Sheet.objects.filter(pk=sheet["id"]).update(played_on=day or date.today())
        return sheet["id"]

    return enter
