"""A table goes on without the server, and every deal arrives once."""

import re
from itertools import count
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.api import HEARTS
from tests.browser.hurry import hurried
from tests.browser.wifi import wifi_to

ANNA = (["Anna", "Hearts", "with 2"], "Won +30")
BERT = (["Bert", "Null"], "Won +23")
FOUR = ("Anna", "Bert", "Cleo", "Dirk")
# The Grand Hand in deal 2 starts a Bock round.
EVENING = [
    (["Bert", "Hearts", "with 2"], "Won +30"),
    (["Cleo", "Grand", "with 1", "Hand"], "Won +72"),
    (["Anna", "Null", "Kontra"], "Lost -184"),
    (["Passed in"], "Save 0"),
    (["Dirk", "Clubs", "without 1"], "Won +48"),
    (["Anna", "Spades", "with 1"], "Lost -88"),
    (["Bert", "Diamonds", "with 3"], "Won +36"),
    (["Passed in"], "Save 0"),
    (["Cleo", "Null"], "Won +23"),
    (["Dirk", "Grand", "without 2"], "Lost -144"),
    (["Anna", "Clubs", "with 4"], "Won +60"),
    (["Bert", "Spades", "with 2"], "Won +33"),
]
CELLS = """() => [...document.querySelectorAll(".list tr, .seats li")]
  .map((row) => row.textContent.replace("not sent yet", "").replace(/\\s+/g, ""))"""

STOCKED = """async (release) => (await caches.keys()).join() === release
  && Boolean(await caches.match(`/kept/${release}/tables/skat.js`, { ignoreVary: true }))
  && Boolean(navigator.serviceWorker.controller)"""


@pytest.fixture
def phone(phone):
    return hurried(phone)


@pytest.fixture
def wifi(service):
    with wifi_to(service) as wifi:
        yield wifi


@pytest.fixture
def scores(service):
    return lambda path: [deal["score"] for deal in service.app.get(path).json()["deals"]]


def enter(phone, number, taps, button):
    phone.sees(f"Deal {number} of")
    if {"Hand", "Kontra"} & set(taps):
        phone.page.get_by_text("Hand, Schneider").click()
    phone.tap(*taps)
    phone.press(button)


def all_sent(phone):
    expect(phone.page.locator("#phone-queue section, .queued")).to_have_count(0, timeout=60_000)


def until(phone, condition):
    for _try in range(600):
        if condition():
            return
        phone.page.wait_for_timeout(50)
    pytest.fail("it never came about")


def cut_off(phone, path):
    phone.open(path).context.set_offline(True)
    return phone


def with_queue(phone, name, sheets):
    stored = Path(__file__).with_name(name).read_text(encoding="utf-8")
    phone.open("/healthz").page.evaluate(
        "(text) => JSON.parse(text).map((each) => localStorage[`queue:${each.key}`] = JSON.stringify(each))",
        re.sub("|".join(sheets), lambda found: sheets[found[0]], stored),
    )
    return phone.open("/account")


def test_twelve_deals_survive_a_closed_tab_and_a_connection_that_drops_replies(phone, sheet, wifi, scores):
    path = sheet(names=FOUR, rules={"preset": "bock", "scoring": "seeger_fabian"})
    erna = phone(server=wifi).open(path)
    assert erna.page.evaluate("isSecureContext") is False
    wifi.is_up = False
    erna.context.set_offline(True)
    for number, deal in enumerate(EVENING, 1):
        enter(erna, number, *deal)
        if number == 2:
            erna.sees("Bock: this deal counts double. 4 to go.")
            erna.sees("Cleo deals")
            expect(erna.choice("Cleo")).to_be_hidden()
    erna.sees("That was the last deal")
    erna.sees("12 deals wait on this phone")
    erna.inspect()
    on_the_phone = erna.page.evaluate(CELLS)
    erna.close_tab()
    assert scores(path) == []

    posts = count()
    wifi.drops = lambda method, path: method == "POST" and next(posts) % 3 != 2
    wifi.is_up = True
    erna.context.set_offline(False)
    erna.open("/account")
    erna.sees("on this phone")
    # Each time that the phone finds its network again, it tries at once.
    erna.page.evaluate("setInterval(() => dispatchEvent(new Event('online')), 20)")
    all_sent(erna)
    assert wifi.dropped == 24
    assert scores(path) == [int(button.split()[1]) for _taps, button in EVENING]
    erna.open(path).sees("Bert wins")
    assert erna.page.evaluate(CELLS) == on_the_phone


def test_a_game_of_31_is_played_out_and_mended_in_two_tabs(phone, sheet, service):
    path = sheet("thirty_one", rules={"lives": 2})
    erna = phone().open(path)
    first, second = erna.page, erna.new_tab().open(path).page
    erna.context.set_offline(True)

    def deal(number, **marks):
        erna.sees(f"Deal {number}\n")
        for name, mark in marks.items():
            erna.page.get_by_role("group", name=name).get_by_label(mark).click()
        erna.press("Save")

    deal(1, Anna="Knocks")
    erna.sees("Who had the lowest hand?")
    deal(1, Bert="Lowest")
    erna.page = first
    deal(2, Cleo="Knocks", Bert="Lowest")
    erna.sees("Out: Bert")
    expect(erna.page.get_by_role("group", name="Bert")).to_be_hidden()
    erna.page = second
    erna.press("1 Anna: Knocks")
    deal_1 = erna.page.locator("#deal")
    for name in ("Bert", "Cleo"):
        deal_1.get_by_role("group", name=name).get_by_label("Lowest").click()
    erna.press("Save")
    expect(erna.page.locator(".pennies li")).to_have_text(["Anna", "Bert", "Cleo"])
    assert erna.page.locator(".coins").evaluate_all("all => all.map((each) => each.children.length)") == [
        2,
        1,
        1,
    ]
    erna.inspect()
    deal(3, Anna="31")
    erna.sees("That was the last deal")
    erna.context.set_offline(False)
    erna.sees("Anna wins")
    stored = service.app.get(path).json()
    assert (len(stored["deals"]), [row["lives"] for row in stored["standings"]]) == (3, [2, 0, 0])


def test_an_entry_that_arrived_unnoticed_can_still_be_mended_and_taken_back(phone, sheet, wifi, scores):
    erna = phone(server=wifi).open(path := sheet())
    wifi.drops = lambda method, path: True
    enter(erna, 1, *ANNA)
    erna.press("1 Hearts with 2 not sent yet")
    erna.tap("with 3")
    erna.press("Won +40")
    erna.sees("Deal 2 of 9")
    until(erna, lambda: scores(path) == [40])
    erna.press("Undo")
    enter(erna, 1, *BERT)
    erna.sees("1 deal waits")
    wifi.drops = lambda method, path: False
    all_sent(erna)
    assert scores(path) == [23]


def test_a_person_picks_where_two_versions_differ_and_nobody_is_asked_where_they_agree(
    phone, sheet, service, scores
):
    erna = cut_off(phone(), path := sheet())
    for number, deal in enumerate([ANNA, BERT, BERT, ANNA], 1):
        enter(erna, number, *deal)
    erna.sees("4 deals wait")
    for number, more in enumerate([{"declarer": 1, "points": 70}, {}, {}, {}], 1):
        service.app.post(f"{path}/deals", json={"number": number, "key": str(number), **HEARTS, **more})
    erna.context.set_offline(False)
    erna.sees("3 deals from a phone differ")
    erna.inspect()
    erna.press("Line up the deals")
    for row, choice in (("#w1", "This one is right"), ("#w3", "Both were played")):
        erna.page.locator(row).get_by_role("button", name=choice).click()
        expect(erna.page.locator(f"{row}.added")).to_be_visible()
    erna.inspect()
    erna.press("This is how we played")
    erna.sees("Deal 6 of 9")
    all_sent(erna)
    assert scores(path) == [30, 23, 30, 30, 30]


def test_a_revoked_code_and_a_closed_sheet_lose_nothing(phone, sheet, service, scores):
    path = sheet()
    service.app.post(f"{path}/deals", json={"number": 1, "key": "a", **HEARTS})

    def new_code():
        return "/table/" + service.app.post(f"{path}/table-code").json()["code"]

    table = cut_off(phone(signed_in=False), new_code())
    enter(table, 2, *BERT)
    table.sees("1 deal waits")
    code = new_code()
    table.context.set_offline(False)
    table.sees("This table code no longer works")
    table.sees("Ask the desk for a new table code")
    table.sees("2. Bert, Null, Won")
    service.app.post(f"{path}/close", json={}).raise_for_status()
    table.open(code).sees("Once the desk has reopened the sheet, try again")
    service.app.post(f"{path}/reopen", json={}).raise_for_status()
    table.sees("Deal 3 of 9")
    all_sent(table)
    assert scores(path) == [30, 23]


def test_an_expired_session_keeps_the_deals_and_shows_a_stranger_no_name(phone, sheet, service, scores):
    erna = cut_off(phone(), path := sheet())
    enter(erna, 1, *ANNA)
    erna.sees("1 deal waits")
    erna.close_tab().context.clear_cookies()
    erna.context.set_offline(False)
    erna.open(path).sees("Sign in again")
    assert "Anna" not in erna.page.content()
    assert [name[:6] for name in erna.page.evaluate("Object.keys(localStorage)")] == ["queue:"]
    erna.context.add_cookies([{"name": "sessionid", "value": service.session, "url": erna.origin}])
    all_sent(erna.open(path))
    assert scores(path) == [30]


def test_a_phone_without_room_or_tables_says_so_and_loses_nothing(phone, sheet, scores):
    erna = phone()
    erna.page.add_init_script("Storage.prototype.setItem = () => { throw new Error('full') }")
    erna.page.route("**/tables/**", lambda route: route.abort())
    cut_off(erna, path := sheet())
    enter(erna, 1, ANNA[0], "Won")
    erna.sees("its storage is full or blocked")
    erna.sees("From deal 1 on, this phone cannot work out the figures")
    expect(erna.page.locator(".seats b")).to_have_text(["?"] * 3)
    erna.context.set_offline(False)
    expect(erna.page.locator(".seats b")).to_have_text(["30", "0", "0"])
    assert scores(path) == [30]


def test_on_plain_http_the_sheet_comes_back_by_history_by_its_code_and_from_the_list(
    phone, sheet, service, wifi
):
    path = sheet()
    code = "/table/" + service.app.post(f"{path}/table-code").json()["code"]
    table = phone(signed_in=False, server=wifi).open(code)
    # Nothing on the page says that the cache is filled, so the test asks the cache.
    stored = (
        "(door) => fetch(door, {cache: 'only-if-cached', mode: 'same-origin'}).then(Boolean, () => false)"
    )
    until(table, lambda: all(table.page.evaluate(stored, door) for door in (path, code, "/offline")))
    table.settle()
    wifi.is_up = False
    enter(table, 1, *ANNA)
    table.sees("1 deal waits")
    table.open("about:blank").page.go_back()
    table.sees("Deal 2 of 9")
    table.close_tab().open(code).sees("Deal 2 of 9")
    table.close_tab().open("/offline").page.locator("#kept").get_by_text("Skat: Anna, Bert, Cleo").click()
    table.sees("Deal 2 of 9")
    wifi.is_up = True
    all_sent(table)
    table.sees("1. Anna, with 2, game 3")


def test_the_installed_app_opens_offline_and_updates_with_deals_waiting(
    whole_chromium, phone, sheet, service, scores
):
    def is_stocked(release):
        until(erna, lambda: erna.page.evaluate(STOCKED, release))

    with wifi_to(service, "localhost") as wifi:
        erna = phone(server=wifi, browser=whole_chromium).open(path := sheet())
        old = erna.page.locator("html").get_attribute("data-release")
        is_stocked(old)
        devtools = erna.context.new_cdp_session(erna.page)
        problems = devtools.send("Page.getInstallabilityErrors")["installabilityErrors"]
        assert {problem["errorId"] for problem in problems} <= {"in-incognito"}
        assert devtools.send("Page.getAppManifest")["errors"] == []

        def open_offline():
            wifi.is_up = False
            erna.context.new_cdp_session(erna.page).send("Network.clearBrowserCache")
            erna.close_tab().open("/").page.locator("#kept").get_by_text("Skat: Anna").click()

        open_offline()
        enter(erna, 1, *ANNA)
        erna.sees("1 deal waits")
        erna.page.reload()
        erna.sees("Deal 2 of 9")

        new = re.sub(r"^\w+", lambda found: "0" * len(found[0]), old)
        erna.close_tab()
        wifi.renames, wifi.is_up = (old, new), True
        all_sent(erna.open("/account"))
        is_stocked(new)
        open_offline()
        enter(erna, 2, *BERT)
        expect(erna.page.locator("html")).to_have_attribute("data-release", new)
        expect(erna.page.locator(".seats b")).to_have_text(["30", "23", "0"])
        wifi.is_up = True
        all_sent(erna)
        assert scores(path) == [30, 23]


def test_entries_that_the_first_release_queued_still_go_out(phone, sheet, service, scores):
    """Never edit the file: a phone may hold such entries. A new format gets a file of its own."""
    sheets = {
        "SKAT": sheet(rules={"preset": "schieberamsch", "bock": True}),
        "POINTS": sheet("thirty_one", rules={"preset": "points"}),
        "SCHWIMMEN": sheet("thirty_one", rules={"preset": "schwimmen"}),
    }
    service.app.post(f"{sheets['POINTS']}/deals", json={"number": 1, "key": "a", "drawn": True})
    erna = with_queue(phone(), "queue_format_1.json", sheets)
    expect(erna.page.locator("#phone-queue summary")).to_have_text([re.compile("2 deals wait")])
    expect(erna.page.locator("#phone-queue section")).to_have_count(1)
    until(erna, lambda: service.app.get(sheets["POINTS"]).json()["waiting"] == 2)
    for button in ("Line up the deals", "This one is right"):
        erna.press(button)
    expect(erna.page.locator("#w1.added")).to_be_visible()
    erna.press("This is how we played")
    erna.sees("The deals have been lined up")
    all_sent(erna)
    skat, points, schwimmen = (service.app.get(path).json() for path in sheets.values())
    assert [deal["score"] for deal in skat["deals"]] == [480, -280, 192, -46]
    assert [row["points"] for row in points["standings"]] == [5, 3, 8]
    assert (len(schwimmen["deals"]), [row["lives"] for row in schwimmen["standings"]]) == (2, [3, 4, 3])


def test_entries_of_the_second_format_go_out(phone, sheet, service):
    """Never edit this file either."""
    path = sheet("thirty_one", names=FOUR, rules={"lives": 1})
    erna = with_queue(phone(), "queue_format_2.json", {"LIVES": path})
    erna.sees("These deals have reached the desk")  # the stored entry says so before it is sent again
    until(erna, lambda: service.app.get(path).json()["waiting"])
    stored = service.app.get(path).json()
    assert ([row["lives"] for row in stored["standings"]], stored["waiting"]) == ([0, 1, 1, 1], 1)
