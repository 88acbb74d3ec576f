from django import forms
from django.utils.translation import gettext_lazy as _

from clubs.models import BIRTH_YEARS, PASS_NUMBER_LENGTH, Club, Player
from core.forms import Form, count_field, date_field, name_field, optional_text, tick
from tournaments.limits import CLUB_MEMBERS
from tournaments.models.federation import CLUB_NUMBER_LENGTH


class MemberClubForm(Form):
    name = name_field(_("Name of the club"))
    number = optional_text(_("Club number"), CLUB_NUMBER_LENGTH)
    members = count_field(_("Number of members"), **CLUB_MEMBERS, required=False)


class PassForm(Form):
    name = name_field(_("Name"))
    pass_number = optional_text(_("Pass number"), PASS_NUMBER_LENGTH)


class MemberPlayerForm(PassForm):
    birth_year = count_field(_("Year of birth"), **BIRTH_YEARS, required=False)
    woman = tick(_("Counts in women's rankings"))


class ChangeMemberPlayerForm(MemberPlayerForm):
    active = tick(_("Still plays"))


class ClubLinkForm(Form):
    last_day = date_field(_("The link works until"), required=False)


class ConnectForm(Form):
    club = forms.ModelChoiceField(Club.objects.none(), label=_("Your club"), empty_label=None)


class PickPlayersForm(Form):
    players = forms.ModelMultipleChoiceField(
        Player.objects.none(), label=_("Players"), widget=forms.CheckboxSelectMultiple
    )
