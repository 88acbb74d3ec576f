import numpy as np
import pytest

from photos.reading.bends import follow
from photos.reading.grid import _divided, _equal_rows, _with_columns


def ruled(places, strengths, size):
    return np.exp(-((np.arange(size) - np.array(places)[:, None]) ** 2) / 2).T @ np.array(strengths)


def test_lines_are_followed_across_a_sharp_fold():
    y, x = np.mgrid[:400, :560]
    drop = 0.35 * (x - 350).clip(0)
    bends = follow(0.3 * np.exp(-(((y - drop) % 22 - 11) ** 2) / 2), np.array([0, 560]), np.array([50, 300]))
    along = np.arange(20.0, 530, 30)
    assert bends.shift(along, np.full(len(along), 150)) == pytest.approx(drop[0, along.astype(int)], abs=2.5)


def test_rows_go_on_at_another_height_beyond_a_fold():
    rulings = np.cumsum([30, *[24] * 20, *[17] * 20])
    assert _equal_rows(ruled(rulings, np.ones(41), 900)) == pytest.approx(rulings, abs=0.1)


@pytest.mark.parametrize("seats", [3, 4])
def test_rounds_are_divided_where_faint_hairlines_are(seats):
    rulings = 20.0 + 18 * np.arange(8 * seats + 1)
    profile = ruled(rulings, np.where(np.arange(len(rulings)) % seats, 0.03, 1), 640)
    assert _divided(rulings[::seats], profile) == pytest.approx(rulings)


def test_dense_writing_neither_hides_a_hairline_nor_passes_for_one():
    rulings, random = 20 + 30 * np.arange(12), np.random.default_rng(0)
    ink = np.tile(ruled(rulings, np.full(12, 0.1), 380), (620, 1))
    ink += (random.random((124, 1)) < 0.6).repeat(5, axis=0) * ruled([77, 83, 95], [0.5] * 3, 380)
    grid = _with_columns(10.0 + 20 * np.arange(30), np.arange(380), lambda x, y: (x, y), ink + across(620))
    assert grid.columns == pytest.approx(rulings, abs=1)


def across(height):
    return ruled(np.arange(10, height, 20), np.full(height // 20, 0.3), height)[:, None]
