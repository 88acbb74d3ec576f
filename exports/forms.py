from django import forms
from django.utils.translation import gettext_lazy as _

from core.forms import Form, KeyedForm, PasswordField, optional_text
from core.models import NAME_LENGTH

TYPED_LENGTH = NAME_LENGTH + 20  # with a namesake's number


class ClubFileForm(KeyedForm):
    file = forms.FileField(label=_("The club's file"), help_text=_("Its name ends in .stammtisch"))
    name = optional_text(
        _("Name of the club"), NAME_LENGTH, _("Leave it empty to keep the name in the file.")
    )


class ConfirmationForm(Form):
    name = forms.CharField(max_length=TYPED_LENGTH, widget=forms.TextInput(attrs={"autocomplete": "off"}))

    def ask_for(self, name: str) -> "ConfirmationForm":
        self.fields["name"].label = _("To confirm, type “%(name)s”.") % {"name": name}
        return self


class ClosingForm(ConfirmationForm):
    password = PasswordField(label=_("Password"), required=False)
