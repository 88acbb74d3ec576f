"""Filters that tell ink from paper, whatever the light."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageFilter

Array = NDArray[Any]
_WIDEST_STROKE = 11  # pixels


def _extreme(pick: np.ufunc, values: Array, window: int, axis: int) -> Array:
    """The extreme of each window of odd length, in as many passes as the length has bits."""
    values = np.swapaxes(values, 0, axis)
    values = np.pad(values, [(window // 2, window // 2)] + [(0, 0)] * (values.ndim - 1), mode="edge")
    covered = 1
    while covered < window:
        step = min(covered, window - covered)
        values, covered = pick(values[:-step], values[step:]), covered + step
    return np.swapaxes(values, 0, axis)


def averaged(values: Array, window: int, axis: int) -> Array:
    """The mean of each window of odd length."""
    values = np.swapaxes(values, 0, axis)
    padded = np.pad(values, [(window // 2 + 1, window // 2)] + [(0, 0)] * (values.ndim - 1), mode="edge")
    sums = np.cumsum(padded, axis=0, dtype=np.float32)
    return np.swapaxes((sums[window:] - sums[:-window]) / window, 0, axis)


def paper_of(picture: Image.Image) -> Array:
    """The picture without whatever is dark and narrow. A shadow keeps its edge."""
    paper = np.asarray(picture.filter(ImageFilter.BoxBlur(1)))
    for pick in (np.maximum, np.minimum):
        paper = _extreme(pick, _extreme(pick, paper, _WIDEST_STROKE, 0), _WIDEST_STROKE, 1)
    return paper.astype(np.float32)


def ink_of(picture: Image.Image) -> Array:
    """About 0 on paper and 1 on the darkest strokes."""
    paper = paper_of(picture)
    ink: Array = (paper - np.asarray(picture)) / (paper + 6)
    darkest = max(float(np.percentile(ink[::3, ::3], 98.5)), 0.05)
    return np.clip(ink / np.float32(darkest), -0.3, 1.8)


def ridges(profiles: Array, reach: int = 3) -> Array:
    """How far each place along the last axis stands above its surroundings."""
    padded = np.pad(profiles, [(0, 0)] * (profiles.ndim - 1) + [(reach, reach)], mode="edge")
    ridge: Array = profiles - (padded[..., : -2 * reach] + padded[..., 2 * reach :]) / 2
    return ridge


def peaks(profile: Array, apart: int = 3) -> tuple[Array, Array]:
    """The places of a profile's peaks, to a fraction of a pixel, and their heights."""
    is_top = (profile == _extreme(np.maximum, profile, 2 * apart + 1, 0)) & (profile > 0)
    at = np.flatnonzero(is_top[1:-1] & (profile[1:-1] > profile[:-2])) + 1
    before, top, after = profile[at - 1], profile[at], profile[at + 1]
    return at + (after - before) / (2 * (2 * top - before - after)), top


def sample(values: Array, x: Array, y: Array) -> Array:
    """The values between pixels. Beyond the edge, the edge goes on."""
    x, y = np.clip(x, 0, values.shape[1] - 1.001), np.clip(y, 0, values.shape[0] - 1.001)
    left, top = x.astype(int), y.astype(int)
    upper = values[top, left] + (x - left) * (values[top, left + 1] - values[top, left])
    lower = values[top + 1, left] + (x - left) * (values[top + 1, left + 1] - values[top + 1, left])
    between: Array = upper + (y - top) * (lower - upper)
    return between
