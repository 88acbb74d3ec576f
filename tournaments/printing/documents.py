"""Which PDFs there are, and who gets what in them."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import TYPE_CHECKING

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils.translation import gettext as _

from clubs.access import check_role
from clubs.models import Club, Role
from core.bulk import batches
from core.links import reachable
from core.pages import named_file
from scoring.models import Sheet
from scoring.selectors import load
from tournaments.cash.report import CashReport
from tournaments.common.copies import cached_if_public
from tournaments.events.forms.desk import PrintForm
from tournaments.events.selectors.series import hall_of
from tournaments.events.selectors.standings import standings_of
from tournaments.leagues.selectors import division_tables
from tournaments.models import Entry, Event, League, Season, Series, Table
from tournaments.seasons.selectors import seasons
from tournaments.seasons.selectors.attendance import attendance
from tournaments.seasons.selectors.grid import SeasonGrid
from tournaments.seasons.wording import describe_attendance

if TYPE_CHECKING:
    from reportlab.platypus import Flowable

# Whether each is for the desk alone. A list's QR code lets its holder write.
EVENT_DOCUMENTS = {"lists": True, "cards": True, "certificates": True, "seating": False, "standings": False}
# The role that each needs, beside the table itself. One without a role is published with its season.
SEASON_DOCUMENTS = {"grid": None, "attendance": Role.MEMBER, "certificates": Role.SCOREKEEPER}
_TABLES_AT_A_TIME = 50


def of_event(request: HttpRequest, event: Event, what: str, viewer: Mapping[str, bool]) -> HttpResponse:
    form = PrintForm(request.GET)
    if (
        what not in EVENT_DOCUMENTS
        or not form.is_valid()
        or (EVENT_DOCUMENTS[what] and not viewer["is_member"])
    ):
        raise Http404
    if EVENT_DOCUMENTS[what] and not viewer["keeps_score"]:
        raise PermissionDenied(_("This document is for the desk."))
    asked, public, series = form.cleaned_data, not viewer["is_member"], None
    if what in ("lists", "seating"):
        series = get_object_or_404(event.series.all(), number=asked["series"] or event.series.count())

    def story() -> Iterable["Flowable"]:
        from tournaments.printing import cards
        from tournaments.printing.standings import event_standings, seating

        if series and what == "lists":
            return _lists(request, series, blank=asked["blank"])
        standings = standings_of(event, public=public)
        if series:
            return seating(hall_of(series, standings))
        if what == "standings":
            return event_standings(standings)
        if what == "certificates":
            return cards.certificates(standings, asked["best"] or 3) or _no_certificates(event)
        url = reachable(request, event.get_absolute_url()) if event.public else None
        return cards.start_cards(
            standings, (hall_of(each, standings) for each in standings.series), url or ""
        )

    if EVENT_DOCUMENTS[what]:
        return _file(event.name, _pdf(event.name, story(), stamped=False), what)
    return _cached_pdf(event, story, public, what, series and series.pk)


def of_sheet(request: HttpRequest, sheet: Sheet, viewer: Mapping[str, bool]) -> HttpResponse:
    table = Table.objects.filter(sheet=sheet).first()
    story = _list(request, sheet, table, with_code=viewer["keeps_score"])
    return _file(title := str(table or sheet), _pdf(title, story, stamped=False))


def of_season(season: Season, *, public: bool) -> HttpResponse:
    from tournaments.printing.standings import season_table

    return _cached_pdf(season, lambda: season_table(season, seasons.standings(season), public=public), public)


def of_season_part(request: HttpRequest, season: Season, what: str, role: Role | None) -> HttpResponse:
    from tournaments.printing.paper import Heading
    from tournaments.printing.seasons import attendance_table, grid_pages, season_certificates

    form, public = PrintForm(request.GET), role is None
    if not form.is_valid():
        raise Http404
    if need := SEASON_DOCUMENTS[what]:
        check_role(role, need)

    def story() -> Iterable["Flowable"]:
        if what == "grid":
            grid = SeasonGrid(seasons.standings(season))
            return grid_pages(season, grid, public=public) if grid.rows else []
        if what == "certificates":
            return season_certificates(season, form.cleaned_data["best"] or 3) or _no_certificates(season)
        found = attendance(season.club, seasons.sheets_of(season))
        title = f"{season.source or season}: {_('Attendance')}"
        return [Heading(title, season.club.name, describe_attendance(found)), attendance_table(found)]

    def make() -> bytes:
        return _pdf(season.name, story(), stamped=what != "certificates", landscape=what == "grid")

    return _file(season.name, cached_if_public(season, ["pdf", what], make, public=public), what)


def of_league(league: League, *, public: bool = False) -> HttpResponse:
    from tournaments.printing.standings import league_tables

    return _cached_pdf(league, lambda: league_tables(league, division_tables(league, public=public)), public)


def of_cash_year(club: Club, year: int) -> HttpResponse:
    from tournaments.printing.cash_report import for_auditors

    title = f"{club} " + _("Cash report %(year)s") % {"year": year}
    return _file(title, _pdf(title, for_auditors(CashReport(club, year))))


def _lists(request: HttpRequest, series: Series, *, blank: bool) -> Iterator["Flowable"]:
    for ids in batches(series.tables.values_list("pk", flat=True), _TABLES_AT_A_TIME):
        for table in series.tables.filter(pk__in=ids).select_related("sheet"):
            yield from _list(request, table.sheet, table, blank=blank)


def _list(
    request: HttpRequest, sheet: Sheet, table: Table | None, *, blank: bool = False, with_code: bool = True
) -> Iterator["Flowable"]:
    from reportlab.platypus import PageBreak

    from tournaments.printing.score_lists import score_list

    state, has_code = load(sheet), with_code and sheet.table_code and not sheet.counts
    players = [seat.player_id for seat in state.seats]
    entries = table.series.event.entries.filter(player__in=players) if table else Entry.objects.none()
    numbers = dict(entries.order_by().values_list("player", "number"))
    yield from score_list(
        state,
        title=str(table or sheet.get_game_display()),
        about=str(table.series.event if table else sheet.club),
        numbers=[numbers.get(player) for player in players],
        url=reachable(request, reverse("sit_down", args=[sheet.table_code])) if has_code else None,
        blank=blank,
    )
    yield PageBreak()


def _no_certificates(title: object) -> list["Flowable"]:
    from tournaments.printing.paper import Heading

    return [Heading(title, _("There is nothing to print yet."), _("A certificate needs a final rank."))]


def _cached_pdf(
    thing: Event | Season | League,
    story: Callable[[], Iterable["Flowable"]],
    public: bool,
    kind: str = "",
    part: object = None,
) -> HttpResponse:
    content = cached_if_public(thing, ["pdf", kind, part], lambda: _pdf(thing.name, story()), public=public)
    return _file(thing.name, content, kind)


def _pdf(title: str, story: Iterable["Flowable"], **layout: bool) -> bytes:
    from tournaments.printing.paper import Heading, pdf

    return pdf(title, story or [Heading(title, _("There is nothing to print yet."))], **layout)


def _file(title: str, content: bytes, kind: str = "") -> HttpResponse:
    return named_file(content, f"{title} {kind}", "pdf", "application/pdf")
