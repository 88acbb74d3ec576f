"""Money, points, days and names as they are shown."""

from datetime import date
from decimal import Decimal
from typing import Protocol

from django.utils.formats import date_format, number_format
from django.utils.translation import gettext

from clubs.models import Player


class HasMatchPoints(Protocol):
    @property
    def match_points(self) -> float: ...

    @property
    def match_points_against(self) -> float: ...


def joined(*parts: object, by: str = " · ") -> str:
    """Leaves out the parts that are empty."""
    return by.join(str(part) for part in parts if part)


def short_date(day: date) -> str:
    return date_format(day, "SHORT_DATE_FORMAT")


def name_of(player: Player, public: bool) -> str:
    return player.name_in_public if public else str(player)


def euro(cents: int) -> str:
    sign = "−" if cents < 0 else ""
    return sign + gettext("€%(amount)s") % {"amount": number_format(Decimal(abs(cents)) / 100, 2)}


def points(value: Decimal | float) -> str:
    """Shows decimals only if there are any."""
    return str(int(value)) if value == int(value) else number_format(value)


def match_points(row: HasMatchPoints) -> str:
    return f"{points(row.match_points)}:{points(row.match_points_against)}"


def pays_or_gets(cents: int) -> str:
    text = gettext("gets %(amount)s") if cents < 0 else gettext("pays %(amount)s")
    return text % {"amount": euro(abs(cents))}
