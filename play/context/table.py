"""The part of a table's context that all games share."""

from datetime import timedelta
from math import ceil
from typing import Any, cast

from django.http import HttpRequest, QueryDict
from django.urls import reverse
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from core.links import shareable, with_qr_code
from engine.coach.steps import can_review
from play import daily
from play.context.hint import AskedHint
from play.context.people import listed, names_at, people_context
from play.duplicate.selectors import ends_at, is_over
from play.match import ONLOOKER, Match
from play.models import DuplicateTable, OnlineTable

ONLOOKERS_DELAY = 600  # milliseconds
LAST_HOURS = timedelta(hours=2)  # in which a running Daily names its deadline


def poll_delay(match: Match, seat: int) -> int | None:
    """The milliseconds until the page polls again, or None if nothing can happen without this seat."""
    if match.table.heartbeat_at and not match.is_in(seat):
        return ONLOOKERS_DELAY  # who need not see each move of bots that hurry to the end
    return 0 if match.table.heartbeat_at or match.table.on_clock or len(match.people) > 1 else None


def table_context(
    request: HttpRequest, match: Match, seat: int, asked: QueryDict, asked_hint: AskedHint
) -> dict[str, Any]:
    """`asked` holds the steps that are no move yet: a hint, the discards, the choice of a Hand game."""
    table, state, log = match.table, match.state, match.log
    names, legal = names_at(match), match.legal(seat)
    is_turn = match.mover == seat and bool(legal)
    hint = asked_hint.moves[0] if asked_hint.moves else ""
    seats = _seats(match, seat, names)
    me = None if seat == ONLOOKER else seats[seat - 1]
    context: dict[str, Any] = {
        "match": match,
        "table": table,
        "game": table.sheet.game,
        "seat_template": f"play/{table.sheet.game}/seat.html",
        "middle_template": f"play/{table.sheet.game}/middle.html",
        "profile": me and match.chairs[seat - 1].profile,
        "me": me,
        "others": seats[seat:] + seats[: seat - 1] if me else seats,
        "legal": legal,
        "offers": match.offers(seat),
        "is_turn": is_turn,
        "hint": hint,
        "hinted": asked_hint.moves,
        "status": _status(match, seat),
        "link": _link(request, match) if match.invites and me else None,
        "ranking": sorted(seats, key=lambda each: each["row"].rank) if table.finished else [],
        "winners": [each["label"] for each in seats if table.finished and each["row"].rank == 1],
        "ranking_note": ranking_note(table),
        "records_from": table.day and table.day >= daily.oldest_open_day() and daily.deadline(table.day),
        **people_context(match, seat),
    }
    context |= match.game.table_context(match, log, state, seat, seats, asked, hint)
    if not me:
        context |= {"hand": [], "value": ""}
    context["title"] = _title(match, context.get("recalled", table.number))
    # In 31 the deal on show may be an earlier one: the one that put this seat out.
    had_cards = "recalled" in context or (seat in match.order and match.is_in(seat))
    if me and "result" in context and had_cards and can_review(log):
        context["reviewable"] = context.get("recalled", table.number)
    return context | asked_hint.context


def ranking_note(table: OnlineTable) -> str:
    if place := getattr(table, "duplicate", None):
        return _of_round(table, place)
    if not table.day:
        return ""
    deadline, why = daily.deadline(table.day), daily.why_unranked(table)
    until = {"time": date_format(deadline, "TIME_FORMAT"), "day": date_format(deadline, "MONTH_DAY_FORMAT")}
    if why == "replay":
        return _("Not ranked: only your first attempt counts.")
    if why == "late":
        return _("Not ranked: the time ran out on %(day)s at %(time)s") % until
    if not table.finished and deadline - timezone.now() < LAST_HOURS:
        return _("To be ranked, finish by %(time)s") % until
    return ""


def _link(request: HttpRequest, match: Match) -> dict[str, object]:
    """Drawing a QR code takes longer than all the rest of a move."""
    path = reverse("play_join", args=[match.table.code])
    return with_qr_code(request, path) if match.gathering else {"url": shareable(request, path)}


def _title(match: Match, number: int) -> str:
    table, sheet = match.table, match.table.sheet
    if table.review_url:
        return f"{match.game_name} · {_('Second try')}"
    deal = _("Deal %(number)s of %(deals)s") if sheet.length else _("Deal %(number)s")
    parts = [
        _("Daily") if table.day else match.duplicate.round if match.duplicate else match.game_name,
        number and deal % {"number": number, "deals": sheet.length},
    ]
    return " · ".join(str(part) for part in parts if part)


def _seats(match: Match, seat: int, names: list[str]) -> list[dict[str, Any]]:
    mover, standings = match.mover, cast(Any, match.state).standings  # each game has rows of its own kind
    return [
        {
            "number": chair.seat,
            "name": name,
            "label": _("You") if chair.seat == seat else name,
            "is_me": chair.seat == seat,
            "bot": chair.bot,
            "vacant": chair.vacant,
            "away": chair.seat in match.table.away,
            "to_move": chair.seat == mover,
            "clock": _clock(match, chair.seat) if match.table.clock and mover and not chair.bot else None,
            "row": row,
        }
        for chair, name, row in zip(match.chairs, names, standings, strict=True)
    ]


def _clock(match: Match, seat: int) -> dict[str, Any]:
    seconds = ceil(match.time_left(seat).total_seconds())
    text = "{}:{:02}".format(*divmod(seconds, 60))
    return {"seconds": seconds, "text": text, "runs": seat == match.table.on_clock}


def _status(match: Match, seat: int) -> str:
    """The game's own context replaces this when it is this seat's turn."""
    table = match.table
    if table.finished:
        return "" if table.review_url else _("This match is over.")
    if seat in table.away:
        return _("A bot is playing for you.")
    if seat in table.out_of_time and match.mover:
        return _("Your time is up. A bot finishes this deal for you.")
    if match.gathering:
        return _("Waiting until every seat is taken")
    if not table.setup:
        return (
            _("New cards are coming.")
            if table.heartbeat_at
            else _("The scorekeeper must put the sheet right first.")
        )
    if not match.is_in(seat):
        return _("You are out. The others play on.")
    waited_for = [match.mover] if match.mover else match.awaited
    if seat in waited_for or not waited_for:
        return ""
    return _("Waiting for %(names)s") % listed(match, waited_for)


def _of_round(table: OnlineTable, place: DuplicateTable) -> str:
    if table.finished:
        return ""
    if is_over(place.round):
        return _("The round is over. Further deals do not count.")
    if (end := ends_at(place.round)) - timezone.now() < LAST_HOURS:
        return _("To be ranked, finish by %(time)s") % {
            "time": date_format(timezone.localtime(end), "TIME_FORMAT")
        }
    return ""
