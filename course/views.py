"""The list of lessons, and a lesson at the table."""

from typing import Any

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.views.decorators.http import require_GET

from core.errors import Refused
from core.pages import open_to_anyone, unchanged
from course.games import COURSES, find_lesson
from course.lessons import Place
from course.progress import Progress
from course.steps import Slip
from play import visitors
from play.card_faces import face
from play.forms import MoveForm

WORK = "play"
BACK, AGAIN = "back", "again"


@open_to_anyone
@require_GET
def overview(request: HttpRequest, game: str) -> HttpResponse:
    others = [(key, course) for key, course in COURSES.items() if key != game]
    context = {"game": game, "progress": Progress(request, game), "other_courses": others}
    return render(request, "course/overview.html", context)


@open_to_anyone
def lesson(request: HttpRequest, game: str, number: int) -> HttpResponse:
    """Speaks with play/table.js as an online table does. Without the script, each tap loads the page."""
    progress, is_script = Progress(request, game), "X-Parts" in request.headers
    place, slip, refusal = progress.place_in(find_lesson(game, number)), None, None
    if request.method == "POST":
        try:
            place, slip = _answer(request, progress, place)
        except Refused as error:
            refusal = error
        if not (is_script or slip or refusal):
            return redirect(request.path)
    response = unchanged(request, len(place.answers)) or render(
        request,
        "course/parts.html" if is_script else "course/lesson.html",
        _table_context(place, QueryDict() if request.POST else request.GET, slip)
        | {"game": game, "number": number, "refusal": refusal}
        | {"following": progress.course.lessons[number:], "profile": visitors.find_profile(request)},
        status=refusal.status if refusal else 200,
    )
    response["X-Wait"] = ""  # nothing happens here but what the pupil does
    return response


def _answer(request: HttpRequest, progress: Progress, place: Place) -> tuple[Place, Slip | None]:
    form = MoveForm(request.POST)
    if not form.is_valid() or form.cleaned_data["version"] != len(place.answers):
        return place, None  # a second tap, or a page that was left open
    answer = form.cleaned_data["move"] or form.cleaned_data["bid"]
    if answer in (BACK, AGAIN):
        place = Place.resume(place.lesson, place.answers[:-1] if answer == BACK else ())
    elif slip := place.judge(answer):
        return place, slip
    else:
        place = place.after(answer)
    progress.keep(place)
    return place, None


def _table_context(place: Place, asked: QueryDict, slip: Slip | None) -> dict[str, Any]:
    step, scenes = place.step, place.lesson.scenes
    table = slip.outcome.context(None) if slip and slip.outcome else step.context(place.position, asked, slip)
    slip = table.get("slip", slip)
    return table | {
        "place": place,
        "deal": scenes.index(place.scene),
        "marks": [at < len(place.answers) for at in range(len(place.lesson.steps) - 1)],
        "text": place.worded(table.get("text", step.text)),
        "chart": [(face(each.card), each) for each in step.chart],
        "slip": slip,
        "explanation": slip and place.explain(slip),
        "hinted": slip.lit if slip else (),
    }
