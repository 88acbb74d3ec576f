"""Records, the rating, and that no figure outlives what it was counted from."""

from datetime import date, timedelta

import pytest
from django.core.cache import cache

from clubs.models import Player
from scoring.models import Sheet
from stammtisch.settings import _ON_REDIS
from tests.api import PASSED
from tests.stats.words import basics, bests, duels, game, holders
from tests.tournaments.desk import ok

DAY = date(2025, 1, 3)


def ranks(answer):
    return [(row["rank"], row["name"]) for row in answer["players"]]


def test_a_club_without_results_has_empty_statistics(of_club):
    found = of_club()
    assert [found[name] for name in ("game", "sheets", "years", "players", "records")] == [
        "skat",
        0,
        [],
        [],
        [],
    ]


def test_one_series_moves_a_rating_by_the_hand_worked_amount(paper, of):
    paper({0: 600, 1: 300, 2: 300})
    gain = 0.35**2 / (1 + 0.35**2)
    luck = ((12 * 340**2 + (200**2 + 2 * 100**2) / (1 + 0.35**2)) / 14) ** 0.5
    rating = of(0)["rating"]
    assert rating["value"] == pytest.approx(1000 + gain * 200, abs=0.01)
    assert rating["deviation"] == pytest.approx(luck * 0.35 * (1 - gain * 2 / 3) ** 0.5, abs=0.01)
    assert rating["high"] - rating["low"] == pytest.approx(2 * 1.645 * rating["deviation"], abs=0.05)
    assert (rating["provisional"], of(0)["rank"]) == (True, None)


def test_the_same_total_is_worth_more_against_stronger_players(paper, of):
    for _series in range(4):
        paper({0: 700, 1: 700, 2: 200, 3: 200})
    paper({4: 400, 0: 400, 1: 400})
    paper({5: 400, 2: 400, 3: 400})
    assert basics(of(4)) == basics(of(5))
    assert of(4)["rating"]["value"] > 1000 > of(5)["rating"]["value"]


def test_a_rating_grows_less_certain_while_a_player_stays_away(paper, of):
    paper({0: 300, 1: 300, 2: 300}, DAY)
    paper({3: 300, 4: 300, 5: 300}, DAY + timedelta(days=300))
    assert of(0)["rating"]["deviation"] > of(3)["rating"]["deviation"] == of(0)["ratings"][0]["deviation"]


def test_a_rank_is_for_members_with_five_series_and_follows_their_record(api, players, paper, of_club):
    for _series in range(5):
        paper({0: 300, 1: 400, 2: 500, 3: 600})
    paper({4: 900, 5: 300, 6: 200})
    assert ranks(of_club())[:5] == [(1, "Dirk"), (2, "Cleo"), (3, "Bert"), (4, "Anna"), (None, "Emma")]
    ok(api.put(f"players/{players[3]}", guest=True, name="Dirk"))
    ok(api.put(f"players/{players[2]}", active=False, name="Cleo B."))
    found = ranks(of_club())
    assert (found[:2], found[-2:]) == ([(1, "Bert"), (2, "Anna")], [(None, "Dirk"), (None, "Cleo B.")])
    assert holders(of_club(), "best_series", 36) == [(1, "Emma", 1350), (2, "Cleo B.", 950), (3, "Bert", 850)]


def test_a_record_names_each_player_once_and_the_earlier_of_equals_first(paper, of_club):
    paper({0: 500, 1: 600, 2: 200}, DAY + timedelta(days=7))
    first = paper({0: 550, 3: 600, 2: 200}, DAY)
    assert holders(of_club(), "best_series", 36) == [(1, "Dirk", 1050), (1, "Bert", 1050), (3, "Anna", 1000)]
    best = of_club()["records"][0]["holders"][0]
    assert (best["sheet"], best["day"]) == (first, "2025-01-03")


def test_a_long_list_does_not_take_the_record_of_the_usual_length(table, paper, of_club):
    for _match in range(3):
        table(deals=2).play(game(1), PASSED)
    paper({3: 300, 4: 200, 5: 200})
    paper({6: 2000, 7: 200, 8: 200}, deals=72)
    assert holders(of_club(), "best_series", 2) == [(1, "Anna", 80)]
    assert holders(of_club(), "best_series", 36)[0] == (1, "Dirk", 750)


def test_a_run_goes_on_across_lists_until_one_has_a_loss(table, paper, of):
    table(deals=3).play(game(1, won=False), game(1), game(1))
    paper({0: 300, 1: 300, 2: 300})
    table(deals=1).play(game(1))
    ok(table(deals=36).totals((300, 9, 1), (300, 9, 0), (300, 9, 0)))
    table(deals=1).play(game(1))
    assert bests(of(0))["games_in_a_row"] == 12


def test_a_years_average_needs_ten_series(paper, of_club):
    for week in range(10):
        paper({0: 300 + week * 10, 1: 200, 2 + (week == 0): 900}, DAY + timedelta(weeks=week))
    assert holders(of_club(), "best_year") == [(1, "Anna", 795), (2, "Bert", 650)]


def test_a_correction_shows_at_once_even_if_no_total_moves(table, of, of_club):
    sheet = table(deals=1).play(game(1, "clubs", 3))
    assert (of(0)["by_game"][3]["won"]["part"], holders(of_club(), "highest_game")) == (1, [(1, "Anna", 48)])
    ok(sheet.correct(1, game(1, "grand", 1)))
    assert [each["game"] for each in of(0)["by_game"] if each["won"]["part"]] == ["grand"]
    ok(sheet.correct(1, game(2, "grand", 2)))
    assert holders(of_club(), "highest_game") == [(1, "Bert", 72)]
    assert of(0)["rating"]["value"] < 1000
    ok(sheet.undo())
    assert of_club()["players"] == []


def test_a_merge_a_moved_day_and_a_deleted_sheet_show_at_once(api, players, paper, of, of_club):
    first = paper({0: 500, 1: 300, 2: 300}, DAY)
    paper({3: 200, 1: 300, 2: 300}, DAY)
    assert basics(of(0)) == (1, 36, 950)
    assert api.post(f"players/{players[3]}/merge", into=players[0]).status_code == 200
    assert (basics(of(0)), duels(of(1))["Anna"]) == ((2, 72, 800), (1, 0, 1))
    Sheet.objects.filter(pk=first).update(played_on=date(2020, 5, 5))
    assert of_club()["years"] == [2025, 2020]
    assert basics(of(0, "year=2020")) == (1, 36, 950)
    Sheet.objects.filter(pk=first).delete()
    assert basics(of(0)) == (1, 36, 650)


def test_only_a_changed_list_is_read_again(table, of_club, django_assert_max_num_queries):
    kept, changed = table(deals=1).play(game(1)), table(deals=1).play(game(2))
    of_club()
    with django_assert_max_num_queries(8) as unchanged:
        of_club()
    assert not any("scoring_deal" in query["sql"] for query in unchanged)
    ok(changed.correct(1, game(3)))
    with django_assert_max_num_queries(10) as queries:
        found = of_club()
    [read] = [query["sql"].replace("-", "") for query in queries if "scoring_deal" in query["sql"]]
    assert [sheet.id.replace("-", "") in read for sheet in (changed, kept)] == [True, False]
    cache.clear()
    assert of_club() == found


def test_the_figures_are_the_same_while_the_cache_is_down(settings, tmp_path, paper, of):
    paper({0: 500, 1: 300, 2: 300})
    found = of(0)
    nobody_listens = f"unix://{tmp_path}/gone"
    settings.CACHES = {"default": _ON_REDIS | {"LOCATION": nobody_listens}}
    assert of(0) == found


def test_clubs_share_nothing(api, paper, of_club):
    paper({0: 500, 1: 300, 2: 300})
    other = ok(api.post("clubs", name="Other"))["id"]
    stranger = Player.objects.create(club_id=other, name="Anna")
    assert of_club()["sheets"] == 1
    assert ok(api.get(f"clubs/{other}/statistics"))["sheets"] == 0
    assert basics(ok(api.get(f"players/{stranger.pk}/statistics"))) == (0, 0, None)
