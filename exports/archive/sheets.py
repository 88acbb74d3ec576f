"""Runs a file's sheets, their history, their online deals and its duplicate rounds through the engine."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any, NamedTuple

from django.utils.translation import gettext as _
from rest_framework import serializers

from clubs.models import Player
from engine.skat.tally import Tally
from exports.archive import shapes
from exports.archive.kinds import Row, Rows, decode
from exports.archive.refusals import at_line, dangling, errors_at, inconsistent, too_large
from exports.archive.shapes import Shape, shaped
from exports.games import EXPORTS
from play import dealing
from play.duplicate.selectors import GAME, LENGTHS, RULES, SEATS
from play.games import ONLINE_GAMES
from play.games.base import Log, Setup
from scoring.api.totals import read_seats
from scoring.models import MOST_DEALS, Action, Facts, Seat, Sheet
from scoring.selectors import replay
from scoring.services.journal import check_players
from scoring.state import Result, SheetState, StoredDeal

MOST_ONLINE_DEALS = 20_000  # each is replayed card by card
_MOST_MOVES = 400
_DUPLICATE_SEATS = range(1, SEATS + 1)
_OF_A_DEAL = (Action.ENTERED, Action.CORRECTED, Action.UNDONE, Action.PLACED)


class Count(NamedTuple):
    """What the file leaves out of a sheet, because it follows from the rest."""

    results: list[Result]
    finished: bool


def grouped(rows: Iterable[Row], field: str) -> dict[str, list[Row]]:
    groups = defaultdict(list)
    for row in rows:
        groups[getattr(row, field)].append(row)
    return groups


def check_numbered(rows: list[Row], field: str = "number") -> list[Row]:
    """From 1, with no gap."""
    in_order = sorted(rows, key=lambda row: getattr(row, field))
    for number, row in enumerate(in_order, 1):
        if getattr(row, field) != number:
            raise at_line(row.line, field, _("Number %(number)s is due here.") % {"number": number})
    return in_order


def count_sheets(rows: Rows) -> dict[str, Count]:
    if len(rows["online_deal"]) + len(rows["duplicate_deal"]) > MOST_ONLINE_DEALS:
        raise too_large(_("The file has more than %(most)s online deals.") % {"most": MOST_ONLINE_DEALS})
    seats, deals, changes, tables = (
        grouped(rows[name], "sheet") for name in ("seat", "deal", "change", "online_table")
    )
    online, players = grouped(rows["online_deal"], "table"), {row.id: row for row in rows["player"]}
    counts = {}
    for row in rows["sheet"]:
        its_deals, history = check_numbered(deals[row.id]), changes[row.id]
        state = _state(row, check_numbered(seats[row.id]), its_deals, players)
        _check_history(state, history, its_deals, players)
        for table in tables[row.id]:
            _check_online(state, table, online[table.id])
        counts[row.id] = Count(state.results, state.finished)
    return counts


def _state(row: Row, seats: list[Row], deals: list[Row], players: dict[str, Row]) -> SheetState:
    rules = shaped(row, "rules", shapes.RULES[row.game])
    sheet = Sheet(game=row.game, rules=rules, length=row.length, closed=row.closed)
    if not (len(seats) == 1 and EXPORTS[row.game].has_lone_totals and not deals):
        with errors_at(row, "id"):
            check_players(row.game, [seat.player for seat in seats])
    elif rules.get("scoring") == "seeger_fabian":  # whose bonuses need the table
        raise inconsistent(row, "rules")
    if len(deals) > (most := row.length or MOST_DEALS):
        raise inconsistent(deals[most], "number")
    for seat in seats:
        if (seat.substitute is None) != (seat.substitute_from is None):
            raise inconsistent(seat, "substitute_from")
    state = replay(
        sheet,
        [Seat(player=Player(name=players[seat.player].name)) for seat in seats],
        [
            StoredDeal(deal.number, deal.revision, shaped(deal, "facts", shapes.FACTS[row.game]))
            for deal in deals
        ],
    )
    # A correction can leave later deals waiting, but each of them was sound by itself.
    for deal in deals[state.counted :]:
        _check_alone(state, deal, "facts", deal.number, shaped(deal, "facts", shapes.FACTS[row.game]))
    for field in ("waiting", "set_aside"):
        for loose in shaped(row, field, shapes.LOOSE_DEALS[row.game]):
            _check_alone(state, row, field, loose["number"], loose["facts"])
    if row.totals is not None:
        sheet.totals = shaped(row, "totals", partial(read_seats, sheet))
        with errors_at(row, "totals"):
            state.check_totals(sheet.totals)
    return state


def _check_alone(state: SheetState, row: Row, field: str, number: int, facts: Facts) -> None:
    if len(state.seats) == 1:
        raise inconsistent(row, field)
    with errors_at(row, field):
        playing = facts.get("playing", [])
        if playing != sorted({seat for seat in playing if seat <= len(state.seats)}):
            raise serializers.ValidationError({"playing": _("This value cannot be read.")})
        state.read_alone(number, facts)


def _check_history(state: SheetState, history: list[Row], deals: list[Row], players: dict[str, Row]) -> None:
    reseated = max((row.line for row in history if row.action == Action.RESEATED), default=0)
    for row in history:
        if {row.number is None, row.revision is None} != {row.action not in _OF_A_DEAL}:
            raise inconsistent(row, "number")
        deal = deals[row.number - 1] if row.number and row.number <= len(deals) else None
        if deal and row.revision > deal.revision:
            raise inconsistent(deal, "revision")
        if deal and deal.facts == row.facts:
            continue
        facts = shaped(row, "facts", _shape_of(row, state.sheet))
        if row.action == Action.SUBSTITUTED and facts["substitute"] and facts["substitute"] not in players:
            raise dangling(row, "facts")
        if row.line > reseated:  # what came before was played at another table, and is not put in words
            _check_fits_the_table(state, row, facts)


def _shape_of(change: Row, sheet: Sheet) -> Shape:
    if change.number:
        return shapes.FACTS[sheet.game]
    if change.action in (Action.TOTALS, Action.CONFIRMED):
        return partial(_totals_entered, sheet)
    return shapes.CHANGES[sheet.game][change.action]


def _check_fits_the_table(state: SheetState, row: Row, facts: Facts) -> None:
    seats = list(range(1, len(state.seats) + 1))
    if facts.get("seat", 1) not in seats or sorted(facts.get("order", seats)) != seats:
        raise inconsistent(row, "facts")
    for number, deal in _deals_in(row, facts):
        _check_alone(state, row, "facts", number, deal)


def _deals_in(change: Row, facts: Facts) -> Iterator[tuple[int, Facts]]:
    if change.number:
        yield change.number, facts
    elif change.action in (Action.HANDED_IN, Action.WITHDRAWN):
        yield facts["number"], facts["deal"]
    elif change.action == Action.LINED_UP:
        yield from enumerate(facts["listed"] + facts["left_out"], facts["first"])
        yield from ((loose["number"], loose["facts"]) for loose in facts["waiting"] + facts["set_aside"])


def _totals_entered(sheet: Sheet, facts: Any) -> dict[str, Any]:
    return {"seats": read_seats(sheet, facts.get("seats", []) if isinstance(facts, dict) else [])}


def _check_online(state: SheetState, table: Row, deals: list[Row]) -> None:
    seats = range(1, len(state.seats) + 1)
    if ONLINE_GAMES[state.sheet.game].why_unplayable(state.sheet.rules) or len(seats) == 1:
        raise inconsistent(table, "sheet")
    for row in deals:
        _check_played(state.sheet, seats, row)


def _check_played(sheet: Sheet, seats: range, row: Row) -> tuple[Setup, Log]:
    """Replays a deal that was played online, card by card."""
    setup, words = (
        shaped(row, "setup", shapes.FIELDS["online_deal", "setup"].run_validation),
        row.moves.split(" "),
    )
    if not EXPORTS[sheet.game].setup_fits(setup, seats):
        raise inconsistent(row, "setup")
    movers = {str(place) for place in range(len(setup["order"]))}
    if row.moves and (len(words) % 2 or len(words) > 2 * _MOST_MOVES or not movers.issuperset(words[::2])):
        raise at_line(row.line, "moves", _("This value cannot be read."))
    with errors_at(row, "moves"):
        log = dealing.replay(sheet, setup, row.cards, row.moves)
    if log.to_move is not None:
        raise at_line(row.line, "moves", _("The deal is not played to its end."))
    return setup, log


def check_duplicates(rows: Rows) -> None:
    tables, deals = grouped(rows["duplicate_table"], "round"), grouped(rows["duplicate_deal"], "table")
    entries, sheets = grouped(rows["duplicate_entry"], "round"), grouped(rows["seat"], "sheet")
    for round in rows["duplicate_round"]:
        if round.deals not in LENGTHS:
            raise inconsistent(round, "deals")
        if round.closes_at is None:
            raise inconsistent(round, "closes_at")
        if not 1900 < round.last_day.year < 9000:
            raise inconsistent(round, "last_day")
        cards: dict[int, str] = {}
        for table in tables[round.id]:
            _check_duplicate_deals(round, check_numbered(deals[table.id]), cards)
        free = {(table.id, seat) for table in tables[round.id] for seat in _DUPLICATE_SEATS}
        for entry in entries[round.id]:
            if entry.table and (entry.table, entry.seat) not in free:
                raise inconsistent(entry, "seat")
            free.discard((entry.table, entry.seat))
            if entry.sheet and len(sheets[entry.sheet]) != 1:  # a correction of the round deletes that sheet
                raise inconsistent(entry, "sheet")


def _check_duplicate_deals(round: Row, deals: list[Row], cards: dict[int, str]) -> None:
    sheet, tally = Sheet(game=GAME, rules=vars(RULES)), Tally.start(RULES, SEATS)
    for row in deals:
        if row.number > round.deals:
            raise inconsistent(row, "number")
        if cards.setdefault(row.number, row.cards) != row.cards:
            raise inconsistent(row, "cards")
        setup, log = _check_played(sheet, _DUPLICATE_SEATS, row)
        if setup["order"] != list(tally.playing):
            raise inconsistent(row, "setup")
        if decode(row.facts) != (facts := ONLINE_GAMES[GAME].facts(log, setup["order"])):
            raise inconsistent(row, "facts")
        stood_in = decode(row.stood_in)
        if not isinstance(stood_in, list) or any(each not in _DUPLICATE_SEATS for each in stood_in):
            raise inconsistent(row, "stood_in")
        with errors_at(row, "facts"):
            tally = tally.add(facts)
