"""The coach's start page, and the reviews of deals, matches and records."""

from typing import Any
from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET, require_POST

from coach import selectors
from coach.board import board, chart, tricks
from coach.forms import NumberForm, RecordForm, SeatForm
from coach.limits import asker_of
from coach.models import Review
from coach.services import jobs, reviews
from coach.walkthrough import Walkthrough
from core.links import with_qr_code
from core.pages import form_page, open_to_anyone, posted, refusal_as_message
from play import visitors
from play.card_faces import face
from play.match import Match
from play.selectors import chairs_of
from play.services import presence

WORK = "analysis"
RECENT = 8


@open_to_anyone
@require_GET
def home(request: HttpRequest) -> HttpResponse:
    profile = visitors.find_profile(request)
    played = chairs_of(profile).filter(table__played__isnull=False, table__review_url="").distinct()
    context = {
        "profile": profile,
        "fan": [face(card) for card in ("CJ", "HJ", "HA", "HT")],
        "chairs": played.order_by("-table__changed")[:RECENT],
        "records": selectors.records_of(profile).defer("result")[:RECENT],
        "score": selectors.puzzle_score(profile),
        "rating": selectors.puzzle_rating(profile),
    }
    return render(request, "coach/home.html", context)


@open_to_anyone
def record(request: HttpRequest) -> HttpResponse:
    form = RecordForm(posted(request))

    def save() -> HttpResponse:
        profile = visitors.ensure_profile(request)
        return redirect(reviews.review_record(profile, asker=asker_of(request), **form.cleaned_data)[0])

    return form_page(request, "coach/record.html", form, save)


@visitors.with_seat
def whole_match(request: HttpRequest, match: Match, seat: int) -> HttpResponse:
    """A POST asks for the review of one deal, or without a number of them all."""
    match = presence.record_visit(match, seat)
    if request.method == "POST":
        asker, number = asker_of(request), _number(request.POST.get("number"))
        with refusal_as_message(request):
            if number is not None:
                return redirect(reviews.review_deal(match, seat, number=number, asker=asker))
            reviews.review_match(match, seat, asker=asker)
        return redirect("coach_match", match.table.pk)
    report = reviews.poll_match(match, seat)
    deals = [(each, match.state.summary(each.number)) for each in report.deals]
    return render(request, "coach/match.html", {"table": match.table, "report": report, "deals": deals})


@open_to_anyone
@require_GET
def review(request: HttpRequest, pk: UUID) -> HttpResponse:
    found, profile = _visible(request, pk), visitors.find_profile(request)
    context: dict[str, Any] = {"table": found.played and found.played.table, "profile": profile}
    if selectors.may_share(found, profile):
        link = found.code and with_qr_code(request, reverse("coach_shared", args=[found.code]))
        context |= {"may_share": True, "is_secret": selectors.is_secret(found), "link": link}
    return _review_page(request, found, context, is_shared=False)


@open_to_anyone
@require_GET
def shared(request: HttpRequest, code: str) -> HttpResponse:
    """It names nobody, and leads neither to the table nor to the review's own address."""
    context = {"profile": visitors.find_profile(request)}
    response = _review_page(request, selectors.shared_review(code), context, is_shared=True)
    response["X-Robots-Tag"] = "noindex"
    return response


@open_to_anyone
@require_POST
def share(request: HttpRequest, pk: UUID) -> HttpResponse:
    found = _visible(request, pk)
    with refusal_as_message(request):
        reviews.share(found, visitors.find_profile(request))
    return redirect(found.get_absolute_url() + ("#sharing" if found.code else ""))


@open_to_anyone
@require_POST
def stop_sharing(request: HttpRequest, pk: UUID) -> HttpResponse:
    found = _visible(request, pk)
    with refusal_as_message(request, success=_("The link no longer works.")):
        reviews.stop_sharing(found, visitors.find_profile(request))
    return redirect(found)


def _review_page(
    request: HttpRequest, found: Review, context: dict[str, Any], *, is_shared: bool
) -> HttpResponse:
    context |= {"review": jobs.requeue_if_stalled(found), "is_shared": is_shared}
    if not (analysis := found.analysis):
        return render(request, "coach/waiting.html", context | {"job": found})
    walkthrough = Walkthrough(found, analysis, is_shared=is_shared)
    return render(
        request, "coach/review.html", context | _stepping(walkthrough, _number(request.GET.get("step")))
    )


def _stepping(walkthrough: Walkthrough, asked: int | None) -> dict[str, Any]:
    drawn, last = chart(walkthrough), len(walkthrough.steps) - 1
    now = walkthrough.worst_step if asked is None else min(asked, last)
    return {
        "walkthrough": walkthrough,
        "board": board(walkthrough),
        "chart": drawn,
        "now": now,
        "previous": max(now - 1, 0),
        "next": min(now + 1, last),
        "cursor": drawn["xs"][now],
        "notes": [
            (each, x, tricks(walkthrough, each))
            for each, x in zip(walkthrough.steps, drawn["xs"], strict=True)
        ],
        "moments": [
            each
            for each in walkthrough.steps
            if each.is_notable or (each.turned and walkthrough.game.lists_turning_points)
        ],
    }


@open_to_anyone
@require_POST
def again(request: HttpRequest, pk: UUID) -> HttpResponse:
    found = _visible(request, pk)
    with refusal_as_message(request):
        profile, step = visitors.ensure_profile(request), _number(request.POST.get("step")) or 0
        return redirect(reviews.try_again(found, profile, step=step, pace=profile.pace)[0].table)
    return redirect(found)


@open_to_anyone
@require_POST
def other_seat(request: HttpRequest, pk: UUID) -> HttpResponse:
    found, form = _visible(request, pk), SeatForm(request.POST)
    if form.is_valid():
        with refusal_as_message(request):
            profile = visitors.ensure_profile(request)
            found = reviews.review_other_seat(found, profile, asker=asker_of(request), **form.cleaned_data)
    return redirect(found)


@open_to_anyone
@require_POST
def remove(request: HttpRequest, pk: UUID) -> HttpResponse:
    found = _visible(request, pk)
    with refusal_as_message(request, success=_("The review is removed.")):
        reviews.remove(found, visitors.find_profile(request))
    return redirect("coach")


def _visible(request: HttpRequest, pk: UUID) -> Review:
    """A record's review opens for whoever has its link, and a played deal's for its seat alone."""
    found = selectors.find_review(pk)
    if found.played:
        match = Match.load(found.played.table_id)
        seat = visitors.seat_at(match, request)
        if not selectors.is_reviewed_seat(found, seat):
            raise Http404
        presence.record_visit(match, seat)
    return found


def _number(typed: str | None) -> int | None:
    form = NumberForm({"number": typed})
    return form.cleaned_data["number"] if form.is_valid() else None
