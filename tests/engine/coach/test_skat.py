import json
import subprocess
import sys
from dataclasses import asdict, replace
from functools import cache
from pathlib import Path

import pytest

from benchmarks.coach import bots_deal
from engine.coach.findings import Analysis, Verdict
from engine.coach.skat import advice, puzzles, records
from engine.coach.steps import analyse, steps
from engine.reasons import RuleError
from engine.skat import record as iss
from engine.skat.cards import DECK
from engine.skat.count import banked, count, goal
from engine.skat.deal import Deal, Phase
from engine.skat.facts import evaluate
from engine.skat.games import Game
from engine.skat.value import Result
from engine.skat.view import Log
from tests.engine.coach.deals import PASSED_IN, SPADES, skat
from tests.engine.skat.records import FOREHAND_AT_18, record


def faults(log, seat):
    return [each for each in analyse(log, seat).judgements if each.is_fault]


@cache
def reviews(level, numbers=range(3)):
    deals = [bots_deal("skat", level, number) for number in numbers]
    return [(log, seat, analyse(log, seat)) for log in deals for seat in range(3)]


def wins_by_minimax(deal):
    """For the declarer, by the rules alone."""
    if deal.phase is Phase.OVER:
        return not deal.declarer_tricks if deal.declaration.game is Game.NULL else banked(deal) > 60
    ends = (wins_by_minimax(deal.play(deal.to_move, card)) for card in deal.legal_cards)
    return any(ends) if deal.to_move == deal.declarer else all(ends)


@pytest.mark.parametrize(
    "moves",
    [
        SPADES,
        PASSED_IN,
        f"{FOREHAND_AT_18} 0 s w SJ.C7 0 S 0 D7.C7 0 CJ 1 RE 2 RE",
        f"{FOREHAND_AT_18} 0 s w SJ.C7 0 G.D7.C7 0 CJ 1 S8 w TI.2",
        f"{FOREHAND_AT_18} 0 GH 0 SC 0 CJ 1 S8 2 S7 0 ?? w LE.0",
        f"{FOREHAND_AT_18} 0 SHZ 0 D7 1 DA 2 D9 1 CA 2 C8 0 S9",
    ],
)
def test_a_record_scores_as_it_does_in_the_replay(moves):
    facts = count(skat(moves).deal)
    replayed = iss.replay(record(moves)).valuation
    assert (facts and evaluate(facts).score) == (replayed and replayed.score)


def test_cards_are_shown_only_once():
    assert len(skat(f"{FOREHAND_AT_18} 0 GH {'0 SC ' * 900} 0 RE").moves) == 6


def test_a_record_without_a_game_is_declined_and_a_broken_one_refused():
    assert skat("1 18 w TI.0") is None
    with pytest.raises(RuleError, match="at_move"):
        records.read(record(f"{FOREHAND_AT_18} 0 SH 0 CA"))


@pytest.mark.parametrize(
    ("start", "needed"),
    [
        ("1 p 2 p 0 18 0 SH", Result.MADE),
        ("1 p 2 p 0 18 0 SHS", Result.SCHNEIDER),
        ("1 60 0 y 1 p 2 p 0 DH", Result.SCHNEIDER),  # with 4, Hand: 54
        ("1 90 0 y 1 p 2 p 0 DH", None),
    ],
)
def test_the_goal_allows_for_announcements_and_the_bid(start, needed):
    assert goal(skat(f"{start} 0 RE").deal) == needed


def test_passing_with_a_sure_game_is_a_mistake_and_with_a_poor_hand_it_is_not():
    [found] = faults(skat(PASSED_IN), 0)
    assert (found.step, found.verdict, found.better, found.reason.code) == (3, "mistake", "18", "certain_bid")
    assert faults(skat(PASSED_IN), 2) == []


def test_bidding_on_a_poor_hand_is_one_mistake_however_long_it_goes_on():
    log = skat("1 p 2 18 0 y 2 20 0 y 2 22 0 y 2 23 0 p 2 s w SJ.C7 2 C.DT.DQ 2 RE")
    [found] = [each for each in faults(log, 2) if each.step < 10]
    assert (found.verdict, found.better, found.reason.code) == ("mistake", "p", "bid_too_high")


def test_the_wrong_game_and_a_hopeless_hand_game_get_the_better_choice():
    found = faults(skat(f"{FOREHAND_AT_18} 0 s w SJ.C7 0 N.SA.HA 0 RE"), 0)[-1]
    assert (found.verdict, found.better[0], found.reason.code) == ("mistake", "G", "other_game")
    assert found.chance < 0.2 < 0.9 < found.better_chance
    assert faults(skat(f"{FOREHAND_AT_18} 0 NH 0 RE"), 0)[-1].better[0] in "sGS"


def test_the_course_ends_with_the_counted_points_and_mirrors_for_a_defender():
    own, theirs = (analyse(skat(SPADES), seat) for seat in (0, 1))
    assert own.course[:4] == [None] * 4
    assert (own.course[-1].value, own.needed, theirs.needed) == (count(skat(SPADES).deal).points, 61, 60)
    assert {a.value + b.value for a, b in zip(own.course[4:], theirs.course[4:], strict=True)} == {120}


@pytest.mark.slow
def test_an_analysis_is_repeatable_survives_json_and_reports_its_progress():
    log, seat, first = reviews("beginner")[0]
    told = []
    assert Analysis.read(json.loads(json.dumps(asdict(analyse(log, seat, told.append))))) == first
    assert 0 < told[0] <= told[-1] < 1


@pytest.mark.slow
def test_a_fault_does_not_depend_on_cards_that_the_seat_never_saw():
    log, seat, found = next(
        (log, seat, each)
        for log in (bots_deal("skat", "beginner", number) for number in range(3, 20))
        if (seat := log.deal.declarer) is not None
        for each in faults(log, seat)
        if each.better in log.deal.dealt
    )
    cut = steps(log)[found.step]
    one, two = ((seat + 1) % 3, (seat + 2) % 3)
    a, b = next(
        (a, b) for a in cut.deal.hands[one] for b in cut.deal.hands[two] if a[0] == b[0] and "J" not in a + b
    )
    twin = Log(Deal.start([{a: b, b: a}.get(card, card) for card in log.deal.dealt]))
    for each in cut.moves:
        twin = twin.after(each.seat, each.move)
    assert analyse(twin.after(seat, "RE"), seat).judgements[-1] == found


@pytest.mark.slow
def test_the_expert_is_seldom_faulted_and_the_beginner_often():
    def share(level):
        verdicts = [each.is_fault for *_deal, analysis in reviews(level) for each in analysis.judgements]
        return sum(verdicts) / len(verdicts)

    assert share("expert") < 0.03 < 0.1 < share("beginner")


@pytest.mark.slow
def test_an_unlucky_card_lost_the_game_where_the_other_would_have_held_it():
    unlucky = [
        (steps(log), seat, analysis, each)
        for log, seat, analysis in reviews("expert")
        for each in analysis.judgements
        if each.verdict is Verdict.BAD_LUCK and each.better in log.deal.dealt
    ]
    assert unlucky
    for logs, seat, analysis, found in unlucky[:2]:
        instead = logs[found.step - 1].after(seat, found.better)
        resigned = instead if instead.to_move is None else instead.after(instead.deal.declarer, "RE")
        assert found.step in analysis.turns
        assert analyse(resigned, seat).course[found.step].winning


@pytest.mark.slow
def test_each_faulty_card_has_a_line_that_can_be_played_and_ends_as_it_says():
    layouts = set()
    for log, seat, analysis in reviews("beginner") + reviews("beginner", (16,)):
        faults = {each.step: each.better for each in analysis.judgements if each.is_fault}
        assert [each.step for each in analysis.lines] == [step for step in faults if faults[step] in DECK]
        for line in analysis.lines:
            deal = steps(log)[line.step - 1].deal
            rest = line.cards[len(deal.trick) :]
            assert (rest[0], line.value > line.own_value) == ([seat, faults[line.step]], True)
            layouts.add(line.as_they_lay)
            if deal.game is Game.NULL:
                continue
            hands = tuple(tuple(card for who, card in rest if who == at) for at in range(3))
            assert sorted(hands[seat]) == sorted(deal.hands[seat])
            assert not line.as_they_lay or list(map(sorted, hands)) == list(map(sorted, deal.hands))
            gone = {
                *(card for each in deal.tricks for card in each.cards),
                *(card for _who, card in line.cards),
            }
            deal = replace(deal, hands=hands, skat=tuple(set(DECK) - gone))
            for who, card in rest:
                deal = deal.play(who, card)
            assert line.value == (banked(deal) if seat == deal.declarer else 120 - banked(deal))
    assert True in layouts


@pytest.mark.parametrize(
    ("cards", "limit", "plan", "best"),
    [
        ("CJ SJ HJ DJ CA CT SA ST HA HT", 264, "GO", None),
        ("C7 C8 C9 S7 S8 S9 H7 H8 D7 D8", 59, "NOH", "null"),
        ("CQ CK S9 SQ HT H8 DK DQ D8 C8", None, None, None),
    ],
)
def test_the_adviser_knows_a_sure_hand_and_a_hopeless_one(cards, limit, plan, best):
    found = advice.advise(cards.split(), 0)
    assert (found["limit"], found["plan"], len(found["games"])) == (limit, plan, 6)
    assert found["games"][0]["chance"] > 0.95 if limit else found["games"][0]["chance"] < 0.2
    assert best in (None, found["games"][0]["game"])


@pytest.mark.slow
def test_a_plain_minimax_agrees_that_a_puzzle_has_one_winning_choice():
    finds = [find for number in range(1, 60) if (find := puzzles.mine(puzzles.bots_deal(number)))]
    short = [find for find in finds if len(find.deal.hands[find.deal.to_move]) <= 5]
    assert len(short) >= 3
    for find in short:
        deal, seat = find.deal, find.deal.to_move
        winners = [
            card
            for card in deal.legal_cards
            if wins_by_minimax(deal.play(seat, card)) == (seat == deal.declarer)
        ]
        equals = [card for card, value in find.values.items() if value == find.values[find.solution]]
        [choice] = [cards for cards in puzzles.choices(deal) if find.solution in cards]
        assert sorted(winners) == sorted(equals) == sorted(choice)
        assert (find.line[0], len(puzzles.choices(deal)) >= 3) == ((seat, find.solution), True)


AFTER_WARMING_UP = """
from numba.core.dispatcher import Dispatcher
from engine.bots.levels import warm_up
warm_up()
Dispatcher.compile = None
from benchmarks.coach import advise, analyse, bots_deal
from tests.engine.coach.deals import skat
for game in ("N", "G"):
    analyse(skat(f"1 p 2 p 0 18 0 s w SJ.C7 0 {game}.SA.HA 0 D7 0 RE"), 0)
analyse(bots_deal("thirty_one", "beginner", 0), 0)
advise("CJ HJ HA HT HK H8 SA S9 D7 C8".split(), 1)
"""


@pytest.mark.slow
def test_nothing_is_left_to_compile_after_warming_up():
    subprocess.run([sys.executable, "-c", AFTER_WARMING_UP], check=True, cwd=Path(__file__).parents[3])
