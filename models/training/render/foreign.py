"""Faces that have no value the reader knows: emblems, letters, signs and pictures."""

from typing import Any

import cv2
import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from models.training.render import cutouts, marks
from models.training.render.solids import Solid

# Nothing here resembles a digit when it is turned. Roman, Chinese and Lao numerals are left out
# so that benchmarks.styles can measure styles that were never trained on.
LETTERS = "AFHKMRWYkmwx&@#%?¶ÆßΩΨΦΞΣЖЩЯЮ"
SIGNS = "+−×÷=≠∞★☆♠♣♥♦☠☯☀☂☘⚔⚓⚡✓✗✚❄➤▲◆♞♜♫"


def _mark(rng: Generator, family: int) -> NDArray[Any]:
    with_signs = [path for path in marks.fonts() if path.name == "DejaVuSans.ttf"]
    if family == 1 and with_signs:
        return marks.glyph(with_signs[0], str(rng.choice(list(SIGNS))))
    if family < 2:
        return marks.glyph(marks.any_font(rng), str(rng.choice(list(LETTERS))))
    picture = cutouts.any_cutout(rng).astype(np.float32) / 255
    grey, cover = picture[..., :3].mean(axis=2), picture[..., 3]
    middle = np.median(grey[cover > 0.5]) if (cover > 0.5).any() else 0.5
    return cover * (grey <= middle if rng.random() < 0.5 else grey >= middle)


def engrave(rng: Generator, face: marks.Atlas, size: float, family: int | None = None) -> None:
    """Replaces what is on a face with one mark, about `size` texels across."""
    ink = _mark(rng, int(rng.integers(4)) if family is None else family)
    height, width = np.array(ink.shape) / max(ink.shape) * size
    face[:] = 0
    face[..., 0] = marks.stamp(ink, width, height, 0)
    face[..., 2] = cv2.GaussianBlur(face[..., 0], (0, 0), 1.0) * 0.045


def faces(rng: Generator, solid: Solid) -> marks.Atlas:
    atlas = np.zeros((len(solid.normals), marks.SIDE, marks.SIDE, 3), np.float32)
    room = solid.room[0] / solid.spans[0] * marks.SIDE
    family, size = int(rng.integers(4)), room * rng.uniform(0.55, 0.85)
    for face in atlas:
        engrave(rng, face, size, family)
    return atlas
