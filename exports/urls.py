from django.urls import path

from exports import api, views
from exports.spreadsheet import FORMATS
from exports.tables.offers import SOURCES

_TABLES = [(things, ending) for things in SOURCES for ending in FORMATS]

pages = [
    *(
        path(f"{things}/<uuid:pk>/export", views.tables, {"things": things}, name=f"export_{things}")
        for things in SOURCES
    ),
    *(
        path(f"{things}/<uuid:pk>/export.{ending}", views.tables, {"things": things, "ending": ending})
        for things, ending in _TABLES
    ),
    path("records.sgf", views.game_records, name="game_records"),
    path("clubs/<uuid:pk>/file", views.club_file, name="club_file"),
    path("clubs/from-file", views.bring_club, name="bring_club"),
    path("clubs/<uuid:pk>/delete", views.delete_club, name="delete_club"),
    path("players/<uuid:pk>/data", views.player_data, name="player_data"),
    path("players/<uuid:pk>/erase", views.erase_player, name="erase_player"),
    path("account/data", views.account_data, name="account_data"),
    path("account/close", views.close_account, name="close_account"),
]

endpoints = [
    *(
        path(f"{things}/<str:pk>/export.{ending}", api.table_endpoint(things, ending).as_view())
        for things, ending in _TABLES
    ),
    path("records", api.Records.as_view()),
    path("clubs/<str:pk>/file", api.ClubFile.as_view()),
    path("club-files", api.ClubFiles.as_view()),
    path("clubs/<str:pk>/delete", api.DeleteClub.as_view()),
    path("players/<str:pk>/data", api.PlayerData.as_view()),
    path("players/<str:pk>/erase", api.ErasePlayer.as_view()),
    path("account/data", api.AccountData.as_view()),
    path("account/close", api.CloseAccount.as_view()),
]
