"""Score lists, blank for the table or filled with what was entered."""

from collections.abc import Iterator

from django.http import HttpRequest
from django.urls import reverse
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from reportlab.platypus import Flowable, PageBreak

from core.bulk import batches
from core.links import reachable
from scoring.games import describe_rules
from scoring.history import substitution
from scoring.models import Sheet
from scoring.selectors import load
from scoring.state import SheetState
from tournaments.common.wording import joined
from tournaments.games import GAMES
from tournaments.games.score_lists import PRINTED_COLUMNS
from tournaments.models import Entry, MemberClub, Series, Table
from tournaments.printing.grid import grid_pages
from tournaments.printing.paper import Heading, note

_OPEN_ENDED = 40  # lines, where the game itself decides the length
_TABLES_AT_A_TIME = 50


def of_series(request: HttpRequest, series: Series, *, blank: bool) -> Iterator[Flowable]:
    for ids in batches(series.tables.values_list("pk", flat=True), _TABLES_AT_A_TIME):
        for table in series.tables.filter(pk__in=ids).select_related("sheet"):
            yield from of_sheet(request, table.sheet, table, blank=blank)


def of_sheet(
    request: HttpRequest, sheet: Sheet, table: Table | None, *, blank: bool = False, with_code: bool = True
) -> Iterator[Flowable]:
    """The table's code lets it keep the list on a phone instead."""
    state, has_code = load(sheet), with_code and sheet.table_code and not sheet.counts
    qr = reachable(request, reverse("sit_down", args=[sheet.table_code])) if has_code else None
    caption = _("Or scan, and keep the list on a phone")
    if not qr and GAMES[sheet.game].is_photographed and (blank or not (state.deals or sheet.finished)):
        qr, caption = f"stammtisch:{sheet.pk.hex}", _("By this code, a photo finds its table")
    about = f"{table.series.event if table else sheet.club} · {date_format(sheet.played_on)}"
    title, rules = table or sheet.get_game_display(), describe_rules(state.tally.rules)
    yield Heading(title, about, rules, qr=qr or "", caption=caption, size=15)
    columns = PRINTED_COLUMNS[sheet.game](state, max(sheet.length or _OPEN_ENDED, state.counted))
    yield from grid_pages(columns._replace(deals=[], foot=[]) if blank else columns, _seats(state, table))
    yield from (note(substitution(seat)) for seat in state.seats if seat.substitute_id)
    if not blank and sheet.totals is not None:
        yield note(_("This sheet counts by the totals of a paper list."))
    if not blank and sheet.pending:
        yield note(_("Not confirmed yet."))
    yield PageBreak()


def _seats(state: SheetState, table: Table | None) -> list[tuple[str, str]]:
    """Returns each seat's label and name. The label has the start number and, in a federation, the club."""
    players = [seat.player for seat in state.seats]
    entries = table.series.event.entries.filter(player__in=players) if table else Entry.objects.none()
    numbers = {
        pk: f"{_('No.')} {number}" for pk, number in entries.order_by().values_list("player", "number")
    }
    member_clubs = MemberClub.objects.filter(club=state.sheet.club_id)
    with_clubs = any(each.home_club for each in players) and member_clubs.exists()
    labels = (
        joined(_("Seat %(number)s") % {"number": at}, numbers.get(each.pk), with_clubs and each.home_club)
        for at, each in enumerate(players, 1)
    )
    return list(zip(labels, state.names, strict=True))
