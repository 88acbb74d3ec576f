"""Sheets as tables: what each player brought home from them, and their deals."""

import json
from collections.abc import Iterator

from django.db.models import Max, QuerySet
from django.utils.translation import gettext as _

from clubs.models import Player
from exports.games import EXPORTS
from exports.games.base import player_names
from exports.spreadsheet import Cell, Grid
from scoring.models import Seat, Sheet
from scoring.selectors import load, load_many
from scoring.state import SheetState
from tournaments.common.headers import headers, numbered

_WHERE = ("date", "list", "event", "series", "table")
_SCORE = ("game_points", "games_won", "games_lost", "total", "rank")
_RESULT = ("seat", "name", *_SCORE, "substitute", "from_deal")


def states(sheets: QuerySet[Sheet]) -> Iterator[SheetState]:
    """In the order of play."""
    with_place = sheets.select_related("table__series__event", "series_number")
    return load_many(with_place.order_by("played_on", "created", "pk"))


def _placed(sheets: QuerySet[Sheet]) -> Iterator[tuple[list[Cell], SheetState]]:
    """Each with its cells for _WHERE. `list` counts the sheets, to tell those of one day apart."""
    for number, state in enumerate(states(sheets), 1):
        table = getattr(state.sheet, "table", None)
        own = getattr(getattr(state.sheet, "series_number", None), "number", None)
        at = (table.series.event.name, table.series.number, table.number) if table else (None, own, None)
        yield [state.sheet.played_on, number, *at], state


def rules_cell(rules: object) -> str:
    """As the API takes them, without those that are as usual. An import counts the sheet by them."""
    usual, named = vars(type(rules)()), ("scoring", "variant")
    own = {name: value for name, value in vars(rules).items() if value != usual[name] or name in named}
    return json.dumps(own, separators=(",", ":"))


def deals(sheets: QuerySet[Sheet], game: str) -> Grid:
    sheets = sheets.filter(game=game, totals__isnull=True)
    most = Seat.objects.filter(sheet__in=sheets).aggregate(most=Max("number"))["most"] or 3
    export = EXPORTS[game]
    head = headers(*_WHERE, "number", *export.deal_columns)
    head += [title for name in ("seat", *export.seat_columns) for title in numbered(name, range(1, most + 1))]
    return Grid(_("Deals"), [*head, *headers("rules", "planned_deals")], _deal_rows(sheets, most))


def _deal_rows(sheets: QuerySet[Sheet], most: int) -> Iterator[list[Cell]]:
    for where, state in _placed(sheets):
        names = player_names(state)
        about = rules_cell(state.tally.rules), None if state.sheet.finished else state.sheet.length or 0
        for number, (cells, by_seat) in enumerate(EXPORTS[state.sheet.game].deal_cells(state), 1):
            padded = [cell for each in (names, *by_seat) for cell in [*each, *[None] * most][:most]]
            yield [*where, number, *cells, *padded, *about]


def results(sheets: QuerySet[Sheet], game: str, only: Player | None = None) -> Grid:
    """Of the sheets that are finished and confirmed."""
    rows = (
        [*where, *row, *_length_and_rules(state)]
        for where, state in _placed(sheets.filter(game=game, finished=True, pending=False))
        for seat, row in zip(state.seats, _by_seat(state), strict=True)
        if only is None or only in (seat.player, seat.substitute)
    )
    return Grid(_("Results"), headers(*_WHERE, *_RESULT, "deals", "rules"), rows)


def sheet_standings(sheet: Sheet) -> Grid:
    state = load(sheet)
    more = EXPORTS[sheet.game].standing_columns(state)
    rows = (
        [sheet.played_on, *row, *(column[at] for column in more.values()), *_length_and_rules(state)]
        for at, row in enumerate(_by_seat(state))
    )
    return Grid(_("Results"), headers("date", *_RESULT, *more, "deals", "rules"), rows)


def _length_and_rules(state: SheetState) -> list[Cell]:
    return [state.sheet.length if state.sheet.totals else state.counted, rules_cell(state.tally.rules)]


def _by_seat(state: SheetState) -> Iterator[list[Cell]]:
    for seat, figures, result in zip(state.seats, state.totals, state.results, strict=True):
        yield [
            *(seat.number, str(seat.player), figures.get("points")),
            *(result.won, result.lost, result.total, result.rank),
            *(str(seat.substitute or ""), seat.substitute_from),
        ]
