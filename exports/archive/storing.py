"""From a file to a new club. All is checked first, and the club stays hidden until it is whole."""

import hashlib
import json
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache, partial
from typing import IO, Any
from uuid import UUID, uuid4

from django.db import IntegrityError, connections, models, transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from clubs.models import Club, Role, User
from clubs.services import check_room_for_a_club
from core import bulk
from core.idempotency import create_once, created_before
from core.names import alphabetical
from core.secrets import new_secret
from exports import removal
from exports.archive.events import check_events
from exports.archive.kinds import KIND_OF, KINDS, Kind, Row, Rows, encode, with_other_ids
from exports.archive.ledgers import check_cash_book, check_steps
from exports.archive.reading import read_rows
from exports.archive.refusals import refusal
from exports.archive.sheets import Count, check_duplicates, count_sheets
from photos.models import Stage
from play import dealing
from play.models import Chair
from scoring.models import Action, Sheet
from scoring.services.bulk import NewChange, NewDeal, NewSeat, whole_seats, whole_sheets
from scoring.services.sheets import new_table_code
from tournaments.models import Table

_OF_SHEETS = ("seat", "deal", "change")  # scoring stores these together with the sheets


def import_club(file: IO[bytes], *, owner: User, name: str = "", key: str | None = None) -> tuple[Club, bool]:
    """The club, and whether this call created it. All ids are new, and `owner` is its only member."""
    rows = read_rows(file)
    file.seek(0)
    body = [name, hashlib.sha256(file.read()).hexdigest()]
    if club := created_before(Club, owner, key, body):
        return club, False
    check_room_for_a_club(owner)
    counts = count_sheets(rows)
    check_duplicates(rows)
    check_events(rows)
    check_cash_book(rows)
    check_steps(rows)
    rows["club"] = [rows["club"][0]._replace(name=name or rows["club"][0].name)]
    copy, is_new = _Copy(rows, counts), False
    try:
        copy.store()
        club, is_new = create_once(Club, owner, key, body, lambda: copy.hand_to(owner))
    finally:
        if not is_new:
            copy.discard()
    return club, is_new


class _Copy:
    def __init__(self, rows: Rows, counts: dict[str, Count]) -> None:
        self.rows, self.counts = rows, counts
        self.ids = {
            name: _new_ids(rows[name])
            for name, kind in KINDS.items()
            if isinstance(kind.model._meta.pk, models.UUIDField)
        }
        [self.club] = self.ids["club"].values()
        self.authors = {row.id: User.name_only(row.first_name) for row in rows["author"]}
        self.sheets: dict[str, Sheet] = {}

    def store(self) -> None:
        User.objects.bulk_create(self.authors.values())
        for prepared in self._all_rows():
            try:
                bulk.in_short_transactions(prepared.values, partial(_insert, prepared))
            except IntegrityError:
                name = KIND_OF[prepared.fields[0].model].name
                message = _("The file holds the same thing twice, among its lines of the type “%(type)s”.")
                raise refusal(message % {"type": name}) from None
        self._link_tables()
        bulk.in_short_transactions(self._links_within_a_kind(), _set_links)
        chairs = (
            Chair(table_id=self.ids["online_table"][row.id], seat=seat, code=new_secret())
            for row in self.rows["online_table"]
            for seat in range(1, len(self.counts[row.sheet].results) + 1)
        )
        bulk.in_short_transactions(chairs, Chair.objects.bulk_create)

    @transaction.atomic
    def hand_to(self, owner: User) -> Club:
        Club.objects.filter(pk=self.club).update(hidden_since=None)
        club = Club.objects.get(pk=self.club)
        club.memberships.create(user=owner, role=Role.OWNER)
        return club

    def discard(self) -> None:
        removal.remove(self.club)
        User.objects.filter(pk__in=[each.pk for each in self.authors.values()]).delete()

    def _all_rows(self) -> Iterator[bulk.Rows]:
        for name, kind in KINDS.items():
            if kind.model is Sheet:
                yield from self._whole_sheets()
            elif kind.model is not User and name not in _OF_SHEETS:
                yield self._prepared(kind)

    def _whole_sheets(self) -> list[bulk.Rows]:
        at_a_table, loads = {row.sheet for row in self.rows["table"]}, lru_cache(4096)(json.loads)
        for row, said in self._values("sheet", loads):
            sheet = self.sheets[row.id] = Sheet(self.ids["sheet"][row.id], club_id=self.club, **said)
            sheet.finished = self.counts[row.id].finished
            sheet.table_code = new_table_code() if row.id in at_a_table else None
        deals = [NewDeal(**said) for _row, said in self._values("deal", loads)]
        history = [NewChange(**said) for _row, said in self._values("change", loads)]
        seats = (
            NewSeat(**said, **self.counts[row.sheet].results[row.number - 1]._asdict())
            for row, said in self._values("seat")
        )
        return [*whole_sheets(list(self.sheets.values()), deals, history), whole_seats(seats)]

    def _values(
        self, name: str, read_json: Callable[[str], Any] = str
    ) -> Iterator[tuple[Row, dict[str, Any]]]:
        """Yields each row with its fields as a model has them, and so with the new ids."""
        kind = KINDS[name]
        readers = {each.name: read_json for each in kind.fields if isinstance(each, models.JSONField)}
        links = {each.name: self._ids_of(each).get for each in kind.fields if each.is_relation}
        for row in self.rows[name]:
            said = dict(zip(kind.names, row[2:], strict=True)) | self._completed(kind, row)
            yield row, said | {it: said[it] and read(said[it]) for it, read in (readers | links).items()}

    def _ids_of(self, link: Any) -> dict[str, Any]:
        if link.related_model is User:
            return {label: author.pk for label, author in self.authors.items()}
        return {} if link.related_model is link.model else self.ids[KIND_OF[link.related_model].name]

    def _links_within_a_kind(self) -> Iterator[tuple[Any, UUID, UUID]]:
        """They are set last, since the row that they lead to may be in a later transaction."""
        for name, ids in self.ids.items():
            for field in (each for each in KINDS[name].fields if each.related_model is each.model):
                links = ((row.id, getattr(row, field.name)) for row in self.rows[name])
                yield from ((field, ids[label], ids[target]) for label, target in links if target)

    def _prepared(self, kind: Kind) -> bulk.Rows:
        fields, ids = bulk.columns(kind.model), self.ids.get(kind.name, {})
        database, values = connections["default"], []
        for row, said in self._values(kind.name):
            said |= {"id": ids.get(row.id), "club": self.club}
            values.append([_for_database(field, said, database) for field in fields])
        return bulk.Rows(fields, values)

    def _completed(self, kind: Kind, row: Row) -> dict[str, Any]:
        """What the file leaves out, or says in its own ids."""
        if hasattr(kind.model, "sort_name"):
            return {"sort_name": alphabetical(row.name)}
        match kind.name:
            case "club":
                return {"hidden_since": timezone.now()}
            case "photo":
                return {"stage": Stage.CONFIRMED}
            case "online_table":
                sheet = self.sheets[row.sheet]
                state = {"finished": sheet.finished, "sheet_version": sheet.version}
                return {"for_club": True, "seed": dealing.new_seed(), **state}
            case "duplicate_round":
                return {"finished": True, "seed": dealing.new_seed()}
            case "change" if row.action == Action.SUBSTITUTED:
                return self._with_new_ids(kind, row, "facts")
            case "lot":
                return self._with_new_ids(kind, row, "order")
            case "step":
                return self._with_new_ids(kind, row, "before", "after")
        return {}

    def _with_new_ids(self, kind: Kind, row: Row, *fields: str) -> dict[str, str]:
        said = row._asdict() | {field: json.loads(getattr(row, field)) for field in fields}
        new = with_other_ids(kind, said, lambda name, label: str(self.ids[name].get(label) or uuid4()))
        return {field: encode(value) for field, value in new.items()}

    def _link_tables(self) -> None:
        """Only now do they have their ids."""
        sheets = {row.id: self.ids["sheet"][row.sheet] for row in self.rows["table"]}
        for row in (each for each in self.rows["table"] if each.sequel):
            sequel = Table.objects.get(sheet=sheets[row.sequel])
            Table.objects.filter(sheet=sheets[row.id]).update(sequel=sequel)


def _insert(prepared: bulk.Rows, values: list[Sequence[Any]]) -> None:
    prepared._replace(values=values).insert()


def _set_links(links: list[tuple[Any, UUID, UUID]]) -> None:
    for field, pk, target in links:
        field.model._base_manager.filter(pk=pk).update(**{field.attname: target})


def _for_database(field: Any, said: dict[str, Any], database: Any) -> Any:
    """JSON is stored as the text that it came as, because a single draw may hold a million numbers."""
    if field.name not in said:
        return field.get_db_prep_save(field.get_default(), database)
    value = said[field.name]
    return value if isinstance(field, models.JSONField) else field.get_db_prep_save(value, database)


def _new_ids(rows: list[Row]) -> dict[str, UUID]:
    """They rise in the file's order, which so decides between rows that were made in the same instant."""
    return dict(zip((row.id for row in rows), sorted(uuid4() for _row in rows), strict=True))
