"""The things that a lesson asks for, and how each judges an answer."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from django.http import QueryDict
from django.utils.functional import Promise
from django.utils.translation import gettext as _

from course.positions import Position
from play.card_faces import face

Text = str | Promise
GO_ON = "next"


@dataclass(frozen=True)
class Slip:
    """Why an answer is not taken."""

    answer: str
    why: Text
    figures: Mapping[str, object] = field(default_factory=dict)  # of the card that was tried
    outcome: Position | None = None  # on show until the pupil takes the move back
    lit: Sequence[str] = ()  # the cards that the rules allow instead
    loses: bool = False


class Exhibit(NamedTuple):
    card: str
    figure: float | None = None
    name: Text = ""


class Step:
    """Some sentences, and a button to go on. The other steps add a task."""

    def __init__(self, text: Text, *, then: str = "", chart: Sequence[Exhibit] = ()) -> None:
        """`then` has the moves that follow the answer, and `chart` is shown in place of the trick."""
        self.text, self.then, self.chart = text, then, chart

    def answers(self, position: Position) -> list[str]:
        """All that can be tapped, right or wrong."""
        return [GO_ON]

    def judge(self, position: Position, answer: str) -> Slip | None:
        return None

    def take(self, position: Position, answer: str) -> Position:
        return position.following(self.then)

    def context(self, position: Position, asked: QueryDict, slip: Slip | None) -> dict[str, Any]:
        return position.context(None) | {"goes_on": True}


class Choice(NamedTuple):
    label: Text | float
    why_not: Text = ""  # the right one has none


class Quiz(Step):
    """An answer is the number of a choice, from 1."""

    def __init__(self, text: Text, *choices: Choice, then: str = "", chart: Sequence[Exhibit] = ()) -> None:
        super().__init__(text, then=then, chart=chart)
        self.choices = choices

    def answers(self, position: Position) -> list[str]:
        return [str(number + 1) for number in range(len(self.choices))]

    def judge(self, position: Position, answer: str) -> Slip | None:
        why = self.choices[int(answer) - 1].why_not
        return Slip(answer, why) if why else None

    def context(self, position: Position, asked: QueryDict, slip: Slip | None) -> dict[str, Any]:
        return position.context(None)


class Wrong(NamedTuple):
    why: Text
    answers: str = ""  # if empty, all that no earlier entry names
    then: str = ""  # how the others punish it


class Pick(Step):
    """The pupil taps a card of the hand, and it stays there."""

    def __init__(
        self, text: Text, right: str, *wrong: Wrong, then: str = "", chart: Sequence[Exhibit] = ()
    ) -> None:
        super().__init__(text, then=then, chart=chart)
        self.right, self.wrong = right, wrong

    def answers(self, position: Position) -> list[str]:
        return list(position.hand)

    def judge(self, position: Position, answer: str) -> Slip | None:
        if answer in self.right.split():
            return None
        return Slip(answer, wrong_for(self.wrong, answer).why, card_figures(position, answer))

    def context(self, position: Position, asked: QueryDict, slip: Slip | None) -> dict[str, Any]:
        return position.context(None) | {"picks_card": True, "legal": position.hand}


class Move(Pick):
    """The pupil makes a move of the game. Forbidden cards can be tapped too, as at a real table."""

    def __init__(self, text: Text, right: str, *wrong: Wrong, then: str = "", decides: bool = False) -> None:
        """If it `decides`, the right cards win with best play, and all others lose. The tests prove it."""
        super().__init__(text, right, *wrong, then=then)
        self.decides = decides

    def answers(self, position: Position) -> list[str]:
        legal = position.legal
        return list(position.hand) if legal[0] in position.hand else legal

    def judge(self, position: Position, answer: str) -> Slip | None:
        if answer not in position.legal:
            return Slip(answer, position.why_not(answer), lit=position.legal)
        if answer in self.right.split():
            return None
        wrong, is_card = wrong_for(self.wrong, answer), answer in position.hand
        # Any other move might turn up cards that the pupil has yet to see.
        outcome = position.after(answer).following(wrong.then) if is_card or wrong.then else None
        figures = card_figures(position, answer) if is_card else {"answer": answer}
        return Slip(answer, wrong.why, figures, outcome, loses=self.decides)

    def take(self, position: Position, answer: str) -> Position:
        return position.after(answer).following(self.then)

    def context(self, position: Position, asked: QueryDict, slip: Slip | None) -> dict[str, Any]:
        is_only = self.decides and len(self.right.split()) == 1
        return position.context(asked) | {
            "legal": self.answers(position),
            "stakes": _("Only one card wins.") if is_only else "",
        }


def card_figures(position: Position, card: str) -> dict[str, object]:
    return {"card": face(card).name, "worth": position.worth(card)}


def wrong_for(entries: Sequence[Wrong], answer: str) -> Wrong:
    return next(each for each in entries if not each.answers or answer in each.answers.split())
