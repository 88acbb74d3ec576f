from django.urls import path

from tournaments.leagues.access import STEP_ROUTES
from tournaments.leagues.api import leagues, matches, officer, teams

endpoints = [
    path("clubs/<str:pk>/leagues", leagues.ClubLeagues.as_view()),
    path("leagues", leagues.Leagues.as_view()),
    path("leagues/<str:pk>", leagues.OneLeague.as_view()),
    path("leagues/<str:pk>/finish", leagues.Finish.as_view()),
    path("leagues/<str:pk>/reopen", leagues.Finish.as_view(finished=False)),
    path("leagues/<str:pk>/next", leagues.NextSeason.as_view()),
    path("leagues/<str:pk>/teams", teams.LeagueTeams.as_view()),
    path("league-teams/<str:pk>", teams.OneLeagueTeam.as_view()),
    path("leagues/<str:pk>/captains", teams.Captains.as_view()),
    path("league-teams/<str:pk>/squad", teams.Squad.as_view()),
    path("squad-players/<str:pk>", teams.SquadPlayer.as_view()),
    path("league-teams/<str:pk>/home", teams.Home.as_view()),
    path("leagues/<str:pk>/overview", officer.Overview.as_view()),
    path("leagues/<str:pk>/decisions", officer.Decisions.as_view()),
    path("decisions/<str:pk>", officer.OneDecision.as_view()),
    path("matches/<str:pk>", matches.OneMatch.as_view()),
    path("matches/<str:pk>/link", matches.HostsLink.as_view()),
    path("matches/<str:pk>/series", matches.NextSeries.as_view()),
    path("matches/<str:pk>/series/<int:number>", matches.MatchSeries.as_view()),
    path("matches/<str:pk>/pdf/<slug:what>", matches.MatchDocument.as_view()),
    path("teams/<str:pk>/line-up", matches.LineUp.as_view()),
    *(
        path(f"{thing}/<str:pk>/{name}", matches.ReportStep.as_view(step=name))
        for name, thing in STEP_ROUTES.items()
    ),
]
