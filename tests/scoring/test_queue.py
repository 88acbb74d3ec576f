"""Entries that waited on a phone, and the files that let it work without the server."""

import re
import time
from pathlib import Path
from urllib.parse import urljoin

import pytest
from django.test import Client
from pytest_django.asserts import assertContains, assertNotContains

from scoring.models import Sheet
from scoring.offline.release import fingerprint, kept, shell_files
from scoring.services.seats import reseat
from tests.api import HEARTS, PASSED

TAPS = {"key": "a1", "edition": 5, "number": 1, "declarer": 2, "game": "hearts", "matadors": 2, "won": "yes"}


@pytest.fixture
def send(web):
    return lambda sheet, **changes: web.post(f"{sheet.page}/queue", TAPS | changes).json()


def scores(sheet):
    return [deal["score"] for deal in sheet.sheet["deals"]]


def test_the_latest_edition_counts_in_whatever_order_they_arrive(send, table):
    sheet = table()
    for edition, matadors, score in ((5, 2, 30), (5, 2, 30), (10, 3, 40), (9, 4, 40), (11, 2, 30)):
        assert send(sheet, edition=edition, matadors=matadors) == {
            "state": "saved",
            "version": sheet.sheet["version"],
        }
        assert scores(sheet) == [score]


def test_a_repeat_does_not_bring_back_what_the_desk_has_undone(send, table):
    sheet = table()
    send(sheet)
    sheet.step("undo", number=1, revision=1, key="desk")
    assert send(sheet)["state"] == send(sheet, edition=6, withdrawn=True)["state"] == "saved"
    assert scores(sheet) == []


def test_taking_back_removes_ones_own_deal_and_never_anothers(send, table):
    own, other = table(), table().play(HEARTS)
    send(own)
    for sheet in (own, other, own):
        assert send(sheet, edition=6, withdrawn=True)["state"] == "saved"
    assert (scores(own), scores(other)) == ([], [30])


def test_mending_does_not_overwrite_the_desks_correction_unasked(send, table):
    sheet = table()
    send(sheet)
    sheet.correct(1, PASSED)
    assert [send(sheet, edition=edition, matadors=edition - 4)["state"] for edition in (6, 7)] == [
        "conflict"
    ] * 2
    assert (scores(sheet), sheet.sheet["waiting"]) == ([0], 1)
    sheet.step("line-up", key="k", version=sheet.sheet["version"], order=["w1"])
    assert send(sheet, edition=7, matadors=3)["state"] == "saved"
    assert scores(sheet) == [40]


@pytest.mark.parametrize(
    ("game", "theirs", "mine", "state"),
    [
        ("skat", HEARTS | {"points": 75, "bid": 18}, {}, "saved"),
        ("skat", HEARTS | {"matadors": -2}, {}, "conflict"),
        ("skat", HEARTS | {"declarer": 1}, {}, "conflict"),
        ("thirty_one", {"knocker": 1, "hands": [25, 20, 28]}, {"knocker": 1, "lowest": 2}, "saved"),
        ("thirty_one", {"knocker": 3, "lowest": [2]}, {"knocker": 1, "lowest": 2}, "conflict"),
    ],
)
def test_two_accounts_of_a_deal_agree_if_only_their_detail_differs(send, table, game, theirs, mine, state):
    sheet = table(game).play(theirs)
    assert send(sheet, edition=time.time_ns() // 10**6, **mine)["state"] == state
    assert [line["action"] for line in sheet.history] == ["entered", *["handed_in"] * (state == "conflict")]


def test_a_signed_sheet_keeps_its_deal_and_says_why(send, table):
    sheet = table(deals=1).play(PASSED)
    sheet.step("sign")
    for answer in (send(sheet), send(sheet, number=2)):
        assert (answer["state"], answer["code"], scores(sheet)) == ("refused", "signed", [0])


def test_an_entry_is_not_booked_to_whoever_has_taken_the_seat_since(send, web, table, olga, players):
    sheet = table()
    seating = web.get(sheet.page).context["start"]["seating"]
    reseat(Sheet.objects.get(), author=olga, players=players[3:6], length=9)
    assert send(sheet, seating=seating)["code"] == "reseated"
    assert send(sheet, seating=web.get(sheet.page).context["start"]["seating"])["state"] == "saved"


@pytest.mark.parametrize(
    "bad", [{"key": "a:v9"}, {"edition": 10**15}, {"number": 0}, {"points": "x"}, {"playing": 4}]
)
def test_nonsense_is_refused(web, table, bad):
    sheet = table()
    assert web.post(f"{sheet.page}/queue", TAPS | bad).status_code == 400
    assert scores(sheet) == []


def test_what_a_browser_may_store_is_the_same_for_everybody(web, table):
    page = table().page
    assert "no-store" in web.get(page)["Cache-Control"]
    for response in (web.get(page, headers={"X-Shell": "1"}), web.get("/offline")):
        assert response.content == Client().get("/offline").content
        assert "Cookie" not in response.get("Vary", "")
        assertNotContains(response, "data-user")


def test_the_shell_lists_every_file_that_a_sheet_loads(web, table):
    wanted = set(re.findall(r'"(/kept/[^"]+/(?:core|scoring|play)/[^"]+)"', web.get(table().page).text))
    for script in shell_files():
        imported = re.findall(r'(?:from |import\()"(\..+?)"', web.get(script).text)
        wanted |= {urljoin(script, name) for name in imported}
    assert kept("scoring/offline/sheet.js") in wanted
    assert wanted <= set(shell_files())


def test_a_change_to_the_shared_tags_is_a_new_release(monkeypatch):
    """They write part of a sheet's page, of which phones keep a copy."""
    before, read = fingerprint(), Path.read_bytes
    monkeypatch.setattr(Path, "read_bytes", lambda path: read(path) + b" " * (path.name == "markup.py"))
    assert fingerprint.__wrapped__() != before


def test_only_this_releases_files_are_kept_for_good(client):
    assert "immutable" in client.get(kept("core/page.js"))["Cache-Control"]
    assert client.get("/kept/0-en/core/page.js")["Cache-Control"] == "no-store"
    assertContains(client.get("/kept/0-de/scoring/offline/words.js"), "Spiel {number}")
    for path in ("0-en/../settings.py", "0-xx/core/page.js", "0-en/tables/values-30.5.js", "0"):
        assert client.get(f"/kept/{path}").status_code == 404
