"""A player's figures, form and head-to-head."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from math import ceil
from typing import NamedTuple

from stats.calculations.lists import PlayedList, Stint

MOST_DOTS = 50
TREND_DOTS = 5
_LEAST_DOT = 0.25  # of a series: less would be scaled up to a wild figure


@dataclass(slots=True)
class Appearance:
    """One series of one player, which may have taken several lists."""

    day: date
    sheets: list[str]
    stints: list[Stint]
    points: float = 0
    weight: float = 0
    deals: int = 0

    @property
    def first(self) -> bool:
        return bool(max(self.stints, key=lambda stint: stint.weight).highs.get("first"))


def appearances_by_player(lists: Iterable[PlayedList]) -> dict[str, list[Appearance]]:
    found: dict[str, dict[str, Appearance]] = defaultdict(dict)
    for played in lists:
        for player, stint in played.stints:
            appearance = found[player].setdefault(played.series, Appearance(played.day, [], []))
            appearance.sheets.append(played.sheet)
            appearance.stints.append(stint)
            appearance.points += stint.points
            appearance.weight += stint.weight
            appearance.deals += stint.deals
    return {player: list(own.values()) for player, own in found.items()}


def average(appearances: Sequence[Appearance]) -> float | None:
    """Skat: points in 36 deals. 31: the percentage of opponents beaten."""
    weight = sum(appearance.weight for appearance in appearances)
    return sum(appearance.points for appearance in appearances) / weight if weight else None


class Share(NamedTuple):
    part: int
    whole: int

    @property
    def percent(self) -> float | None:
        return 100 * self.part / self.whole if self.whole else None


class Figures(NamedTuple):
    series: int
    deals: int
    average: float | None
    counts: Counter[str]

    def share(self, part: str, whole: str) -> Share:
        return Share(self.counts[part], self.counts[whole])

    @property
    def shares(self) -> dict[str, Share]:
        return {name: self.share(*counted) for name, counted in SHARES.items()}


# Each is out of what the lists can tell: a paper list has games, but no kinds of game.
SHARES = {
    "declared": ("declared", "game_deals"),
    "won": ("won", "games"),
    "overbid": ("overbid", "listed_games"),
    "hand": ("hand", "listed_games"),
    "defended": ("defended_won", "defended"),
    "ramsch_lost": ("ramsch_lost", "ramsch"),
    "first": ("first", "placed"),
    "knocked": ("knocks", "listed_deals"),
    "knocks_held": ("knocks_held", "knocks"),
    "thirty_ones": ("thirty_ones", "listed_deals"),
}


def figures(appearances: Sequence[Appearance]) -> Figures:
    counts: dict[str, int] = defaultdict(int)
    for appearance in appearances:
        counts["placed"] += appearance.weight > 0
        counts["first"] += appearance.first
        for stint in appearance.stints:
            for name, count in stint.counts.items():
                counts[name] += count
    deals = sum(appearance.deals for appearance in appearances)
    return Figures(len(appearances), deals, average(appearances), Counter(counts))


class Dot(NamedTuple):
    first_day: date
    last_day: date
    series: int
    value: float
    trend: float  # over this dot and the few before it


def form(appearances: Sequence[Appearance]) -> list[Dot]:
    """A dot for each series or, in a long history, for several in a row."""
    scored = [appearance for appearance in appearances if appearance.weight]
    size = ceil(len(scored) / MOST_DOTS)
    runs: list[list[Appearance]] = [[]]
    for appearance in reversed(scored):  # from the latest, whose dot matters most and should be a full one
        runs[-1].insert(0, appearance)
        if len(runs[-1]) >= size and sum(each.weight for each in runs[-1]) >= _LEAST_DOT:
            runs.append([])
    if len(runs) > 1:  # what is too little for a dot joins the earliest one
        rest = runs.pop()
        runs[-1] = rest + runs[-1]
    runs = [run for run in reversed(runs) if run]
    dots = []
    for at, run in enumerate(runs):
        lately = [appearance for each in runs[max(at + 1 - TREND_DOTS, 0) : at + 1] for appearance in each]
        dots.append(Dot(run[0].day, run[-1].day, len(run), average(run) or 0, average(lately) or 0))
    return dots


class Duel(NamedTuple):
    opponent: str
    ahead: int
    level: int
    behind: int

    @property
    def series(self) -> int:
        return self.ahead + self.level + self.behind


def head_to_head(lists: Iterable[PlayedList], player: str) -> list[Duel]:
    """Who finished ahead, as the lists themselves rank. The most frequent opponent comes first."""
    leads: dict[tuple[str, str], list[int]] = {}
    for played in lists:
        merits = {who: stint.merit for who, stint in played.stints if stint.merit}
        if own := merits.pop(player, None):
            for opponent, other in merits.items():
                so_far = leads.get((opponent, played.series), [0] * len(own))
                leads[opponent, played.series] = [
                    lead + mine - theirs for lead, mine, theirs in zip(so_far, own, other, strict=False)
                ]
    outcomes: dict[str, list[int]] = defaultdict(list)
    for (opponent, _series), lead in leads.items():
        outcomes[opponent].append(next((1 if step > 0 else -1 for step in lead if step), 0))
    duels = [Duel(opponent, *map(own.count, (1, 0, -1))) for opponent, own in outcomes.items()]
    return sorted(duels, key=lambda duel: -duel.series)
