"""Learns the writer's hand from the list itself.

After a first search, the rules have proved what some hundred digits are. The network's last layer is fitted
to those, and reads the list again.
"""

from collections.abc import Mapping, Sequence

import numpy as np

from photos.reading.ink import Array
from photos.reading.network import last_layer, odds_of
from photos.reading.odds import Cell

_FOLDS, _ROUNDS = 4, 40
_STIFFNESS = 4.0  # how firmly the weights are held to what the network has learnt from other hands
_FEWEST = 20  # cells


def adapted(rows: Sequence[Sequence[Cell]], proved: Mapping[Cell, str]) -> list[Array]:
    """A last layer for each row. None has seen its own row, or a mistake would confirm itself."""
    lessons = [[_lesson(cell, proved.get(cell)) for cell in row if cell.blank < 0.999] for row in rows]
    if len(proved) < _FEWEST:
        return [last_layer()] * len(rows)
    layers = [
        _fitted([each for at, row in enumerate(lessons) if at % _FOLDS != fold for each in row])
        for fold in range(_FOLDS)
    ]
    return [layers[at % _FOLDS] for at in range(len(rows))]


def _lesson(cell: Cell, text: str | None) -> tuple[Array, Array]:
    """A cell of which nothing is proved should be read as before, so that only the digits move."""
    if text is None or cell.says(text) < 1e-4:
        return cell.features, odds_of(cell.features, last_layer())
    return cell.features, cell.aligned(text)


def _fitted(lessons: list[tuple[Array, Array]]) -> Array:
    """Logistic regression with momentum. The steps are scaled by a bound of the curvature."""
    start = last_layer()
    if not lessons:
        return start
    features, wanted = (np.vstack(each).astype(np.float32) for each in zip(*lessons, strict=True))
    wanted = np.asfortranarray(wanted)
    curvature = 0.15 * features.T @ features + _STIFFNESS * np.eye(len(start), dtype=np.float32)
    scale, change, speed = np.linalg.inv(curvature), np.zeros_like(start), np.zeros_like(start)
    for _ in range(_ROUNDS):
        ahead = change + 0.85 * speed
        slope = features.T @ (odds_of(features, start + ahead) - wanted) + _STIFFNESS * ahead
        speed = 0.85 * speed - scale @ slope
        change += speed
    fitted: Array = start + change
    return fitted
