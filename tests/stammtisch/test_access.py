"""Every route, with every role. A new route without a rule here fails."""

import re

import pytest
from django.db import transaction
from django.test import Client
from django.urls import URLResolver, get_resolver

from clubs import accounts
from tests.api import HEARTS, Api

ANYONE, USER, MEMBER, KEEPER, OWNER = range(5)

PAGES = {
    "": {"get": USER},
    "healthz": {"get": ANYONE},
    "language": {"post": ANYONE},
    "sign-in": {"get": ANYONE},
    "sign-out": {"post": USER},
    "join/<secret>": {"get": ANYONE},
    "watch/<code>": {"get": ANYONE},
    "account": {"get": USER, "post": USER},
    "account/password": {"get": USER, "post": USER},
    "tokens/<pk>/revoke": {"post": USER},
    "clubs/new": {"get": USER, "post": USER},
    "clubs/<pk>": {"get": MEMBER},
    "clubs/<pk>/name": {"get": OWNER, "post": OWNER},
    "clubs/<pk>/players": {"get": MEMBER, "post": KEEPER},
    "clubs/<pk>/members": {"get": OWNER, "post": OWNER},
    "clubs/<pk>/sheets": {"get": MEMBER},
    "clubs/<pk>/skat": {"get": KEEPER, "post": KEEPER},
    "clubs/<pk>/31": {"get": KEEPER, "post": KEEPER},
    "clubs/<pk>/seasons/new": {"get": OWNER, "post": OWNER},
    "players/<pk>": {"get": KEEPER, "post": KEEPER},
    "players/<pk>/remove": {"post": KEEPER},
    "members/<pk>": {"get": OWNER, "post": OWNER},
    "invitations/<pk>/withdraw": {"post": OWNER},
    "sheets/<pk>": {"get": MEMBER, "post": KEEPER},
    "sheets/<pk>/deals/<number>": {"get": MEMBER, "post": KEEPER},
    "sheets/<pk>/deals/<number>/preview": {"get": KEEPER},
    "sheets/<pk>/history": {"get": MEMBER},
    "sheets/<pk>/options": {"get": KEEPER},
    "sheets/<pk>/totals": {"get": KEEPER, "post": KEEPER},
    "sheets/<pk>/season": {"get": KEEPER, "post": KEEPER},
    **{
        f"sheets/<pk>/{step}": {"post": KEEPER}
        for step in ("undo", "totals/remove", "close", "sign", "share", "discard")
    },
    "sheets/<pk>/reopen": {"post": OWNER},
    "seasons/<pk>": {"get": MEMBER},
    "seasons/<pk>/edit": {"get": OWNER, "post": OWNER},
}
ENDPOINTS = {
    "schema": {"get": ANYONE},
    "docs": {"get": ANYONE},
    "skat/score": {"post": ANYONE},
    "clubs": {"get": USER, "post": USER},
    "clubs/<pk>": {"get": MEMBER, "put": OWNER},
    "clubs/<pk>/players": {"get": MEMBER, "post": KEEPER},
    "clubs/<pk>/members": {"get": OWNER},
    "clubs/<pk>/invitations": {"get": OWNER, "post": OWNER},
    "clubs/<pk>/sheets": {"get": MEMBER},
    "clubs/<pk>/seasons": {"get": MEMBER},
    "players/<pk>": {"get": MEMBER, "put": KEEPER, "delete": KEEPER},
    "members/<pk>": {"put": OWNER, "delete": OWNER},
    "invitations/accept": {"post": USER},
    "invitations/<pk>": {"delete": OWNER},
    "sheets": {"post": KEEPER},
    "sheets/<pk>": {"get": MEMBER, "delete": KEEPER},
    "sheets/<pk>/deals/<number>": {"get": MEMBER, "put": KEEPER},
    "sheets/<pk>/history": {"get": MEMBER},
    "sheets/<pk>/totals": {"put": KEEPER, "delete": KEEPER},
    "sheets/<pk>/watch-link": {"put": KEEPER, "delete": KEEPER},
    "sheets/<pk>/season": {"get": MEMBER, "put": KEEPER},
    **{f"sheets/<pk>/{step}": {"post": KEEPER} for step in ("deals", "undo", "close", "sign")},
    "sheets/<pk>/reopen": {"post": OWNER},
    "seasons": {"post": OWNER},
    "seasons/<pk>": {"get": MEMBER, "put": OWNER},
    "seasons/<pk>/sheets": {"get": MEMBER},
}
RULES = PAGES | {f"api/v1/{route}": methods for route, methods in ENDPOINTS.items()}


def routes(patterns, prefix=""):
    for pattern in patterns:
        route = prefix + re.sub(r"<\w+:", "<", str(pattern.pattern))
        if isinstance(pattern, URLResolver):
            yield from routes(pattern.url_patterns, route)
        elif route != "api/v1/":
            yield route, pattern.callback


def test_every_route_and_every_method_of_an_endpoint_has_a_rule():
    found = dict(routes(get_resolver().url_patterns))
    assert found.keys() == RULES.keys()
    for route, methods in ENDPOINTS.items():
        view = found[f"api/v1/{route}"].view_class
        assert {
            method for method in ("get", "post", "put", "patch", "delete") if hasattr(view, method)
        } == set(methods)


@pytest.fixture
def address(api, club, players, table, olga, mia):
    """Fills a route with things of Olga's club, and gives the body that names that club."""
    season = {"club": str(club.pk), "name": "Winter", "game": "skat", "formula": {"method": "sum"}}
    sheet = table().play(HEARTS)
    invitation, path = accounts.invite(club, role="member", inviter=olga)
    ids = {
        "clubs": club.pk,
        "players": players[0],
        "members": mia.memberships.get().pk,
        "invitations": invitation.pk,
        "tokens": olga.tokens.get().pk,
        "sheets": sheet.id,
        "seasons": api.post("seasons", **season).json()["id"],
    }
    code = api.put(f"{sheet.path}/watch-link").json()["url"].rpartition("/")[2]
    bodies = {
        "api/v1/seasons": season,
        "api/v1/sheets": {"club": str(club.pk), "game": "skat", "players": players[:3]},
    }

    def fill(route):
        url = re.sub(r"(\w+)/<pk>", lambda found: f"{found[1]}/{ids[found[1]]}", route)
        url = url.replace("<number>", "1").replace("<code>", code).replace("join/<secret>", path[1:])
        return f"/{url}", bodies.get(route, {})

    return fill


@pytest.mark.parametrize(
    ("who", "level"), [(None, ANYONE), ("xaver", USER), ("mia", MEMBER), ("karl", KEEPER), ("olga", OWNER)]
)
def test_everyone_gets_exactly_as_far_as_their_role(request, address, who, level):
    user = who and request.getfixturevalue(who)
    app = Api(user).client
    for route, methods in RULES.items():
        for method, need in methods.items():
            url, body = address(route)
            with transaction.atomic():
                if route.startswith("api/"):
                    response = getattr(app, method)(url, body, content_type="application/json")
                else:
                    browser = Client()
                    if user:
                        browser.force_login(user)
                    response = getattr(browser, method)(url)
                transaction.set_rollback(True)
            status = response.status_code
            if response.get("Location", "").startswith("/sign-in?next="):
                status = 401
            allowed = (
                {200, 201, 204, 302, 400, 409}
                if level >= need
                else {{ANYONE: 401, USER: 404}.get(level, 403)}
            )
            assert status in allowed, (method, route)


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
