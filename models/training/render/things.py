"""Solid things that share a table with dice: their shapes, and what is printed on them."""

import string

import cv2
import numpy as np
from numpy.random import Generator

from models.training.render import foreign, marks, solids
from models.training.render.marks import PIPS, SIDE, Atlas, X, Y
from models.training.render.solids import Solid


def _blank(solid: Solid) -> Atlas:
    return np.zeros((len(solid.normals), SIDE, SIDE, 3), np.float32)


def _domino(rng: Generator) -> tuple[Solid, Atlas]:
    """Returns a domino, up to double twelve."""
    solid = solids.box(1.0, 2.0, round(rng.uniform(0.25, 0.45), 1))
    atlas = _blank(solid)
    spread, radius = rng.uniform(0.22, 0.32), rng.uniform(0.06, 0.11)
    for half, channel in ((-0.5, int(rng.random() < 0.5)), (0.5, int(rng.random() < 0.7))):
        count = int(rng.integers(0, 13) if rng.random() < 0.4 else rng.integers(0, 7))
        rows = (-1, 0, 1) if count < 10 else (-1, -0.33, 0.33, 1)
        grid = [(x, y) for x in (-1, 0, 1) for y in rows if count % 3 == 0 or x or abs(y) == 1]
        size = min(radius, 0.9 / (count + 1))
        for x, y in PIPS.get(count) or grid * bool(count):
            marks.pip(atlas[0], x * spread, half + y * spread, size, channel)
    line = (np.abs(Y) < rng.uniform(0.012, 0.05)) & (np.abs(X) < rng.uniform(0.36, 0.5))
    atlas[0, ..., 0] += line * min(1, rng.uniform(0.3, 2))
    return solid, atlas


def _letter(rng: Generator, top: Atlas, texts: list[str], rim: Atlas | int = 0) -> None:
    size, shape = (
        SIDE * rng.uniform(0.25, 0.55),
        marks.glyph(marks.any_font(rng), rng.choice(texts)),
    )
    ink = marks.stamp(shape, size, size, rng.uniform(-9, 9)) + rim
    top[..., 0] = np.clip(ink, 0, 1) * rng.uniform(0.15, 1)
    top[..., 2] = cv2.GaussianBlur(ink, (0, 0), 1.0) * -0.06


def _coin(rng: Generator) -> tuple[Solid, Atlas]:
    """Returns a coin, a button, a counter or a bottle top."""
    solid = solids.disc(float(rng.choice([0.08, 0.12, 0.25, 0.6])))
    atlas, form, ring = _blank(solid), rng.random(), np.hypot(X, Y)
    if form < 0.55:
        rim = (ring > rng.uniform(0.82, 0.92)) + (ring > 0.6) * (rng.random(X.shape) < 0.2)
        _letter(rng, atlas[0], ["1", "2", "5", "10", "20", "50", "&", "§"], rim)
    elif form < 0.7:
        for x, y in PIPS[int(rng.choice([2, 4]))]:
            marks.pip(atlas[0], x * 0.2, y * 0.2, 0.1, 0)
    elif form < 0.85:
        foreign.engrave(rng, atlas[0], SIDE * rng.uniform(0.5, 0.8))
    return solid, atlas


def _block(rng: Generator) -> tuple[Solid, Atlas]:
    """Returns a tile, an eraser or a box."""
    solid = solids.box(
        1.0, float(rng.choice([1, 1, 1.6, 3, 6])), float(rng.choice([0.2, 0.35, 0.6]))
    )
    atlas = _blank(solid)
    if rng.random() < 0.65:
        _letter(rng, atlas[0], list("AEKMRSW#"))
    return solid, atlas


def _bead(rng: Generator) -> tuple[Solid, Atlas]:
    solid = solids.box(1.0, 1.0, float(rng.choice([0.3, 0.6, 1])))
    return solid, _blank(solid)


def _gadget(rng: Generator) -> tuple[Solid, Atlas]:
    """Returns a plug, a key fob, a remote control or a toy brick: oblong, with holes, buttons or studs."""
    length = float(rng.choice([1.5, 2, 3]))
    solid = solids.box(1.0, length, float(rng.choice([0.3, 0.4, 0.6])))
    atlas, form = _blank(solid), str(rng.choice(["dot", "square", "square", "ring"]))
    columns, rows = [[0.0], [-0.45, 0.45]][int(rng.random() < 0.7)], int(rng.integers(1, 5))
    rows += rows == 3 and length < 2  # which would be a six, seen through oblong pixels
    start, size = rng.uniform(-0.7, -0.3), rng.uniform(0.16, 0.34) / length
    for row in range(rows):
        for x in columns:
            marks.pip(atlas[0], x / length, start + row * 0.9 / length, size, 0, form)
    if rng.random() < 0.3:  # studs
        atlas[..., 0] *= 0.15
        atlas[..., 2] *= -1.5
    elif rows == 1:  # the grip of a plug
        atlas[0, ..., 0] = np.maximum(atlas[0, ..., 0], start + rng.uniform(0.6, 1.1) / length < Y)
    return solid, atlas


def _key(rng: Generator) -> tuple[Solid, Atlas]:
    solid = solids.box(1.0, 1.0, float(rng.choice([0.12, 0.25, 0.45])))
    atlas, font = _blank(solid), marks.any_font(rng)
    size, lines = SIDE * rng.uniform(0.16, 0.34), [[0.0], [-0.2], [-0.2, 0.2]][rng.integers(3)]
    for y in lines:
        shape = marks.glyph(font, rng.choice(list(string.ascii_uppercase + string.digits + "*:%")))
        atlas[0, ..., 0] += marks.stamp(shape, size * shape.shape[1] / 38, size, y * SIDE)
    atlas[0] = np.roll(atlas[0], int(rng.choice([0, -SIDE // 5])), axis=1)
    if rng.random() < 0.4:  # lit from behind
        atlas[0, ..., 0] += np.maximum(np.abs(X), np.abs(Y)) > rng.uniform(0.85, 0.95)
    return solid, atlas


MAKERS = {
    "domino": _domino, "coin": _coin, "block": _block, "bead": _bead, "gadget": _gadget, "key": _key,
}  # fmt: skip
