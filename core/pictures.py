"""Draws a table of results as a picture that is legible on a phone."""

from collections.abc import Sequence
from functools import lru_cache
from io import BytesIO
from typing import NamedTuple

from django.utils.translation import ngettext
from PIL import Image, ImageDraw, ImageFont

from core.typesetting import BOLD, PLAIN, fitted_line, font_file

MOST_ROWS = 32  # a messenger shrinks a taller picture until its names blur

_WIDTH, _BORDER, _LEFT, _RIGHT = 1080, 24, 56, 1024
_ROW, _LINE, _TYPE = 72, 46, 46
_FELT, _PAPER, _TINT, _GOLD = "#1b6339", "#fffdf6", "#f0ede0", "#fbe9a7"
_INK, _FAINT = "#1d2320", "#55605a"


class PictureRow(NamedTuple):
    rank: int | None
    name: str
    total: str
    detail: str = ""  # in small type before the total


def table_picture(
    title: object,
    lines: Sequence[object],
    rows: Sequence[PictureRow],
    *,
    head: tuple[object, object] | None = None,
    notes: Sequence[object] = (),
    logo: bytes | None = None,
) -> bytes:
    """Returns a PNG. `lines` stand under the title, and `head` names the totals and the details."""
    if (more := len(rows) - MOST_ROWS) > 0:
        notes = [ngettext("and %(count)s more", "and %(count)s more", more) % {"count": more}, *notes]
    rows = rows[:MOST_ROWS]
    top = max(124 + _LINE * len(lines), 200 if logo else 0)
    first = top + (60 if head else 16)
    last = first + _ROW * len(rows)
    image = Image.new("RGB", (_WIDTH, last + _LINE * len(notes) + 20 + _BORDER), _FELT)
    pen, room = ImageDraw.Draw(image), _RIGHT - _LEFT - (180 if logo else 0)
    _write(pen, _LEFT, 86, title, 58, room, font=BOLD, color=_PAPER)
    for at, line in enumerate(lines):
        _write(pen, _LEFT, 140 + _LINE * at, line, 34, room, color=_PAPER)
    if logo:
        _paste_logo(image, logo)
    pen.rounded_rectangle((_BORDER, top, _WIDTH - _BORDER, image.height - _BORDER), 20, _PAPER)
    _draw_rows(pen, first, rows, head)
    for at, note in enumerate(notes, 1):
        _write(pen, _LEFT, last + _LINE * at - 4, note, 30, _RIGHT - _LEFT, color=_FAINT)
    file = BytesIO()
    image.save(file, "PNG")
    return file.getvalue()


def _draw_rows(
    pen: ImageDraw.ImageDraw, top: int, rows: Sequence[PictureRow], head: tuple[object, object] | None
) -> None:
    totals = max([130, *(_font(BOLD, _TYPE).getlength(row.total) + 4 for row in rows)])
    details = max([0, *(_font(PLAIN, 32).getlength(row.detail) + 4 for row in rows if row.detail)])
    details_end, names_start = _RIGHT - totals - 30, _LEFT + 90
    names = details_end - details - 16 - names_start
    if head:
        _write(pen, _RIGHT, top - 16, head[0], 28, totals + 14, anchor="rs", color=_FAINT)
        _write(pen, details_end, top - 16, head[1], 28, 400, anchor="rs", color=_FAINT)
    for at, row in enumerate(rows):
        y, color = top + _ROW * at, _INK if row.rank else _FAINT
        if row.rank == 1 or at % 2 == 0:
            band = (_BORDER, y, _WIDTH - _BORDER, y + _ROW - 1)
            pen.rectangle(band, _GOLD if row.rank == 1 else _TINT)
        y, font = y + 53, BOLD if row.rank == 1 else PLAIN
        _write(pen, names_start - 24, y, row.rank or "–", _TYPE, 90, anchor="rs", font=font, color=color)
        _write(pen, names_start, y, row.name, _TYPE, names, font=font, color=color)
        _write(pen, details_end, y, row.detail, 32, details, anchor="rs", color=_FAINT)
        _write(pen, _RIGHT, y, row.total, _TYPE, totals, anchor="rs", font=BOLD, color=color)


def _paste_logo(image: Image.Image, logo: bytes) -> None:
    """It stands on paper, since a dark logo would vanish on the felt."""
    ImageDraw.Draw(image).rounded_rectangle((904, 24, 1056, 176), 20, _PAPER)
    mark = Image.open(BytesIO(logo), formats=["PNG"]).convert("RGBA")
    mark.thumbnail((132, 132))
    image.paste(mark, (980 - mark.width // 2, 100 - mark.height // 2), mark)


def _write(
    pen: ImageDraw.ImageDraw,
    x: float,
    y: float,
    text: object,
    size: float,
    room: float,
    *,
    font: str = PLAIN,
    anchor: str = "ls",
    color: str = _INK,
) -> None:
    shown, size = fitted_line(text, size, room, lambda line, size: _font(font, int(size)).getlength(line))
    pen.text((x, y), shown, color, _font(font, int(size)), anchor)


@lru_cache
def _font(font: str, size: int) -> ImageFont.FreeTypeFont:
    """The basic layout is the same on every system, and leaves the order of the letters alone."""
    return ImageFont.truetype(font_file(font), size, layout_engine=ImageFont.Layout.BASIC)
