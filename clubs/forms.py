from contextlib import suppress
from typing import Any
from uuid import UUID

from django import forms
from django.contrib.auth import forms as auth_forms
from django.contrib.auth.password_validation import validate_password
from django.utils.translation import gettext_lazy as _

from clubs.access import clubs_of, fetch
from clubs.accounts import confirm_password, token_sheets
from clubs.models import BIRTH_YEARS, PASS_NUMBER_LENGTH, Club, Player, Role, User
from core.errors import Conflict, Refused
from core.forms import (
    Form,
    KeyedForm,
    PasswordField,
    date_field,
    name_lines,
    optional_row,
    optional_text,
    radio_field,
    tick,
)
from core.models import NAME_LENGTH
from core.names import one_full_stop
from core.secrets import digest

MOST_NAMES = 500
_NEW_PASSWORD = forms.PasswordInput({"autocomplete": "new-password"}, render_value=True)
_WHO = [("same", _("The same person: do not add again")), ("another", _("It is another person"))]
_SHEETS_OFFERED = 50  # the latest open ones, for a token


class ClubForm(KeyedForm):
    name = forms.CharField(label=_("Name of the club"), max_length=NAME_LENGTH)


class NewPlayersForm(KeyedForm):
    names = forms.CharField(
        label=_("Add players"),
        help_text=_("One name a line."),
        max_length=20_000,
        widget=forms.Textarea(attrs={"rows": 4, "autocapitalize": "words"}),
    )

    def clean_names(self) -> list[str]:
        names = name_lines(self.cleaned_data["names"])
        if len(names) > MOST_NAMES:
            message = _("Add up to %(most)s names at a time, or import a member list.")
            raise forms.ValidationError(message, params={"most": MOST_NAMES})
        return names

    def other_people(self, doubts: dict[int, list[str]]) -> set[int]:
        """The doubtful lines that are somebody new. While one has no answer, the form asks about them all."""
        names, answers = self.cleaned_data["names"], {}
        for line, known in doubts.items():
            # Named after the name, so that an answer is not taken for another line's once the list is edited.
            field = f"is-{digest([names[line], names[:line].count(names[line])])[:12]}"
            label = _("“%(name)s” looks like %(known)s.") % {"name": names[line], "known": ", ".join(known)}
            self.fields[field] = radio_field(one_full_stop(label), _WHO)
            answers[line] = self.data.get(field)
        if not dict(_WHO).keys() >= set(answers.values()):
            raise Conflict("namesakes", "body", _("Nothing is saved yet. Please answer below."))
        return {line for line, answer in answers.items() if answer == "another"}


class PlayerForm(Form):
    name = forms.CharField(label=_("Name"), max_length=NAME_LENGTH)
    guest = tick(_("Guest"))
    active = tick(_("Still plays: offer for new sheets"))
    public_name = optional_text(
        _("Public name"),
        NAME_LENGTH,
        _("Shown in place of the name on pages that anyone may open, such as “Karl B.”"),
    )
    home_club = optional_text(_("Plays for the club"), NAME_LENGTH, _("For keeping club mates apart."))
    birth_year = forms.IntegerField(
        label=_("Year of birth"),
        help_text=_("For juniors' and seniors' rankings."),
        required=False,
        **BIRTH_YEARS,
    )
    woman = tick(_("Counts in women's rankings"))
    pass_number = optional_text(_("Pass number"), PASS_NUMBER_LENGTH)
    kind = forms.ChoiceField(label=_("Kind of member"), choices=Player.Kind.choices, required=False)
    joined = date_field(_("Joined on"), required=False)
    left = date_field(_("Left the club on"), required=False)

    def clean_kind(self) -> str:
        return self.cleaned_data["kind"] or Player.Kind.REGULAR


class MergeForm(Form):
    into = forms.ModelChoiceField(Player.objects.none(), label=_("Is the same person as"))


class RoleForm(Form):
    role = radio_field(
        _("Role"),
        Role.choices,
        initial=Role.SCOREKEEPER,
        help_text=_(
            "A member sees all results. A scorekeeper also keeps sheets and adds players. "
            "A treasurer also keeps the cash box. "
            "An owner also invites people, sets up seasons and reopens sheets."
        ),
    )


class MemberForm(RoleForm):
    player = optional_row(
        _("Is the player"),
        _("nobody"),
        help_text=_("The account then sees this player's results and balance as its own."),
    )


class PasswordForm(auth_forms.PasswordChangeForm):
    def clean_old_password(self) -> str:
        typed: str = self.cleaned_data["old_password"]
        try:
            confirm_password(self.user, typed)
        except Refused as refusal:
            raise forms.ValidationError(refusal.message, refusal.code) from None
        return typed


class ResetForm(auth_forms.SetPasswordForm):
    new_password1 = PasswordField(
        label=_("Password"), help_text=_("At least 8 characters."), widget=_NEW_PASSWORD
    )
    new_password2 = PasswordField(label=_("Password again"), widget=_NEW_PASSWORD)


class SignUpForm(Form):
    username = auth_forms.UsernameField(label=_("Your name"), max_length=NAME_LENGTH)
    password = PasswordField(
        label=_("Password"),
        help_text=_("At least 8 characters."),
        validators=[validate_password],
        widget=_NEW_PASSWORD,
    )
    again = PasswordField(label=_("Password again"), widget=_NEW_PASSWORD)

    def clean_username(self) -> str:
        name: str = self.cleaned_data["username"]
        if User.objects.called(name):
            raise forms.ValidationError(_("Somebody already signs in with this name. Choose another."))
        return name

    def clean(self) -> None:
        if "password" in self.cleaned_data and self.cleaned_data["password"] != self.data.get("again"):
            self.add_error("again", _("The two passwords differ."))

    def new_user(self) -> User:
        user = User(username=self.cleaned_data["username"])
        user.set_password(self.cleaned_data["password"])
        return user


class TokenForm(Form):
    name = forms.CharField(label=_("Which app is it for?"), max_length=NAME_LENGTH)
    scope = forms.ChoiceField(label=_("What may it open?"), required=False)
    read_only = tick(_("It may only read"))
    password = PasswordField(
        label=_("Your password"), help_text=_("Only for a token that may do everything."), required=False
    )

    def __init__(self, data: Any, user: User) -> None:
        super().__init__(data)
        self.user, clubs = user, [(str(club.pk), club.name) for club in clubs_of(user)]
        if not user.is_superuser:
            del self.fields["password"]
        sheets = token_sheets()
        offered = list(sheets.still_open(user).values_list("pk", flat=True)[:_SHEETS_OFFERED])
        with suppress(ValueError):  # it may have been finished since the page was shown
            offered.append(UUID(self.data.get("scope", "")))
        labels = sheets.labels(sheets.visible_to(user).filter(pk__in=offered))
        self.sheets = {str(each.pk): each for each in labels}
        groups = [
            (_("One club"), clubs),
            (_("One sheet"), [(pk, labels[each]) for pk, each in self.sheets.items()]),
        ]
        everything = ("", _("Everything that I can"))
        self.offering(scope=[*(each for each in groups if each[1]), everything])
        self.initial["scope"] = clubs[0][0] if clubs else ""

    def details(self) -> dict[str, Any]:
        typed = dict(self.cleaned_data)
        if sheet := self.sheets.get(scope := typed.pop("scope")):
            return typed | {"club": sheet.club, "sheet": sheet.pk}
        return typed | {"club": fetch(Club, scope, self.user) if scope else None}
