from django.urls import path

import play.urls  # noqa: F401  It registers the converter for a game.
from course import api, views
from play.models import Level
from play.views.lobby import new_game

pages = [
    path("learn/<game:game>", views.overview, name="course"),
    path("learn/<game:game>/<int:number>", views.lesson, name="course_lesson"),
    path("learn/<game:game>/play", new_game, {"level": Level.BEGINNER}, name="course_game"),
]

endpoints = [
    path("course/<str:game>", api.OneCourse.as_view()),
    path("course/<str:game>/<int:number>", api.OneLesson.as_view()),
]
