from django.urls import path

from tournaments import api
from tournaments.views import seasons, sheets

pages = [
    path("clubs/<uuid:pk>", seasons.club, name="club"),
    path("clubs/<uuid:pk>/skat", sheets.new_sheet, {"game": "skat"}, name="new_skat"),
    path("clubs/<uuid:pk>/31", sheets.new_sheet, {"game": "thirty_one"}, name="new_thirty_one"),
    path("clubs/<uuid:pk>/seasons/new", seasons.new_season, name="new_season"),
    path("sheets/<uuid:pk>/season", sheets.sheet_season, name="sheet_season"),
    path("seasons/<uuid:pk>", seasons.season, name="season"),
    path("seasons/<uuid:pk>/edit", seasons.edit_season, name="edit_season"),
]

endpoints = [
    path("sheets", api.Sheets.as_view()),
    path("sheets/<str:pk>/season", api.SheetSeason.as_view()),
    path("clubs/<str:pk>/seasons", api.ClubSeasons.as_view()),
    path("seasons", api.Seasons.as_view()),
    path("seasons/<str:pk>", api.OneSeason.as_view()),
    path("seasons/<str:pk>/sheets", api.SeasonSheets.as_view()),
]
