import json

import pytest
from django.test import Client

from scoring.api.batch import MOST_ENTRIES
from scoring.models import Sheet
from tests.api import HEARTS, PASSED, Api, refusal


def deal(path, number, facts=HEARTS):
    return {"key": f"{path[-8:]}-{number}", "path": f"{path}/deals", "body": {"number": number, **facts}}


def statuses(api, *entries):
    results = api.post("batch", entries=entries).json()["results"]
    assert [each["key"] for each in results] == [each["key"] for each in entries]
    return [each["status"] if each["status"] < 400 else each["body"]["code"] for each in results]


def test_an_evening_without_signal_goes_up_at_once_and_a_repeat_changes_nothing(api, club, players):
    new_sheet = {"club": str(club.pk), "game": "skat", "players": [*players[:2], "$guest"]}
    queue = [
        {"key": "guest", "path": f"clubs/{club.pk}/players", "body": {"name": "Uwe", "guest": True}},
        {"key": "sheet", "path": "sheets", "body": new_sheet},
        *(deal("sheets/$sheet", number) for number in (1, 2, 3)),
        {"key": "undo", "path": "sheets/$sheet/undo", "body": {"number": 3, "revision": 1}},
        {"key": "fix", "method": "PUT", "path": "sheets/$sheet/deals/1", "body": {"revision": 1, **PASSED}},
        {"key": "close", "path": "sheets/$sheet/close"},
    ]
    assert statuses(api, *queue[:3]) == [201] * 3  # as if the connection had broken there
    assert statuses(api, *queue) == [200, 200, 200, 201, 201, 200, 200, 200]
    sheet = api.get(f"sheets/{Sheet.objects.get().pk}").json()
    assert [(row["name"], row["total"]) for row in sheet["standings"]] == [
        ("Anna", 0),
        ("Bert", 30),
        ("Uwe", 0),
    ]
    assert statuses(api, *queue) == [200] * 8
    assert api.get(f"sheets/{Sheet.objects.get().pk}").json() == sheet


def test_a_refusal_stops_its_own_sheet_and_no_other(api, table):
    taken, free = table().play(PASSED), table()
    queue = [deal(sheet.path, number) for number in (1, 2) for sheet in (taken, free)]
    assert statuses(api, *queue) == ["number_taken", 201, "skipped", 201]
    assert [len(each.sheet["deals"]) for each in (taken, free)] == [1, 2]


def test_what_builds_on_a_refused_entry_is_not_tried(api, club):
    sheet = {"key": "sheet", "path": "sheets", "body": {"club": str(club.pk), "game": "skat", "players": []}}
    queue = sheet, deal("sheets/$sheet", 1), deal("sheets/$other", 1)
    assert statuses(api, *queue) == ["table_size", "skipped", "unknown_reference"]


def test_a_step_that_had_nothing_to_do_does_nothing_when_repeated(api, table):
    sheet = table()
    seats = [{"points": 90, "won": 3, "lost": 0}] * 3
    queue = [
        {"key": "remove", "method": "DELETE", "path": f"{sheet.path}/totals"},
        {"key": "enter", "method": "PUT", "path": f"{sheet.path}/totals", "body": {"seats": seats}},
    ]
    assert statuses(api, *queue) == statuses(api, *queue) == [200, 200]
    assert sheet.column("points") == [90] * 3
    assert refusal(sheet.step("sign", key="remove")) == (409, "key_reused", "key")


@pytest.mark.parametrize(
    "path", ["batch", "tokens", "no/such/thing", "sheets/ü/deals", "sheets/\n/deals/", "../../account"]
)
def test_only_what_is_safe_to_repeat_goes_into_a_batch(api, path):
    assert statuses(api, {"key": "k", "path": path}) == ["not_in_batch"]


def test_each_entry_gets_as_far_as_it_would_alone(olga, mia, club, table):
    own, other = table(), table()
    code = Api(authorization=f"Bearer {own.step('table-code').json()['code']}")
    limited = Api(olga, scope={"club": club, "sheet": own.id})
    assert statuses(code, deal(own.path, 1), deal(other.path, 1)) == [201, "not_found"]
    assert statuses(limited, deal(own.path, 2), deal(other.path, 1)) == [201, "not_found"]
    assert statuses(Api(olga, scope={"read_only": True}), deal(other.path, 1)) == ["out_of_scope"]
    assert statuses(Api(mia), deal(other.path, 1)) == ["permission_denied"]
    assert [each["by_table"] for each in own.history] == [True, False]


def test_a_signed_in_browser_sends_a_batch_only_from_this_site(olga, table):
    browser, body = Client(enforce_csrf_checks=True), {"entries": [deal(table().path, 1)]}
    browser.force_login(olga)
    assert browser.post("/api/v1/batch", body, "application/json").status_code == 403
    browser.get("/account")
    answer = browser.post(
        "/api/v1/batch", body, "application/json", headers={"X-CSRFToken": browser.cookies["csrftoken"].value}
    )
    assert answer.json()["results"][0]["status"] == 201


def test_a_body_nested_around_the_parsers_limit_is_refused(api, table):
    entry = json.dumps({"entries": [deal(table().path, 1, {"game": "HERE"})]})
    for depth in range(800, 1000, 4):
        answer = api.client.post(
            "/api/v1/batch", entry.replace('"HERE"', "[" * depth + "]" * depth), "application/json"
        )
        assert answer.json().get("results", [{"status": answer.status_code}])[0]["status"] == 400


def test_a_queue_that_is_too_long_or_repeats_a_key_is_refused_whole(api, table):
    sheet = table()
    for entries in ([deal(sheet.path, at + 1) for at in range(MOST_ENTRIES + 1)], [deal(sheet.path, 1)] * 2):
        assert refusal(api.post("batch", entries=entries)) == (400, "invalid", "entries")
    assert sheet.sheet["deals"] == []
