from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.reasons import RuleError
from engine.skat.cards import DECK, in_order
from engine.skat.deal import Deal, Phase
from engine.skat.games import DECLARATIONS, Game
from engine.skat.line import lone_line
from engine.skat.notation import read_declaration, write_declaration
from engine.skat.table_rules import PLAIN, TableRules
from engine.skat.view import Log, rest_is_sure
from tests.engine.skat.records import FOREHAND_AT_18, HANDS

CARDS = ".".join(HANDS).split(".")
seeds = st.integers(0, 2**32)
TABLES = [
    PLAIN,
    TableRules("seeger_fabian", 4, kontra=True, ramsch="lost_game", schieberamsch=False),
    TableRules(ramsch="no_bonus"),
]


def play(moves, cards=CARDS, rules=PLAIN):
    log, words = Log(Deal.start(cards, rules=rules)), moves.split()
    for seat, move in zip(words[::2], words[1::2], strict=True):
        log = log.after(int(seat), move)
    return log


def at_random(dice, rules=PLAIN):
    """Every position of a random deal, with low bids so that all kinds of game come up."""
    log = Log(Deal.start(dice.sample(DECK, len(DECK)), rules=rules))
    passes = 1 if rules.ramsch == "off" else 4
    yield log
    while log.to_move is not None:
        legal = log.legal
        if log.deal.phase is Phase.AUCTION:
            legal = [legal[0], *["p"] * passes]
        elif log.deal.open_doubling and dice.random() < 0.5:
            legal = [log.deal.open_doubling]
        elif "s" in legal and dice.random() < 0.6:
            legal = ["s"]
        log = log.after(log.to_move, dice.choice(legal))
        yield log


def with_discards_swapped(move, swap):
    return ".".join(swap.get(word, word) for word in move.split(".")) if "." in move else move


def test_the_contracts_example_hides_the_skat_and_the_discards():
    log = play("1 18 0 y 1 20 0 y 1 p 2 p 0 s 0 H.C7.D7 0 HJ")
    assert log.view(1) == {
        "game": "skat",
        "seat": 1,
        "dealt": HANDS[1].split("."),
        "moves": "1 18 0 y 1 20 0 y 1 p 2 p 0 s w ??.?? 0 H.??.?? 0 HJ",
    }
    assert log.view(0)["moves"].endswith("0 s w SJ.C7 0 H.C7.D7 0 HJ")


def test_an_ouvert_shows_its_ten_cards_in_an_order_that_tells_nothing():
    moves = play(f"{FOREHAND_AT_18} 0 s 0 NO.SA.HA").view(2)["moves"]
    assert moves.endswith("0 NO.??.??.CJ.C7.HJ.SK.SQ.SJ.ST.S9.DJ.D7")
    assert play(f"{FOREHAND_AT_18} 0 NHO").view(0)["moves"].endswith("0 NOH")


def test_every_declaration_reads_as_it_is_written():
    assert [read_declaration(write_declaration(each)) for each in DECLARATIONS] == list(DECLARATIONS)


def test_legal_declarations_carry_their_discards_and_leave_out_a_null_below_the_bid():
    legal = play("1 24 0 y 1 p 2 p 0 s").legal
    assert {move.split(".")[0] for move in legal} == {"C", "S", "H", "D", "G", "NO"}
    assert len(set(legal)) == 6 * 66


@pytest.mark.parametrize(
    "moves",
    ["0 s 0 S", "0 s 0 S.D7", "0 s 0 S.D7.C7.HA", "0 s.x", "0 GH.SJ", "0 GH 0 CJ.HJ", "0 GH 1 SC", "0 RE"],
)
def test_a_move_with_too_much_or_too_little_in_it_is_refused(moves):
    with pytest.raises(RuleError):
        play(f"{FOREHAND_AT_18} {moves}")


def test_a_hand_is_sorted_for_its_game():
    cards = ["D7", "DJ", "HT", "HK", "CJ", "SA"]
    assert in_order(cards, Game.DIAMONDS) == ["CJ", "DJ", "D7", "HT", "HK", "SA"]
    assert in_order(cards, Game.NULL) == ["CJ", "HK", "HT", "SA", "DJ", "D7"]


def test_a_failed_announcement_ends_the_deal():
    log = play(f"{FOREHAND_AT_18} 0 SHZ 0 D7 1 DA 2 D9")
    assert (log.to_move, log.legal, lone_line(log.facts).score) == (None, [], -330)


def test_a_claim_that_is_not_sure_only_lays_the_cards_open():
    log = play(f"{FOREHAND_AT_18} 0 SH 0 SC").settled([1, 2])
    assert (log.to_move, log.offers(0)) == (0, ["RE"])
    assert log.view(1)["moves"].endswith("0 SC.CJ.HJ.DJ.SA.ST.SK.SQ.S9.HA.D7")


def test_a_sure_claim_takes_every_trick():
    log = play(f"{FOREHAND_AT_18} 0 s 0 S.C7.D7 0 SC").settled([])
    assert (log.to_move, log.facts["tricks"], lone_line(log.facts).score) == (None, 10, 132)


@pytest.mark.slow
@settings(max_examples=250)
@given(seeds, st.sampled_from(TABLES))
def test_two_deals_that_differ_only_in_unseen_cards_give_a_seat_the_same_view(seed, rules):
    dice = Random(seed)
    logs = list(at_random(dice, rules))
    log, seat = dice.choice(logs), dice.choice([0, 1, 2, None])
    view = log.view(seat)
    # What the seat has seen is worked out from the deal, not from the view that is on trial.
    deal, seen = log.deal, set()
    seen.update(deal.trick, *(trick.cards for trick in deal.tricks))
    if seat is not None:
        seen.update(*(each.deal.hands[seat] for each in logs[: len(log.moves) + 1]))
    if deal.declaration and deal.declaration.ouvert:
        seen.update(deal.hands[deal.declarer])
    unseen = [card for card in DECK if card not in seen]
    assert not {card for word in view["moves"].split() if "." in word for card in word.split(".")} & set(
        unseen
    )
    for _try in range(20):
        swap = dict(zip(pair := dice.sample(unseen, min(len(unseen), 2)), reversed(pair), strict=True))
        moves = " ".join(f"{each.seat} {with_discards_swapped(each.move, swap)}" for each in log.moves)
        try:
            twin = play(moves, [swap.get(card, card) for card in deal.dealt], rules)
        except RuleError:
            continue  # somebody would have had to follow suit, or to pass on a jack
        assert twin.view(seat) == view
        if seat == log.to_move:
            assert (twin.legal, twin.offers(seat)) == (log.legal, log.offers(seat))
            assert rest_is_sure(twin.deal) == rest_is_sure(deal)


@pytest.mark.slow
@settings(max_examples=150)
@given(seeds)
def test_however_a_deal_ends_a_sheet_takes_it(seed):
    dice = Random(seed)
    for log in at_random(dice):
        if log.offers(0):
            declarer = log.deal.declarer
            one, two = sorted({0, 1, 2} - {declarer})
            given_up = lone_line(log.after(declarer, "RE").facts)
            handed_over = lone_line(log.after(one, "RE").after(two, "RE").facts)
            assert handed_over.won or not given_up.won
    assert (lone_line(log.facts).score == 0) == (log.deal.declarer is None)


def holds(deal):
    """By trying every defence: can the declarer take all the tricks that are left, or in Null none?"""
    if deal.phase is Phase.OVER:
        return True
    outcomes = (goes_on(deal, deal.play(deal.to_move, card)) for card in deal.legal_cards)
    return any(outcomes) if deal.to_move == deal.declarer else all(outcomes)


def goes_on(before, after):
    if len(after.tricks) > len(before.tricks):
        took_it = after.tricks[-1].winner == after.declarer
        if took_it == (after.declaration.game is Game.NULL):
            return False
    return holds(after)


@pytest.mark.slow
def test_a_claim_that_counts_as_sure_holds_against_every_defence():
    dice, claims = Random(1), []
    for _deal in range(700):
        endings = (
            log.deal for log in at_random(dice) if len(log.deal.tricks) >= 6 and log.to_move is not None
        )
        claims += [deal for deal in endings if rest_is_sure(deal)]
    assert all(map(holds, claims))
    assert len({deal.declaration.game for deal in claims}) == len(Game)
