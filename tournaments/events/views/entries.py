"""One player at an event: arriving late, leaving, being replaced, a penalty, and paying."""

from typing import Any
from uuid import UUID

from django.contrib import messages
from django.db.models import Q
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from clubs.access import SignedInRequest, fetch
from clubs.buttons import post_action
from clubs.models import Role
from core.errors import Refused
from tournaments.common.views import desk_form, desk_page
from tournaments.events.forms.desk import (
    JoinForm,
    LeaveForm,
    PenaltyForm,
    StatusForm,
    SubstituteForm,
    SwapForm,
)
from tournaments.events.selectors.check_in import known_names
from tournaments.events.selectors.history import steps_of
from tournaments.events.selectors.series import Hall, hall_of
from tournaments.events.selectors.standings import Standings, standings_of
from tournaments.events.services import entries, moves, rulings
from tournaments.events.services.lock import event_lock
from tournaments.events.services.substitutes import substitute
from tournaments.models import Entry, Event, Penalty, Series

WORK = "page"
_STEPS = 20
_FORMS: dict[str, Any] = {
    "join": JoinForm,
    "leave": LeaveForm,
    "substitute": SubstituteForm,
    "swap": SwapForm,
    "penalty": PenaltyForm,
}


@never_cache
def entry(request: SignedInRequest, pk: UUID) -> HttpResponse:
    """Shows the player in the latest series, unless `?series=` names an earlier one."""
    entry = fetch(Entry, pk, request.user, Role.SCOREKEEPER)
    standings, step = standings_of(entry.event), request.POST.get("step")
    series = [each for each in standings.series if str(each.number) == request.GET.get("series")]
    hall = hall_of((series or standings.series)[-1], standings) if standings.series else None
    seat = hall and (hall.table_of | hall.substituting).get(entry.number)
    forms: dict[str, Any] = {
        name: form(request.POST if step == name else None, prefix=name) for name, form in _FORMS.items()
    }
    sat_in = {
        *(at for at in standings.lines[entry.number].series if (entry.number, at) not in standings.sat_for),
        *(at for (_row, at), by in standings.sat_for.items() if by == entry.number),
    }
    forms["swap"].event = entry.event
    if hall:
        forms["join"].offer(hall, entry)
        forms["substitute"].initial = {"from_deal": seat.deals + 1 if seat and seat.deals else None}
        replaced = [each for each, by in seat.seats if by and by[0].number == entry.number] if seat else []
        holder = replaced[0] if replaced else standings.entrants[entry.number]
        row = standings.stand_ins(hall.series.number).get(holder.number, holder.number)
        forms["substitute"].offer(holder.name, standings.entrants.get(row, holder).name)
        forms["penalty"].initial = {"series": hall.series.number if seat else max(sat_in, default=None)}
    context: dict[str, Any] = {
        "entry": entry,
        "forms": forms,
        "hall": hall,
        "seat": seat,
        "is_waiting": hall and standings.entrants[entry.number] in hall.waiting,
        "has_played": bool(sat_in or standings.lines[entry.number].series),
        "ahead": _first_ahead(standings, entry),
        "steps": steps_of(entry.event).filter(Q(player=entry.player_id) | Q(other=entry.player_id))[:_STEPS],
        "penalties": entry.penalties.select_related("series", "author", "withdrawn_by"),
        "known": known_names(entry.event.club),
    }
    if not (hall and step in forms):
        return desk_page(request, entry.event, "check_in", "entry", **context)

    def save() -> HttpResponse:
        # The page may have been open since the series before.
        if request.POST.get("series") != str(hall.series.number):
            messages.error(request, _("A new series has been seated in the meantime. Nothing was changed."))
        else:
            _check_progress_is_known(hall, entry, forms[step].cleaned_data)
            messages.success(request, _carry_out(step, hall.series, entry, request, forms[step]))
        return redirect(request.get_full_path())

    return desk_form(request, entry.event, "check_in", "entry", forms[step], save, **context)


def by_number(request: SignedInRequest, pk: UUID, number: int) -> HttpResponse:
    entry = get_object_or_404(fetch(Event, pk, request.user, Role.SCOREKEEPER).entries.all(), number=number)
    return redirect(reverse("entry", args=[entry.pk], query=request.GET))


def _first_ahead(standings: Standings, entry: Entry) -> Series | None:
    """Returns the first series in which the player has a seat that is not known to have begun."""
    for series in standings.series:
        if series.number in standings.open_series and not (hall := hall_of(series, standings)).under_way:
            own = hall.table_of.get(entry.number)
            if own and not own.has_begun:
                return series
    return None


def _check_progress_is_known(hall: Hall, entry: Entry, typed: dict[str, Any]) -> None:
    """A paper table looks as if it had not begun, and taking that for granted would lose its deals."""
    if typed.get("after_deal", 0) is None:
        own = (hall.table_of | hall.substituting).get(entry.number)
        table = next((each for each in hall.current if each.table.number == typed.get("table")), own)
        if table and not table.deals:
            raise Refused("invalid", "after_deal", _("Say how many deals this table has played, or 0."))


def _carry_out(step: str, series: Series, entry: Entry, request: SignedInRequest, form: Any) -> str:
    """Carries out the step, and returns the message to show."""
    typed, author = form.cleaned_data, request.user
    match step:
        case "join":
            table = moves.join(series, entry, author=author, **typed)
            text = _("%(name)s sits at table %(table)s.")
            if table.part > 1:
                text = _("%(name)s joins table %(table)s after its round, on a new list.")
            return text % {"name": entry, "table": table.number}
        case "leave":
            moves.leave_table(series, entry, author=author, **typed)
            return _("%(name)s has left the table. What was played stays.") % {"name": entry}
        case "substitute":
            with event_lock(series):  # a new guest stays only if the seat is given
                player = form.player_in(entry.event.club)
                substitute(series, entry, player, author=author, **form.details())
            return _("%(name)s takes the seat.") % {"name": player}
        case "swap":
            moves.swap(series, entry, typed["other"], author=author)
            return _("%(one)s and %(other)s have changed seats.") % {"one": entry, "other": typed["other"]}
    form.create_once(request, Penalty, rulings.impose_penalty, entry, author=author, **form.details())
    return _("The penalty is recorded.")


change = post_action(Entry, moves.set_status, with_author=True, form=StatusForm)
remove = post_action(Entry, entries.remove_entry, then="check_in", then_with="event_id")
withdraw_penalty = post_action(
    Penalty, rulings.withdraw_penalty, then="entry", then_with="entry_id", with_author=True
)
