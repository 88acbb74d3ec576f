"""The steps of a match's report. `figures` is the result that the author saw, and must still be current."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from clubs.access import has_role
from clubs.models import Role, User
from core.errors import Conflict, Refused
from scoring.models import Sheet
from scoring.services.journal import locked
from scoring.services.sheets import reopen_sheet, sign_sheet
from scoring.services.totals import confirm_sheet
from tournaments.common.locks import lock_unfinished
from tournaments.events.services.events import finish_event, reopen_event
from tournaments.events.services.lock import event_lock
from tournaments.leagues.reports import Report, report_of
from tournaments.leagues.services.hosting import no_host
from tournaments.models import Event, ReportLine, Team

Kind = ReportLine.Kind


def submit(match: Event, *, author: User, text: str = "", figures: str = "") -> None:
    """Confirms what the tables have entered, finishes the match, and locks its lists."""
    with _report(match, figures) as report:
        if report.submission:
            return
        standings = report.standings
        if 0 < len(standings.series) < (match.series_planned or 0) and not text:
            raise Refused("invalid", "text", _("Not all series have been played. Please say why."))
        if standings.lone_team and match.played_on > timezone.localdate():
            raise Conflict(
                "no_series", "event", _("The other teams can still come until the day of the match.")
            )
        _lock_lists(match, author)
        _add(report, Kind.SUBMITTED, author, text)


def reopen(match: Event, *, author: User, text: str = "", figures: str = "") -> None:
    """Unlocks the lists. The signatures lapse, and after an approval only an owner may do it."""
    with _report(match, figures) as report:
        if not report.submission:
            return
        if report.is_approved and not has_role(match.club_id, author, Role.OWNER):
            raise _approved()
        if not text:
            raise Refused("invalid", "text", _("Please say what is to be corrected."))
        reopen_event(match)
        for sheet in _lists(match).exclude(signed_by=""):
            reopen_sheet(sheet, author=author)
        _add(report, Kind.REOPENED, author, text)


def sign(team: Team, *, author: User, text: str = "", figures: str = "") -> None:
    """Signing withdraws the team's protest."""
    with _report(team.event, figures) as report:
        if team.league_team_id not in report.signatures:
            _check_takes_answers(report)
            _add(report, Kind.SIGNED, author, text, team)


def protest(team: Team, *, author: User, text: str = "", figures: str = "") -> None:
    """A protest takes the place of the team's signature."""
    with _report(team.event, figures) as report:
        _check_takes_answers(report)
        if not report.takes_protests and report.last_day_to_protest:
            message = _("Protests closed on %(day)s.") % {"day": date_format(report.last_day_to_protest)}
            raise Conflict("protests_closed", "text", message)
        if not text:
            raise Refused("invalid", "text", _("Please say what you object to."))
        earlier = report.protests.get(team.league_team_id)
        if not (earlier and earlier.text == text):
            _add(report, Kind.PROTESTED, author, text, team)


def approve(match: Event, *, author: User, text: str = "", figures: str = "") -> None:
    """Makes the result final, with or without the host's submission, and settles the protests."""
    with _report(match, figures) as report:
        if report.is_approved:
            return
        if report.protests and not text:
            raise Refused("invalid", "text", _("There is a protest. Please say how you have decided it."))
        _lock_lists(match, author)
        if not report.submission:
            _add(report, Kind.SUBMITTED, author, "")
        _add(report, Kind.APPROVED, author, text)


def unapprove(match: Event, *, author: User, text: str = "", figures: str = "") -> None:
    """Takes an approval back. Signatures and protests stand as they did before."""
    with _report(match, figures) as report:
        if report.is_approved:
            _add(report, Kind.UNAPPROVED, author, text)


STEPS: dict[str, Callable[..., None]] = {
    each.__name__: each for each in (submit, reopen, sign, protest, approve, unapprove)
}


@contextmanager
def _report(match: Event, figures: str) -> Iterator[Report]:
    assert match.division
    with transaction.atomic():
        lock_unfinished(match.division.league)
        with event_lock(match, even_if_finished=True):
            for sheet in _lists(match):  # or a table could change its list after the figures were compared
                locked(sheet)
            if (report := report_of(match)).host is None:
                raise no_host()
            if report.is_annulled:
                raise Conflict("annulled", "event", _("This match is annulled."))
            if figures not in ("", report.figures):
                raise Conflict(
                    "stale_version", "figures", _("The result has changed. Please look at it again.")
                )
            yield report


def _lists(match: Event) -> QuerySet[Sheet]:
    return Sheet.objects.filter(table__series__event=match).order_by("pk")


def _lock_lists(match: Event, author: User) -> None:
    for sheet in _lists(match).filter(finished=True, pending=True):
        confirm_sheet(sheet, author=author)
    finish_event(match)
    for sheet in _lists(match):
        sign_sheet(sheet, author=author, signed_by=str(author))


def _check_takes_answers(report: Report) -> None:
    if not report.submission:
        raise Conflict("no_report", "event", _("The host has not submitted the report yet."))
    if report.is_approved:
        raise _approved()


def _approved() -> Conflict:
    return Conflict(
        "approved", "event", _("The report is approved. Only the league’s officer can change that.")
    )


def _add(report: Report, kind: str, author: User, text: str, team: Team | None = None) -> None:
    lines = report.standings.event.report_lines
    own = team.league_team if team else None
    lines.create(
        number=lines.count() + 1, kind=kind, league_team=own, text=text, figures=report.figures, author=author
    )
