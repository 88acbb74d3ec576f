from django.core.exceptions import ObjectDoesNotExist
from django.db.models import Model
from django.http import Http404
from django.utils.translation import gettext as _

from core.errors import Conflict
from tournaments.models import League, Season


def lock(row: Model) -> None:
    """Locks the row until the transaction ends, and reloads it."""
    try:
        row.refresh_from_db(from_queryset=type(row)._default_manager.select_for_update(no_key=True))
    except ObjectDoesNotExist:
        raise Http404 from None


def lock_unfinished(table: Season | League) -> None:
    """Refuses if it is finished. Otherwise nobody can finish it before this transaction ends."""
    lock(table)
    check_unfinished(table, "league" if isinstance(table, League) else "season")


def check_unfinished(table: Season | League, field: str) -> None:
    if table.finished:
        message = _("“%(name)s” is finished, and its table is frozen.") % {"name": table}
        raise Conflict("season_finished", field, message)
