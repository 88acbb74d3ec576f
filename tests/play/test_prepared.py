"""A statement that is built once gives what the ORM gives."""

from uuid import UUID, uuid4

from core.prepared import prepared_objects
from play.models import OnlineTable
from tests.play.rounds import Round
from tests.play.tables import Seat

RELATED = ("sheet", "attempt", "duplicate", "duplicate__round")


def values_of(table):
    place = getattr(table, "duplicate", None)
    rows = [table, table.sheet, getattr(table, "attempt", None), place, place and place.round]
    return [row and [getattr(row, field.attname) for field in row._meta.concrete_fields] for row in rows]


def test_objects_come_with_their_relations_or_know_that_they_have_none(
    api, club, olga, django_assert_num_queries
):
    tables = prepared_objects(OnlineTable, "pk", *RELATED)
    missing = []
    for seat in (Seat.open(), Seat.open(daily=True), Round(api, club).seat(olga)):
        with django_assert_num_queries(1):
            [table] = tables(UUID(seat.id))
            assert table.sheet.online is table
            found = values_of(table)
        assert found == values_of(OnlineTable.objects.get(pk=seat.id))
        missing.append(found.count(None))
    assert (missing, tables(uuid4())) == ([3, 2, 1], [])
