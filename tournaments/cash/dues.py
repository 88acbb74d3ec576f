"""What members owe in dues. It is counted from the rates and their records, unless it has been fixed."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Any
from uuid import UUID

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from clubs.models import Club, Player
from clubs.services import lock_club
from core.errors import Conflict
from tournaments.calculations.money import dues_from
from tournaments.cash.ledger import closed_until
from tournaments.models import CashEntry, FixedDues


class DuesTable:
    """A club's rates and fixed dues, read once for any number of members."""

    def __init__(self, club: Club) -> None:
        self.rates, self.closed_until = list(club.dues_rates.all()), closed_until(club)
        self.fixed: dict[UUID, dict[int, int]] = defaultdict(dict)
        rows = FixedDues.objects.filter(player__club=club).order_by("amount")
        for player, year, amount in rows.values_list("player", "year", "amount"):
            self.fixed[player][year] = amount
        self._by_year: dict[int, dict[str, int]] = {}

    def rates_in(self, year: int) -> dict[str, int]:
        if year not in self._by_year:
            given = {rate.kind: rate.amount for rate in self.rates if rate.year <= year}
            self._by_year[year] = dict.fromkeys(Player.Kind.values, 0) | given
        return self._by_year[year]

    def of(self, player: Player, until: int) -> dict[int, int]:
        """Returns the member's dues by year. In a closed year only fixed ones count."""
        dues = {year: self.by_rate(player, year) for year in self.open_years(until)} | self.fixed[player.pk]
        return {year: dues[year] for year in sorted(dues) if year <= until and dues[year]}

    def open_years(self, until: int) -> range:
        return range(max(self.rates[0].year, self.closed_until + 1), until + 1) if self.rates else range(0)

    def by_rate(self, player: Player, year: int) -> int:
        """The year of joining costs twelfths, and the year of leaving is paid in full."""
        has_left = player.left.year < year if player.left else player.guest
        if has_left or year < self._first_year(player):
            return 0
        month = player.joined.month if player.joined and player.joined.year == year else 1
        return dues_from(month, self.rates_in(year)[player.kind])

    def _first_year(self, player: Player) -> int:
        """Without a day of joining, a player who was added after the first rates is taken to be new."""
        if player.joined:
            return player.joined.year
        is_new = self.rates and player.created > min(rate.created for rate in self.rates)
        return timezone.localdate(player.created).year if is_new else 0


@transaction.atomic
def set_rates(club: Club, year: int, amounts: Mapping[str, int]) -> None:
    """Sets the yearly dues by kind of member from this year on. A kind that is left out keeps its rate."""
    lock_club(club)
    check_open(club, year, "year")
    for kind, amount in amounts.items():
        club.dues_rates.update_or_create(year=year, kind=kind, defaults={"amount": amount})


@transaction.atomic
def set_dues(player: Player, year: int, amount: int | None) -> None:
    """Fixes one member's dues for a year. With None they follow from the rates again."""
    lock_club(player.owning_club)
    check_open(player.owning_club, year, "year")
    player.fixed_dues.filter(year=year).delete()
    if amount is not None:
        player.fixed_dues.create(year=year, amount=amount)


def fix_dues(club: Club, players: list[Player], until: int, closing: UUID | None = None) -> None:
    """Stores the dues of the open years as they are counted now. The caller holds the club's lock."""
    table = DuesTable(club)
    rows = (
        FixedDues(player=each, year=year, amount=table.by_rate(each, year), closing_id=closing)
        for each in players
        for year in table.open_years(until)
        if year not in table.fixed[each.pk]
    )
    FixedDues.objects.bulk_create(row for row in rows if row.amount or not closing)


def keep_past_dues(player: Player, before: Player, **_details: Any) -> None:
    """A member whose kind changes, or who joins again, still owes the old dues for past years."""
    changes_kind = not before.guest and (player.kind != before.kind or player.guest)
    joins_undated = before.guest and not player.guest and not player.joined
    joins_again = before.left and player.joined and player.joined > before.left
    if player.club and (changes_kind or joins_undated or joins_again):
        fix_dues(player.club, [before], timezone.localdate().year - 1)


def keep_closed_years(player: Player, into: Player | None, **_details: Any) -> None:
    """Refuses a removal or a merge that would change the open dues in a closed year's report."""
    last, players = closed_until(player.owning_club), [player, into] if into else [player]
    if not last:
        return
    fixed = list(FixedDues.objects.filter(player__in=players, year__lte=last).order_by("amount"))
    paid = list(CashEntry.objects.filter(player__in=players, kind=CashEntry.Kind.DUES, day__year__lte=last))

    def owed(year: int, *as_one: Player) -> int:
        ids = {each.pk for each in as_one}
        dues = {each.year: each.amount for each in fixed if each.player_id in ids and each.year <= year}
        payments = [each.amount for each in paid if each.player_id in ids and each.day.year <= year]
        return sum(dues.values()) - sum(payments)

    for year in sorted({each.year for each in fixed} | {each.day.year for each in paid}):
        before, after = [owed(year, each) for each in players], [owed(year, *players)] if into else []
        if list(filter(None, before)) != list(filter(None, after)):
            message = _(
                "This would change the open dues of %(year)s, and that year is closed. "
                "The treasurer can reopen it. Or mark %(name)s as no longer playing instead."
            )
            field = "into" if into else "player"
            raise Conflict("year_closed", field, message % {"year": year, "name": player})


def check_open(club: Club, year: int, field: str) -> None:
    if year <= closed_until(club):
        message = _("The cash book of %(year)s is closed.") % {"year": year}
        raise Conflict("year_closed", field, message)
