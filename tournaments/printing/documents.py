"""Which PDFs there are, and who gets what in them."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.utils.translation import gettext as _

from clubs.links import shareable
from scoring.models import Sheet
from scoring.state import load
from tournaments.forms.desk import PrintForm
from tournaments.models import Event, League, Season, Series, Table
from tournaments.selectors import seasons
from tournaments.selectors.leagues import division_tables
from tournaments.selectors.series import hall_of
from tournaments.selectors.standings import standings_of

if TYPE_CHECKING:
    from reportlab.platypus import Flowable

# Whether each is for the desk alone. A list's QR code lets its holder write.
EVENT_DOCUMENTS = {"lists": True, "cards": True, "certificates": True, "seating": False, "standings": False}


def of_event(request: HttpRequest, event: Event, what: str, viewer: Mapping[str, bool]) -> HttpResponse:
    from tournaments.printing import cards, tables

    form = PrintForm(request.GET)
    if (
        what not in EVENT_DOCUMENTS
        or not form.is_valid()
        or (EVENT_DOCUMENTS[what] and not viewer["is_member"])
    ):
        raise Http404
    if EVENT_DOCUMENTS[what] and not viewer["keeps_score"]:
        raise PermissionDenied(_("This document is for the desk."))
    standings, asked = standings_of(event, public=not viewer["is_member"]), form.cleaned_data

    def series() -> Series:
        return get_object_or_404(event.series.all(), number=asked["series"] or len(standings.series))

    match what:
        case "lists":
            numbers = {each.player: each.number for each in standings.entrants.values()}
            laid = series().tables.select_related("sheet").order_by("number", "part")
            story = [
                part
                for table in laid
                for part in _list(request, table.sheet, table, numbers, blank=asked["blank"])
            ]
        case "cards":
            url = shareable(request, event.get_absolute_url()) if event.public else ""
            story = cards.start_cards(standings, [hall_of(each, standings) for each in standings.series], url)
        case "certificates":
            story = cards.certificates(standings, asked["best"] or 3)
        case "seating":
            story = tables.seating(hall_of(series(), standings))
        case _:
            story = tables.event_standings(standings, with_reasons=viewer["is_member"])
    return _file(event.name, story, what, stamped=not EVENT_DOCUMENTS[what])


def of_sheet(request: HttpRequest, sheet: Sheet, viewer: Mapping[str, bool]) -> HttpResponse:
    table = Table.objects.filter(sheet=sheet).first()
    numbers = (
        dict(table.series.event.entries.filter(player__seats__sheet=sheet).values_list("player", "number"))
        if table
        else {}
    )
    return _file(
        str(table or sheet),
        _list(request, sheet, table, numbers, with_code=viewer["keeps_score"]),
        stamped=False,
    )


def of_season(season: Season, *, public: bool) -> HttpResponse:
    from tournaments.printing.tables import season_table

    return _file(season.name, season_table(season, seasons.standings(season), public=public))


def of_league(league: League, *, public: bool = False) -> HttpResponse:
    from tournaments.printing.tables import league_tables

    return _file(league.name, league_tables(league, division_tables(league, public=public)))


def _list(
    request: HttpRequest,
    sheet: Sheet,
    table: Table | None,
    numbers: Mapping,
    *,
    blank: bool = False,
    with_code: bool = True,
) -> list["Flowable"]:
    from reportlab.platypus import PageBreak

    from tournaments.printing.lists import score_list

    state, has_code = load(sheet), with_code and sheet.table_code and not sheet.counts
    return [
        *score_list(
            state,
            title=str(table or sheet.get_game_display()),
            about=str(table.series.event if table else sheet.club),
            numbers=[numbers.get(seat.player_id) for seat in state.seats],
            url=shareable(request, reverse("sit_down", args=[sheet.table_code])) if has_code else "",
            blank=blank,
        ),
        PageBreak(),
    ]


def _file(title: str, story: list["Flowable"], kind: str = "", *, stamped: bool = True) -> HttpResponse:
    from tournaments.printing.paper import Heading, pdf

    content = pdf(title, story or [Heading(title, _("There is nothing to print yet."))], stamped=stamped)
    name = f"{slugify(f'{title} {kind}', allow_unicode=True) or 'stammtisch'}.pdf"
    headers = {"Content-Disposition": content_disposition_header(False, name), "Cache-Control": "no-store"}
    return HttpResponse(content, content_type="application/pdf", headers=headers)
