from contextlib import suppress
from typing import Any
from uuid import UUID

from django import forms
from django.contrib.auth import forms as auth_forms
from django.contrib.auth.password_validation import validate_password
from django.utils.translation import gettext_lazy as _

from clubs.access import clubs_of, fetch
from clubs.accounts import confirm_password, token_sheets
from clubs.models import BIRTH_YEARS, PASS_NUMBER_LENGTH, Club, Membership, Player, Role, User
from core.errors import Conflict, Refused
from core.forms import Form, KeyedForm, PasswordField
from core.models import NAME_LENGTH
from core.names import one_full_stop
from core.secrets import digest

MOST_NAMES = 500
_DAY = forms.DateInput({"type": "date"}, "%Y-%m-%d")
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
        names = [line.strip() for line in self.cleaned_data["names"].splitlines() if line.strip()]
        for name in names:
            if len(name) > NAME_LENGTH:
                message = _("“%(name)s…” is longer than %(most)s characters. Put each name on its own line.")
                raise forms.ValidationError(message, params={"name": name[:20], "most": NAME_LENGTH})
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
            self.fields[field] = forms.ChoiceField(
                label=one_full_stop(label), choices=_WHO, widget=forms.RadioSelect
            )
            answers[line] = self.data.get(field)
        if not dict(_WHO).keys() >= set(answers.values()):
            raise Conflict("namesakes", "body", _("Nothing is saved yet. Please answer below."))
        return {line for line, answer in answers.items() if answer == "another"}


class PlayerForm(Form):
    name = forms.CharField(label=_("Name"), max_length=NAME_LENGTH)
    guest = forms.BooleanField(label=_("Guest"), required=False)
    active = forms.BooleanField(label=_("Still plays: offer for new sheets"), required=False)
    public_name = forms.CharField(
        label=_("Public name"),
        help_text=_("Shown in place of the name on pages that anyone may open, such as “Karl B.”"),
        max_length=NAME_LENGTH,
        required=False,
    )
    home_club = forms.CharField(
        label=_("Plays for the club"),
        help_text=_("For keeping club mates apart."),
        max_length=NAME_LENGTH,
        required=False,
    )
    birth_year = forms.IntegerField(
        label=_("Year of birth"),
        help_text=_("For juniors' and seniors' rankings."),
        required=False,
        **BIRTH_YEARS,
    )
    woman = forms.BooleanField(label=_("Counts in women's rankings"), required=False)
    pass_number = forms.CharField(label=_("Pass number"), max_length=PASS_NUMBER_LENGTH, required=False)
    kind = forms.ChoiceField(label=_("Kind of member"), choices=Player.Kind.choices, required=False)
    joined = forms.DateField(label=_("Joined on"), required=False, widget=_DAY)
    left = forms.DateField(label=_("Left the club on"), required=False, widget=_DAY)

    def clean_kind(self) -> str:
        return self.cleaned_data["kind"] or Player.Kind.REGULAR


class MergeForm(Form):
    into = forms.ModelChoiceField(Player.objects.none(), label=_("Is the same person as"))


class RoleForm(Form):
    role = forms.ChoiceField(
        label=_("Role"),
        choices=Role.choices,
        initial=Role.SCOREKEEPER,
        widget=forms.RadioSelect,
        help_text=_(
            "A member sees all results. A scorekeeper also keeps sheets and adds players. "
            "A treasurer also keeps the cash box. "
            "An owner also invites people, sets up seasons and reopens sheets."
        ),
    )


class MemberForm(RoleForm):
    player = forms.ModelChoiceField(
        Player.objects.none(),
        label=_("Is the player"),
        help_text=_("The account then sees this player's results and balance as its own."),
        empty_label=_("nobody"),
        required=False,
    )

    def __init__(self, data: Any, membership: Membership) -> None:
        super().__init__(data, initial={"role": membership.role, "player": membership.player_id})
        self.offering(player=membership.club.players.all())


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
    read_only = forms.BooleanField(label=_("It may only read"), required=False)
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
        self.fields["scope"].choices = [*(each for each in groups if each[1]), everything]  # type: ignore[attr-defined]
        self.initial["scope"] = clubs[0][0] if clubs else ""

    def details(self) -> dict[str, Any]:
        typed = dict(self.cleaned_data)
        if sheet := self.sheets.get(scope := typed.pop("scope")):
            return typed | {"club": sheet.club, "sheet": sheet.pk}
        return typed | {"club": fetch(Club, scope, self.user) if scope else None}
