"""Every route, with every role. A new route fails without a rule in an access_rules.py."""

import re
from copy import deepcopy
from typing import NamedTuple

import pytest
from django.db import transaction
from django.test import Client
from django.urls import URLResolver, get_resolver

from clubs import accounts
from clubs.services import found_club
from tests.api import HEARTS, Api, Table
from tests.backups import access_rules as backups
from tests.coach import access_rules as coach
from tests.course import access_rules as course
from tests.desktop import access_rules as desktop
from tests.exports import access_rules as exports
from tests.federation import access_rules as federation
from tests.federation.scenes import app_with, browser_with
from tests.imports import access_rules as imports
from tests.manual import access_rules as manual
from tests.photos import access_rules as photos
from tests.play import access_rules as play
from tests.play.tables import Browser
from tests.publishing import access_rules as publishing
from tests.scoring import access_rules as scoring
from tests.stammtisch import access_rules
from tests.stammtisch.access_rules import (
    ANYONE,
    FIRST_ACCOUNT,
    GUEST,
    KEEPER,
    MEMBER,
    OWNER,
    SEATED,
    TREASURER,
    USER,
)
from tests.stats import access_rules as stats
from tests.tournaments import cash_access_rules as cash
from tests.tournaments import event_access_rules as events
from tests.tournaments import season_access_rules as seasons
from tests.tournaments.desk import Desk, ok
from tournaments.models import Series

ALLOWED = {200, 201, 202, 204, 302, 400, 409}
APPS = (
    access_rules,
    backups,
    desktop,
    scoring,
    events,
    seasons,
    federation,
    cash,
    play,
    coach,
    course,
    exports,
    imports,
    photos,
    stats,
    manual,
    publishing,
)
ENDPOINTS = {route: rule for app in APPS for route, rule in app.ENDPOINTS.items()}
RULES = {route: rule for app in APPS for route, rule in app.PAGES.items()}
RULES |= {f"api/v1/{route}": rule for route, rule in ENDPOINTS.items()}
# Each role's level, and who of the standing cast has it.
ROLES = {
    "stranger": (ANYONE, None),
    "guest": (GUEST, None),
    "table_code": (ANYONE, None),
    "member": (MEMBER, "mia"),
    "scorekeeper": (KEEPER, "karl"),
    "treasurer": (TREASURER, "theo"),
    "owner": (OWNER, "olga"),
    "another_clubs_owner": (USER, "xaver"),
}
QUICK_ROLES = ("stranger",)  # a walk through all routes takes seconds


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
def bodies(club, players):
    """For the routes that name the club in their body."""
    named = {"club": str(club.pk), "name": "Winter", "game": "skat"}
    return {
        "api/v1/seasons": named | {"formula": {"preset": "cup_round"}},
        "api/v1/sheets": {"club": str(club.pk), "game": "skat", "players": players[:3]},
        "api/v1/events": named,
        "api/v1/leagues": named
        | {
            "first_day": "2027-01-09",
            "hosted": True,
            "divisions": [{"teams": ["A", "B"]}, {"teams": ["C", "D"]}],
        },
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
    for app in (each for each in APPS if hasattr(each, "more_ids")):
        ids |= app.more_ids(api, ids)
    codes = {
        "watch": api.put(f"{sheet.path}/watch-link").json()["url"].rpartition("/")[2],
        "table": api.post(f"{sheet.path}/table-code").json()["code"],
        "sign-up": match_day[0],
        "link": ids["link"],
        "shared": ids["shared"],
        "shared-reviews": ids["shared-reviews"],
    }

    def fill(route):
        known = ids | (published if route.startswith("api/v1/public/") or route.endswith("/embed") else {})
        url = re.sub(r"([\w-]+)/<pk>", lambda found: f"{found[1]}/{known[found[1]]}", route)
        url = re.sub(r"([\w-]+)/<code>", lambda found: f"{found[1]}/{codes[found[1]]}", url)
        url = url.replace("<number>", "1").replace("<what>", "standings").replace("join/<secret>", path[1:])
        url = url.replace("<uidb64>/<token>", "MQ/wrong").replace("<game>", "skat").replace("<year>", "2026")
        url = url.replace("<topic>", "rules").replace("<picture>", "sheet")
        return f"/{url}", bodies.get(route, {})

    fill.ids, fill.codes = ids, codes
    return fill


@pytest.fixture
def guest(address, api):
    """Has the first seat at the sheet of `address`, which now plays online. The second is free."""
    sheet = Table(api, address.ids["sheets"])
    ok(sheet.undo())
    first, second, *_others = ok(sheet.step("online"))["seats"]
    sheet.play(HEARTS)
    guest = Browser().start(first["url"])
    address.ids.update(play=guest.id, practice=guest.id)
    address.codes["join"] = second["code"]
    return guest


class Visitor(NamedTuple):
    app: Client
    browser: Client | None = None


def arrive(role, user, address, guest):
    if role == "guest":
        return Visitor(guest.seat.api.client, guest.client)
    browser = Browser(user).client
    if role == "table_code":
        browser.get(address("table/<code>")[0])
        return Visitor(Api(authorization=f"Bearer {address.codes['table']}").client, browser)
    app = Api(user).client
    if user:
        address.ids["tokens"] = user.tokens.first().pk
    return Visitor(app, browser)


def status_of(client, method, url, body):
    """Leaves the database and the cookies as they were. Being sent to sign in is a 401."""
    cookies = deepcopy(client.cookies)
    options = {"data": body, "content_type": "application/json"} if url.startswith("/api/") else {}
    with transaction.atomic():
        response = getattr(client, method)(url, **options)
        transaction.set_rollback(True)
    client.cookies = cookies
    if (url, response.status_code) == ("/readyz", 503):  # no worker runs here
        return 200
    return 401 if response.get("Location", "").startswith("/sign-in?next=") else response.status_code


def walk(address, visitor, rules=RULES):
    """Each route and method, with the role that it needs and its status."""
    for route, methods in rules.items():
        if client := visitor.app if route.startswith("api/") else visitor.browser:
            for method, need in methods.items():
                yield route, method, need, status_of(client, method, *address(route))


def expected(role, route, method, need):
    level, is_api = ROLES[role][0], route.startswith("api/")
    if need == ANYONE and is_api and role in ("guest", "table_code"):
        # Even an open endpoint refuses a token that is not meant for it.
        takes_seats = route.removeprefix("api/v1/") in play.ENDPOINTS | coach.ENDPOINTS
        return ALLOWED if role == "guest" and takes_seats else {401}
    if level >= need or (role, need) == ("guest", SEATED):
        return ALLOWED
    if role == "table_code" and method in scoring.AT_THE_TABLE.get(route, ()):
        return ALLOWED
    if level < USER:
        return {404 if need == SEATED and not is_api else 401}
    return {404 if level == USER or need in (SEATED, FIRST_ACCOUNT) else 403}


@pytest.mark.parametrize(
    "role", [pytest.param(role, marks=[pytest.mark.slow] * (role not in QUICK_ROLES)) for role in ROLES]
)
def test_everyone_gets_exactly_as_far_as_their_role(request, address, guest, role):
    who = ROLES[role][1]
    visitor = arrive(role, who and request.getfixturevalue(who), address, guest)
    unexpected = [
        f"{method} /{route} answers {status}"
        for route, method, need, status in walk(address, visitor)
        if status not in expected(role, route, method, need)
    ]
    assert not unexpected, "\n".join(unexpected)


@pytest.mark.slow
@pytest.mark.parametrize("job", federation.JOBS)
def test_whoever_acts_for_a_team_a_match_or_a_member_club_gets_exactly_that_far(
    api, address, guest, xaver, job
):
    link = federation.link_for(job, api, address.ids, xaver)
    visitor = (
        Visitor(app_with(link).client, browser_with(link)) if link else arrive(job, xaver, address, guest)
    )
    visitor.browser.get(address("sheets/<pk>/open")[0])
    walked = [each for each in walk(address, visitor) if each[2] > USER]
    assert {status for *_asked, status in walked} <= ALLOWED | {401, 403, 404}
    opened = {(route, method) for route, method, _need, status in walked if status in ALLOWED}
    assert opened == federation.JOBS[job]


@pytest.mark.slow
def test_a_seat_opens_no_other_table(address, guest):
    other = Browser().start()
    seated = {route: rule for route, rule in RULES.items() if SEATED in rule.values()}
    walked = walk(address, Visitor(other.seat.api.client, other.client), seated)
    assert {status for *_asked, status in walked} == {404}


@pytest.fixture
def opened(address, guest):
    """The endpoints that let a limited token in, with the role that each needs. The others must refuse it."""

    def walk_with_token(user, **scope):
        # Seated, so that only the token's limits keep it from the online table.
        ok(Api(user).post("practice/join", code=address.codes["join"]))
        found = {}
        for route, method, need, status in walk(address, Visitor(Api(user, scope=scope).client)):
            assert status in ALLOWED | {403, 404}, (method, route)
            if status in ALLOWED and (need > ANYONE or method != "get"):
                found[f"{method} {route.removeprefix('api/v1/')}"] = need
        for_any_token = ("get tokens/current", "delete tokens/current", "post batch", "post check")
        assert {found.pop(each) for each in for_any_token} == {USER}
        assert found.pop("post skat/score") == ANYONE
        assert set(found.values()) <= {USER, MEMBER, KEEPER, TREASURER, OWNER}
        return found

    return walk_with_token


@pytest.mark.slow
def test_a_clubs_token_opens_its_club_but_not_the_account_and_lets_nobody_in(opened, olga, club):
    found = opened(olga, club=club)
    own = {
        f"{method} {route}"
        for route, methods in ENDPOINTS.items()
        for method, need in methods.items()
        if need > USER and need != SEATED
    }
    assert own - found.keys() == {
        *("post clubs/<pk>/invitations", "put members/<pk>", "delete members/<pk>"),
        *("post clubs/<pk>/delete", "post players/<pk>/erase", "get backups", "post backups"),
        *("get host/notices", "put host/notices"),
        "put member-clubs/<pk>/connection",
        *("post duplicates/<pk>/entry", "delete duplicates/<pk>/entry", "post duplicates/<pk>/seat"),
    }
    assert [each for each, need in found.items() if need == USER] == ["get clubs"]


@pytest.mark.slow
def test_a_token_for_another_of_ones_clubs_opens_nothing_of_this_one(opened, olga):
    assert opened(olga, club=found_club(owner=olga, name="Zweitverein")).keys() == {"get clubs"}


@pytest.mark.slow
def test_a_token_gets_no_further_than_its_user(opened, mia, club):
    assert max(opened(mia, club=club).values()) == MEMBER


@pytest.mark.slow
@pytest.mark.parametrize("in_one_club", [False, True])
def test_a_read_only_token_reads_as_a_member_and_the_desks_lists(opened, olga, club, in_one_club):
    found = opened(olga, read_only=True, club=club if in_one_club else None)
    assert {each for each in found if not each.startswith("get ")} == {"post seasons/<pk>/preview"}
    assert {f"get {route}" for route, rule in ENDPOINTS.items() if rule.get("get") == MEMBER} < found.keys()
    assert {each for each, need in found.items() if need != MEMBER} == {
        *("get clubs", "get clubs/<pk>/members", "get entries/<pk>", "get sheets/<pk>/lists"),
        *(f"get events/<pk>/{part}" for part in ("entries", "money", "sign-ups")),
        *(f"get events/<pk>/{part}" for part in ("payments", "history", "overturned")),
    }


@pytest.mark.slow
@pytest.mark.parametrize("read_only", [False, True])
def test_a_sheets_token_reads_and_keeps_that_sheet_and_nothing_more(opened, address, olga, club, read_only):
    found = opened(olga, club=club, sheet=address.ids["sheets"], read_only=read_only)
    reads = {each: need for each, need in found.items() if each.startswith("get ")}
    assert "get sheets/<pk>" in reads
    assert all(each.startswith("get sheets/<pk>") and need == MEMBER for each, need in reads.items())
    keeping = {
        f"post sheets/<pk>/{step}" for step in ("deals", "preview", "undo", "close", "confirm", "sign")
    } | {f"post sheets/<pk>/{step}" for step in ("waiting", "line-up", "line-up/undo")}
    keeping |= {"put sheets/<pk>/deals/<number>", "put sheets/<pk>/totals", "delete sheets/<pk>/totals"}
    assert found.keys() - reads.keys() == (set() if read_only else keeping)


@pytest.mark.slow
def test_a_token_for_another_sheet_of_the_club_opens_nothing_of_this_one(opened, olga, club, table):
    assert opened(olga, club=club, sheet=table().id) == {}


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


@pytest.mark.slow
def test_a_method_that_an_endpoint_lacks_is_a_405(api, address, guest):
    for route in ENDPOINTS.keys() - {"schema", "docs"}:
        url = address(f"api/v1/{route}")[0]
        assert (api.client.options(url).status_code, api.client.patch(url).status_code) == (405, 405)
