"""The forms as a browser without JavaScript sends them."""

import re

import pytest
from django.test import Client
from pytest_django.asserts import assertContains, assertNotContains

from clubs.models import Player
from scoring.api import batch
from scoring.games.skat.forms import SkatRulesForm
from scoring.wording.names import short_names
from tests.api import HEARTS, PASSED

TAPS = {"key": "form", "number": 1, "declarer": "2", "game": "hearts", "matadors": "2", "won": "yes"}


def test_a_form_sent_twice_enters_one_deal(web, table):
    sheet = table()
    assert [web.post(sheet.page, TAPS).status_code for _tap in range(2)] == [302, 302]
    assert [deal["score"] for deal in sheet.sheet["deals"]] == [30]


@pytest.mark.parametrize(
    ("more", "score"),
    [
        ({"points": "95"}, 40),
        ({"points": "20", "won": "no"}, -80),
        ({"points": "75", "bid": "33", "won": "no"}, -80),
        ({"tricks": "6"}, 30),
        ({"ouvert": "on"}, 90),
        ({"won": "no", "claimed_score": "60"}, -60),
        ({"won": "no", "ending": "conceded", "points": "0"}, -60),
        ({"game": "null", "schneider": "on", "hand": "on"}, 35),
        ({"declarer": "passed", "hand": "on"}, 0),
        ({"declarer": "ramsch", "card_points_1": "70", "card_points_2": "50", "no_trick_3": "on"}, -140),
    ],
)
def test_the_form_needs_no_more_than_a_scorekeeper_would_say(web, table, more, score):
    sheet = table(rules={"preset": "ramsch"})
    assert web.post(sheet.page, TAPS | more).status_code == 302
    assert sheet.sheet["deals"][0]["score"] == score


def test_a_refused_entry_comes_back_as_typed_with_the_cause(web, table):
    response = web.post(table().page, TAPS | {"points": "55", "hand": "on"})
    for text in ('value="hearts" checked', 'value="55"', 'id="id_hand" checked', "the declarer needed 61"):
        assertContains(response, text, status_code=400)


def test_the_slower_phone_is_told_and_saves_its_deal_as_the_next_only_when_asked(web, table):
    sheet = table().play(HEARTS | {"declarer": 3})
    for _tap in range(2):
        assertContains(web.post(sheet.page, TAPS), "already been entered: Cleo, with 2", status_code=409)
    web.post(sheet.page, TAPS | {"save_as": 2})
    assert sheet.column("total") == [0, 30, 30]


def test_the_preview_gives_both_figures_and_stores_nothing(web, table):
    sheet = table()
    answer = web.get(f"{sheet.page}/deals/1/preview", TAPS | {"hand": "on", "won": ""}).json()
    assert answer == {"won": "+40", "lost": "-80", "text": "with 2, game 3, Hand 4, x Hearts 10 = 40"}
    assert sheet.sheet["deals"] == []


def test_a_live_page_gets_204_until_something_changes(web, table):
    sheet = table()
    assert web.get(sheet.page, {"seen": 1}).status_code == 204
    assertContains(web.get(sheet.play(HEARTS).page, {"seen": 1}), "Bert, with 2")


def test_the_last_deal_shows_what_each_player_needs(web, table):
    sheet = table(deals=3).play(HEARTS)
    assertNotContains(web.get(sheet.page), "needs a game")
    assertContains(web.get(sheet.play(PASSED).page), "<b>Anna</b> needs a game worth 33 or more")


def test_a_correction_starts_from_the_stored_deal_and_asks_before_overwriting_a_newer_one(web, table):
    sheet = table().play(HEARTS | {"hand": True, "bid": 22})
    page = f"{sheet.page}/deals/1"
    for text in ('value="22" selected', 'id="id_hand" checked', 'name="declarer" value="2" checked'):
        assertContains(web.get(page), text)
    sheet.correct(1, PASSED)
    assertContains(web.post(page, TAPS | {"revision": 1}), 'name="revision" value="2"', status_code=409)
    assert web.post(page, TAPS | {"revision": 2}).status_code == 302
    assert sheet.column("total") == [0, 30, 0]


@pytest.mark.parametrize("typed", ["21", " 21 ", "21,0", "♠A ♠10 ♥7", "sa sk h7", "SA,SD,H7", "♠\ufe0fA♠B♥2"])
def test_a_hand_is_read_however_it_is_typed(web, table, typed):
    sheet = table("thirty_one", seats=2)
    web.post(sheet.page, {"key": "k", "number": 1, "knocker": 2, "hand_1": typed, "hand_2": "22"})
    assert sheet.sheet["deals"][0]["explanation"] == "Bert (22) knocks. Anna (21) loses a life."


def test_a_conflict_in_31_is_shown_first_and_saved_only_when_confirmed(web, table):
    sheet = table("thirty_one", rules={"lives": 1}).play({"knocker": 1, "lowest": [2]}, {"drawn": True})
    typed = {"key": "k", "number": 1, "revision": 1, "knocker": 1, "lowest": 3}
    assertContains(web.post(f"{sheet.page}/deals/1", typed), "Save anyway", status_code=409)
    response = web.post(f"{sheet.page}/deals/1", typed | {"force": "on"}, follow=True)
    assertContains(response, "Deal 2 no longer fits: Bert is still in")
    assertContains(response, "Not counted")


def test_paper_totals_by_form(web, table):
    sheet = table()
    typed = {"key": "k", "version": 1} | {
        f"{name}_{seat}": 0 for name in ("points", "won", "lost") for seat in (1, 2, 3)
    }
    response = web.post(f"{sheet.page}/totals", typed | {"points_1": 19, "won_1": 1})
    assertContains(response, "cannot give 19 points", status_code=400)
    assertContains(
        web.post(f"{sheet.page}/totals", typed | {"points_1": 180, "won_1": 7}, follow=True), "Anna wins"
    )


def test_the_watch_link_shows_one_sheet_to_anyone_until_it_is_switched_off(api, table):
    sheet, onlooker = table().play(HEARTS), Client()
    url = api.put(f"{sheet.path}/watch-link").json()["url"]
    assertContains(onlooker.get(url), "Bert, with 2")
    for private in (sheet.id, "Herz Dame", "Olga", 'id="deal"'):
        assertNotContains(onlooker.get(url), private)
    assert onlooker.post(url, TAPS).status_code == 405
    api.delete(f"{sheet.path}/watch-link")
    assert onlooker.get(url).status_code == 404
    assert api.put(f"{sheet.path}/watch-link").json()["url"] != url


@pytest.mark.parametrize(("game", "deal"), [("skat", HEARTS), ("thirty_one", {"knocker": 2, "lowest": [1]})])
def test_names_and_notes_stay_text(web, table, club, game, deal):
    for at, player in enumerate(club.players.all()):
        Player.objects.filter(pk=player.pk).update(name=f'<i>"%(x)s{at}')
    sheet = table(game, deals=2).play(deal, deal)
    sheet.correct(1, deal, reason="<i>")
    sheet.step("sign", signed_by="<i>")
    for page in (sheet.page, f"{sheet.page}/history", f"{sheet.page}/deals/1", club.get_absolute_url()):
        assertContains(web.get(page), "&lt;i&gt;&quot;%(x)s")
        assertNotContains(web.get(page), '<i>"')


def test_a_page_asks_the_database_no_more_often_for_a_longer_list(web, table, django_assert_num_queries):
    for deals in (1, 30):
        sheet = table(deals=36).play(*[HEARTS] * deals)
        with django_assert_num_queries(12):
            web.get(sheet.page)


def test_the_same_deal_from_two_phones_is_on_the_list_once(web, table):
    sheet = table().play(HEARTS)
    assertContains(web.post(sheet.page, TAPS, follow=True), "Another phone has just entered the same deal")
    assert sheet.column("total") == [0, 30, 0]


@pytest.mark.parametrize(
    ("names", "short"),
    [
        ("Hans Müller, Hans Schmidt, Elfriede Kunz", "Müller, Schmidt, Elfriede"),
        ("Karl Meier, Karl Meier (2), Uwe", "Karl, Karl (2), Uwe"),
        ("Karl Meier (2), Karl Meier (3), Karl Kunz", "Meier (2), Meier (3), Kunz"),
        ("Karl Meier, Karl Kunz, Uwe Meier", "Karl Meier, Kunz, Uwe"),
        ("Dr. Uwe Kunz, N. N., (2)", "Kunz, N. N., (2)"),
    ],
)
def test_narrow_columns_get_names_that_tell_the_players_apart(names, short):
    assert short_names(names.split(", ")) == short.split(", ")


@pytest.mark.parametrize(("bock", "triggers"), [({}, ()), ({"bock": "on"}, ("re",))])
def test_the_triggers_count_only_while_bock_is_ticked(bock, triggers):
    own = {"preset": "own", "scoring": "plain", "ramsch": "off", "bierlachs_limit": 501, "bonus_at_five": 24}
    form = SkatRulesForm(own | bock | {"bock_triggers": ["re"]})
    assert form.is_valid()
    assert (form.rules().bock, form.rules().bock_triggers) == (bool(bock), triggers)


def test_the_sheet_says_what_a_correction_came_to(web, table):
    sheet = table().play(HEARTS, PASSED)
    response = web.post(f"{sheet.page}/deals/1", TAPS | {"revision": 1, "game": "spades"}, follow=True)
    assertContains(response, "Deal 1 is corrected: Bert, with 2, game 3, x Spades 11 = 33")


@pytest.mark.parametrize(("deals", "marked"), [(2, [1, 2]), (9, [*range(1, 10)]), (20, [6, 12, 18])])
def test_the_chart_numbers_each_deal_of_a_match_and_whole_rounds_of_a_series(web, table, deals, marked):
    chart = web.get(table(deals=36).play(*[HEARTS] * deals).page).context["chart"]
    assert [deal for deal, _x in chart["deals"]] == marked


def test_a_tables_poll_takes_one_query_and_still_learns_of_a_deal_or_a_revoked_code(
    table, django_assert_num_queries
):
    sheet, other, phone = table(), table(), Client()
    phone.get(sheet.step("table-code").json()["url"])
    with django_assert_num_queries(1):
        assert phone.get(sheet.page, {"seen": 1}).status_code == 204
    assert phone.get(other.page, {"seen": 1}).status_code == 404
    sheet.play(HEARTS)
    assert [phone.get(sheet.page, {"seen": seen}).status_code for seen in (1, 2)] == [200, 204]
    sheet.step("table-code")
    assert phone.get(sheet.page, {"seen": 2}).status_code == 404


def test_only_a_deal_that_has_changed_earns_a_star(web, table, players):
    sheet = table().play(HEARTS | {"points": 75}, HEARTS, HEARTS)
    unchanged = web.post(f"{sheet.page}/deals/1", TAPS | {"revision": 1, "points": 75}, follow=True)
    assertContains(unchanged, "Deal 1 is unchanged.")
    assert len(sheet.history) == 3
    sheet.correct(2, HEARTS)
    web.post(f"{sheet.page}/deals/3", TAPS | {"revision": 1, "points": 75})
    sheet.api.put(sheet.path, players=players[2::-1])
    assert re.findall(r'class="number">(.*?)<', web.get(sheet.page).text) == ["1", "2", "3*"]


def test_correcting_a_deal_that_was_taken_back_says_so(web, table):
    sheet = table().play(HEARTS)
    sheet.undo()
    response = web.post(f"{sheet.page}/deals/1", TAPS | {"revision": 1}, follow=True)
    assertContains(response, "Deal 1 has been taken back")
    answers = [
        sheet.api.put(f"{sheet.path}/deals/{number}", key="k", revision=1, **HEARTS) for number in (1, 2)
    ]
    assert [(each.status_code, each.json()["code"]) for each in answers] == [
        (409, "taken_back"),
        (404, "not_found"),
    ]


def test_places_are_confirmed_as_places(web, table):
    typed = {"key": "k", "version": 1, "place_1": 3, "place_2": 2, "place_3": 1}
    response = web.post(f"{table('thirty_one').page}/totals", typed, follow=True)
    assertContains(response, "Saved: 1. Cleo, 2. Bert, 3. Anna.")


def test_a_tables_list_says_that_it_is_unconfirmed_and_keeps_its_figures_once_it_is(web, table, club):
    sheet, phone = table(deals=1), Client()
    phone.get(sheet.step("table-code").json()["url"])
    phone.post(sheet.page, TAPS)
    assertContains(web.get(club.get_absolute_url()), "Not confirmed yet")
    assertNotContains(web.get(club.get_absolute_url()), "<b>Bert</b>")
    sheet.step("confirm")
    assertContains(web.get(club.get_absolute_url()), "<b>Bert</b>")
    form = web.get(f"{sheet.page}/totals").context["form"]
    assert [form[name].value() for name in ("points_2", "won_2", "lost_2")] == [30, 1, 0]


def test_with_three_lives_each_is_a_penny_and_the_bus_starts_at_the_back(web, table):
    sheet = table("thirty_one", rules={"lives": 3}).play(
        *[{"knocker": 1, "lowest": [seat]} for seat in (2, 3, 3)]
    )
    assert sheet.column("position") == ["back", "middle", "front"]
    assert re.findall(r'aria-label="(\d) penn', web.get(sheet.page).text) == ["3", "2", "1"]


def test_a_small_batch_cannot_ask_for_a_long_sheet_over_and_over(api, table, monkeypatch):
    monkeypatch.setattr(batch, "MOST_DEALS_ANSWERED", 7)
    sheet = table().play(HEARTS, PASSED, PASSED)
    entries = [{"key": f"c{at}", "path": f"{sheet.path}/close"} for at in range(30)]
    bodies = [each["body"] for each in api.post("batch", entries=entries).json()["results"]]
    assert [len(body.get("deals", ())) for body in bodies] == [3, 3] + [0] * 28
    assert bodies[-1] == {name: value for name, value in bodies[0].items() if name != "deals"}


def test_a_sentence_that_ends_in_an_initial_has_one_full_stop(web, table, players):
    Player.objects.filter(pk=players[1]).update(name="Bert K.")
    sheet = table(rules={"preset": "bierlachs", "bierlachs_limit": 100}).play(*[HEARTS | {"won": False}] * 2)
    assertContains(web.get(sheet.page), "The next round is on Bert K.</p>")
