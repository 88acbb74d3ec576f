"""Audits a list of Skat deals: how it was kept, so that it has the fewest faults, and who sat where."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from itertools import permutations

from django.utils.translation import gettext as _

from engine.skat.line import PASSED, RAMSCH
from engine.skat.rules import SEATS, Rules
from engine.skat.table import playing
from imports.games.skat.columns import unread_marks
from imports.games.skat.paper import Paper, has_placeholders, without_placeholders
from imports.games.skat.recount import Recount, unnamed
from imports.games.skat.rows import SkatParser, SkatRow
from imports.reading.deal_lists import DealList, read_lists
from imports.reading.meanings import PLAYERS
from imports.reading.reading import LIKELY, Reading
from imports.reading.result_rows import Footers
from scoring.models import MOST_DEALS

_LONGEST_GAP = 5  # deals; a larger jump in the numbers is a slip of the pen
_SHORTEST_MATCH = 9
_PART = 960  # deals, which are whole rounds at any table
_MISFITS = ("wrong_figure", "wrong_running_total", "no_such_value")
_MOST_ADDED_UP = 12  # players in a list that cannot be one table

SkatList = DealList[SkatRow]


def read_deals(reading: Reading) -> None:
    grid, report = reading.grid, reading.report
    if grid.all_of("score") and not grid.all_of("game", *PLAYERS):
        Footers(reading, grid.all_of("score"), of_deals=True).sort()
    lists = [part for each in read_lists(reading, SkatParser(reading)) for part in _sheets(each)]
    rows = [deal for each in lists for deal in each.rows]
    report.rules, has_bonuses = _scoring(reading, rows)
    are_running, by_figures = _are_running(reading), _counts_by_figures(reading)
    everybody = dict.fromkeys(name for deal in rows for name in (deal.name, *deal.figures) if name)
    drops_zeros, carried, last = are_running and has_placeholders(rows), dict[str, int](), None
    for at, listed in enumerate(lists):
        reading.choices.progress(0.4 + 0.6 * at / len(lists))
        numbers = [deal.number for deal in listed.rows if deal.number is not None]
        # Some lists count their deals through the whole year.
        first = numbers[0] if numbers and (not 1 <= numbers[0] <= 4 or numbers[0] - 1 == last) else 1
        own, last = list(_with_gaps(reading, listed.rows, first)), numbers[-1] if numbers else None
        own = list(without_placeholders(reading, own)) if drops_zeros else own
        names, is_said = _seat_players(listed, [deal for deal in own if not deal.foot], everybody)
        paper = Paper(names, carried, running=are_running, bonuses=has_bonuses)
        recount = Recount(reading, own, paper, listed.rules or report.rules, names)
        recount.has_games &= not by_figures
        has_gaps = own[-1].row - own[0].row >= len(own)  # such as a row of dashes
        recount.may_omit_passed = (has_gaps or not is_said) and "number" not in grid.at
        if len(names) <= _MOST_ADDED_UP:
            reading.keep(recount.keep(listed.place), listed.planned)
        carried |= {name: column.written for name, column in paper.columns.items()}
    _find_strays(reading, lists)
    wrong = [each for each in report.findings if each.code in _MISFITS]
    # A foot that is partly wrong and partly unexplained may hold bonuses that were not recognised.
    feet = [each for each in report.findings if each.code == "wrong_total" and reading.unexplained]
    if wrong := feet or (wrong if len(wrong) > max(len(rows) / 3, 2) else []):
        message = _("Many of the figures do not fit. Check what the columns are taken for, and the rules.")
        options = {"recount": _("All is read right: count it like this")}
        reading.choose("misfit", message, options, row=wrong[0].row)


def _sheets(listed: SkatList) -> Iterator[SkatList]:
    size = _PART if len(listed.rows) > MOST_DEALS else MOST_DEALS
    parts = (listed.rows[start : start + size] for start in range(0, len(listed.rows), size))
    return (replace(listed, rows=rows) for rows in parts if not all(deal.foot for deal in rows))


def _scoring(reading: Reading, rows: Sequence[SkatRow]) -> tuple[Rules, bool]:
    """Returns the rules, and whether the bonuses are in the running totals and not only at the foot."""
    has, facts = reading.grid.at.keys(), {name for deal in rows for name in deal.facts}
    has_ramsch = any(deal.facts.get("game") == RAMSCH for deal in rows)
    house = {"kontra": bool(facts & {"kontra", "re"}), "bock": "bock" in facts}
    house["schieberamsch"] = "pushes" in facts or not has_ramsch
    scorings = ["plain", "seeger_fabian"] if has & {"running", *PLAYERS} else ["plain"]
    scorings = scorings[::-1] if has >= {"player_won", "player_lost"} else scorings  # they are counted for it
    ways: dict[str, tuple[Rules, bool]] = {}
    for scoring in (*scorings, *["bierlachs"] * bool(has & set(PLAYERS))):
        rules = reading.rules(Rules, scoring=scoring, ramsch="no_bonus" if has_ramsch else "off", **house)
        ways[rules.scoring] = rules, False
    if "seeger_fabian" in ways and len(scorings) > 1:
        ways["with bonuses"] = ways["seeger_fabian"][0], True
    return ways[reading.test("scoring", "", ways, LIKELY)]


def _are_running(reading: Reading) -> bool:
    if "player_total" in reading.grid.at or "player" not in reading.grid.at:
        return "player_total" in reading.grid.at
    options = {"single": _("Each is one deal's score"), "running": _("They are running totals")}
    is_running = reading.test("running", _("How are the players' figures kept?"), options) == "running"
    single = _("The players' columns are read as each deal's score.")
    reading.report.note(_("The players' columns are read as running totals.") if is_running else single)
    return is_running


def _counts_by_figures(reading: Reading) -> bool:
    """The games may not explain the figures, where marks about them are not understood."""
    has_figures = reading.grid.all_of("score", "plus", "minus", "running", *PLAYERS)
    ways = ("games", "figures") if has_figures and unread_marks(reading.grid) else ("games",)
    if by_figures := reading.test("count_by", "", dict.fromkeys(ways), LIKELY) == "figures":
        reading.assume(_("Some marks about the games are not understood, so the written figures count."))
    return by_figures


def _find_strays(reading: Reading, lists: Sequence[SkatList]) -> None:
    """A mistyped date or series would make a sheet of one deal."""
    if any(len(each.rows) >= _SHORTEST_MATCH for each in lists):
        for stray in (each for each in lists if len(each.rows) == 1 and each.rules is None):
            message = _("This deal makes a list by itself. Check its date, series and table.")
            reading.find(stray.rows[0].row, "stray_deal", message)


def _with_gaps(reading: Reading, rows: Sequence[SkatRow], expected: int) -> Iterator[SkatRow]:
    """A deal that is left out was passed in, and the next player dealt."""
    for deal, after in zip(rows, [*(each.number for each in rows[1:]), None], strict=True):
        gap = 0 if deal.foot else (deal.number or expected) - expected
        if 0 < gap <= _LONGEST_GAP and (after is None or after > expected + gap):
            for number in range(expected, expected + gap):
                message = _("Deal %(number)s is missing, and counts as passed in.")
                reading.find(deal.row, "number_skipped", message % {"number": number})
                yield SkatRow(row=deal.row, facts={"game": PASSED})
        elif gap == -1 and after in (expected, None) and expected > 1:
            message = _("Deal %(number)s is here a second time. Both count.")
            reading.find(deal.row, "number_taken", message % {"number": deal.number})
        if not deal.foot:
            expected = expected + 1 if deal.number is None or after == expected + 1 else deal.number + 1
        yield deal


def _seat_players(
    table: SkatList, deals: Sequence[SkatRow], everybody: Collection[str]
) -> tuple[list[str], bool]:
    """Returns them from seat 1, and whether the list itself says so. `everybody` is the file's players."""
    if table.seated:
        return table.seated, True
    declarers = list(dict.fromkeys(deal.name for deal in deals if deal.name))
    if heads := list(dict.fromkeys(filter(None, table.heads))):
        here = {name for deal in table.rows for name in deal.figures}.union(declarers)
        return _by_columns(heads, here, deals, everybody)
    by_seat = {deal.seat: deal.name for deal in reversed(deals) if deal.seat and 0 < deal.seat <= SEATS[-1]}
    if by_seat:
        return [by_seat.get(seat) or unnamed(seat) for seat in range(1, max(SEATS[0], *by_seat) + 1)], True
    if len(declarers) < SEATS[0] == len(everybody):
        return list(everybody), False
    return _best_order(declarers, deals, is_said=False), False


def _by_columns(
    heads: list[str], here: set[str], deals: Sequence[SkatRow], everybody: Collection[str]
) -> tuple[list[str], bool]:
    """`here` are those who are known to have played at this table."""
    is_said = len(heads) <= SEATS[-1]
    if is_said:  # a column that is empty throughout the file is somebody who only defended
        here = here | {name for name in heads if name not in everybody or len(here) < SEATS[0]}
    names = [name for name in heads if name in here]
    has_seats = any(deal.seat for deal in deals)
    return names if has_seats else _best_order(names, deals, is_said=is_said), is_said


def _best_order(names: list[str], deals: Sequence[SkatRow], *, is_said: bool) -> list[str]:
    """Finds the first order in which the fewest declarers would have sat their own deal out.

    One that the list gives stands against a single slip, but its columns may simply be alphabetical.
    """
    seats = len(names)
    if seats not in SEATS[1:]:
        return names
    declarers = (it.name or (next(iter(it.figures)) if len(it.figures) == 1 else "") for it in deals)
    turns = Counter((name, at % seats + 1) for at, name in enumerate(declarers))
    places = range(1, seats + 1)
    resting = {seat: [turn for turn in places if seat not in playing(seats, turn)] for seat in places}

    def clashes(order: Sequence[str]) -> int:
        return sum(turns[name, turn] for seat, name in enumerate(order, 1) for turn in resting[seat])

    best = min(permutations(names), key=clashes) if clashes(names) else names
    return names if is_said and clashes(names) <= clashes(best) + 1 else list(best)
