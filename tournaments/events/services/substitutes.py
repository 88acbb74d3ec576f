"""Somebody takes over a seat."""

from django.utils.translation import gettext as _

from clubs.models import Player, User
from core.errors import Conflict, Refused
from scoring.models import MOST_DEALS, Seat
from scoring.services.journal import locked
from tournaments.calculations.money import Fees
from tournaments.events.selectors.money import holds_money
from tournaments.events.selectors.snapshot import layout_of
from tournaments.events.services.entries import check_in, has_sat
from tournaments.events.services.history import series_step
from tournaments.events.services.lists import rewrite_lists
from tournaments.events.services.moves import check_has_no_seat, halls_ahead, seat_of, set_tables, unseat
from tournaments.events.services.rankings import check_may_join
from tournaments.leagues.eligibility import check_eligible
from tournaments.models import CashEntry, Entry, Event, Series, Step, Team


def substitute(
    series: Series,
    entry: Entry,
    player: Player,
    *,
    author: User,
    from_deal: int,
    stays: bool = True,
    own_result: bool = False,
) -> Entry:
    """The points stay with the seat. One who `stays` plays the later series in the entry's place.

    Those count for the entry too, unless the substitute is to have an `own_result`. From the first deal, the
    substitute is named on the list alone. A second substitute replaces the first.
    """
    event = series.event
    with series_step(series, Step.Kind.SUBSTITUTE, author=author, other=player) as step:
        seat = seat_of(series, entry, finished_too=True)
        holder = event.entries.get(player=seat.player_id)
        if player.pk != seat.substitute_id:
            check_has_no_seat(series, player, "substitute")
        step.player_id = holder.player_id
        step.facts |= {"table": seat.sheet.table.number, "deal": from_deal}
        credited = series.stand_ins.get(str(holder.number), holder.number)
        earlier = event.entries.filter(player=seat.substitute_id).first()
        new = _enter(holder, player, stays=stays)
        has_the_seat = _seat_substitute(seat, holder, new, from_deal, author)
        if earlier:
            set_stand_in(event, earlier.number, None, since=series.number)
        if has_the_seat:
            set_stand_in(event, holder.number, None, since=series.number)
        replace(holder, new if stays else None, since=series.number + 1, author=author)
        # One who never sat, and is not coming, has no result to keep whole.
        has_result = not stays or credited != holder.number or has_sat(holder)
        is_ranked = holder.status != Entry.Status.EXCLUDED
        if (stays or has_the_seat) and has_result and is_ranked and not (stays and own_result):
            whose = None if credited == new.number else credited
            set_stand_in(event, new.number, whose, since=series.number, only_there=not stays)
        if earlier and earlier != new:
            remove_substitute(earlier)
        return new


def replace(holder: Entry, by: Entry | None, *, since: int, author: User) -> None:
    """Sets who plays in the holder's place, if anybody, and passes on the seats from `since` on."""
    before = holder.replaced_by or holder
    if holder.status != Entry.Status.EXCLUDED and (by or holder.replaced_by_id):
        holder.status = Entry.Status.LEFT if by else Entry.Status.PLAYING
    holder.save_fields(status=holder.status, replaced_by=by)
    pass_seats_on(holder.event, before.number, (by or holder).number, since=since, author=author)


def pass_seats_on(event: Event, old: int, new: int, *, since: int, author: User) -> None:
    """Gives start number `old`'s seats to `new`, in the series from `since` that have not begun."""
    for hall in halls_ahead(event, since) if old != new else ():
        if old in hall.table_of and not hall.table_of[old].has_begun:
            heir = hall.standings.entrants.get(new)
            if new in hall.table_of | hall.substituting or not (heir and heir.is_playing):
                unseat(hall, old, author)
            else:
                set_tables(hall, hall.with_exchanged({old: new}), author)


def set_stand_in(
    event: Event, number: int, holder: int | None, *, since: int, only_there: bool = False
) -> None:
    """Says whose result that start number plays for, in the series from `since` on."""
    for series in event.series.filter(number=since) if only_there else event.series.filter(number__gte=since):
        others = {each: whose for each, whose in series.stand_ins.items() if each != str(number)}
        series.save_fields(stand_ins=others | ({str(number): holder} if holder else {}))


def remove_substitute(entry: Entry) -> None:
    """Removes a substitute who was named by mistake, unless a seat or a payment remains."""
    if entry.substitute and not has_sat(entry):
        if holds_money(entry.payments.all()):
            Entry.objects.filter(pk=entry.pk).update(status=Entry.Status.LEFT)
        else:
            entry.delete()


def _seat_substitute(seat: Seat, holder: Entry, new: Entry, from_deal: int, author: User) -> bool:
    """Returns whether the seat itself has changed hands, as nothing was played on it."""
    sheet, table = locked(seat.sheet), seat.sheet.table
    if from_deal > (length := sheet.length or MOST_DEALS):
        message = _("The list has only %(count)s deals.") % {"count": length}
        raise Refused("no_such_deal", "from_deal", message)
    plans, substitutions = layout_of(table.series, table.number)
    played = sum(each["length"] or 0 for each in plans[:-1])
    is_untouched = not (played or sheet.finished or seat.substitute_id or sheet.deals.exists())
    if changes_hands := from_deal == 1 and is_untouched:
        plans[-1]["players"][seat.number - 1] = new.number
    else:
        on_earlier_lists = [each for each in substitutions.get(holder.number, ()) if each[1] <= played]
        kept = [each for each in on_earlier_lists if each[0] != new.number]
        substitutions[holder.number] = [*kept, [new.number, played + from_deal]]
    rewrite_lists(table.series, table.number, plans, substitutions, author=author)
    return changes_hands


def _enter(holder: Entry, player: Player, *, stays: bool) -> Entry:
    """Checks the substitute in, for the holder's team. A substitute owes no entry fee."""
    event = holder.event
    check_in(event, [player], substitute=True, returning=False)
    new = event.entries.get(player=player)
    if new.status == Entry.Status.EXCLUDED:
        raise Conflict("not_playing", "substitute", _("%(name)s is excluded.") % {"name": new})
    for kind in Team.Kind.values:
        if team := getattr(holder, kind):
            check_may_join(team, [new], "substitute")
            check_eligible(team, [player], "substitute")
            setattr(new, kind, team)
    has_played = Seat.objects.filter(sheet__table__series__event=event, player=player).exists()
    has_paid = new.paid[CashEntry.Kind.ENTRY] >= Fees(**event.fees).entry
    # A latecomer who has paid, and only helps out until the next series, still plays that one.
    new.substitute |= not has_played and (stays or not has_paid)
    if stays:
        new.status, new.replaced_by = Entry.Status.PLAYING, None
    elif new.substitute:
        new.status = Entry.Status.LEFT
    new.save()
    return new
