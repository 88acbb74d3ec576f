"""A match against bots, through the API."""

import json
import re
from collections import Counter

import pytest

from clubs import accounts
from clubs.models import User
from engine.skat.cards import DECK
from engine.skat.record import replay
from play import dealing, visitors
from play.dealing import new_seed
from play.models import OnlineTable, PlayedDeal
from play.services import turns
from play.tasks import take_turn
from tests.api import Api, refusal
from tests.engine.skat.records import HANDS, record
from tests.play.tables import Browser, Seat, let_bots_move, play_on, sensibly, stack

# Seat 1 is rearhand in the first deal, and gets the five spades.
SPADES = ".".join([HANDS[1], HANDS[2], HANDS[0], HANDS[3]])
TO_ME = "1 p 2 18 0 p"


@pytest.mark.slow
def test_a_stranger_plays_nine_deals_by_legal_moves_alone_and_each_is_scored_as_its_record():
    response = Api().post("practice", game="skat")
    seat = Seat(response.json())
    assert (response.status_code, len(seat.first["view"]["dealt"])) == (201, 10)
    end = play_on(seat, pick=sensibly)
    totals = Counter()
    for deal in PlayedDeal.objects.all():
        game = replay(record(deal.moves, hands=[deal.cards]))
        if game.valuation:
            declarer = int(re.search(r"(\d) [CSHDGN]", deal.moves)[1])
            totals[deal.setup["order"][declarer]] += game.valuation.score
    assert [row["total"] for row in end["standings"]] == [totals[number] for number in (1, 2, 3)]
    assert (end["number"], end["legal"], end["seat"]) == (9, [], 1)
    assert refusal(seat.send("next")) == (400, "finished", "move")
    history = seat.api.get(f"{seat.path}/deals").json()["results"]
    assert [deal["view"]["seat"] for deal in history] == [2, 1, 0] * 3


@pytest.mark.parametrize(
    "details",
    [
        {"seats": 2, "level": "beginner"},
        {"seats": 9, "rules": {"lives": 1}},
        {"rules": {"preset": "bus", "three_of_a_kind": 30.5, "knock_minimum": 18}},
    ],
)
def test_a_game_of_31_runs_until_one_is_left_even_after_the_player_is_out(details):
    end = play_on(Seat.open("thirty_one", **details))
    assert len(end["standings"]) == details.get("seats", 3)
    assert [row["rank"] for row in end["standings"] if row["lives"]] == [1]


def test_no_answer_and_no_bot_gets_a_card_that_its_seat_has_not_seen(monkeypatch):
    seat, choose, checked = Seat.open(), turns.choose, []

    def check(text, position):
        table = OnlineTable.objects.get()
        deal = dealing.replay(table.sheet, table.setup, table.cards, table.moves).deal
        hidden = {card for at, hand in enumerate(deal.hands) if at != position for card in hand}
        hidden |= set() if deal.picked_up and deal.declarer == position else set(deal.skat)
        assert deal.declaration is None or not deal.declaration.ouvert
        assert not hidden & set(re.findall(r"\b[CSHD][AKQJT789]\b", text))
        checked.append(position)

    def spy(view, level, seed):
        assert view.keys() == {"game", "seat", "dealt", "moves", "rules"}
        check(json.dumps(view), view["seat"])
        return choose(view, "club", seed)

    def until(state):
        check(json.dumps(state), state["view"]["seat"])
        return state["number"] == 4

    monkeypatch.setattr(turns, "choose", spy)
    play_on(seat, pick=sensibly, until=until)
    assert set(checked) == {0, 1, 2}


def test_an_illegal_or_stale_move_is_refused_and_changes_nothing():
    seat = Seat.open()
    assert refusal(seat.send("18")) == (400, "out_of_turn", "move")
    stack(seat.id, SPADES, f"{TO_ME} 2 SH 0 HT 1 HQ")
    before = seat.state
    causes = {"D7": "must_follow", "CA": "not_in_hand", "next": "not_now", "xx": "unreadable_move"}
    for move, cause in causes.items():
        assert refusal(seat.send(move)) == (400, cause, "move")
    for version in (before["version"] - 1, before["version"] + 1):
        assert refusal(seat.send("HA", version)) == (409, "stale_version", "version")
    assert seat.state == before
    assert seat.move("HA")["version"] == before["version"] + 1
    assert seat.send("HA", before["version"]).status_code == 409


def test_when_middlehand_and_rearhand_pass_forehand_may_still_play_at_18():
    seat = Seat.open()
    play_on(seat, until=lambda state: state["number"] == 3)
    stack(seat.id, ".".join(HANDS), "1 p 2 p")
    assert seat.state["legal"] == ["18", "p"]
    assert "s" in seat.move("18")["legal"]
    stack(seat.id, ".".join(HANDS), "1 p 2 p")
    thrown_in = seat.move("p")
    assert (thrown_in["result"], thrown_in["legal"]) == ("Passed in", ["next"])


@pytest.mark.parametrize(
    ("moves", "move", "totals"),
    [
        ("2 s 2 S.C7.D7", "RE", [-220, 0, 0]),  # before the second card, without Schneider
        ("2 s 2 S.C7.D7 0 S8 1 S7 2 SA 2 CJ 0 D8 1 C8", "RE", [-220, 0, 0]),  # nine trumps exclude Schneider
        ("2 GH 0 DA 1 D9 2 D7 0 CA 1 C8 2 S9", "RE", [-336, 0, 0]),  # later he throws his cards down
        ("2 s 2 S.C7.D7 0 S8 1 S7 2 SA", "SC", [132, 0, 0]),
    ],
)
def test_the_declarer_resigns_or_claims(moves, move, totals):
    seat = Seat.open()
    stack(seat.id, SPADES, f"{TO_ME} {moves}")
    assert move in seat.state["offers"]
    assert [row["total"] for row in seat.move(move)["standings"]] == totals


def test_a_bot_goes_along_with_its_partners_resignation():
    seat = Seat.open()
    stack(seat.id, ".".join(HANDS), "1 p 2 p 0 18 0 s 0 S.C7.D7 0 CJ 1 S8")
    assert [row["total"] for row in seat.move("RE")["standings"]] == [0, 132, 0]


def test_bots_play_on_against_cards_that_were_laid_open():
    seat = Seat.open()
    stack(seat.id, SPADES, f"{TO_ME} 2 SH 0 S8 1 S7")
    assert seat.move("SC")["result"] is None
    assert "Spades" in play_on(seat, until=lambda state: state["result"])["result"]


def test_a_task_sent_twice_moves_once():
    seat = Seat.open()
    for _time in range(2):
        take_turn(seat.id, seat.first["version"])
    assert len(seat.state["view"]["moves"].split()) == 2


def test_a_bot_that_fails_is_logged_and_does_not_stop_the_game(monkeypatch, caplog):
    seat = Seat.open()
    monkeypatch.setattr(turns, "choose", lambda *_view: "nonsense")
    let_bots_move(seat.id)
    assert (seat.state["view"]["moves"], "The expert bot failed" in caplog.text) == ("1 p", True)
    caplog.get_records("call").clear()


def test_a_hint_is_a_legal_move_on_ones_own_turn():
    seat = Seat.open()
    assert refusal(seat.api.get(f"{seat.path}/hint")) == (400, "out_of_turn", "hint")
    stack(seat.id, SPADES, f"{TO_ME} 2 s")
    assert seat.send(seat.api.get(f"{seat.path}/hint").json()["move"]).status_code == 200


@pytest.mark.parametrize(
    ("details", "field"),
    [
        ({"game": "poker"}, "game"),
        ({"game": "skat", "level": "genius"}, "level"),
        ({"game": "skat", "seats": 2}, "seats"),
        ({"game": "skat", "friends": [1]}, "friends"),
        ({"game": "thirty_one", "rules": {"preset": "points"}}, "rules"),
        ({"game": "thirty_one", "seats": 10}, "seats"),
        ({"game": "thirty_one", "rules": {"three_of_a_kind": 29}}, "three_of_a_kind"),
        ({"game": "thirty_one", "daily": True, "seats": 4}, "seats"),
    ],
)
def test_a_table_that_cannot_be_is_refused_by_name(details, field):
    status, _code, named = refusal(Api().post("practice", **details))
    assert (status, named, OnlineTable.objects.count()) == (400, field, 0)


def test_an_accounts_key_opens_one_table(api):
    first, second = (api.post("practice", game="skat", key="k") for _time in range(2))
    assert (first.status_code, second.status_code, second.json()["id"]) == (201, 200, first.json()["id"])


def test_seeds_are_secret_and_every_card_is_as_likely_in_every_place():
    assert len({new_seed() for _time in range(100)}) == 100
    deals = [dealing.shuffled("skat", "seed", number).split(".") for number in range(3200)]
    counts = Counter((place, card) for cards in deals for place, card in enumerate(cards))
    chi_squared = sum((counts[place, card] - 100) ** 2 / 100 for place in range(32) for card in DECK)
    assert 850 < chi_squared < 1150  # 992 is expected, give or take 45


def test_strangers_share_a_limit_by_address_and_accounts_have_none(monkeypatch, api):
    monkeypatch.setattr(visitors.NEW_GAMES, "most", 2)
    running = Seat.open()
    Browser().start()
    assert (refused := Api().post("practice", game="skat")).status_code == 429
    assert (refused.json()["code"], refused["Retry-After"]) == ("throttled", "3600")
    page = Browser().client.post("/play/31/new")
    assert (page.status_code, "too many at once" in page.text) == (429, True)
    assert api.post("practice", game="skat").status_code == 201
    assert Api().client.post("/play/31/new", REMOTE_ADDR="192.0.2.7").status_code == 302
    assert play_on(running, until=lambda state: state["number"] == 2)


def test_practice_reaches_no_club_not_even_the_first_accounts():
    Seat.open()
    first = User(username="Erna")
    accounts.accept(accounts.invite(None, role="owner", inviter=None)[0], user=first)
    Seat.open(api=Api(first))
    assert Api(first).get("clubs").json()["count"] == 0
    assert {
        Api(first).get(f"sheets/{table.sheet_id}").status_code for table in OnlineTable.objects.all()
    } == {404}
