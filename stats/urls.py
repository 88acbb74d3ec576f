from django.urls import path

from stats import api, views

pages = [
    path("clubs/<uuid:pk>/statistics", views.club, name="club_statistics"),
    path("players/<uuid:pk>/statistics", views.player, name="player_statistics"),
    path("seasons/<uuid:pk>/chances", views.chances, name="season_chances"),
]

endpoints = [
    path("clubs/<str:pk>/statistics", api.OfClub.as_view()),
    path("players/<str:pk>/statistics", api.OfPlayer.as_view()),
    path("seasons/<str:pk>/chances", api.Chances.as_view()),
]
