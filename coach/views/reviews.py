"""The coach's start page, and the reviews of deals, matches and records."""

from functools import partial
from uuid import UUID

from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET, require_POST

from clubs.pages import form_page, posted, refusal_as_message
from coach import limits, selectors
from coach.board import board, chart
from coach.forms import NumberForm, RecordForm, SeatForm
from coach.models import Review
from coach.services import jobs, reviews
from coach.story import Story
from play import visitors
from play.match import Match
from play.models import Chair
from play.scenes.faces import face

RECENT = 8


@login_not_required
@never_cache
@require_GET
def home(request: HttpRequest) -> HttpResponse:
    profile = visitors.known(request)
    chairs = profile.chairs.select_related("table__sheet") if profile else Chair.objects.none()
    context = {
        "profile": profile,
        "fan": [face(card) for card in ("CJ", "HJ", "HA", "HT")],
        "chairs": chairs.filter(table__played__isnull=False, table__origin="")
        .distinct()
        .order_by("-table__changed")[:RECENT],
        "records": selectors.records_of(profile).defer("result")[:RECENT],
        "score": selectors.puzzle_score(profile),
    }
    return render(request, "coach/home.html", context)


@login_not_required
@never_cache
def record(request: HttpRequest) -> HttpResponse:
    form = RecordForm(posted(request))

    def save() -> HttpResponse:
        charge = partial(limits.ANALYSES.count_guest, request)
        return redirect(
            reviews.review_record(visitors.welcome(request), charge=charge, **form.cleaned_data)[0]
        )

    return form_page(request, "coach/record.html", form, save)


@login_not_required
@never_cache
def match(request: HttpRequest, pk: UUID) -> HttpResponse:
    """A POST asks for the review of one deal, or without a number of them all."""
    table = Match.load(pk)
    seat = visitors.seat_at(table, request)
    if request.method == "POST":
        charge, number = partial(limits.ANALYSES.count_guest, request), _number(request.POST.get("number"))
        with refusal_as_message(request):
            if number is not None:
                return redirect(reviews.review_deal(table, seat, number=number, charge=charge))
            reviews.review_match(table, seat, charge=charge)
        return redirect("coach_match", pk)
    report = selectors.match_report(table, seat)
    for each in report.pending:
        jobs.attend(each)
    deals = [(each, table.state.summary(each.number)) for each in report.deals]
    return render(request, "coach/match.html", {"table": table.table, "report": report, "deals": deals})


@login_not_required
@never_cache
@require_GET
def review(request: HttpRequest, pk: UUID) -> HttpResponse:
    found = jobs.attend(_visible(request, pk))
    context = {
        "review": found,
        "table": found.played and found.played.table,
        "profile": visitors.known(request),
    }
    if not (analysis := found.analysis):
        return render(request, "coach/waiting.html", context | {"job": found})
    story, asked = Story(found, analysis), _number(request.GET.get("step"))
    now = story.gravest if asked is None else min(asked, len(story.steps) - 1)
    drawn = chart(story)
    stepping = {
        "now": now,
        "previous": max(now - 1, 0),
        "next": min(now + 1, len(story.steps) - 1),
        "cursor": drawn["xs"][now],
        "notes": zip(story.steps, drawn["xs"], strict=True),
        "moments": [
            each for each in story.steps if each.is_notable or (each.turned and found.game == "skat")
        ],
    }
    return render(
        request,
        "coach/review.html",
        context | stepping | {"story": story, "board": board(story), "chart": drawn},
    )


@login_not_required
@require_POST
def again(request: HttpRequest, pk: UUID) -> HttpResponse:
    found = _visible(request, pk)
    with refusal_as_message(request):
        profile, step = visitors.welcome(request), _number(request.POST.get("step")) or 0
        return redirect(reviews.try_again(found, profile, step=step, pace=profile.pace)[0].table)
    return redirect(found)


@login_not_required
@require_POST
def other_seat(request: HttpRequest, pk: UUID) -> HttpResponse:
    found, form = _visible(request, pk), SeatForm(request.POST)
    if form.is_valid():
        with refusal_as_message(request):
            charge = partial(limits.ANALYSES.count_guest, request)
            found = reviews.review_other_seat(
                found, visitors.welcome(request), charge=charge, **form.cleaned_data
            )
    return redirect(found)


def _visible(request: HttpRequest, pk: UUID) -> Review:
    """A record's review opens for whoever has its link, and a played deal's for its seat alone."""
    found = selectors.find_review(pk)
    if found.played and not selectors.is_reviewed_seat(
        found, visitors.seat_at(Match.load(found.played.table_id), request)
    ):
        raise Http404
    return found


def _number(typed: str | None) -> int | None:
    form = NumberForm({"number": typed})
    return form.cleaned_data["number"] if form.is_valid() else None
