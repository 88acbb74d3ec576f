"""What an import would do to its club. The preview shows this, and the import carries it out."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import Any
from uuid import UUID

from django.db.models import Count
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from clubs.models import Club, Player
from core.errors import Refused
from imports.games import GAMES
from imports.models import Import, Stage
from imports.reading.audit import audit, not_understood
from imports.reading.files import open_file
from imports.reading.grid import Worksheet
from imports.reading.headings import shapes_a_list
from imports.reading.layout import lay_out
from imports.reading.limits import MOST_SHOWN
from imports.reading.meanings import PLAYERS
from imports.reading.report import Choices, Finding, Report, ScoredDeal
from imports.reading.values import fold
from imports.repeats import Entry, find_repeats, known_sums
from imports.report_json import report_json
from imports.roster import Roster, name_digest
from scoring.games import DEFAULT_GAME
from scoring.models import Sheet
from scoring.selectors import load
from tournaments.models import CarryOver, Season
from tournaments.seasons.selectors.terms import fitting_season, terms_of
from tournaments.seasons.services.carry_overs import check_carry_over
from tournaments.seasons.terms import Play

_KEPT = ("rules", "columns", "dates", "answers")  # for the next file with the same headings
_OF_ONE_FILE = ("line", "year", "misfit")  # questions whose answers are not
_SHEETS_COMPARED = 200
_FILLED = ("birth_year", "woman", "home_club", "public_name", "pass_number", "kind", "joined", "left")
_ROWS_TRIED = 200
_LAYOUTS_TRIED = 50
_WORKSHEETS_TRIED = 20


@dataclass
class Plan:
    report: Report
    roster: Roster
    imports_before: set[UUID]
    new: list[Entry] = field(default_factory=list)
    additions: dict[Entry, list[ScoredDeal]] = field(default_factory=dict)  # what an imported sheet lacks
    carry_overs: list[CarryOver] = field(default_factory=list)
    filled: dict[Player, dict[str, Any]] = field(default_factory=dict)  # what a member list adds to them
    known: int = 0
    findings: list[Finding] = field(default_factory=list)

    @property
    def is_blocked(self) -> bool:
        return any(finding.blocks for finding in self.findings)

    @property
    def new_players(self) -> list[Player]:
        needed = {member.name for member in self.report.members}
        needed.update(name for entry in self.new for name in entry.listed.names)
        carried = {each.player_id for each in self.carry_overs}
        return [player for name, player in self.roster.new.items() if name in needed or player.pk in carried]

    @property
    def counts(self) -> dict[str, int]:
        deals = sum(len(entry.listed.deals) for entry in self.new)
        more = {"carry_overs": len(self.carry_overs), "completed": len(self.filled)}
        return {name: count for name, count in more.items() if count} | {
            "players": len(self.new_players),
            "sheets": len(self.new),
            "deals": deals + sum(map(len, self.additions.values())),
            "known": self.known,
        }


def done_imports(job: Import) -> set[UUID]:
    return set(job.club.imports.filter(stage=Stage.DONE).values_list("pk", flat=True))


def make_plan(job: Import, progress: Callable[[float], None] = Choices.progress) -> Plan:
    data, before = bytes(job.file), done_imports(job)
    sheets = open_file(data)
    if not job.preview:
        kept = _kept_choices(job, sheets)
        job.choices = kept | with_answers(kept, job.choices)
    roster = Roster(job.club, job.choices.get("names", {}))
    known = {"read_name": roster.read_name, "show_name": roster.show_name, "is_member": roster.is_member}
    choices = choices_of(job.choices, lengths=_usual_lengths(job.club), progress=progress, **known)
    report = audit(data, choices, sheets)
    columns = [each for each in report.grid.columns if each.meaning != "evening"]
    job.headings = sorted(
        _layout(job, (each.head for each in columns if each.meaning not in PLAYERS))
        or _layout(job, (each.head for each in columns))
    )
    plan = Plan(report, roster, before, findings=[*report.findings, *report.obstacles])
    if report.grid.kind is None:
        plan.findings.append(not_understood(report.grid))
    for entry in find_repeats(job.club, report, roster, job.played_on):
        _plan_list(plan, entry)
    for member in report.members:
        _plan_member(plan, member.name, member.details)
    _plan_carry_overs(plan, job)
    return plan


def with_answers(before: Mapping[str, Any], said: Mapping[str, Any]) -> dict[str, Any]:
    """Questions come one at a time, so `answers` add up. Any other choice replaces the one before."""
    answers = {**before.get("answers", {}), **said.get("answers", {})}
    return {**said, "answers": {question: answer for question, answer in answers.items() if answer}}


def choices_to_keep(said: Mapping[str, Any]) -> dict[str, Any]:
    answers = {name: it for name, it in said.get("answers", {}).items() if not name.startswith(_OF_ONE_FILE)}
    return {name: each for name, each in {**said, "answers": answers}.items() if name in _KEPT and each}


def choices_of(said: Mapping[str, Any], **more: Any) -> Choices:
    names = ("rules", "columns", "worksheet", "dates", "answers", "season_game")
    return Choices(**{name: said[name] for name in names if said.get(name)}, **more)


def preview(plan: Plan) -> dict[str, Any]:
    report = plan.report
    if undated := any(not entry.played_on for entry in plan.new):
        message = _("The list gives no date, so it counts as played on %(day)s.")
        report.assumed.append(Finding(0, "undated", message % {"day": date_format(timezone.localdate())}))
    if is_loose := any(entry.listed.is_day_loose for entry in plan.new):
        report.assumed.append(Finding(0, "assumed", _("The date in the title is taken for the day of play.")))
    days = sorted(entry.played_on.isoformat() for entry in plan.new if entry.played_on)
    season = _fitting_season(plan)
    return report_json(report, plan.findings) | {
        "totals": report.shown_totals,
        "game": report.game,
        "blocked": plan.is_blocked,
        "names": plan.roster.questions(report.first_rows),
        "new_players": [str(player) for player in plan.new_players[:MOST_SHOWN]],
        "first_day": days[0] if days else None,
        "last_day": days[-1] if days else None,
        "undated": undated or is_loose,
        "fitting_season": season and str(season.pk),
    }


def _fitting_season(plan: Plan) -> Season | None:
    """Returns the one that every new list fits. A list without a date shows none."""
    dated = [(each.played_on, each.listed) for each in plan.new if each.played_on]
    plays = [Play(day, listed.rules, listed.length, len(listed.names)) for day, listed in dated]
    if not plays or len(plays) < len(plan.new):
        return None
    season = fitting_season(plan.roster.club, plan.report.game, plays[0])
    return season if season and not any(map(terms_of(season).differences, set(plays))) else None


def _usual_lengths(club: Club) -> dict[int, int]:
    """Returns the length for each size of table at which most of the latest sheets have the same one."""
    sheets = club.sheets.filter(game=DEFAULT_GAME, finished=True).exclude(length=None)
    latest = Sheet.objects.filter(pk__in=list(sheets.values_list("pk", flat=True)[:_SHEETS_COMPARED]))
    found = list(latest.annotate(size=Count("seats")).values_list("size", "length"))
    sizes = Counter(size for size, _length in found)
    usual = (each for each, count in Counter(found).items() if 2 * count > sizes[each[0]])
    return {size: length for size, length in usual if length}


def _layout(job: Import, headings: Iterable[str]) -> set[str]:
    return {name_digest(job.club, fold(heading))[:8] for heading in headings if heading}


def _kept_choices(job: Import, sheets: Sequence[Worksheet]) -> dict[str, Any]:
    """Returns those of the latest import that had this file's headings, apart from names and remarks."""
    earlier = job.club.imports.filter(stage=Stage.DONE).values_list("headings", "choices")[:_LAYOUTS_TRIED]
    layouts = []
    for sheet in sheets[:_WORKSHEETS_TRIED] if earlier else ():
        grid = lay_out(sheet._replace(rows=sheet.rows[:_ROWS_TRIED]), Choices())
        heads = [each.head for each in grid.columns]
        needed, known = filter(shapes_a_list, heads), (*heads, *grid.header.cells)
        layouts.append((_layout(job, needed), _layout(job, known)))
    for headings, choices in earlier:
        if headings and any(least <= set(headings) <= most for least, most in layouts):
            return choices_to_keep(choices)
    return {}


def _plan_member(plan: Plan, name: str, details: Mapping[str, Any]) -> None:
    player = plan.roster.players[name]
    if name in plan.roster.new:
        for detail, value in details.items():
            setattr(player, detail, value)
        return
    empty = Player()
    blank = [each for each in _FILLED if getattr(player, each) == getattr(empty, each)]
    filled = {it: details[it] for it in blank if it in details and details[it] != getattr(empty, it)}
    if (filled.get("left") or player.left or date.max) < (filled.get("joined") or player.joined or date.min):
        filled = {each: value for each, value in filled.items() if each not in ("joined", "left")}
    if filled and player.active:  # somebody who was erased stays without details
        plan.filled[player] = filled
    else:
        plan.known += 1


def _plan_carry_overs(plan: Plan, job: Import) -> None:
    if not plan.report.carried:
        return
    stored = CarryOver.objects.filter(season__club=job.club, season__game=plan.report.game)
    same = known_sums(job.club, plan.report.game).union(stored.values_list("player", "series", "total"))
    taken = set(stored.filter(season=job.season).values_list("player", flat=True))
    rows = [(plan.roster.players[each.name], each) for each in plan.report.carried]
    fresh = [(player, each) for player, each in rows if (player.pk, each.series, each.points) not in same]
    is_known, plan.known = 2 * len(fresh) < len(rows), plan.known + len(rows) - len(fresh)
    players = {player for player, _series, _points in same} if not taken else set()
    for player, (row, name, series, points) in fresh:
        if player.pk in taken or (is_known and player.pk in players):
            message = _(
                "The club has these series of %(name)s already, with other figures. They stay as they are: "
                "correct them in the season, or undo their import first."
            )
            plan.findings.append(Finding(row, "imported_before", message % {"name": name}))
        else:
            taken.add(player.pk)
            plan.carry_overs.append(CarryOver(player=player, series=series, total=points))
    first = plan.report.carried[0].row
    if plan.carry_overs and job.season is None:
        message = _("A carry-over belongs to a season. Choose one, or add it first.")
        plan.findings.append(Finding(first, "season_missing", message, True))
    elif plan.carry_overs and job.season:
        try:
            check_carry_over(job.season, max(each.series for each in plan.carry_overs))
        except Refused as refusal:
            plan.findings.append(Finding(first, refusal.code, refusal.message, True))


def _plan_list(plan: Plan, entry: Entry) -> None:
    if entry.sheet is None:
        plan.new.append(entry)
        return
    if further := _further_deals(entry):
        plan.additions[entry] = further
        return
    plan.known += 1
    if further is None:
        message = _(
            "This list of %(names)s was imported before, with other figures. Its sheet stays as it is: "
            "correct it there, or undo that import first. If this is another series, add a column “Series”."
        )
        listed, message = entry.listed, message % {"names": ", ".join(entry.listed.names)}
        plan.findings.append(Finding(listed.row, "imported_before", message, worksheet=listed.worksheet))


def _further_deals(entry: Entry) -> list[ScoredDeal] | None:
    """Returns None if the list differs from its sheet, or has deals that the sheet cannot take."""
    if entry.differs or not entry.more_deals:
        return None if entry.differs else []
    sheet = Sheet.objects.filter(pk=str(entry.sheet)).first()
    if sheet is None or entry.imported is None:
        return None
    state, entry.version = load(sheet), sheet.version
    if len(state.deals) >= len(entry.listed.deals):  # they have been typed in since
        return []
    seats = {seat.player_id: seat.number for seat in state.seats}
    is_as_left = len(state.deals) == len(entry.imported.prints) == state.counted and sheet.totals is None
    if sheet.signed or not is_as_left or seats.keys() != set(entry.players):
        return None
    moved = {at: seats[player] for at, player in enumerate(entry.players, 1)}
    return GAMES[sheet.game].further_deals(state, entry.listed, moved)
