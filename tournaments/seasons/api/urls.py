from django.urls import path

from tournaments.seasons.api import carry_overs, seasons, sheets, year

endpoints = [
    path("clubs/<str:pk>/seasons", seasons.ClubSeasons.as_view()),
    path("seasons", seasons.Seasons.as_view()),
    path("seasons/<str:pk>", seasons.OneSeason.as_view()),
    path("seasons/<str:pk>/sheets", seasons.SeasonSheets.as_view()),
    path("seasons/<str:pk>/preview", seasons.Preview.as_view()),
    path("seasons/<str:pk>/finish", seasons.Finish.as_view()),
    path("seasons/<str:pk>/reopen", seasons.Reopen.as_view()),
    path("seasons/<str:pk>/attendance", year.SeasonAttendance.as_view()),
    path("seasons/<str:pk>/categories", year.Categories.as_view()),
    path("seasons/<str:pk>/dates", year.RegularDates.as_view()),
    path("seasons/<str:pk>/prizes", year.SeasonPrizes.as_view()),
    path("seasons/<str:pk>/next", year.NextSeason.as_view()),
    path("seasons/<str:pk>/nominations", seasons.Nominations.as_view()),
    path("nominations/<str:pk>", seasons.OneNomination.as_view()),
    path("seasons/<str:pk>/carry-overs", carry_overs.CarryOvers.as_view()),
    path("carry-overs/<str:pk>", carry_overs.OneCarryOver.as_view()),
    path("sheets", sheets.Sheets.as_view()),
    path("sheets/<str:pk>/season", sheets.SheetSeason.as_view()),
    path("sheets/<str:pk>/counting", sheets.Counting.as_view()),
]
