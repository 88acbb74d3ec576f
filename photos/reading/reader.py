"""Reads a Skat list from a picture. `docs/contributing/photos.md` explains the steps."""

import numpy as np
from PIL import Image, ImageFilter

from engine.skat.tally import Tally
from photos.reading.cells import Cells, flatten, pixels_a_row
from photos.reading.foot import Foot, groups_of, proves_the_end
from photos.reading.form import Form, find_form
from photos.reading.grid import Grid, find_grid
from photos.reading.ink import Array
from photos.reading.lines import Deal, read_series
from photos.reading.result import RULES, Band, ListReading, NoList, ReadLine, Refusal

_LEAST_SIDE, _LONGEST_SHAPE = 300, 4
_LEAST_PITCH, _MOST_PITCH = 8, 30  # pixels a row; a finer photo is scaled down, or its grain would alias
_MOST_DOUBTFUL = 0.4
_PICTURE_WIDTH, _HEAD_ROWS = 1200, 7


def read_list(image: Image.Image, *, seats: int | None = None) -> ListReading:
    """`seats` only settles whether a short list with an empty fourth column has three players or four."""
    photo = image.convert("L")
    if min(photo.size) < _LEAST_SIDE:
        raise NoList("too_small")
    if max(photo.size) > _LONGEST_SHAPE * min(photo.size):
        raise NoList("no_grid")
    grid = None
    try:
        grid = find_grid(photo)
        return _read(photo, grid, seats)
    except NoList as refusal:
        raise NoList(_cause(photo, grid, refusal.code)) from None


def _read(photo: Image.Image, grid: Grid, hint: int | None) -> ListReading:
    if (pitch := pixels_a_row(photo, grid)) < _LEAST_PITCH:
        raise NoList("too_small")
    if pitch > _MOST_PITCH:
        size = (round(photo.width * _MOST_PITCH / pitch), round(photo.height * _MOST_PITCH / pitch))
        photo = photo.resize(size, Image.Resampling.HAMMING)
    form = find_form(photo, grid)
    below = np.array(form.foot_rulings())
    foot = Foot(groups_of(Cells(photo, form.grid, below, form.columns)) if len(below) > 1 else ())
    rows = [form.cells.line(at) for at in form.body]
    deals, written, unplaced = read_series(rows, foot, hint)
    if not deals:
        raise NoList("empty" if form.is_numbered else "no_grid")
    tally = Tally.start(RULES, len(written))
    for deal in deals:
        tally = tally.add(deal.facts)
    foot_columns, foot_slips = foot.check(written, tally.columns)
    has_foot = any(column.points is not None or column.total is not None for column in foot_columns)
    deals = _with_the_unseen(deals, form, len(written), has_foot)
    doubts = sum(deal.doubtful for deal in deals)
    has_a_sure_game = any(deal.score and not deal.doubtful for deal in deals)
    if not has_a_sure_game or doubts > max(_MOST_DOUBTFUL * len(deals), 5):
        raise NoList("illegible")
    if deals[-1].row + 1 < 12 * len(written) and not proves_the_end(foot_columns, foot_slips):
        unplaced.add(deals[-1].row)
    # These lines are read well, and only their place in the series is open. That is no reason to refuse.
    deals = [deal._replace(doubtful=True) if deal.row in unplaced else deal for deal in deals]
    picture, y = _picture(photo, form, below)
    tops = y[_HEAD_ROWS:]
    lines = [
        ReadLine(number, facts.get("declarer"), facts, score, doubtful, Band(*tops[row : row + 2]), slips)
        for number, (row, facts, score, doubtful, slips) in enumerate(deals, 1)
    ]
    bands = Band(0, tops[0]), Band(tops[len(form.body)], picture.height)
    return ListReading(len(written), picture, tuple(lines), *bands, tuple(foot_columns), tuple(foot_slips))


def _with_the_unseen(deals: list[Deal], form: Form, seats: int, has_foot: bool) -> list[Deal]:
    """Doubts the lines that leave the picture, and refuses a list of which too much is outside."""
    needed = slice(form.columns.base, form.columns.seats[seats - 1][0] + 1)
    is_cut = [not form.cells.visible[form.body[deal.row], needed].all() for deal in deals]
    if 4 * sum(is_cut) > len(deals):
        raise NoList("cut_off")
    # Without its fourth seat, a list looks like one of three with many games that are nobody's.
    has_many_doubts = 8 * sum(deal.doubtful for deal in deals) > len(deals)
    if len(form.columns.seats) == 3 and has_many_doubts and form.grid.runs_off()[1]:
        raise NoList("cut_off")
    if deals[-1].row == len(form.body) - 1 and not has_foot and len(form.body) < 12 * seats:
        below = form.grid.rows[[form.body.stop]] + 1.5 * form.grid.pitch
        if not form.grid.shows(form.grid.columns[[0, -1]], below):
            raise NoList("cut_off")
    # Without printed numbers, only the top of the grid says that the first line is the first deal.
    is_cut[0] |= not form.is_numbered and form.body.start == 0 and len(form.body) % seats != 0
    return [deal._replace(doubtful=deal.doubtful or cut) for deal, cut in zip(deals, is_cut, strict=True)]


def _picture(photo: Image.Image, form: Form, below: Array) -> tuple[Image.Image, list[int]]:
    """The flattened list in its own proportions, and where its rulings are."""
    grid, edges = form.grid, form.columns.edges
    body = grid.rows[form.body.start : form.body.stop + 1]
    rows = np.r_[
        body[0] - grid.pitch * np.arange(_HEAD_ROWS, 0, -1), body, below[1:], below[-1] + grid.pitch / 2
    ]
    columns = np.r_[edges[0] - grid.pitch / 4, edges, edges[-1] + grid.pitch / 4]
    scale = _PICTURE_WIDTH / (columns[-1] - columns[0])
    x, y = (np.rint((each - each[0]) * scale).astype(int).tolist() for each in (columns, rows))
    return flatten(photo, grid.mesh(columns, rows), x, y), y


def _cause(photo: Image.Image, grid: Grid | None, code: Refusal) -> Refusal:
    """What the photographer can do better. A poor picture is refused only after it has been tried."""
    if code == "too_small":
        return code
    scale = 900 / max(photo.size)
    small = photo.resize((round(photo.width * scale), round(photo.height * scale)), Image.Resampling.BOX)
    if np.percentile(np.asarray(small), 90) < 45:
        return "too_dark"
    if max(photo.size) < 600 or (grid and code != "cut_off" and pixels_a_row(photo, grid) < 11):
        return "too_small"
    sharp, soft, softer = (
        np.asarray(small.filter(ImageFilter.GaussianBlur(by)), float) for by in (0.6, 1.6, 8)
    )
    fine, coarse = (np.percentile(np.abs(sharp - each), 98) for each in (soft, softer))
    if coarse > 4 and fine < 0.25 * coarse:
        return "blurred"
    return "cut_off" if grid and code in ("unknown_form", "illegible") and any(grid.runs_off()) else code
