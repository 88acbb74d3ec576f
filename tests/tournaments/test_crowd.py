"""Pages that are made once for all who follow them."""

import gzip
import re

import pytest
from django.core.cache import caches
from django.test import Client

from tests.api import HEARTS, Table
from tests.tournaments.desk import Desk, ok
from tournaments.models import Event
from tournaments.views import crowd


@pytest.fixture
def desk(api, club, players, monkeypatch):
    caches["pages"].clear()
    monkeypatch.setattr(crowd, "FRESH", 600)
    monkeypatch.setattr(crowd, "TRUSTED", 600)
    club.players.filter(name="Anna").update(public_name="A. B.")
    event = api.post("events", club=str(club.pk), name="Cup", game="skat", players=players[:3], public=True)
    return Desk(api, ok(event)["id"])


def phone(user=None, language="en"):
    client = Client(headers={"Accept-Encoding": "gzip", "Accept-Language": language})
    if user:
        client.force_login(user)
    return client


def look(client, desk, query=""):
    return gzip.decompress(client.get(f"/events/{desk.id}{query}").content).decode()


def version(page):
    return re.search(r'data-version="(.*?)"', page)[1]


def test_while_one_phone_polls_the_next_needs_no_database(desk, django_assert_num_queries):
    page = look(phone(), desk, "?seen=0")
    with django_assert_num_queries(0):
        assert look(phone(), desk, "?seen=0") == page
        same = phone().get(f"/events/{desk.id}?seen={version(page)}")
    assert (same.status_code, "default-src 'self'" in same.headers["Content-Security-Policy"]) == (204, True)


def test_a_lone_look_and_the_desk_are_never_behind(api, desk, olga):
    sheet = Table(api, desk.seat()[0]["sheet"])
    before = look(phone(), desk)
    sheet.play(HEARTS)
    after = look(phone(), desk)
    assert version(before) != version(after)
    look(phone(olga), desk, "?seen=0")
    sheet.play(HEARTS | {"declarer": 2})
    assert version(look(phone(olga), desk, "?seen=0")) != version(after)


def test_members_strangers_and_languages_get_pages_of_their_own(desk, mia, xaver):
    inside, outside, stranger = (look(phone(user), desk, "?seen=0") for user in (mia, xaver, None))
    assert ["Anna" in page for page in (inside, outside, stranger)] == [True, False, False]
    assert ("Mia" in inside, "data-user" in inside) == (False, False)
    assert "csrfmiddlewaretoken" not in inside + stranger
    assert 'lang="de"' in look(phone(language="de"), desk, "?seen=0")[:50]


@pytest.mark.parametrize("part", ["", "/seating", "/projector"])
def test_a_page_that_is_private_again_cannot_be_opened_while_others_poll_it(desk, xaver, part):
    for user in (None, xaver):
        look(phone(user), desk, f"{part}?seen=0")
    desk.change(public=False)
    assert [phone(user).get(desk.page + part).status_code for user in (None, xaver)] == [302, 404]


def test_a_snapshot_that_stays_fresh_on_a_slow_machine_does_not_keep_its_page_public(desk, monkeypatch):
    monkeypatch.setattr(crowd, "TRUSTED", 0)
    look(phone(), desk, "?seen=0")
    desk.change(public=False)
    assert phone().get(f"{desk.page}?seen=0").status_code == 302


def test_the_polls_of_members_open_nothing_to_a_stranger_or_to_one_who_has_left(desk, mia):
    desk.change(public=False)
    member = phone(mia)
    assert "Anna" in look(member, desk, "?seen=0")
    assert phone().get(f"{desk.page}?seen=0").status_code == 302
    mia.memberships.all().delete()
    assert member.get(f"{desk.page}?seen=0").status_code == 404


@pytest.mark.parametrize("finished", [False, True])
def test_a_new_public_name_reaches_a_page_that_is_open(api, desk, players, finished):
    Event.objects.update(finished=finished)
    seen = version(look(phone(), desk))
    ok(api.put(f"players/{players[0]}", name="Anna", public_name="Anni"))
    assert "Anni" in look(phone(), desk, f"?seen={seen}")
