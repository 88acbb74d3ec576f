"""A match and its report, as its host, its captains and the league's officer see them."""

from collections.abc import Iterator
from datetime import timedelta
from functools import partial
from typing import Any
from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_GET, require_POST

from clubs.access import abilities
from clubs.models import Player, Role
from core.links import with_qr_code
from core.pages import form_page, posted, refusal_as_message, save_and_redirect
from core.work import work
from scoring.access import TABLE_COOKIE
from scoring.lists import remembered
from scoring.models import Seat
from tournaments.events.selectors.series import Hall, TableView, hall_of
from tournaments.events.selectors.standings import Entrant
from tournaments.events.services.series import withdraw_series
from tournaments.federation.access import Visitor, remember, with_visitor
from tournaments.federation.views import link_context
from tournaments.leagues import access, forms
from tournaments.leagues.eligibility import candidates, objections, squad_of
from tournaments.leagues.reports import Report, report_of
from tournaments.leagues.selectors import last_line_up
from tournaments.leagues.services import hosting, squads
from tournaments.leagues.services.reports import STEPS
from tournaments.models import Entry, Event, Link, Table
from tournaments.printing import documents

WORK = "page"
# For each step of a report: the button, and the label of the text.
_WORDS: dict[str, tuple[Any, Any]] = {
    "submit": (_("Submit the report"), _("Remarks")),
    "reopen": (_("Reopen for a correction"), _("What is to be corrected?")),
    "sign": (_("Sign the report"), _("Remarks")),
    "protest": (_("Lodge a protest"), _("What do you object to?")),
    "approve": (_("Approve the report"), _("Your decision")),
    "unapprove": (_("Take the approval back"), _("Reason")),
}


@require_GET
@with_visitor
def match(request: HttpRequest, visitor: Visitor, pk: UUID) -> HttpResponse:
    match = access.match_to_read(visitor, pk)
    assert match.division
    report, viewer, league = report_of(match), abilities(match.club_id, request.user), match.division.league
    is_running = not (league.finished or report.is_annulled)
    is_host = is_running and bool(viewer["keeps_score"] or visitor.acting_as_host(match))
    sides = list(_sides(report, visitor))
    own = [side["team"] for side in sides if side["is_own"]]
    halls = [hall_of(series, report.standings) for series in report.standings.series]
    is_all_seated = len(halls) >= (match.series_planned or 1)
    is_all_entered = is_all_seated and not any(hall.missing for hall in halls)
    is_open = is_running and not (match.finished or report.submission)
    gives_link = report.host and is_running and (viewer["is_owner"] or report.host in own)
    context = viewer | {
        "match": match,
        "league": league,
        "report": report,
        "sides": sides,
        "own": own,
        "series": [(hall, _tables(hall, report)) for hall in halls],
        "not_lined_up": report.not_lined_up,
        "is_being_played": any(hall.missing for hall in halls),
        "is_played": (report.standings.lone_team and match.played_on <= timezone.localdate())
        or is_all_entered,
        "is_host": is_host,
        "is_running": is_running,
        "is_open": is_open,
        "next_series": None if is_all_seated and match.series_planned else len(halls) + 1,
        "codes": list(_table_codes(request, match)) if is_host and is_open else [],
        "decisions": match.decisions.select_related(
            "league_team", "event", "player", "author", "withdrawn_by"
        ),
        "gives_link": gives_link,
        "link": gives_link and link_context(request, match.links.filter(job=Link.Job.HOST).first()),
    }
    return render(request, "tournaments/league/match.html", context)


def _sides(report: Report, visitor: Visitor) -> Iterator[dict[str, Any]]:
    teams = {str(team.pk): team for team in report.teams}
    for row in report.standings.of_teams():
        if team := teams.get(row.line.who):
            yield {
                "team": team,
                "players": [each for each in row.members if each.is_playing],
                "is_own": bool(team.league_team and visitor.acting_for_team(team.league_team)),
                "signature": report.signatures.get(team.league_team_id),
                "protest": report.protests.get(team.league_team_id),
            }


def _tables(hall: Hall, report: Report) -> list[tuple[TableView, list[tuple[Entrant, str, int]]]]:
    """Returns each list with its seats: the player, the team and the total."""
    teams: dict[UUID | None, str] = {team.pk: team.name for team in report.teams}
    seats = Seat.objects.filter(sheet__table__series=hall.series).values_list("sheet", "player", "total")
    totals = {(sheet, player): total for sheet, player, total in seats}
    return [
        (
            each,
            [
                (who, teams.get(who.team, ""), totals.get((each.table.sheet_id, who.player), 0))
                for who in each.players
            ],
        )
        for each in hall.tables
    ]


def _table_codes(request: HttpRequest, match: Event) -> Iterator[tuple[Table, dict[str, object]]]:
    tables = Table.objects.filter(series__event=match, sheet__finished=False).exclude(sheet__table_code=None)
    for table in tables.select_related("series", "sheet").order_by("series__number", "number"):
        yield table, with_qr_code(request, reverse("sit_down", args=[table.sheet.table_code]))


@with_visitor
def line_up(request: HttpRequest, visitor: Visitor, pk: UUID) -> HttpResponse:
    team, author = access.own_team(visitor, pk, Role.SCOREKEEPER)
    if (own := team.league_team) is None:
        raise Http404
    named = [
        each.player for each in team.members.filter(status=Entry.Status.PLAYING).select_related("player")
    ]
    squad = squad_of(own) or candidates(own)
    offered = Player.objects.filter(pk__in=[each.pk for each in (*squad, *named)])
    warnings = objections(team, list(offered))
    ticked = named or [each for each in last_line_up(team) if each not in warnings]
    everyone = (
        team.event.club.players.filter(active=True) if visitor.has_role(team.club_id, Role.OWNER) else None
    )
    form = forms.LineUpForm(posted(request), offered, warnings, everyone, initial={"players": ticked})

    def save() -> HttpResponse:
        squads.name_line_up(team, form.chosen, author=author, reason=form.cleaned_data.get("reason", ""))
        return redirect("match", team.event_id)

    context = {
        "team": team,
        "match": team.event,
        "offered": offered,
        "following": team.event.series.count() + 1,
    }
    return form_page(request, "tournaments/league/line_up.html", form, save, **context)


@with_visitor
def details(request: HttpRequest, visitor: Visitor, pk: UUID) -> HttpResponse:
    match, author = access.hosted_match(visitor, pk)
    form = forms.MatchForm(posted(request), match, as_officer=visitor.has_role(match.club_id, Role.OWNER))
    save = save_and_redirect(form, partial(hosting.change_match, match, author=author), "match", pk)
    return form_page(request, "tournaments/league/match_form.html", form, save, match=match)


@require_POST
@with_visitor
def hosts_link(request: HttpRequest, visitor: Visitor, pk: UUID) -> HttpResponse:
    """The hosting team's captain holds the link from now on."""
    (match, author), response = access.home_match(visitor, pk), redirect("match", pk)
    with refusal_as_message(request):
        link = hosting.hosts_link(match, author=author)[0]
        if not visitor.has_role(match.club_id, Role.SCOREKEEPER):
            remember(link, request, response)
    return response


@require_POST
@with_visitor
def seat(request: HttpRequest, visitor: Visitor, pk: UUID) -> HttpResponse:
    (match, author), form = access.hosted_match(visitor, pk), forms.SeriesNumberForm(request.POST)
    if form.is_valid():
        with refusal_as_message(request):
            hosting.seat_next(match, author=author, **form.cleaned_data)
    return redirect("match", pk)


@require_POST
@with_visitor
def take_back(request: HttpRequest, visitor: Visitor, pk: UUID, number: int) -> HttpResponse:
    match, author = access.hosted_match(visitor, pk)
    with refusal_as_message(request):
        withdraw_series(get_object_or_404(match.series.all(), number=number), author=author)
    return redirect("match", pk)


@work("slow")
@require_GET
@with_visitor
def document(request: HttpRequest, visitor: Visitor, pk: UUID, what: str) -> HttpResponse:
    return documents.of_event(request, access.hosted_match(visitor, pk)[0], what, access.AS_THE_DESK)


@require_GET
@with_visitor
def open_list(request: HttpRequest, visitor: Visitor, pk: UUID) -> HttpResponse:
    """Leads to a list's pages, which take a link's code in the place of the table's."""
    table = get_object_or_404(Table, sheet=pk)
    match = access.match_to_read(visitor, table.series.event_id)
    totals = f"{reverse('totals', args=[pk])}?next={reverse('match', args=[match.pk])}"
    response = redirect(totals if "totals" in request.GET else table.sheet)
    author = visitor.acting_as_host(match) or access.as_captain(visitor, match)
    if link := next((each for each in visitor.links if each.author == author), None):
        scope = {"path": table.sheet.get_absolute_url(), "max_age": timedelta(days=7)}
        remembered.set_cookie(request, response, TABLE_COOKIE, link.code, **scope)
    return response


@with_visitor
def report_step(request: HttpRequest, visitor: Visitor, pk: UUID, name: str) -> HttpResponse:
    """Each step has a page, and the match's page sends the simple ones with one tap."""
    match, subject, author = access.report_step(visitor, pk, name)
    report, (button, label) = report_of(match), _WORDS[name]
    form = forms.ReportForm(posted(request), label, report.figures)
    save = save_and_redirect(form, partial(STEPS[name], subject, author=author), "match", match.pk)
    return form_page(
        request, "tournaments/league/report_step.html", form, save, match=match, report=report, button=button
    )
