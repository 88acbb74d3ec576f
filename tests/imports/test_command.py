import json

import pytest

from benchmarks.service import Installation
from tests.imports.lists import BRACKETS, DEALS, TOTALS


@pytest.fixture
def check(tmp_path):
    def run(listed, *options):
        (tmp_path / "liste.csv").write_text(listed, encoding="utf-8")
        return Installation(tmp_path).run("check", "liste.csv", *options)

    return run


def test_findings_are_no_failure_and_nothing_is_stored(check, tmp_path):
    done = check(
        DEALS.replace(";22", ";33").replace("Spieler", "Wer"), "--json", "--columns", '{"Wer": "declarer"}'
    )
    answer = json.loads(done.stdout)
    assert (done.returncode, answer["totals"], [each["row"] for each in answer["findings"]]) == (
        0,
        TOTALS,
        [8],
    )
    assert not (tmp_path / "data").exists()


@pytest.mark.slow
def test_for_people(check):
    lines = check(DEALS.replace(";22", ";33"), "--rules", '{"preset": "tournament"}').stdout.splitlines()
    assert lines[2].split() == ["Łukasz", "248"]
    assert lines[-1].startswith("Row 8: The score is 22, not 33.")


@pytest.mark.slow
def test_a_question_comes_with_its_choices_and_is_answered(check):
    [asked] = json.loads(check(BRACKETS, "--json").stdout)["findings"]
    assert (asked["blocks"], [each["totals"]["Ute"] for each in asked["choices"]]) == (True, [2181, 441])
    answer = json.dumps({asked["question"]: asked["choices"][1]["value"]})
    assert f"Minus points  --answers '{answer}'" in check(BRACKETS).stdout
    answered = json.loads(check(BRACKETS, "--json", "--answers", answer).stdout)
    assert (answered["totals"]["Ute"], answered["findings"]) == (441, [])


@pytest.mark.parametrize(
    ("listed", "options", "cause"),
    [("a;b\n1;x", (), "not recognised: a, b"), (DEALS, ("--rules", '{"bock": "yes"}'), '{"bock": "yes"}')],
)
def test_what_cannot_be_read_says_why(check, listed, options, cause):
    done = check(listed, "--json", *options)
    assert (done.returncode, done.stdout, cause in done.stderr) == (2, "", True)
