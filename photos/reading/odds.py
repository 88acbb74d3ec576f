"""From the network's answers along a cell to the odds of each thing that the cell may say."""

from functools import cache, cached_property

import numpy as np

from photos.reading.ink import Array
from photos.reading.network import SIGNS, odds_of

LEAST, MOST = -1299, 2999  # the numbers that a cell can hold
_WIDE = 8  # steps; a narrower cell holds only small numbers
_STRUCK = SIGNS.index("#")
_WORDS = ("", "-")
# The network is a little too sure of hands that it has not seen, and now and then quite wrong.
_SOFTENING, FLOOR = 0.9, 2e-6


@cache
def _tree(numbers: range) -> tuple[Array, Array, Array]:
    """For each text: the text without its last sign, that sign, and whether it differs from the former."""
    texts = [*_WORDS, *map(str, numbers)]
    index = {text: at for at, text in enumerate(texts)}
    parents = np.array([index[text[:-1]] for text in texts])
    signs = np.array([SIGNS.index(text[-1:] or " ") for text in texts])
    return parents, signs, signs != signs[parents]


def _sum_paths(steps: Array, parents: Array, signs: Array, differs: Array) -> Array:
    """The forward pass of connectionist temporal classification, for a whole tree of texts at once."""
    after_gap, on_sign = np.zeros(len(signs)), np.zeros(len(signs))
    after_gap[0] = 1
    for step in steps:
        arriving = (on_sign + after_gap[parents] + on_sign[parents] * differs) * step[signs]
        after_gap, on_sign = (after_gap + on_sign) * step[0], arriving
        on_sign[0] = 0
    return after_gap + on_sign


class Cell:
    def __init__(self, features: Array, layer: Array, struck: float = 0, ink: float = 0) -> None:
        """`struck` is the odds of a stroke that was taken out of the picture before it was read."""
        self.ink = ink
        self.features, self.steps = features, odds_of(features, _SOFTENING * layer).astype(float)
        self.hidden = 1 - float((1 - self.steps[:, _STRUCK]).prod())
        self.struck = max(struck, self.hidden)
        self.steps[:, _STRUCK] = 0
        self.steps /= self.steps.sum(axis=1, keepdims=True)

    @cached_property
    def text(self) -> str:
        """The likeliest sign of each step, put together."""
        best = self.steps.argmax(axis=1)
        return "".join(SIGNS[sign] for sign in best[np.diff(best, prepend=0) != 0] if sign)

    @cached_property
    def blank(self) -> float:
        return float(self.steps[:, 0].prod())

    def _only(self, signs: str) -> float:
        """The odds that some of these signs stand here, and no others."""
        allowed = [0, *map(SIGNS.index, signs)]
        return max(float(self.steps[:, allowed].sum(axis=1).prod()) - self.blank, 0)

    @cached_property
    def dash(self) -> float:
        return self._only("-")

    @cached_property
    def nothing(self) -> float:
        """The odds of no entry. A dash or a stroke through the cell says so, and less surely a cross."""
        return max(self.blank + self.dash, self.hidden) + 0.02 * self._only("x") + 3e-4

    @cached_property
    def marked(self) -> float:
        """The odds of a tick, a count or any other mark."""
        return max(1 - self.blank - 0.7 * self.dash, 0.5 * self.hidden) + 3e-4

    @cached_property
    def ticked(self) -> float:
        """A tick is mostly a cross, and now and then a slash or a stroke."""
        cross = self._only("x")
        return cross + 0.1 * max(1 - self.blank - cross, self.hidden) + 3e-5

    @cached_property
    def numbers(self) -> Array:
        """The odds of each number from LEAST to MOST."""
        numbers, odds = range(LEAST, MOST + 1), np.full(MOST + 1 - LEAST, FLOOR)
        if self.blank + self.dash > 0.995:
            numbers = range(10)
        elif len(self.steps) < _WIDE or (1 - self.steps[:, 0]).sum() < 1.5:
            numbers = range(-199, 400)
        found = _sum_paths(self.steps, *_tree(numbers))[len(_WORDS) :]
        odds[numbers.start - LEAST : numbers.stop - LEAST] += found
        # Whatever the cell holds that is no number may be any number, badly written.
        odds += max(1 - found.sum() - self.blank - self.dash, self.hidden) * 1e-3
        return odds

    def of(self, number: int) -> float:
        return float(self.numbers[number - LEAST]) if LEAST <= number <= MOST else FLOOR

    def says(self, text: str) -> float:
        signs = np.array([0, *map(SIGNS.index, text)])
        parents = np.arange(-1, len(text)).clip(0)
        return float(_sum_paths(self.steps, parents, signs, signs != signs[parents])[-1]) + FLOOR

    def aligned(self, text: str) -> Array:
        """The odds of each sign at each step, given that the cell says this."""
        signs = np.zeros(2 * len(text) + 1, int)
        signs[1::2] = [SIGNS.index(sign) for sign in text]
        moves = np.eye(len(signs)) + np.eye(len(signs), k=1) + np.diag(signs[2:] != signs[:-2], k=2)
        odds = self.steps[:, signs]
        forward, backward = np.zeros_like(odds), np.zeros_like(odds)
        forward[0, :2], backward[-1, -2:] = odds[0, :2], 1
        for at in range(1, len(odds)):
            forward[at] = forward[at - 1] @ moves * odds[at]
            backward[-at - 1] = moves @ (backward[-at] * odds[-at])
        both: Array = (forward * backward) @ np.eye(len(SIGNS))[signs]
        both /= both.sum(axis=1, keepdims=True)
        return both

    @cached_property
    def likeliest(self) -> list[int]:
        """The few numbers that are worth trying as they stand."""
        best = np.argpartition(-self.numbers, range(4))[:4]
        return [int(at) + LEAST for at in best if self.numbers[at] > 0.004]
