"""The network that reads one line of a list. It runs along the line, and gives odds for each sign."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from photos.reading.ink import Array

WEIGHTS = Path(__file__).with_name("handwriting.npz")
# Nothing, the digits, a minus or dash, a tick, a colon, a cell that is struck out, and printed words.
SIGNS = " 0123456789-x:#?"
PITCH = 20  # the height of a line, in pixels
OVERHANG = 6  # how much the network sees of the lines above and below
STEP = 4  # pixels along the line from one answer to the next


class Layer(NamedTuple):
    channels: int
    kernel: tuple[int, int]
    stride: tuple[int, int]
    padding: tuple[int, int]


LAYERS = (
    Layer(16, (4, 4), (2, 2), (1, 1)),
    Layer(32, (3, 3), (2, 2), (1, 1)),
    Layer(48, (3, 3), (1, 1), (1, 1)),
    Layer(64, (3, 3), (2, 1), (1, 1)),
    Layer(128, (4, 3), (1, 1), (0, 1)),
    Layer(96, (1, 3), (1, 1), (0, 1)),
    Layer(96, (1, 3), (1, 1), (0, 1)),
    Layer(96, (1, 3), (1, 1), (0, 1)),
    Layer(len(SIGNS), (1, 1), (1, 1), (0, 0)),
)


def strip(ink: Array, top: int, edges: Sequence[int]) -> Array:
    """What the network sees of a line: the ink, and where the cells end. Edges are multiples of STEP."""
    seen = np.zeros((PITCH + 2 * OVERHANG, ink.shape[1], 2), np.float32)
    seen[..., 0] = ink[top - OVERHANG : top + PITCH + OVERHANG]
    for edge in edges:
        seen[:, max(edge - 2, 0) : edge + 2, 1] = 1
    return seen


@cache
def _weights() -> list[tuple[Array, Array]]:
    with np.load(WEIGHTS) as stored:
        return [
            (stored[f"weights_{at}"].astype(np.float32), stored[f"bias_{at}"]) for at in range(len(LAYERS))
        ]


def features_of(seen: Array) -> Array:
    """What the last layer gets at each step along the line, and a 1 for its bias."""
    for layer, (weights, bias) in zip(LAYERS[:-1], _weights(), strict=False):
        (high, wide), (down, along) = layer.padding, layer.stride
        padded = np.pad(seen, ((high, high), (wide, wide), (0, 0)))
        windows = sliding_window_view(padded, (*layer.kernel, seen.shape[2]))[::down, ::along, 0]
        summed = (windows.reshape(-1, len(weights)) @ weights + bias).reshape(*windows.shape[:2], -1)
        seen = np.maximum(summed, 0)
    return np.pad(seen[0], ((0, 0), (0, 1)), constant_values=1)


@cache
def last_layer() -> Array:
    return np.vstack(_weights()[-1])


def odds_of(features: Array, layer: Array) -> Array:
    """The probability of each sign at each step."""
    summed = layer.T @ features.T  # NumPy is slow across short rows
    odds: Array = np.exp(np.maximum(summed - summed.max(axis=0), -40))
    odds /= odds.sum(axis=0)
    return odds.T
