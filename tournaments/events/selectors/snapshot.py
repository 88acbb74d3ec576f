"""A snapshot of all that the desk's steps can change, as plain data. A step stores what it changed.

Players are start numbers, so that merging or erasing a player leaves the history whole.

| Section       | Key                    | Value                                                      |
|---------------|------------------------|------------------------------------------------------------|
| `entries`     | number                 | The entry's fields                                         |
| `series`      | series                 | How it was seated                                          |
| `tables`      | series/table           | Its lists, each with `length` and `players`                |
| `substitutes` | series/table/holder    | Each substitute, with the first deal counted over all lists |
| `exits`       | series/table/deal      | Who left a game for lives there                            |
| `stand_ins`   | series/substitute      | Whose result it is                                         |
| `exceptions`  | series/number          | True                                                       |
| `stages`      | its place among them   | Who is taken to have qualified for that next stage         |
"""

from collections import defaultdict
from typing import Any, TypedDict

from django.db.models import Q, QuerySet

from scoring.models import Deal, Seat
from tournaments.games import GAMES
from tournaments.models import DrawRecord, Event, Series, Table

EventSnapshot = dict[str, dict[str, Any]]
Substitutions = dict[int, list[list[int]]]  # by a seat's holder: each substitute, and the first deal
ENTRY_FIELDS = ("status", "substitute", "replaced_by", "team", "tandem")


class ListPlan(TypedDict):
    length: int | None
    players: list[int]


def key(*numbers: int) -> str:
    return "/".join(map(str, numbers))


def parts(text: str) -> list[int]:
    return [int(each) for each in text.split("/")]


def snapshot_of(event: Event, since: int, *, with_draws: bool = False) -> EventSnapshot:
    """Describes the event's entries, and its series from number `since` on."""
    series = event.series.filter(number__gte=since)
    found = _tables(event, Table.objects.filter(series__in=series))
    found |= {"entries": _entries(event), "series": {}, "stand_ins": {}, "exceptions": {}, "exits": {}}
    qualified = event.next_stages.values_list("qualified", flat=True)
    found["stages"] = {key(at): sorted(numbers) for at, numbers in enumerate(qualified, 1)}
    records = DrawRecord.objects.filter(series__in=series).values("series", "format", "given", "tables")
    draws = {record.pop("series"): record for record in records} if with_draws else {}  # type: ignore[misc]
    for each in series:
        seated = {"seating": each.seating, "seed": each.seed, "draw": draws.get(each.pk)}
        found["series"][key(each.number)] = seated
        found["stand_ins"] |= {key(each.number, at): holder for at, holder in each.stand_ins.items()}
        found["exceptions"] |= {key(each.number, at): True for at in each.exceptions}
    if GAMES[event.game].has_exits:
        exits = Deal.objects.filter(
            sheet__table__series__in=series, sheet__table__part=1, facts__has_key="left"
        )
        where = ("sheet__table__series__number", "sheet__table__number")
        for number, table, deal, facts in exits.values_list(*where, "number", "facts"):
            if seat := facts["left"]:
                players = found["tables"][key(number, table)][0]["players"]
                found["exits"][key(number, table, deal)] = players[seat - 1]
    return found


def differences(before: EventSnapshot, after: EventSnapshot) -> tuple[EventSnapshot, EventSnapshot]:
    """Returns both snapshots reduced to what differs. A missing value is None."""
    was: EventSnapshot = defaultdict(dict)
    now: EventSnapshot = defaultdict(dict)
    for section, values in before.items():
        for name in values.keys() | after[section].keys():
            if values.get(name) != after[section].get(name):
                was[section][name], now[section][name] = values.get(name), after[section].get(name)
    return dict(was), dict(now)


def layout_of(series: Series, table: int) -> tuple[list[ListPlan], Substitutions]:
    found = _tables(series.event, series.tables.filter(number=table))
    lists = found["tables"].get(key(series.number, table), [])
    return lists, substitutions_at(found["substitutes"], series.number, table)


def substitutions_at(substitutes: dict[str, Any], series: int, table: int) -> Substitutions:
    start = f"{key(series, table)}/"
    return {parts(name)[2]: own for name, own in substitutes.items() if own and name.startswith(start)}


def _entries(event: Event) -> dict[str, Any]:
    columns = ("player", "created", "status", "substitute", "replaced_by__number", "team", "tandem")
    rows = event.entries.values_list("number", *columns)
    return {
        key(number): {
            "player": str(player),
            "created": created.isoformat(),
            "status": status,
            "substitute": substitute,
            "replaced_by": replaced_by,
            "team": team and str(team),
            "tandem": tandem and str(tandem),
        }
        for number, player, created, status, substitute, replaced_by, team, tandem in rows
    }


def _tables(event: Event, tables: QuerySet[Table]) -> EventSnapshot:
    seats: dict[object, list[tuple[Any, ...]]] = defaultdict(list)
    stored = Seat.objects.filter(sheet__table__in=tables)
    for row in stored.values_list("sheet", "player", "substitute", "substitute_from"):
        seats[row[0]].append(row[1:])
    sitting = Q(player__in=stored.values("player")) | Q(player__in=stored.values("substitute"))
    numbers = dict(event.entries.filter(sitting).values_list("player", "number"))
    lists: dict[str, list[ListPlan]] = {}
    substitutes: dict[str, list[list[int]]] = {}
    columns = ("series__number", "number", "sheet", "sheet__length")
    for series, table, sheet, length in tables.values_list(*columns):
        earlier = lists.setdefault(key(series, table), [])
        played = sum(each["length"] or 0 for each in earlier)
        earlier.append({"length": length, "players": [numbers[seat[0]] for seat in seats[sheet]]})
        for player, substitute, from_deal in seats[sheet]:
            if substitute:
                substitutions = substitutes.setdefault(key(series, table, numbers[player]), [])
                if not substitutions or substitutions[-1][0] != numbers[substitute]:
                    substitutions.append([numbers[substitute], played + from_deal])
    return {"tables": lists, "substitutes": substitutes}
