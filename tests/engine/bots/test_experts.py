"""What only the experts do, and their compiled rules held against the engine's."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random

import numpy as np
import pytest

from benchmarks.tables import SkatTable, ThirtyOneTable, bot
from engine.bots.levels import choose
from engine.bots.skat import bits
from engine.bots.skat.expert import layout, open_cards, position, worlds
from engine.bots.skat.expert.cards import CardSearch
from engine.bots.skat.expert.network import BUFFERS, new_buffers, trained
from engine.bots.skat.expert.policy import rate_cards
from engine.bots.skat.seen import read_view
from engine.bots.skat.solver.search_state import new_state
from engine.bots.skat.solver.solve import Position, Solver
from engine.bots.thirty_one import beliefs, expert, playouts
from engine.bots.thirty_one import seen as thirty_one_seen
from engine.bots.thirty_one.triples import lookup_for
from engine.skat.cards import DECK, matadors
from engine.skat.count import banked, count
from engine.skat.deal import Phase
from engine.skat.facts import evaluate
from engine.skat.games import Game
from engine.skat.notation import make_move
from engine.thirty_one import hands
from engine.thirty_one.rules import Rules
from engine.thirty_one.showdown import read_showdown
from tests.engine.bots.tables import any_skat_move, any_thirty_one_move, skat_view, thirty_one_view


def table_in_play(seed, cards=0):
    """The first deal from this seed on that lasts so many cards."""
    table = SkatTable(seed)
    while table.deal.phase is not Phase.OVER:
        if table.deal.phase is Phase.PLAYING and 3 * len(table.deal.tricks) + len(table.deal.trick) == cards:
            return table
        table.move(any_skat_move(table))
    return table_in_play(seed + 1000, cards)


def true_position(table):
    deal, seen = table.deal, read_view(table.view())
    held = [*(deal.hands[(deal.declarer + step) % 3] for step in range(3)), deal.skat]
    cards = [bits.as_bits(each, seen.game) for each in held]
    return layout.start(seen, deal.declarer, seen.game, layout.flags_of(deal.declaration), cards).view(
        np.recarray
    )[0]


@pytest.mark.parametrize("seed", range(40))
def test_the_compiled_skat_follows_counts_and_ends_as_the_engine_does(seed):
    table = table_in_play(seed)
    compiled, game = true_position(table), table.deal.declaration.game
    while table.deal.phase is Phase.PLAYING:
        assert not position.is_over(compiled)
        assert position.legal_cards(compiled) == bits.as_bits(table.deal.legal_cards, game)
        card = table.random.choice(table.deal.legal_cards)
        table.move(card)
        position.play(compiled, bits.NUMBER[game][card])
    assert position.is_over(compiled)
    assert position.result(compiled) == evaluate(count(table.deal)).result


def test_matadors_are_counted_as_the_engine_counts_them():
    random = Random(1)
    for number, game in enumerate(bits.GAMES):
        for twelve in [
            bits.ORDER[game][:12],
            bits.ORDER[game][20:],
            *(random.sample(DECK, 12) for _ in range(50)),
        ]:
            assert bits.matador_run(bits.as_bits(twelve, game), bits.KIND[number]) == abs(
                matadors(twelve, game)
            )


@pytest.mark.parametrize("seed", range(30))
def test_every_world_that_is_drawn_fits_what_the_seat_has_seen(seed):
    table = table_in_play(seed, cards=seed % 27)
    seen, drawn = read_view(table.view()), np.empty((60, 4), np.int64)
    positions, allowed, _ = layout.in_play(seen)
    worlds.draw(trained(), new_buffers(), positions, allowed, (seen.seat - seen.declarer) % 3, seed, drawn)
    for world in drawn:
        cards = [set(bits.as_cards(int(each), seen.game)) for each in world]
        assert ([len(each) for each in cards], set().union(*cards)) == ([10, 10, 10, 2], set(DECK))
        for seat in range(3):
            left = cards[(seat - seen.declarer) % 3] - {card for who, card in seen.plays if who == seat}
            assert len(left) == len(table.deal.hands[seat])
            assert left <= set(seen.hand if seat == seen.seat else seen.may_hold(seat))


def test_the_policy_in_a_play_out_does_not_see_the_other_hands(monkeypatch):
    monkeypatch.setattr("engine.bots.skat.expert.policy.forward", lambda *_: None)
    for seed in range(30):
        table = table_in_play(seed, cards=seed % 9)
        seen, drawn, seen_inputs = read_view(table.view()), np.empty((8, 4), np.int64), set()
        positions, allowed, plays = layout.in_play(seen)
        worlds.draw(
            trained(), new_buffers(), positions, allowed, (seen.seat - seen.declarer) % 3, seed, drawn
        )
        for world in drawn:
            now, buffers = positions.copy().view(np.recarray)[0], np.zeros(1, BUFFERS).view(np.recarray)
            now.hands = world
            for card in plays:
                position.play(now, card)
            rate_cards(None, buffers[0], now)
            seen_inputs.add(buffers.tobytes())
        assert len(seen_inputs) == 1


def test_the_search_solves_each_card_as_the_solver_does_from_any_place_in_a_trick():
    state, found = new_state(), set()
    for seed in range(60):
        table = table_in_play(seed, cards=6 + seed % 15)
        deal, seen = table.deal, read_view(table.view())
        if seen.game is Game.NULL:
            continue
        positions, _, plays = layout.in_play(seen)
        seats = [(deal.declarer + step) % 3 for step in range(3)]
        held = [[*deal.hands[seat], *(card for who, card in seen.plays if who == seat)] for seat in seats]
        world = [bits.as_bits(cards, seen.game) for cards in held]
        numbers = np.array([bits.NUMBER[seen.game][card] for card in deal.legal_cards])
        wins = np.empty((len(numbers), 1), bool)
        open_cards.solve_cards(
            state, positions, plays, numbers, np.array([[*world, bits.ALL_CARDS - sum(world)]]), wins
        )
        for card, won in zip(deal.legal_cards, wins[:, 0], strict=True):
            after = make_move(deal, seen.seat, card)
            leader = (after.to_move - len(after.trick)) % 3
            now = Position(seen.game, deal.declarer, leader, after.hands, banked(after), after.trick)
            assert won == Solver().wins(now)
            found.add((len(deal.trick), won))
    assert len(found) == 6


def test_a_grand_puts_the_jacks_with_the_declarer():
    seen = read_view(skat_view(0, "CK C9 SQ S9 S8 HK HQ H8 DQ D9", "1 18 0 p 2 p 1 s w ??.?? 1 G.??.??"))
    (positions, allowed, _), drawn = layout.in_play(seen), np.empty((500, 4), np.int64)
    worlds.draw(trained(), new_buffers(), positions, allowed, 2, 1, drawn)
    assert np.bitwise_count(drawn[:, 0] >> 28).mean() > 2.3  # 1.8 by chance alone


def test_a_hand_that_cannot_lose_a_trick_is_played_ouvert_but_only_from_the_lead():
    cards = "CJ SJ HJ DJ CA CT CK SA ST HA"
    assert choose(skat_view(0, cards, "1 p 2 p 0 18"), "expert", 0) == "GO"
    assert choose(skat_view(1, "CJ SJ CA CT CK CQ C9 SA ST HA", "1 18 0 p 2 p"), "expert", 0) not in (
        "GO",
        "GHZ",
    )


def test_against_an_open_null_the_expert_leads_a_card_that_beats_it_and_knows_it():
    shown = "C7.C8.C9.CT.S7.S8.S9.D7.D8.HA"
    view = skat_view(0, "CA CK SA SK DA DK H7 H8 H9 HT", f"1 18 0 p 2 p 1 NOH.{shown}")
    ratings = CardSearch(read_view(view), 0).ratings()
    assert (len(ratings), ratings["H7"].chance, ratings[choose(view, "expert", 0)].chance) == (10, 1, 1)


AFTER_WARMING_UP = """
from numba.core.dispatcher import Dispatcher
from benchmarks.tables import SkatTable, ThirtyOneTable, bot
from engine.bots.levels import warm_up
warm_up()
Dispatcher.compile = None
for seed in range(4):
    SkatTable(seed).play([bot("expert")] * 3)
    ThirtyOneTable(seed).play([bot("expert")] * 3)
"""


@pytest.mark.slow
def test_nothing_is_left_to_compile_after_warming_up():
    subprocess.run([sys.executable, "-c", AFTER_WARMING_UP], check=True, cwd=Path(__file__).parents[3])


def test_threads_that_think_at_once_do_not_disturb_each_other():
    views = [table_in_play(seed, cards=9).view() for seed in range(6)]
    views += [thirty_one_view("SA H5 S9", upcard) for upcard in ("S2", "HA", "C7")]
    with ThreadPoolExecutor(4) as threads:
        at_once = list(threads.map(lambda view: choose(view, "expert", 3), views))
    assert at_once == [choose(view, "expert", 3) for view in views]


@pytest.mark.slow
@pytest.mark.parametrize("rules", [Rules(), Rules(30.5)])
def test_the_compiled_31_takes_the_lives_that_the_engine_takes(rules):
    lookup, table = lookup_for(rules.three_of_a_kind), np.zeros(1, playouts.SIMULATION).view(np.recarray)[0]
    for seed in range(150):
        seats = table.seats = 2 + seed % 8
        player = bot("beginner") if seed % 2 else any_thirty_one_move
        deal = ThirtyOneTable(seed, [4] * seats, rules).play([player] * seats)
        table.hands[:seats] = [lookup["number"][tuple(map(hands.DECK.index, hand))] for hand in deal.hands]
        knocker = playouts.NOBODY if deal.knocker is None else deal.knocker
        playouts.count_losses(np.array([lookup]).view(np.recarray)[0], table, knocker)
        lost = read_showdown(deal.facts, rules, seats, tuple(range(1, seats + 1))).losses
        assert list(table.losses[:seats]) == [lost.get(seat + 1, 0) for seat in range(seats)]


def test_whoever_takes_a_spade_is_believed_to_hold_it_and_another():
    spades = sum(1 << at for at, card in enumerate(hands.DECK) if card[0] == "S")
    turn = (beliefs.PILE, hands.DECK.index("S5"), hands.DECK.index("HK"), 0, 18.0)
    odds, sets = beliefs.odds_after(None, (turn,)), lookup_for(None)["sets"]
    assert not odds[sets >> turn[1] & 1 == 0].any()
    assert odds[np.bitwise_count(sets & spades) > 1].sum() > 0.9 * odds.sum()


def test_rivals_who_do_not_knock_on_good_hands_are_taken_for_patient():
    def quick(moves):
        seen = thirty_one_seen.read_view(thirty_one_view("HK H2 C2", "C7", moves))
        return expert._simulation(lookup_for(None), seen)["table_is_quick"]

    rounds = [f"0 stock w S{rank} 0 S{rank} 1 pile 1 D{rank} 2 pile 2 C{rank}" for rank in "KQ"]
    assert quick("") == 0.5
    assert quick(" ".join(rounds)) < 0.2


def test_the_expert_does_not_hand_the_next_player_his_31():
    moves = "0 stock w SK 0 SK 1 pile 1 D2 0 stock w SQ 0 SQ 1 pile 1 D3 0 stock w SA"
    assert choose(thirty_one_view("HK HQ C2", "C7", moves, lives=(4, 4)), "expert", 0) != "SA"


def test_the_expert_does_not_knock_into_a_hand_that_it_has_seen_to_be_better():
    moves = "0 stock w SK 0 SK 1 pile 1 D2 0 stock w SQ 0 SQ 1 pile 1 D3 0 stock w S9 0 S9 1 pile 1 D4"
    assert choose(thirty_one_view("HK HQ H8", "C7", moves, lives=(4, 4)), "expert", 0) != "knock"
