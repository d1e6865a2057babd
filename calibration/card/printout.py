"""A white page to draw on, measured in millimetres."""

import re
from pathlib import Path
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont

Rect = tuple[float, float, float, float]
"""Left, top, right and bottom in millimetres."""

INK, ACCENT, FAINT, TINT = "#14181f", "#075e78", "#7fa9b8", "#d0e5ec"
LINE_HEIGHT = 1.25
_UNBREAKABLE = re.compile(r"（?(?:[\u3000-\u9fff]|[^ \u3000-\u9fff]+)[，。、：；）]* *")


class Lettering(NamedTuple):
    font: Path
    size: float
    colour: str
    thickened: bool = False  # stands in for a bold font


class Printout:
    def __init__(self, size_mm: tuple[float, float], pixels_per_mm: float) -> None:
        self._scale = pixels_per_mm
        width, height = (round(side * pixels_per_mm) for side in size_mm)
        self.image = Image.new("RGB", (width, height), "white")
        self._draw = ImageDraw.Draw(self.image)

    def _pixels(self, *lengths: float) -> list[int]:
        return [round(length * self._scale) for length in lengths]

    def fill(self, rect: Rect, colour: str) -> None:
        left, top, right, bottom = self._pixels(*rect)
        self._draw.rectangle((left, top, right - 1, bottom - 1), colour)

    def polygon(self, corners: list[tuple[float, float]], colour: str) -> None:
        self._draw.polygon([self._pixels(*corner) for corner in corners], colour)

    def rule(self, left: float, right: float, top: float, thickness: float, colour: str) -> None:
        self.fill((left, top, right, top + thickness), colour)

    def box(self, rect: Rect, thickness: float, colour: str, ground: str) -> None:
        left, top, right, bottom, width = self._pixels(*rect, thickness)
        self._draw.rectangle((left, top, right - 1, bottom - 1), ground, colour, width)

    def label(self, words: str, rect: Rect, style: Lettering, at_right: bool = False) -> None:
        """Writes a word, a number or an icon in the middle of a rectangle, or against its right."""
        x, y = self._pixels(
            rect[2] if at_right else (rect[0] + rect[2]) / 2, (rect[1] + rect[3]) / 2
        )
        face = ImageFont.truetype(style.font, style.size * self._scale)
        anchor, stroke = "rm" if at_right else "mm", style.thickened * face.size / 50
        self._draw.text((x, y), words, style.colour, face, anchor, stroke_width=stroke)

    def text(self, words: str, rect: Rect, style: Lettering, centred: bool = True) -> None:
        """Writes in a rectangle, from its top or centred on its height, and smaller if need be."""
        left, top, right, bottom = self._pixels(*rect)
        face = ImageFont.truetype(style.font, style.size * self._scale)
        lines, step = _wrapped(words, face, right - left), face.size * LINE_HEIGHT
        spare = bottom - top - len(lines) * step
        if spare < -1 or max(map(face.getlength, lines)) > right - left:
            self.text(words, rect, style._replace(size=style.size * 0.96), centred)
            return
        for at, line in enumerate(lines):
            baseline = top + centred * spare / 2 + at * step + face.size
            stroke = style.thickened * face.size / 50
            self._draw.text((left, baseline), line, style.colour, face, "ls", stroke_width=stroke)


def _wrapped(words: str, face: ImageFont.FreeTypeFont, width: float) -> list[str]:
    """Returns the lines, broken after spaces and between Chinese characters."""
    lines = [""]
    for piece in _UNBREAKABLE.findall(words):
        if lines[-1] and face.getlength((lines[-1] + piece).rstrip()) > width:
            lines.append("")
        lines[-1] += piece
    return [line.rstrip() for line in lines]
