from django.urls import path

from tournaments.events.views.events import next_stage
from tournaments.games import GAMES
from tournaments.models import Season
from tournaments.seasons.views import carry_overs, seasons, sheets, year

pages = [
    path("clubs/<uuid:pk>/seasons/new", seasons.new_season, name="new_season"),
    path("clubs/<uuid:pk>/seasons/preview", seasons.preview, name="season_preview"),
    path("seasons/<uuid:pk>", seasons.season, name="season"),
    path("seasons/<uuid:pk>/grid", year.grid, name="season_grid"),
    path("seasons/<uuid:pk>/attendance", year.attendance_page, name="season_attendance"),
    path("seasons/<uuid:pk>/prizes", year.prizes, name="season_prizes"),
    path("seasons/<uuid:pk>/prizes/pay", year.pay, name="pay_season_prizes"),
    path("seasons/<uuid:pk>/categories", year.categories, name="season_categories"),
    path("seasons/<uuid:pk>/dates", year.dates, name="season_dates"),
    path("seasons/<uuid:pk>/next", year.next_season, name="next_season"),
    path("seasons/<uuid:pk>/delete", seasons.delete, name="delete_season"),
    path("seasons/<uuid:pk>/edit", seasons.edit_season, name="edit_season"),
    path("seasons/<uuid:pk>/publish", seasons.publish, name="publish_season"),
    path("seasons/<uuid:pk>/finish", seasons.finish, name="finish_season"),
    path("seasons/<uuid:pk>/reopen", seasons.reopen, name="reopen_season"),
    path("seasons/<uuid:pk>/next-stage", next_stage, {"model": Season}, name="season_next_stage"),
    path("seasons/<uuid:pk>/nominations", seasons.nominations, name="nominations"),
    path("nominations/<uuid:pk>/withdraw", seasons.withdraw_nomination, name="withdraw_nomination"),
    path("seasons/<uuid:pk>/carry-overs", carry_overs.carry_overs, name="carry_overs"),
    path("carry-overs/<uuid:pk>", carry_overs.correct, name="carry_over"),
    path("carry-overs/<uuid:pk>/remove", carry_overs.remove, name="remove_carry_over"),
    *(
        path(f"clubs/<uuid:pk>/{game.slug}", sheets.new_sheet, {"game": key}, name=f"new_{key}")
        for key, game in GAMES.items()
    ),
    path("sheets/<uuid:pk>/season", sheets.sheet_season, name="sheet_season"),
]
