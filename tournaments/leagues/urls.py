from django.urls import path

from tournaments.leagues.access import STEP_ROUTES
from tournaments.leagues.views import leagues, matches, teams

pages = [
    path("clubs/<uuid:pk>/leagues/new", leagues.new_league, name="new_league"),
    path("leagues/<uuid:pk>", leagues.league, name="league"),
    path("leagues/<uuid:pk>/edit", leagues.edit_league, name="edit_league"),
    path("leagues/<uuid:pk>/publish", leagues.publish, name="publish_league"),
    path("leagues/<uuid:pk>/finish", leagues.finish, name="finish_league"),
    path("leagues/<uuid:pk>/reopen", leagues.reopen, name="reopen_league"),
    path("leagues/<uuid:pk>/delete", leagues.delete, name="delete_league"),
    path("leagues/<uuid:pk>/overview", leagues.overview, name="league_overview"),
    path("leagues/<uuid:pk>/decisions", leagues.decisions, name="decisions"),
    path("decisions/<uuid:pk>/withdraw", leagues.withdraw, name="withdraw_decision"),
    path("leagues/<uuid:pk>/teams", teams.team_list, name="league_teams"),
    path("league-teams/<uuid:pk>", teams.team, name="league_team"),
    path("league-teams/<uuid:pk>/calendar.ics", teams.calendar, name="league_team_calendar"),
    path("league-teams/<uuid:pk>/squad", teams.squad, name="squad"),
    path("squad-players/<uuid:pk>", teams.player, name="squad_player"),
    path("league-teams/<uuid:pk>/home", teams.home, name="league_team_home"),
    path("league-teams/<uuid:pk>/link", teams.issue_link, name="captains_link"),
    path("league-teams/<uuid:pk>/edit", teams.edit, name="edit_league_team"),
    path("league-teams/<uuid:pk>/remove", teams.remove, name="remove_league_team"),
    path("matches/<uuid:pk>", matches.match, name="match"),
    path("matches/<uuid:pk>/details", matches.details, name="match_details"),
    path("matches/<uuid:pk>/link", matches.hosts_link, name="hosts_link"),
    path("matches/<uuid:pk>/seat", matches.seat, name="seat_match"),
    path("matches/<uuid:pk>/series/<int:number>/withdraw", matches.take_back, name="unseat_match"),
    path("matches/<uuid:pk>/<slug:what>.pdf", matches.document, name="print_match"),
    path("teams/<uuid:pk>/line-up", matches.line_up, name="team_line_up"),
    path("sheets/<uuid:pk>/open", matches.open_list, name="open_list"),
    *(
        path(f"{thing}/<uuid:pk>/{name}", matches.report_step, {"name": name}, name=f"{name}_report")
        for name, thing in STEP_ROUTES.items()
    ),
]
