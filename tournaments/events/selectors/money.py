"""What each player owes and wins, and what the cash book says has been paid."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from typing import NamedTuple
from uuid import UUID

from django.db.models import QuerySet, Sum

from tournaments.calculations.money import Fees, Paid, PrizePlan, award, share_equally, signed
from tournaments.events.selectors.standings import Entrant, Placed, Standings
from tournaments.models import CashEntry, Entry, Event

Kind = CashEntry.Kind


class Account(NamedTuple):
    entrant: Entrant
    rank: int | None
    entry_fee: int
    games_fee: int
    prize: int
    entry: UUID
    prize_awarded: int | None  # when the event was finished
    entry_paid: int
    games_paid: int
    prize_paid: int
    paid: dict[str, Paid]  # by kind, the payments that make up those sums

    @property
    def balances(self) -> tuple[int, int, int]:
        """The entry fee, games fee and prize that the player owes. A negative amount is owed to them."""
        return (
            self.entry_fee - self.entry_paid,
            self.games_fee - self.games_paid,
            self.prize_paid - self.prize,
        )

    def unsettled(self, *, with_prize: bool) -> dict[str, int]:
        """Returns by kind the amounts that the cash book still lacks. A prize to pay out is negative."""
        kinds = [Kind.ENTRY, Kind.GAMES, *[Kind.PRIZE] * with_prize]
        return {kind: cents for kind, cents in zip(kinds, self.balances, strict=False) if cents}

    @property
    def has_fees(self) -> bool:
        return any((self.entry_fee, self.entry_paid, self.games_fee, self.games_paid))

    @property
    def prize_was(self) -> int | None:
        """The prize that was paid out, if it differs from today's, or else the one awarded."""
        return self.prize_awarded if self.prize_paid in (0, self.prize) else self.prize_paid

    @property
    def prize_changed(self) -> bool:
        return self.prize_was not in (None, self.prize)


@dataclass(frozen=True)
class Accounts:
    by_player: list[Account]  # the best first
    pot: int
    prizes: list[int]  # of the main ranking, by place
    side_prizes: int
    extra: int  # what the club or a sponsor adds to the pot
    extra_payments: Paid

    @property
    def extra_paid(self) -> int:
        return self.extra_payments.total

    @property
    def entry_fees(self) -> int:
        return sum(each.entry_fee for each in self.by_player)

    @property
    def games_fees(self) -> int:
        return sum(each.games_fee for each in self.by_player)

    @property
    def shortfall(self) -> int:
        """The amount that fixed side prizes need beyond the pot."""
        return max(self.side_prizes - self.pot, 0)

    @property
    def left_over(self) -> int:
        """What stays of the pot, because the prizes are rounded to coins."""
        won = sum(each.prize for each in self.by_player)
        return max(self.pot - won, 0) if won else 0

    @property
    def to_collect(self) -> int:
        """What players still owe, including prizes that a correction has taken back."""
        return sum(max(balance, 0) for each in self.by_player for balance in each.balances)

    @property
    def to_pay_out(self) -> int:
        return sum(max(-balance, 0) for each in self.by_player for balance in each.balances)

    @property
    def cash(self) -> int:
        players = sum(each.entry_paid + each.games_paid - each.prize_paid for each in self.by_player)
        return players + self.extra_paid

    @property
    def changed(self) -> list[Account]:
        """The players whose prize has changed, and those with an unpaid prize that may stem from it."""
        if not any(each.prize_changed for each in self.by_player):
            return []
        rows = self.by_player
        return [
            each
            for each in (rows if self.to_accept else [row._replace(prize_awarded=None) for row in rows])
            if each.prize_changed or (each.prize_was is None and each.prize != each.prize_paid)
        ]

    @property
    def paid_wrongly(self) -> bool:
        return any(each.prize_paid not in (0, each.prize) for each in self.by_player)

    @property
    def to_accept(self) -> bool:
        """Tells whether finishing again would award other prizes."""
        return any(each.prize_awarded not in (None, each.prize) for each in self.by_player)


def accounts(standings: Standings) -> Accounts:
    event = standings.event
    fees, plan = Fees(**event.fees), PrizePlan(**event.prizes)
    columns = ("number", "substitute", "pk", "prize_awarded")
    stored = {number: rest for number, *rest in event.entries.values_list(*columns)}
    rows = [row for row in standings.overall if row.line.who in stored]
    entry_fees = {row.line.who: 0 if stored[row.line.who][0] else fees.entry for row in rows}
    games_fees = _games_fees(standings, fees)
    pot = plan.pot(sum(entry_fees.values()), games_fees.total())
    won: Counter[int] = Counter()
    for ranking in standings.rankings:
        if ranking.prizes:
            won.update(_share_out(standings, ranking.prizes, _contenders(standings.side(ranking))))
    # Before anybody has played, the plan is for all who are here.
    side_prizes = won.total() if standings.played else sum(sum(each.prizes) for each in standings.rankings)
    contenders = _contenders(rows)
    prizes = plan.prizes(max(pot - side_prizes, 0), len(contenders or rows))
    won.update(_share_out(standings, prizes, contenders))
    paid, by_player = paid_in(event.payments.all()), []
    for row in rows:
        at = row.line.who
        _substitute, entry, awarded = stored[at]
        own = {kind: paid[entry, kind] for kind in ("entry", "games", "prize")}
        dues = entry_fees[at], games_fees[at], won[at]
        sums = own["entry"].total, own["games"].total, own["prize"].total
        by_player.append(Account(row.members[0], row.rank, *dues, entry, awarded, *sums, own))
    return Accounts(by_player, pot, prizes, side_prizes, plan.extra, paid[None, Kind.EXTRA])


def payments_of(event: Event) -> QuerySet[CashEntry]:
    """Returns the event's lines of the cash book, the latest first."""
    return event.payments.select_related("author", "player", "reverses", "reversal").order_by("-number")


def paid_in(lines: QuerySet[CashEntry]) -> defaultdict[tuple[UUID | None, str], Paid]:
    """Adds up the lines by entry and kind."""
    paid: defaultdict[tuple[UUID | None, str], Paid] = defaultdict(Paid)
    for entry, kind, pk, amount, reverses in lines.values_list("entry", "kind", "pk", "amount", "reverses"):
        paid[entry, kind].add(pk, signed(kind, amount), reverses)
    return paid


def holds_money(lines: QuerySet[CashEntry]) -> bool:
    """Tells whether any payment among the lines has not been taken back."""
    dues = lines.order_by().values("event", "entry", "kind")
    return dues.annotate(net=Sum("amount")).exclude(net=0).exists()


def latest_bookings(event: Event) -> dict[UUID, int]:
    """Returns for each entry its latest booking that has not been reversed."""
    standing = event.payments.filter(reverses=None, reversal=None).exclude(entry=None)
    return dict(standing.values_list("entry", "booking"))


def _games_fees(standings: Standings, fees: Fees) -> Counter[int]:
    """Charges whoever sat at the table, by the lists. A series that counts zero costs the same."""
    lost: Counter[tuple[int, int]] = Counter()
    for each in standings.played:
        lost[standings.sat_for.get((each.player, each.series), each.player), each.series] += each.lost
    owed: Counter[int] = Counter()
    for (player, _series), count in lost.items():
        owed[player] += fees.for_series(count)
    return owed


def _contenders(rows: list[Placed]) -> list[Placed]:
    return [row for row in rows if row.rank and row.line.series]


def _share_out(standings: Standings, prizes: list[int], rows: list[Placed]) -> Counter[int]:
    """A team's prize goes in equal parts to those of its players who have a result."""
    won: Counter[int] = Counter()
    coin = PrizePlan(**standings.event.prizes).coin
    for row, prize in zip(rows, award(prizes, [row.rank or 0 for row in rows], coin), strict=True):
        members = [
            each.number
            for each in row.members
            if each.status != Entry.Status.EXCLUDED and standings.lines[each.number].series
        ]
        won.update(dict(zip(members, share_equally(prize, len(members), coin), strict=True)))
    return won
