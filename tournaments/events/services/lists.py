"""Creating, rewriting and deleting the lists of a series' tables. The caller holds the event's lock."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import pairwise
from uuid import UUID

from django.db.models import Q, QuerySet
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from clubs.models import Player, User
from core.errors import Conflict, Refused
from scoring.games import CARD_GAMES, rules_of
from scoring.history import history
from scoring.models import NOTE_LENGTH, Action, Change, Seat, Sheet
from scoring.selectors import load
from scoring.services.discarded import discard_unplayed
from scoring.services.journal import copy_history, locked
from scoring.services.seats import Dealt, deals_on, reseat
from scoring.services.sheets import blank_sheet, create_sheets, new_table_code
from tournaments.common.wording import joined
from tournaments.events.selectors.snapshot import ListPlan, Substitutions
from tournaments.games import series_length
from tournaments.models import SeasonSheet, Series, Table

NewTable = tuple[Table, Sequence[UUID]]


def create_tables(series: Series, tables: Sequence[NewTable], *, author: User | None) -> None:
    """Gives each table a sheet with a code of its own."""
    event = series.event
    rules = rules_of(event)
    lengths = {size: series_length(event, size) for size in CARD_GAMES[event.game].seats}
    details = {"played_on": event.played_on, "twice": event.blind_entry, "table_code_by": author}
    for table, players in tables:
        length, code = lengths.get(len(players)), new_table_code()
        table.sheet = blank_sheet(event.club, rules, len(players), length=length, table_code=code, **details)
    _save(series, tables)


def delete_tables(tables: QuerySet[Table]) -> None:
    # Locked first, or a table's first deal could arrive between the check and the deletion.
    sheets = Sheet.objects.filter(table__in=tables).select_for_update(of=["self"])
    ids = list(sheets.values_list("pk", flat=True))
    has_results = Q(sheet__deals__isnull=False) | Q(sheet__totals__isnull=False) | ~Q(sheet__waiting=[])
    if begun := tables.filter(has_results).first():
        message = _("Table %(table)s already has results.") % {"table": begun.label}
        raise Conflict("has_begun", "tables", message)
    Table.objects.filter(sheet__in=ids).delete()
    discard_unplayed(Sheet.objects.filter(pk__in=ids))


def rewrite_lists(
    series: Series, number: int, plans: Sequence[ListPlan], substitutions: Substitutions, *, author: User
) -> Table:
    """Gives a table these lists, and returns the last. Deals keep their order, and stay with their players.

    The deals of a removed list move to the list before. Deals beyond a list's new end move to the next.
    """
    tables = list(series.tables.filter(number=number))
    for table in tables:
        table.sheet = locked(table.sheet)
    deals = [deals_on(table.sheet) for table in tables] + [[] for _plan in plans[len(tables) :]]
    sources = _move_deals(tables, plans, deals)
    named = {each for plan in plans for each in plan["players"]}
    named |= {substitute for own in substitutions.values() for substitute, _deal in own}
    ids = dict(series.event.entries.filter(number__in=named).values_list("number", "player"))
    for plan in plans[len(tables) :]:
        tables.append(_create_sequel(tables[-1], [ids[each] for each in plan["players"]], plan["length"]))
    last = len(plans) - 1
    for at, table in enumerate(tables[last + 1 :], last + 1):
        carry_history(table, tables[last], after_deal=len(deals[last]) - len(deals[at]))
    played = 0
    for at, (table, plan) in enumerate(zip(tables, plans, strict=False)):
        end = None if at == last else played + (plan["length"] or 0)
        substitutes = {
            ids[holder]: (ids[substitute], max(from_deal - played, 1))
            for holder in plan["players"]
            for substitute, from_deal in substitutions.get(holder, ())
            if end is None or from_deal <= end
        }
        with _errors_naming(table):
            reseat(
                table.sheet,
                author=author,
                players=[ids[each] for each in plan["players"]],
                length=plan["length"],
                substitutes=substitutes,
                deals=deals[at],
                taken_from=sources.get(at),
            )
        played = end or 0
    gone = tables[len(plans) :]
    for table in gone:
        with _errors_naming(table):
            players = list(table.sheet.seats.values_list("player", flat=True))
            reseat(table.sheet, author=author, players=players, length=table.sheet.length, deals=[])
    if gone:
        delete_tables(series.tables.filter(pk__in=[table.pk for table in gone]))
    return tables[last]


def check_seated_once(series: Series) -> None:
    seats = Seat.objects.filter(sheet__table__series=series, sheet__table__sequel=None)
    sitting = Counter(each for seat in seats.values_list("player", "substitute") for each in seat if each)
    if twice := [player for player, count in sitting.items() if count > 1]:
        message = _("%(name)s would have two seats in series %(series)s.")
        values = {"name": Player.objects.get(pk=twice[0]), "series": series.number}
        raise Conflict("seated_twice", "players", message % values)


def check_penalties_have_seats(series: Series) -> None:
    seated = Seat.objects.filter(sheet__table__series=series).values("player")
    if penalty := series.penalties.filter(withdrawn_by=None).exclude(entry__player__in=seated).first():
        message = _("%(name)s has a penalty in series %(series)s. Withdraw it first.")
        raise Conflict("has_penalties", "players", message % {"name": penalty.entry, "series": series.number})


def carry_history(gone: Table, kept: Table, *, after_deal: int) -> None:
    """Each line keeps its author and time. What it said goes into its note, since the seats are others."""
    lines = [
        Change(
            action=Action.CARRIED,
            author=old.author,
            by_table=old.by_table,
            at=old.at,
            note=_note(old, text, gone, kept, after_deal),
        )
        for old, text in history(load(gone.sheet))
    ]
    copy_history(kept.sheet, lines)


def _move_deals(
    tables: Sequence[Table], plans: Sequence[ListPlan], deals: list[list[Dealt]]
) -> dict[int, Sheet]:
    """Moves deals between the lists, and returns the sheet that each list got deals from."""
    sources: dict[int, Sheet] = {}
    for at, (earlier, later) in reversed(list(enumerate(pairwise(tables)))[len(plans) - 1 :]):
        values = {"earlier": earlier.label, "later": later.label, "length": earlier.sheet.length}
        if later.sheet.totals is not None:
            message = _("List %(later)s has totals, which cannot go onto another list. Remove them first.")
            raise Conflict("has_totals", "lists", message % values)
        if deals[at + 1]:
            is_whole = len(deals[at]) == earlier.sheet.length or earlier.sheet.closed
            if earlier.sheet.totals is not None or not is_whole:
                message = _(
                    "The deals of list %(later)s can follow on %(earlier)s only once its %(length)s deals "
                    "are entered one by one. Do that, or take them back."
                )
                raise Conflict("deals_missing", "lists", message % values)
            deals[at] += deals[at + 1]
            sources[at] = sources.get(at + 1, later.sheet)
    for at, plan in enumerate(plans[:-1]):
        if beyond := deals[at][plan["length"] :]:
            deals[at], deals[at + 1] = deals[at][: plan["length"]], beyond + deals[at + 1]
            sources.setdefault(at + 1, sources.get(at) or tables[at].sheet)
    return sources


def _create_sequel(table: Table, players: Sequence[UUID], length: int | None) -> Table:
    """The new list has the old one's rules, and gets a table code only if that has one."""
    old = table.sheet
    kept = {name: getattr(old, name) for name in ("club_id", "game", "rules", "played_on", "twice")}
    code = {"table_code": old.table_code and new_table_code(), "table_code_by_id": old.table_code_by_id}
    table.sequel = Table(number=table.number, part=table.part + 1, sheet=Sheet(length=length, **kept, **code))
    _save(table.series, [(table.sequel, players)])
    table.save(update_fields=["sequel"])
    return table.sequel


def _save(series: Series, tables: Sequence[NewTable]) -> None:
    create_sheets([(table.sheet, players) for table, players in tables])
    new = [table for table, _players in tables]
    for table in new:
        table.series = series
    Table.objects.bulk_create(new)
    if season := series.event.season_id:
        SeasonSheet.objects.bulk_create(SeasonSheet(season_id=season, sheet=each.sheet) for each in new)


@contextmanager
def _errors_naming(table: Table) -> Iterator[None]:
    """Adds the table's name to the message of a refusal."""
    try:
        yield
    except Refused as refusal:
        raise type(refusal)(refusal.code, refusal.field, f"{table}: {refusal.message}") from None


def _note(change: Change, text: str, gone: Table, kept: Table, after_deal: int) -> str:
    if change.action == Action.CARRIED:
        return change.note
    where = _("List %(label)s") % {"label": gone.label}
    if change.number:
        number = after_deal + change.number
        values = {"list": gone.label, "deal": change.number, "number": number, "other": kept.label}
        where = _("List %(list)s, deal %(deal)s (deal %(number)s on %(other)s)") % values
    return Truncator(joined(where, change, change.note, text)).chars(NOTE_LENGTH)
