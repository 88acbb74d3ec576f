"""Another game among friends, and having a seat back in another browser."""

from play import dealing
from play.models import OnlineTable, PlayedDeal, Profile
from play.services import tables
from tests.api import Api, refusal
from tests.play.tables import (
    Browser,
    Seat,
    let_bots_move,
    pass_time,
    play_on,
    two_browsers,
    two_friends,
    words,
)


def after_a_match():
    typed = {"name": "Anna", "level": "club", "preset": "bus", "lives": 1, "seat_2": "friend"}
    anna, bert = Browser().start("/play/31/table", **typed), Browser()
    bert.start(f"/play/join/{OnlineTable.objects.get().code}", name="Bert")
    bert.move("knock")
    anna.move("stand")
    return anna, bert


def test_the_friend_is_asked_for_another_game_and_the_table_waits_for_her():
    anna, bert = after_a_match()
    seen = f"?seen={OnlineTable.objects.get().version}"
    assert bert.client.get(bert.path + seen)["X-Wait"]
    anna.start(f"{bert.path}/again")
    pass_time(anna.id, hours=1, silent=[2])
    assert "The table waits for Bert" in anna.page()
    let_bots_move(anna.id)
    assert (OnlineTable.objects.get(pk=anna.id).shuffles, anna.seat.state["away"]) == (0, [])
    assert "Anna asks for another game. Join in No, thanks" in words(bert.page(seen))
    assert bert.page("/notice") == "Anna asks for another game."
    old = bert.path
    assert bert.start(f"{old}/again").path == bert.start(f"{old}/again").path == anna.path
    state = anna.seat.state
    assert (state["number"], [row["name"] for row in state["standings"]]) == (1, ["Anna", "Bert"])
    assert OnlineTable.objects.get(pk=anna.id).sheet.rules["counters"] == "bus"


def test_a_no_is_passed_on_and_can_be_taken_back():
    anna, bert = after_a_match()
    anna.start(f"{bert.path}/again")
    bert.client.post(f"{bert.path}/again", {"no": "no"})
    assert ("Bert has said no." in anna.page(), "asks for another" in bert.page()) == (True, False)
    assert bert.start(f"{bert.path}/again").path == anna.path
    assert anna.seat.state["declined"] == []


def test_an_app_is_asked_too_and_a_game_begun_without_her_is_not_hers_until_she_sits_down():
    host, friend = two_friends("thirty_one", rules={"lives": 1})
    assert refusal(friend.api.post(f"{friend.path}/again")) == (400, "not_now", "table")
    play_on(host, friend)
    assert refusal(host.api.delete(f"{host.path}/again")) == (400, "not_now", "table")
    new = Seat(friend.api.post(f"{friend.path}/again").json())
    assert (new.first["view"], new.first["vacant"], host.state["asking"]) == (None, [1], [3])
    assert host.api.delete(f"{host.path}/again").status_code == 204
    assert (new.state["declined"], host.state["asking"], new.move("start")["away"]) == ([1], [], [1])
    assert host.api.get("profile/tables").json()["count"] == 1
    late = host.api.post(f"{host.path}/again").json()
    assert (late["id"], late["seat"], late["away"]) == (new.id, 1, [])


def test_the_host_frees_a_seat_and_the_same_link_gives_it_back_with_its_cards_and_name():
    anna, bert = two_browsers()
    cards, link = (
        bert.client.get(f"{bert.path}").context["hand"],
        f"/play/join/{OnlineTable.objects.get().code}",
    )
    elsewhere = Browser()
    assert "ask somebody at the table to free it" in elsewhere.client.get(link).text
    assert "Bert Free the seat" in words(anna.page("/seats"))
    for _tap in range(2):
        anna.client.post(f"{anna.path}/seats/3")
    assert "Whose seat are you taking?" in elsewhere.client.get(link).text
    elsewhere.start(link, seat=3)
    assert elsewhere.client.get(bert.path).context["hand"] == cards
    assert (bert.client.get(bert.path).status_code, "Waiting for Bert" in anna.page()) == (404, True)


def test_a_friend_frees_only_a_silent_seat_such_as_that_of_a_host_who_changed_browsers():
    host, friend = two_friends()
    for seat in (1, 2, 3, 9):
        assert refusal(friend.api.post(f"{friend.path}/seats/{seat}")) == (409, "seat_in_use", "seat")
    pass_time(host.id, minutes=1, silent=[1])
    code = friend.api.post(f"{friend.path}/seats/1").json()["code"]
    assert host.api.get(host.path).status_code == 401
    assert Seat.join(code).first["seat"] == 1


def test_a_freed_seat_is_not_mixed_up_with_one_that_was_never_taken():
    host = Seat.open(friends=[2, 3])
    code = host.first["code"]
    Seat.join(code, name="Bert", seat=3)
    assert refusal(Api().post("practice/join", code=code, seat=3)) == (409, "seat_taken", "seat")
    host.move("start")
    host.api.post(f"{host.path}/seats/3")
    back = Seat.join(code).first
    assert (back["seat"], back["standings"][2]["name"], back["vacant"]) == (3, "Bert", [2])


def test_nobody_frees_a_seat_at_a_clubs_table(table):
    first, *_others = (Seat.join(seat["code"]) for seat in table().step("online").json()["seats"])
    assert refusal(first.api.post(f"{first.path}/seats/2")) == (409, "seat_in_use", "seat")


def test_at_a_second_try_the_bots_keep_their_names_although_one_was_out():
    seat = Seat.open("thirty_one", seats=4, nickname="Anna")
    cards, setup = (
        OnlineTable.objects.get().cards,
        {"order": [1, 2, 3, 4], "lives": [2, 0, 1, 3], "dealer": 3},
    )
    played = PlayedDeal(table_id=seat.id, setup=setup, cards=cards)
    log = dealing.replay(OnlineTable.objects.get().sheet, setup, cards, "")
    match, own = tables.open_second_try(
        Profile.objects.get(),
        game="thirty_one",
        cards=cards,
        log=log,
        pace=0,
        review_url="/coach",
        played=played,
    )
    assert (list(match.state.names), own) == (["Bruno", "Anna", "Frieda"], 2)
