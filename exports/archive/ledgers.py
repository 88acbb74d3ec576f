"""Checks a file's cash book and its desks' histories, so that their lines can be read and taken back."""

from collections.abc import Iterator
from operator import attrgetter
from typing import Any

from django.utils.translation import gettext as _
from rest_framework import serializers

from exports.archive.kinds import KINDS, Row, Rows, with_other_ids
from exports.archive.refusals import dangling, errors_at, inconsistent
from exports.archive.shapes import ARRANGEMENT, STEP_FACTS, shaped
from exports.archive.sheets import check_numbered, grouped
from exports.games import EXPORTS
from scoring.services.journal import check_players
from tournaments.cash.girocode import checked_iban
from tournaments.limits import YEARS
from tournaments.models import CashEntry, Step, Team

_LARGEST_SUM = 2**63 - 1  # that SQLite can add up
_NEEDED: dict[str, set[str]] = {  # the facts that a kind's wording has
    Step.Kind.STATUS: {"status"},
    Step.Kind.SUBSTITUTE: {"series", "deal"},
}


def check_cash_book(rows: Rows) -> None:
    lines, turnover = check_numbered(rows["payment"]), 0
    for row in lines:
        if (turnover := turnover + abs(row.amount)) > _LARGEST_SUM:
            raise inconsistent(row, "amount")
        if row.booking not in (row.number, lines[row.number - 2].booking) or row.booking > row.number:
            raise inconsistent(row, "booking")
        if row.day.year not in YEARS:
            raise inconsistent(row, "day")
        if row.season and (row.event or row.kind != CashEntry.Kind.PRIZE):
            raise inconsistent(row, "season")
    _check_transfers(lines)
    for row in rows["bank_account"]:
        with errors_at(row, "iban"):
            if checked_iban(row.iban) != row.iban or not row.holder.strip():
                raise serializers.ValidationError(_("This value cannot be read."))
    due = attrgetter("event", "entry", "season", "player", "kind", "account")
    for row, slip in _taking_back(lines, "reverses"):
        if (due(row), row.amount) != (due(slip), -slip.amount):
            raise inconsistent(row, "reverses")


def _check_transfers(lines: list[Row]) -> None:
    """Each is two lines, which were booked together and are reversed together."""
    reversed_ones = {row.reverses for row in lines}
    for booking in grouped(lines, "booking").values():
        if any(row.kind == CashEntry.Kind.TRANSFER for row in booking):
            alike = {(row.kind, row.event, row.day, row.id in reversed_ones) for row in booking}
            if len(booking) != 2 or len(alike) != 1 or booking[0].amount != -booking[1].amount:
                raise inconsistent(booking[0], "kind")


def check_steps(rows: Rows) -> None:
    games, teams = {row.id: row.game for row in rows["event"]}, {row.id: row for row in rows["team"]}
    known = {"player": {row.id for row in rows["player"]}, "team": teams.keys()}
    for event, steps in grouped(rows["step"], "event").items():
        for row, undone in _taking_back(check_numbered(steps), "undoes"):
            if (row.kind, row.facts) != (Step.Kind.UNDO, undone.facts):
                raise inconsistent(row, "undoes")
        for row in steps:
            _check_wording(row)
            said = {when: shaped(row, when, ARRANGEMENT) for when in ("before", "after")}
            _check_differences(row, **said)
            _check_ids(row, said, known)
            for field, arrangement in said.items():
                if not all(_has_own_teams(each, event, teams) for each in _values(arrangement, "entries")):
                    raise inconsistent(row, field)
                _check_tables(row, field, arrangement, games[event])


def _taking_back(lines: list[Row], field: str) -> Iterator[tuple[Row, Row]]:
    """Each line that takes back another, with that one: an earlier line, which no other takes back."""
    standing: dict[str, Row] = {}
    for row in lines:
        if (label := getattr(row, field)) is not None:
            if label not in standing:
                raise inconsistent(row, field)
            yield row, standing.pop(label)
        standing[row.id] = row


def _values(arrangement: dict[str, Any], section: str) -> Iterator[Any]:
    return filter(None, arrangement.get(section, {}).values())


def _check_wording(row: Row) -> None:
    facts = shaped(row, "facts", STEP_FACTS)
    if not _NEEDED.get(row.kind, set()) <= facts.keys() or ("table" in facts and "series" not in facts):
        raise inconsistent(row, "facts")
    if row.kind == Step.Kind.UNDO and row.undoes is None:
        raise inconsistent(row, "undoes")


def _check_differences(row: Row, before: dict[str, Any], after: dict[str, Any]) -> None:
    """Both name the same parts, and each part was there before or after."""
    if not after or before.keys() != after.keys():
        raise inconsistent(row, "after")
    for section, now in after.items():
        was = before[section]
        if was.keys() != now.keys() or any(was[name] is None and now[name] is None for name in now):
            raise inconsistent(row, "after")
    if row.kind == Step.Kind.SEAT and not ("tables" in after and all(after["tables"].values())):
        raise inconsistent(row, "after")


def _check_ids(row: Row, said: dict[str, Any], known: dict[str, Any]) -> None:
    def check(kind: str, label: str) -> None:
        if label not in known[kind]:
            raise dangling(row, "entries")

    with_other_ids(KINDS["step"], said, check)


def _has_own_teams(entry: dict[str, Any], event: str, teams: dict[str, Row]) -> bool:
    named = ((teams[entry[kind]], kind) for kind in Team.Kind.values if entry[kind])
    return all((team.event, team.kind) == (event, kind) for team, kind in named)


def _check_tables(row: Row, field: str, arrangement: dict[str, Any], game: str) -> None:
    if "exits" in arrangement and not EXPORTS[game].has_exits:
        raise inconsistent(row, field)
    for lists in _values(arrangement, "tables"):
        if len(lists) > 1 and not all(each["length"] for each in lists):
            raise inconsistent(row, field)
        with errors_at(row, field):
            for each in lists:
                check_players(game, each["players"])
