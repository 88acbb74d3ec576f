"""A deal is never lost and never doubled."""

import pytest
from playwright.sync_api import expect

from tests.api import HEARTS

TAPS = ("Anna", "Hearts", "with 2")


@pytest.fixture
def scores(service):
    return lambda path: [deal["score"] for deal in service.app.get(path).json()["deals"]]


@pytest.mark.parametrize(("taps", "button"), [(TAPS, "Won"), (["Passed in"], "Save")])
def test_a_double_tap_saves_one_deal(phone, sheet, scores, taps, button):
    erna = phone().open(path := sheet())
    erna.tap(*taps)
    erna.button(button).dblclick(delay=120)
    erna.sees("Deal 2 of 9")
    expect(erna.page.locator(".list tbody a")).to_have_count(1)
    expect(erna.page.get_by_role("alert")).to_have_count(0)
    expect(erna.page.locator("#deal [type=radio]:checked")).to_have_count(0)
    assert len(scores(path)) == 1


def test_a_reload_after_twelve_deals_keeps_them_and_the_half_typed_one(phone, sheet, service, scores):
    path = sheet(deals=36)
    for number in range(1, 13):
        service.app.post(f"{path}/deals", json={"number": number, "key": str(number), **HEARTS})
    erna = phone().open(path)
    erna.tap("Anna", "Grand")
    erna.page.get_by_text("Hand, Schneider").click()
    erna.type("Card points", "92")
    erna.page.set_viewport_size({"width": 700, "height": 360})
    erna.page.reload()
    erna.tap("with 1")
    erna.press("Won +72")
    erna.sees("13. Anna, with 1, game 2, Schneider 3")
    erna.page.reload()
    expect(erna.choice("Grand")).not_to_be_checked()
    assert scores(path) == [30] * 12 + [72]


def test_a_refused_deal_stays_on_the_screen_and_enter_saves_nothing(phone, sheet, scores):
    erna = phone().open(path := sheet())
    erna.tap(*TAPS)
    erna.page.get_by_text("Hand, Schneider").click()
    erna.type("Tricks", "5")
    erna.page.keyboard.press("Enter")
    erna.type("Card points", "55")
    erna.press("Won")
    erna.sees("the declarer needed 61")
    erna.inspect()
    erna.press("Lost -60")
    erna.sees("= 30, lost -60\n\nUndo")
    assert scores(path) == [-60]


def test_two_phones_and_an_onlooker(phone, sheet, service, scores):
    path = sheet()
    link = service.app.put(f"{path}/watch-link").json()["url"].removeprefix(service.url)
    erna, karl, onlooker = phone().open(path), phone().open(path), phone(signed_in=False).open(link)
    karl.tap("Cleo", "Null")
    erna.tap(*TAPS)
    erna.press("Won")
    for other in (karl, onlooker):
        other.sees("Anna, with 2, game 3")
    karl.sees("The sheet has moved on")
    karl.tap("Mine is a different deal: save it as deal 2")
    karl.press("Won +23")
    erna.sees("Deal 3 of 9")
    assert scores(path) == [30, 23]
    erna.press("Undo")
    onlooker.sees("Deal 2 of 9")
    onlooker.inspect()


def test_a_half_typed_deal_follows_a_correction_from_another_phone(phone, sheet, service):
    path = sheet(rules={"preset": "bock"})
    service.app.post(f"{path}/deals", json={"number": 1, "key": "a", **HEARTS, "re": True})
    erna = phone().open(path)
    erna.tap(*TAPS)
    expect(erna.button("Won +60")).to_be_visible()
    service.app.put(f"{path}/deals/1", json={"revision": 1, "key": "b", **HEARTS})
    expect(erna.button("Won +30")).to_be_visible()


def test_a_correction_and_an_undo_wait_for_the_network(phone, sheet, service, scores):
    path = sheet()
    service.app.post(f"{path}/deals", json={"number": 1, "key": "a", **HEARTS})
    erna = phone().open(f"{path}/deals/1")
    erna.context.set_offline(True)
    erna.press("Lost")
    erna.sees("Not saved yet")
    erna.context.set_offline(False)
    erna.sees("Deal 1 is corrected")
    erna.page.wait_for_load_state()
    erna.context.set_offline(True)
    erna.press("Undo")
    erna.sees("No connection: undo again")
    assert scores(path) == [-60]


def test_totals_typed_after_the_session_has_expired_are_there_after_signing_in(phone, sheet, service):
    erna = phone().open(page := f"{sheet()}/totals")
    expect(erna.page.locator("[name=points_1]")).to_be_focused()
    erna.context.clear_cookies(name="sessionid")
    erna.page.keyboard.type("180\n7\n\n0\n\n\n0\n\n\n")
    expect(erna.page).to_have_url(f"/sign-in?next={page}")
    erna.context.add_cookies([{"name": "sessionid", "value": service.session, "url": erna.origin}])
    expect(erna.open(page).page.locator("[name=points_1]")).to_have_value("180")


def test_an_abandoned_correction_does_not_come_back(phone, sheet, service):
    path = sheet()
    service.app.post(f"{path}/deals", json={"number": 1, "key": "a", **HEARTS, "won": False})
    erna = phone().open(f"{path}/deals/1")
    erna.tap("Cleo")
    erna.page.reload()
    expect(erna.choice("Cleo")).to_be_checked()
    erna.press("Back to the sheet")
    erna.press("1 Hearts with 2")
    expect(erna.page.locator("#explanation")).to_contain_text("lost -60")
    expect(erna.choice("Bert")).to_be_checked()


def test_a_knock_can_be_taken_back(phone, sheet):
    erna = phone().open(sheet("thirty_one"))
    knock = erna.page.get_by_label("Knocks").first
    for is_ticked in (True, False, True):
        knock.click()
        expect(knock).to_be_checked(checked=is_ticked)
