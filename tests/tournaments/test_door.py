import pytest
from django.core.cache import cache
from django.test import Client
from pytest_django.asserts import assertContains

from clubs.services import add_player
from tests.api import Api, refusal
from tests.tournaments.desk import ok
from tournaments.limits import SIGN_UPS


def test_the_same_player_checked_in_twice_is_one_entry(event, field):
    [player] = field(1)
    desk = event([player, player])
    again = [desk.post("entries", player=player), desk.post("entries", name="  p01 ")]
    assert [(each.status_code, each.json()["number"]) for each in again] == [(200, 1), (200, 1)]
    assert len(desk.rows) == 1


def test_a_typed_name_gives_a_guest_and_a_start_number_once(event, field, web, club):
    desk = event(field(2), fees={"entry": 1000})
    for _tap in range(2):
        response = web.post(
            f"{desk.page}/check-in", {"key": "k", "name": "Łukasz Öz", "paid": "on"}, follow=True
        )
        assertContains(response, "Łukasz Öz has start number 3.")
    assert club.players.get(guest=True).name == "Łukasz Öz"
    assert desk.money["cash"] == 1000


def test_a_second_man_of_the_same_name_is_asked_about_and_then_gets_his_own_number(event, web):
    desk, typed = event(), {"name": "Hans Müller"}
    web.post(f"{desk.page}/check-in", typed | {"key": "1"})
    asked = web.post(f"{desk.page}/check-in", typed | {"key": "2"})
    assertContains(asked, "already here, with start number 1", status_code=409)
    assertContains(asked, 'value="Hans Müller"', status_code=409)
    web.post(f"{desk.page}/check-in", typed | {"key": "2", "another": "on"})
    assert [(row["number"], row["name"]) for row in desk.rows.values()] == [
        (1, "Hans Müller"),
        (2, "Hans Müller (2)"),
    ]


def test_a_name_that_two_members_share_is_never_guessed(event, club):
    first, second = (str(add_player(club, name="Hans Müller").pk) for _ in range(2))
    desk = event()
    assert refusal(desk.post("entries", name="hans müller")) == (409, "namesakes", "name")
    assert [ok(desk.post("entries", name=f"Hans Müller ({at})"))["player"] for at in (2, 1)] == [
        second,
        first,
    ]


def test_ticked_members_come_in_together(event, field, web):
    players, desk = field(5), event()
    assertContains(
        web.post(f"{desk.page}/check-in", {"key": "k", "players": players[:3]}, follow=True),
        "3 players are here",
    )
    assert list(desk.rows) == players[:3]


def test_a_check_in_can_be_taken_back_until_the_player_has_paid_or_sat(event, field, api):
    a, b, c, *_ = players = field(6)
    desk = event(players)
    assert api.delete(desk.entry(a)).status_code == 204
    ok(api.put(desk.entry(b), entry_paid=500))
    assert refusal(api.delete(desk.entry(b)))[1] == "has_paid"
    desk.seat()
    assert refusal(api.delete(desk.entry(c)))[1] == "has_played"


def test_a_stranger_signs_up_by_the_link_and_becomes_a_player_only_at_the_desk(event, api, club):
    desk = event()
    link = ok(api.put(f"{desk.path}/sign-up-link"))
    assertContains(
        Client().post(link["url"], {"name": "Uwe Fremd", "home_club": "Pik"}, follow=True),
        "Uwe Fremd is on the list",
    )
    for name in ("Uwe  Fremd", "Ute Fern"):
        assert Api().post(f"sign-up/{link['code']}", name=name, home_club="Pik").status_code == 204
    ute, uwe = desk.get("sign-ups")["results"]
    assert not club.players.exists()
    ok(desk.post("entries", sign_up=uwe["id"]))
    ok(desk.post("entries", name=ute["name"].lower()))
    assert desk.get("sign-ups")["count"] == 0
    assert [(each.name.lower(), each.home_club, each.guest) for each in club.players.order_by("created")] == [
        ("uwe fremd", "Pik", True),
        ("ute fern", "Pik", True),
    ]
    api.delete(f"{desk.path}/sign-up-link")
    assert Client().get(link["url"]).status_code == 404


def test_signing_up_is_rate_limited_on_the_page_and_in_the_api_together(event, api, monkeypatch):
    monkeypatch.setattr(SIGN_UPS, "most", 2)
    cache.clear()
    link = ok(api.put(f"{event().path}/sign-up-link"))
    assert [Api().post(f"sign-up/{link['code']}", name=name).status_code for name in "ABC"] == [204, 204, 429]
    assertContains(Client().post(link["url"], {"name": "Dora"}), 'value="Dora"', status_code=429)
    cache.clear()


def test_paying_at_the_door_is_recorded_for_one_who_was_entered_beforehand(event, field):
    [player] = field(1)
    desk = event([player], fees={"entry": 1000})
    assert ok(desk.post("entries", player=player, paid=True))["entry_paid"] == 1000


@pytest.mark.parametrize("typed", ["Juergen Mueller", "Müller, Jürgen", "jurgen muller"])
def test_another_spelling_of_a_known_name_is_asked_about(event, club, web, typed):
    known = add_player(club, name="Jürgen Müller")
    desk = event()
    asked = web.post(f"{desk.page}/check-in", {"key": "k", "name": typed})
    assertContains(asked, 'name="pick" value="Jürgen Müller"', status_code=409)
    web.post(f"{desk.page}/check-in", {"key": "k", "name": typed, "pick": "Jürgen Müller"})
    assert (list(desk.rows), club.players.count()) == ([str(known.pk)], 1)


def test_last_times_guests_can_be_tapped_and_other_guests_cannot(event, field, web):
    [member], [regular, stranger] = field(1), field(2, guest=True)
    event([regular], name="Friday")
    event([stranger], name="Open")
    offered = web.get(f"{event(name='Friday').page}/check-in").context["members"]
    assert [str(each.pk) for each in offered] == [member, regular]


def test_a_tick_that_is_sent_again_does_not_bring_back_who_has_left(api, club, players, web):
    event = api.post("events", club=str(club.pk), name="Cup", game="skat").json()["id"]
    tick = {"key": "k", "players": players[0]}
    web.post(f"/events/{event}/check-in", tick)
    [entry] = api.get(f"events/{event}/entries").json()["results"]
    api.put(f"entries/{entry['id']}", status="left")
    assert web.post(f"/events/{event}/check-in", tick).status_code == 302
    assert api.get(f"entries/{entry['id']}").json()["status"] == "left"
