"""Reads 5,000 made-up club files whose truth is known: python -m benchmarks.import_layouts [FILES [SEED]]"""

import re
import sys
from collections import Counter, defaultdict

from benchmarks.club_tables import ClubFile, club_file
from core.errors import Refused
from stammtisch.cli import set_up_without_data

if __name__ == "__main__":
    set_up_without_data()

from imports.reading.audit import audit
from imports.reading.report import Choices, Report

FILES, LEAST_UNASKED = 5000, 0.85
OUTCOMES = ("right", "asked", "asked in vain", "refused", "false finding", "misread")
_MOST_QUESTIONS = 4


def _is_true(report: Report, file: ClubFile) -> bool:
    """The players, their totals and the number of their series. One without a point may be left out."""
    totals = [(re.sub(r" \(2\)$", "", name), total) for name, total in report.totals.items() if total]
    series = sum(each.series for each in report.carried) + sum(len(each.names) for each in report.lists)
    are_players = {name.removesuffix(" (2)") for name in report.totals} <= dict(file.totals).keys()
    is_kind = report.grid.kind == "deals" if file.series is None else series == file.series
    return sorted(totals) == sorted(each for each in file.totals if each[1]) and are_players and is_kind


def _can_be_answered(file: ClubFile, answers: dict[str, str]) -> bool:
    report = audit(file.data, Choices(answers=answers))
    if not (asked := [each for each in report.findings if each.question]) or len(answers) == _MOST_QUESTIONS:
        return _is_true(report, file)
    return any(
        _can_be_answered(file, answers | {asked[0].question: each["value"]}) for each in asked[0].choices
    )


def outcome(file: ClubFile) -> str:
    try:
        report = audit(file.data, Choices())
        if any(each.question for each in report.findings):
            return "asked" if _can_be_answered(file, {}) else "asked in vain"
    except Refused:
        return "refused"
    if any(each.blocks for each in report.findings):
        return "refused"
    if not _is_true(report, file):
        return "misread"
    return (
        "right"
        if sum(each.code == "wrong_total" for each in report.findings) == file.wrong_sums
        else "false finding"
    )


def main(files: int = FILES, first: int = 0) -> None:
    counts, seeds = defaultdict[str, Counter[str]](Counter), defaultdict[str, list[int]](list)
    for seed in range(first, first + files):
        found = outcome(file := club_file(seed))
        seeds[found].append(seed)
        for layout in (file.layout, "~ all"):
            counts[layout][found] += 1
    print(f"{'':15}", *(f"{each:>14}" for each in OUTCOMES))
    for layout, count in sorted(counts.items()):
        print(f"{layout.lstrip('~ '):15}", *(f"{count[each]:14}" for each in OUTCOMES))
    for each in (each for each in OUTCOMES[2:] if seeds[each]):
        print(f"Seeds, {each}:", *seeds[each][:20])
    print(f"Right, unasked: {len(seeds['right']) / files:.1%}. Misread silently: {len(seeds['misread'])}.")
    if seeds["misread"] or len(seeds["right"]) < LEAST_UNASKED * files:
        sys.exit(f"Missed: none misread, and {LEAST_UNASKED:.0%} without a question.")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
