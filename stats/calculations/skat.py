"""A Skat list, person by person. Whatever its own scoring, it is counted as in a tournament."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

from engine.skat import table
from engine.skat.line import Line
from engine.skat.rules import Rules
from engine.skat.standings import Column, Standing, standings
from engine.skat.tally import Tally
from stats.calculations.lists import LOST, SERIES_DEALS, WON, Span, Stint, spans


def from_deals(tallies: Sequence[Tally], substitutes: Mapping[int, int]) -> list[Stint]:
    """`tallies[n]` is the list after n deals."""
    rules, seats, deals = tallies[0].rules, tallies[0].seats, len(tallies) - 1
    columns = _declarers_columns(tallies) if rules.scoring == "bierlachs" else [t.columns for t in tallies]
    played = list(spans(seats, deals, substitutes))
    totals = {at: standings(columns[at], _tournament(rules)) for at in {0, *(span.end for span in played)}}
    playing = [table.playing(seats, number) for number in range(1, seats + 1)]
    lines = [(tally.line, _undoubled(tally.line)) for tally in tallies[1:]]
    as_written, stints = tallies[-1].standings, []
    for span in played:
        total = totals[span.end][span.seat - 1].total - totals[span.start][span.seat - 1].total
        held = [lines[at] for at in range(span.start, span.end) if span.seat in playing[at % seats]]
        merit = _merit(as_written[span.seat - 1]) if span.end - span.start == deals else ()
        stints.append(_stint(span, len(held), total, merit, *_games(span.seat, held)))
    return stints


def _undoubled(line: Line) -> int:
    """A deal that is only a figure does not tell of a Kontra, so just a Bock round is taken out of it."""
    return line.valuation.score if line.valuation else line.figure // line.doubling


def from_totals(
    columns: Sequence[Column], rules: Rules, deals: int | None, substitutes: Mapping[int, int]
) -> list[Stint]:
    """The foot of a list does not say who made the points of a shared seat, so that seat is left out."""
    if len(columns) == 1:
        return [_lone(columns[0], deals)]
    as_written, scored = standings(columns, rules), standings(columns, _tournament(rules))
    has_games = any(column.won or column.lost for column in columns)  # old records may hold totals alone
    length, stints = deals or max(substitutes.values(), default=1), []
    for span in spans(len(columns), length, substitutes):
        if span.end - span.start == length:
            column, held = columns[span.seat - 1], table.deals_of(span.seat, len(columns), deals or 0)
            counts = _games_on_paper(column, held) if has_games else {}
            # The foot of a Bierlachs does not say what a player's won games were worth.
            total = None if rules.scoring == "bierlachs" else scored[span.seat - 1].total
            run = WON * column.won if has_games and not column.lost else LOST
            stints.append(_stint(span, held, total, _merit(as_written[span.seat - 1]), counts, run, {}))
    return stints


def _lone(column: Column, deals: int | None) -> Stint:
    """From a duplicate round, or from an old season table. Without its length it counts as a full series."""
    weight = (deals or SERIES_DEALS) / SERIES_DEALS
    counts = {"lone": 1, **_games_on_paper(column, 0)}
    return Stint(1, False, 0, column.points, weight, column.points / weight, (), counts, LOST, {})


def _games_on_paper(column: Column, deals: int) -> dict[str, int]:
    games = column.won + column.lost
    return {"games": games, "won": column.won, "declared": games if deals else 0, "game_deals": deals}


def _stint(
    span: Span,
    deals: int,
    total: int | None,
    merit: tuple[int, ...],
    counts: dict[str, int],
    run: str,
    highs: dict[str, int],
) -> Stint:
    points, weight = (total, deals / SERIES_DEALS) if total is not None and deals else (0, 0.0)
    performance = points / weight if weight else 0
    return Stint(span.seat, span.by_substitute, deals, points, weight, performance, merit, counts, run, highs)


def _tournament(rules: Rules) -> Rules:
    return rules if rules.scoring == "seeger_fabian" else replace(rules, scoring="seeger_fabian")


def _declarers_columns(tallies: Sequence[Tally]) -> list[tuple[Column, ...]]:
    """A Bierlachs charges a won game to the defenders. Here it goes to the declarer."""
    tally = Tally.start(_tournament(tallies[0].rules), tallies[0].seats)
    columns = [tally.columns]
    for written in tallies[1:]:
        points = tally.columns_after(written.line.scorers, written.line.score)[0]
        pairs = zip(written.columns, points, strict=True)
        tally = replace(tally, columns=tuple(replace(own, points=other.points) for own, other in pairs))
        columns.append(tally.columns)
    return columns


def _merit(row: Standing) -> tuple[int, ...]:
    return row.total, row.won, -row.lost


def _games(seat: int, held: Sequence[tuple[Line, int]]) -> tuple[dict[str, int], str, dict[str, int]]:
    """From each line and its score before Kontra and Bock. A Ramsch is nobody's game."""
    seen, scores = [], []
    for line, score in held:
        if line.ramsch:
            seen += ["ramsch", "ramsch_lost"] if seat in line.scorers and not line.won else ["ramsch"]
        elif line.declarer and line.declarer != seat:
            seen += ["defended"] if score > 0 else ["defended", "defended_won"]
        elif game := line.valuation:
            kinds = [game.declaration.game.value, *(["hand"] if game.declaration.hand else [])]
            seen += ["games", "declared", "listed_games", *kinds]
            seen += ["won", f"{kinds[0]}_won"] if score > 0 else ["overbid"] if game.overbid else []
            scores.append(score)
        elif line.figure:
            seen += ["games", "declared", *(["won"] if score > 0 else [])]
            scores.append(score)
    highs = {"highest_game": max([0, *scores]), "dearest_loss": -min([0, *scores])}
    run = "".join(WON if score > 0 else LOST for score in scores)
    return {"game_deals": len(held), **Counter(seen)}, run, highs
