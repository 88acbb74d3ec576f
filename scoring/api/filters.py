from core.api.filters import Filters, among, by_day, by_id, whether
from scoring.models import CardGame


class GameFilters(Filters):
    game = among(CardGame.choices)
    finished = whether()


class PlayedFilters(GameFilters):
    first_day = by_day("played_on__gte")
    last_day = by_day("played_on__lte")
    player = by_id("seats__player", "Has a seat.")


class SheetFilters(PlayedFilters):
    pending = whether()
    event = by_id("table__series__event")
