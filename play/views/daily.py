"""The Daily: starting it, its leaderboards, and one's own results."""

from datetime import date
from typing import Any

from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from clubs.access import clubs_of
from clubs.models import Club, User
from core.links import shareable
from core.pages import form_page, open_to_anyone, posted
from play import daily, visitors
from play.forms import NicknameForm
from play.games import ONLINE_GAMES
from play.models import Attempt, Profile
from play.services import profiles, tables
from play.views.lobby import refusal_as_page
from play.wording import outcome_text

WORK = "play"
HISTORY = 31
COMMONEST = 5
SQUARES = {1: "🟩", 0: "⬜", -1: "🟥"}


@open_to_anyone
@require_POST
@refusal_as_page
def start(request: HttpRequest, game: str) -> HttpResponse:
    """Once it is played, the button leads to the results, and only `again` deals anew."""
    club = daily.chosen_club(request.user, request.GET.get("club"))
    profile = visitors.ensure_profile(request)
    played = daily.finished_by(profile, game).filter(day=timezone.localdate(), club=club)
    if "again" not in request.POST and played:
        return redirect(_page(game, club and club.pk))
    return redirect(tables.open_daily(profile, game=game, pace=profile.pace, club=club)[0].table)


@open_to_anyone
def results(request: HttpRequest, game: str) -> HttpResponse:
    profile, today, asked = visitors.find_profile(request), timezone.localdate(), request.GET.get("club")
    if asked not in (None, "", daily.EVERYONE) and not request.user.is_authenticated:
        return redirect_to_login(request.get_full_path())
    club = daily.chosen_club(request.user, asked)
    try:
        day = date.fromisoformat(request.GET.get("day") or today.isoformat())
    except ValueError:
        raise Http404 from None
    form = NicknameForm(posted(request))

    def save() -> HttpResponse:
        profiles.rename(visitors.ensure_profile(request), **form.cleaned_data)
        return redirect(request.get_full_path())

    context = {
        "game": game,
        "online_game": ONLINE_GAMES[game],
        "day": day,
        "is_today": day == today,
        "profile": profile,
        "boards": _boards(game, day, profile, club),
        "daily_of": club,
        "clubs": clubs_of(request.user) if isinstance(request.user, User) else [],
        "deadline": daily.deadline(today),
    }
    if profile:
        attempt = profile.attempts.filter(game=game, day=day, club=club).first()
        context |= {
            "attempt": attempt,
            "is_late": attempt and daily.is_late(attempt),
            "streak": daily.streak(profile, game),
            "history": daily.finished_by(profile, game).select_related("club")[:HISTORY],
        }
        if attempt and attempt.finished:
            context |= {"deals": _deals(attempt), "share": _share(request, attempt)}
        elif attempt and not daily.is_late(attempt):
            context["deadline"] = daily.deadline(day)
    return form_page(request, "play/daily.html", form, save, **context)


def _page(game: str, club: object) -> str:
    return reverse("play_daily", args=[game], query={"club": str(club or daily.EVERYONE)})


def _boards(game: str, day: date, profile: Profile | None, club: Club | None) -> list[dict[str, Any]]:
    return [
        {
            "period": date_format(day, "YEAR_MONTH_FORMAT" if month else "MONTH_DAY_FORMAT"),
            "month": month,
            "rows": daily.leaderboard(game, day, profile, month=month, club=club),
        }
        for month in (False, True)
    ]


def _deals(attempt: Attempt) -> list[dict[str, Any]]:
    return [
        {
            "verdict": own.verdict,
            "own": outcome_text(own),
            "others": [
                (outcome_text(outcome), round(100 * times / others.total()))
                for outcome, times in others.most_common(COMMONEST)
            ],
        }
        for own, others in zip(daily.outcomes(attempt), daily.others(attempt), strict=True)
    ]


def _share(request: HttpRequest, attempt: Attempt) -> str:
    """The result as text to share. It names no game and no card, so it spoils nothing for a friend."""
    title = _("%(game)s Daily, %(day)s") % {
        "game": attempt.get_game_display(),
        "day": date_format(attempt.day),
    }
    points = ngettext("%(count)s point", "%(count)s points", abs(attempt.score)) % {"count": attempt.score}
    squares = "".join(SQUARES[outcome.verdict] for outcome in daily.outcomes(attempt))
    return f"{title}: {points}\n{squares}\n{shareable(request, _page(attempt.game, attempt.club_id))}"
