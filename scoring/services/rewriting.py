"""Giving a sheet other deals all at once, as lining up and a change of seats do."""

from collections.abc import Sequence

from django.db.models import Max

from scoring.models import Action, Change, Deal, Facts, Sheet
from scoring.queries import deals_of
from scoring.selectors import load
from scoring.state import SheetState, StoredDeal


def rewrite_deals(
    sheet: Sheet, wanted: Sequence[Facts], *, is_reseated: bool = False
) -> tuple[SheetState, list[Change]]:
    """Stores these deals, and returns the new state and history lines. Call it inside `journal.write`.

    Such a deal gets a new revision, so that a correction which was begun before is refused as stale. With
    other players in the seats, every deal is such a deal.
    """
    stored = deals_of(sheet)
    # A deal that was taken back has used up revisions, which a stale phone may still hold.
    used = dict(sheet.changes.exclude(number=None).order_by().values_list("number").annotate(Max("revision")))
    used |= {deal.number: deal.revision for deal in stored}
    kept = {} if is_reseated else {deal.number: deal.facts for deal in stored}
    placed = [
        StoredDeal(number, used.get(number, 0) + 1, facts)
        for number, facts in enumerate(wanted, 1)
        if kept.get(number) != facts
    ]
    gone = stored[len(wanted) :]
    sheet.deals.filter(number__in=[deal.number for deal in (*placed, *gone)]).delete()
    Deal.objects.bulk_create(Deal(sheet=sheet, **deal._asdict()) for deal in placed)
    after = load(sheet)
    lines = [
        Change(action=Action.UNDONE, number=number, revision=revision + 1, facts=facts)
        for number, revision, facts in reversed(gone)
        if not is_reseated  # the history would read its seats as the new players'
    ]
    for deal in placed:
        score = after.score(deal.number) if deal.number <= after.counted else None
        lines.append(Change(action=Action.PLACED, score=score, **deal._asdict()))
    return after, lines
