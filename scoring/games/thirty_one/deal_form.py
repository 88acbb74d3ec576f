import re
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from core.forms import tick
from engine.reasons import RuleError
from engine.thirty_one.hands import deck
from scoring.forms.deal import DealForm
from scoring.games.thirty_one.state import ThirtyOneState
from scoring.models import Facts
from scoring.state import StoredDeal
from scoring.wording.deals import explain_showdown
from scoring.wording.reasons import word
from scoring.wording.rules import figure
from scoring.wording.terms import SUIT_SIGNS, card_text

SUIT_NAMES = {sign[0]: letter for letter, sign in SUIT_SIGNS.items()}
RANK_NAMES = {"10": "T", "D": "Q", "B": "J"}  # Dame and Bube
_CARD = rf"([CSHD{''.join(SUIT_NAMES)}])(10|[2-9TJQKADB])"
_ONE_SEAT = ("knocker", "fire")
_SEVERAL_SEATS = ("lowest", "highest", "thirty_one")


class HandField(forms.CharField):
    """A hand's value, such as 27 or 30,5, or its cards, such as ♠A ♠10 ♥7."""

    widget = forms.TextInput(attrs={"inputmode": "decimal", "autocomplete": "off"})

    def clean(self, value: Any) -> float | list[str] | None:
        typed = re.sub(r"[\s\ufe0e\ufe0f]", "", super().clean(value)).upper()
        if not typed:
            return None
        if re.fullmatch("[0-9]{1,3}([.,][0-9])?", typed):
            number = float(typed.replace(",", "."))
            return int(number) if number.is_integer() else number
        if not re.fullmatch(f"({_CARD}[.,]?)+", typed):
            raise forms.ValidationError(
                _("Enter the hand's value, such as 27, or its cards, such as ♠A ♠10 ♥7.")
            )
        return [
            SUIT_NAMES.get(suit, suit) + RANK_NAMES.get(rank, rank) for suit, rank in re.findall(_CARD, typed)
        ]


class ThirtyOneDealForm(DealForm):
    drawn = tick(_("The stock ran out: nobody loses"))

    def __init__(
        self, data: Any, state: ThirtyOneState, number: int, stored: StoredDeal | None = None
    ) -> None:
        self.state, self.before = state, state.tallies[number - 1]
        super().__init__(data, state.seats, number, _initial(stored) if stored else {})
        seats = [(seat.number, seat.number) for seat in state.seats]
        options: dict[str, Any] = {"choices": seats, "coerce": int, "required": False}
        for name in _ONE_SEAT:
            self.fields[name] = forms.TypedChoiceField(**options, empty_value=None)
        for name in _SEVERAL_SEATS:
            self.fields[name] = forms.TypedMultipleChoiceField(**options)
        for seat in state.seats:
            self.fields[f"hand_{seat.number}"] = HandField(label=str(seat), max_length=40, required=False)

    def facts(self) -> Facts:
        typed = self.cleaned_data
        hands = [typed[f"hand_{seat.number}"] for seat in self.state.seats]
        facts = {name: typed[name] for name in (*_ONE_SEAT, *_SEVERAL_SEATS, "drawn") if typed[name]}
        return facts | {"hands": hands} if any(hand is not None for hand in hands) else facts

    def preview(self) -> dict[str, str]:
        try:
            return {"text": explain_showdown(self.before.add(self.facts()).showdown, self.state.names)}
        except RuleError as error:
            return {"text": word(error.reason, self.state.names)}

    # For the template

    @property
    def rows(self) -> list[dict[str, Any]]:
        def tapped(name: str) -> list[str]:
            return [str(seat) for seat in self[name].value() or ()]

        return [
            {
                "seat": seat,
                "name": self.state.name(seat),
                "short": self.state.short_names[seat - 1],
                **{name: str(self[name].value()) == str(seat) for name in _ONE_SEAT},
                **{name: str(seat) in tapped(name) for name in _SEVERAL_SEATS},
                "hand": self[f"hand_{seat}"],
            }
            for seat in self.before.playing
        ]

    @property
    def has_extras(self) -> bool:
        typed = self["drawn"].value() or any(row["hand"].value() for row in self.rows)
        return bool(typed) or self.before.rules.variant == "values"

    @property
    def suit_keys(self) -> dict[str, str]:
        return SUIT_SIGNS

    @property
    def rank_keys(self) -> list[str]:
        pips = sorted({card[1] for card in deck(self.before.rules) if card[1].isdigit()})
        return [*pips, "10", *str(_("J Q K A")).split()]


def _initial(stored: StoredDeal) -> dict[str, Any]:
    hands = {f"hand_{seat}": _typed(hand) for seat, hand in enumerate(stored.facts.get("hands", ()), 1)}
    return {**stored.facts, **hands, "revision": stored.revision}


def _typed(hand: float | list[str] | None) -> str:
    if isinstance(hand, list):
        return " ".join(map(card_text, hand))
    return figure(hand) if hand else ""
