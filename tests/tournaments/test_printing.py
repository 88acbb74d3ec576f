from io import BytesIO
from itertools import accumulate
from unittest.mock import Mock

import pytest
from pypdf import PdfReader
from reportlab.pdfbase.pdfmetrics import getFont

from tests.api import HEARTS, PASSED, Api
from tests.tournaments.desk import ok
from tournaments.events.wording import shortened_name
from tournaments.printing import paper, score_lists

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


def test_printed_standings_give_no_penaltys_reason_and_say_who_has_gone(desk, api, client):
    ok(desk.change(public=True))
    for table in desk.tables:
        desk.enter(table, {})
    penalised, left, excluded = desk.tables[1]["players"]
    ok(desk.post("penalties", player=penalised, points=100, reason="Came late"))
    ok(api.put(desk.entry(left), status="left"))
    ok(api.put(desk.entry(excluded), status="excluded"))
    for response in (api.get(f"{desk.path}/pdf/standings"), client.get(f"{desk.page}/standings.pdf")):
        [page] = pages(response)
        assert all(text in page for text in ("Penalty: P05, Series 1: −100", "P06 has left", "P07 excluded"))
        assert "Came late" not in page


def test_no_code_is_printed_that_only_this_computer_could_open(desk, olga, codes, settings):
    ok(desk.change(public=True))
    laptop = Api(olga, host="127.0.0.1:8000")
    paths = [f"{desk.path}/pdf/lists", f"{desk.path}/pdf/cards", f"sheets/{desk.tables[0]['sheet']}/pdf"]
    assert not any("scan" in page for path in paths for page in pages(laptop.get(path)))
    sheets = [table["sheet"].replace("-", "") for table in (*desk.tables, desk.tables[0])]
    assert codes == [f"stammtisch:{sheet}" for sheet in sheets]  # for a photo
    codes.clear()
    settings.LAN_URL = "http://192.168.1.7:8000"
    for path in paths:
        pages(laptop.get(path))
    assert [code.startswith("http://192.168.1.7:8000/") for code in codes] == [True] * 4


def test_the_seating_and_the_cards_have_the_substitute_and_not_who_went_home(desk, api, field):
    [substitute], gone = field(1), desk.tables[1]["players"][0]
    desk.sheet(desk.tables[1]).play(PASSED)
    ok(desk.post("series/1/substitute", player=gone, substitute=substitute, from_deal=2))
    by_name, by_table = pages(api.get(f"{desk.path}/pdf/seating"))
    assert ("P08 2 1" in by_name, "2 1 P08" in by_table, "P05" in by_name + by_table) == (True, True, False)
    assert "P08 8 Series Table Seat Points 1 2 1" in pages(api.get(f"{desk.path}/pdf/cards"))[0]


def test_certificates_wait_for_the_final_ranks_and_leave_out_who_has_withdrawn(desk, api):
    def certificates():
        return [page for page in pages(api.get(f"{desk.path}/pdf/certificates")) if "Place" in page]

    assert certificates() == []
    ok(desk.change(series_planned=2))
    first, second, *_others = desk.rows
    for table in desk.tables:
        desk.enter(table, {first: 1900, second: 900})
    assert certificates() == []
    ok(api.put(desk.entry(first), status="left"))
    desk.play()
    ok(api.put(desk.entry(second), status="left"))
    assert desk.rows[first]["rank"] == 1
    assert "P02 Place 2" in certificates()[0]


def test_a_knock_out_marks_who_goes_on_and_gives_no_certificate_before_its_final(event, field, api):
    desk = event(players := field(8), advancing=2)
    desk.play({player: 300 + 10 * at for at, player in enumerate(players)})
    assert pages(api.get(f"{desk.path}/pdf/standings"))[0].count("goes on") == 4
    assert "A certificate needs a final rank." in pages(api.get(f"{desk.path}/pdf/certificates"))[0]


@pytest.mark.parametrize(
    ("name", "from_the_left"),
    [
        ("דוד כהן", "ןהכ דוד"),
        ("Ben דן (2)", "Ben (2) ןד"),
        ("عمر", "\ufeae\ufee4\ufecb"),  # its last, middle and first letter, each in its joined form
    ],
)
def test_hebrew_and_arabic_run_from_right_to_left(name, from_the_left):
    canvas = Mock()
    paper.write(canvas, 0, 0, name, 10, 200)
    canvas.drawString.assert_called_once_with(0, 0, from_the_left)
    assert all(ord(letter) in getFont(paper.PLAIN).face.charToGlyph for letter in from_the_left)


def test_a_long_double_name_keeps_both_initials_on_the_wall():
    assert shortened_name("Karl-Heinz Müller-Lüdenscheidt") == "K.-H. Müller-Lüdenscheidt"


def test_a_long_listing_has_every_row_once_and_its_head_on_each_page():
    listing = paper.Listing(["No.", "Name"], [(at, f"N{at}") for at in range(200)], [20, None])
    printed = [page.extract_text().split() for page in PdfReader(BytesIO(paper.pdf("", [listing]))).pages]
    assert [word for page in printed for word in page if word[1:].isdigit() and word[0] == "N"] == [
        f"N{at}" for at in range(200)
    ]
    assert [page.count("Name") for page in printed] == [1] * 5


def test_lists_are_drawn_as_they_are_read_and_share_one_ruled_form(event, field, api, monkeypatch):
    desk, steps = event(field(48)), []
    desk.seat()
    load, draw = score_lists.load, paper.draw_qr_code
    monkeypatch.setattr(score_lists, "load", lambda sheet: steps.append(1) or load(sheet))
    monkeypatch.setattr(paper, "draw_qr_code", lambda *code: steps.append(-1) or draw(*code))
    response = api.get(f"{desk.path}/pdf/lists")
    assert (len(pages(response)), max(accumulate(steps)), response.content.count(b"/Subtype /Form")) == (
        12,
        1,
        1,
    )
