"""An entry comes in from a phone's queue. It may be old, a repeat, mended, taken back, or have a rival."""

from dataclasses import replace
from typing import Any, NamedTuple

from django.http import QueryDict
from django.utils.formats import date_format
from django.utils.timezone import localtime
from django.utils.translation import gettext as _

from clubs.errors import Refused
from scoring.forms.games import deal_form
from scoring.history import as_it_stands
from scoring.models import Action, Change, Facts, Sheet
from scoring.offline.start import seating
from scoring.services import deals
from scoring.services.journal import Author
from scoring.state import SheetState, SkatState, StoredDeal, load

Answer = dict[str, Any]


class Queued(NamedTuple):
    key: str
    edition: int
    number: int
    seating: str
    withdrawn: bool
    replaces: int | None
    force: bool

    @property
    def change_key(self) -> str:
        """Sorts by edition."""
        return f"{self.key}:v{self.edition:015}"


def receive(sheet: Sheet, *, author: Author, entry: Queued, typed: QueryDict) -> Answer:
    """Its `state` is "saved", "conflict" or "refused"."""
    earlier = sheet.changes.filter(key__startswith=f"{entry.key}:v").last()
    if earlier and str(earlier.key) >= entry.change_key:
        return _saved(sheet)
    if entry.withdrawn:
        return _withdraw(sheet, author, entry, earlier)
    state = load(sheet)
    try:
        facts = _facts(state, entry, typed)
        if entry.number > len(state.deals):
            deals.enter_deal(sheet, author=author, number=entry.number, key=entry.change_key, facts=facts)
            return _saved(sheet)
    except Refused as refusal:
        if refusal.code != "number_taken":
            return _refused(refusal) | {"next": state.next_number}
        state = load(Sheet.objects.get(pk=sheet.pk))  # another phone was a moment quicker
        if entry.number > len(state.deals):
            return _refused(refusal)
    return _meet_rival(state, author, entry, facts, earlier)


def _saved(sheet: Sheet) -> Answer:
    """Any page of this version or a later one knows of the entry."""
    sheet.refresh_from_db(fields=["version"])
    return {"state": "saved", "version": sheet.version}


def _refused(refusal: Refused) -> Answer:
    return {"state": "refused", "code": refusal.code, "message": refusal.message}


def _facts(state: SheetState, entry: Queued, typed: QueryDict) -> Facts:
    if entry.seating and entry.seating != seating(state):
        message = _("The seats have changed since this was entered. Check who played.")
        raise Refused("reseated", "declarer", message)
    form = deal_form(typed, state, min(entry.number, state.counted + 1))
    if not form.is_valid():
        raise Refused("invalid", "deal", " ".join(form.problems))
    return form.facts()


def _withdraw(sheet: Sheet, author: Author, entry: Queued, earlier: Change | None) -> Answer:
    """The phone never heard whether the entry arrived. If it did, it comes off the list again."""
    if earlier and earlier.number and earlier.revision:
        undone = sheet.changes.filter(number=earlier.number, action=Action.UNDONE, pk__gte=earlier.pk)
        try:
            if not undone.exists():
                deal = {"number": earlier.number, "revision": earlier.revision}
                deals.undo_deal(sheet, author=author, key=entry.change_key, **deal)
        except Refused as refusal:
            return _refused(refusal)
    return _saved(sheet)


def _meet_rival(
    state: SheetState, author: Author, entry: Queued, facts: Facts, earlier: Change | None
) -> Answer:
    number, sheet = entry.number, state.sheet
    theirs, mine = state.deals[number - 1], state.with_deal(number, StoredDeal(number, 0, facts))
    is_own = earlier is not None and (earlier.number, earlier.revision) == (number, theirs.revision)
    if not is_own and _agree(state, mine, number):
        return _saved(sheet)
    answer = _conflict(state, mine, theirs)
    if is_own or entry.replaces == theirs.revision:
        change = {"revision": theirs.revision, "key": entry.change_key, "facts": facts, "force": entry.force}
        try:
            deals.correct_deal(sheet, author=author, number=number, **change)  # type: ignore[arg-type]
        except Refused as refusal:
            return _refused(refusal) | answer
        return _saved(sheet)
    return answer


def _agree(theirs: SheetState, mine: SheetState, number: int) -> bool:
    """Two accounts of one deal need not be equally detailed: one may have the card points, one not."""
    return min(theirs.counted, mine.counted) >= number and _gist(theirs, number) == _gist(mine, number)


def _gist(state: SheetState, number: int) -> object:
    if isinstance(state, SkatState):
        tally = state.tallies[number]
        game = tally.line.valuation
        played = game and (game.declaration, game.matadors, game.levels, game.overbid)
        return played, bool(tally.line.ramsch), tally.line.scorers, tally.columns, tally.bock_left
    after = state.tallies[number]
    return replace(after, showdown=replace(after.showdown, values={}))


def _conflict(state: SheetState, mine: SheetState, theirs: StoredDeal) -> Answer:
    number = theirs.number
    change = state.sheet.changes.filter(number=number).select_related("author").last()
    return {
        "state": "conflict",
        "theirs": as_it_stands(state, number),
        "by": _who_and_when(change) if change else "",
        "mine": mine.summary(number) if number <= mine.counted else "",
        "revision": theirs.revision,
        "next": state.next_number,
    }


def _who_and_when(change: Change) -> str:
    who = change.author or _("at the table")
    return f"{who}, {date_format(localtime(change.at), 'TIME_FORMAT')}"
