"""The building blocks of all PDFs. Names go in as plain strings, never as reportlab's markup."""

import zlib
from collections.abc import Callable, Iterable, Sequence
from copy import copy
from io import BytesIO
from itertools import accumulate, groupby, islice
from typing import Any

import segno
from django.http import HttpResponse
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from reportlab.lib import colors
from reportlab.lib.pagesizes import A4
from reportlab.lib.units import mm
from reportlab.pdfbase.pdfdoc import PDFDictionary, PDFName, PDFStream
from reportlab.pdfbase.pdfmetrics import registerFont, stringWidth
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import BaseDocTemplate, CondPageBreak, Flowable, Frame, PageTemplate

from core.pages import named_file
from core.typesetting import BOLD as BOLD
from core.typesetting import PLAIN as PLAIN
from core.typesetting import fitted_line, font_file

for _font in (PLAIN, BOLD):
    registerFont(TTFont(_font, font_file(_font)))

MARGIN = 10 * mm
WIDTH, HEIGHT = A4[0] - 2 * MARGIN, A4[1] - 2 * MARGIN
GREEN, GREY, TINT = colors.HexColor("#17683a"), colors.HexColor("#55605a"), colors.HexColor("#f0f0ea")

_QR_MASK = 0  # every reader knows all eight, and trying each takes six times as long


class _Document(BaseDocTemplate):
    """Takes its story a piece at a time, so that a hall's lists are never in memory together."""

    def build_from(self, story: Iterable[Flowable]) -> None:
        self.rest = iter(story)
        self.waiting = list(islice(self.rest, 2))
        self.build(self.waiting, canvasmaker=_PackingCanvas)

    def filterFlowables(self, flowables: list[Flowable]) -> None:
        if flowables is self.waiting and len(flowables) < 2:
            flowables.extend(islice(self.rest, 1))


class _PackingCanvas(Canvas):
    """Compresses each page as it ends. Reportlab would keep them all as text until the file is saved."""

    def showPage(self) -> None:
        super().showPage()
        page = self._doc.Pages.pages[-1]  # type: ignore[attr-defined]
        packed = zlib.compress(page.stream.encode())
        page.Contents = PDFStream(PDFDictionary({"Filter": PDFName("FlateDecode")}), packed)
        page.stream = None


def pdf(title: str, story: Iterable[Flowable], *, stamped: bool = True, landscape: bool = False) -> bytes:
    """A `stamped` page says when it was printed, since the table on the wall may be an old one."""
    width, height = (HEIGHT, WIDTH) if landscape else (WIDTH, HEIGHT)

    def stamp(canvas: Canvas, document: Any) -> None:
        if stamped:
            when = date_format(timezone.localtime(), "SHORT_DATETIME_FORMAT")
            text = f"{title} · {when} · {document.page}"
            write(canvas, MARGIN + width, MARGIN / 2, text, 7, WIDTH, align="right", color=GREY)

    file = BytesIO()
    frame = Frame(MARGIN, MARGIN, width, height, 0, 0, 0, 0)
    pages = [PageTemplate(frames=[frame], onPage=stamp)]
    size = (width + 2 * MARGIN, height + 2 * MARGIN)
    story = story or [Heading(title, _("There is nothing to print yet."))]
    _Document(file, pagesize=size, title=title, pageTemplates=pages).build_from(story)
    return file.getvalue()


def pdf_file(name: str, content: bytes) -> HttpResponse:
    return named_file(content, name, "pdf", "application/pdf")


def write(
    canvas: Canvas,
    x: float,
    y: float,
    text: object,
    size: float,
    width: float,
    *,
    font: str = PLAIN,
    align: str = "left",
    color: Any = colors.black,
) -> None:
    """Draws one line of text. A long one shrinks by up to a third, and is cut only then."""
    shown, size = fitted_line(text, size, width, lambda line, size: stringWidth(line, font, size))
    if not shown:
        return
    canvas.setFont(font, size)
    canvas.setFillColor(color)
    draw = {"left": canvas.drawString, "centre": canvas.drawCentredString, "right": canvas.drawRightString}
    draw[align](x, y, shown)


def repeated(canvas: Canvas, name: str, draw: Callable[[], None]) -> None:
    """Draws what many pages share as a PDF form, so that it is in the file once."""
    if not canvas.hasForm(name):
        canvas.beginForm(name, -int(MARGIN), -int(MARGIN))
        draw()
        canvas.endForm()
    canvas.doForm(name)


def draw_qr_code(canvas: Canvas, x: float, y: float, side: float, url: str) -> None:
    matrix, bars = segno.make_qr(url, error="m", mask=_QR_MASK).matrix, []
    for row, dots in enumerate(reversed(matrix)):
        column = 0
        for is_dark, run in groupby(dots):
            length = len(list(run))
            if is_dark:
                bars.append(f"{column} {row} {length} 1 re")
            column += length
    canvas.saveState()
    canvas.transform(side / len(matrix), 0, 0, side / len(matrix), x, y)
    canvas.setFillColor(colors.black)
    canvas.addLiteral(f"{' '.join(bars)} f")  # a path would take longer to format these than all the rest
    canvas.restoreState()


class Heading(Flowable):
    def __init__(
        self,
        title: object,
        *lines: object,
        qr: str = "",
        caption: str = "",
        size: float = 17,
        width: float = WIDTH,
    ) -> None:
        super().__init__()
        self.title, self.qr, self.caption, self.size = title, qr, caption, size
        self.lines = [each for each in lines if each]
        self.width, self.height = width, max(size + 13 * len(self.lines) + 3 * mm, 24 * mm if qr else 0)

    def draw(self) -> None:
        room, top = self.width - (26 * mm if self.qr else 0), self.height - self.size
        write(self.canv, 0, top, self.title, self.size, room, font=BOLD, color=GREEN)
        for at, line in enumerate(self.lines, 1):
            write(self.canv, 0, top - 2 - 13 * at, line, 9.5, room, color=GREY)
        if self.qr:
            draw_qr_code(self.canv, self.width - 21 * mm, 3 * mm, 21 * mm, self.qr)
            write(self.canv, room + 2 * mm, 3 * mm, self.caption, 7.5, room, align="right", color=GREY)


def subheading(title: object, *lines: object, room: float = 40) -> list[Flowable]:
    """It goes onto a new page if this one has less `room` left, in mm."""
    return [CondPageBreak(room * mm), Heading(title, *lines, size=12)]


class Drawing(Flowable):
    """Takes up this height of the page, and lets a function draw there."""

    def __init__(self, height: float, draw_on: Callable[[Canvas], None]) -> None:
        super().__init__()
        self.width, self.height, self.draw_on = WIDTH, height, draw_on

    def draw(self) -> None:
        self.draw_on(self.canv)


def note(text: object) -> Flowable:
    return Drawing(14, lambda canvas: write(canvas, 0, 2, text, 8.5, WIDTH, color=GREY))


def split_rows(table: Any, fitting: int) -> list[Flowable]:
    """Returns a table with as many of its `rows` as fit on the page, and one with the rest."""
    here, rest = copy(table), copy(table)
    here.rows, rest.rows = table.rows[:fitting], table.rows[fitting:]
    for part in (here, rest):
        vars(part).pop("_postponed", None)  # reportlab's mark on what it has once moved to a new page
    return [here, rest] if fitting > 0 else []


class Listing(Flowable):
    """A table with its head on each page. Widths are in mm, and those that are None share the rest."""

    def __init__(
        self,
        head: Sequence[object],
        rows: Sequence[Sequence[object]],
        widths: Sequence[float | None],
        *,
        left: Sequence[int] = (1,),
        bold: Sequence[int] = (-1,),
        size: float = 10,
    ) -> None:
        super().__init__()
        rest = (WIDTH - sum(each * mm for each in widths if each)) / (list(widths).count(None) or 1)
        self.widths = [each * mm if each else rest for each in widths]
        self.fonts = [BOLD if at in bold or at - len(head) in bold else PLAIN for at in range(len(head))]
        self.head, self.rows, self.left, self.size, self.line = head, rows, left, size, size * 1.75
        self.spaceAfter = 5 * mm

    def wrap(self, _width: float, _height: float) -> tuple[float, float]:
        return WIDTH, self.line * (len(self.rows) + 1)

    def split(self, _width: float, height: float) -> list[Flowable]:
        return split_rows(self, int(height / self.line) - 1)

    def draw(self) -> None:
        canvas, top = self.canv, self.line * len(self.rows)
        self._row(top, self.head, self.size - 1.5, [BOLD] * len(self.head))
        for at, row in enumerate(self.rows, 1):
            if at % 2 == 0:
                canvas.setFillColor(TINT)
                canvas.rect(0, top - at * self.line, WIDTH, self.line, stroke=0, fill=1)
            self._row(top - at * self.line, row, self.size, self.fonts)
        canvas.line(0, top, WIDTH, top)

    def _row(self, bottom: float, cells: Sequence[object], size: float, fonts: Sequence[str]) -> None:
        y, ends = bottom + (self.line - 0.72 * size) / 2, accumulate(self.widths)
        for at, (text, width, end, font) in enumerate(zip(cells, self.widths, ends, fonts, strict=True)):
            x, align = (end - width + 4, "left") if at in self.left else (end - 2, "right")
            write(self.canv, x, y, "" if text is None else text, size, width - 6, font=font, align=align)
