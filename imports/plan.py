"""What an import would do to its club. The preview shows this, and the import carries it out."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import Any
from uuid import UUID

from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from clubs.models import Player
from engine.reasons import RuleError
from imports.answers import as_read
from imports.models import Import, Stage
from imports.reading.audit import audit, not_understood
from imports.reading.files import open_file
from imports.reading.header import find_header, shapes_a_list
from imports.reading.meanings import PLAYERS
from imports.reading.report import Choices, Finding, Report, Scored, Worksheet
from imports.reading.values import fold
from imports.repeats import Entry, find_repeats, game_of
from imports.roster import Roster, name_digest
from scoring.models import CardGame, Sheet
from scoring.state import SheetState, load

KEPT = ("rules", "columns", "dates")  # for the next file with the same headings
_MOST_SHOWN = 200
_LAYOUTS_TRIED = 50
_WORKSHEETS_TRIED = 20


@dataclass
class Addition:
    """Deals that a sheet from an earlier import lacks."""

    entry: Entry
    version: int  # of the sheet
    deals: list[Scored]


@dataclass
class Plan:
    report: Report
    roster: Roster
    imports_before: set[UUID]
    new: list[Entry] = field(default_factory=list)
    additions: list[Addition] = field(default_factory=list)
    known: int = 0
    findings: list[Finding] = field(default_factory=list)

    @property
    def is_blocked(self) -> bool:
        return any(finding.blocks for finding in self.findings)

    @property
    def new_players(self) -> list[Player]:
        needed = {member.name for member in self.report.members}
        needed.update(name for entry in self.new for name in entry.listed.names)
        return [player for name, player in self.roster.new.items() if name in needed]

    @property
    def counts(self) -> dict[str, int]:
        deals = sum(len(entry.listed.deals) for entry in self.new)
        return {
            "players": len(self.new_players),
            "sheets": len(self.new),
            "deals": deals + sum(len(each.deals) for each in self.additions),
            "known": self.known,
        }


def done_imports(job: Import) -> set[UUID]:
    return set(job.club.imports.filter(stage=Stage.DONE).values_list("pk", flat=True))


def make_plan(job: Import, progress: Callable[[float], None] = Choices.progress) -> Plan:
    sheets, before = open_file(bytes(job.file)), done_imports(job)
    if not job.preview:
        job.choices = _kept_choices(job, sheets) | job.choices
    roster = Roster(job.club, job.choices.get("names", {}))
    report = audit(sheets, choices_of(job.choices, read_name=roster.read_name, progress=progress))
    labels = (each.label for each in report.grid.headings if each.meaning not in PLAYERS)
    job.headings = sorted(_layout(job, labels) & _layout(job, report.grid.header.cells))
    plan = Plan(report, roster, before, findings=[*report.findings, *report.obstacles])
    if report.grid.kind is None:
        plan.findings.append(
            Finding(report.grid.header.number, "unknown_columns", not_understood(report.grid), True)
        )
    for member in report.members:
        _plan_member(plan, member.name, member.details)
    for entry in find_repeats(job.club, report, roster.players):
        _plan_list(plan, entry)
    return plan


def choices_of(said: Mapping[str, Any], **more: Any) -> Choices:
    day = said.get("played_on")
    return Choices(
        rules=said.get("rules") or {},
        columns=said.get("columns") or {},
        worksheet=said.get("worksheet") or "",
        dates=said.get("dates"),
        played_on=date.fromisoformat(day) if day else None,
        season_of_31=bool(said.get("season_of_31")),
        **more,
    )


def preview(plan: Plan) -> dict[str, Any]:
    report = plan.report
    shown = as_read(report, plan.findings)
    undated = any(entry.listed.place.day is None for entry in plan.new)
    if undated:
        message = _("The list gives no date, so it counts as played on %(day)s.")
        shown["notes"] = [*report.notes, message % {"day": date_format(timezone.localdate())}]
    days = sorted(entry.listed.place.day.isoformat() for entry in plan.new if entry.listed.place.day)
    return shown | {
        "totals": dict(list(report.totals.items())[:_MOST_SHOWN]),
        "game": game_of(report),
        "blocked": plan.is_blocked,
        "names": plan.roster.questions(report.first_rows),
        "new_players": [str(player) for player in plan.new_players[:_MOST_SHOWN]],
        "first_day": days[0] if days else None,
        "last_day": days[-1] if days else None,
        "undated": undated,
        "open_dates": any(each.code == "date_order" for each in report.obstacles),
    }


def _layout(job: Import, headings: Iterable[str]) -> set[str]:
    return {name_digest(job.club, fold(heading))[:8] for heading in headings if heading}


def _kept_choices(job: Import, sheets: Sequence[Worksheet]) -> dict[str, Any]:
    """Those of the latest import whose headings this file has too, with none that would be read besides."""
    earlier = job.club.imports.filter(stage=Stage.DONE).values_list("headings", "choices")[:_LAYOUTS_TRIED]
    chosen = {fold(label) for _headings, choices in earlier for label in choices.get("columns") or ()}
    headers = [find_header(sheet.rows, chosen)[1].cells for sheet in sheets[:_WORKSHEETS_TRIED] if earlier]
    layouts = [(_layout(job, filter(shapes_a_list, cells)), _layout(job, cells)) for cells in headers]
    for headings, choices in earlier:
        if headings and any(least <= set(headings) <= most for least, most in layouts):
            return {name: choices[name] for name in KEPT if choices.get(name)}
    return {}


def _plan_member(plan: Plan, name: str, details: Mapping[str, Any]) -> None:
    if player := plan.roster.new.get(name):
        for detail, value in details.items():
            setattr(player, detail, value)
    else:
        plan.known += 1


def _plan_list(plan: Plan, entry: Entry) -> None:
    if entry.sheet is None:
        plan.new.append(entry)
        return
    if entry.more_deals and not entry.differs and (addition := _addition(entry)):
        plan.additions += [addition] if addition.deals else []
        plan.known += not addition.deals
        return
    plan.known += 1
    if entry.differs or entry.more_deals:
        message = _(
            "This list of %(names)s was imported before, with other figures. Its sheet stays as it is: "
            "correct it there, or undo that import first. If this is another series, add a column “Series”."
        )
        names = ", ".join(entry.listed.names)
        plan.findings.append(Finding(entry.listed.row, "imported_before", message % {"names": names}))


def _addition(entry: Entry) -> Addition | None:
    """None if the sheet cannot take the list's further deals."""
    sheet = Sheet.objects.filter(pk=str(entry.sheet)).first()
    if sheet is None or entry.mark is None:
        return None
    state = load(sheet)
    if len(state.deals) >= len(entry.listed.deals):  # they have been typed in since
        return Addition(entry, sheet.version, [])
    seats = {seat.player_id: seat.number for seat in state.seats}
    is_as_left = len(state.deals) == len(entry.mark.prints) == state.counted and sheet.totals is None
    if sheet.signed or not is_as_left or seats.keys() != set(entry.players):
        return None
    moved = {at: seats[player] for at, player in enumerate(entry.players, 1)}
    if sheet.game == CardGame.THIRTY_ONE:
        is_alike = sheet.rules == vars(entry.listed.rules) and all(at == seat for at, seat in moved.items())
        return Addition(entry, sheet.version, entry.listed.deals[state.counted :]) if is_alike else None
    try:
        return Addition(entry, sheet.version, _counted(state, entry.listed.deals[state.counted :], moved))
    except RuleError:
        return None


def _counted(state: SheetState, deals: Sequence[Scored], moved: Mapping[int, int]) -> list[Scored]:
    """By the sheet's own rules and seats."""
    tally: Any = state.tally
    counted = []
    for said, _score, _by_seat in deals:
        facts = dict(said)
        if "declarer" in said:
            facts["declarer"] = moved[said["declarer"]]
        facts |= {
            name: [moved[seat] for seat in said[name]] for name in ("scorers", "no_trick") if name in said
        }
        if "card_points" in said:
            facts["card_points"] = [
                said["card_points"][at - 1] for at in sorted(moved, key=moved.__getitem__)
            ]
        tally = tally.add(facts)
        counted.append(Scored(facts, tally.line.score))
    return counted
