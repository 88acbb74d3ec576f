from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from clubs.access import clubs_of
from clubs.models import User
from core.forms import Form, optional_row, optional_text, tick
from engine.thirty_one.hands import DECK
from play.match import Match
from play.models import NICKNAME_LENGTH, Chair, Pace


class NameForm(Form):
    name = optional_text(_("Your name"), NICKNAME_LENGTH)


class JoinForm(NameForm):
    """Where a free seat bears a name, the newcomer says whose seat is meant."""

    def __init__(self, data: Any, match: Match, free: list[Chair], own_name: str) -> None:
        super().__init__(data)
        if not any(chair.kept_for_id for chair in free):
            self.initial["name"] = own_name
            return
        self.fields["name"].help_text = _("Leave it empty to keep the seat’s name.")
        seat = forms.TypedChoiceField(
            label=_("Whose seat are you taking?"),
            choices=[(chair.seat, match.state.name(chair.seat)) for chair in free],
            initial=free[0].seat,
            coerce=int,
            widget=forms.RadioSelect,
        )
        self.fields = {"seat": seat, **self.fields}


class OpenToForm(Form):
    """It has no field for somebody without a club."""

    def __init__(self, data: Any, user: object, **options: Any) -> None:
        super().__init__(data, **options)
        if isinstance(user, User) and (clubs := clubs_of(user)):
            self.fields["open_to"] = optional_row(
                _("Offer the free seats to the members of"), _("no club"), clubs
            )


class ClockForm(Form):
    clock = tick(_("With a clock"), _("Each player has four minutes for each deal."))


class NicknameForm(Form):
    nickname = optional_text(
        _("Nickname"),
        NICKNAME_LENGTH,
        _("Anyone can see it on the leaderboards. Without one, you are not listed in public."),
    )


class OptionsForm(NicknameForm):
    four_colours = tick(_("Four-colour cards"))
    pace = forms.TypedChoiceField(
        label=_("The bots' pace"), choices=Pace.choices, coerce=int, widget=forms.RadioSelect
    )


class MoveForm(Form):
    version = forms.IntegerField()
    move = forms.CharField(max_length=64, required=False)
    bid = forms.CharField(max_length=3, required=False)  # the stepper; its button has no move of its own
    give = forms.MultipleChoiceField(choices=[(card, card) for card in DECK], required=False)
    take = forms.CharField(max_length=2, required=False)

    def written(self) -> str:
        """A button without a move sends the bid, or the cards that were picked for a swap."""
        typed = self.cleaned_data
        return str(typed["move"] or typed["bid"] or ".".join(filter(None, [*typed["give"], typed["take"]])))
