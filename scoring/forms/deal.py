"""What the forms for a deal of Skat and of 31 share."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from core.errors import Refused
from core.forms import KeyedForm, optional_text
from core.secrets import digest
from scoring.limits import DEALS, FIGURE
from scoring.models import NOTE_LENGTH, Facts, Seat
from scoring.seat_order import NAMING_SEATS, SEATING_LENGTH, reseated, seating, seats_since


class SeatedForm(KeyedForm):
    """A form that names seats. If the seat order has changed since it was shown, it renumbers them."""

    seating = forms.CharField(max_length=SEATING_LENGTH, required=False, widget=forms.HiddenInput)

    def __init__(self, data: QueryDict | None, seats: Sequence[Seat], initial: dict[str, Any]) -> None:
        self.new_seats = seats_since(data.get("seating", "") if data else "", seats)
        if data is not None:
            data = _renumbered(data, self.new_seats or {})
            data["seating"] = seating(seats)
        super().__init__(data, initial={"seating": seating(seats), **initial})

    def clean(self) -> None:
        if self.new_seats is None:
            raise forms.ValidationError(reseated().message)


def _renumbered(data: QueryDict, new_seats: Mapping[int, int]) -> QueryDict:
    """Renumbers the seats, which appear as a field's value or at the end of its name."""
    now, moved = {str(old): str(new) for old, new in new_seats.items()}, QueryDict(mutable=True)
    for name, values in data.lists():
        moved.setlist(
            re.sub(r"(?<=_)\d\Z", lambda seat: now.get(seat[0], seat[0]), name),
            [now.get(each, each) for each in values] if name in NAMING_SEATS else values,
        )
    return moved


class DealForm(SeatedForm):
    number = forms.IntegerField(**DEALS, widget=forms.HiddenInput)
    revision = forms.IntegerField(**FIGURE, required=False, widget=forms.HiddenInput)
    reason = optional_text(_("Reason (optional)"), NOTE_LENGTH)
    # Ticked to save a deal under another number, after a second phone was quicker.
    save_as = forms.IntegerField(**DEALS, required=False, widget=forms.HiddenInput)
    force = forms.BooleanField(required=False)

    def __init__(self, data: Any, seats: list[Seat], number: int, initial: dict[str, Any]) -> None:
        super().__init__(data, seats, {"number": number, **initial})
        self.deal_number = number

    def facts(self) -> Facts:
        raise NotImplementedError

    def preview(self) -> dict[str, str]:
        """Returns the `text` that explains the deal, and the score for each button that shows one."""
        raise NotImplementedError

    def entry_key(self) -> str:
        """Returns a key that covers the content, so that a changed form is not taken for a repeat."""
        content = [self.facts(), *(self.cleaned_data[name] for name in ("revision", "reason", "save_as"))]
        return f"{self.cleaned_data['key'][:40]}:{digest(content)[:16]}"

    def refuse(self, refusal: Refused) -> None:
        self.refusal_code = refusal.code
        self.add_error(None, refusal.message)

    @property
    def is_behind(self) -> bool:
        """Says whether the form was filled in for a deal that is no longer the next one."""
        return self.is_bound and self.cleaned_data.get("number") not in (None, self.deal_number)

    @property
    def problems(self) -> list[str]:
        """Lists all errors together, since some fields are folded away."""
        labels = {name: field.label for name, field in self.fields.items()}
        return [
            f"{labels[name]}: {error}" if labels.get(name) else str(error)
            for name, errors in self.errors.items()
            for error in errors
        ]
