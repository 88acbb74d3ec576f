import pytest
from pytest_django.asserts import assertContains

from scoring.models import Sheet
from tests.api import HEARTS, PASSED, Api, refusal


@pytest.fixture
def season(api, club):
    def start(game="skat", **formula):
        body = {"club": str(club.pk), "name": "Winter", "game": game, "formula": {"method": "sum"} | formula}
        return api.post("seasons", **body).json()["id"]

    return start


def rows(api, season):
    standings = api.get(f"seasons/{season}").json()["standings"]
    return [(row["rank"], row["name"], row["score"], row["series"]) for row in standings]


def test_only_finished_sheets_count_and_every_change_reaches_the_table(api, table, season):
    winter = season()
    table(deals=1).play(HEARTS)
    sheet = table(deals=2, season=winter).play(HEARTS)
    assert rows(api, winter) == []
    sheet.play(PASSED)
    assert rows(api, winter) == [(1, "Bert", 30, 1), (2, "Anna", 0, 1), (2, "Cleo", 0, 1)]
    sheet.correct(1, HEARTS | {"declarer": 3, "hand": True})
    assert rows(api, winter)[0] == (1, "Cleo", 40, 1)
    sheet.undo()
    assert rows(api, winter) == []
    sheet.step("close")
    assert rows(api, winter)[0] == (1, "Cleo", 40, 1)


def test_a_season_of_31_counts_the_players_outlasted(api, table, season):
    winter = season("thirty_one")
    table("thirty_one", season=winter, rules={"lives": 1}).play(
        {"knocker": 3, "lowest": [1]}, {"thirty_one": [2]}
    )
    assert rows(api, winter) == [(1, "Bert", 2, 1), (2, "Cleo", 1, 1), (3, "Anna", 0, 1)]


def test_a_guest_who_joins_keeps_one_row(api, table, season, players):
    winter = season()
    for guest in [True] * 4 + [False] * 2:
        api.put(f"players/{players[1]}", name="Bert", guest=guest)
        table(deals=1, season=winter).play(HEARTS)
    assert rows(api, winter)[0] == (1, "Bert", 180, 6)


def test_a_sheet_moves_between_seasons_of_its_game_until_it_is_signed(api, table, season):
    sheet, winter = table(deals=1).play(HEARTS), season()
    assert refusal(api.put(f"{sheet.path}/season", season=season("thirty_one"))) == (
        400,
        "other_season",
        "season",
    )
    assert api.put(f"{sheet.path}/season", season=winter).json() == {"season": winter}
    assert (sheet.history[-1]["action"], sheet.history[-1]["note"]) == ("moved", "Winter")
    sheet.step("sign")
    assert api.put(f"{sheet.path}/season", season=None).status_code == 409
    assert len(rows(api, winter)) == 3


def test_another_clubs_players_and_seasons_cannot_be_used(xaver, players, season):
    api, club = Api(xaver), str(xaver.memberships.get().club_id)
    own = [api.post(f"clubs/{club}/players", name=name).json()["id"] for name in "XYZ"]
    new = {"club": club, "game": "skat", "players": own}
    assert refusal(api.post("sheets", **new | {"players": players[:3]})) == (400, "not_in_club", "players")
    assert refusal(api.post("sheets", **new, season=season())) == (400, "not_in_club", "season")


def test_a_new_season_can_take_in_earlier_sheets_and_says_who_needs_more(web, club, table):
    table(deals=1).play(HEARTS)
    typed = {"key": "k", "name": "Late", "game": "skat", "method": "average", "minimum": "3", "adopt": "on"}
    response = web.post(f"/clubs/{club.pk}/seasons/new", typed, follow=True)
    assertContains(response, "30.00")
    assertContains(response, "needs 2 more series", count=3)


NEW = {"key": "k", "preset": "plain", "span": "match", "played_on": "2026-03-05"}


def test_players_sit_in_the_order_tapped_and_a_guest_is_added_once(web, club, players):
    typed = NEW | {"players": players[:2], "order": f"{players[1]},{players[0]}", "guest": " Zoe  Z "}
    for _tap in range(2):
        web.post(f"/clubs/{club.pk}/skat", typed)
    seats = Sheet.objects.get().seats.all()
    assert [(str(seat), seat.player.guest) for seat in seats] == [
        ("Bert", False),
        ("Anna", False),
        ("Zoe Z", True),
    ]


def test_too_few_players_keep_their_ticks(web, club, players):
    response = web.post(f"/clubs/{club.pk}/skat", NEW | {"players": players[:2]})
    assertContains(response, "Skat needs 3 to 5 players, not 2.", status_code=400)
    assertContains(response, f'value="{players[1]}" checked', status_code=400)


def test_own_rules_are_stored_and_offered_again(web, club, players):
    own = {
        "preset": "own",
        "scoring": "seeger_fabian",
        "ramsch": "off",
        "bierlachs_limit": 501,
        "bonus_at_five": 30,
    }
    typed = NEW | own | {"players": players[:4], "span": "series", "stake": "0,5"}
    web.post(f"/clubs/{club.pk}/skat", typed, headers={"accept-language": "de"})
    sheet = Sheet.objects.get()
    assert (sheet.length, sheet.rules["stake"], sheet.rules["scoring"]) == (48, 0.5, "seeger_fabian")
    form = web.get(f"/clubs/{club.pk}/skat", {"again": sheet.pk}).context["form"]
    assert [form[name].value() for name in ("preset", "span", "players")] == ["own", "series", players[:4]]
