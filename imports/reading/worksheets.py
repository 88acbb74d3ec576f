"""Joins a workbook's lists. A worksheet that says again what others say is left out."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import date
from itertools import combinations

from django.utils.translation import gettext as _

from imports.reading.formulas import LEAST_SERIES, USUAL_SERIES, middle
from imports.reading.reading import LIKELY, SURE, Reading
from imports.reading.report import Report
from imports.reading.search import Search


def join(searches: Sequence[Search]) -> Report:
    lists = list(filter(_is_list, searches)) or [*searches[:1]]
    # Members are read first, so that the other worksheets find them.
    lists.sort(key=lambda each: each.best.reading.grid.kind != "members")
    parts, every = [each.report() for each in lists], Counter[str]()
    for part in parts:
        every.update(part.totals)
    subtotals: list[Report] = []
    for part in sorted(parts, key=_size):
        subtotals += [part] if _adds_up(part, [it for it in parts if it not in (part, *subtotals)]) else []

    def is_summary(part: Report) -> bool:
        return part in subtotals or _agree({name: 2 * total for name, total in part.totals.items()}, every)

    usual = max((_size(each) for each in parts if not is_summary(each)), default=0)

    def coarseness(part: Report) -> tuple[bool, ...]:
        has_tables = any(len(each.names) > 1 for each in part.lists)
        details = (part.totals, _has_deals(part), not _are_dues(part, usual), _days(part), has_tables)
        return *(not each for each in details), is_summary(part)

    whole, *rest = sorted(parts, key=coarseness)
    for part in rest:
        judge = Reading(part.grid, lists[0].choices)
        judge.report = replace(whole, grids=part.grids)  # it shares the lists of findings
        if not part.totals:  # beside results, figures that only may be some are none
            asked = [each for each in part.findings if each.code == "scores" and whole.totals]
            part.findings = [each for each in part.findings if each not in asked]
            part.assumed += [each._replace(blocks=False) for each in asked]
        if not part.totals or _is_taken(judge, whole, part):
            _add(whole, part)
    if unread := [each.grid.name for each in searches if each not in lists]:
        message = _("These worksheets hold no list that can be read: %(names)s.")
        whole.note(message % {"names": ", ".join(unread)})
    return whole


def _is_list(search: Search) -> bool:
    """A cover or a page of notes has one column, and no heading that says so."""
    grid, refusal = search.best.reading.grid, search.best.refusal
    is_foreign = refusal and refusal.code in ("of_teams", "other_game")
    return bool(grid.kind and not is_foreign and (len(grid.columns) > 1 or grid.header.number))


def _add(whole: Report, part: Report) -> None:
    whole.add(part.lists)
    whole.first_rows = part.first_rows | whole.first_rows
    for name in ("grids", "carried", "members", "findings", "obstacles"):
        getattr(whole, name).extend(getattr(part, name))
    for known, more in ((whole.assumed, part.assumed), (whole.answered, part.answered)):
        messages = {each.message for each in known}
        known += [each for each in more if each.message not in messages]
    for note in part.notes:
        whole.note(note)


def _agree(one: Mapping[str, int], other: Mapping[str, int]) -> bool:
    return 2 * sum(other.get(name) == total for name, total in one.items()) > len(one)


def _adds_up(part: Report, others: Sequence[Report]) -> float:
    """Says how many of its best totals, from 0 to 1, are sums of an evening or a month of the `others`.

    They are tried in pairs, since one player's results often come to some figure by chance.
    """
    totals, own = part.totals, Counter(name for name, _day, _total in part.results)
    if part.grid.kind not in ("results", "deals") and own.total() > len(own):
        return 0  # in 31, many games' small figures add up to anything
    best = [name for name, total in totals.items() if abs(total) > LEAST_SERIES][:3]
    results, found = [each for other in others for each in other.results if each[0] in best], set()
    for one, other in (pairs := list(combinations(best, 2))):
        so_far, reached = Counter[str](), {(0, 0): 0}  # with the number of results that it took
        for count, (name, _day, total) in enumerate((it for it in results if it[0] in (one, other)), 1):
            so_far[name] += total
            start = reached.get((so_far[one] - totals[one], so_far[other] - totals[other]), count)
            found |= {(one, other)} if count - start > own[one] + own[other] else set()
            reached[so_far[one], so_far[other]] = count
    return len(found) / max(len(pairs), 1)


def _has_deals(report: Report) -> bool:
    return str(report.grid.kind).startswith("deals")


def _days(report: Report) -> set[date]:
    return {each.place.day for each in report.lists if each.place.day}


def _size(report: Report) -> float:
    return middle(total for _name, _day, total in report.results)


def _are_dues(part: Report, usual: float) -> bool:
    """Dues and fines stand beside the same names, but are far smaller than results."""
    is_small = 4 * _size(part) < usual and _size(part) < USUAL_SERIES[0] < usual
    return part.grid.kind == "results" and is_small and not part.carried


def _is_taken(judge: Reading, whole: Report, part: Report) -> bool:
    name, so_far, own, known = part.grid.name, whole.totals, part.results, whole.results
    if part.game != whole.game:
        message = _("“%(name)s” is of the other game. Send the file again, and choose that worksheet.")
        judge.assume(message, name=name)
        return False
    if _agree(part.totals, so_far):
        message = _("“%(name)s” has the totals of the other worksheets, and is only checked.")
        whole.note(message % {"name": name})
        for player, total in part.totals.items():
            if (right := so_far.get(player, 0)) != total:
                message = _("%(name)s has a total of %(right)s, not %(written)s.")
                row = part.first_rows.get(player, 1)
                judge.find(row, "wrong_total", message, name=player, right=right, written=total)
        return False
    totals = {(player, total) for player, _day, total in known}
    # A month's sums are dated by its first day.
    days = {(player, each) for player, day, _total in known if day for each in (day, day.replace(day=1))}
    again = sum((player, total) in totals for player, _day, total in own)
    again *= part.grid.kind in ("results", "deals")  # in 31, the same few figures come all the time
    # Without dates on both sides, nothing shows that these players' results are of other evenings.
    is_dated, size = bool(_days(whole)), _size(whole)
    lead = -SURE if _has_deals(part) == _has_deals(whole) else -LIKELY
    is_open = bool(_days(part)) != is_dated or part.grid.kind != whole.grid.kind or len(_days(part)) > 1
    if _size(part) > 1.8 * size > 1.8 * USUAL_SERIES[0]:  # as standings are, whose one date is no evening's
        is_open, is_dated = True, is_dated and len(_days(part)) > 1
    at_once = sum((who, day) in days if day and is_dated else who in so_far for who, day, _total in own)
    if _are_dues(part, size):
        is_money = 10 * _size(part) < size or not any(total % 10 for _who, _day, total in own)
        lead = LIKELY * (is_money and all(total >= 0 for _who, _day, total in own))
    elif share := _adds_up(part, [whole]):
        lead = LIKELY * (share == 1 and not part.carried)
    elif part.carried or 2 * again > len(own) or (is_open and 2 * at_once > len(own)):
        lead = LIKELY * (not part.carried and (again == len(own) or _has_deals(whole) > _has_deals(part)))
    message = _("Does the worksheet “%(name)s” hold results that the others do not?") % {"name": name}
    options = {"ignore": _("No, leave it out"), "data": _("Yes, it counts")}
    return judge.choose(f"worksheet:{name}", message, options, lead) == "data"
