from tournaments.cash import urls as cash
from tournaments.championships import urls as championships
from tournaments.events import urls as events
from tournaments.events.api import urls as events_api
from tournaments.federation import urls as federation
from tournaments.leagues import urls as leagues
from tournaments.leagues.api import urls as leagues_api
from tournaments.printing import urls as printing
from tournaments.seasons import urls as seasons
from tournaments.seasons.api import urls as seasons_api

pages = [
    route
    for part in (events, seasons, leagues, federation, championships, printing, cash)
    for route in part.pages
]
endpoints = [
    route
    for part in (events_api, seasons_api, leagues_api, federation, championships, printing, cash)
    for route in part.endpoints
]
