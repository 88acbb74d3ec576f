from django.urls import path, register_converter

from play.api import own
from play.api import sharing as sharing_api
from play.api import views as api
from play.duplicate import urls as duplicate
from play.games import ONLINE_GAMES
from play.views import daily, games, lobby, online, people, sharing, table


class GameConverter:
    """An address has a game's slug, such as 31, and a view gets its key, such as thirty_one."""

    keys = {game.slug: key for key, game in ONLINE_GAMES.items()}
    regex = "|".join(keys)

    def to_python(self, value: str) -> str:
        return self.keys[value]

    def to_url(self, value: str) -> str:
        return ONLINE_GAMES[value].slug


register_converter(GameConverter, "game")

pages = [
    path("", lobby.home, name="home"),
    path("play", lobby.lobby, name="play"),
    path("play/options", lobby.options, name="play_options"),
    path("play/games", games.games, name="play_games"),
    path("play/join/<slug:code>", lobby.join, name="play_join"),
    path("play/<game:game>/new", lobby.new_game, name="play_new_game"),
    path("play/<game:game>/table", lobby.new_table, name="play_new_table"),
    path("play/<game:game>/rules", lobby.rules, name="play_rules"),
    path("play/<game:game>/daily", daily.results, name="play_daily"),
    path("play/<game:game>/daily/start", daily.start, name="play_start_daily"),
    path("play/<uuid:pk>", table.table, name="play_table"),
    path("play/<uuid:pk>/scores", table.scores, name="play_scores"),
    path("play/<uuid:pk>/again", people.again, name="play_again"),
    path("play/<uuid:pk>/notice", people.notice, name="play_notice"),
    path("play/<uuid:pk>/seats", people.seats, name="play_seats"),
    path("play/<uuid:pk>/seats/<int:number>", people.free_seat, name="play_free_friends_seat"),
    path("play/<uuid:pk>/sharing", sharing.share, name="play_sharing"),
    path("play/<uuid:pk>/watch-link", sharing.watch_link, name="play_watch_link"),
    path("watch/<slug:code>/table", sharing.watch, name="play_watch"),
    path("clubs/<uuid:pk>/online", sharing.club_tables, name="play_club"),
    path("play/<uuid:pk>/remove", games.remove, name="play_remove"),
    path("play/<uuid:pk>/bring-back", games.bring_back, name="play_bring_back"),
    path("sheets/<uuid:pk>/online", online.online, name="play_sheet_online"),
    path("sheets/<uuid:pk>/online/seats/<int:number>", online.free_seat, name="play_free_seat"),
    path("sheets/<uuid:pk>/offline", online.offline, name="play_sheet_offline"),
    *duplicate.pages,
]

endpoints = [
    path("practice", api.Practice.as_view()),
    path("practice/join", api.Join.as_view()),
    path("practice/<str:pk>", api.OnePractice.as_view()),
    path("practice/<str:pk>/moves", api.Moves.as_view()),
    path("practice/<str:pk>/hint", api.Hint.as_view()),
    path("practice/<str:pk>/deals", api.PlayedDeals.as_view()),
    path("practice/<str:pk>/sheet", api.PracticeSheet.as_view()),
    path("practice/<str:pk>/again", api.Again.as_view()),
    path("practice/<str:pk>/seats/<int:number>", api.FriendsSeat.as_view()),
    path("practice/<str:pk>/bring-back", api.BringBack.as_view()),
    path("practice/<str:pk>/watch-link", sharing_api.WatchLink.as_view()),
    path("practice/<str:pk>/open-to", sharing_api.OpenTo.as_view()),
    path("watch/<slug:code>/table", sharing_api.Watched.as_view()),
    path("clubs/<str:pk>/open-tables", sharing_api.OpenTables.as_view()),
    path("profile", own.OwnProfile.as_view()),
    path("profile/tables", own.OwnTables.as_view()),
    path("profile/removed-tables", own.RemovedTables.as_view()),
    path("profile/dailies", own.OwnDailies.as_view()),
    path("daily/<str:game>", own.Daily.as_view()),
    path("sheets/<str:pk>/online", api.OnlineSheet.as_view()),
    path("sheets/<str:pk>/online/seats/<int:number>", api.OnlineSeat.as_view()),
    *duplicate.endpoints,
]
