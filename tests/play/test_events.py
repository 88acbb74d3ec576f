"""A club's sheet, played online."""

import pytest

from play.models import OnlineTable
from tests.api import HEARTS, Api, refusal
from tests.play.tables import Browser, Seat, let_bots_move, play_on, sensibly
from tests.tournaments.desk import Desk


def seated(sheet):
    return [Seat.join(seat["code"]) for seat in sheet.step("online").json()["seats"]]


@pytest.mark.slow
@pytest.mark.parametrize(("seats", "sitting_out"), [(3, []), (4, [1]), (5, [1, 4])])
def test_an_online_sheet_counts_for_its_season_under_its_own_rules(api, club, table, seats, sitting_out):
    season = api.post("seasons", club=str(club.pk), name="W", game="skat", formula={"method": "sum"}).json()
    sheet = table(seats=seats, deals=2, season=season["id"], rules={"preset": "tournament"})
    players = seated(sheet)
    assert [each.state["seat"] for each in players if not each.state["view"]["dealt"]] == sitting_out
    end = play_on(*players, pick=sensibly)
    assert (end["standings"], len(sheet.sheet["deals"])) == (sheet.sheet["standings"], 2)
    assert any(row["total"] != row["points"] for row in end["standings"])
    table_of_season = api.get(f"seasons/{season['id']}").json()["standings"]
    assert sorted(row["score"] for row in table_of_season) == sorted(sheet.column("total"))


def test_skat_is_played_by_the_sheets_house_rules(table, web):
    sheet = table(seats=4, deals=1, rules={"preset": "ramsch", "bock": True})
    assert "warning" not in web.get(f"{sheet.page}/online").text.partition("<main")[2]
    assert play_on(*seated(sheet))["result"].startswith("Ramsch")
    assert (sheet.column("total")[0], min(sheet.column("total")) < -40) == (0, True)


def test_31_is_played_by_the_sheets_rules(table):
    sheet = table("thirty_one", seats=2, rules={"lives": 1, "knock_minimum": 25})
    assert play_on(*seated(sheet), pick=sensibly)["view"]["rules"]["knock_minimum"] == 25
    assert sorted(sheet.column("lives")) == [0, 1]


@pytest.mark.parametrize("variant", ["points", "values"])
def test_a_sheet_with_results_and_31_for_points_are_refused(table, web, variant):
    started, for_points = table().play(HEARTS), table("thirty_one", rules={"preset": variant})
    assert refusal(started.step("online")) == (409, "not_empty", "sheet")
    assert refusal(for_points.step("online")) == (400, "not_online", "rules")
    assert "cannot be played online" in web.get(f"{for_points.page}/online").text


def test_nobody_starts_early_or_gets_a_hint(table):
    sheet = table()
    first = Seat.join(sheet.step("online").json()["seats"][0]["code"])
    assert refusal(first.send("start")) == (400, "not_now", "move")
    assert refusal(first.api.get(f"{first.path}/hint")) == (400, "no_hints", "hint")
    assert sheet.step("online").status_code == 200


def test_a_link_seats_one_person_so_not_even_the_organiser_can_look_into_a_hand(table, api):
    sheet = table()
    links = sheet.step("online").json()["seats"]
    anna = Seat.join(links[0]["code"])
    assert refusal(api.post("practice/join", code=links[0]["code"])) == (409, "seat_taken", "code")
    assert refusal(anna.api.post("practice/join", code=links[1]["code"])) == (409, "seated_twice", "code")
    assert api.get(anna.path).status_code == 404
    assert Api().post("practice/join", code=OnlineTable.objects.get().code).status_code == 404


def test_a_new_link_moves_the_seat_to_another_phone(table):
    sheet = table()
    anna = seated(sheet)[0]
    cards, old = anna.state["view"], sheet.api.get(f"{sheet.path}/online").json()["seats"][0]["code"]
    new = sheet.step("online/seats/1").json()["seats"][0]["code"]
    assert Seat.join(new).state["view"] == cards
    assert (anna.api.get(anna.path).status_code, Api().post("practice/join", code=old).status_code) == (
        401,
        404,
    )


def test_a_deal_that_the_scorekeeper_enters_or_undoes_meanwhile_is_dealt_afresh(table):
    sheet = table()
    players = seated(sheet)
    hands, before = [players[2].state["view"]["dealt"]], players[2].state["version"]
    for change, number in [(lambda: sheet.play(HEARTS), 2), (sheet.undo, 1)]:
        change()
        assert players[2].send("p", before).status_code == 409
        let_bots_move(players[0].id)
        assert players[0].state["number"] == number
        hands.append(players[2].state["view"]["dealt"])
    assert len({tuple(hand) for hand in hands}) == 3
    play_on(*players, until=lambda state: state["number"] == 2)
    assert [deal["facts"] for deal in sheet.sheet["deals"]] == [{"game": "passed"}]


def test_a_correction_leaves_the_running_deal_alone(table):
    sheet = table()
    players = seated(sheet)
    view = play_on(*players, until=lambda state: state["number"] == 2)["view"]
    sheet.correct(1, HEARTS)
    assert (players[0].state["view"], players[0].state["standings"][1]["total"]) == (view, 30)


def test_closing_the_sheet_ends_the_match_and_reopening_resumes_it(table):
    sheet = table()
    players = seated(sheet)
    play_on(*players, until=lambda state: state["number"] == 2)
    sheet.step("close")
    assert refusal(players[0].send("p")) == (400, "finished", "move")
    sheet.step("reopen")
    assert not players[0].state["finished"]
    assert play_on(*players, until=lambda state: state["result"])["number"] == 2


def test_the_organisers_page_hands_out_links_and_takes_the_sheet_offline_again(table, web):
    sheet = table(rules={"preset": "kontra"})
    seats = web.post(f"{sheet.page}/online", follow=True).context["seats"]
    assert "This seat is for Bert" in Browser().client.get(seats[1][2]["url"]).text
    phones = [Browser().start(link["url"]) for _chair, _name, link in seats]
    for phone in (phones[2], phones[0], phones[1]):
        phone.move("p")
    sheet.step("close")
    assert "share first place" in phones[0].page()
    web.post(f"{sheet.page}/offline")
    assert (phones[0].client.get(phones[0].path).status_code, len(sheet.sheet["deals"])) == (404, 1)


def test_an_events_table_plays_online_into_its_standings_and_is_not_reseated_meanwhile(api, club, players):
    body = {"club": str(club.pk), "name": "Cup", "game": "skat", "players": players[:3], "deals_per_seat": 1}
    desk = Desk(api, api.post("events", **body).json()["id"])
    sheet = desk.sheet(desk.seat()[0])
    seats = seated(sheet)
    assert refusal(desk.post("series/1/swap", players=players[:2])) == (409, "online", "sheet")
    end = play_on(*seats, pick=sensibly)
    assert {row["player"]: row["total"] for row in end["standings"]} == {
        who: row["total"] for who, row in desk.rows.items()
    }
    assert desk.get("series/1")["tables"][0]["state"] == "confirmed"
