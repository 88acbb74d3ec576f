import csv
import json
import re

import pytest

pytestmark = pytest.mark.real_data


def servers_result(record):
    words = re.search(r"\]R\[(.*?)\]", record)[1].split()
    figures = dict(word.split(":") for word in words if ":" in word)
    result = {"id": re.search(r"ID\[(\d+)\]", record)[1], "result": words[len(words) > 1]}
    if result["result"] in ("win", "loss"):
        names = {"score": "v", "matadors": "m", "points": "p", "tricks": "t"}
        result |= {name: int(figures[letter]) for name, letter in names.items()}
    return result


def test_every_record_replays_to_the_servers_result_without_being_told_it(data, installation):
    records = (data / "iss-games.sgf").read_text().splitlines()
    blind = installation.folder / "blind.sgf"
    blind.write_text("\n".join(re.sub(r"\]R\[.*?\]", "]R[unknown]", record) for record in records))
    result = installation.run("replay", blind, "--json")
    assert [json.loads(line) for line in result.stdout.splitlines()] == [
        servers_result(each) for each in records
    ]
    assert (result.returncode, len(records)) == (0, 151)


def test_every_scored_deal_scores_the_same(data, app):
    rows = list(csv.DictReader((data / "scored-deals.csv").read_text().splitlines()))
    for row in rows:
        facts = {
            name: row[name] == "1" for name in ("hand", "schneider_announced", "schwarz_announced", "ouvert")
        }
        numbers = ("bid", "matadors", "declarer_points", "declarer_tricks")
        facts |= {name.removeprefix("declarer_"): int(row[name]) for name in numbers if row[name]}
        if "[conceded]" in row["source"]:
            facts["ending"] = "conceded"
        answer = app.post("skat/score", json={"game": row["game"], **facts}).json()
        assert (answer.get("score"), answer.get("won")) == (int(row["score"]), row["won"] == "1"), row[
            "source"
        ]
    assert len(rows) == 46
