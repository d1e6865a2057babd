"""The textures that a scene is painted with: rounded corners, glows, figures, text and photos.

Glows and photos are upside down, since Kivy's RoundedRectangle turns its texture over.
"""

import math
from functools import lru_cache
from itertools import pairwise
from typing import Any

import numpy as np
from kivy.graphics.texture import Texture
from PIL import Image, ImageDraw, ImageOps

from ui.app import typefaces
from ui.view.blocks import Shape
from ui.view.drawing.scene import Figure
from vision.crops import Pixels, shrink

FINER = 3  # shapes are drawn this much larger and then shrunk, which smooths their edges
PHOTO_SIDE = 960


def _texture(image: Image.Image) -> Any:
    texture = Texture.create(size=image.size, colorfmt="rgba")
    texture.blit_buffer(image.tobytes(), colorfmt="rgba")
    return texture


def _white(alpha: Image.Image) -> Any:
    image = Image.new("RGBA", alpha.size, "white")
    image.putalpha(alpha)
    return _texture(image)


@lru_cache(128)
def corners(radius: int, line: int) -> Any:
    """Returns a white rounded square to stretch in its middle: filled, or a line of this width."""
    side = (2 * radius + 4) * FINER
    alpha = Image.new("L", (side, side))
    look = {"outline": 255, "width": line * FINER} if line else {"fill": 255}
    ImageDraw.Draw(alpha).rounded_rectangle((0, 0, side - 1, side - 1), radius * FINER, **look)  # type: ignore[arg-type]
    return _white(alpha.reduce(FINER))


@lru_cache(1)
def glow() -> Any:
    """Returns a white light that fades out from half the width and a quarter of the height."""
    y, x = np.mgrid[1:0:128j, 0:1:128j]
    light = np.clip(1 - np.hypot((x - 0.5) / 0.6, (y - 0.25) / 0.75), 0, 1)
    return _white(Image.fromarray((255 * light**1.5).astype(np.uint8)))


def _outline(shape: Shape) -> list[tuple[float, float]]:
    """Returns the points of a shape, with a box's corners rounded."""
    if shape.kind != "box":
        return list(shape.points)
    (left, top), (right, bottom), r = *shape.points, shape.radius
    middles = (
        (right - r, bottom - r),
        (left + r, bottom - r),
        (left + r, top + r),
        (right - r, top + r),
    )
    turns = np.linspace(0, math.pi / 2, 9 if r else 1)
    return [
        (x + r * math.cos(turn + at * math.pi / 2), y + r * math.sin(turn + at * math.pi / 2))
        for at, (x, y) in enumerate(middles)
        for turn in turns
    ]


def _dashes(points: list[tuple[float, float]], length: float) -> list[list[tuple[float, float]]]:
    along = np.cumsum([0, *(math.dist(a, b) for a, b in pairwise(points))])
    xs, ys = zip(*points, strict=True)
    starts = np.linspace(0, along[-1], max(1, round(along[-1] / length / 2)), endpoint=False)
    stretches = (np.linspace(start, start + length, 4) for start in starts)
    return [
        [*zip(np.interp(s, along, xs), np.interp(s, along, ys), strict=True)] for s in stretches
    ]


@lru_cache(256)
def figure(drawn: Figure, width: int, height: int) -> Any:
    """Returns a figure with a clear pixel all round, which keeps its edges smooth when it is turned."""
    finer = FINER if width * height < 100_000 else 2
    image = Image.new("RGBA", (width * finer, height * finer))
    pen, across, down = (
        ImageDraw.Draw(image),
        image.width / drawn.size[0],
        image.height / drawn.size[1],
    )
    for shape in drawn.shapes:
        points = [(x * across, y * down) for x, y in _outline(shape)]
        if shape.fill:
            pen.polygon(points, shape.fill)
        if shape.stroke and len(points) > 1:
            line = points if shape.kind == "line" else points + points[:1]
            thick = shape.stroke_width * across
            for part in _dashes(line, 3 * thick) if shape.dashed else [line]:
                pen.line(part, shape.stroke, max(1, round(thick)), "curve")
    return _texture(ImageOps.expand(image.convert("RGBa").reduce(finer).convert("RGBA"), 1))


@lru_cache(2048)
def lettering(text: str, font: str, size: int, bold: bool) -> Any:
    """Returns a label that has drawn this text in white. It is never taken for markup."""
    label = typefaces.label(text, font, size, bold)
    label.refresh()
    return label


def photo(pixels: Pixels, crop: tuple[float, float, float, float], old: Any = None) -> Any:
    """Returns a part of a picture. The `old` texture is used again if it has the right size."""
    tall, wide = pixels.shape[:2]
    left, top, right, bottom = (round(edge * (wide, tall)[at % 2]) for at, edge in enumerate(crop))
    part = pixels[top : max(bottom, top + 1), left : max(right, left + 1)]
    step = -(-max(part.shape[:2]) // PHOTO_SIDE)
    size = max(4, part.shape[1] // step // 4 * 4), max(1, part.shape[0] // step)
    texture = old if old and old.size == size else Texture.create(size=size, colorfmt="rgb")
    texture.blit_buffer(np.ascontiguousarray(shrink(part, *size)[::-1]).tobytes(), colorfmt="rgb")
    return texture
