"""The network's lessons: small pieces of made-up forms, as they look once a photo is flattened."""

from io import BytesIO
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw, ImageFilter

from photos.reading.ink import Array, ink_of
from photos.reading.network import PITCH, STEP, strip
from training.photos.hand import Box, Hand
from training.photos.writers import Writer, fonts, made_up_writer, pen_writers, printers, scanned_writers

WIDTH, LINES = 352, 9
_FINE = 2  # a patch is drawn so many times as large
_LINE = _FINE * PITCH
_WORDS = "Platz Punkte Gew. Verl. Spielpunkte Gesamt Name Summe Unterschrift Points Total Spiele Hand offen"


class Example(NamedTuple):
    seen: Array
    edges: list[int]
    texts: list[str]


class Patches:
    def __init__(self, folder: Path, random: np.random.Generator) -> None:
        self.random, self.fonts = random, [font for size in (17, 22, 28) for font in fonts(size)]
        self.made_up, self.printers = [made_up_writer(random) for _ in range(250)], printers()
        self.real = [pen_writers(folder, held_out=False), scanned_writers(folder, held_out=False)]

    def examples(self) -> list[Example]:
        random, edges = self.random, self._edges()
        size = (_FINE * WIDTH, _LINE * (LINES + 2))
        ink, full = Image.new("L", size), random.choice([0.35, 0.7, 0.9], p=[0.15, 0.35, 0.5])
        texts = [self._line(ink, row, edges, full) for row in range(LINES + 2)]
        for _ in range(random.integers(1, 4) if random.random() < 0.12 else 0):
            # The long strokes that close a list mean nothing in any one cell.
            x = random.uniform(0, size[0]) + np.array([0, 0.55, 1]) * random.uniform(-500, 500)
            Hand(ink, {}, _LINE, random).stroke(np.stack([x, np.linspace(0, size[1], 3)], 1))
        page = self._page(self._form(size, edges), np.asarray(ink))
        flat = ink_of(self._photographed(Image.fromarray(page.astype(np.uint8))))
        flat *= random.uniform(0.7, 1.25)
        return [
            Example(strip(flat, row * PITCH, edges).astype(np.float16), edges, texts[row])
            for row in range(1, LINES + 1)
        ]

    def _page(self, form: Image.Image, ink: Array) -> Array:
        return np.asarray(form, np.float32) * (1 - ink.astype(np.float32) / 275)

    def _edges(self) -> list[int]:
        edges = [0]
        while edges[-1] < WIDTH:
            low, high = ((6, 8), (6, 10), (9, 14), (9, 14), (12, 20), (14, 30))[self.random.integers(6)]
            edge = edges[-1] + STEP * int(self.random.integers(low, high))
            edges.append(edge if edge <= WIDTH - 6 * STEP else WIDTH)
        return edges

    def _writer(self) -> Writer:
        random = self.random
        made_up = self.made_up[random.integers(len(self.made_up))]
        kind = random.choice(3, p=[0.38, 0.38, 0.24])
        return made_up | self.real[kind][random.integers(len(self.real[kind]))] if kind < 2 else made_up

    def _hand(self, ink: Image.Image) -> Hand:
        return Hand(ink, self._writer(), _LINE, self.random)

    def _line(self, ink: Image.Image, row: int, edges: list[int], full: float) -> list[str]:
        random, hand = self.random, self._hand(ink)
        if random.random() < 0.06:
            hand.writer = hand.writer | self.printers[random.integers(len(self.printers))]
            hand.slant, hand.care, hand.gap, hand.size = 0, 0.1, 0.16, _LINE * random.uniform(0.33, 0.62)
        boxes = [Box(_FINE * a, row * _LINE, _FINE * b, (row + 1) * _LINE) for a, b in pairwise(edges)]
        texts = [self._cell(hand, box) if random.random() < full else "" for box in boxes]
        if random.random() < 0.05:
            first = max(int(random.integers(-6, 3)), 0)
            last = len(boxes) - max(int(random.integers(-6, 3)), 0)
            if first < last:
                hand.strike(boxes[first]._replace(right=boxes[last - 1].right))
                texts[first:last] = "#" * (last - first)
        return texts

    def _cell(self, hand: Hand, box: Box) -> str:
        random, room = self.random, box.width / _LINE
        kind = random.random()
        if kind < 0.07:
            hand.dash(box, slash=kind < 0.015)
            return "-"
        if kind < 0.085:
            words = _WORDS.split()
            word, font = words[random.integers(len(words))], self.fonts[random.integers(len(self.fonts))]
            while font.getlength(word) > box.width - 4 and len(word) > 2:
                word = word[:-1]
            hand.draw.text((box.left + 3, box.top + random.uniform(2, 10)), word, 240, font)
            return "?"
        if kind < (0.25 if room < 1.7 else 0.095):
            hand.write("x", box)
            return "x"
        text = self._number(room)
        if kind > 0.992:
            hand.write(text, box)
            hand.scribble(box)
            return "#"
        if kind > 0.96 and room > 1.1 * len(text):
            hand.correct(self._number(room / 2), text, box)
        else:
            hand.write(text, box)
        return text

    def _number(self, room: float) -> str:
        random = self.random
        lengths = (1, 1, 2) if room < 1.7 else (1, 2, 2, 2, 3) if room < 2.6 else (1, 2, 2, 3, 3, 3, 4)
        digits = "".join(map(str, random.integers(10, size=lengths[random.integers(len(lengths))])))
        if len(digits) > 1 and random.random() < 0.15:
            digits = "1" + digits[1:]
        kind = random.random()
        if kind < 0.02 and room > 3 and len(digits) > 1:
            return f"{digits[:-1]}:{digits[-1]}"
        return "-" + digits[:3] if kind < 0.22 and room > 0.6 * len(digits) + 0.6 and room > 1.7 else digits

    def _form(self, size: tuple[int, int], edges: list[int]) -> Image.Image:
        """The rulings miss their places a little, as they do after flattening."""
        random, form = self.random, Image.new("L", size, 255)
        draw, grey = ImageDraw.Draw(form), int(random.uniform(150, 245))
        for _ in range(random.integers(8)):
            first, row = int(random.integers(len(edges) - 1)), int(random.integers(LINES + 2))
            right, inset = edges[min(first + 3, len(edges) - 1)], int(random.choice([0, 0, 4]))
            draw.rectangle(
                (_FINE * edges[first], row * _LINE + inset, _FINE * right, (row + 1) * _LINE), grey
            )
        tone, nib, miss = (
            random.uniform(0, 170),
            int(random.choice([1, 2, 2, 3, 3, 4])),
            random.uniform(0.3, 2),
        )
        lines = [(0, y, size[0], y) for y in range(0, size[1], _LINE)]
        lines += [(_FINE * x, 0, _FINE * x, size[1]) for x in edges if random.random() < 0.97]
        if random.random() < 0.15:
            lines.append((x := int(random.integers(size[0])), 0, x, size[1]))
        for line in lines:
            heavy = random.random() < 0.2
            ends = (np.array(line) + random.normal(0, miss, 4)).tolist()
            draw.line(ends, int(tone * (0.3 if heavy else 1)), nib + heavy * int(random.integers(1, 4)))
        return form

    def _photographed(self, page: Image.Image) -> Image.Image:
        random = self.random
        pitch = np.exp(random.uniform(np.log(11), np.log(32)))
        size = (int(page.width * pitch / _LINE * random.uniform(0.7, 1.15)), int(page.height * pitch / _LINE))
        photo = page.resize(size, Image.Resampling.BOX)
        blur = random.uniform(0.2, 1, 2) * random.choice([0.5, 0.9, 0.075 * pitch])
        pixels = np.asarray(photo.filter(ImageFilter.GaussianBlur(tuple(blur))), np.float32)
        y, x = np.ogrid[: size[1], : size[0]]
        angle, light = random.uniform(0, 7), random.uniform(0.3, 1)
        side = ((x - random.uniform(0, size[0])) * np.cos(angle) + (y - size[1] / 2) * np.sin(angle)) / pitch
        shadow = 1 - random.uniform(0, 0.55) * np.clip(side / np.exp(random.uniform(-2, 2)), 0, 1)
        pixels = (pixels + random.uniform(0, 60)) * shadow * light * 0.85
        grain = random.uniform(0.5, 3 + pitch / 6) * np.sqrt(shadow * light)
        pixels += random.standard_normal(pixels.shape, np.float32) * grain
        photo = Image.fromarray(pixels.clip(0, 255).astype(np.uint8))
        if random.random() < 0.3:
            photo = photo.filter(
                ImageFilter.UnsharpMask(random.uniform(1, 2), int(random.uniform(40, 160)), 0)
            )
        photo.save(file := BytesIO(), "JPEG", quality=int(random.uniform(40, 95)))
        return Image.open(file).resize((WIDTH, PITCH * (LINES + 2)), Image.Resampling.BICUBIC)


class HarderPatches(Patches):
    """Also what flattening, a weak pen, a crease and a careless hand do to the signs."""

    def __init__(self, folder: Path, random: np.random.Generator) -> None:
        super().__init__(folder, random)
        self.made_up += [made_up_writer(random) for _ in range(350)]
        noise = random.normal(0, 1.25, (2, 100, 100)).astype(np.float32)
        self.warps = np.rint(
            [
                np.asarray(Image.fromarray(each).resize((1500, 1500), Image.Resampling.BICUBIC))
                for each in noise
            ]
        ).astype(np.int32)

    def _hand(self, ink: Image.Image) -> Hand:
        random, hand = self.random, super()._hand(ink)
        # Narrow cells and high rows are stretched in width when they are flattened.
        if random.random() < 0.45:
            hand.breadth *= random.uniform(1.1, 1.7)
            hand.size *= random.uniform(0.75, 1)
            hand.gap *= random.uniform(1, 1.6)
        elif random.random() < 0.2:
            hand.breadth *= random.uniform(0.65, 0.9)
        if random.random() < 0.2:
            hand.darkness *= random.uniform(0.55, 0.9)
        return hand

    def _cell(self, hand: Hand, box: Box) -> str:
        random = self.random
        if box.width < 1.5 * _LINE and random.random() < 0.08:
            hand.write("x", box)
            return "x"
        if random.random() < 0.12:
            left, right = random.uniform(0, 0.13 * _LINE, 2)
            box = box._replace(left=box.left - left, right=box.right + right)
        return super()._cell(hand, box)

    def _page(self, form: Image.Image, ink: Array) -> Array:
        random, (high, wide) = self.random, ink.shape
        y, x = np.ogrid[:high, :wide]
        if random.random() < 0.5:
            # Fifty real writers are few. Bent a little, their digits stand for more.
            top, left = random.integers(1500 - max(high, wide), size=2)
            down, across = self.warps[:, top : top + high, left : left + wide]
            ink = ink.take((y + down) * wide + x + across, mode="clip")
        page = super()._page(form, ink)
        for along, odds in ((y, 0.4), (x, 0.2)):
            if random.random() < odds:
                away = (along - random.uniform(0, along.size)) / random.uniform(1.5, 7)
                page *= (1 - random.uniform(0.08, 0.35) * np.exp(-(away**2))).astype(np.float32)
        return page
