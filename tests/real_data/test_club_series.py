"""Five years of one table's lists, through a running server."""

import json
from collections import Counter
from functools import reduce

import pytest

from engine.skat.rules import Rules
from engine.skat.tally import Tally
from engine.skat.totals import check_totals

pytestmark = pytest.mark.real_data

RULES = {"scoring": "seeger_fabian", "kontra": True, "bock": True}


@pytest.fixture(scope="module")
def all_series(data):
    return [json.loads(line) for line in (data / "club-series.jsonl").read_text().splitlines()]


def test_every_deal_every_series_and_the_season_come_out_as_recorded(all_series, app):
    club = app.post("clubs", json={"name": "Five years"}).json()["id"]
    players = [app.post(f"clubs/{club}/players", json={"name": name}).json()["id"] for name in "ABC"]
    shared = {"club": club, "game": "skat"}
    season = app.post("seasons", json=shared | {"name": "All", "formula": {"method": "sum"}}).json()["id"]
    for series in all_series:
        new = shared | {"players": players, "deals": len(series["deals"]), "rules": RULES, "season": season}
        path = f"sheets/{app.post('sheets', json=new).json()['id']}"
        for number, deal in enumerate(series["deals"], 1):
            answer = app.post(f"{path}/deals", json={"number": number, "key": str(number), **deal["facts"]})
            assert (answer.status_code, answer.json().get("score")) == (201, deal["score"]), deal
        assert [row["total"] for row in app.get(path).json()["standings"]] == series["totals"]
    table = {
        row["player"]: (row["score"], row["series"])
        for row in app.get(f"seasons/{season}").json()["standings"]
    }
    assert table == {
        who: (sum(each["totals"][at] for each in all_series), 261) for at, who in enumerate(players)
    }
    assert sum(len(series["deals"]) for series in all_series) == 9039


def test_their_totals_would_pass_as_paper_lists_and_rarely_be_queried(all_series):
    queried = 0
    for series in all_series:
        tally = reduce(Tally.add, (deal["facts"] for deal in series["deals"]), Tally.start(Rules(**RULES), 3))
        queried += bool(check_totals(tally.columns, tally.rules, 3, tally.played))
    assert queried <= 0.02 * len(all_series)


def contradicts(deal):
    """Judged from the players' own score and the thresholds alone, without the engine."""
    facts, points = deal["facts"], deal["typed"]["points"]
    doubled = 2 ** sum(facts.get(flag, False) for flag in ("kontra", "re", "bock"))
    value = abs(deal["score"]) // doubled // (1 if facts["won"] else 2)
    if value < (deal["typed"]["bid"] or 18):
        return True
    if facts["game"] == "null":
        return False
    needed = 120 if facts.get("schwarz_announced") else 90 if facts.get("schneider_announced") else 61
    is_schneider = points >= 90 if facts["won"] else points <= 30
    return (
        points in (1, 119)
        or points > 120
        or facts["won"] != (points >= needed)
        or is_schneider != facts.get("schneider", False)
    )


def test_typed_points_and_bids_are_refused_exactly_where_they_contradict_the_list(all_series, app):
    verdicts = Counter()
    for deal in (deal for series in all_series for deal in series["deals"] if "typed" in deal):
        answer = app.post("skat/score", json=deal["facts"] | deal["typed"] | {"claimed_score": deal["score"]})
        assert answer.status_code == (400 if contradicts(deal) else 200), (deal, answer.json())
        verdicts[answer.json().get("code") == "wrong_figure", answer.status_code] += 1
    # Three lost games are consistent in themselves, but were written without their overbid.
    assert (verdicts[False, 400], verdicts[True, 400]) == (105, 3)
