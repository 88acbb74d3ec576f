from pathlib import Path

import pytest

from stammtisch.commands import records
from tests.api import HEARTS, PASSED, refusal
from tests.tournaments.desk import ok


def next_round(desk):
    return {player for table in desk.seat() for player in table["players"]}


def first_round(event, field, advancing=2):
    """Two tables of Skat, at which the first seat does best and the last worst."""
    players = field(8)
    desk = event(players, advancing=advancing)
    tables = desk.seat_by_hand(players[:4], players[4:])
    return desk, players, tables, {player: 900 - 50 * at for at, player in enumerate(players)}


def test_a_place_at_a_table_that_changed_is_by_both_of_its_lists(event, field):
    desk, players, tables, points = first_round(event, field)
    desk.sheet(tables[0]).play(HEARTS | {"game": "grand", "matadors": 4}, PASSED, PASSED, PASSED)
    sequel = ok(desk.post("series/1/leave", player=players[0]))["tables"][0]
    desk.sheet(sequel).totals((0, 0, 0), (20, 1, 0), (18, 1, 0))
    desk.enter(tables[1], points)
    assert next_round(desk) == {players[1], players[2], players[4], players[5]}


def test_a_substitute_goes_on_for_the_seat(event, field):
    desk, players, tables, points = first_round(event, field)
    [substitute] = field(1)
    ok(desk.post("series/1/substitute", player=players[0], substitute=substitute, from_deal=3))
    for table in tables:
        desk.enter(table, points)
    assert next_round(desk) == {substitute, players[1], players[4], players[5]}


def test_a_winner_who_is_voided_or_excluded_passes_the_place_down(event, field, api):
    desk, players, tables, points = first_round(event, field)
    for table in tables:
        desk.enter(table, points)
    ok(desk.post("penalties", player=players[0], voids=True, reason="Wrong seat"))
    ok(api.put(desk.entry(players[4]), status="excluded"))
    assert next_round(desk) == {players[1], players[2], players[5], players[6]}


def test_no_round_is_forced_and_the_best_of_the_rest_makes_up_a_final_of_three(event, field):
    desk, players, tables, points = first_round(event, field, advancing=1)
    desk.enter(tables[0], points)
    assert refusal(desk.post("series", seating="draw", force=True)) == (409, "tables_open", "seating")
    desk.enter(tables[1], points)
    assert next_round(desk) == {players[0], players[4], players[1]}


def test_the_standings_mark_who_goes_on(event, field, web):
    desk, players, tables, points = first_round(event, field)
    assert not any(row["still_in"] for row in desk.rows.values())
    for table in tables:
        desk.enter(table, points)
    assert {who for who, row in desk.rows.items() if row["still_in"]} == {players[at] for at in (0, 1, 4, 5)}
    assert web.get(desk.page).text.count("<small>goes on</small>") == 4
    desk.seat()
    assert web.get(desk.page).text.count("<small>still in</small>") == 4


def test_a_second_round_at_tables_of_different_sizes_repeats_no_pair(event, field):
    desk = event(players := field(18), advancing=2)
    desk.play({player: 900 - 10 * at for at, player in enumerate(players)}, seed=1)
    assert ok(desk.post("series", seating="draw", seed=1))["unavoidable"]["repeats"] == []
    assert desk.get("series/2/draw")["format"] == "stammtisch-draw-2"


def test_a_published_draw_of_the_first_format_still_verifies(capsys):
    with pytest.raises(SystemExit, match="0"):
        records.draw(Path(__file__).with_name("draw-format-1.json"), json=False)
    assert "Table 1: 13 18 11 8" in capsys.readouterr().out
