from django import forms
from django.utils.translation import gettext_lazy as _

from core.forms import Form, optional_text
from scoring.limits import FIGURE


class UploadForm(Form):
    file = forms.FileField(error_messages={"required": _("Take a photo or choose a file first.")})


class StepForm(Form):
    """Names the photo's version that the page showed."""

    version = forms.IntegerField(**FIGURE, widget=forms.HiddenInput)


class UndoForm(StepForm):
    force = forms.BooleanField(required=False)


class ConfirmationForm(UndoForm):
    sheet_version = forms.IntegerField(**FIGURE, required=False, widget=forms.HiddenInput)
    plays_on = forms.BooleanField(required=False)
    picture_only = forms.BooleanField(required=False)


class SheetChoiceForm(StepForm):
    sheet = forms.UUIDField(required=False)
    table = optional_text(_("Number of the table"), 20)
    table.widget.attrs |= {"inputmode": "numeric", "autocomplete": "off"}
