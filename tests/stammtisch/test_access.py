"""Every route, with every role. A new route fails without a rule in access_rules.py, or in tests/play."""

import re
from importlib import import_module

import pytest
from django.db import transaction
from django.test import Client
from django.urls import URLResolver, get_resolver

from clubs import accounts
from clubs.services import found_club
from tests.api import HEARTS, Api, Table
from tests.play import test_access as online
from tests.stammtisch import access_rules
from tests.stammtisch.access_rules import ANYONE, AT_THE_TABLE, FIRST_ACCOUNT, KEEPER, MEMBER, OWNER, USER
from tests.tournaments.desk import Desk, ok
from tournaments.models import Series

ALLOWED = {200, 201, 202, 204, 302, 400, 409}
APPS = [
    import_module(f"tests.{app}.access_rules") for app in ("scoring", "coach", "exports", "imports", "stats")
]
ENDPOINTS = {route: rule for app in (access_rules, *APPS) for route, rule in app.ENDPOINTS.items()}
RULES = {route: rule for app in (access_rules, *APPS) for route, rule in app.PAGES.items()}
RULES |= {f"api/v1/{route}": rule for route, rule in ENDPOINTS.items()}


def routes(patterns, prefix=""):
    for pattern in patterns:
        route = prefix + re.sub(r"<\w+:", "<", str(pattern.pattern))
        if isinstance(pattern, URLResolver):
            yield from routes(pattern.url_patterns, route)
        elif route != "api/v1/":
            yield route, pattern.callback


def test_every_route_and_every_method_of_an_endpoint_has_a_rule():
    found = dict(routes(get_resolver().url_patterns))
    assert found.keys() == RULES.keys() | online.RULES.keys()
    for route, methods in (ENDPOINTS | online.ENDPOINTS).items():
        view = found[f"api/v1/{route}"].view_class
        assert {
            method for method in ("get", "post", "put", "patch", "delete") if hasattr(view, method)
        } == set(methods)


@pytest.fixture
def bodies(club, players):
    """For the routes that name the club in their body."""
    named = {"club": str(club.pk), "name": "Winter", "game": "skat"}
    return {
        "api/v1/seasons": named | {"formula": {"preset": "cup_round"}},
        "api/v1/sheets": {"club": str(club.pk), "game": "skat", "players": players[:3]},
        "api/v1/events": named,
        "api/v1/leagues": named | {"first_day": "2027-01-09", "divisions": [{"teams": ["A", "B"]}]},
    }


@pytest.fixture
def match_day(api, bodies, players):
    """The ids of a private league's match that has one of everything, and its sign-up code."""
    league = ok(api.post("leagues", **bodies["api/v1/leagues"]))
    [match] = league["divisions"][0]["matches"]
    for team, own in zip(match["teams"], (players[:4], players[4:8]), strict=True):
        api.put(f"teams/{team['id']}/line-up", players=own)
    desk = Desk(api, match["event"])
    tables = desk.seat()
    code = ok(api.put(f"{desk.path}/sign-up-link"))["code"]
    api.post(f"sign-up/{code}", name="Uwe")
    return code, {
        "leagues": league["id"],
        "events": desk.id,
        "sheets": tables[0]["sheet"],
        "series": Series.objects.get().pk,
        "teams": match["teams"][0]["id"],
        "entries": desk.get("entries")["results"][0]["id"],
        "sign-ups": desk.get("sign-ups")["results"][0]["id"],
        "rankings": desk.event["rankings"][0]["id"],
        "lots": ok(desk.post("lots", players=players[:8]))["id"],
        "penalties": ok(desk.post("penalties", player=players[0], points=1, reason="Late"))["id"],
    }


@pytest.fixture
def address(api, club, players, olga, mia, bodies, match_day):
    """Fills a route with things of Olga's club, and gives the body that names that club."""
    sheet, season = (
        Table(api, match_day[1]["sheets"]).play(HEARTS),
        ok(api.post("seasons", **bodies["api/v1/seasons"]))["id"],
    )
    published = {
        kind: ok(api.post(kind, **bodies[f"api/v1/{kind}"], public=True))["id"]
        for kind in ("seasons", "leagues")
    }
    open_to_all = Desk(
        api, ok(api.post("events", **bodies["api/v1/events"], public=True, players=players))["id"]
    )
    open_to_all.seat()
    published["events"] = open_to_all.id
    invitation, path = accounts.invite(club, role="member", inviter=olga)
    ids = match_day[1] | {
        "clubs": club.pk,
        "players": players[0],
        "members": mia.memberships.get().pk,
        "invitations": invitation.pk,
        "tokens": olga.tokens.first().pk,
        "seasons": season,
        "nominations": ok(
            api.post(f"seasons/{season}/nominations", player=players[0], day="2027-01-09", series=1)
        )["id"],
    }
    for app in APPS:
        ids |= app.more_ids(api, ids)
    codes = {
        "watch": api.put(f"{sheet.path}/watch-link").json()["url"].rpartition("/")[2],
        "table": api.post(f"{sheet.path}/table-code").json()["code"],
        "sign-up": match_day[0],
    }

    def fill(route):
        known = ids | (published if route.startswith("api/v1/public/") else {})
        url = re.sub(r"([\w-]+)/<pk>", lambda found: f"{found[1]}/{known[found[1]]}", route)
        url = re.sub(r"([\w-]+)/<code>", lambda found: f"{found[1]}/{codes[found[1]]}", url)
        url = url.replace("<number>", "1").replace("<what>", "standings").replace("join/<secret>", path[1:])
        url = url.replace("<uidb64>/<token>", "MQ/wrong")
        return f"/{url}", bodies.get(route, {})

    fill.ids = ids
    return fill


def walk(address, app, open_browser=None):
    """Each route and method with the role that it needs and its status. Being sent to sign in is a 401."""
    for route, methods in RULES.items():
        for method, need in methods.items() if open_browser or route.startswith("api/") else ():
            url, body = address(route)
            with transaction.atomic():
                if route.startswith("api/"):
                    response = getattr(app, method)(url, body, content_type="application/json")
                else:
                    response = getattr(open_browser(), method)(url)
                transaction.set_rollback(True)
            to_sign_in = response.get("Location", "").startswith("/sign-in?next=")
            lacks_workers = (route, response.status_code) == ("readyz", 503)
            yield route, method, need, 401 if to_sign_in else 200 if lacks_workers else response.status_code


@pytest.mark.parametrize(
    ("who", "level"), [(None, ANYONE), ("xaver", USER), ("mia", MEMBER), ("karl", KEEPER), ("olga", OWNER)]
)
def test_everyone_gets_exactly_as_far_as_their_role(request, address, who, level):
    user = who and request.getfixturevalue(who)

    app = Api(user).client
    if user:
        address.ids["tokens"] = user.tokens.first().pk

    def open_browser():
        browser = Client()
        if user:
            browser.force_login(user)
        return browser

    for route, method, need, status in walk(address, app, open_browser):
        refused = {ANYONE: 401, USER: 404}.get(level, 404 if need == FIRST_ACCOUNT else 403)
        assert status in (ALLOWED if level >= need else {refused}), (method, route)


def test_a_tables_code_opens_what_keeping_its_sheet_needs_and_nothing_more(address):
    scan = address("table/<code>")[0]
    app = Api(authorization=f"Bearer {scan.rpartition('/')[2]}").client

    def open_browser():
        browser = Client()
        browser.get(scan)
        return browser

    for route, method, need, status in walk(address, app, open_browser):
        if need > ANYONE:
            assert status in (ALLOWED if method in AT_THE_TABLE.get(route, ()) else {401}), (method, route)


def opened(address, user, **scope):
    """The endpoints that let a token in, with the role that each needs. The others must refuse it."""
    found = {}
    for route, method, need, status in walk(address, Api(user, scope=scope).client):
        assert status in ALLOWED | {403, 404}, (method, route)
        if status in ALLOWED and need > ANYONE:
            found[f"{method} {route.removeprefix('api/v1/')}"] = need
    for_any_token = ("get tokens/current", "delete tokens/current", "post batch", "post check")
    assert {found.pop(each) for each in for_any_token} == {USER}
    return found


def test_a_clubs_token_opens_its_club_but_not_the_account_and_lets_nobody_in(address, olga, club):
    found = opened(address, olga, club=club)
    own = {
        f"{method} {route}"
        for route, methods in ENDPOINTS.items()
        for method, need in methods.items()
        if need > USER
    }
    assert own - found.keys() == {
        *("post clubs/<pk>/invitations", "put members/<pk>", "delete members/<pk>"),
        *("post clubs/<pk>/delete", "post players/<pk>/erase", "get backups", "post backups"),
    }
    assert [each for each, need in found.items() if need == USER] == ["get clubs"]


def test_a_token_for_another_of_ones_clubs_opens_nothing_of_this_one(address, olga):
    assert opened(address, olga, club=found_club(owner=olga, name="Zweitverein")).keys() == {"get clubs"}


def test_a_token_gets_no_further_than_its_user(address, mia, club):
    assert max(opened(address, mia, club=club).values()) == MEMBER


@pytest.mark.parametrize("in_one_club", [False, True])
def test_a_read_only_token_reads_as_a_member_and_the_desks_lists(address, olga, club, in_one_club):
    found = opened(address, olga, read_only=True, club=club if in_one_club else None)
    assert {each for each in found if not each.startswith("get ")} == {"post seasons/<pk>/preview"}
    assert {
        f"get {route}" for route, rule in access_rules.ENDPOINTS.items() if rule.get("get") == MEMBER
    } < found.keys()
    assert {each for each, need in found.items() if need != MEMBER} == {
        *("get clubs", "get clubs/<pk>/members", "get entries/<pk>"),
        *(f"get events/<pk>/{part}" for part in ("entries", "money", "sign-ups")),
    }


@pytest.mark.parametrize("read_only", [False, True])
def test_a_sheets_token_reads_and_keeps_that_sheet_and_nothing_more(address, olga, club, read_only):
    found = opened(address, olga, club=club, sheet=address.ids["sheets"], read_only=read_only)
    reads = {each: need for each, need in found.items() if each.startswith("get ")}
    assert "get sheets/<pk>" in reads
    assert all(each.startswith("get sheets/<pk>") and need == MEMBER for each, need in reads.items())
    keeping = {
        f"post sheets/<pk>/{step}" for step in ("deals", "preview", "undo", "close", "confirm", "sign")
    }
    keeping |= {"put sheets/<pk>/deals/<number>", "put sheets/<pk>/totals", "delete sheets/<pk>/totals"}
    assert found.keys() - reads.keys() == (set() if read_only else keeping)


def test_a_token_for_another_sheet_of_the_club_opens_nothing_of_this_one(address, olga, club, table):
    assert opened(address, olga, club=club, sheet=table().id) == {}


def test_another_clubs_id_a_missing_id_and_nonsense_all_look_alike(xaver, table):
    paths = [table().path, "sheets/00000000-0000-4000-8000-000000000000", "sheets/17", "no/such/thing"]
    answers = [Api(xaver).get(path) for path in paths]
    assert {(response.status_code, response.text) for response in answers} == {(404, answers[0].text)}
    assert Api(xaver).get("clubs").json()["count"] == 1


def test_a_signed_in_browser_cannot_be_made_to_write_from_another_site(olga, table):
    browser, sheet = Client(enforce_csrf_checks=True), table()
    browser.force_login(olga)
    assert browser.post(sheet.page, {"key": "k", "number": 1, "declarer": "passed"}).status_code == 403
    assert browser.post(f"/api/v1/{sheet.path}/close", {}, "application/json").status_code == 403


def test_a_method_that_an_endpoint_lacks_is_a_405(api, address):
    for route in ENDPOINTS.keys() - {"schema", "docs"}:
        url = address(f"api/v1/{route}")[0]
        assert (api.client.options(url).status_code, api.client.patch(url).status_code) == (405, 405)
