from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from core.forms import Form, optional_text, tick
from publishing.models import LINE_LENGTH, NOTICE_LENGTH, NOTICES, TEXT_LENGTH


class NoticesForm(Form):
    legal_notice = optional_text(
        NOTICES["legal"],
        NOTICE_LENGTH,
        _(
            "Who answers for the pages: the full name, a postal address, email and telephone, and for a "
            "registered club its board and register number. A link to an existing notice will do too."
        ),
        rows=6,
    )
    privacy_notice = optional_text(
        NOTICES["privacy"],
        NOTICE_LENGTH,
        _("Who is responsible, which data are shown and why, for how long, and where a player can object."),
        rows=6,
    )


class ProfileForm(NoticesForm):
    logo = forms.FileField(
        label=_("Logo"),
        required=False,
        widget=forms.FileInput(attrs={"accept": "image/png,image/jpeg,image/webp,image/gif,image/bmp"}),
    )
    remove_logo = tick(_("Remove the logo"))
    schedule = optional_text(_("When you play"), LINE_LENGTH, _("For example: Fridays at 7 pm"))
    venue = optional_text(_("Where you play"), LINE_LENGTH, _("The pub or hall, with its address"))
    contact = optional_text(
        _("Contact"), TEXT_LENGTH, _("Whom a guest can ask. Anybody can read this."), rows=2
    )
    about = optional_text(_("About the club"), TEXT_LENGTH, rows=3)
    website = optional_text(
        _("Address of your web space"),
        LINE_LENGTH,
        _("Only if you upload the website: the address at which it then opens."),
    )

    field_order = ["logo", "remove_logo", "schedule", "venue", "contact", "about", "website"]

    def details(self) -> dict[str, Any]:
        details = dict(self.cleaned_data)
        if not details.pop("remove_logo", False) and not details["logo"]:
            del details["logo"]
        return details
