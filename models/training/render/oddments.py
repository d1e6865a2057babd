"""Odds and ends that are no dice: lumps, cables, letters and patches of sunlight.

Most are cut from photos. Without them a network learns that any compact, textured thing is a die.
"""

from collections.abc import Sequence

import cv2
import numpy as np
from numpy.random import Generator

from models.training.render import cutouts, marks, prints
from models.training.render.surfaces import Picture

SIDE = 96  # px along the square in which one is drawn


def _lump(rng: Generator) -> Picture:
    """Returns an outline from a disc to a ragged leaf."""
    angles, waves = np.linspace(0, 2 * np.pi, 90), np.arange(2, 14)
    heights = rng.normal(0, rng.random() ** 2 * 0.6, len(waves)) / waves ** rng.uniform(0.5, 1.6)
    radii = np.exp(heights @ np.sin(waves[:, None] * angles + rng.uniform(0, 7, (len(waves), 1))))
    return _filled(radii * np.exp(1j * angles))


def _slab(rng: Generator) -> Picture:
    corners = int(rng.choice([3, 4, 4, 4, 5, 6]))
    angles = (np.arange(corners) + 0.5 + rng.normal(0, 0.08, corners)) * 2 * np.pi / corners
    return _filled(np.exp(1j * angles))


def _filled(outline: Picture) -> Picture:
    points = outline / np.abs(outline).max() * (SIDE / 2 - 2) + complex(SIDE, SIDE) / 2
    corners = np.c_[points.real, points.imag].astype(np.int32)
    return cv2.fillPoly(np.zeros((SIDE, SIDE), np.uint8), [corners], 255, cv2.LINE_AA)


def _cables(rng: Generator) -> Picture:
    """Returns a tangle, such as of wires, pens or a ring of keys."""
    mask = np.zeros((SIDE, SIDE), np.uint8)
    for _ in range(int(rng.integers(1, 6))):
        middle, axes = rng.integers(30, 66, 2).tolist(), rng.integers((12, 0), 30).tolist()
        turn, sweep, pen = rng.integers((0, 100, 2), (360, 450, 11)).tolist()
        cv2.ellipse(mask, middle, axes, turn, 0, sweep, 255, pen, cv2.LINE_AA)
    return mask


def _silhouette(rng: Generator) -> Picture:
    return np.pad(cv2.resize(cutouts.any_cutout(rng)[..., 3], (SIDE - 4,) * 2), 2)


def _letter(rng: Generator) -> Picture:
    shape = marks.glyph(marks.any_font(rng), str(rng.choice(list("OOOCDGQBURSE08"))))
    return np.pad(cv2.resize(shape * 255, (SIDE - 4,) * 2).astype(np.uint8), 2)


def _texture(rng: Generator, photos: Sequence[Picture]) -> Picture:
    """Returns a part of a photo, in linear RGB."""
    if not photos or rng.random() < 0.15:
        return np.full((SIDE, SIDE, 3), (prints.tone(rng) / 255) ** 2.2, np.float32)
    photo = photos[int(rng.integers(len(photos)))]
    side = int(len(photo) * rng.uniform(0.15, 1))
    y, x = rng.integers(len(photo) - side + 1, size=2)
    part = cv2.resize(photo[y : y + side, x : x + side], (SIDE, SIDE), interpolation=cv2.INTER_AREA)
    order = rng.permutation(3) if rng.random() < 0.5 else np.arange(3)
    return np.asarray((part[..., order] / np.float32(255)) ** np.float32(rng.uniform(1.4, 3)))


def _rounded(rng: Generator, colours: Picture, mask: Picture) -> Picture:
    """Returns the colours shaded as on a thing with that outline and round edges, and its glints."""
    depth = cv2.distanceTransform(mask, cv2.DIST_L2, 3)
    rim = 1 + depth.max() * rng.uniform(0.1, 1)
    height = cv2.blur(np.sqrt(rim**2 - (rim - depth).clip(0) ** 2 + 1e-3), (3, 3))
    normals = np.dstack([*np.gradient(height), np.ones_like(height)])
    lamp = np.r_[rng.normal(0, 0.6, 2), 1]
    facing = (normals @ lamp / np.linalg.norm(normals, axis=2) / np.linalg.norm(lamp)).clip(0)
    glints = facing ** rng.uniform(10, 150) * rng.random() ** 3
    return np.asarray(colours * (0.2 + facing[..., None]) + glints[..., None], np.float32)


def paint(
    rng: Generator,
    table: Picture,
    photos: Sequence[Picture],
    spot: Picture,
    size: float,
    colour: Picture | None = None,
) -> Picture:
    """Paints one thing of `size` px on a table in linear RGB, and returns its box.

    With a `colour`, it is flat and plain, as print or a coaster is.
    """
    outlines = _lump, _slab, _cables, _silhouette, _letter
    shares = [0.45, 0.15, 0.15, 0.22, 0.03] if colour is None else [0.25, 0.15, 0.05, 0.05, 0.5]
    mask = outlines[rng.choice(len(outlines), p=shares)](rng)
    is_light, is_flat = colour is None and rng.random() < 0.08, rng.random() < 0.2
    colours = _texture(rng, photos) if colour is None else np.full((SIDE, SIDE, 3), colour)
    colours = colours if is_flat or colour is not None else _rounded(rng, colours, mask)
    cover = mask[..., None] / np.float32(255)
    reach, turn = int(size * 0.7) + 2, rng.uniform(0, 360)
    matrix = cv2.getRotationMatrix2D((SIDE / 2, SIDE / 2), turn, size / SIDE)
    matrix[:, 1] = matrix[:, 1] * (1 if rng.random() < 0.6 else rng.uniform(0.5, 1))
    left, top = (spot - reach).clip(0).astype(int)
    matrix[:, 2] = spot - (left, top) - matrix[:, :2] @ (SIDE / 2, SIDE / 2)
    part = table[top : top + 2 * reach, left : left + 2 * reach]
    upright = np.dstack([colours * cover, cover]).astype(np.float32)
    layer = cv2.warpAffine(upright, matrix, part.shape[1::-1])
    soft = cv2.blur(layer[..., 3], (int(size * rng.uniform(0.02, 0.2)) | 1,) * 2)
    if is_light:
        part *= 1 + soft[..., None] * np.float32(rng.uniform(1, 5))
    else:
        fall = np.c_[np.eye(2), rng.normal(0, size * 0.08, 2)]
        shadow = cv2.warpAffine(soft, fall, part.shape[1::-1])[..., None]
        part *= 1 - shadow * np.float32(rng.uniform(0.2, 0.9) * (colour is None))
        part[:] = part * (1 - layer[..., 3:]) + layer[..., :3]
    x, y, width, height = cv2.boundingRect((layer[..., 3] > 0.5).view(np.uint8))
    return np.array([x, y, x + width, y + height]) + (left, top) * 2
