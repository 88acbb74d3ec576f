import re
from datetime import date

import pytest
from django.test import Client
from django.utils import translation

from clubs.models import Player
from scoring.axis import axis
from stats import wording
from tests.api import refusal
from tests.stats.words import game
from tests.tournaments.desk import ok


def text(response, status=200):
    assert response.status_code == status
    return " ".join(re.sub(r"<[^>]+>", " ", response.text).replace("&nbsp;", " ").split())


@pytest.fixture
def season(year, paper, table):
    season = year(method="average")
    paper({0: 550, 1: 300, 2: 300}, date(2024, 3, 1), season=season)
    table(deals=9, season=season).play(*[game(1)] * 4, *[game(2, won=False)] * 5)
    return season


def test_empty_pages_say_what_they_wait_for(web, club, players, year):
    assert "once the first sheet" in text(web.get(f"/clubs/{club.pk}/statistics"))
    assert "No results yet" in text(web.get(f"/players/{players[0]}/statistics"))
    assert "once the first results" in text(web.get(f"/seasons/{year()}/chances"))


@pytest.mark.usefixtures("season")
def test_a_players_page_has_every_chart_in_words_too(web, players):
    page = web.get(f"/players/{players[0]}/statistics")
    for words in (
        "Per 36 deals 1216",
        "03/01/2024 1000 1000",
        "Hearts 100% 4 of 4",
        "Bert 2 : 0",
        "Highest game",
    ):
        assert words in text(page)
    assert page.text.count('class="plot"') == 2
    assert "Per 36 deals 1000" in text(web.get(f"/players/{players[0]}/statistics?year=2024"))
    assert web.get(f"/players/{players[0]}/statistics?game=poker").status_code == 404


def test_german_charts_have_no_commas_for_points_and_names_stay_text(web, club, players, season):
    Player.objects.filter(pk=players[1]).update(name="<b>Bert")
    for path in (
        f"/players/{players[0]}/statistics",
        f"/clubs/{club.pk}/statistics",
        f"/seasons/{season}/chances?remaining=1",
    ):
        page = web.get(path, headers={"accept-language": "de"}).text
        figures = re.findall(r' (?:c?[xy][12]?|width)="([^"]*)"', page)
        assert len(figures) > 2
        assert [each for each in figures if not re.fullmatch(r"\d+(\.\d)?%?", each)] == []
        assert ("&lt;b&gt;Bert" in page, "<b>Bert" in page, "style=" in page) == (True, False, False)


@pytest.mark.usefixtures("season")
def test_guests_are_listed_on_request(web, club, players):
    Player.objects.filter(pk=players[2]).update(guest=True)
    path = f"/clubs/{club.pk}/statistics"
    assert ["Cleo" in text(web.get(path + query)) for query in ("", "?everyone")] == [False, True]


def test_the_number_of_series_can_be_changed_and_a_bad_one_is_kept(api, web, season):
    path = f"/seasons/{season}/chances"
    assert 'value="0"' in web.get(path).text  # the season began more than a year ago
    assert "Anna in place 1 with 560.00 100%" in text(web.get(path))
    assert "played 2000 times" in text(web.get(f"{path}?remaining=2"))
    refused = web.get(f"{path}?remaining=900")
    assert ("500" in text(refused, 400), 'value="900"' in refused.text) == (True, True)
    ok(api.post(f"seasons/{season}/finish"))
    assert "nothing is left to chance" in text(web.get(path))


def test_a_published_season_does_not_publish_its_chances(api, web, season):
    ok(api.put(f"seasons/{season}", public=True))
    assert ["/chances" in each.get(f"/seasons/{season}").text for each in (web, Client())] == [True, False]
    assert Client().get(f"/seasons/{season}/chances").url.startswith("/sign-in")


@pytest.mark.parametrize(
    ("values", "levels"),
    [
        ([812, 1190], [800, 900, 1000, 1100, 1200]),
        ([-130, 900], [-250, 0, 250, 500, 750, 1000]),
        ([0], [0, 10]),
    ],
)
def test_an_axis_has_round_figures_around_its_values(values, levels):
    assert list(axis(values).levels) == levels


def test_rounding_never_turns_nearly_into_all_or_none():
    with translation.override("en"):
        assert [wording.percent(each) for each in (0, 0.01, 2.54, 99.7, 100)] == [
            "0%",
            "<0.1%",
            "2.5%",
            ">99%",
            "100%",
        ]
        assert [wording.chance(each, 2000) for each in (0, 0.5, 1)] == ["<1%", "50%", ">99%"]


def test_a_mistyped_parameter_is_refused_and_does_not_give_all_years(api, club, players, year):
    for path in (
        f"clubs/{club.pk}/statistics",
        f"players/{players[0]}/statistics",
        f"seasons/{year()}/chances",
    ):
        assert refusal(api.get(f"{path}?yaer=2024")) == (400, "invalid", "yaer")
