from dataclasses import replace

import numpy as np
import pytest
from PIL import Image, ImageFilter

from engine.skat.tally import Tally
from photos.reading.form import find_form
from photos.reading.grid import find_grid
from photos.reading.reader import read_list
from photos.reading.result import RULES, NoList
from training.photos.camera import photograph
from training.photos.forms import filled_in, made_up_form
from training.photos.series import made_up_deals, write_down
from training.photos.writers import made_up_writer

pytestmark = pytest.mark.slow


def written(seats, count, slips, *, ours=False, rounds=12):
    random = np.random.default_rng(seats)
    deals = made_up_deals(seats, count, random)
    form = made_up_form(seats, rounds * seats, random, ours=ours)
    return deals, filled_in(form, write_down(deals, seats, slips, random), made_up_writer(random), random)


@pytest.fixture(scope="module")
def page():
    return written(4, 28, {}, rounds=7)[1].reduce(2)


def refusal(picture):
    with pytest.raises(NoList) as raised:
        read_list(picture)
    return raised.value.code


@pytest.mark.parametrize(("seats", "count", "ours", "turn"), [(4, 48, False, 180), (3, 20, True, 90)])
def test_a_photo_gives_the_deals_the_right_totals_and_the_slip(seats, count, ours, turn):
    deals, page = written(seats, count, {7: "sum"}, ours=ours)
    photo = photograph(page, 1800, np.random.default_rng(seats), roughness=0.6)
    reading, tally = read_list(photo.rotate(turn, expand=True).convert("RGB")), Tally.start(RULES, seats)
    for line, facts in zip(reading.lines, deals, strict=True):
        tally = tally.add(facts)
        assert (line.declarer, line.score) == (tally.line.declarer, tally.line.score)
    assert reading.totals == [row.total for row in tally.standings]
    assert [(line.number, slip.code) for line in reading.lines for slip in line.slips] == [
        (7, "running_total")
    ]
    assert reading.foot_slips == ()
    assert sum(line.doubtful for line in reading.lines) <= 3
    assert reading.head.bottom == reading.lines[0].band.top
    assert reading.lines[-1].band.bottom <= reading.foot_band.top < reading.picture.height


def test_a_picture_of_something_else_is_refused():
    noise = np.random.default_rng(0).integers(256, size=(900, 700), dtype=np.uint8)
    pictures = (Image.new("L", (700, 900), 255), Image.fromarray(noise), Image.new("L", (9000, 400)))
    assert {refusal(picture) for picture in pictures} == {"no_grid"}


def test_a_poor_picture_is_refused_with_its_cause(page):
    assert refusal(page.reduce(4)) == "too_small"
    in_the_dark = np.random.default_rng(0).poisson(np.asarray(page) / 80).astype(np.uint8)
    assert refusal(Image.fromarray(in_the_dark)) == "too_dark"
    assert refusal(page.filter(ImageFilter.GaussianBlur(5))) == "blurred"


@pytest.mark.parametrize(
    "kept", [(0, 0.4, 1, 1), (0, 0, 1, 0.6), (0, 0, 0.82, 1)], ids=["top", "bottom", "seat"]
)
def test_a_part_of_a_list_does_not_pass_for_the_whole(page, kept):
    assert refusal(page.crop(tuple(np.multiply(kept, page.size * 2)))) == "cut_off"


def test_rows_beyond_and_between_the_rulings_that_were_found_are_read_too(page):
    grid = find_grid(page)
    assert len(find_form(page, replace(grid, rows=grid.rows[::2], finer=grid.rows)).body) == 28
    assert len(find_form(page, replace(grid, rows=grid.rows[8:-10])).body) == 28


def test_a_blank_form_is_empty():
    assert refusal(made_up_form(3, 24, np.random.default_rng(0), ours=False).page) == "empty"
