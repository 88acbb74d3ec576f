import pytest

from engine.coach.skat import records
from engine.coach.steps import analyse
from engine.skat.count import count
from engine.skat.record import replay

pytestmark = pytest.mark.real_data


@pytest.fixture(scope="module")
def games(data):
    return (data / "iss-games.sgf").read_text(encoding="utf-8").splitlines()


def test_every_record_is_read_to_its_result_unless_it_has_no_game(games):
    read = [(records.read(game), replay(game)) for game in games]
    assert [log is None for log, _end in read] == [end.result == "penalty" for _log, end in read]
    assert [count(log.deal) for log, _end in read if log] == [end.facts for log, end in read if log]


def test_the_course_of_a_game_that_was_played_out_ends_with_its_winner(games):
    ends = [
        (log, replay(game)) for game in games if (log := records.read(game)) and len(log.deal.tricks) == 10
    ]
    for log, end in ends[::10]:
        assert analyse(log, log.deal.declarer).course[-1].winning == (end.result == "win")
