"""Receives a deal from a phone's queue. It may be late, repeated, changed, withdrawn or in conflict."""

import re
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import Q
from django.http import QueryDict

from core.errors import Refused
from scoring.games import CARD_GAMES
from scoring.models import Action, Change, Facts, Sheet
from scoring.seat_order import reseated
from scoring.selectors import load
from scoring.services import deals, lineup
from scoring.services.journal import Author, locked
from scoring.state import SheetState, UnlistedDeal, as_sent

Answer = dict[str, Any]

SAME_MOMENT = 30_000  # milliseconds; no deal is shuffled, dealt and played in less


class QueuedDeal(NamedTuple):
    key: str
    edition: int  # when it was last changed, in milliseconds by the phone's clock
    number: int
    withdrawn: bool
    follows: str  # the key of the entry before it on the same phone
    seen: int | None  # the latest line of the history that the phone knew of
    playing: list[int]  # in 31, who was still in as far as the phone knew

    @property
    def change_key(self) -> str:
        """Returns the key for the history. The keys of one entry sort by edition."""
        return f"{self.key}:v{self.edition:015}"


def receive(sheet: Sheet, *, author: Author, entry: QueuedDeal, typed: QueryDict) -> Answer:
    """Stores the entry, and answers with the `state` "saved", "refused" or, if it must wait, "conflict"."""
    try:
        with transaction.atomic():
            _apply(locked(sheet), author, entry, typed)
    except Refused as refusal:
        return {"state": "refused", "code": refusal.code, "message": refusal.message}
    sheet.refresh_from_db(fields=["version", "waiting"])
    waits = any(deal["key"] == entry.key for deal in sheet.waiting)
    # Any page of this version or a later one knows of the entry.
    return {"state": "conflict" if waits else "saved", "version": sheet.version}


def _apply(sheet: Sheet, author: Author, entry: QueuedDeal, typed: QueryDict) -> None:
    earlier = _latest_change_of(sheet, entry.key)
    idle = sheet.idle_keys.filter(key__startswith=f"{entry.key}:v").values_list("key", flat=True)
    if max([*idle, str(earlier.key) if earlier else ""]) >= entry.change_key:
        return
    if entry.withdrawn:
        has_written = earlier and _withdraw(sheet, author, entry, earlier)
    else:
        state = load(sheet)
        has_written = _place(state, author, entry, _facts(state, entry, typed), earlier)
    if not has_written:  # sent again, or overtaken by an older edition, it must still do nothing
        sheet.idle_keys.create(key=entry.change_key)


def _latest_change_of(sheet: Sheet, key: str) -> Change | None:
    return sheet.changes.filter(key__startswith=f"{key}:v").last()


def _facts(state: SheetState, entry: QueuedDeal, typed: QueryDict) -> Facts:
    form = CARD_GAMES[state.sheet.game].deal_form(typed, state, min(entry.number, state.counted + 1))
    if form.new_seats is None or not form.new_seats.keys() >= set(entry.playing):
        raise reseated()
    if not form.is_valid():
        raise Refused("invalid", "deal", " ".join(form.problems))
    if entry.playing and "playing" in state.context(state.tally):
        return form.facts() | {"playing": sorted(form.new_seats[seat] for seat in entry.playing)}
    return form.facts()


def _withdraw(sheet: Sheet, author: Author, entry: QueuedDeal, earlier: Change) -> bool:
    """Takes back an entry that arrived although the phone never got the answer."""
    if earlier.action == Action.HANDED_IN:
        lineup.withdraw(sheet, author=author, key=entry.change_key, entry=entry.key)
        return True
    if not earlier.number or not earlier.revision or earlier.action == Action.UNDONE:
        return False
    if sheet.changes.filter(
        number=earlier.number, revision=earlier.revision + 1, action=Action.UNDONE
    ).exists():
        return False
    deals.undo_deal(
        sheet, author=author, key=entry.change_key, number=earlier.number, revision=earlier.revision
    )
    return True


def _place(
    state: SheetState, author: Author, entry: QueuedDeal, facts: Facts, earlier: Change | None
) -> bool:
    """Enters, corrects or hands in the deal. Returns False if the list has it already."""
    sheet, number = state.sheet, entry.number
    source = next(
        (each["source"] for each in sheet.waiting if each["key"] in (entry.key, entry.follows or None)), None
    )
    has_moved = source is None and _has_moved(sheet, entry)
    if source is None and number <= state.counted + 1:
        listed = state.deals[number - 1] if number <= len(state.deals) else None
        context = state.context(state.tallies[number - 1])
        same_players = context | facts == facts | context
        deal: dict[str, Any] = {"number": number, "key": entry.change_key, "facts": as_sent(facts)}
        if listed and earlier and (earlier.number, earlier.revision) == (number, listed.revision):
            if same_players and deals.try_deal(state, number=number, facts=facts).counted >= state.counted:
                deals.correct_deal(sheet, author=author, revision=listed.revision, **deal)
                return True
        elif not has_moved:
            if number == state.next_number and same_players:
                deals.enter_deal(sheet, author=author, **deal)
                return True
            if (
                number <= state.counted
                and state.agrees(number, context | facts)
                and _is_same_deal(sheet, entry)
            ):
                return False
    unlisted = UnlistedDeal(number=number, facts=facts, key=entry.key, source=source or entry.key)
    if has_moved:
        unlisted["list_moved"] = True
    lineup.hand_in(sheet, author=author, key=entry.change_key, deals=[unlisted])
    return True


def _is_same_deal(sheet: Sheet, entry: QueuedDeal) -> bool:
    """Says whether an entry that equals the stored deal is that deal, and not another one like it."""
    listed = sheet.changes.filter(number=entry.number, action__in=(Action.ENTERED, Action.PLACED)).last()
    if listed is None or listed.pk <= (entry.seen or 0):  # it was on the phone when this one was saved
        return True
    edition = re.search(r":v(\d{15})\Z", listed.key or "")
    entered_at = int(edition[1]) if edition else listed.at.timestamp() * 1000
    return abs(entry.edition - entered_at) <= SAME_MOMENT


def _has_moved(sheet: Sheet, entry: QueuedDeal) -> bool:
    """Says whether the deals before this one may have changed since its phone last saw the list."""
    since = entry.seen or 0
    before = _latest_change_of(sheet, entry.follows) if entry.follows else None
    if before and before.action == Action.ENTERED:  # the phone and the list were in step then
        since = max(since, before.pk)
    moves = Q(action__in=(Action.LINED_UP, Action.LINE_UP_UNDONE, Action.RESTORED))
    if entry.seen is not None:
        moves |= Q(action__in=(Action.UNDONE, Action.PLACED), number__lt=entry.number)
    return sheet.changes.filter(moves, pk__gt=since).exists()
