"""The form for a table of one's own. It has each game's rules as the form for a new sheet has them."""

from dataclasses import asdict, replace
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from core.forms import radio_field
from engine.skat import rules as skat
from play.forms import ClockForm, NameForm, OpenToForm
from play.games import ONLINE_GAMES
from play.models import HOST, Level
from play.selectors import latest_sheets
from play.services.tables import USUAL_SEATS
from scoring.forms.rules import OWN, RulesForm
from scoring.games import CARD_GAMES, GameTable, Rules, describe_rules
from scoring.games.skat.forms import SkatLengthForm
from scoring.games.thirty_one.forms import ThirtyOneRulesForm
from scoring.models import CardGame, Sheet

BOT, FRIEND, EMPTY = "bot", "friend", ""


class TableForm(NameForm, ClockForm, OpenToForm, RulesForm):
    level = radio_field(_("The bots play like a"), Level.choices, initial=Level.EXPERT)

    def __init__(
        self, data: Any, game: str, user: object, last: dict[str, Any], initial: dict[str, Any]
    ) -> None:
        """Starts from the `last` choice. The rules of the user's clubs are offered beside the presets."""
        super().__init__(data, user)
        self.game, self.definition = ONLINE_GAMES[game], CARD_GAMES[game]
        self.rules_template = f"play/{game}/own_table.html"
        sheets = [each for each in latest_sheets(user, game) if not self.game.why_unplayable(each.rules)]
        self.clubs_rules = {f"club-{sheet.club_id}": self.for_practice(sheet.rules) for sheet in sheets}
        self._offer_presets(sheets)
        self._add_seats()
        self.initial = (self._like(last) if last else {}) | initial

    def _offer_presets(self, sheets: list[Sheet]) -> None:
        preset: Any = self.fields["preset"]
        label = gettext("As at “%(club)s”: %(rules)s")
        clubs = [
            (key, label % {"club": sheet.club, "rules": describe_rules(rules)})
            for sheet, (key, rules) in zip(sheets, self.clubs_rules.items(), strict=True)
        ]
        preset.choices = clubs + [each for each in preset.choices if each[0] in (*self.game.presets, OWN)]

    def _add_seats(self) -> None:
        choices = [(BOT, _("Bot")), (FRIEND, _("Friend"))]
        for seat in range(HOST + 1, self.game.seats[-1] + 1):
            may_be_empty = seat > self.game.seats[0]
            self.fields[f"seat_{seat}"] = radio_field(
                gettext("Seat %(number)s") % {"number": seat},
                [*choices, (EMPTY, _("Empty"))] if may_be_empty else choices,
                initial=BOT if seat <= USUAL_SEATS else EMPTY,
                required=not may_be_empty,
            )

    def _like(self, last: dict[str, Any]) -> dict[str, Any]:
        initial, rules = self.filled_with(last["rules"]), self.definition.rules(**last["rules"])
        clubs = (key for key, each in self.clubs_rules.items() if each == rules)
        initial["preset"] = next(clubs, initial["preset"])
        for seat in range(HOST + 1, self.game.seats[-1] + 1):
            initial[f"seat_{seat}"] = (
                FRIEND if seat in last["friends"] else BOT if seat <= last["seats"] else EMPTY
            )
        return initial | {"level": last["level"], "clock": last["clock"]}

    def for_practice(self, stored: dict[str, Any]) -> Rules:
        rules: Rules = self.definition.rules(**stored)
        return rules

    def length(self, seats: int) -> int | None:
        """None leaves it to the game."""
        return None

    @property
    def seats(self) -> list[forms.BoundField]:
        return [field for field in self if field.name.startswith("seat_")]

    def table(self) -> dict[str, Any]:
        """Returns the arguments for `open_table`. Empty seats are left out."""
        typed = self.cleaned_data
        taken = [typed[field.name] for field in self.seats if typed[field.name]]
        return {
            "rules": self.clubs_rules.get(typed["preset"]) or self.rules(),
            "deals": self.length(len(taken) + 1),
            "level": typed["level"],
            "name": typed["name"],
            "clock": typed["clock"],
            "open_to": typed.get("open_to"),
            "seats": len(taken) + 1,
            "friends": [seat for seat, who in enumerate(taken, HOST + 1) if who == FRIEND],
        }


class SkatTableForm(TableForm, SkatLengthForm):
    """Nobody plays for money here, nor at a table of five."""

    span = radio_field(
        _("Length"),
        [
            ("round", _("Round: 3 deals, 4 at a table of four")),
            ("match", _("Match: 9 deals, 12 at a table of four")),
            ("series", _("Series: 36 deals, 48 at a table of four")),
            (OWN, _("Another length…")),
        ],
        initial="match",
        required=False,
    )
    _LEFT_OUT: dict[str, Any] = {"stake": skat.Rules.stake, "bonus_at_five": skat.Rules.bonus_at_five}

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        self.fields["preset"].required = False
        for name in self._LEFT_OUT:
            del self.fields[name]

    def _like(self, last: dict[str, Any]) -> dict[str, Any]:
        spans = {deals: span for span, deals in _spans(last["seats"]).items()}
        return super()._like(last) | {"span": spans.get(last["deals"], OWN), "deals": last["deals"]}

    def for_practice(self, stored: dict[str, Any]) -> Rules:
        return replace(skat.Rules(**stored), **self._LEFT_OUT)

    @property
    def own_rules(self) -> list[forms.BoundField]:
        return [self[name] for name in asdict(skat.Rules()) if name in self.fields]

    def clean_preset(self) -> str:
        return str(self.cleaned_data["preset"] or self.fields["preset"].initial)

    def length(self, seats: int) -> int | None:
        span = self.cleaned_data["span"]
        return self.cleaned_data["deals"] if span == OWN else _spans(seats).get(span)


def _spans(seats: int) -> dict[str, int | None]:
    return {"round": seats, "match": None, "series": skat.series_deals(seats)}


class ThirtyOneTableForm(TableForm, ThirtyOneRulesForm):
    pass


TABLE_FORMS = GameTable[type[TableForm]](
    {CardGame.SKAT: SkatTableForm, CardGame.THIRTY_ONE: ThirtyOneTableForm}
)
