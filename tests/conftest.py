"""The cast: Olga owns the club, Theo keeps its cash, Karl keeps score, Mia is a member, Xaver a rival."""

import gc
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from operator import call
from pathlib import Path
from threading import Barrier

import pytest
from django.db import connection
from django.test import Client
from django.utils import translation
from hypothesis import HealthCheck, settings

from clubs import services
from clubs.models import Role, User
from core import races
from engine.bots.levels import WARM_UPS
from tests.api import Api, Table
from tests.database import create_test_database, template
from tournaments.common import copies

BROWSER_TESTS = Path(__file__).with_name("browser")

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--all", action="store_true", help="also the browser tests and those marked slow")
    parser.addoption("--no-skips", action="store_true", help="a skipped test fails")


def pytest_ignore_collect(collection_path, config):
    """pytest does not ask about a path that the command line names."""
    if collection_path == BROWSER_TESTS and not config.getoption("--all"):
        return True
    return None


def pytest_configure(config):
    config.addinivalue_line("markers", "database: given to each test that uses the database")
    make_room_on_the_stack(config.pluginmanager.get_plugin("runner").pytest_runtest_protocol)


def make_room_on_the_stack(function):
    """Python keeps its frames in blocks of 16 kB, and gives a block back to the system whenever it is empty.

    With Django's depth of calls that happens thousands of times in a test. A function that claims a large
    frame gets a block of twice that size, and all that it calls fits into the other half.
    """
    function.__code__ = function.__code__.replace(co_stacksize=2**16)


def pytest_collection_finish():
    gc.freeze()  # the modules and the tests stay, so the collector need not look at them


def pytest_itemcollected(item):
    if {"db", "transactional_db"} & set(item.fixturenames) or item.get_closest_marker("django_db"):
        item.add_marker("database")


def pytest_collection_modifyitems(session, config, items):
    """A slow test runs with --all, or if the command line names its file."""
    if not config.getoption("--all"):
        slow = {it for it in items if it.get_closest_marker("slow") and not session.isinitpath(it.path)}
        config.hook.pytest_deselected(items=list(slow))
        items[:] = [item for item in items if item not in slow]


def pytest_sessionstart(session):
    """Before the whole suite, the bots are compiled and a database is migrated, once for all processes."""
    config = session.config
    if config.pluginmanager.has_plugin("dsession") and config.args_source is not config.ArgsSource.ARGS:
        with ProcessPoolExecutor() as pool:
            list(pool.map(call, [*WARM_UPS, template]))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.skipped and item.config.getoption("--no-skips"):
        report.outcome, report.longrepr = "failed", report.longrepr[2]
    return report


@pytest.fixture(scope="session")
def django_db_setup(request, django_test_environment):
    if connection.vendor == "sqlite":
        create_test_database()
    else:
        request.getfixturevalue("django_db_setup")  # pytest-django's own


@pytest.fixture(autouse=True)
def no_race_is_lost_alone(request, monkeypatch):
    """With one request at a time, a broken constraint is a fault, and must not pass for a conflict."""
    if "transactional_db" not in request.fixturenames and not (
        (marker := request.node.get_closest_marker("django_db")) and marker.kwargs.get("transaction")
    ):
        monkeypatch.setattr(races, "LOST_RACE", ())


@pytest.fixture(autouse=True)
def english():
    """A request in German leaves that language active in the thread, and so for the next test."""
    translation.deactivate()


@pytest.fixture(autouse=True)
def no_copy_lags(monkeypatch):
    """On a busy machine, a public file would count as slow to make, and be handed out after a change."""
    monkeypatch.setattr(copies, "SLOW", 600)


@pytest.fixture
def olga(db):
    return User.objects.create_user("Olga", password="olga's own words")


@pytest.fixture
def club(olga):
    return services.found_club(owner=olga, name="Herz Dame")


@pytest.fixture
def karl(club):
    return club.memberships.create(user=User.objects.create_user("Karl"), role=Role.SCOREKEEPER).user


@pytest.fixture
def theo(club):
    return club.memberships.create(user=User.objects.create_user("Theo"), role=Role.TREASURER).user


@pytest.fixture
def mia(club):
    return club.memberships.create(user=User.objects.create_user("Mia"), role=Role.MEMBER).user


@pytest.fixture
def xaver(db):
    user = User.objects.create_user("Xaver")
    services.found_club(owner=user, name="Pik Sieben")
    return user


@pytest.fixture
def players(club):
    names = ["Anna", "Bert", "Cleo", "Dirk", "Emma", "Finn", "Gina", "Hugo", "Ines", "Jens"]
    services.add_players(club, names, is_new=set)
    ids = dict(club.players.values_list("name", "pk"))
    return [str(ids[name]) for name in names]


@pytest.fixture
def api(olga):
    return Api(olga)


@pytest.fixture
def web(olga):
    client = Client()
    client.force_login(olga)
    return client


@pytest.fixture
def table(api, club, players):
    """Opens a sheet for the first few players."""

    def open_sheet(game="skat", seats=3, **details):
        response = api.post("sheets", club=str(club.pk), game=game, players=players[:seats], **details)
        assert response.status_code == 201, response.json()
        return Table(api, response.json()["id"])

    return open_sheet


@pytest.fixture
def at_once(olga):
    """Eight phones, each in a thread with its own database connection."""
    phones, start = [Api(olga) for _phone in range(8)], Barrier(8)

    def statuses(request):
        def tap(number):
            start.wait()
            try:
                return request(phones[number], number).status_code
            finally:
                connection.close()

        with ThreadPoolExecutor(8) as pool:
            return sorted(pool.map(tap, range(8)))

    return statuses
