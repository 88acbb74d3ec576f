"""A member looks at the statistics on a phone."""

import pytest

NAMES = ("Anna-Katharina Müller-Lüdenscheidt", "Bert", "Cleo")


@pytest.fixture(scope="module")
def season(service):
    def post(path, **body):
        return service.app.post(path, json=body).raise_for_status().json()

    club = post("clubs", name="Kreuz Bube")["id"]
    players = [post(f"clubs/{club}/players", name=name)["id"] for name in NAMES]
    season = post("seasons", club=club, name="Winter", game="skat", formula={"method": "average"})["id"]
    new = {"club": club, "game": "skat", "players": players, "season": season}
    for points in (900, 700):
        seats = [{"points": own, "won": 9, "lost": 1} for own in (points, 400, 300)]
        service.app.put(
            f"sheets/{post('sheets', **new, deals=36)['id']}/totals", json={"key": "k", "seats": seats}
        )
    sheet = post("sheets", **new, deals=1)["id"]
    post(f"sheets/{sheet}/deals", number=1, key="k", declarer=1, game="grand", matadors=2, won=True)
    return season


def test_from_the_season_to_the_chances_a_player_and_the_club(phone, season):
    member = phone().open(f"/seasons/{season}")
    member.press("Who will win?")
    member.page.get_by_label("Series still to come").fill("3")
    member.press("Work it out")
    member.sees("The pace so far suggests")
    member.inspect()
    member.press(NAMES[0])
    member.page.get_by_text("Show the figures").first.click()
    member.sees("Head-to-head")
    member.inspect()
    member.page.emulate_media(color_scheme="dark")
    member.press("Statistics")
    member.sees("Club records")
    member.inspect()
