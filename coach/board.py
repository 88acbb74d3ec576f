"""A review arranged for its page. Every step is in the page, so that stepping needs no network."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import Any

from coach.walkthrough import Step, Walkthrough
from play.card_faces import Face, face

WIDTH, _MARGIN, _TOP, _BOTTOM = 320, 8, 18, 84  # of the chart


@dataclass
class Placement:
    """A card or figure that stays in one place from step `first` to step `last`."""

    what: str
    first: int
    last: int
    made: list[int] = field(default_factory=list)  # the steps whose move it was
    better: list[int] = field(default_factory=list)  # and those in which it would have been better

    @property
    def face(self) -> Face:
        return face(self.what)


def board(walkthrough: Walkthrough) -> dict[str, Any]:
    steps, seats, game = walkthrough.steps, walkthrough.seats, walkthrough.game
    me = walkthrough.review.position

    def row(at: int) -> dict[str, Any]:
        cards = _cards(steps, [each.cards["hands"][at] for each in steps])
        values = _placements([game.hand_value(each.log, at) for each in steps])
        return seats[at] | game.role(walkthrough.log, at) | {"cards": cards, "values": values}

    clockwise = [at % len(seats) for at in range(me + 1, me + 1 + len(seats))]
    rows = [row(at) for at in clockwise if steps[0].cards["hands"][at]]
    middle = [
        pile._asdict() | {"cards": _cards(steps, [each.cards[pile.key][pile.part] for each in steps])}
        for pile in game.piles(seats, me)
    ]
    return {"others": rows[:-1], "own": rows[-1], "middle": middle}


def chart(walkthrough: Walkthrough) -> dict[str, Any]:
    """Coordinates are whole numbers, because a template would write a float with a German comma."""
    steps, needed, log = walkthrough.steps, walkthrough.analysis.needed, walkthrough.log
    values = [each.standing.value for each in steps if each.standing]
    least, most = walkthrough.game.chart_range(log, values, needed)

    def y(value: float) -> int:
        return round(_BOTTOM - 4 - (_BOTTOM - _TOP - 8) * (value - least) / (most - least))

    xs = [round(_MARGIN + (WIDTH - 2 * _MARGIN) * each.number / max(len(steps) - 1, 1)) for each in steps]
    points = [(each, x, y(each.standing.value)) for each, x in zip(steps, xs, strict=True) if each.standing]
    # No value wins an overbid game, and any value beats it.
    hopeless = _BOTTOM if any(each.standing and each.standing.winning for each in steps) else _TOP
    divide = hopeless if needed is None else y(needed - 0.5)
    return {
        "xs": xs,
        "line": " ".join(f"{x},{height}" for _step, x, height in points),
        "above": {"y": _TOP, "height": divide - _TOP},
        "below": {"y": divide, "height": _BOTTOM - divide},
        "turns": [(x, height) for each, x, height in points if each.turned],
        "marks": [
            (xs[each.number], each.judgement.verdict) for each in steps if each.judgement and each.is_notable
        ],
        "caption": walkthrough.game.chart_caption(log, needed),
    }


def tricks(walkthrough: Walkthrough, step: Step) -> list[list[tuple[str, Face]]]:
    """The line after a step's better card: each card with who plays it."""
    played = step.line.cards if step.line else []
    cards = [(walkthrough.seats[at]["label"], face(card)) for at, card in played]
    return [cards[at : at + 3] for at in range(0, len(cards), 3)]


def _cards(steps: Sequence[Step], lying: Sequence[Sequence[str | None]]) -> list[Placement]:
    placements = _placements([[card for card in cards if card] for cards in lying])
    for placement in placements:
        for step in steps[max(placement.first, 1) : placement.last + 1]:
            if placement.what in step.log.moves[-1].move.split("."):
                placement.made.append(step.number)
            if any(placement.what in move.split(".") for move in step.better):
                placement.better.append(step.number)
    return placements


def _placements(by_step: Sequence[Sequence[str]]) -> list[Placement]:
    """Merges the steps into one list, in which the things of every step keep their order."""
    placements: list[Placement] = []
    for things, run in groupby(enumerate(by_step), key=lambda each: each[1]):
        numbers, place = [number for number, _things in run], 0
        for what in things:
            lying = [
                at for at, each in enumerate(placements) if each.what == what and each.last == numbers[0] - 1
            ]
            if lying and lying[0] >= place:
                place = lying[0]
            else:
                placements.insert(place, Placement(what, numbers[0], numbers[0]))
            placements[place].last, place = numbers[-1], place + 1
    return placements
