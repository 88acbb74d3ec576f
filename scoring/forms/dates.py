from datetime import date
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from core.forms import Form
from scoring.dates import date_doubts


class QueriedDate(Form):
    """Asks once about an implausible `played_on`. Sent again unchanged, the date is meant."""

    queried_date = forms.CharField(widget=forms.HiddenInput, required=False)
    is_asking = False  # a form that is cleaned twice must not take its own question for the answer

    def details(self) -> dict[str, Any]:
        return {name: value for name, value in super().details().items() if name != "queried_date"}

    def clean_played_on(self) -> date:
        day: date = self.cleaned_data["played_on"]
        is_meant = self["queried_date"].data == day.isoformat() and not self.is_asking
        if not is_meant and day != self.initial.get("played_on") and (doubts := date_doubts(day)):
            self.is_asking = True
            self.resend_with(queried_date=day.isoformat())
            raise forms.ValidationError([*doubts, _("Change the date or, if it is right, send it again.")])
        return day
