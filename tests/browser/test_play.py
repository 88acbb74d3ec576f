"""Online play, as a guest with a phone."""

import re
import sqlite3
import sys
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.engine.skat.records import HANDS
from tests.waiting import wait_for

MY_TURN = ".status.yours, .panel .main"
LIT = "#hand button:enabled"
CORNER = {"x": 20, "y": 25}  # the rest of a card may lie under its neighbours
# For whole matches: no pause after a tap, which has a test of its own, and a short one between polls.
NO_WAITING = """{
  const later = setTimeout;
  window.setTimeout = (act, wait) => later(act, { 450: 0, 600: 100 }[wait] ?? wait);
}"""


@pytest.fixture
def guest(phone):
    """A stranger whose bots do not pause. Cards stand still unless asked, which saves the tests time."""

    def arrive(*, hurried=False, **options):
        visitor = phone(signed_in=False, **{"reduced_motion": "reduce"} | options)
        if hurried:
            visitor.context.add_init_script(NO_WAITING)
        visitor.open("/play/options")
        visitor.page.locator("[name=pace][value='0']").check()
        visitor.page.locator("button.main").click()
        visitor.page.wait_for_url("/play")
        return visitor

    return arrive


@pytest.fixture
def stack(service):
    """Lays known cards on a phone's table, once it is that phone's turn. Seat 1 is rearhand."""

    def lay(visitor, cards, moves):
        visitor.page.wait_for_selector(MY_TURN)
        with closing(sqlite3.connect(service.installation.folder / "data/stammtisch.sqlite3")) as database:
            table = visitor.page.url.rpartition("/")[2].replace("-", "")
            database.execute(
                "UPDATE play_onlinetable SET cards = ?, moves = ? WHERE id = ?", (cards, moves, table)
            )
            database.commit()
        visitor.page.reload()

    return lay


def move(visitor, control, **where):
    """Taps, and waits for the server's answer."""
    page = visitor.page
    version = page.get_attribute("#state", "data-version")
    (page.locator(control).first if isinstance(control, str) else control).click(**where)
    page.wait_for_selector(f"#state:not([data-version='{version}'])", state="attached")


def take_a_turn(visitor):
    """Passes, plays the first lit card, and in 31 draws once and knocks."""
    page = visitor.page
    for control in (LIT, "[value=p]", "[value=stand]", "[value=knock]", "[value=next]"):
        if page.locator(control).count():
            return move(visitor, control, position=CORNER)
    raise AssertionError(page.inner_text("main"))


def test_a_stranger_holds_cards_after_one_tap(phone):
    visitor = phone(signed_in=False).open("/")
    visitor.inspect()
    visitor.press("New Game")
    expect(visitor.page.locator("#hand .face")).to_have_count(10)
    wait_for(lambda: visitor.page.evaluate("document.getAnimations().length === 0"))
    assert visitor.page.evaluate("document.documentElement.scrollHeight <= innerHeight")


def test_a_whole_skat_match_as_the_daily_with_a_reload_on_the_way(guest, stack):
    visitor = guest(hurried=True, has_touch=True)
    page = visitor.page
    visitor.press("Daily")
    stack(visitor, ".".join([HANDS[1], HANDS[2], HANDS[0], HANDS[3]]), "1 p")
    visitor.inspect()
    for button in ("Higher bid", "Higher bid", "Lower bid"):
        visitor.button(button).tap()
    expect(page.get_by_label("Your bid")).to_have_value("20")
    stack(visitor, ".".join([HANDS[1], HANDS[2], HANDS[0], HANDS[3]]), "1 p 2 20 0 p")
    visitor.press("Play Hand")
    visitor.sees("≈ 33")
    visitor.press("announce Schneider")
    visitor.sees("≈ 55")
    visitor.inspect()
    visitor.press("Back to the skat")
    move(visitor, visitor.button("Pick up the skat"))
    expect(visitor.button("Discard these two")).to_be_disabled()
    for card in ("Ace of Hearts", "7 of Clubs", "7 of Diamonds"):
        visitor.choice(card).tap(position=CORNER)
    expect(visitor.choice("Ace of Hearts")).not_to_be_checked()
    visitor.inspect()
    visitor.press("Discard these two")
    visitor.sees("Discard others")
    page.reload()
    visitor.inspect()
    move(visitor, visitor.button("Spades 110"))
    page.wait_for_selector(MY_TURN)
    take_a_turn(visitor)
    page.wait_for_selector(MY_TURN)
    page.get_by_text("Last trick").tap()
    expect(page.locator("#last-trick .face")).to_have_count(3)
    visitor.inspect()
    page.get_by_text("Last trick").tap()
    move(visitor, ".claim")
    visitor.sees("with 9, game 10, Schneider 11, Schwarz 12 12 \N{MULTIPLICATION SIGN} Spades 11 = 132")
    visitor.inspect()
    while not page.locator(".ranking").count():
        # Card by card, a deal is played where two browsers share a table.
        if page.locator("[value=RE]").count():
            page.get_by_label("More").tap()
            move(visitor, "[value=RE]")
        else:
            take_a_turn(visitor)
        page.wait_for_selector(MY_TURN)
    visitor.sees("Deal 9 of 9")
    visitor.inspect()
    visitor.press("Leaderboard and sharing")
    visitor.type("Nickname", "Erna")
    visitor.press("Put me on the leaderboard")
    expect(page.locator(".board .first").first).to_contain_text("Erna")
    visitor.press("Copy the result")
    visitor.sees("Copied")
    visitor.inspect()


def test_a_whole_game_of_31_on_the_bus_in_german_and_in_the_dark(guest):
    visitor = guest(hurried=True, locale="de", color_scheme="dark")
    page = visitor.page
    visitor.press("Freunde, Schwimmen, Varianten")
    page.get_by_role("radiogroup", name="Platz 4").get_by_role("radio", name="Bot").check()
    visitor.tap("Busfahrt")
    page.get_by_text("Hausregeln").click()
    page.locator("[name=lives]").fill("2")
    visitor.inspect()
    visitor.press("Tisch eröffnen")
    page.wait_for_selector(MY_TURN)
    visitor.inspect()
    while not page.locator(".ranking").count():
        if page.locator("[value=stock]:enabled").count():
            move(visitor, visitor.button("Stapel"))
            expect(page.locator(LIT)).to_have_count(4)
        take_a_turn(visitor)
        page.wait_for_selector(MY_TURN, timeout=90_000)
    expect(page.locator("h2.winner")).to_have_text(re.compile(r"gewinnt\s*$|^\s*Sie gewinnen"))
    visitor.inspect()


def test_two_browsers_share_a_table(guest, phone):
    anna = guest(hurried=True)
    bert = phone(signed_in=False, reduced_motion="reduce", viewport={"width": 1280, "height": 800})
    bert.context.add_init_script(NO_WAITING)
    anna.press("Friends, bots and house rules")
    anna.type("Your name", "Anna")
    anna.page.get_by_role("radiogroup", name="Seat 2").get_by_role("radio", name="Friend").check()
    anna.press("Open the table")
    anna.inspect()
    bert.open(anna.page.get_by_label("The link to this table").input_value())
    bert.type("Your name", "Bert")
    bert.press("Take the seat")
    anna.sees("Bert")
    for each in (anna, bert):
        expect(each.page.locator("#hand li[data-card]")).to_have_count(10)
    hands = [
        each.page.locator("#hand li").evaluate_all("all => all.map(li => li.dataset.card)")
        for each in (anna, bert)
    ]
    assert len({*hands[0], *hands[1]}) == 20
    while not all("Deal 2" in each.page.inner_text("h1") for each in (anna, bert)):
        for each in (anna, bert):
            if each.page.locator(MY_TURN).count():
                take_a_turn(each)
            each.page.wait_for_timeout(20)
    totals = [sorted(each.page.locator(".total").all_inner_texts()) for each in (anna, bert)]
    assert totals[0] == totals[1]


def test_another_page_keeps_the_seat_and_says_who_waits(guest, phone):
    anna, bert = guest().open("/play/skat/table"), phone(signed_in=False, reduced_motion="reduce")
    anna.type("Your name", "Anna")
    anna.page.check("[name=seat_3][value=friend]")
    anna.press("Open the table")
    bert.open(anna.page.get_by_label("The link to this table").input_value())
    bert.press("Take the seat")
    bert.page.wait_for_selector(MY_TURN)
    bert.open("/coach")
    bert.sees("Anna is waiting for you.")
    bert.inspect()
    bert.page.locator("#seat-notice").click()
    bert.page.wait_for_selector(MY_TURN)
    expect(bert.page.locator("#seat-notice")).to_be_hidden()


def test_the_keyboard_plays_and_a_screen_reader_hears_each_move(guest, stack):
    visitor = guest(reduced_motion="no-preference")
    page = visitor.page
    visitor.press("New Game")
    stack(visitor, ".".join(HANDS), "1 p 2 p 0 18 0 s 0 S.C7.D7 0 HA 1 HT")
    page.keyboard.press("ArrowRight")
    page.keyboard.press("ArrowRight")
    expect(visitor.button("8 of Hearts")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.get_by_role("log")).to_contain_text("You play 8 of Hearts. Otto takes the trick.")
    expect(page.locator(LIT).first).to_be_focused()
    visitor.press("Hint")
    # The expert may have to be compiled, and its card may have equals.
    expect(page.locator("#hand .hinted").first).to_be_visible(timeout=180_000)
    page.get_by_label("More").click()
    visitor.press("Resign")
    expect(page.get_by_role("log")).to_contain_text("The defenders resign.")


def test_a_double_tap_plays_one_card(guest, stack):
    visitor = guest()
    visitor.press("New Game")
    stack(visitor, ".".join([HANDS[1], HANDS[2], HANDS[0], HANDS[3]]), "1 p 2 18 0 p 2 SH 0 S8 1 S7")
    move(visitor, LIT, position=CORNER)
    visitor.page.locator(LIT).first.dispatch_event("click", {"detail": 2})
    visitor.page.wait_for_timeout(300)
    expect(visitor.page.locator("#hand li")).to_have_count(9)


def middle_of(control):
    box = control.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_a_second_touch_does_not_land_on_the_screen_that_the_first_brought_up(guest, stack):
    visitor = guest(has_touch=True)
    page = visitor.page
    visitor.press("New Game")
    stack(visitor, ".".join([HANDS[1], HANDS[2], HANDS[0], HANDS[3]]), "1 p 2 18 0 p")
    page.clock.install()
    page.clock.pause_at(page.evaluate("Date.now() / 1000") + 60)
    visitor.button("Play Hand").tap()
    ouvert = visitor.button("announce Ouvert")
    page.touchscreen.tap(*middle_of(ouvert))
    page.clock.run_for(500)
    ouvert.dispatch_event("click", {"detail": 2})
    page.wait_for_timeout(1000)  # the browser counts taps in one place by the real clock
    assert page.url.endswith("?hand=hand")
    ouvert.tap()
    expect(visitor.button("Spades Ouvert")).to_be_visible()


@pytest.mark.parametrize("menu", ["#last-trick", "#more", "#menu"])
def test_the_tap_that_closes_a_menu_plays_no_card(guest, stack, menu):
    visitor = guest(has_touch=True, viewport={"width": 360, "height": 640})
    page = visitor.page
    visitor.press("New Game")
    stack(visitor, ".".join([HANDS[1], HANDS[2], HANDS[0], HANDS[3]]), "1 p 2 18 0 p 2 SH 0 S8 1 S7 2 SA")
    card = page.locator(LIT).first.bounding_box()
    page.locator(f"{menu} summary").tap()
    if menu == "#last-trick":
        popup = page.locator("#last-trick .card").bounding_box()
        assert popup["y"] + popup["height"] < card["y"]
    page.touchscreen.tap(card["x"] + 10, card["y"] + 10)
    expect(page.locator("details[open]")).to_have_count(0)
    page.wait_for_timeout(300)
    expect(page.locator("#hand li")).to_have_count(9)


def test_in_the_auction_the_keyboard_starts_on_the_bid(guest, stack):
    visitor = guest()
    visitor.press("New Game")
    stack(visitor, ".".join(HANDS), "1 p")
    visitor.page.keyboard.press("ArrowRight")
    expect(visitor.page.get_by_role("button", name="Bid", exact=True)).to_be_focused()


def test_a_showdown_of_nine_keeps_the_way_on_and_the_bus_in_sight(guest):
    visitor = guest(locale="de", viewport={"width": 360, "height": 640}).open("/play/31/table")
    page = visitor.page
    for seat in range(4, 10):
        page.check(f"[name=seat_{seat}][value=bot]")
    visitor.tap("Busfahrt")
    visitor.press("Tisch eröffnen")
    while page.wait_for_selector(MY_TURN) and not page.locator(".panel").count():
        take_a_turn(visitor)
    expect(page.locator(".panel .main")).to_be_in_viewport(ratio=1)
    expect(page.locator(".bus")).to_be_in_viewport(ratio=0.8)
    visitor.inspect()


def test_a_move_that_the_network_loses_can_be_tapped_again(guest, stack):
    visitor = guest()
    visitor.press("New Game")
    stack(visitor, ".".join(HANDS), "1 p 2 p 0 18 0 s 0 S.C7.D7 0 HA 1 HT")
    visitor.context.set_offline(True)
    visitor.button("7 of Hearts").click(position=CORNER)
    expect(visitor.page.locator("#offline")).to_be_visible()
    visitor.context.set_offline(False)
    move(visitor, visitor.button("7 of Hearts"), position=CORNER)
    expect(visitor.page.locator("#hand li")).to_have_count(9)
    expect(visitor.page.locator("#offline")).to_be_hidden()


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can limit a running process")
def test_a_move_that_the_server_cannot_save_gets_its_reason_until_one_is_saved(guest, stack, service):
    from benchmarks.stage import no_file_may_grow

    visitor = guest()
    visitor.press("New Game")
    stack(visitor, ".".join(HANDS), "1 p 2 p 0 18 0 s 0 S.C7.D7 0 HA 1 HT")
    note = visitor.page.locator("#offline:visible")
    with no_file_may_grow(service.process.pid), visitor.page.expect_response(re.compile("seen=")) as poll:
        visitor.button("7 of Hearts").click(position=CORNER)
    assert poll.value.status == 204
    expect(note).to_contain_text("its disk is full")
    move(visitor, visitor.button("7 of Hearts"), position=CORNER)
    expect(note).to_have_count(0)


@pytest.mark.parametrize(("locale", "heading"), [("de", "Tipps"), ("en", "Tips")])
@pytest.mark.parametrize("game", ["skat", "31"])
def test_the_rules_fit_a_phone(phone, game, locale, heading):
    visitor = phone(signed_in=False, locale=locale).open(f"/play/{game}/rules")
    visitor.sees(heading)
    visitor.inspect()


def test_an_organiser_puts_a_table_of_five_online(phone, sheet, service):
    path = sheet(names=("Anna", "Bert", "Cleo", "Dirk", "Emma-Charlotte"))
    organiser = phone().open(f"{path}/online")
    organiser.press("Make the links")
    organiser.inspect()
    first, *others = service.app.get(f"{path}/online").json()["seats"]
    dealer = phone(signed_in=False, reduced_motion="reduce").open(f"/play/join/{first['code']}")
    dealer.press("Take the seat")
    for seat in others:
        service.app.post("practice/join", json={"code": seat["code"]}, headers={"Authorization": ""})
    dealer.sees("Waiting for Cleo")
    expect(dealer.page.locator("#hand .face")).to_have_count(0)
    dealer.inspect()
