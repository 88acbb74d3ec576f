import copy
import gzip
import io

import pytest
from django.db import transaction
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from clubs.errors import Refused
from exports.archive import reading, sheets
from exports.archive.storing import import_club
from exports.archive.writing import club_file
from scoring.history import history
from scoring.state import load
from tests.exports.conftest import VERSION_1
from tests.exports.files import all_stored, pack, unpack
from tournaments.selectors.leagues import division_tables
from tournaments.selectors.money import accounts
from tournaments.selectors.seasons import standings
from tournaments.selectors.series import hall_of
from tournaments.selectors.standings import standings_of

LINES = unpack(VERSION_1.read_bytes())


def changed(kind, values, where=None):
    """The file with other values in the first line of that type that has a value for `where`."""
    at = next(at for at, line in enumerate(LINES) if line.get("type") == kind and line.get(where or "type"))
    return [*LINES[:at], LINES[at] | values, *LINES[at + 1 :]]


def without(kind):
    at = next(at for at, line in enumerate(LINES) if line.get("type") == kind)
    return LINES[:at] + LINES[at + 1 :]


def refused(file, owner):
    with pytest.raises(Refused) as caught:
        import_club(file, owner=owner)
    return caught.value


GRAND = {"declarer": 1, "game": "grand", "won": True}
FAULTS = {
    "newer Stammtisch": [LINES[0] | {"version": 99}, *LINES[1:]],
    "exactly one club": [*LINES, LINES[1]],
    "“type”: There is no such type": [*LINES, {"type": "membership"}],
    "“public”: There is no such field": changed("event", {"public": True}),
    "“created”: It is missing": [LINES[0], {"type": "club", "name": "x"}],
    "“name”: Null characters": changed("player", {"name": "a\0"}),
    "“note”: Surrogate": changed("change", {"note": "\ud800"}),
    "“at”: This value cannot be read": changed("change", {"at": "0001-01-01T00:00:00+14:00"}),
    "“id”: It is in the file twice": changed("player", {"id": "player-2"}),
    "“player”: It refers to something": changed("seat", {"player": "sheet-1"}),
    "“facts”: It refers to something": [
        line | {"facts": line["facts"] | {"substitute": "x"}} if line.get("action") == "substituted" else line
        for line in LINES
    ],
    "“order”: It refers to something": changed("lot", {"order": ["team-99", "team-1"]}),
    "“facts”: Grand is played with": changed("deal", {"facts": GRAND | {"matadors": 7}}),
    "“facts”": changed("deal", {"facts": GRAND | {"matadors": "2"}}),
    "“rules”: This value cannot be read": changed("sheet", {"rules": {"preset": "bock"}}),
    "“facts”: This table has the seats 1 to 3": changed(
        "change", {"facts": GRAND | {"matadors": 1, "declarer": 9}}
    ),
    "“number”: Number 1 is due": without("deal"),
    "“totals”": changed("sheet", {"totals": [{"points": 0, "won": 99, "lost": 0}] * 4}, "totals"),
    "“moves”": changed("online_deal", {"moves": "1 p"}),
    "“formula”": changed("season", {"formula": {"method": "sum", "expression": "__import__('os')"}}),
    "“source”: It does not fit": changed("season", {"source": "season-1"}),
    "“sheet”: It does not fit": changed("table", {"sheet": "sheet-3"}),
    "twice, among its lines of the type “online_table”": [
        *LINES,
        next(line for line in LINES if line.get("type") == "online_table") | {"id": "x"},
    ],
}


def test_each_fault_is_named_and_nothing_is_stored(olga):
    before = all_stored()
    for words, lines in FAULTS.items():
        assert words in refused(pack(lines), olga).message
    assert all_stored() == before


def test_what_is_no_file_of_ours_or_is_cut_off_is_refused(olga):
    whole = VERSION_1.read_bytes()
    damaged = whole[:2000] + bytes([whole[2000] ^ 1]) + whole[2001:]
    for content in (b"", b"PK\3\4", whole[:-5], damaged, gzip.compress(b"\xff"), gzip.compress(b"[" * 10**5)):
        assert "not a club's file" in refused(io.BytesIO(content), olga).message


@pytest.mark.parametrize(
    "limit", ["MOST_PACKED", "MOST_UNPACKED", "MOST_LINES", "MOST_LINE", "MOST_ONLINE_DEALS"]
)
def test_a_file_past_a_limit_is_refused(olga, monkeypatch, limit):
    monkeypatch.setattr(*((sheets, limit, 1) if hasattr(sheets, limit) else (reading, limit, 100)))
    assert refused(io.BytesIO(VERSION_1.read_bytes()), olga).code == "club_file_too_large"


def places(value, path=()):
    inner = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    for key, each in inner:
        yield (*path, key), each
        yield from places(each, (*path, key))


# By type and field, so that the rare ones are hit as often as the deals.
PLACES, SEEN = {}, {}
for path, value in places(LINES):
    names = tuple(key for key in path if isinstance(key, str))
    PLACES.setdefault((LINES[path[0]].get("type"), *names), []).append(path)
    SEEN.setdefault(names[-1:], []).append(value)
GONE = object()
ODD = [
    GONE,
    None,
    True,
    0,
    1,
    2,
    5,
    -1,
    999,
    2**63,
    0.5,
    float("nan"),
    "",
    "1",
    "\ud800",
    "9999-12-31",
    [],
    [[]],
    {},
]


@st.composite
def damaged_files(draw):
    """With a value that is odd, or that the same field has in another line."""
    lines = list(LINES)
    where = draw(st.sampled_from(list(PLACES)))
    at, *path = draw(st.sampled_from(PLACES[where]))
    value = draw(st.sampled_from(ODD) | st.sampled_from(SEEN[where[1:][-1:]]))
    lines[at], holder, key = copy.deepcopy(lines[at]), lines, at
    for step in path:
        holder, key = holder[key], step
    if value is GONE:
        del holder[key]
    else:
        holder[key] = value
    return lines


def count_everything(club):
    for sheet in club.sheets.all():
        history(load(sheet))
    for season in club.seasons.all():
        standings(season)
    for league in club.leagues.all():
        division_tables(league)
    for table in map(standings_of, club.events.all()):
        accounts(table)
        for series in table.series:
            assert hall_of(series, table).findings is not None


@settings(max_examples=40, suppress_health_check=list(HealthCheck))
@given(damaged_files())
def test_a_damaged_file_is_refused_or_gives_a_club_that_works(olga, lines):
    with transaction.atomic():
        try:
            club = import_club(pack(lines), owner=olga)[0]
        except Refused as refusal:
            assert refusal.message.encode()  # noqa: PT017
        else:
            count_everything(club)
            assert len(unpack(club_file(club.pk))) >= len(lines) - 1
        transaction.set_rollback(True)
