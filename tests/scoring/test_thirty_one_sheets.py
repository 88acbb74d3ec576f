import pytest

from tests.api import refusal


def loses(seat, knocker=1):
    return {"knocker": knocker, "lowest": [seat]}


def test_a_game_runs_to_its_winner(table):
    sheet = table("thirty_one", rules={"three_of_a_kind": 30.5, "knock_minimum": 18})
    assert (sheet.column("lives"), sheet.column("position")) == ([4, 4, 4], ["back"] * 3)
    answer = sheet.send({"knocker": 2, "hands": [30.5, 20, ["sa", "SK", "H2"]]}).json()
    assert (answer["losses"], answer["explanation"]) == (
        [0, 2, 0],
        "Bert (20) knocks. The knocker alone is lowest and loses two lives.",
    )
    sheet.play({"knocker": None, "hands": [31, None, None]}, {"drawn": True}, loses(2))
    assert (sheet.column("position"), sheet.sheet["next_deal"]["dealer"]) == (["back", "off", "middle"], 3)
    assert refusal(sheet.send({"knocker": 1, "hands": [20, 21, 22]})) == (400, "already_out", "hands")
    sheet.play(loses(3, knocker=3), {"knocker": 1, "hands": [25, None, 25]})
    assert (sheet.sheet["finished"], sheet.column("rank"), sheet.column("lives")) == (
        True,
        [1, 3, 2],
        [4, 0, 0],
    )
    assert sheet.send({"drawn": True}).status_code == 400


@pytest.mark.parametrize("hand", ["25", True, {}, [1, 2, 3], [["SA"]], 1e300, ["SA"] * 50])
def test_a_hand_that_is_neither_value_nor_cards_is_refused(table, hand):
    response = table("thirty_one", seats=2).send({"knocker": 1, "hands": [20, hand]})
    assert response.status_code == 400
    assert response.json()["detail"].startswith("hands")


@pytest.fixture
def bert_is_out(table):
    """Bert went out in deal 2, and deals 3 and 4 were played without him."""
    return table("thirty_one").play(loses(2, knocker=2), loses(2, knocker=2), loses(3), loses(3))


def test_a_correction_that_leaves_the_same_players_in_just_counts(bert_is_out):
    assert bert_is_out.correct(3, loses(1, knocker=3)).status_code == 200
    assert bert_is_out.column("lives") == [3, 0, 3]


def test_a_correction_that_changes_who_was_in_shows_the_conflict_and_changes_nothing(bert_is_out):
    before = bert_is_out.sheet
    response = bert_is_out.correct(1, loses(2))
    assert refusal(response) == (409, "later_deals_conflict", "force")
    assert "deal 3 no longer fits: Bert is still in" in response.json()["detail"]
    assert bert_is_out.sheet == before


def test_forced_through_it_keeps_the_later_deals_until_each_is_put_right(bert_is_out):
    sheet = bert_is_out
    assert sheet.correct(1, loses(2), force=True).status_code == 200
    assert [deal["counted"] for deal in sheet.sheet["deals"]] == [True, True, False, False]
    assert (sheet.sheet["conflict"]["number"], sheet.column("lives")) == (3, [4, 1, 4])
    assert (
        refusal(sheet.send(loses(3)))[:2] == refusal(sheet.correct(4, loses(3)))[:2] == (409, "open_conflict")
    )
    assert sheet.step("close").status_code == 409
    sheet.correct(3, {"knocker": 1, "lowest": [2, 3]})
    assert (sheet.sheet["conflict"], sheet.column("lives")) == (None, [4, 0, 2])


def test_correcting_it_back_makes_the_later_deals_count_again(bert_is_out):
    bert_is_out.correct(1, loses(2), force=True)
    bert_is_out.correct(1, loses(2, knocker=2))
    assert (bert_is_out.sheet["conflict"], bert_is_out.column("lives")) == (None, [4, 0, 2])


def test_deals_after_a_corrected_end_of_the_game_can_be_taken_back(table):
    sheet = table("thirty_one", seats=2).play(loses(2, knocker=2), loses(2), loses(2))
    sheet.correct(2, loses(2, knocker=2), force=True)
    assert (sheet.sheet["finished"], sheet.sheet["conflict"]["message"]) == (
        False,
        "Anna has already won the game.",
    )
    assert sheet.undo().json()["finished"]
