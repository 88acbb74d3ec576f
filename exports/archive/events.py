"""Checks that a file's seasons, leagues and events hang together as the services would have left them."""

import json
from collections import Counter
from collections.abc import Callable

from django.utils.translation import gettext as _

from exports.archive import shapes
from exports.archive.kinds import Row, Rows
from exports.archive.refusals import dangling, errors_at, inconsistent, refusal
from exports.archive.shapes import shaped
from exports.archive.sheets import check_numbered, grouped
from scoring.games import CARD_GAMES
from tournaments import limits
from tournaments.calculations.formula import Formula
from tournaments.calculations.seating import FORMATS
from tournaments.leagues.services.decisions import DETAILS, SUBJECTS
from tournaments.seasons.services.seasons import check_can_carry

_MOST = (
    ("ranking", "event", limits.MOST_RANKINGS),
    ("sign_up", "event", limits.MOST_SIGN_UPS),
    ("nominee", "allotment", limits.MOST_NOMINEES),
    ("division", "league", limits.MOST_DIVISIONS),
    ("league_team", "division", limits.MOST_DIVISION_TEAMS),
)


def check_events(rows: Rows) -> None:
    for (name, field), shape in shapes.FIELDS.items():
        for row in rows[name]:
            if getattr(row, field) is not None:
                shaped(row, field, shape.run_validation)
    for row in rows["event"] + rows["season"]:
        if row.rules is not None:
            shaped(row, "rules", shapes.RULES[row.game])
    formulas = {row.id: _formula(row) for row in rows["season"]}
    for row in rows["carry_over"]:
        with errors_at(row, "series"):
            check_can_carry(formulas[row.season], row.series, "series")
    for name, field, most in _MOST:
        if crowd := next((each for each in grouped(rows[name], field).values() if len(each) > most), None):
            message = _("Line %(line)s of the file is one too many of its type: the limit is %(most)s.")
            raise refusal(message % {"line": crowd[most].line, "most": most})
    for name in ("series", "report_line"):
        for lines in grouped(rows[name], "event").values():
            check_numbered(lines)
    for divisions in grouped(rows["division"], "league").values():
        _check_final_tables(check_numbered(divisions, "level"))
    for (name, field), fits in _fitting(rows).items():
        for row in rows[name]:
            if getattr(row, field) is not None and not fits(row):
                raise inconsistent(row, field)
    teams = {row.id for row in rows["team"]}
    for row in rows["lot"]:
        if not teams.issuperset(each for each in json.loads(row.order) if isinstance(each, str)):
            raise dangling(row, "order")


def _formula(season: Row) -> Formula:
    return Formula(**json.loads(season.formula))


def _check_final_tables(divisions: list[Row]) -> None:
    for division, way in ((divisions[0], "up"), (divisions[-1], "down")):
        if any(row["goes"] == way for row in json.loads(division.final_table or "[]")):
            raise inconsistent(division, "final_table")


def _fitting(rows: Rows) -> dict[tuple[str, str], Callable[[Row], bool]]:
    """For a type's field, what must hold where it has a value."""
    season, sheet, league, division, league_team, event, team, entry, ranking, series, table = (
        {row.id: row for row in rows[name]}
        for name in "season sheet league division league_team event team entry ranking series table".split()  # noqa: SIM905
    )
    entered, seats = {(row.event, row.player) for row in rows["entry"]}, grouped(rows["seat"], "sheet")
    prequels = grouped(rows["table"], "sequel")

    def takes_lists(pk: str, game: str) -> bool:
        return season[pk].source is None and season[pk].game == game

    def keeps_lists(pk: str, game: str) -> bool:
        return takes_lists(pk, game) and season[pk].ranked_years is None

    categories = Counter((row.source, row.category) for row in rows["season"])

    def follows_its_season(row: Row) -> bool:
        if row.source is None or categories[row.source, row.category] > 1:
            return False
        source = season[row.source]
        return bool(source.finished == row.finished) and _formula(row) == _formula(source)

    def seats_entrants(row: Row) -> bool:
        host = event[series[row.series].event]
        is_a_table = sheet[row.sheet].game == host.game and len(seats[row.sheet]) > 1
        sitting = {each for seat in seats[row.sheet] for each in (seat.player, seat.substitute) if each}
        return is_a_table and all((host.id, player) in entered for player in sitting)

    def goes_on(row: Row) -> bool:
        sequel = table[row.sequel]
        is_later = (sequel.series, sequel.number) == (row.series, row.number) and sequel.part > row.part
        return is_later and len(prequels[row.sequel]) == 1

    championships, allotment = {row.event for row in rows["championship"]}, grouped(rows["allotment"], "id")
    origins = Counter((row.event, row.origin) for row in rows["allotment"] if not row.member_club)

    def is_one_sort(row: Row) -> bool:
        """An allotment is a club's, or a table's, or the personal places, which alone are not counted."""
        if row.member_club:
            return row.places is not None and not row.origin
        return (row.places is not None) == bool(row.origin) and origins[row.event, row.origin] == 1

    def in_its_league(row: Row, part: Row) -> bool:
        return part.division is not None and division[part.division].league == row.league

    def plays_in_its_division(row: Row) -> bool:
        return bool(league_team[row.league_team].division == event[row.event].division)

    def names_its_subject(row: Row) -> bool:
        needed, optional = SUBJECTS[row.kind]
        return needed <= {field for field in DETAILS if getattr(row, field)} <= needed | optional

    return {
        ("championship", "event"): lambda row: event[row.event].division is None,
        ("allotment", "event"): lambda row: row.event in championships,
        ("allotment", "origin"): is_one_sort,
        ("nominee", "allotment"): lambda row: allotment[row.allotment][0].event == row.event,
        ("season", "ranked_years"): lambda row: row.source is None,
        ("decision", "kind"): names_its_subject,
        ("decision", "league_team"): lambda row: in_its_league(row, league_team[row.league_team]),
        ("decision", "event"): lambda row: in_its_league(row, event[row.event]),
        ("report_line", "league_team"): plays_in_its_division,
        ("player", "left"): lambda row: row.joined is None or row.joined <= row.left,
        ("season", "source"): lambda row: takes_lists(row.source, row.game),
        ("season", "category"): lambda row: not row.category or follows_its_season(row),
        ("season", "rhythm"): lambda row: not row.rhythm or (bool(row.first_date) and row.source is None),
        ("carry_over", "season"): lambda row: not season[row.season].category,
        ("season", "ends_on"): lambda row: row.starts_on is None or row.starts_on <= row.ends_on,
        ("season_sheet", "season"): lambda row: keeps_lists(row.season, sheet[row.sheet].game),
        ("event", "season"): lambda row: keeps_lists(row.season, row.game),
        ("event", "division"): lambda row: league[division[row.division].league].game == row.game,
        ("event", "table_size"): lambda row: row.table_size in CARD_GAMES[row.game].seats,
        ("event", "advancing"): lambda row: row.advancing < row.table_size,
        ("team", "league_team"): plays_in_its_division,
        ("entry", "team"): lambda row: (team[row.team].event, team[row.team].kind) == (row.event, "team"),
        ("entry", "tandem"): lambda row: (
            (team[row.tandem].event, team[row.tandem].kind) == (row.event, "tandem")
        ),
        ("entry", "replaced_by"): lambda row: entry[row.replaced_by].event == row.event,
        ("payment", "entry"): lambda row: (
            (entry[row.entry].event, entry[row.entry].player) == (row.event, row.player)
        ),
        ("next_stage", "stage"): lambda row: row.stage != row.event,
        ("next_stage", "ranking"): lambda row: ranking[row.ranking].event == row.event,
        ("draw", "format"): lambda row: row.format in FORMATS,
        ("ranking_entry", "entry"): lambda row: entry[row.entry].event == ranking[row.ranking].event,
        ("table", "sheet"): seats_entrants,
        ("table", "sequel"): goes_on,
        ("penalty", "entry"): lambda row: entry[row.entry].event == row.event,
        ("penalty", "series"): lambda row: series[row.series].event == row.event,
    }
