import pytest

from tests.api import HEARTS, PASSED, Api, refusal

LOST = HEARTS | {"won": False}


@pytest.mark.parametrize(("seats", "length"), [(3, 9), (4, 12), (5, 15)])
def test_a_sheet_defaults_to_three_deals_a_seat_and_plain_scoring(table, seats, length):
    sheet = table(seats=seats).play(*[PASSED] * (length - 1))
    assert (sheet.sheet["finished"], sheet.sheet["rules"]["scoring"]) == (False, "plain")
    assert sheet.play(PASSED).sheet["finished"]
    assert refusal(sheet.send(PASSED)) == (400, "finished", "number")
    assert sheet.correct(1, HEARTS).status_code == 200


def test_the_standings_follow_the_deals(table, players):
    sheet = table(seats=4, rules={"scoring": "seeger_fabian", "stake": 0.5}).play(
        LOST, HEARTS | {"declarer": 1}
    )
    assert sheet.sheet["standings"][0] == {
        "seat": 1,
        "player": players[0],
        "name": "Anna",
        "substitute": None,
        "substitute_from": None,
        "rank": 1,
        "points": 30,
        "won": 1,
        "lost": 0,
        "total": 110,
        "cents": 190,
    }
    assert (sheet.column("total"), sheet.column("rank")) == ([110, -110, 30, 30], [1, 4, 2, 2])
    assert sheet.sheet["next_deal"] == {"number": 3, "dealer": 3, "playing": [4, 1, 2], "bock": False}


@pytest.mark.parametrize(
    ("details", "field"),
    [
        ({"players": [0, 1]}, "players"),
        ({"players": [0, 1, 2, 3, 4, 5]}, "players"),
        ({"players": [0, 1, 1]}, "players"),
        ({"deals": 0}, "deals"),
        ({"deals": 1001}, "deals"),
        ({"rules": {"scoring": "best"}}, "rules.scoring"),
        ({"rules": {"knock_minimum": 18}}, "rules.knock_minimum"),
        ({"rules": {"bock_triggers": ["re"]}}, "bock_triggers"),
        ({"rules": []}, "rules"),
        ({"season": "none"}, "season"),
        ({"game": "thirty_one", "rules": {"three_of_a_kind": 29}}, "three_of_a_kind"),
        ({"game": "thirty_one", "players": range(10)}, "players"),
    ],
)
def test_a_sheet_that_cannot_be_is_refused(api, club, players, details, field):
    body = {"club": str(club.pk), "game": "skat", "players": [0, 1, 2]} | details
    response = api.post("sheets", **body | {"players": [players[at] for at in body["players"]]})
    assert (response.status_code, *response.json()["fields"]) == (400, field)
    assert not club.sheets.exists()


def test_the_same_key_with_the_same_body_changes_nothing(table):
    sheet = table(deals=1)
    first = sheet.send(HEARTS, number=1, key=" k ")
    before = sheet.sheet
    again = sheet.send(HEARTS, number=1, key=" k ")
    assert (first.status_code, again.status_code, again.json()) == (201, 200, first.json())
    assert sheet.sheet == before


def test_conflicts_change_nothing(table):
    sheet = table()
    sheet.send(HEARTS, key="k")
    before = sheet.sheet
    assert refusal(sheet.send(LOST, number=1, key="k")) == (409, "key_reused", "key")
    assert refusal(sheet.send(HEARTS, number=2, key="k")) == (409, "key_reused", "key")
    assert refusal(sheet.send(HEARTS, number=1)) == (409, "number_taken", "number")
    assert refusal(sheet.send(HEARTS, number=3)) == (400, "number_skipped", "number")
    assert refusal(sheet.correct(1, LOST, revision=2)) == (409, "stale_revision", "revision")
    assert refusal(sheet.correct(1, HEARTS | {"points": 20})) == (400, "won_but_short", "won")
    assert sheet.sheet == before


def test_a_refused_deal_leaves_its_key_free(table):
    sheet = table(seats=4)
    response = sheet.send(HEARTS | {"declarer": 1}, key="k")
    assert response.json()["detail"] == "declarer: Anna sits this deal out."
    assert sheet.send(HEARTS, key="k").status_code == 201


def test_a_correction_replaces_the_facts_and_keeps_the_old_ones(table, karl):
    sheet = table().play(HEARTS | {"hand": True}, PASSED)
    sheet.api = Api(karl)
    answer = sheet.correct(1, LOST | {"declarer": 3}, reason="wrong column", key="fix").json()
    assert (answer["revision"], answer["score"], sheet.column("total")) == (2, -60, [0, 0, -60])
    assert (
        sheet.correct(1, LOST | {"declarer": 3}, reason="wrong column", key="fix", revision=1).json()
        == answer
    )
    assert [(each["action"], each["score"], each["author"], each["note"]) for each in sheet.history] == [
        ("entered", 40, "Olga", ""),
        ("entered", 0, "Olga", ""),
        ("corrected", -60, "Karl", "wrong column"),
    ]


def test_a_correction_reaches_the_bock_round_that_the_deal_had_started(table):
    sheet = table(rules={"preset": "bock"}).play(HEARTS | {"declarer": 1, "re": True}, HEARTS)
    assert sheet.column("total") == [120, 60, 0]
    sheet.correct(1, HEARTS | {"declarer": 1})
    assert sheet.column("total") == [30, 30, 0]


def test_undo_takes_back_the_named_deal_once(table):
    sheet = table(deals=2).play(PASSED, HEARTS)
    assert refusal(sheet.undo(number=1)) == (409, "not_last", "number")
    assert sheet.undo(key="u").status_code == sheet.undo(key="u", number=2, revision=1).status_code == 200
    assert refusal(sheet.undo(number=2)) == (409, "not_last", "number")
    assert (len(sheet.sheet["deals"]), sheet.sheet["finished"], sheet.column("total")) == (
        1,
        False,
        [0, 0, 0],
    )
    assert [each["action"] for each in sheet.history] == ["entered", "entered", "undone"]


def test_a_late_repeat_or_correction_does_not_touch_the_deal_that_replaced_an_undone_one(table):
    sheet = table()
    sheet.send(HEARTS, key="k")
    sheet.undo()
    sheet.play(LOST)
    repeat = sheet.send(HEARTS, number=1, key="k")
    assert (repeat.status_code, repeat.json()["counted"]) == (200, False)
    assert sheet.correct(1, PASSED, revision=1).status_code == 409
    assert sheet.column("total") == [0, -60, 0]


def test_a_ramsch_goes_on_the_list(table):
    sheet = table(rules={"ramsch": "no_bonus"})
    answer = sheet.send({"game": "ramsch", "card_points": [0, 60, 60], "no_trick": [1], "pushes": 1}).json()
    assert answer["explanation"] == "Ramsch: Bert and Cleo, -60, Jungfrau -120, pushed 1 time -240"
    assert sheet.column("total") == [0, -240, -240]


def test_a_bierlachs_runs_until_somebody_reaches_the_limit(table):
    sheet = table(rules={"preset": "bierlachs", "bierlachs_limit": 301}).play(*[HEARTS] * 10)
    assert not sheet.sheet["finished"]
    assert sheet.play(HEARTS).sheet["finished"]


def test_a_sheet_is_closed_early_signed_and_reopened_only_by_an_owner(table, karl, api):
    sheet = table().play(HEARTS)
    sheet.api = Api(karl)
    assert refusal(sheet.step("sign")) == (409, "not_finished", "sheet")
    assert refusal(sheet.step("close", version=1)) == (409, "stale_version", "version")
    assert sheet.step("close", version=2).json()["finished"]
    assert (sheet.send(PASSED).status_code, sheet.undo().status_code) == (400, 409)
    assert sheet.correct(1, LOST).status_code == 200
    assert sheet.step("sign").json()["signed_by"] == "Karl"
    assert refusal(sheet.correct(1, HEARTS)) == (409, "signed", "sheet")
    assert sheet.step("reopen").status_code == 403
    sheet.api = api
    assert sheet.step("reopen", reason="wrong entry").json()["finished"]
    assert sheet.correct(1, HEARTS).status_code == 200
    assert not sheet.step("reopen").json()["finished"]
    assert sheet.send(PASSED).status_code == 201
    steps = [(each["action"], each["author"]) for each in sheet.history if not each["number"]]
    assert steps == [("closed", "Karl"), ("signed", "Karl"), ("reopened", "Olga"), ("reopened", "Olga")]


def test_paper_totals_finish_a_sheet_and_are_replaced_only_with_its_version(table):
    sheet = table(deals=36, rules={"scoring": "seeger_fabian"})
    paper = [(400, 10, 1), (612, 12, 0), (-20, 6, 4)]
    answer = sheet.totals(*paper, key="t").json()
    assert (answer["finished"], answer["warnings"], sheet.column("total")) == (True, [], [1010, 1412, 120])
    assert sheet.totals(*paper, key="t").json() == answer
    assert sheet.send(PASSED).status_code == 400
    slip = [(400, 10, 1), (2612, 12, 0), (-20, 6, 4)]
    assert sheet.totals(*slip).status_code == sheet.totals(*slip, version=1).status_code == 409
    assert "Bert" in sheet.totals(*slip, version=answer["version"]).json()["warnings"][0]


def test_impossible_totals_are_refused(table):
    sheet = table()
    assert refusal(sheet.totals((400, 10, 0), (0, 0, 0), (0, 0, 0))) == (
        400,
        "more_games_than_deals",
        "seats",
    )
    assert refusal(sheet.totals((19, 1, 0), (0, 0, 0), (0, 0, 0))) == (400, "impossible_points", "seats")
    assert refusal(sheet.totals((18, 1, 0))) == (400, "one_per_seat", "seats")
    assert not sheet.sheet["finished"]


def test_totals_cover_the_deals_without_destroying_them(table, api):
    sheet = table().play(HEARTS)
    paper = [(18, 1, 0), (60, 2, 0), (0, 0, 0)]
    assert sheet.totals(*paper).status_code == 409
    assert sheet.totals(*paper, version=2).status_code == 200
    assert (sheet.column("total"), sheet.correct(1, LOST).status_code) == ([18, 60, 0], 409)
    api.delete(f"{sheet.path}/totals")
    assert (sheet.column("total"), sheet.sheet["finished"]) == ([0, 30, 0], False)


def test_only_a_sheet_without_results_can_be_thrown_away(table, api):
    sheet = table().play(PASSED)
    assert api.delete(sheet.path).status_code == 409
    sheet.undo()
    assert (api.delete(sheet.path).status_code, api.get(sheet.path).status_code) == (204, 404)


def test_a_sheet_with_a_history_is_thrown_away_only_by_an_owner(table, karl):
    used, unused = table().play(PASSED), table()
    used.undo()
    assert [Api(karl).delete(sheet.path).status_code for sheet in (used, unused)] == [403, 204]


def test_a_correction_that_ends_a_bierlachs_earlier_holds_back_the_later_deals(web, table):
    sheet = table(rules={"preset": "bierlachs", "bierlachs_limit": 301}).play(LOST, LOST | {"declarer": 3})
    ruin = LOST | {"game": "grand", "matadors": 4, "hand": True, "schneider": True}
    assert refusal(sheet.correct(1, ruin)) == (409, "later_deals_conflict", "force")
    sheet.correct(1, ruin, force=True)
    assert (sheet.column("total"), sheet.sheet["conflict"]["number"]) == ([0, -336, 0], 2)
    for page in (sheet.page, f"{sheet.page}/deals/2"):
        assert "already reached 301" in web.get(page).text
    assert sheet.undo().json()["finished"]


def test_a_written_figure_that_a_correction_has_outdated_is_pointed_out(table):
    sheet = table(rules={"preset": "bock"}).play(HEARTS | {"re": True}, HEARTS | {"claimed_score": 60})
    sheet.correct(1, HEARTS)
    assert sheet.sheet["deals"][1]["warnings"][0].startswith("The score is 30, not 60.")


def test_a_reopening_sent_twice_with_its_key_lifts_only_the_signature(table):
    sheet = table().play(HEARTS)
    sheet.step("close")
    sheet.step("sign")
    assert [sheet.step("reopen", key="k").json()["closed"] for _try in range(2)] == [True, True]


def test_totals_are_not_removed_with_a_stale_version(table, api):
    sheet = table()
    sheet.totals((18, 1, 0), (0, 0, 0), (0, 0, 0))
    response = api.client.delete(f"/api/v1/{sheet.path}/totals", {"version": 1}, "application/json")
    assert refusal(response) == (409, "stale_version", "version")


def test_a_save_takes_no_more_queries_than_it_must(table, django_assert_num_queries):
    """Building queries is most of a save's time, and so limits a federation."""
    sheet = table().play(HEARTS)
    phone = Api(authorization=f"Bearer {sheet.step('table-code').json()['code']}")
    with django_assert_num_queries(13):  # two of them open and close the transaction
        assert phone.post(f"{sheet.path}/deals", number=2, key="k", **HEARTS).status_code == 201
