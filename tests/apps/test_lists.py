"""Paging, filters, ETags, and the limits that the schema states."""

from uuid import uuid4

import pytest
from django.test import Client

from clubs.services import add_player
from scoring.models import Sheet
from tests.api import HEARTS, Api, refusal


@pytest.fixture(scope="module")
def schema():
    return Client().get("/api/v1/schema").json()


def resolved(schema, shape):
    return schema["components"]["schemas"][shape["$ref"].rpartition("/")[2]] if "$ref" in shape else shape


def lists(schema):
    """Each list's path, and its parameters beside those for paging."""
    for path, methods in schema["paths"].items():
        answer = methods.get("get", {}).get("responses", {}).get("200", {}).get("content", {})
        shape = resolved(schema, answer.get("application/json", {}).get("schema", {}))
        assert shape.get("type") != "array", path
        if {"count", "results"} <= shape.get("properties", {}).keys():
            query = {
                each["name"]: each["schema"] for each in methods["get"]["parameters"] if each["in"] == "query"
            }
            assert (query.pop("limit")["maximum"], query.pop("offset")["minimum"]) == (1000, 0), path
            yield path, query


def test_every_list_has_pages_and_filters_that_work(schema, address, api):
    samples = {"uuid": uuid4(), "date": "2027-01-09", "boolean": "true", "integer": 1, "string": "a"}
    practice = api.post("practice", game="skat").json()["id"]
    for path, filters in lists(schema):
        route = path[1:].replace("practice/{id}", f"practice/{practice}").replace("{id}", "<pk>")
        url = address(route)[0]
        assert filters, path
        assert refusal(api.client.get(url, {"no_such": 1})) == (400, "invalid", "no_such"), path
        for name, shape in filters.items():
            value = shape["enum"][0] if "enum" in shape else samples[shape.get("format", shape["type"])]
            assert api.client.get(url, {name: value}).status_code == 200, (path, name)


def test_every_list_and_string_in_a_body_has_a_stated_limit(schema):
    def unlimited(shape, at):
        shape = resolved(schema, shape)
        is_bounded = shape.keys() & {"maxLength", "maxItems", "enum"} or shape.get("format") in (
            "date",
            "uuid",
            "binary",
        )
        if shape.get("type") in ("string", "array") and not is_bounded:
            yield at
        inner = [
            *shape.get("anyOf", ()),
            *shape.get("oneOf", ()),
            *shape.get("allOf", ()),
            shape.get("items"),
        ]
        for name, each in [*(("", each) for each in inner if each), *shape.get("properties", {}).items()]:
            yield from unlimited(each, f"{at} {name}")

    bodies = [
        (path, body["schema"])
        for path, methods in schema["paths"].items()
        for operation in methods.values()
        for body in operation.get("requestBody", {}).get("content", {}).values()
    ]
    assert len(bodies) > 40
    assert [at for path, shape in bodies for at in unlimited(shape, path)] == []


def test_pages_hold_each_row_once_although_rows_sort_alike(api, club, table):
    made = {table().id for _sheet in range(5)}
    Sheet.objects.update(created=Sheet.objects.first().created)
    url, seen = f"/api/v1/clubs/{club.pk}/sheets?limit=2", []
    while url:
        page = api.client.get(url).json()
        url, seen = page["next"], seen + [each["id"] for each in page["results"]]
    assert seen == sorted(made)


@pytest.mark.parametrize(
    "query",
    ["limit=0", "limit=1001", "offset=-1", "game=poker", "finished=maybe", "player=7", "game=skat&game=skat"],
)
def test_a_parameter_that_makes_no_sense_is_refused(api, club, query):
    assert refusal(api.get(f"clubs/{club.pk}/sheets?{query}")) == (400, "invalid", query.partition("=")[0])


def test_filters_narrow_a_list_and_add_up(api, club, players, table):
    old, open_, other = (
        table(deals=1, played_on="2020-05-01").play(HEARTS),
        table(seats=4),
        table("thirty_one"),
    )
    for query, wanted in {
        "": [old, open_, other],
        "finished=false": [open_, other],
        "finished=false&game=skat": [open_],
        "first_day=2020-05-01&last_day=2020-05-01": [old],
        f"player={players[3]}": [open_],
    }.items():
        found = api.get(f"clubs/{club.pk}/sheets?{query}").json()["results"]
        assert {each["id"] for each in found} == {each.id for each in wanted}, query


@pytest.mark.parametrize(
    ("typed", "count"), [("özd", 1), ("ÖZDEMIR", 1), ("r (a.", 1), (".", 1), ("%", 0), ("[a", 0)]
)
def test_a_name_is_found_in_any_letter_case_and_stays_text(api, club, players, typed, count):
    add_player(club, name="Özdemir (a.D.)")
    assert api.client.get(f"/api/v1/clubs/{club.pk}/players", {"name": typed}).json()["count"] == count


def test_an_etag_saves_the_answer_until_anything_in_it_changes(api, xaver, players, table):
    sheet = table()
    known = {"if-none-match": api.get(sheet.path, **{"accept-encoding": "gzip"})["ETag"]}
    same = api.get(sheet.path, **known)
    assert (same.status_code, same.content, same["Cache-Control"]) == (304, b"", "private, no-cache")
    assert Api(xaver).get(sheet.path, **known).status_code == 404
    api.put(f"players/{players[0]}", name="Anne")
    assert api.get(sheet.path, **known).json()["standings"][0]["name"] == "Anne"


@pytest.mark.parametrize(
    "slip", [{"won": "no"}, {"won": 0}, {"matadors": "2"}, {"key": 7}, {"no_trick": ["1"]}]
)
def test_a_value_of_the_wrong_type_is_refused_and_not_guessed_at(table, slip):
    assert refusal(table().send(HEARTS | slip)) == (400, "invalid", *slip)
