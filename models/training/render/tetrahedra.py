"""The numerals of a d4, which has three on each face and is read at its top or along its base."""

from itertools import permutations

import cv2
import numpy as np
from numpy.random import Generator

from models.training.render import marks, solids
from models.training.render.solids import Floats

READ_AT_TOP = 0.65  # the share of dice


def faces(rng: Generator, values: list[int]) -> tuple[marks.Atlas, Floats]:
    """Draws a d4 whose result is `values[base]` when it stands on face `base`.

    Also returns, by face and then by base, the point of the die where that result is printed.
    """
    solid, font, at_top = solids.platonic(4), marks.any_font(rng), rng.random() < READ_AT_TOP
    atlas, places = np.zeros((4, marks.SIDE, marks.SIDE, 3), np.float32), np.zeros((4, 4, 3))
    # Lengths are in distances from the middle of a face to its corners.
    height = rng.uniform(0.27, 0.4) if at_top else rng.uniform(0.23, 0.33)
    rise = rng.uniform(0.35, 0.55) if at_top else rng.uniform(0.04, 0.12) + height / 2 - 0.5
    texels, stretch, weight = marks.SIDE / 2, rng.uniform(0.8, 1.15), rng.uniform(0.3, 0.6)
    for face, base in permutations(range(4), 2):
        apex = -solid.normals[base] * solid.radius - solid.centres[face]
        places[face, base] = solid.centres[face] + apex * rise
        shape, up = marks.glyph(font, str(values[base])), solid.ups[face]
        width = height * stretch * shape.shape[1] / shape.shape[0]
        ink = marks.stamp(shape, width * texels, height * texels, -rise * texels)
        turn = np.degrees(np.arctan2(apex @ np.cross(up, solid.normals[face]), apex @ up))
        matrix = cv2.getRotationMatrix2D((texels - 0.5, texels - 0.5), -turn, 1)
        ink = cv2.GaussianBlur(cv2.warpAffine(ink, matrix, ink.shape), (0, 0), 0.5)
        atlas[face, ..., 0] += np.clip((ink - weight) * 3 + 0.8, 0, 1)
    for drawn in atlas:
        drawn[..., 2] = cv2.GaussianBlur(drawn[..., 0], (0, 0), 0.8) * 0.03
    return atlas, places
