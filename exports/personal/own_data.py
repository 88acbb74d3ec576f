"""All that is stored about one player or one account, and nothing about anybody else."""

from collections.abc import Iterator
from typing import Any

from django.db import models
from django.utils import timezone

from clubs.access import has_role
from clubs.models import Player, Role, User
from exports.belongings import is_secret, links_to
from exports.games import EXPORTS, skat_records
from exports.personal.erasure import sign_ups_of, texts_about
from exports.tables.sheets import states
from play.models import Attempt, Profile
from scoring.models import Change, DiscardedSheet, Seat, Sheet
from scoring.selectors import sheets_with
from scoring.state import SheetState
from tournaments.models import CashEntry, FinalRow, Penalty, Ranking, Step

# Other JSON and long texts may be about other people.
_DETAILS = {(Change, "facts"), (Step, "facts"), (FinalRow, "figures"), (Attempt, "deals")}
_SHARED = (Sheet, DiscardedSheet)  # whoever made a sheet's code has no claim to its signature
_NOT_ABOUT_ANYBODY = ("is_staff", "is_superuser", "first_name", "last_name")


def of_player(player: Player, asker: User) -> dict[str, Any]:
    """Only a treasurer gets the dues, and the cash book's lines that belong to no event."""
    entries, keeps_cash = player.entries.all(), has_role(player.club_id, asker, Role.TREASURER)
    found = texts_about(player)
    stored = _referring_to(player, without=Seat) | {
        "penalty": list(map(_values, Penalty.objects.filter(entry__in=entries).select_related("event"))),
        "ranking": list(map(_values, Ranking.objects.filter(entries__in=entries).select_related("event"))),
        "signup": list(map(_values, sign_ups_of(player))),
    }
    if not keeps_cash:
        stored.pop("fixeddues", None)
        stored["cashentry"] = [line for line in stored.get("cashentry", ()) if line["event"]]
    return {
        "exported": timezone.now(),
        "club": player.owning_club.name,
        "player": _values(player),
        "sheets": [
            _at_sheet(state, seat)
            for state in states(sheets_with(player))
            for seat in state.seats
            if player in (seat.player, seat.substitute)
        ],
        "stored": stored,
        "mentions": sorted({each.before for each in found if keeps_cash or each.model is not CashEntry}),
    }


def of_account(user: User) -> dict[str, Any]:
    profile = Profile.objects.filter(user=user).first()
    return {
        "exported": timezone.now(),
        "account": _values(user),
        "stored": _referring_to(user) | (_referring_to(profile) if profile else {}),
        "records": list(skat_records.records(skat_records.tables_of(profile))),
    }


def _at_sheet(state: SheetState, seat: Seat) -> dict[str, Any]:
    sheet, at = state.sheet, seat.number
    table = getattr(sheet, "table", None)
    return {
        "sheet": sheet.pk,
        "date": sheet.played_on,
        "game": sheet.game,
        "event": table and table.series.event.name,
        "counts": sheet.counts,
        "seat": at,
        "substitute_from": seat.substitute_from,
        **state.results[at - 1]._asdict(),
        "deals": list(_own_deals(state, at)),
        "deals_not_on_the_list": [
            deal["facts"]
            for deal in (*sheet.waiting, *sheet.set_aside)
            if deal["facts"].get("declarer") == at
        ],
    }


def _own_deals(state: SheetState, seat: int) -> Iterator[dict[str, Any]]:
    for number in range(1, state.counted + 1):
        if own := EXPORTS[state.sheet.game].own_deal(state, number, seat):
            yield {"number": number, **own}


def _referring_to(person: models.Model, without: object = None) -> dict[str, list[dict[str, Any]]]:
    found: dict[str, list[dict[str, Any]]] = {}
    for link in links_to(person._meta.model):
        if link.model is not without:
            named = [field.name for field in link.model._meta.concrete_fields if _is_named(field)]
            rows = link.model._default_manager.filter(**{link.name: person}).prefetch_related(*named)
            for row in rows.iterator(2000):
                values = {"id": row.pk, link.name: person.pk} if link.model in _SHARED else _values(row)
                found.setdefault(link.model.__name__.lower(), []).append(values)
    return found


def _values(row: models.Model) -> dict[str, Any]:
    values = {}
    for field in row._meta.concrete_fields:
        is_detail = isinstance(field, models.JSONField | models.TextField | models.BinaryField)
        if (
            is_secret(field)
            or field.name in _NOT_ABOUT_ANYBODY
            or (is_detail and (type(row), field.name) not in _DETAILS)
        ):
            continue
        values[field.name] = getattr(row, field.attname)
        if _is_named(field) and values[field.name]:
            values[f"{field.name}_name"] = str(getattr(row, field.name))
    return values


def _is_named(field: models.Field) -> bool:
    return field.is_relation and field.name in ("club", "event", "season", "team", "tandem")
