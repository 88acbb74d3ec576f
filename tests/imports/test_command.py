import json

import pytest

from benchmarks.service import Installation
from tests.imports.lists import DEALS, TOTALS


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


def test_for_people(check):
    lines = check(DEALS.replace(";22", ";33"), "--rules", '{"preset": "tournament"}').stdout.splitlines()
    assert lines[2].split() == ["Łukasz", "248"]
    assert lines[-1].startswith("Row 8: The score is 22, not 33.")


@pytest.mark.parametrize(
    ("listed", "options", "cause"),
    [("a;b\n1;x", (), "not recognised: a, b"), (DEALS, ("--rules", '{"bock": "yes"}'), '{"bock": "yes"}')],
)
def test_what_cannot_be_read_says_why(check, listed, options, cause):
    done = check(listed, "--json", *options)
    assert (done.returncode, done.stdout, cause in done.stderr) == (2, "", True)
