"""Lists that are typed in place of photographed, so that a test can say how plain each cell is."""

from itertools import zip_longest

import numpy as np

from photos.reading.columns import Columns
from photos.reading.network import SIGNS, last_layer
from photos.reading.odds import Cell
from photos.reading.rows import Row
from training.photos.forms import OUR_FACTS, seat_columns

STEPS = 10


def cell(text):
    """`48|43` is as likely the one as the other."""
    odds = np.full((STEPS, len(SIGNS)), 1e-7)
    for reading in text.split("|"):
        for step, sign in zip_longest(range(STEPS), " ".join(reading), fillvalue=" "):
            odds[step, SIGNS.index(sign)] += 1
    return Cell((np.log(odds) @ np.linalg.pinv(last_layer())).astype(np.float32), last_layer())


def rows(written, seats):
    """Each row has its texts by the name of the column."""
    names = [*OUR_FACTS, *seat_columns(seats)]
    places = tuple(range(at, at + 3) for at in range(len(OUR_FACTS), len(names), 3))
    columns = Columns(0, (), 1, range(4, 10), range(11, 13), places, (10,))
    plain = {text: cell(text) for text in ("", "x", "#")}
    return [
        Row([plain.get(text := texts.get(name, "")) or cell(text) for name in names], columns)
        for texts in written
    ]
