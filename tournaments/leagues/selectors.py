"""A league's tables and matches, and what its officer has to see to."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple
from uuid import UUID

from django.db.models import Count, QuerySet, Sum
from django.utils import timezone
from django.utils.translation import gettext as _

from clubs.models import Player
from core.errors import Conflict
from core.names import alphabetical
from core.secrets import digest
from engine.ranking import ranks
from tournaments.calculations.standings import Line, add
from tournaments.events.selectors.standings import Placed, Standings, load_standings
from tournaments.leagues.reports import Report, State
from tournaments.models import Decision, Division, Entry, Event, League, LeagueTeam, ReportLine, Table, Team


class LeagueRow(NamedTuple):
    rank: int
    name: str
    series: int
    match_points: float
    match_points_against: float
    total: int
    won: int
    lost: int
    moved: int | None = None  # places gained on the latest match day
    goes: str = ""  # "up" or "down", if the league ended now
    matches: int = 0  # played, or lost by staying away
    withdrawn: bool = False


class Match(NamedTuple):
    event: Event
    teams: list[Placed]  # the best first
    has_results: bool
    is_complete: bool
    report: Report

    @property
    def is_provisional(self) -> bool:
        """Tells whether its results count although they still need approval, or a series is being played."""
        is_open = self.has_results and self.report.standings.open_series and not self.report.is_annulled
        return bool(is_open or self.report.is_provisional)

    def awaits(self, team: LeagueTeam) -> bool:
        """Tells whether the team still has to play this match, or to answer its report."""
        if self.report.state in (State.SUBMITTED, State.DISPUTED):
            return team.pk not in self.report.signatures
        return self.report.state in (State.PLANNED, State.PLAYING, State.LATE)


class DivisionTable(NamedTuple):
    division: Division
    rows: list[LeagueRow]
    matches: list[Match]
    by_difference: bool
    provisional: bool  # a series is being played, or a report is not approved yet
    decisions: Sequence[Decision] = ()  # those in force that change the table

    @property
    def rows_with_pages(self) -> list[tuple[LeagueRow, str]]:
        pages = {team.name: team.get_absolute_url() for team in self.division.teams.all()}
        return [(row, pages.get(row.name, "")) for row in self.rows]

    @property
    def unapproved(self) -> set[str]:
        """The names of the teams whose rows include a match that still needs approval."""
        return {team.name for match in self.matches if match.report.is_provisional for team in match.teams}

    @property
    def with_provisional_matches(self) -> set[str]:
        return {team.name for match in self.matches if match.is_provisional for team in match.teams}

    @property
    def has_results(self) -> bool:
        return any(row.series or row.match_points or row.total for row in self.rows)

    @property
    def withdrawn(self) -> set[str]:
        return {row.name for row in self.rows if row.withdrawn}


def matches_of(league: League) -> list[Event]:
    return list(Event.objects.filter(division__league=league).order_by("match_day", "name"))


def league_version(league: League) -> str:
    """Returns a version that changes whenever the league's page does."""
    matches = Event.objects.filter(division__league=league).aggregate(Count("pk"), Sum("version"))
    tables = Table.objects.filter(series__event__division__league=league)
    sheets = tables.aggregate(Count("pk"), Sum("sheet__version"))
    teams = LeagueTeam.objects.filter(division__league=league).order_by("pk").values_list("name", "withdrawn")
    decisions = league.decisions.aggregate(Count("pk"), Count("withdrawn_by"))
    today = league.hosted and timezone.localdate()  # a report falls due overnight
    return digest(
        [league.name, league.finished, league.settings(), matches, sheets, list(teams), decisions, today]
    )[:16]


def decisions_of(league: League) -> QuerySet[Decision]:
    return league.decisions.select_related("league_team", "event", "player", "author", "withdrawn_by")


def division_tables(
    league: League, *, public: bool = False, only: Division | None = None
) -> list[DivisionTable]:
    """With `public`, a match that is not published counts, but is not listed."""
    events = [each for each in matches_of(league) if only is None or each.division_id == only.pk]
    decisions = list(decisions_of(league).filter(withdrawn_by=None).exclude(kind=Decision.Kind.ALLOW))
    annulled = {each.event_id for each in decisions if each.kind == Decision.Kind.ANNUL}
    lines, by_division = defaultdict(list), defaultdict(list)
    for line in ReportLine.objects.filter(event__division__league=league).select_related("league_team"):
        lines[line.event_id].append(line)
    for each in load_standings(events):
        pk = each.event.pk
        report = Report(each, lines[pk], hosted=league.hosted, annulled=pk in annulled)
        match = Match(each.event, each.of_teams(), each.has_results, each.is_complete, report)
        by_division[each.event.division_id].append(match)
    divisions = list(league.divisions.prefetch_related("teams"))
    tables = [
        _division_table(division, by_division[division.pk], _concerning(division, decisions), len(divisions))
        for division in divisions
        if only in (None, division)
    ]
    return [
        table._replace(matches=[match for match in table.matches if match.event.public or not public])
        for table in tables
    ]


def next_divisions(league: League) -> list[tuple[str, list[str]]]:
    """Returns each division's teams after promotion and relegation."""
    if not league.finished:
        raise Conflict("not_finished", "league", _("Finish this season first, so that its tables are final."))
    tables = division_tables(league)
    teams: list[list[str]] = [[] for _table in tables]
    for at, table in enumerate(tables):
        for row in table.rows:
            if not row.withdrawn:
                teams[at + {"up": -1, "down": 1}.get(row.goes, 0)].append(row.name)
    return [(table.division.name, names) for table, names in zip(tables, teams, strict=True)]


def last_line_up(team: Team) -> list[Player]:
    """Returns the team's players here or, if none are named yet, on its latest match day."""
    playing = Entry.objects.filter(status=Entry.Status.PLAYING).select_related("player")
    if team.league_team and not team.league_team.withdrawn and not team.event.entries.exists():
        earlier = playing.filter(team__league_team=team.league_team_id).order_by("-event__match_day").first()
        team = (earlier and earlier.team) or team
    return [entry.player for entry in playing.filter(team=team)]


class Overview(NamedTuple):
    disputed: list[Match]
    late: list[Match]
    to_approve: list[Match]
    without_line_up: list[Match]  # today's
    without_venue: list[Match]
    without_captain: list[LeagueTeam]  # nobody outside the officer's club can act for them
    without_squad: list[LeagueTeam]


def overview_of(league: League) -> Overview:
    matches = [match for table in division_tables(league) for match in table.matches]
    matches.sort(key=lambda match: match.event.played_on)
    teams = LeagueTeam.objects.filter(division__league=league, withdrawn=False)
    playing, today = set(teams.values_list("pk", flat=True)), timezone.localdate()

    def which(state: State) -> list[Match]:
        return [match for match in matches if match.report.state == state]

    def lacks_a_team(match: Match) -> bool:
        return any(team.league_team_id in playing for team in match.report.not_lined_up)

    unreached = teams.filter(links=None, member_club__local_club=None).prefetch_related("member_club__links")
    return Overview(
        disputed=which(State.DISPUTED),
        late=which(State.LATE),
        to_approve=which(State.SUBMITTED),
        without_line_up=[
            each for each in which(State.PLANNED) if each.event.played_on == today and lacks_a_team(each)
        ],
        without_venue=[
            each for each in which(State.PLANNED) if not (each.event.venue and each.event.starts_at)
        ],
        without_captain=[team for team in unreached if not _has_clubs_link(team)],
        without_squad=list(teams.filter(squad_places=None)),
    )


def _concerning(division: Division, decisions: Sequence[Decision]) -> list[Decision]:
    return [
        each
        for each in decisions
        if (part := each.league_team or each.event) and part.division_id == division.pk
    ]


def _division_table(
    division: Division, matches: list[Match], decisions: list[Decision], levels: int
) -> DivisionTable:
    standings = [match.report.standings for match in matches if not match.report.is_annulled]
    # A match of three has fewer points to win than one of four, so then what was conceded counts too.
    by_difference = len({len(match.teams) for match in matches}) > 1
    teams, league = list(division.teams.all()), division.league
    rows = _rows(teams, standings, decisions, by_difference)
    if division.final_table is not None:
        played = {row.name: row.matches for row in rows}  # for a table that was frozen without them
        rows = [LeagueRow(**{"matches": played.get(row["name"], 0)} | row) for row in division.final_table]
        return DivisionTable(division, rows, matches, by_difference, False, decisions)
    latest = max((each.event.match_day or 0 for each in standings if each.has_results), default=0)
    earlier = [each for each in standings if each.has_results and (each.event.match_day or 0) < latest]
    before = (
        {row.name: row.rank for row in _rows(teams, earlier, decisions, by_difference)} if earlier else {}
    )
    up, down = league.promoted * (division.level > 1), league.relegated * (division.level < levels)
    rows = [
        row._replace(moved=before[row.name] - row.rank if before else None, goes=_goes(row, rows, up, down))
        for row in rows
    ]
    provisional = any(each.open_series for each in standings) or any(
        each.report.is_provisional for each in matches
    )
    return DivisionTable(division, rows, matches, by_difference, provisional, decisions)


def _goes(row: LeagueRow, rows: Sequence[LeagueRow], up: int, down: int) -> str:
    """Teams that share a rank across the line stay, for the league to decide.

    A withdrawn team stands last, so that one team fewer goes down.
    """
    if row.withdrawn:
        return ""
    if sum(other.rank <= row.rank for other in rows) <= up:
        return "up"
    return "down" if sum(other.rank >= row.rank for other in rows) <= down else ""


def _rows(
    teams: Sequence[LeagueTeam],
    matches: Sequence[Standings],
    decisions: Sequence[Decision],
    by_difference: bool,
) -> list[LeagueRow]:
    """Ranks the teams by match points, then by the total."""
    lines: dict[UUID | None, list[Line]] = defaultdict(list)
    for match in matches:
        league_team = {str(team.pk): team.league_team_id for team in match.teams}
        for row in match.of_teams():
            lines[league_team[row.line.who]].append(row.line)
    rows = [
        LeagueRow(
            0,
            team.name,
            sum(len(line.series) for line in lines[team.pk]),
            sum(line.match_points for line in lines[team.pk]),
            sum(line.match_points_against for line in lines[team.pk]),
            *add(line.score for line in lines[team.pk]),
            matches=sum(bool(line.match_points or line.match_points_against) for line in lines[team.pk]),
            withdrawn=team.withdrawn,
        )
        for team in teams
    ]
    rows = [
        _adjusted(row, [each for each in decisions if each.league_team == team])
        for row, team in zip(rows, teams, strict=True)
    ]
    merits = [
        (
            not row.withdrawn,
            row.match_points - by_difference * row.match_points_against,
            row.total,
            row.won,
            -row.lost,
        )
        for row in rows
    ]
    placed = (row._replace(rank=rank) for row, rank in zip(rows, ranks(merits), strict=True))
    return sorted(placed, key=lambda row: (row.rank, alphabetical(row.name)))


def _adjusted(row: LeagueRow, decisions: Sequence[Decision]) -> LeagueRow:
    for each in decisions:
        sign = 1 if each.kind == Decision.Kind.AWARD else -1
        row = row._replace(
            match_points=row.match_points + sign * each.match_points, total=row.total + sign * each.points
        )
    return row


def _has_clubs_link(team: LeagueTeam) -> bool:
    links = team.member_club.links.all() if team.member_club else ()
    return any(link.event_id is None and not link.has_ended for link in links)
