"""Which PDFs there are, and who gets what in them."""

from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from clubs.access import check_role
from clubs.models import Club, Role
from core.links import reachable
from scoring.models import Sheet
from tournaments.cash.report import CashReport
from tournaments.common.copies import cached_if_public
from tournaments.events.forms.desk import PrintForm
from tournaments.events.selectors.standings import standings_of
from tournaments.models import Event, League, Season, Table

if TYPE_CHECKING:
    from reportlab.platypus import Flowable

# Whether each is for the desk alone. A list's QR code lets its holder write.
EVENT_DOCUMENTS = {"lists": True, "cards": True, "certificates": True, "seating": False, "standings": False}
# The role that each needs, beside the table itself. One without a role is published with its season.
SEASON_DOCUMENTS = {"grid": None, "attendance": Role.MEMBER, "certificates": Role.SCOREKEEPER}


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
        from tournaments.printing import cards, score_lists
        from tournaments.printing.standings import event_standings, seating

        if series and what == "lists":
            return score_lists.of_series(request, series, blank=asked["blank"])
        standings = standings_of(event, public=public)
        if series:
            return seating(series, standings)
        if what == "standings":
            return event_standings(standings)
        if what == "certificates":
            return cards.certificates(standings, asked["best"] or 3)
        url = reachable(request, event.get_absolute_url()) if event.public else None
        return cards.start_cards(standings, url or "")

    return _cached_pdf(event, story, public, what, series and series.pk, stamped=not EVENT_DOCUMENTS[what])


def of_sheet(request: HttpRequest, sheet: Sheet, viewer: Mapping[str, bool]) -> HttpResponse:
    from tournaments.printing import paper, score_lists

    table = Table.objects.filter(sheet=sheet).first()
    story = score_lists.of_sheet(request, sheet, table, with_code=viewer["keeps_score"])
    title = str(table or sheet)
    return paper.pdf_file(title, paper.pdf(title, story, stamped=False))


def of_season(season: Season, *, public: bool) -> HttpResponse:
    from tournaments.printing.seasons import table_pages

    return _cached_pdf(season, lambda: table_pages(season, public=public), public)


def of_season_part(request: HttpRequest, season: Season, what: str, role: Role | None) -> HttpResponse:
    from tournaments.printing.seasons import attendance_pages, grid_pages, season_certificates

    form, public = PrintForm(request.GET), role is None
    if not form.is_valid():
        raise Http404
    if need := SEASON_DOCUMENTS[what]:
        check_role(role, need)
    story = {
        "grid": lambda: grid_pages(season, public=public),
        "attendance": lambda: attendance_pages(season),
        "certificates": lambda: season_certificates(season, form.cleaned_data["best"] or 3),
    }[what]
    return _cached_pdf(season, story, public, what, stamped=what != "certificates", landscape=what == "grid")


def of_league(league: League, *, public: bool = False) -> HttpResponse:
    from tournaments.printing.standings import league_tables

    return _cached_pdf(league, lambda: league_tables(league, public=public), public)


def of_cash_year(club: Club, year: int) -> HttpResponse:
    from tournaments.printing import cash_report, paper

    title = f"{club} " + _("Cash report %(year)s") % {"year": year}
    return paper.pdf_file(title, paper.pdf(title, cash_report.for_auditors(CashReport(club, year))))


def _cached_pdf(
    thing: Event | Season | League,
    story: Callable[[], Iterable["Flowable"]],
    public: bool,
    kind: str = "",
    part: object = None,
    **layout: bool,
) -> HttpResponse:
    from tournaments.printing.paper import pdf, pdf_file

    key = ["pdf", kind, part]
    content = cached_if_public(thing, key, lambda: pdf(thing.name, story(), **layout), public=public)
    return pdf_file(f"{thing.name} {kind}", content)
