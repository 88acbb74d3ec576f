from django import forms

from clubs.forms import Form
from scoring.limits import DEALS, FIGURE, between


class QueuedForm(Form):
    """What a phone sends with a deal that waited. Every later release must accept it."""

    key = forms.RegexField(r"^[0-9a-z]+\Z", max_length=40)
    edition = forms.IntegerField(**between(0, 10**15 - 1))  # grows each time the entry is changed
    number = forms.IntegerField(**DEALS)
    seating = forms.CharField(max_length=40, required=False)
    withdrawn = forms.BooleanField(required=False)
    replaces = forms.IntegerField(**FIGURE, required=False)  # the revision that a person has decided against
    force = forms.BooleanField(required=False)
