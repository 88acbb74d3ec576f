"""The step in which the pupil discards and then names the game."""

from collections.abc import Sequence
from typing import Any

from django.http import QueryDict

from course.positions import Position
from course.steps import Move, Slip, Text, Wrong, card_figures, wrong_for


class Discard(Move):
    """`right` is the whole move, and `wrong` is about the cards. The page asks for those before the game."""

    def __init__(
        self, text: Text, right: str, *wrong: Wrong, which_game: Text, wrong_games: Sequence[Wrong], then: str
    ) -> None:
        super().__init__(text, right, *wrong, then=then)
        self.which_game, self.wrong_games = which_game, wrong_games

    def answers(self, position: Position) -> list[str]:
        """The two cards may come in either order."""
        moves = [move.split(".") for move in position.legal]
        return [".".join([game, *cards]) for game, *two in moves for cards in (two, two[::-1])]

    def judge(self, position: Position, answer: str) -> Slip | None:
        game, *cards = answer.split(".")
        if slip := self._judge_cards(position, cards):
            return slip
        if game == self.right.split(".")[0]:
            return None
        return Slip(answer, wrong_for(self.wrong_games, game).why)

    def context(self, position: Position, asked: QueryDict, slip: Slip | None) -> dict[str, Any]:
        picked = slip.answer.split(".")[1:] if slip else asked.getlist("discard")
        picked = sorted(set(picked) & set(position.hand))
        wrong_card = self._judge_cards(position, picked) if len(picked) == 2 else None
        kept = QueryDict(mutable=True)
        kept.setlist("discard", [card for card in picked if card in self.right.split(".")])
        context = position.context(kept) | {"slip": wrong_card or slip}
        return context | ({"text": self.which_game} if "games" in context else {})

    def _judge_cards(self, position: Position, cards: Sequence[str]) -> Slip | None:
        for card in cards:
            if card not in self.right.split("."):
                why = wrong_for(self.wrong, card).why
                return Slip(".".join(["", *cards]), why, card_figures(position, card))
        return None
