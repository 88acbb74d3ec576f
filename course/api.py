"""The lessons for other programs. They keep the answers themselves, so nothing is stored."""

from typing import Any

from django.http import Http404
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from core.api.base import OpenEndpoint, takes
from core.api.bodies import Body, texts_field
from course.games import COURSES, find_lesson
from course.lessons import Place
from course.steps import Slip

WORK = "play"
MOST_ANSWERS = 50


class LessonSerializer(serializers.Serializer):
    number = serializers.IntegerField()
    title = serializers.CharField()
    summary = serializers.CharField()


class CourseSerializer(serializers.Serializer):
    title = serializers.CharField()
    lessons = LessonSerializer(many=True)


class LessonAnswersSerializer(Body):
    answers = serializers.ListField(
        child=serializers.CharField(max_length=64),
        max_length=MOST_ANSWERS,
        default=list,
        help_text="From the lesson's start.",
    )


class LessonStepSerializer(serializers.Serializer):
    answers = texts_field(help_text="Those that were right.")
    mistake = serializers.CharField(allow_null=True, help_text="Why the one after them was not.")
    finished = serializers.BooleanField()
    text = serializers.CharField()
    open = texts_field(help_text="What can be answered next, right or wrong.")
    labels = serializers.DictField(child=serializers.CharField(), help_text="Of a question's answers.")
    table = serializers.DictField(help_text="What lies on the table.")


def _known(game: str) -> str:
    if game not in list(COURSES):
        raise Http404
    return game


class OneCourse(OpenEndpoint):
    serializer_class = CourseSerializer

    def get(self, request: Request, game: str) -> Response:
        """The lessons for a game, in their order. Needs no account."""
        course = COURSES[_known(game)]
        lessons = [
            {"number": number, "title": each.title, "summary": each.summary}
            for number, each in enumerate(course.lessons, 1)
        ]
        return self.answer({"title": course.title, "lessons": lessons})


class OneLesson(OpenEndpoint):
    @takes(LessonAnswersSerializer, gives=LessonStepSerializer)
    def post(self, request: Request, game: str, number: int) -> Response:
        """The step that these answers lead to. It stops at a wrong one. Needs no account, stores nothing."""
        place, slip = Place.start(find_lesson(_known(game), number)), None
        for answer in self.read()["answers"]:
            if slip := place.judge(answer):
                break
            place = place.after(answer)
        return self.answer(_step(place, slip))


def _step(place: Place, slip: Slip | None) -> dict[str, Any]:
    chart = [each._asdict() for each in place.step.chart]
    return {
        "answers": place.answers,
        "mistake": slip and place.explain(slip),
        "finished": place.is_finished,
        "text": place.worded(place.step.text),
        "open": place.open_answers,
        "labels": dict(place.choices),
        "table": place.position.shown() | {"chart": chart},
    }
