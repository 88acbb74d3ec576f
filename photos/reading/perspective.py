"""Finds the two directions in which a picture is ruled, and the view that looks straight at them."""

from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from PIL import Image

from photos.reading.ink import Array, averaged, sample
from photos.reading.result import NoList

_TILE, _STRIDE = 96, 64
_MARGIN = 330  # around the tiles that are ruled both ways, for the head and the foot
_FEWEST_TILES = 12


class View(NamedTuple):
    matrix: Array  # from the view's pixels to the picture's
    ink: Array
    ruled: Array  # the least and the most x and y of the ruled part

    def in_picture(self, x: Array, y: Array) -> tuple[Array, Array]:
        across, down, depth = (row[0] * x + row[1] * y + row[2] for row in self.matrix)
        return across / depth, down / depth


def straight_view(ink: Array) -> View:
    centres, power = _directions(ink)
    angles, weights = _two_families(power)
    if np.count_nonzero(weights) < _FEWEST_TILES:
        raise NoList("no_grid")
    middle = weights @ centres / weights.sum()
    (first, fit), (second, other_fit) = (_vanishing_point(centres - middle, each, weights) for each in angles)
    if first[0] * second[1] < first[1] * second[0]:
        second = -second  # or the view would be a mirror's
    matrix = np.array([[1, 0, middle[0]], [0, 1, middle[1]], [0, 0, 1]]) @ np.c_[first, second, (0, 0, 1)]
    # Beyond a sharp fold, the rulings miss these points by five times as much. They belong to the list too.
    weights = weights * (fit * other_fit) ** (1 / 25)
    ruled = centres[weights > 0.25 * np.sort(weights)[-_FEWEST_TILES]]
    if len(ruled) < _FEWEST_TILES or abs(np.linalg.det(matrix)) < 0.5:
        raise NoList("no_grid")
    seen = np.c_[ruled, np.ones(len(ruled))] @ np.linalg.inv(matrix).T
    extent = np.percentile(seen[:, :2] / seen[:, 2:], (3, 97), axis=0).clip(-1200, 1200)
    corner = extent[0] - _MARGIN
    matrix = matrix @ np.array([[1, 0, corner[0]], [0, 1, corner[1]], [0, 0, 1]])
    width, height = (extent[1] + _MARGIN - corner).astype(int)
    # Pillow counts from a pixel's corner, and this package from its centre.
    half = np.array([[1, 0, 0.5], [0, 1, 0.5], [0, 0, 1]])
    pillows = half @ matrix @ np.linalg.inv(half)
    warped = Image.fromarray(ink).transform(
        (width, height),
        Image.Transform.PERSPECTIVE,
        (pillows / pillows[2, 2]).ravel()[:8].tolist(),
        Image.Resampling.BILINEAR,
    )
    return View(matrix, np.asarray(warped), extent - corner)


def _directions(ink: Array) -> tuple[Array, Array]:
    """Each tile's centre, and how strongly it is ruled across each whole degree."""
    tiles = sliding_window_view(np.minimum(ink, 0.25), (_TILE, _TILE))[::_STRIDE, ::_STRIDE]
    down, across = np.indices(tiles.shape[:2]).reshape(2, -1) * _STRIDE + _TILE / 2
    window = np.outer(*[np.hanning(_TILE).astype(np.float32) ** 0.5] * 2)
    tiles = tiles.reshape(-1, _TILE, _TILE)
    spectra = np.abs(np.fft.rfft2((tiles - tiles.mean(axis=(1, 2), keepdims=True)) * window))
    angle, radius = np.radians(np.arange(-90, 90))[:, None], np.arange(7, 30)
    x, y = radius * np.cos(angle), radius * np.sin(angle) + _TILE // 2
    power = np.array([sample(each, x, y).sum(axis=1) for each in np.fft.fftshift(spectra, axes=1)])
    power -= averaged(np.tile(power, 3), 21, 1)[:, 180:360]
    return np.c_[across, down], np.roll(power, 90, axis=1).clip(0)


def _two_families(power: Array) -> tuple[list[Array], Array]:
    """The normal of each tile's lines in both families. A tile weighs what its weaker family does, so that
    the grain of a table counts for little."""
    across = np.max([np.roll(power, turn, axis=1) for turn in range(76, 105)], axis=0)
    votes = (np.minimum(power, across) ** 2).sum(axis=0).reshape(2, 90).sum(axis=0)
    main = int(averaged(np.tile(votes, 3), 9, 0)[90:180].argmax())
    angles, strengths, tiles = [], [], np.arange(len(power))
    for centre in (main, main + 90):
        near = np.arange(centre - 24, centre + 25)
        best = near[power[:, near % 180].argmax(axis=1)]
        before, top, after = (power[tiles, (best + step) % 180] for step in (-1, 0, 1))
        angles.append(np.radians(best + (after - before) / (before + top + after + 1e-9)))
        strengths.append(top)
    return angles, np.minimum(*strengths) ** 1.5


def _vanishing_point(centres: Array, normals: Array, weights: Array) -> tuple[Array, Array]:
    """The point that most tiles' lines run to, and how well each does."""
    scale = 1000
    centres, normal = centres / scale, np.c_[np.cos(normals), np.sin(normals)]
    lines = np.c_[normal, -(normal * centres).sum(axis=1)]

    def fits(points: Array) -> Array:
        towards = points[:, None, :2] - points[:, None, 2:] * centres
        sines = points @ lines.T / (np.linalg.norm(towards, axis=2) + 1e-9)
        fit: Array = np.exp(-((sines / np.radians(3)) ** 2))
        return fit

    pairs = np.random.default_rng(0).choice(len(lines), (2, 300), p=weights / weights.sum(dtype=float))
    points = np.cross(lines[pairs[0]], lines[pairs[1]])
    points = points[np.hypot(points[:, 0], points[:, 1]) > 1.2 * np.abs(points[:, 2])]
    if not len(points):
        raise NoList("no_grid")
    point = points[(fits(points) @ weights).argmax()]
    for _ in range(3):
        weighted = lines * (fits(point[None])[0] * weights)[:, None]
        point = np.linalg.eigh(weighted.T @ lines)[1][:, 0]
    return point / (np.hypot(point[0], point[1]) + 1e-9) / (1, 1, scale), fits(point[None])[0]
