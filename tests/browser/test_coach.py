"""The coach, as a guest with a phone, with the server's own worker doing the thinking."""

from playwright.sync_api import expect

from tests.engine.skat.records import HANDS, record

PATIENT = {"timeout": 180_000}  # the first task may have to wait for the compiler
# Forehand plays Null with three jacks and five spades.
BLUNDER = record("1 p 2 p 0 18 0 s w SJ.C7 0 N.SA.HA 0 ST 1 S8 2 S7")


def test_a_guest_steps_through_a_record_and_tries_again(phone):
    guest = phone(signed_in=False).open("/coach")
    guest.press("Paste a record")
    guest.type("The record", BLUNDER)
    guest.press("Review this deal")
    remark = guest.page.locator(".remark:visible")
    expect(remark).to_contain_text("Mistake You play Null.", **PATIENT)
    guest.inspect()
    guest.press("Next move")
    expect(remark).to_contain_text("You play 10 of Spades.")
    expect(guest.page.locator(".places .made:visible svg")).to_have_attribute("aria-label", "10 of Spades")
    guest.page.keyboard.press("ArrowLeft")
    guest.press("Try again from here")
    guest.sees("Second try")
    expect(guest.page.locator("#hand li")).to_have_count(12)


def test_a_guest_taps_in_a_hand_and_solves_a_puzzle(phone):
    guest = phone(signed_in=False).open("/coach/advice")
    for card in HANDS[0].split("."):
        guest.page.locator(f"[value={card}]").check()
    guest.sees("10/10")
    guest.inspect()
    guest.press("Rate this hand")
    expect(guest.page.locator("h1")).to_contain_text("Bid up to", **PATIENT)
    guest.open("/coach/puzzles")
    card = guest.page.locator(".choice button:enabled").first
    expect(card).to_be_visible(**PATIENT)
    guest.inspect()
    card.click(position={"x": 10, "y": 20})
    guest.sees("Next puzzle")
