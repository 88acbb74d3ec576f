from io import BytesIO

import pytest
from pypdf import PdfReader

from tests.api import HEARTS, PASSED, Api
from tests.tournaments.desk import ok
from tournaments.printing import paper

NAME = "Łucja <b>Şahin & Co"


def pages(response):
    assert response["Content-Type"] == "application/pdf"
    return [" ".join(page.extract_text().split()) for page in PdfReader(BytesIO(response.content)).pages]


@pytest.fixture
def codes(monkeypatch):
    """What the QR codes that are drawn say."""
    said, make = [], paper.segno.make_qr
    monkeypatch.setattr(
        paper.segno, "make_qr", lambda url, **options: said.append(url) or make(url, **options)
    )
    return said


@pytest.fixture
def desk(event, field, api):
    players = field(7)
    ok(api.put(f"players/{players[0]}", name=NAME))
    desk = event(players)
    desk.tables = desk.seat_by_hand(players[:4], players[4:])
    return desk


def test_each_table_gets_one_page_with_its_names_and_its_own_code(desk, api, codes):
    first, second = pages(api.get(f"{desk.path}/pdf/lists"))
    assert all(text in first for text in ("Series 1, table 1", NAME, "P04", "48", "losses x 30"))
    assert all(text in second for text in ("Series 1, table 2", "P05", "36", "losses x 40"))
    assert codes == [ok(api.get(f"sheets/{table['sheet']}/table-code"))["url"] for table in desk.tables]


def test_a_filled_list_has_its_deals_and_totals_and_a_member_gets_it_without_the_code(desk, api, mia, codes):
    sheet = desk.sheet(desk.tables[0]).play(HEARTS | {"game": "grand", "matadors": -4, "hand": True}, PASSED)
    [filled] = pages(Api(mia).get(f"{sheet.path}/pdf"))
    assert ("144" in filled, "194" in filled, codes) == (True, True, [])
    assert "144" not in pages(api.get(f"{desk.path}/pdf/lists?blank=true"))[0]
    assert Api(mia).get(f"{desk.path}/pdf/lists").status_code == 403


def test_cards_seating_standings_and_certificates_say_who_and_what(desk, api):
    players = list(desk.rows)
    for table in desk.tables:
        desk.enter(table, {players[0]: 900, players[1]: 800, players[2]: 700})
    for what, count, texts in (
        ("cards", 1, [NAME, "P07"]),
        ("seating", 2, [NAME, "Seated by hand"]),
        ("standings", 1, [f"1 {NAME} 1350"]),
        ("certificates", 3, [NAME, "Place 1", "1350"]),
    ):
        printed = pages(api.get(f"{desk.path}/pdf/{what}"))
        assert len(printed) == count
        assert all(text in printed[0] for text in texts), what


@pytest.mark.parametrize(
    ("game", "seats", "details", "count"),
    [
        ("skat", 5, {"deals": 60}, 2),
        ("skat", 3, {"rules": {"preset": "bierlachs"}}, 1),
        ("thirty_one", 9, {}, 1),
        ("thirty_one", 2, {"rules": {"preset": "points"}}, 1),
    ],
)
def test_any_sheet_prints(table, api, game, seats, details, count):
    sheet = table(game, seats, **details).play(
        HEARTS if game == "skat" else {"knocker": 1, "hands": list(range(20, 20 + seats))}
    )
    printed = pages(api.get(f"{sheet.path}/pdf"))
    assert (len(printed), all("Bert" in page for page in printed)) == (count, True)


def test_an_empty_event_prints_a_page_that_says_so_and_has_no_lists(event, api):
    desk = event()
    assert "nothing to print" in pages(api.get(f"{desk.path}/pdf/certificates"))[0]
    assert api.get(f"{desk.path}/pdf/lists").status_code == 404


def test_printed_standings_name_a_penalty_and_give_its_reason_to_members_only(desk, api, client):
    ok(desk.change(public=True))
    ok(desk.post("penalties", player=desk.tables[1]["players"][0], points=100, reason="Came late"))
    [inside], [outside] = (
        pages(each)
        for each in (api.get(f"{desk.path}/pdf/standings"), client.get(f"{desk.page}/standings.pdf"))
    )
    assert "Penalty: P05, Series 1: −100 (Came late)" in inside
    assert ("Penalty: P05, Series 1: −100" in outside, "Came late" in outside) == (True, False)
