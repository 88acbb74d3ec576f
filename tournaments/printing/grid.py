"""The ruled grid of a score list. Its lines and labels are the same for most tables of a hall."""

from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from django.utils.translation import gettext as _
from reportlab.lib import colors
from reportlab.lib.units import mm
from reportlab.platypus import Flowable

from core.secrets import digest
from tournaments.printing.paper import BOLD, HEIGHT, PLAIN, TINT, WIDTH, repeated, write

ON_ONE_PAGE = 48  # deals
_HEAD = 23 * mm
_LABELS = 10  # the part of the head that names each seat's columns
_FOOT_LINE, _SIGNATURES = 5.2 * mm, 8 * mm
_ABOVE = 25 * mm  # on the first page, for the heading

Cells = Sequence[object]
Seats = Sequence[tuple[str, str]]  # each one's label and name
Box = tuple[float, float, float, float]  # left, width, bottom and height


class ListLayout(NamedTuple):
    facts: Sequence[tuple[str, float]]  # the columns before the seats, with their widths
    of_a_seat: Sequence[tuple[str, float]]  # its columns, with their shares of its width
    seats: int
    deals: int
    line: float  # the height of a deal
    round: int  # deals between two heavy lines
    foot: Sequence[str]  # the last one is the result
    resting: Sequence[Sequence[int]] = ()  # seats, for each deal of a round

    @property
    def seats_start(self) -> float:
        return sum(width for _label, width in self.facts)

    @property
    def seat_width(self) -> float:
        return (WIDTH - self.seats_start) / self.seats

    @property
    def columns(self) -> list[tuple[float, float]]:
        """Each column's left edge and width."""
        widths = [width for _label, width in self.facts]
        widths += [share * self.seat_width for _label, share in self.of_a_seat] * self.seats
        return list(zip(accumulate(widths, initial=0), widths, strict=False))

    @property
    def foot_height(self) -> float:
        return _FOOT_LINE * len(self.foot) + _SIGNATURES


class GameColumns(NamedTuple):
    layout: ListLayout
    deals: Sequence[Cells]  # those entered, without their numbers
    foot: Sequence[Cells]  # by seat, for each line of the foot; empty without results


def grid_pages(columns: GameColumns, seats: Seats) -> Iterator[Flowable]:
    """The foot stays together, and has at least one deal above it."""
    layout, first, room = columns.layout, 1, HEIGHT - _ABOVE - _HEAD
    while (layout.deals - first + 1) * layout.line + layout.foot_height > room:
        following = min(first + int(room / layout.line), layout.deals)
        yield _Page(columns, seats, range(first, following))
        first, room = following, HEIGHT - _HEAD - 1
    yield _Page(columns, seats, range(first, layout.deals + 1))


class _Page(Flowable):
    def __init__(self, content: GameColumns, seats: Seats, deals: range) -> None:
        super().__init__()
        self.layout, self.content, self.seats, self.deals = content.layout, content, seats, deals
        self.foot = self.layout.foot_height if self.layout.deals in deals else 0
        self.top = self.foot + self.layout.line * len(deals)  # of the deals
        self.width, self.height = WIDTH, self.top + _HEAD

    def draw(self) -> None:
        layout, columns = self.layout, self.layout.columns
        repeated(self.canv, digest([layout, self.deals])[:16], self._blank)
        for seat, (label, name) in enumerate(self.seats):
            self._seat_head(seat, label, name)
        for number, cells in zip(self.deals, self.content.deals[self.deals.start - 1 :], strict=False):
            for column, text in zip(columns[1:], cells, strict=True):
                self._cell((*column, self._bottom(number), layout.line), text)
        for at, values in enumerate(self.content.foot if self.foot else ()):
            for seat, value in enumerate(values):
                self._foot_cell(self._left(seat), layout.seat_width, at, value)

    def _blank(self) -> None:
        canvas, layout, columns = self.canv, self.layout, self.layout.columns
        canvas.setFillColor(TINT)
        for number in self.deals if layout.resting else ():
            for seat in layout.resting[(number - 1) % len(layout.resting)]:
                canvas.rect(self._left(seat - 1), self._bottom(number), layout.seat_width, layout.line, 0, 1)
        self._rule()
        for (label, _width), (left, width) in zip(layout.facts, columns, strict=False):
            canvas.saveState()
            canvas.translate(left + width / 2 + 2.2, self.top + 2)
            canvas.rotate(90)
            write(canvas, 0, 0, label, 6.5, _HEAD - 4)
            canvas.restoreState()
        labels = [label for label, _share in layout.of_a_seat] * layout.seats
        for label, column in zip(labels, columns[len(layout.facts) :], strict=True):
            self._cell((*column, self.top, _LABELS), label, 6)
        for number in self.deals:
            self._cell((*columns[0], self._bottom(number), layout.line), number)
        if self.foot:
            for at, label in enumerate(layout.foot):
                self._foot_cell(0, layout.seats_start, at, label)
            self._cell((0, layout.seats_start, 0, _SIGNATURES), _("Signatures"), 8)

    def _rule(self) -> None:
        canvas, layout, labels_top = self.canv, self.layout, self.top + _LABELS
        feet = [_SIGNATURES + at * _FOOT_LINE for at in range(len(layout.foot))] if self.foot else []
        canvas.setStrokeColor(colors.grey)
        canvas.setLineWidth(0.5)  # a finer line fades in a photo
        canvas.lines([(0, y, WIDTH, y) for y in (*map(self._bottom, self.deals), *feet)])
        canvas.line(layout.seats_start, labels_top, WIDTH, labels_top)
        for at, (left, _width) in enumerate(layout.columns):
            canvas.line(left, self.foot, left, self.height if at < len(layout.facts) else labels_top)
        rounds = [self._bottom(number) for number in self.deals if number % layout.round == 0]
        canvas.setStrokeColor(colors.black)
        canvas.setLineWidth(0.9)
        canvas.lines([(0, y, WIDTH, y) for y in (self.top, *rounds, self.foot)])
        canvas.lines([(x, 0, x, self.height) for x in map(self._left, range(layout.seats))])
        canvas.rect(0, 0, WIDTH, self.height)

    def _seat_head(self, seat: int, label: str, name: str) -> None:
        left, width, words = self._left(seat), self.layout.seat_width, name.split()
        self._cell((left, width, self.height - 12, 11), label, 6.5)
        half = (len(words) + 1) // 2
        for at, line in enumerate((words[:half], words[half:])):
            self._cell((left, width, self.height - 26 - 11 * at, 11), " ".join(line), 9, BOLD)

    def _foot_cell(self, left: float, width: float, at: int, text: object) -> None:
        style = (9, BOLD) if at == len(self.layout.foot) - 1 else (8, PLAIN)
        self._cell((left, width, self.foot - (at + 1) * _FOOT_LINE, _FOOT_LINE), text, *style)

    def _cell(self, box: Box, text: object, size: float = 7.5, font: str = PLAIN) -> None:
        left, width, bottom, height = box
        y = bottom + (height - 0.72 * size) / 2
        write(self.canv, left + width / 2, y, text, size, width - 1, font=font, align="centre")

    def _left(self, seat: int) -> float:
        return self.layout.seats_start + seat * self.layout.seat_width

    def _bottom(self, number: int) -> float:
        return self.top - (number - self.deals.start + 1) * self.layout.line
