import pytest

from benchmarks.tables import SkatTable, bot
from engine.bots.levels import LEVELS, choose
from engine.bots.views import NotToMoveError, ViewError
from engine.skat.count import count
from engine.skat.deal import Phase
from engine.skat.games import DECLARATIONS
from engine.skat.notation import write_declaration
from tests.engine.bots.tables import any_skat_move, every_level_at_length, skat_view, stand_in

STRONG = "CJ SJ HJ CA CT CK C9 HA H7 D7"
WEAK = "CK C9 SQ S9 S8 HK HQ H8 DQ D9"
SAFE_NULL = "C7 C8 C9 S7 S9 SJ H7 H8 D7 D9"
DEALS = {"beginner": 150, "club": 400, "expert": 32}

every_level = pytest.mark.parametrize("level", LEVELS)


@every_level_at_length
def test_a_table_of_bots_makes_only_legal_moves_and_mostly_wins_what_it_declares(level):
    deals = [SkatTable(seed).play([bot(level, seed)] * 3) for seed in range(DEALS[level] // 4)]
    games = [count(deal) for deal in deals if deal.declaration and deal.declaration.game != "null"]
    assert len(games) > 0.4 * len(deals)
    assert sum(game.points > 60 for game in games) > 0.65 * len(games)


@pytest.mark.slow
@every_level_at_length
def test_a_bot_can_take_over_any_seat_at_any_move(level):
    deals = [SkatTable(seed).play([stand_in(any_skat_move, level)] * 3) for seed in range(DEALS[level])]
    assert all(deal.phase is Phase.OVER and deal.given_up_by is None for deal in deals)
    assert any(deal.resigned for deal in deals)


@every_level_at_length
@pytest.mark.parametrize("said", DECLARATIONS, ids=lambda said: "-".join(map(str, vars(said).values())))
def test_a_bot_plays_and_defends_every_declaration(level, said):
    table = SkatTable(DECLARATIONS.index(said))
    for move in ["18", "p", "p", *["s"] * (not said.hand), write_declaration(said)]:
        table.move(move)
    assert table.play([bot(level)] * 3).declaration == said


@every_level_at_length
def test_the_same_view_and_seed_give_the_same_move(level):
    first, second = ([SkatTable(seed).play([bot(level, 7)] * 3) for seed in range(4)] for _ in range(2))
    assert any(deal.tricks for deal in first)
    assert first == second


@every_level
def test_a_strong_hand_bids_up_to_its_value_and_a_weak_one_passes(level):
    assert choose(skat_view(1, STRONG, ""), level, 0) == "18"
    assert choose(skat_view(0, STRONG, "1 36"), level, 0) == "y"
    assert choose(skat_view(0, STRONG, "1 240"), level, 0) == "p"
    assert choose(skat_view(1, STRONG, "1 264 0 y"), level, 0) == "p"
    assert choose(skat_view(1, WEAK, ""), level, 0) == "p"


@every_level
def test_a_safe_null_is_played_but_never_below_the_bid(level):
    assert choose(skat_view(1, SAFE_NULL, "1 18 0 p 2 p 1 s w CA.HA"), level, 0).startswith("N")
    assert not choose(skat_view(1, SAFE_NULL, "1 48 0 p 2 p 1 s w CA.HA"), level, 0).startswith("N")


@every_level
def test_a_bare_ten_is_put_away(level):
    view = skat_view(1, "CJ DJ CA CK C9 C8 HA H7 DT S8", "1 18 0 p 2 p 1 s w C7.H9")
    game, *discards = choose(view, level, 0).split(".")
    assert (game, "DT" in discards) == ("C", True)


@every_level
def test_a_defender_smears_to_his_partner_and_not_to_the_declarer(level):
    hand, start = "SA ST SK S8 S7 DK DQ D9 D8 D7", "1 p 2 p 0 18 0 s w ??.?? 0 C.??.?? "
    assert choose(skat_view(2, hand, start + "0 HK 1 HA"), level, 0) in ("SA", "ST")
    assert choose(skat_view(2, hand, start + "0 HA 1 H9"), level, 0) not in ("SA", "ST")


@pytest.mark.parametrize(
    ("change", "field", "move"),
    [
        ({"game": "poker"}, "game", ""),
        ({"seat": True}, "seat", ""),
        ({"dealt": ["CJ"] * 10}, "dealt", ""),
        ({"dealt": [["CJ"]] * 10}, "dealt", ""),
        ({"moves": None}, "moves", ""),
        ({"moves": "1"}, "moves", ""),
        ({"moves": "1 19"}, "moves", "1 19"),
        ({"moves": "2 18"}, "moves", "2 18"),
        ({"moves": "1 p 2 p 0 18 0 GH 0 CJ"}, "moves", "0 CJ"),
        ({"moves": "1 18 0 p 2 p 1 s w CJ.D8"}, "moves", "w CJ.D8"),
    ],
)
def test_a_view_that_no_deal_can_give_names_its_fault(change, field, move):
    with pytest.raises(ViewError) as refusal:
        choose(skat_view(1, STRONG, "") | change, "club", 0)
    assert (refusal.value.field, refusal.value.move) == (field, move)


@pytest.mark.parametrize("moves", ["1 18", "1 p 2 p 0 p", "1 18 0 p 2 p 1 s", "1 p 2 p 0 18 0 GH 0 SA 0 RE"])
def test_a_seat_that_is_not_to_move_gets_no_move(moves):
    with pytest.raises(NotToMoveError):
        choose(skat_view(1, STRONG, moves), "club", 0)
