from collections.abc import Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from clubs.models import Club, Player
from clubs.namesakes import alike, called
from core.forms import KeyedForm, count_field, name_field
from core.names import spelling
from scoring.forms.deal import SeatedForm
from scoring.forms.rules import RulesForm
from scoring.games import CARD_GAMES, GameDefinition
from scoring.limits import DEALS
from scoring.models import Seat

QUICK_STARTS = {preset: game for game in CARD_GAMES.values() for preset in game.quick_starts}
_MOST_SEATS = max(game.seats[-1] for game in CARD_GAMES.values())
_SHOWN_SEATS = 4
NEW_GUEST = "new"


def _name_field(seat: int, *, required: bool) -> forms.CharField:
    label = _("Player %(number)s") % {"number": seat}
    return name_field(label, required=required, spellcheck="false", enterkeyhint="next")


class StartForm(KeyedForm):
    """Asks for no more than a game and the names."""

    start = forms.ChoiceField(
        label=_("Game"),
        choices=[(preset, game.quick_starts[preset]) for preset, game in QUICK_STARTS.items()],
        initial=next(iter(QUICK_STARTS)),
    )

    def __init__(self, data: Any = None, initial: dict[str, Any] | None = None) -> None:
        super().__init__(data, initial=initial)
        self.seats = [f"name_{seat}" for seat in range(1, _MOST_SEATS + 1)]
        for seat, name in enumerate(self.seats, 1):
            self.fields[name] = _name_field(seat, required=False)

    @property
    def first_names(self) -> list[forms.BoundField]:
        return [self[name] for name in self.seats[:_SHOWN_SEATS]]

    @property
    def more_names(self) -> list[forms.BoundField]:
        return [self[name] for name in self.seats[_SHOWN_SEATS:]]

    @property
    def has_more_names(self) -> bool:
        return any(field.value() for field in self.more_names)

    def details(self) -> dict[str, Any]:
        typed = self.cleaned_data
        rules = (
            self.rules()
            if isinstance(self, RulesForm)
            else QUICK_STARTS[typed["start"]].presets[typed["start"]]
        )
        names = [typed[name] for name in self.seats if typed[name]]
        return {"names": names, "rules": rules, "deals": typed.get("deals"), "key": typed["key"]}


def start_form_with_rules(game: GameDefinition) -> type[StartForm]:
    deals = count_field(_("Number of deals"), **DEALS, help_text=_("Leave it empty for an open end."))
    return type("StartFormWithRules", (StartForm, game.rules_form), {"deals": deals, "game": game.key})


class NamesForm(SeatedForm):
    def __init__(self, data: Any, seats: Sequence[Seat]) -> None:
        names = {f"name_{seat.number}": seat.player.name for seat in seats}
        super().__init__(data, seats, names)
        self.seats = list(names)
        for seat, name in enumerate(self.seats, 1):
            self.fields[name] = _name_field(seat, required=True)

    def details(self) -> dict[str, Any]:
        return {"names": [self.cleaned_data[name] for name in self.seats]}


class AdoptionForm(SeatedForm):
    """Asks who each name is in the club. It proposes a player only where just one can be meant."""

    def __init__(self, data: Any, seats: Sequence[Seat], club: Club) -> None:
        self.known = {str(player.pk): player for player in club.players.all()}
        self.seats = {f"player_{seat.number}": seat.player for seat in seats}
        likely = {
            name: [each] if each.club_id else self._likely(club, each.name)
            for name, each in self.seats.items()
        }
        proposed = {
            name: str(each[0].pk) if each else NEW_GUEST for name, each in likely.items() if len(each) < 2
        }
        super().__init__(data, seats, proposed)
        for name, player in self.seats.items():
            new = [] if player.club_id else [(NEW_GUEST, _("Add as a guest"))]
            ordered = dict.fromkeys([*likely[name], *self.known.values()])
            choices = [("", _("Who is meant?")), *new, *((str(each.pk), str(each)) for each in ordered)]
            self.fields[name] = forms.ChoiceField(label=str(player), choices=choices)

    def _likely(self, club: Club, name: str) -> list[Player]:
        """At the pub a first name is enough, so "Karl" may mean any of the club's Karls."""
        words = set(spelling(name))
        longer = [each for each in self.known.values() if words and words <= set(spelling(each.name))]
        return list(dict.fromkeys([*called(club, name), *alike(club, name), *longer]))

    def players(self) -> list[Player | None]:
        return [self.known.get(self.cleaned_data[name]) for name in self.seats]
