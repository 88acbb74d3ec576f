"""A game of 31, person by person. Its result is the place, which every variant has."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

from engine.thirty_one.outcome import Showdown
from engine.thirty_one.rules import Rules, usual_deals
from engine.thirty_one.tally import Standing, Tally
from stats.calculations.lists import LOST, WON, Stint, spans


def from_deals(tallies: Sequence[Tally], substitutes: Mapping[int, int]) -> list[Stint]:
    """`tallies[n]` is the game after n deals."""
    end, rows, stints = tallies[-1], tallies[-1].standings, []
    for span in spans(end.seats, end.played, substitutes):
        shown = [tally.showdown for tally in tallies[span.start + 1 : span.end + 1]]
        held = [each for each in shown if span.seat in each.playing and not each.left]
        run = "".join(WON if knock_held(each) else LOST for each in held if each.knocker == span.seat)
        counts = Counter(listed_deals=len(held), knocks=len(run), knocks_held=run.count(WON))
        counts["thirty_ones"] = sum(span.seat in each.thirty_one for each in held)
        stint = Stint(span.seat, span.by_substitute, len(held), 0, 0, 0, (), dict(counts), run, {})
        if span.start == 0 and span.end >= end.lasted[span.seat - 1]:
            stints.append(_placed(stint, rows, end.rules, end.played))
        elif held:
            stints.append(stint)
    return stints


def from_totals(
    rows: Sequence[Standing], rules: Rules, deals: int | None, substitutes: Mapping[int, int]
) -> list[Stint]:
    """The place of a shared seat is nobody's own."""
    length = deals or max(substitutes.values(), default=1)
    whole = [span for span in spans(len(rows), length, substitutes) if span.end - span.start == length]
    held = (deals or 0) if rules.for_points else 0
    stints = (Stint(span.seat, span.by_substitute, held, 0, 0, 0, (), {}, LOST, {}) for span in whole)
    return [_placed(stint, rows, rules, length) for stint in stints]


def knock_held(showdown: Showdown) -> bool:
    """It cost no life or, where points are played for, it was made with the highest hand."""
    if showdown.highest:
        return showdown.knocker in showdown.highest
    return showdown.knocker not in replace(showdown, replayed=False).losses


def _placed(stint: Stint, rows: Sequence[Standing], rules: Rules, deals: int) -> Stint:
    own = rows[stint.seat - 1]
    beaten = own.outlasted + (sum(row.rank == own.rank for row in rows) - 1) / 2
    weight = deals / usual if (usual := usual_deals(rules)) else 1
    return stint._replace(
        points=100 * beaten / (len(rows) - 1) * weight,
        weight=weight,
        performance=1000 * (beaten + 0.5) / len(rows),  # spread about alike at tables of every size
        merit=(own.points, own.highest, -own.lowest) if rules.for_points else (-own.rank,),
        highs={"first": own.rank == 1},
    )
