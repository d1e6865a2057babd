"""A white page to draw on, measured in millimetres."""

import re
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

Rect = tuple[float, float, float, float]
"""Left, top, right and bottom in millimetres."""

LINE_HEIGHT = 1.25
_UNBREAKABLE = re.compile(r"(?:[\u3000-\u9fff]|[^ \u3000-\u9fff]+)[，。、：；]* *")


class Sheet:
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

    def disc(self, x: float, y: float, radius: float, colour: str) -> None:
        self._draw.circle(self._pixels(x, y), radius * self._scale, colour)

    def line(self, points: list[tuple[float, float]], width: float, colour: str) -> None:
        path = [(x * self._scale, y * self._scale) for x, y in points]
        self._draw.line(path, colour, round(width * self._scale), joint="curve")

    def text(self, words: str, rect: Rect, font: Path, size: float, colour: str) -> None:
        """Writes from the left of a rectangle, centred on its height, and smaller if it must be."""
        left, top, right, bottom = self._pixels(*rect)
        face = ImageFont.truetype(font, size * self._scale)
        lines, step = _wrapped(words, face, right - left), face.size * LINE_HEIGHT
        if len(lines) * step > bottom - top + 1 or max(map(face.getlength, lines)) > right - left:
            self.text(words, rect, font, size * 0.96, colour)
            return
        for at, line in enumerate(lines):
            middle = (top + bottom) / 2 + (at - (len(lines) - 1) / 2) * step
            self._draw.text((left, middle + 0.36 * face.size), line, colour, face, anchor="ls")


def _wrapped(words: str, face: ImageFont.FreeTypeFont, width: float) -> list[str]:
    """Returns the lines, broken after spaces and between Chinese characters."""
    lines = [""]
    for piece in _UNBREAKABLE.findall(words):
        if lines[-1] and face.getlength((lines[-1] + piece).rstrip()) > width:
            lines.append("")
        lines[-1] += piece
    return [line.rstrip() for line in lines]
