"""Every route of online play, with every role."""

import re

import pytest
from django.db import transaction
from django.test import Client

from coach import urls as coach_urls
from play import urls
from play.models import Table
from tests.api import Api
from tests.play.tables import Browser, Seat

ANYONE, USER, MEMBER, KEEPER, OWNER = range(5)
SEATED = 5  # only those at that very table, whatever their role

PAGES = {
    "": {"get": ANYONE},
    "play": {"get": ANYONE},
    "play/options": {"get": ANYONE, "post": ANYONE},
    "play/join/<code>": {"get": ANYONE, "post": ANYONE},
    "play/<game>/new": {"post": ANYONE},
    "play/<game>/table": {"get": ANYONE, "post": ANYONE},
    "play/<game>/rules": {"get": ANYONE},
    "play/<game>/daily": {"get": ANYONE, "post": ANYONE},
    "play/<game>/daily/start": {"post": ANYONE},
    "play/<pk>": {"get": SEATED, "post": SEATED},
    "play/<pk>/scores": {"get": SEATED},
    "play/<pk>/review": {"get": SEATED, "post": SEATED},
    "play/<pk>/again": {"post": SEATED},
    "sheets/<pk>/online": {"get": KEEPER, "post": KEEPER},
    "sheets/<pk>/online/seats/<number>": {"post": KEEPER},
    "sheets/<pk>/offline": {"post": KEEPER},
}
ENDPOINTS = {
    "practice": {"post": ANYONE},
    "practice/join": {"post": ANYONE},
    "practice/<pk>": {"get": SEATED},
    "practice/<pk>/moves": {"post": SEATED},
    "practice/<pk>/hint": {"get": SEATED},
    "practice/<pk>/deals": {"get": SEATED},
    "practice/<pk>/sheet": {"get": SEATED},
    "practice/<pk>/again": {"post": SEATED},
    "profile": {"get": USER, "put": USER},
    "profile/tables": {"get": USER},
    "profile/dailies": {"get": USER},
    "daily/<game>": {"get": ANYONE},
    "sheets/<pk>/online": {"get": KEEPER, "post": KEEPER, "delete": KEEPER},
    "sheets/<pk>/online/seats/<number>": {"post": KEEPER},
    "practice/<pk>/review": {"get": SEATED, "post": SEATED},
}
RULES = PAGES | {f"api/v1/{route}": methods for route, methods in ENDPOINTS.items()}
ALLOWED = {200, 201, 204, 302, 400, 409}


def test_every_route_and_every_method_of_an_endpoint_has_a_rule():
    pages, endpoints = urls.pages + coach_urls.seated_pages, urls.endpoints + coach_urls.seated_endpoints
    for patterns, rules in ((pages, PAGES), (endpoints, ENDPOINTS)):
        assert {re.sub(r"<\w+:", "<", str(each.pattern)) for each in patterns} == rules.keys()
    for each, methods in zip(endpoints, ENDPOINTS.values(), strict=True):
        view = each.callback.view_class
        assert {name for name in ("get", "post", "put", "patch", "delete") if hasattr(view, name)} == set(
            methods
        )


@pytest.fixture
def address(table):
    """Fills a route with a sheet of Olga's club, at whose table a guest has the first seat."""
    sheet = table()
    links = sheet.step("online").json()["seats"]
    guest = Browser().start(links[0]["url"])

    def fill(route):
        url = route.replace("sheets/<pk>", sheet.path).replace("<pk>", guest.id).replace("<number>", "1")
        return "/" + url.replace("<game>", "skat").replace("<code>", links[1]["code"])

    fill.guest = guest
    return fill


def status_of(client, method, url):
    with transaction.atomic():
        options = {"content_type": "application/json"} if url.startswith("/api/") else {}
        response = getattr(client, method)(url, {}, **options)
        transaction.set_rollback(True)
    return 401 if response.get("Location", "").startswith("/sign-in?next=") else response.status_code


@pytest.mark.parametrize(
    ("who", "level"), [(None, ANYONE), ("xaver", USER), ("mia", MEMBER), ("karl", KEEPER), ("olga", OWNER)]
)
def test_everyone_gets_exactly_as_far_as_their_role(request, address, who, level):
    user = who and request.getfixturevalue(who)
    app = Api(user).client
    for route, methods in RULES.items():
        for method, need in methods.items():
            is_api = route.startswith("api/")
            refusal = {ANYONE: 401, USER: 404}.get(level, 403)
            if need == SEATED:
                refusal = 401 if is_api and not user else 404
            status = status_of(app if is_api else Browser(user).client, method, address(route))
            assert status in (ALLOWED if level >= need else {refusal}), (method, route)


def test_a_seat_opens_its_own_table_and_nothing_else(address):
    own, other = (address.guest.client, address.guest.seat.api.client), Browser().start()
    for route, methods in RULES.items():
        is_api = route.startswith("api/")
        for method, need in methods.items():
            url = address(route)
            if need == SEATED:
                assert status_of(own[is_api], method, url) in ALLOWED, route
                assert status_of((other.client, other.seat.api.client)[is_api], method, url) == 404, route
            elif need == USER:  # a guest has a profile too
                assert status_of(own[is_api], method, url) in ALLOWED, route
            elif need > ANYONE:
                assert status_of(own[is_api], method, url) == 401, route


def test_an_accounts_seat_token_does_not_act_for_the_account(api, olga):
    seat = Seat.open(api=api)
    assert (api.get(seat.path).status_code, seat.api.get("clubs").status_code) == (200, 401)
    assert Table.objects.get(pk=Seat.open(api=seat.api).id).chairs.get(seat=1).profile.user is None


def test_nonsense_for_an_id_or_a_token_is_refused(api):
    assert (api.get("practice/17").status_code, api.get("daily/poker").status_code) == (404, 404)
    for token in ("nonsense", "a\0b"):
        assert Api(authorization=f"Bearer {token}").get(Seat.open().path).status_code == 401


def test_a_browser_cannot_be_made_to_move_from_another_site():
    phone, forged = Browser().start(), Client(enforce_csrf_checks=True)
    forged.cookies = phone.client.cookies
    assert forged.post(phone.path, {"version": 2, "move": "p"}).status_code == 403
