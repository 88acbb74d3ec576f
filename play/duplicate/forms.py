from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from clubs.models import Club, Player, User
from core.forms import Form, date_field, radio_field
from core.models import NAME_LENGTH
from play.duplicate import selectors
from play.models import DuplicateRound, Level

NEW_GUEST = "guest"


class RoundForm(Form):
    """For a round that exists, it asks only for what can still be changed."""

    name = forms.CharField(label=_("Name"), max_length=NAME_LENGTH, initial=_("Duplicate round"))
    way = radio_field(
        _("The members play"),
        [
            ("alone", _("each against two bots, when they like")),
            ("clock", _("against each other at one time, with a clock")),
            ("together", _("against each other at one time, without a clock")),
        ],
        initial="alone",
    )
    deals = forms.TypedChoiceField(
        label=_("Deals"),
        choices=[(each, each) for each in selectors.LENGTHS],
        coerce=int,
        initial=selectors.USUAL_LENGTH,
    )
    level = radio_field(_("The bots play like a"), Level.choices, initial=Level.EXPERT)
    last_day = date_field(
        _("Last day"),
        help_text=_("Then the cards and the results are shown."),
        initial=lambda: selectors.usual_last_day(together=False),
    )

    def __init__(self, data: Any, club: Club, round: DuplicateRound | None = None) -> None:
        super().__init__(data)
        seasons = [*selectors.seasons_for(club), *filter(None, [round and round.season])]
        if by_id := {str(each.pk): each for each in seasons}:
            self.fields["season"] = forms.TypedChoiceField(
                label=_("Counts toward"),
                choices=[("", _("no season")), *by_id.items()],
                coerce=by_id.get,
                empty_value=None,
                required=False,
                help_text=_("There it is one series for each player, scaled to a series’ length."),
            )
        if round:
            way = "clock" if round.clock else "together" if round.together else "alone"
            self.initial = vars(round) | {"way": way, "season": round.season_id}
            fixed = ["way", "deals", "level"] if round.finished or round.tables.exists() else []
            for name in fixed + ["last_day"] * round.finished:
                del self.fields[name]

    def details(self) -> dict[str, Any]:
        typed = dict(self.cleaned_data)
        if way := typed.pop("way", None):
            typed |= {"together": way != "alone", "clock": way == "clock"}
        return typed


class PlayerForm(Form):
    """Asks which of these players somebody is. A new `guest` of this name is cleaned to None."""

    def __init__(self, data: Any, players: Any, initial: Player | None, guest: User | None = None) -> None:
        super().__init__(data)
        by_id = {str(each.pk): each for each in players}
        new = [(NEW_GUEST, _("I am not on this list: %(name)s") % {"name": guest})] if guest else []
        self.fields["player"] = forms.TypedChoiceField(
            label=_("Who are you?") if guest else _("Player"),
            choices=[("", "–")] * (not initial) + [*by_id.items(), *new],
            coerce=by_id.get,
            initial=initial and initial.pk,
        )
