"""What is printed on the faces: pips, numerals and ornaments.

A face's texture has three channels: ink, a second ink, and the depth of the engraving.
"""

from functools import cache
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

from models.training.render.solids import Solid

SIDE = 96
FONT_ROOT = Path("/usr/share/fonts")
FONT_PATTERNS = (
    "DejaVuS*.ttf",
    "Liberation*.ttf",
    "OpenSans*.ttf",
    "Roboto*-[RMB]*.ttf",
    "Lato-[RMBH][eol]*.ttf",
    "EBGaramond12-[RB]*.otf",
    "C059-*.otf",
    "P052-*.otf",
    "URW*.otf",
    "Nimbus*.otf",
)
PIPS: dict[int, list[tuple[int, int]]] = {
    0: [],
    1: [(0, 0)],
    2: [(-1, -1), (1, 1)],
    3: [(-1, -1), (0, 0), (1, 1)],
    4: [(-1, -1), (1, 1), (-1, 1), (1, -1)],
    5: [(-1, -1), (1, 1), (-1, 1), (1, -1), (0, 0)],
    6: [(-1, -1), (1, 1), (-1, 1), (1, -1), (-1, 0), (1, 0)],
}
Atlas = NDArray[np.float32]
Y, X = (np.mgrid[:SIDE, :SIDE].astype(np.float32) + 0.5) * 2 / SIDE - 1


@cache
def fonts() -> list[Path]:
    found = {path for pattern in FONT_PATTERNS for path in FONT_ROOT.rglob(pattern)}
    upright = sorted(p for p in found if not any(s in p.name for s in ("Ita", "Obl", "Hair")))
    if not upright:
        raise SystemExit(
            f"No fonts for numerals under {FONT_ROOT}: see docs/developers/training.md."
        )
    return upright


def any_font(rng: Generator) -> Path:
    return fonts()[rng.integers(len(fonts()))]


@cache
def glyph(font: Path, text: str) -> NDArray[Any]:
    """Returns the text's ink, cut tight, from 0 to 1."""
    page = Image.new("L", (48 * len(text) + 40, 96))
    ImageDraw.Draw(page).text((16, 8), text, 255, ImageFont.truetype(str(font), 52))
    return np.asarray(page.crop(page.getbbox()), np.float32) / 255


def stamp(ink: NDArray[Any], width: float, height: float, y: float) -> NDArray[Any]:
    """Returns ink stretched to a size in texels, centred on the face and `y` texels down."""
    small = cv2.resize(ink, (max(2, round(width)), max(2, round(height))), interpolation=3)
    shift = [[1, 0, (SIDE - small.shape[1]) / 2], [0, 1, (SIDE - small.shape[0]) / 2 + y]]
    return cv2.warpAffine(small, np.array(shift), (SIDE, SIDE))


def pip(face: Atlas, x: float, y: float, radius: float, channel: int, form: str = "dot") -> None:
    away = np.hypot(X - x, Y - y) / radius
    if form == "square":
        away = np.maximum(np.abs(X - x), np.abs(Y - y)) / radius * 1.12
    edge = radius * SIDE / 2
    ink = np.clip((1 - away) * edge + 0.5, 0, 1)
    if form == "ring":
        ink *= np.clip((away - 0.5) * edge + 0.5, 0, 1)
    face[..., channel] += ink
    face[..., 2] += np.clip(1 - away**2, 0, 1) * radius * 0.6


def pip_faces(rng: Generator, values: list[int], spread_limit: float) -> Atlas:
    """Draws the faces of a pip d6. A value of 0 is left blank."""
    atlas = np.zeros((6, SIDE, SIDE, 3), np.float32)
    spread = min(rng.uniform(0.40, 0.62), spread_limit)
    radius = min(rng.uniform(0.12, 0.25), spread * 0.47)
    if rng.random() < 0.2:  # so large that a six's pips run together
        radius = min(spread * rng.uniform(0.44, 0.56), 0.3)
    asian = rng.random() < 0.22
    ace = rng.uniform(0.24, 0.47) if asian or rng.random() < 0.12 else radius
    reds = ([1, 4] if rng.random() < 0.7 else [1]) if asian or rng.random() < 0.08 else []
    form = str(rng.choice(["dot", "ring", "square"], p=[0.96, 0.025, 0.015]))
    narrow = rng.uniform(0.52, 1) if rng.random() < 0.6 else 1.0  # the columns of a six
    for face, value in zip(atlas, values, strict=True):
        points = np.array(PIPS[value], float).reshape(-1, 2) * spread
        size = ace if value == 1 else radius
        if value == 6:
            points *= (narrow, rng.uniform(1, 1.1))
        if asian and value in (2, 4):
            points *= rng.uniform(0.75, 1)
            size *= rng.uniform(1, 1.15)
            if value == 2 and rng.random() < 0.5:
                points[:, 0] = 0
        if rng.random() < 0.5:
            points = points[:, ::-1] * (1, -1)
        for x, y in points + rng.normal(0, 0.008, points.shape):
            pip(face, x, y, size, int(value in reds), form)
    return atlas


def _ornament(rng: Generator, solid: Solid) -> NDArray[Any]:
    """Draws a frame along the edges of a face, with curls as on engraved dice."""
    up, normal = solid.ups[0], solid.normals[0]
    corners = solid.vertices[np.abs(solid.vertices @ normal - solid.offsets[0]) < 1e-4]
    flat = (corners - solid.centres[0]) @ np.c_[np.cross(up, normal), -up] / solid.spans[0]
    flat = flat[np.argsort(np.arctan2(flat[:, 1], flat[:, 0]))]
    ink = np.zeros((SIDE, SIDE), np.uint8)
    outline = ((flat * rng.uniform(0.72, 0.9) + 1) * SIDE / 2).astype(np.int32)
    if rng.random() < 0.8:
        cv2.polylines(ink, [outline], True, 255, int(rng.integers(1, 5)), cv2.LINE_AA)
    for _ in range(int(rng.choice([0, 30, 70]))):
        x, y, a, b, turn = map(int, rng.integers(0, (SIDE, SIDE, 7, 7, 360)))
        cv2.ellipse(ink, (x, y), (a + 1, b + 1), turn, 0, 250, 255, 1, cv2.LINE_AA)
    return ink * (np.hypot(X, Y) > 0.72 * solid.room[0] / solid.spans[0]) / np.float32(255)


def numeral_faces(
    rng: Generator, solid: Solid, texts: list[str], font: Path | None = None
) -> Atlas:
    atlas = np.zeros((len(texts), SIDE, SIDE, 3), np.float32)
    font, ornate = font or any_font(rng), rng.random() < 0.22
    room = solid.room[0] / solid.spans[0] * SIDE / 2
    height = room * (rng.uniform(0.85, 1.15) if ornate else rng.uniform(1.05, 1.75))
    stretch, drop = rng.uniform(0.8, 1.2), rng.uniform(-0.2, 0.14) * room
    mark = rng.choice(["dot", "bar", "low dot", "none"], p=[0.38, 0.4, 0.1, 0.12])
    weight = rng.uniform(0.3, 0.62)
    frame = _ornament(rng, solid) if ornate else 0
    for face, text in zip(atlas, texts, strict=True):
        shape = glyph(font, text)
        tall = height * (0.82 if len(text) > 1 else 1) * min(1, len(shape) / 20)  # a dash is low
        wide = min(tall * stretch * shape.shape[1] / shape.shape[0], room * 1.65)
        marked = text in ("6", "9") and len(texts) > 6 + 2 * (text == "9" or weight < 0.5)
        lift = -tall * 0.08 * (marked and mark in ("bar", "low dot"))
        ink = stamp(shape, wide, tall, drop + lift)
        thick, foot = max(2, tall * 0.11), drop + lift + tall / 2
        if marked and mark == "bar":
            ink += stamp(np.ones((2, 2), np.float32), wide * 0.9, thick, foot + thick * 1.3)
        elif marked and mark != "none":
            x, y = (
                (wide / 2 + thick, foot - thick / 2) if mark == "dot" else (0, foot + thick * 1.6)
            )
            away = np.hypot(X * SIDE / 2 - x, Y * SIDE / 2 - y)
            ink += np.clip(thick * 0.85 - away + 0.5, 0, 1)
        ink = np.clip((cv2.GaussianBlur(ink, (0, 0), 0.8) - weight) * 3 + 0.8, 0, 1)
        face[..., 0] = np.maximum(ink, frame)
        face[..., 2] = cv2.GaussianBlur(face[..., 0], (0, 0), 1.0) * 0.045
    return atlas
