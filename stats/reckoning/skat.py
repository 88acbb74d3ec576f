"""A Skat list, person by person. Whatever its own scoring, it is counted as in a tournament."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

from engine.skat import table
from engine.skat.rules import Rules
from engine.skat.standings import Column, Standing, standings
from engine.skat.tally import Tally
from stats.reckoning.lists import LOST, SERIES_DEALS, WON, Span, Stint, spans


def from_deals(tallies: Sequence[Tally], substitutes: Mapping[int, int]) -> list[Stint]:
    """`tallies[n]` is the list after n deals."""
    rules, seats, deals = tallies[0].rules, tallies[0].seats, len(tallies) - 1
    columns = _declarers_columns(tallies) if rules.scoring == "bierlachs" else [t.columns for t in tallies]
    playing = [table.playing(seats, number) for number in range(1, seats + 1)]
    as_written, stints = tallies[-1].standings, []
    for span in spans(seats, deals, substitutes):
        before, after = (_as_tournament(columns[at], rules)[span.seat - 1] for at in (span.start, span.end))
        held = [tallies[at + 1] for at in range(span.start, span.end) if span.seat in playing[at % seats]]
        merit = _merit(as_written[span.seat - 1]) if span.end - span.start == deals else ()
        stints.append(_stint(span, len(held), after.total - before.total, merit, *_games(span.seat, held)))
    return stints


def from_totals(
    columns: Sequence[Column], rules: Rules, deals: int | None, substitutes: Mapping[int, int]
) -> list[Stint]:
    """The foot of a list does not say who made the points of a shared seat, so that seat is left out."""
    as_written, scored = standings(columns, rules), _as_tournament(columns, rules)
    has_games = any(column.won or column.lost for column in columns)  # old records may hold totals alone
    length, stints = deals or 1, []
    for span in spans(len(columns), length, substitutes):
        if span.end - span.start == length:
            row, held = scored[span.seat - 1], table.deals_of(span.seat, len(columns), deals or 0)
            counts = {"game_deals": held, "games": row.won + row.lost, "won": row.won}
            total = None if rules.scoring == "bierlachs" else row.total  # its won games have no value
            run = WON * row.won if has_games and not row.lost else LOST
            merit = _merit(as_written[span.seat - 1])
            stints.append(_stint(span, held, total, merit, counts if has_games and held else {}, run, {}))
    return stints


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


def _as_tournament(columns: Sequence[Column], rules: Rules) -> list[Standing]:
    return standings(columns, _tournament(rules))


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


def _games(seat: int, held: Sequence[Tally]) -> tuple[dict[str, int], str, dict[str, int]]:
    """A Ramsch is nobody's game, whatever the house rules give for it."""
    seen, run, highest, dearest = [], "", 0, 0
    for tally in held:
        line = tally.line
        if line.ramsch:
            seen += ["ramsch", "ramsch_lost"] if seat in line.scorers and not line.won else ["ramsch"]
        elif line.valuation and line.declarer != seat:
            seen += ["defended"] if line.valuation.won else ["defended", "defended_won"]
        elif game := line.valuation:
            score, said = game.score, game.declaration
            kinds = [said.game.value, "hand"] if said.hand else [said.game.value]
            seen += ["games", "listed_games", *kinds]
            if score > 0:
                seen += ["won", *(f"{kind}_won" for kind in kinds)]
            elif game.overbid:
                seen.append("overbid")
            run += WON if score > 0 else LOST
            highest, dearest = max(highest, score), max(dearest, -score)
    counts = {"game_deals": len(held), "listed_deals": len(held), **Counter(seen)}
    return counts, run, {"highest_game": highest, "dearest_loss": dearest}
