"""A lesson, and a pupil's way through it. The right answers so far say all about where the pupil is."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

from django.utils.translation import gettext as _

from core.errors import Refused
from course.positions import Position
from course.steps import GO_ON, Quiz, Slip, Step, Text


class Scene:
    def __init__(self, start: Position, *steps: Step, figures: Mapping[str, object] | None = None) -> None:
        """`figures` fill the texts' blanks, beside those of the position."""
        self.start, self.steps, self.figures = start, steps, figures or {}


class Lesson:
    def __init__(self, key: str, title: Text, summary: Text, *scenes: Scene) -> None:
        """Sessions hold the `key`, so that a new lesson can be put in between."""
        self.key, self.title, self.summary, self.scenes = key, title, summary, scenes
        self.steps = [(scene, step) for scene in scenes for step in scene.steps]


@dataclass(frozen=True)
class Course:
    title: Text
    lessons: Sequence[Lesson]


@dataclass(frozen=True)
class Place:
    lesson: Lesson
    position: Position
    answers: tuple[str, ...] = ()

    @classmethod
    def start(cls, lesson: Lesson) -> Self:
        return cls(lesson, lesson.scenes[0].start)

    @classmethod
    def resume(cls, lesson: Lesson, answers: Iterable[str]) -> Self:
        """Goes as far as the answers still fit, for a later version may have changed the lesson."""
        place = cls.start(lesson)
        for answer in answers:
            if answer not in place.open_answers or place.judge(answer):
                break
            place = place.after(answer)
        return place

    @property
    def scene(self) -> Scene:
        return self.lesson.steps[len(self.answers)][0]

    @property
    def step(self) -> Step:
        return self.lesson.steps[len(self.answers)][1]

    @property
    def is_finished(self) -> bool:
        return len(self.answers) == len(self.lesson.steps) - 1

    @property
    def follows_a_task(self) -> bool:
        return bool(self.answers) and self.answers[-1] != GO_ON

    @cached_property
    def open_answers(self) -> list[str]:
        return [] if self.is_finished else self.step.answers(self.position)

    @property
    def choices(self) -> list[tuple[str, str]]:
        """The answers to a quiz, each with its label."""
        choices = self.step.choices if isinstance(self.step, Quiz) else ()
        return [(str(number), self.worded(each.label)) for number, each in enumerate(choices, 1)]

    def judge(self, answer: str) -> Slip | None:
        if answer not in self.open_answers:
            raise Refused("unreadable_move", "answers", _("That is not a move."))
        return self.step.judge(self.position, answer)

    def after(self, answer: str) -> Self:
        """Takes a right answer."""
        answers = (*self.answers, answer)
        scene = self.lesson.steps[len(answers)][0]
        position = self.step.take(self.position, answer) if scene is self.scene else scene.start
        return replace(self, position=position, answers=answers)

    def worded(self, text: Text | float, **figures: object) -> str:
        return str(text) % {**self.position.figures(), **self.scene.figures, **figures}

    def explain(self, slip: Slip) -> str:
        why, verdict = self.worded(slip.why, **slip.figures), _("Against best play, your side now loses.")
        return f"{why} {verdict}" if slip.loses else why
