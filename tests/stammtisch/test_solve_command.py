"""`stammtisch solve`, in a real process."""

import json
import os

import pytest

from benchmarks.service import Installation
from core.data_folder import keep_compiled_code
from engine.skat.cards import DECK

ALL_TRICKS = ["CJ", "SJ", "HJ", "DJ", "CA", "CT", "CK", "CQ", "C9", "C8"]
REST = [card for card in DECK if card not in ALL_TRICKS]
GRAND = {
    "game": "grand",
    "declarer": 1,
    "leader": 1,
    "hands": [REST[:10], ALL_TRICKS, REST[10:20]],
    "skat": REST[20:],
}


@pytest.fixture(scope="module")
def installation(tmp_path_factory):
    return Installation(tmp_path_factory.mktemp("solve"))


def solve(installation, positions, *options):
    (installation.folder / "positions").write_text("\n\n".join(map(json.dumps, positions)))
    done = installation.run("solve", "positions", *options)
    return done.returncode, [json.loads(line) for line in done.stdout.splitlines()]


@pytest.mark.slow
def test_each_position_gets_its_value_and_no_database_is_made(installation):
    positions = [GRAND, GRAND | {"game": "null"}, GRAND | {"declarer": 0}]
    values = [{"declarer_points": 120}, {"null_won": False}, {"declarer_points": 0}]
    assert solve(installation, positions) == (0, values)
    assert solve(installation, positions, "--win") == (0, [{"won": True}, {"won": False}, {"won": False}])
    assert list((installation.folder / "data").iterdir()) == []


@pytest.mark.slow
def test_a_bad_line_is_named_and_the_rest_are_still_solved(installation):
    bad = [
        "text",
        GRAND | {"game": []},
        GRAND | {"leader": 3},
        GRAND | {"skat": ["CJ", "CJ"]},
        GRAND | {"hands": 1},
    ]
    status, answers = solve(installation, [*bad, GRAND], "--win")
    assert (status, answers.pop()) == (1, {"won": True})
    assert [answer["error"] for answer in answers] == [
        "Line 1: It is not a JSON object.",
        'Line 3: "game" is missing or not possible.',
        'Line 5: "leader" is missing or not possible.',
        'Line 7: "hands" and "skat" must be the 32 cards: ten for each seat, and two.',
        'Line 9: "hands" and "skat" must be the 32 cards: ten for each seat, and two.',
    ]


def test_a_missing_file_is_named(installation):
    done = installation.run("solve", "nowhere")
    assert (done.returncode, done.stderr) == (2, "nowhere cannot be read: No such file or directory\n")


def test_compiled_code_goes_into_the_data_folder_unless_numba_is_told_otherwise(monkeypatch, tmp_path):
    monkeypatch.setenv("STAMMTISCH_DATA", str(tmp_path))
    monkeypatch.delenv("NUMBA_CACHE_DIR")
    keep_compiled_code()
    assert os.environ["NUMBA_CACHE_DIR"] == str(tmp_path / "compiled")
