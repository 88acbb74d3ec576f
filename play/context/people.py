"""What a seat is told about the people at its table: who waits, who asks, and what a stand-in has done."""

from collections.abc import Iterable
from itertools import groupby
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from play import wording
from play.match import STAND_IN, Match
from scoring.wording.deals import with_and
from scoring.wording.names import short_names


def names_at(match: Match) -> list[str]:
    """The short names, except for a friend's empty seat, which goes by its number."""
    names = match.state.names
    shortened = zip(match.chairs, names, short_names(names), strict=True)
    return [
        name if chair.vacant and not (chair.code or chair.kept_for_id) else short
        for chair, name, short in shortened
    ]


def listed(match: Match, seats: Iterable[int]) -> dict[str, str]:
    names = names_at(match)
    return {"names": with_and(names[each - 1] for each in seats)}


def page_version(match: Match, seat: int) -> str:
    """The table's version, plus what changes with time alone: a countdown, or the offer of a stand-in."""
    if match.table.warned:
        return f"{match.table.version}-{match.seconds_left}"
    return f"{match.table.version}-idle" if STAND_IN in match.offers(seat) else str(match.table.version)


def people_context(match: Match, seat: int) -> dict[str, Any]:
    table = match.table
    asked = [chair.seat for chair in match.chairs if match.gathering and chair.kept_for_id]
    coming = [each for each in asked if each not in (*table.declined, *table.away)]
    declined = ngettext("%(names)s has said no.", "%(names)s have said no.", len(table.declined))
    late = table.out_of_time and _("Out of time: %(names)s") % listed(match, table.out_of_time)
    return {
        "moment": page_version(match, seat),
        "warning": warning(match, seat) or (late if table.out_of_time and not match.mover else ""),
        "stood_in": _stood_in(match, seat),
        "question": question(match, seat),
        "coming": _("The table waits for %(names)s") % listed(match, coming) if coming else "",
        "declined": declined % listed(match, table.declined) if table.declined else "",
    }


def notice(match: Match, seat: int) -> str:
    """The text for somebody who has a seat here but is on another page."""
    if match.table.finished:
        return question(match, seat)
    if seat in match.table.warned:
        return warning(match, seat)
    if seat in match.table.away:
        return _("A bot is playing for you.")
    waiting = [each for each in match.people if match.is_waiting(each) and not match.is_silent(each)]
    if seat not in match.awaited or not waiting:
        return ""
    text = ngettext("%(names)s is waiting for you.", "%(names)s are waiting for you.", len(waiting))
    return text % listed(match, waiting)


def warning(match: Match, seat: int) -> str:
    warned, seconds = match.table.warned, match.seconds_left
    if seconds is None:
        return ""
    left = {"time": "{}:{:02}".format(*divmod(seconds, 60))}
    if seat in warned:
        return _("The others are waiting. In %(time)s minutes a bot will play for you.") % left
    return _("In %(time)s minutes a bot will play for %(names)s.") % (left | listed(match, warned))


def question(match: Match, seat: int) -> str:
    if not (asking := match.asking(seat)):
        return ""
    text = ngettext("%(names)s asks for another game.", "%(names)s ask for another game.", len(asking))
    return text % listed(match, asking)


def _stood_in(match: Match, seat: int) -> list[dict[str, Any]]:
    """The moves that a bot made for this seat, by deal, the latest first."""
    deals = [
        {
            "number": number,
            "moves": [wording.advice(move) for _number, move in moves],
            "result": match.state.summary(number) if number <= match.state.counted else "",
        }
        for number, moves in groupby(match.made_for(seat), key=lambda each: each[0])
    ]
    return deals[::-1]
