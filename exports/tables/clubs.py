"""A club's players, and its cash book in euros."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from clubs.models import Club
from exports.spreadsheet import Cell, Grid, euros
from tournaments.cash.report import with_details
from tournaments.common.headers import headers

_DETAILS = ("guest", "active", "public_name", "home_club", "woman", "birth_year")


def players(club: Club) -> Grid:
    rows: Iterator[list[Cell]] = (
        [
            *(str(each), *(getattr(each, name) for name in _DETAILS)),
            *(each.pass_number, "" if each.guest else each.get_kind_display(), each.joined, each.left),
        ]
        for each in club.players.all()
    )
    head = headers("name", *_DETAILS, "pass_number", "member_kind", "joined", "left_club")
    return Grid(_("Players"), head, rows)


def cash_book(club: Club) -> Grid:
    rows: Iterator[list[Cell]] = (
        [
            *(line.number, line.day, line.get_account_display(), line.get_kind_display(), line.purpose),
            *(str(line.player or ""), str(line.event or line.season or ""), euros(line.amount)),
            line.reverses.number if line.reverses else None,
        ]
        for line in with_details(club.cash_entries.all()).iterator(2000)
    )
    names = ("number", "date", "account", "category", "purpose", "name", "event", "amount", "reverses")
    return Grid(_("Cash book"), headers(*names), rows)
