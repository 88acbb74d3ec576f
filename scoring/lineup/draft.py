"""All the deals that a sheet knows of as rows, and the list that a choice of them would give."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal, Self

from django.utils.translation import gettext as _

from core.errors import Conflict, Refused
from engine.reasons import RuleError
from scoring.lineup.alignment import align
from scoring.models import Facts
from scoring.services.deals import later_deals_conflict
from scoring.state import SheetState, StoredDeal, UnlistedDeal
from scoring.wording.reasons import word

Origin = Literal["list", "waiting", "set_aside"]
STEPS = ("up", "down", "add", "drop", "instead")


@dataclass(frozen=True)
class Row:
    id: str  # holds for one version of the sheet
    origin: Origin
    number: int  # that it has on the list, or was entered under
    facts: Facts
    counts: bool = True
    same_as: str | None = None  # it seems to be a second account of that row
    rival_of: str | None = None  # it says something else of that row's deal


def gather(state: SheetState) -> list[Row]:
    """Merges listed, waiting and set-aside deals. Where two versions of a deal differ, the list's counts."""
    rows = [Row(f"d{deal.number}", "list", deal.number, deal.facts) for deal in state.deals]
    sources: dict[str, list[Row]] = {}
    for at, unlisted in sorted(enumerate(state.sheet.waiting, 1), key=lambda each: each[1]["number"]):
        sources.setdefault(unlisted["source"], []).append(_row(f"w{at}", "waiting", unlisted))
    moved = {unlisted["source"] for unlisted in state.sheet.waiting if unlisted.get("list_moved")}
    for source, waiting in sources.items():
        rows = _merged(state, rows, waiting, list_moved=source in moved)
    for at, unlisted in enumerate(state.sheet.set_aside, 1):
        row = replace(_row(f"a{at}", "set_aside", unlisted), counts=False)
        rows.insert(_after(rows, row.number - 1), row)
    return rows


def _row(name: str, origin: Origin, unlisted: UnlistedDeal) -> Row:
    return Row(name, origin, unlisted["number"], unlisted["facts"])


def _after(rows: list[Row], deals: int) -> int:
    """Returns the index of the first counting row after so many deals."""
    counting = [at for at, row in enumerate(rows) if row.counts]
    return counting[deals] if deals < len(counting) else len(rows)


def _merged(state: SheetState, rows: list[Row], waiting: list[Row], *, list_moved: bool) -> list[Row]:
    known = [row for row in rows if not row.same_as]
    theirs, ours = ([state.essentials(row.number, row.facts) for row in each] for each in (known, waiting))
    merged = []
    for at, own in align(theirs, ours, _after(known, waiting[0].number - 1), list_moved=list_moved):
        if at is not None:
            merged += [known[at], *(row for row in rows if row.same_as == known[at].id)]
        if own is None:
            continue
        if at is None:
            merged.append(waiting[own])
        elif theirs[at] == ours[own]:
            merged.append(replace(waiting[own], counts=False, same_as=known[at].id))
        else:
            merged.append(replace(waiting[own], counts=False, rival_of=known[at].id))
    return merged


class Draft:
    """A choice of rows, as the engine counts it. Nothing of it is stored."""

    def __init__(self, state: SheetState, rows: list[Row]) -> None:
        self.state, self.rows = state, rows
        self.chosen = [row for row in rows if row.counts]
        self.numbers = {row.id: number for number, row in enumerate(self.chosen, 1)}

    @classmethod
    def proposed(cls, state: SheetState) -> Self:
        """Proposes an order. Of two versions of a deal the list's wins, unless the rules say otherwise."""
        plain = cls(state, gather(state))
        rivals = [row.id for row in plain.rows if row.rival_of]
        for step in ("instead", "add") if plain.problem else ():
            other = plain
            for rival in rivals:
                other = other.changed(step, rival)
            if not other.problem:
                return other
        return plain

    @classmethod
    def of(cls, state: SheetState, order: Sequence[str]) -> Self:
        """The rows that `order` names count, in that order. Each other one stays behind its neighbour."""
        rows = gather(state)
        if len(set(order)) < len(order) or set(order) - {row.id for row in rows}:
            raise Refused("no_such_row", "order", _("Name only deals of this sheet, and each at most once."))
        places, place, keys = {name: at for at, name in enumerate(order)}, -1, {}
        for row in rows:
            place = places.get(row.id, place)
            keys[row.id] = place
        rows = [replace(row, counts=row.id in places) for row in rows]
        return cls(state, sorted(rows, key=lambda row: (keys[row.id], not row.counts)))

    @property
    def order(self) -> list[str]:
        return list(self.numbers)

    @property
    def is_the_list(self) -> bool:
        as_listed = [("list", deal.number) for deal in self.state.deals]
        return [(row.origin, row.number) for row in self.chosen] == as_listed

    def wording(self, row: Row) -> str:
        if row.counts:
            return self.after.as_it_stands(self.numbers[row.id])
        return self.state.as_entered(row.number, row.facts)

    def changed(self, step: str, name: str) -> Self:
        """Returns the draft after one of the `STEPS` is applied to the row with this id."""
        rows = list(self.rows)
        at = next((at for at, row in enumerate(rows) if row.id == name), None)
        if at is None:
            return self
        if step in ("up", "down"):
            beyond = range(at - 1, -1, -1) if step == "up" else range(at + 1, len(rows))
            rows.insert(next((other for other in beyond if rows[other].counts), at), rows.pop(at))
            return type(self)(self.state, rows)
        wanted = dict.fromkeys(self.rivals(rows[at]) if step == "instead" else (), False)
        wanted[name] = step != "drop"
        return type(self)(self.state, [replace(row, counts=wanted.get(row.id, row.counts)) for row in rows])

    def rivals(self, row: Row) -> list[str]:
        """Returns the ids of the other versions of this deal that count."""
        deal = row.rival_of or row.id
        return [each.id for each in self.chosen if each is not row and deal in (each.id, each.rival_of)]

    def twins(self, row: Row) -> list[Row]:
        """Returns the rows that seem to repeat this one and are not counted as deals of their own."""
        return [each for each in self._doubles if each.same_as == row.id]

    @cached_property
    def _doubles(self) -> list[Row]:
        return [row for row in self.rows if row.same_as and not row.counts]

    @property
    def left_out(self) -> list[Row]:
        return [row for row in self.rows if not row.counts and not row.same_as]

    @cached_property
    def after(self) -> SheetState:
        tallies, deals = [self.state.tallies[0]], []
        for number, row in enumerate(self.chosen, 1):
            facts = row.facts
            # Two accounts of a deal of 31 may differ in who was still in. The one that fits is taken.
            for account in (row, *self.twins(row)) if len(tallies) == number else ():
                with suppress(RuleError):
                    tallies.append(tallies[-1].add(account.facts))
                    facts = account.facts
                    break
            deals.append(StoredDeal(number, 0, facts))
        return type(self.state)(self.state.sheet, self.state.seats, deals, tallies)

    @property
    def deals(self) -> list[Facts]:
        return [deal.facts for deal in self.after.deals]

    @cached_property
    def problem(self) -> Conflict | None:
        """Says why the draft cannot be saved. Only `later_deals_conflict` can be overruled."""
        after = self.after
        if self.deals == [deal.facts for deal in self.state.deals]:
            return None
        if len(after.deals) > after.length:
            message = _("That makes %(count)s deals, and the list has room for %(length)s.")
            return Conflict(
                "too_many_deals", "order", message % {"count": len(after.deals), "length": after.length}
            )
        for deal in after.deals[after.counted :]:
            try:
                after.read_at(deal.number, deal.facts)
            except RuleError as error:
                message = _("In this order, deal %(number)s cannot have been played: %(why)s")
                values = {"number": deal.number, "why": word(error.reason, after.names)}
                return Conflict("does_not_fit", "order", message % values)
        return later_deals_conflict(after) if after.conflict else None
