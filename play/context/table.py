"""The part of a table's context that all games share."""

from datetime import timedelta
from math import ceil
from typing import Any, cast

from django.http import HttpRequest, QueryDict
from django.urls import reverse
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.text import get_text_list
from django.utils.translation import gettext as _

from core.links import shareable, with_qr_code
from engine.coach.steps import can_review
from play import daily, wording
from play.context.people import listed, names_at, page_version, people_context
from play.duplicate.selectors import ends_at, is_over
from play.match import ONLOOKER, Match
from play.models import OnlineTable
from play.reasons import reason_text
from play.services import hints

ONLOOKERS_DELAY = 600  # milliseconds
LAST_HOURS = timedelta(hours=2)  # in which a running Daily names its deadline


class AskedHint:
    """What has become of the hint that a page asks for with `?hint`."""

    def __init__(self, match: Match, seat: int, asked: QueryDict) -> None:
        is_asked = "hint" in asked and match.gives_hints and match.mover == seat and bool(match.legal(seat))
        self.found = hints.ask(match, seat) if is_asked else None
        self.is_coming = is_asked and not self.found
        self.moves = self.found.moves if self.found else ()
        # A page that waits for its hint has news when the hint is there.
        self.moment = page_version(match, seat) + ("-thinking" if self.is_coming else "")

    @property
    def context(self) -> dict[str, Any]:
        shown: dict[str, Any] = {"moment": self.moment, "hint_is_coming": self.is_coming}
        if self.found:
            advice = get_text_list([wording.advice(move) for move in self.moves])
            shown |= {"status": _("Hint: %(advice)s") % {"advice": advice}, "why": reason_text(self.found)}
        elif self.is_coming:
            shown["status"] = _("The expert is thinking…")
        return shown


def poll_delay(match: Match, seat: int) -> int | None:
    """The milliseconds until the page polls again, or None if nothing can happen without this seat."""
    if match.table.heartbeat_at and not match.is_in(seat):
        return ONLOOKERS_DELAY  # who need not see each move of bots that hurry to the end
    return 0 if match.table.heartbeat_at or match.table.on_clock or len(match.people) > 1 else None


def table_context(
    request: HttpRequest, match: Match, seat: int, asked: QueryDict, asked_hint: AskedHint
) -> dict[str, Any]:
    """`asked` holds the steps that are no move yet: a hint, the discards, the choice of a Hand game."""
    table, legal, seats = match.table, match.legal(seat), _seats(match, seat)
    hint = asked_hint.moves[0] if asked_hint.moves else ""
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
        "is_turn": match.mover == seat and bool(legal),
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
    context |= match.game.table_context(match, seat, seats, asked, hint)
    if not me:
        context |= {"hand": [], "value": ""}
    context["title"] = _title(match, context.get("recalled", table.number))
    # In 31 the deal on show may be an earlier one: the one that put this seat out.
    had_cards = "recalled" in context or (seat in match.order and match.is_in(seat))
    if me and "result" in context and had_cards and can_review(match.log):
        context["reviewable"] = context.get("recalled", table.number)
    return context | asked_hint.context


def ranking_note(table: OnlineTable) -> str:
    place, why = getattr(table, "duplicate", None), daily.why_unranked(table)
    end = timezone.localtime(ends_at(place.round)) if place else table.day and daily.deadline(table.day)
    if not end:
        return ""
    until = {"time": date_format(end, "TIME_FORMAT"), "day": date_format(end, "MONTH_DAY_FORMAT")}
    if why == "replay":
        return _("Not ranked: only your first attempt counts.")
    if why == "late":
        return _("Not ranked: the time ran out on %(day)s at %(time)s") % until
    if table.finished:
        return ""
    if place and is_over(place.round):
        return _("The round is over. Further deals do not count.")
    return _("To be ranked, finish by %(time)s") % until if end - timezone.now() < LAST_HOURS else ""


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


def _seats(match: Match, seat: int) -> list[dict[str, Any]]:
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
        for chair, name, row in zip(match.chairs, names_at(match), standings, strict=True)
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
        held_up = _("The scorekeeper must put the sheet right first.")
        return _("New cards are coming.") if table.heartbeat_at else held_up
    if not match.is_in(seat):
        return _("You are out. The others play on.")
    waited_for = [match.mover] if match.mover else match.awaited
    if seat in waited_for or not waited_for:
        return ""
    return _("Waiting for %(names)s") % listed(match, waited_for)
