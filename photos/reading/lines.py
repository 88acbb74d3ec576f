"""Turns the rows of a form into deals, each with its slips and with whether a person must look."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from math import log
from statistics import median
from typing import Any, NamedTuple

from engine.skat import table
from engine.skat.games import BASE_VALUES
from engine.skat.line import PASSED
from engine.skat.standings import Column
from photos.reading import counts
from photos.reading.adapting import adapted
from photos.reading.foot import Foot
from photos.reading.odds import Cell
from photos.reading.result import Slip, SlipCode
from photos.reading.rows import Habits, Row, Weighed, habits_of
from photos.reading.search import Found, search

# A line is doubtful below these odds: of its declarer and score, of its slips, its game and its number.
_SURE, _SURE_OF_SLIPS, _SURE_OF_GAME, _SURE_OF_NUMBER = 0.99, 0.7, 0.8, 0.9
_MOST_STRUCK, _MOST_STRAYS = 3, 3


class Deal(NamedTuple):
    row: int
    facts: dict[str, Any]
    score: int
    doubtful: bool
    slips: tuple[Slip, ...]


class Series(NamedTuple):
    deals: list[Deal]
    written: list[Column]  # where the writer's columns end, by seat
    unplaced: set[int]  # the rows whose deals may have other numbers, since a row above them is unclear


def _searched(rows: Sequence[Row], habits: Habits, foot: Foot, hint: int | None) -> Found:
    weighed = [Weighed(row, habits) for row in rows]
    found = search(weighed, len(rows[0].points), foot.odds_of_points)
    games = [step.declarer for step in found.steps if step.declarer]
    if len(found.totals) == 3 or 10 * games.count(4) > len(games):
        return found
    # Three players often use a form for four. They show by a dealer who plays, or by a long list.
    of_three = search(weighed, 3, foot.odds_of_points)
    lead = len(games) * log(4 / 3) + {3: 3, None: -3}.get(hint, -6)
    return of_three if of_three.likelihood + lead > found.likelihood else found


def _proved(rows: Sequence[Row], habits: Habits, found: Found) -> dict[Cell, str]:
    """What the cells of the sure lines say."""
    texts: dict[Cell, int] = {}
    counted = Counter[tuple[int, bool]]()
    for row, step, state, sure in zip(rows, found.steps, found.states, found.sure, strict=True):
        if not step.declarer:
            continue
        seat, is_lost = step.declarer - 1, step.score < 0
        counted[seat, is_lost] += 1
        if sure > 0.9 and not step.slips:
            texts |= {row.points[seat]: state.totals[seat], row.figures[-is_lost]: abs(step.score)}
            for cell in row.counts[seat][is_lost : is_lost + 1]:
                texts |= {cell: counted[seat, is_lost]} if cell.of(counted[seat, is_lost]) > 0.05 else {}
            facts, sure_of_game = row.facts(step.score, habits)
            if sure_of_game > 0.9 and (matadors := facts.get("matadors")):
                texts[row.base] = BASE_VALUES[facts["game"]]
                texts[row.held if matadors > 0 else row.lacking] = abs(matadors)
    return {cell: str(number) for cell, number in texts.items()}


def read_series(rows: Sequence[Row], foot: Foot, hint: int | None) -> Series:
    habits = habits_of(rows)
    first = _searched(rows, habits, foot, hint)
    layers = adapted([row.cells for row in rows], _proved(rows, habits, first))
    usual_ink = median([row.ink for row, step in zip(rows, first.steps, strict=True) if step.declarer] or [0])
    rows = [row.read_by(layer, usual_ink) for row, layer in zip(rows, layers, strict=True)]
    foot.read_by(sum(layers[1:], layers[0]) / len(layers))
    found = search([Weighed(row, habits) for row in rows], len(first.totals), foot.odds_of_points)
    written, miscounts = _counted(rows, found)
    deals: list[Deal] = []
    is_unsure = False
    for at, step in enumerate(found.steps):
        # Whether a row is a deal at all is a doubt about the deal after it, or else about the last one.
        is_unsure |= found.sure[at] < _SURE or found.sure_of_slips[at] < _SURE_OF_SLIPS
        if not step.is_deal:
            is_unsure |= not rows[at].is_void
            continue
        facts: dict[str, Any] = {"game": PASSED}
        if step.declarer:
            game, sure = rows[at].facts(step.score, habits)
            playing = table.playing(len(written), len(deals) + 1)
            facts = {"declarer": step.declarer if step.declarer in playing else playing[0], **game}
            is_unsure |= not rows[at].has_entry_for(step.declarer - 1)
            # An overbid game looks just like a lost one whose figure is too high.
            is_unsure |= sure < _SURE_OF_GAME or step.declarer not in playing or "bid" in game
        else:
            is_unsure |= not rows[at].is_plainly_passed
        is_unsure |= rows[at].strays(step.declarer) >= _MOST_STRAYS
        deals.append(Deal(at, facts, step.score, is_unsure, (*step.slips, *miscounts[at])))
        is_unsure = False
    # A last game that is too faint to be read still leaves its ink in the row below the others.
    below = rows[deals[-1].row + 1 :][:1] if deals else []
    is_unsure |= any(sum(row.written) >= 2 or (row.usual_ink > 0 and not row.is_bare) for row in below)
    if deals and is_unsure:
        deals[-1] = deals[-1]._replace(doubtful=True)
    unplaced = {deal.row for deal in deals if found.sure_of_number[deal.row] < _SURE_OF_NUMBER}
    # A writer strikes out a row or two. More are a sign that the rulings were lost, and deals with them.
    if deals and deals[-1].row + 1 - len(deals) > _MOST_STRUCK:
        unplaced |= {deal.row for before, deal in enumerate(deals) if deal.row > before}
    # A passed deal under strokes of the pen may be struck out. With three players, no dealer says which.
    for at, deal in enumerate(deals):
        # The stroke that closes a list is bare too.
        if not deal.score and (row := rows[deal.row]).is_covered and (not row.is_bare or deal is deals[-1]):
            unplaced |= {each.row for each in (deals[at:] if len(written) == 3 else [deal])}
    return Series(deals, written, unplaced)


def _counted(rows: Sequence[Row], found: Found) -> tuple[list[Column], dict[int, list[Slip]]]:
    slips: dict[int, list[Slip]] = defaultdict(list)
    won: list[list[counts.Game]] = [[] for _ in found.totals]
    lost: list[list[counts.Game]] = [[] for _ in found.totals]
    tallies = [[0, 0] for _ in found.totals]
    for at, (row, step) in enumerate(zip(rows, found.steps, strict=True)):
        if step.declarer:
            seat = step.declarer - 1
            tallies[seat][step.score < 0] += 1
            if cells := row.counts[seat]:
                won[seat].append(counts.Game(at, step.score > 0, *cells))
                lost[seat].append(counts.Game(at, step.score < 0, *cells[::-1]))
    numbered = counts.are_numbered(won + lost)
    sides: dict[SlipCode, list[list[counts.Game]]] = {"won": won, "lost": lost}
    for seat, tally in enumerate(tallies if any(won) else ()):
        for side, (code, games) in enumerate(sides.items()):
            tally[side], by_row = counts.check(code, seat + 1, games[seat], numbered)
            for at, slip in by_row.items():
                slips[at].append(slip)
    return [Column(points, *tally) for points, tally in zip(found.totals, tallies, strict=True)], slips
