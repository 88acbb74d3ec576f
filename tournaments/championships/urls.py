from django.urls import path

from tournaments.championships import api, views
from tournaments.models import Event, Season

pages = [
    path("clubs/<uuid:pk>/championships/new", views.new_championship, name="new_championship"),
    path("clubs/<uuid:pk>/championships/ranking", views.ranking, name="championship_ranking"),
    path("championships/<uuid:pk>", views.championship, name="championship"),
    path("championships/<uuid:pk>/places", views.places, name="championship_places"),
    path("championships/<uuid:pk>/qualifiers", views.take_in, name="take_qualifiers"),
    path("events/<uuid:pk>/qualifiers", views.send, {"model": Event}, name="event_qualifiers"),
    path("seasons/<uuid:pk>/qualifiers", views.send, {"model": Season}, name="season_qualifiers"),
    path("allotments/<uuid:pk>", views.allotment, name="allotment"),
    path("allotments/<uuid:pk>/table", views.from_table, name="allotment_from_table"),
    path("allotments/<uuid:pk>/link", views.issue_link, name="allotment_link"),
    path("allotments/<uuid:pk>/remove", views.remove, name="remove_allotment"),
    path("nominees/<uuid:pk>", views.nominee, name="nominee"),
    path("nominees/<uuid:pk>/step", views.step, name="nominee_step"),
]

endpoints = [
    path("clubs/<str:pk>/championships", api.Championships.as_view()),
    path("clubs/<str:pk>/championships/ranking", api.ChampionshipRanking.as_view()),
    path("championships/<str:pk>", api.OneChampionship.as_view()),
    path("championships/<str:pk>/qualifiers", api.ArrivingQualifiers.as_view()),
    path("events/<str:pk>/qualifiers", api.EventQualifiers.as_view()),
    path("seasons/<str:pk>/qualifiers", api.SeasonQualifiers.as_view()),
    path("member-clubs/<str:pk>/allotments", api.ClubAllotments.as_view()),
    path("allotments/<str:pk>", api.OneAllotment.as_view()),
    path("allotments/<str:pk>/link", api.AllotmentLink.as_view()),
    path("allotments/<str:pk>/nominees", api.Nominees.as_view()),
    path("nominees/<str:pk>", api.OneNominee.as_view()),
]
