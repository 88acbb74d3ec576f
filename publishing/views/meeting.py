"""The page from which a club prepares its annual meeting."""

from uuid import UUID

from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET

from clubs.access import SignedInRequest, abilities, fetch, has_role
from clubs.models import Club, Role
from publishing.links import LiveLinks
from publishing.selectors.meeting import AnnualReport, usual_year, years_of
from publishing.selectors.published import profile_of
from publishing.tables import main_table
from tournaments.limits import YEARS

WORK = "slow"


@never_cache
@require_GET
def report(request: SignedInRequest, pk: UUID) -> HttpResponse:
    found = _report(request, pk)
    tables = ((each, main_table(each, public=False)) for each in found.tables)
    context = {
        "club": found.club,
        "report": found,
        "year": found.year,
        "years": years_of(found.club),
        "tables": [(season, table) for season, table in tables if table.rows],
        "links": LiveLinks(profile_of(found.club)),
    }
    return render(request, "publishing/meeting.html", context | abilities(pk, request.user))


@require_GET
def report_pdf(request: SignedInRequest, pk: UUID) -> HttpResponse:
    from publishing.printing import annual_report_file  # reportlab is slow to load

    return annual_report_file(_report(request, pk))


def _report(request: SignedInRequest, pk: UUID) -> AnnualReport:
    club = fetch(Club, pk, request.user)
    year = request.GET.get("year") or str(usual_year(club))
    if year not in map(str, YEARS):
        raise Http404
    return AnnualReport(club, int(year), with_cash=has_role(pk, request.user, Role.TREASURER))
