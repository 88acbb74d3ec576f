from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from clubs.models import Club, Player, User
from core.forms import Form
from core.models import NAME_LENGTH
from play.duplicate import selectors
from play.models import DuplicateRound, Level
from scoring.forms.dates import date_field

NEW_GUEST = "guest"


class RoundForm(Form):
    """For a round that exists, it asks only for what can still be changed."""

    name = forms.CharField(label=_("Name"), max_length=NAME_LENGTH, initial=_("Duplicate round"))
    way = forms.ChoiceField(
        label=_("The members play"),
        choices=[
            ("alone", _("each against two bots, when they like")),
            ("clock", _("against each other at one time, with a clock")),
            ("together", _("against each other at one time, without a clock")),
        ],
        initial="alone",
        widget=forms.RadioSelect,
    )
    deals = forms.TypedChoiceField(
        label=_("Deals"),
        choices=[(each, each) for each in selectors.LENGTHS],
        coerce=int,
        initial=selectors.USUAL_LENGTH,
    )
    level = forms.ChoiceField(
        label=_("The bots play like a"), choices=Level.choices, initial=Level.EXPERT, widget=forms.RadioSelect
    )
    last_day = date_field(
        _("Last day"),
        help_text=_("Then the cards and the results are shown."),
        initial=lambda: selectors.usual_last_day(together=False),
    )

    def __init__(self, data: Any, club: Club, round: DuplicateRound | None = None) -> None:
        super().__init__(data)
        seasons = [*selectors.seasons_for(club), *filter(None, [round and round.season])]
        self.seasons = {str(each.pk): each for each in seasons}
        if self.seasons:
            self.fields["season"] = forms.ChoiceField(
                label=gettext("Counts toward"),
                choices=[("", gettext("no season")), *self.seasons.items()],
                required=False,
                help_text=gettext("There it is one series for each player, scaled to a series’ length."),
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
        if "season" in typed:
            typed["season"] = self.seasons.get(typed["season"])
        return typed


class PlayerForm(Form):
    """Asks which of these players somebody is. With a `guest`, that may be a new one of this name."""

    def __init__(self, data: Any, players: Any, initial: Player | None, guest: User | None = None) -> None:
        super().__init__(data)
        self.players: dict[str, Player] = {str(each.pk): each for each in players}
        choices: list[tuple[str, object]] = [*self.players.items()]
        if guest:
            choices.append((NEW_GUEST, gettext("I am not on this list: %(name)s") % {"name": guest}))
        self.fields["player"] = forms.ChoiceField(
            label=gettext("Who are you?") if guest else gettext("Player"),
            choices=[("", "–")] * (not initial) + choices,
            initial=initial and initial.pk,
        )

    def player(self) -> Player | None:
        return self.players.get(self.cleaned_data["player"])
