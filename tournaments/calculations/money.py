"""Fees and prizes, in whole cents."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import groupby
from uuid import UUID


@dataclass(frozen=True)
class Fees:
    entry: int = 0
    series: int = 0  # for each series played
    lost_games: Sequence[int] = ()  # for the first, second… lost game of a series; the last goes on

    def for_series(self, lost: int) -> int:
        tiers = self.lost_games or (0,)
        return self.series + sum(tiers[:lost]) + tiers[-1] * max(lost - len(tiers), 0)


@dataclass(frozen=True)
class PrizePlan:
    entry_percent: int = 100  # of the entry fees that goes into the pot
    games_percent: int = 0  # of the fees for series and lost games
    extra: int = 0  # from the club or a sponsor
    shares: Sequence[int] = ()  # of the first, second… prize; none for a falling scale
    players_per_prize: int = 4
    step: int = 1  # prizes are multiples of this, and the first takes the odd cents
    coin: int = 1  # the smallest that is paid out; what cannot be shared in such coins stays in the box

    def pot(self, entry_fees: int, game_fees: int) -> int:
        return (entry_fees * self.entry_percent + game_fees * self.games_percent) // 100 + self.extra

    def prizes(self, amount: int, players: int) -> list[int]:
        count = -(-players // self.players_per_prize)
        falling = [10**9 // (place + 1) for place in range(1, count + 1)]
        return split(amount - amount % self.coin, self.shares[:players] or falling, self.step)


@dataclass(slots=True)
class Paid:
    """The payments toward one due, such as a player's entry fee."""

    standing: dict[UUID, int] = field(default_factory=dict)  # the lines that nothing has cancelled

    def add(self, line: UUID, cents: int, reverses: UUID | None) -> None:
        if reverses and reverses in self.standing:
            del self.standing[reverses]
        else:
            self.standing[line] = cents

    @property
    def total(self) -> int:
        return sum(self.standing.values())

    @property
    def latest(self) -> UUID | None:
        return next(reversed(self.standing), None)

    @property
    def before_latest(self) -> int:
        return sum(list(self.standing.values())[:-1])


def signed(kind: str, cents: int) -> int:
    """Converts between an amount paid and the cash book's amount, in which a prize is negative."""
    return -cents if kind == "prize" else cents


def lines_for_totals(entry_paid: int, games_paid: int, prize_paid: int) -> list[tuple[str, int]]:
    """Converts the totals that version 0.1.0 kept for a player into kinds and amounts."""
    totals = {"entry": entry_paid, "games": games_paid, "prize": prize_paid}
    return [(kind, signed(kind, cents)) for kind, cents in totals.items() if cents]


def split(amount: int, shares: Sequence[int], step: int = 1) -> list[int]:
    """Splits the amount exactly. What rounding leaves goes to the largest remainders."""
    if not shares:
        return []
    steps, odd_cents = divmod(amount, step)
    whole = sum(shares)
    parts = [steps * share // whole for share in shares]
    by_remainder = sorted(range(len(shares)), key=lambda at: -(steps * shares[at] % whole))
    for at in by_remainder[: steps - sum(parts)]:
        parts[at] += 1
    return [part * step + (odd_cents if at == 0 else 0) for at, part in enumerate(parts)]


def share_equally(amount: int, count: int, coin: int) -> list[int]:
    """Single cents are shared to the last one. With larger coins all get the same, and the rest is kept."""
    if coin == 1:
        return split(amount, [1] * count)
    return [amount // (count * coin) * coin for _each in range(count)]


def award(prizes: Sequence[int], ranks: Sequence[int], coin: int = 1) -> list[int]:
    """Returns a prize for each of the ranks. Tied players share the prizes of their places."""
    awarded: list[int] = []
    for _rank, sharing in groupby(ranks):
        count = len(list(sharing))
        awarded += share_equally(sum(prizes[len(awarded) : len(awarded) + count]), count, coin)
    return awarded


def dues_from(month: int, yearly: int) -> int:
    """A member who joins during a year pays twelfths, counting the month of joining."""
    return (yearly * (13 - month) + 6) // 12
