"""Fields for money, for several figures in one line, and for players by start number or name."""

import re
from collections.abc import Sequence
from decimal import Decimal
from typing import Any

from django import forms
from django.db.models import QuerySet
from django.utils.formats import number_format
from django.utils.translation import gettext_lazy as _

from clubs.namesakes import called
from core.forms import optional_row, optional_text
from scoring.models import NOTE_LENGTH
from tournaments.events.selectors.check_in import is_a_number
from tournaments.limits import CENTS, MOST_LIST_ITEMS
from tournaments.models import Entry, Event, Season


def time_field() -> forms.TimeField:
    widget = forms.TimeInput({"type": "time"}, "%H:%M")
    return forms.TimeField(label=_("Starts at"), required=False, widget=widget)


def venue_field() -> forms.CharField:
    return optional_text(_("Venue"), NOTE_LENGTH)


def lines_field(label: Any, help_text: Any, rows: int, **options: Any) -> forms.CharField:
    widget = forms.Textarea({"rows": rows, "spellcheck": "false"})
    return forms.CharField(label=label, help_text=help_text, max_length=500_000, widget=widget, **options)


def season_field(seasons: QuerySet[Season], **options: Any) -> forms.Field:
    return optional_row(_("Counts toward"), _("no season"), seasons, **options)


class CentsField(forms.DecimalField):
    """An amount that is typed in euros, with a comma or a point, and cleaned to cents."""

    widget = forms.TextInput(attrs={"inputmode": "decimal", "autocomplete": "off"})

    def __init__(self, **options: Any) -> None:
        super().__init__(
            min_value=0, max_value=CENTS["max_value"] // 100, decimal_places=2, required=False, **options
        )

    def prepare_value(self, value: Any) -> Any:
        return number_format(Decimal(value) / 100, 2) if isinstance(value, int) else value

    def clean(self, value: Any) -> Any:
        typed = (value or "").replace("€", "").strip()
        if grouped := re.fullmatch(
            r"(\d{1,3}(?:([., ])\d{3})+)(?!\2)[.,](\d\d?)", typed
        ):  # 1.250,00 or 1,250.00
            typed = f"{grouped[1].replace(grouped[2], '')}.{grouped[3]}"
        return int(100 * (super().clean(typed.replace(",", ".").removesuffix(".-")) or 0))


class FiguresField(forms.CharField):
    """Several figures in one line, each cleaned by the field `item`."""

    def __init__(self, item: forms.Field, **options: Any) -> None:
        super().__init__(max_length=10 * MOST_LIST_ITEMS, required=False, **options)
        self.item = item

    def prepare_value(self, value: Any) -> Any:
        return (
            " ".join(str(self.item.prepare_value(each)) for each in value)
            if isinstance(value, list | tuple)
            else value
        )

    def clean(self, value: Any) -> list[int]:
        # In an amount, a comma between two digits is the decimal one.
        between = r"(?:[\s;/€]|,(?!\d))+" if isinstance(self.item, CentsField) else r"[\s;/,%]+"
        parts = [part for part in re.split(between, super().clean(value)) if part]
        if len(parts) > MOST_LIST_ITEMS:
            raise forms.ValidationError(
                _("That is more than %(most)s figures."), params={"most": MOST_LIST_ITEMS}
            )
        return [self._figure(part) for part in parts]

    def _figure(self, part: str) -> int:
        try:
            return int(self.item.clean(part))
        except forms.ValidationError as error:
            raise forms.ValidationError(f"{part[:20]}: {' '.join(error.messages)}") from None


def entries_typed(event: Event, text: str, most: int, too_many: str) -> list[Entry]:
    """Finds the entries for start numbers, or for one name a line."""
    typed: list[str] = []
    for line in filter(None, map(str.strip, text.splitlines())):
        typed += re.findall("[0-9]+", line) if re.fullmatch(r"[0-9\s,;]+", line) else [line]
    if len(typed) > most:
        raise forms.ValidationError(too_many)
    return [entry_called(event, each) for each in typed]


def entry_called(event: Event, typed: str) -> Entry:
    """Finds the entry for a start number or a name."""
    found: Sequence[Entry] = list(
        event.entries.filter(number=typed)
        if is_a_number(typed)
        else event.entries.filter(player__in=called(event.club, typed))
    )
    if len(found) > 1:
        raise forms.ValidationError(
            _("Several players are called “%(name)s”. Give the start number."), params={"name": typed}
        )
    if not found:
        raise forms.ValidationError(
            _("“%(name)s” is no start number or name of anyone who has checked in."),
            params={"name": typed[:80]},
        )
    return found[0]
