"""Signals by which events, seasons and online play can refuse or react to a change of a sheet."""

from django.dispatch import Signal

from scoring.models import Sheet

# Both are sent under the sheet's lock, with the `sheet` and the `changes` to its `played_on`, `length` and
# `order`. A receiver of the first may refuse; one of the second may return a warning.
about_to_amend = Signal()
sheet_amended = Signal()

# Sent with the locked `sheet`, before its seats change or it leaves its club. A receiver may refuse.
about_to_reseat = Signal()
about_to_give_back = Signal()
consequences_asked = Signal()  # sent with the `sheet`; a receiver returns a list of sentences

# Sent with the `sheet`, and the `user` and `code` of somebody whose role does not let them write it.
# A receiver returns the author as whom they may, such as a match's host, or None.
delegate_asked = Signal()


def consequences(sheet: Sheet) -> list[str]:
    """Lists what the sheet's result now contradicts elsewhere, such as a qualifier or a paid prize."""
    return [text for _receiver, texts in consequences_asked.send(Sheet, sheet=sheet) for text in texts or ()]
