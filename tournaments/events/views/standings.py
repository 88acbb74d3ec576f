"""What the hall and the public see of an event: standings, seating, and both on a projector."""

from collections.abc import Sequence
from functools import partial
from math import ceil
from typing import Any
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import get_language

from core.models import NAME_LENGTH
from core.names import name_filter, tidy
from core.pages import page_of
from scoring.games import describe_rules, rules_of
from tournaments.common.page_cache import kept_across_versions, once_per_version, shared_page_cache
from tournaments.common.views import Viewer, open_if_public
from tournaments.events.columns import columns_of, deciding_ranking
from tournaments.events.selectors.knockout import still_in
from tournaments.events.selectors.series import hall_of
from tournaments.events.selectors.standings import Placed, Rows, Standings, standings_of
from tournaments.events.views.rows import row_id, seat_rows, table_rows
from tournaments.events.wording import describe_findings, footnotes
from tournaments.games import GAMES
from tournaments.models import DrawRecord, Event, Series

WORK = "page"
ROWS_A_PAGE = 200  # a phone fetches its page again after every change
_ROWS_A_BLOCK = 13  # on the projector


@open_if_public(Event)
@shared_page_cache
def standings(request: HttpRequest, event: Event, viewer: Viewer, version: str) -> HttpResponse:
    table, wanted = _standings_for(request, event, viewer), request.GET.get("ranking")
    usual = "team" if event.by_match_points and wanted is None else None
    ranking = next((each for each in table.rankings if str(each.pk) == wanted or each.kind == usual), None)
    rows = once_per_version(request, ("rows", viewer["is_member"], ranking), lambda: table.side(ranking))
    if request.GET.get("find", "").strip():
        return _find(request, event, viewer, rows)
    page = page_of(request, rows, ROWS_A_PAGE)
    notes = partial(footnotes, table, with_reasons=viewer["is_member"])
    columns = columns_of(table, by_match_points=bool(ranking and ranking == deciding_ranking(table)))
    context = {
        "version": version,
        "standings": table,
        "ranking": ranking,
        "page": page,
        "rows": table_rows(
            table,
            page,
            columns,
            qualifiers=None if ranking else event.qualifiers,
            through=still_in(table),
            with_ids=page.has_other_pages(),
        ),
        "columns": columns,
        "rules": describe_rules(rules_of(event)),
        "ranking_note": GAMES[event.game].ranking_note(rules_of(event)),
        "footnotes": kept_across_versions(
            request, ("notes", viewer["is_member"], get_language()), event.version, notes
        ),
    }
    return _render(request, event, viewer, "standings", "tournaments/event/standings.html", context)


@open_if_public(Event)
@shared_page_cache
def seating(
    request: HttpRequest, event: Event, viewer: Viewer, version: str, number: int | None = None
) -> HttpResponse:
    """Shows the latest series, unless a number is given."""
    table = _standings_for(request, event, viewer)
    series = (
        get_object_or_404(event.series.all(), number=number) if number is not None else event.series.last()
    )
    hall = series and hall_of(series, table)
    context = {
        "version": version,
        "standings": table,
        "hall": hall,
        "findings": hall and describe_findings(hall.findings, table.entrants),
    }
    return _render(request, event, viewer, "seating", "tournaments/event/seating.html", context)


@open_if_public(Event)
def draw_file(request: HttpRequest, event: Event, viewer: Viewer, number: int) -> HttpResponse:
    record = get_object_or_404(DrawRecord, series__event=event, series__number=number)
    return JsonResponse(
        record.as_file(), headers={"Content-Disposition": f'attachment; filename="draw-{number}.json"'}
    )


@open_if_public(Event)
@shared_page_cache
def projector(request: HttpRequest, event: Event, viewer: Viewer, version: str) -> HttpResponse:
    """Shows the seats by name until the series is under way, and then the standings."""
    table = _standings_for(request, event, viewer)
    series, show = table.series[-1] if table.series else None, request.GET.get("show")
    # Reading a hall of 1,000 tables takes longer than all the rest, and one that is under way stays so.
    under_way = kept_across_versions(request, "under way", event.version, set[Series])
    hall = series and (show == "seats" or not (show or series in under_way)) and hall_of(series, table)
    if hall and hall.under_way:
        under_way.add(hall.series)
    seats = hall and (show == "seats" or not hall.under_way)
    if hall and seats:
        blocks = [seat_rows(block) for block in _in_blocks(hall.by_name)]
    else:
        by_teams = event.by_match_points and bool(table.of_teams())
        placed = _in_blocks(table.of_teams() if by_teams else table.overall)
        through, columns = still_in(table), columns_of(table, by_match_points=by_teams)
        blocks = [table_rows(table, block, columns, through=through, brief=True) for block in placed]
    context = {"event": event, "version": version, "standings": table, "series": series, "blocks": blocks}
    context |= {"seats": seats, "is_running": series and series.tables.filter(sheet__finished=False).exists()}
    return render(request, "tournaments/event/projector.html", context)


def _render(
    request: HttpRequest, event: Event, viewer: Viewer, tab: str, template: str, context: dict[str, Any]
) -> HttpResponse:
    tabs = {"event": event, "club": event.club if viewer["is_member"] else None, "tab": tab, **viewer}
    return render(request, template, tabs | context)


def _standings_for(request: HttpRequest, event: Event, viewer: Viewer) -> Standings:
    public = not viewer["is_member"]
    rows = kept_across_versions(request, "rows", event.version, Rows)
    return once_per_version(
        request, ("standings", public), lambda: standings_of(event, public=public, rows=rows)
    )


def _find(request: HttpRequest, event: Event, viewer: Viewer, rows: Sequence[Placed]) -> HttpResponse:
    """Leads to the page with that name or start number, or asks who is meant."""
    typed = tidy(request.GET["find"])[:NAME_LENGTH]
    everyone = [(at, player) for at, row in enumerate(rows) for player in row.members]
    is_named = name_filter(typed)
    found = [each for each in everyone if str(each[1].number) == typed]
    found = found or [each for each in everyone if is_named(each[1].name)]
    if len(found) == 1:
        at, query = found[0][0], request.GET.dict()
        kept = {"ranking": query["ranking"]} if "ranking" in query else {}
        address = f"{request.path}?{urlencode(kept | {'page': at // ROWS_A_PAGE + 1})}"
        return redirect(f"{address}#{row_id(rows[at])}")
    context = {"typed": typed, "found": [player for _at, player in found[:ROWS_A_PAGE]]}
    return _render(request, event, viewer, "standings", "tournaments/event/find.html", context)


def _in_blocks(rows: Sequence[Any]) -> list[Sequence[Any]]:
    """Splits the rows into even blocks: 14 names are 7 and 7."""
    size = ceil(len(rows) / ceil(len(rows) / _ROWS_A_BLOCK)) if rows else 1
    return [rows[at : at + size] for at in range(0, len(rows), size)]
