"""How far somebody has come. It is kept in the session, so it needs no account and outlasts signing in."""

from collections.abc import Sequence

from django.http import HttpRequest
from django.urls import reverse

from course.games import COURSES
from course.lessons import Lesson, Place
from play.visitors import NEW_GAMES


class Progress:
    """The finished lessons of one course, and the answers in the lesson that was worked on last."""

    def __init__(self, request: HttpRequest, game: str) -> None:
        self.request, self.game, self.course = request, game, COURSES[game]
        self._key = f"course:{game}"
        self._kept = request.session.get(self._key, {})

    @property
    def has_begun(self) -> bool:
        return bool(self._kept)

    @property
    def done(self) -> Sequence[str]:
        return list(self._kept.get("done", ()))

    @property
    def next_number(self) -> int | None:
        """The first unfinished lesson from the latest one on, or else the first that was left out."""
        keys = [lesson.key for lesson in self.course.lessons]
        latest = keys.index(self._kept["lesson"]) if self._kept.get("lesson") in keys else 0
        left = (key for key in keys[latest:] + keys[:latest] if key not in self.done)
        return next((keys.index(key) + 1 for key in left), None)

    @property
    def url(self) -> str:
        """Where to go on: the next lesson or, after the last, the list of all."""
        if number := self.next_number:
            return reverse("course_lesson", args=[self.game, number])
        return reverse("course", args=[self.game])

    def place_in(self, lesson: Lesson) -> Place:
        return Place.resume(lesson, self._kept["answers"] if self._kept.get("lesson") == lesson.key else ())

    def keep(self, place: Place) -> None:
        if not self.has_begun:  # a stranger's first answer stores a session
            NEW_GAMES.count_guest(self.request)
        done = sorted({*self.done, *[place.lesson.key] * place.is_finished})
        self._kept = {"done": done, "lesson": place.lesson.key, "answers": list(place.answers)}
        self.request.session[self._key] = self._kept
