"""A club's ratings, averages and records."""

from typing import NamedTuple

from django.db.models import Count, QuerySet

from clubs.models import Club, Player
from engine.ranking import ranks
from scoring.models import Sheet
from stats.calculations import records
from stats.calculations.figures import Figures, appearances_by_player, figures
from stats.calculations.rating import Rating
from stats.calculations.records import Bests, Kind, Mark
from stats.games import STATISTICS
from stats.selectors.cache import cached
from stats.selectors.history import History


class Summary(NamedTuple):
    """Of one year, or of all. It holds nothing from the players' records, which change on their own."""

    figures: dict[str, Figures]
    bests: dict[str, Bests]
    ratings: dict[str, Rating]  # today's, whatever the year
    everyone: Figures
    sheets: int


class PlayerRow(NamedTuple):
    player: Player
    rank: int | None  # None for a guest, one who no longer plays, and a provisional rating
    rating: Rating | None
    figures: Figures


class Holder(NamedTuple):
    rank: int
    player: Player
    mark: Mark


class Record(NamedTuple):
    kind: Kind
    holders: list[Holder]


class ClubStatistics:
    def __init__(self, club: Club, game: str, year: int | None = None) -> None:
        self.game, self.year, self.history = game, year, History(club.pk, game)
        self.players = {str(player.pk): player for player in club.players.all()}
        self.summary = _summary(self.history, year)

    @property
    def ranks(self) -> dict[str, int]:
        ranked = {
            pk: round(rating.value)
            for pk, player in self.players.items()
            if (rating := self.summary.ratings.get(pk)) and is_regular(player) and not rating.provisional
        }
        return dict(zip(ranked, ranks([(value,) for value in ranked.values()]), strict=True))

    @property
    def rows(self) -> list[PlayerRow]:
        """Those with a rank, then the other members, then guests and former members; each by rating."""
        summary, places = self.summary, self.ranks
        rows = [
            PlayerRow(player, places.get(pk), summary.ratings.get(pk), summary.figures[pk])
            for pk, player in self.players.items()
            if pk in summary.figures
        ]
        rows.sort(key=lambda row: -row.rating.value if row.rating else 0)
        return sorted(rows, key=lambda row: (not is_regular(row.player), not row.rank))

    @property
    def records(self) -> list[Record]:
        members = {pk for pk, player in self.players.items() if not player.guest}
        return [
            Record(kind, [Holder(rank, self.players[pk], mark) for rank, pk, mark in holders])
            for kind, holders in records.records(self.summary.bests, members).items()
        ]


def is_regular(player: Player) -> bool:
    return player.active and not player.guest


def games_among(sheets: QuerySet[Sheet]) -> list[str]:
    """Those with a result, the most played first."""
    played = sheets.filter(finished=True, pending=False).values("game").annotate(sheets=Count("pk"))
    return list(played.order_by("-sheets", "game").values_list("game", flat=True))


def _summary(history: History, year: int | None) -> Summary:
    def count(_outdated: object) -> Summary:
        rated_lists = history.rated_lists
        appearances = appearances_by_player(lists := rated_lists.of_year(year))
        everyone = [appearance for own in appearances.values() for appearance in own]
        return Summary(
            {player: figures(own) for player, own in appearances.items()},
            STATISTICS[history.game].bests(appearances),
            {player: rated_lists.ratings.now(player) for player in rated_lists.ratings.estimates},
            figures(everyone),
            len(lists),
        )

    if year not in (None, *history.years):  # or every year that is asked for would take up room
        return count(None)
    return cached(f"{history.key}:{year}", history.digest, count)
