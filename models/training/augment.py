"""Cheap changes of colour and quality, made afresh for each training sample."""

import cv2
import numpy as np
from numpy.random import Generator

from vision.crops import Pixels

_RAMP = np.arange(256) / 255


def recolour(rng: Generator, image: Pixels, strength: float) -> Pixels:
    """Changes a picture's colours at random. `strength` is the chance of each of the larger changes."""
    dice = rng.random(8)
    mix = np.eye(3)[rng.permutation(3)] if dice[0] < strength else np.eye(3)
    saturation = 0.1 + dice[1] * 1.3 if dice[2] < strength else 1.0
    mix = (mix * saturation + (1 - saturation) / 3) * np.exp(rng.normal(0, 0.06, (3, 1)))
    curve = _RAMP ** np.exp(dice[3] * 0.9 - 0.45) * (0.65 + dice[4] * 0.55)
    image = cv2.LUT(cv2.transform(image, mix), (curve.clip(0, 1) * 255).astype(np.uint8))
    if dice[5] < strength * 0.4:
        image = cv2.GaussianBlur(image, (0, 0), 0.4 + dice[6] * 0.6)
    return image


def warp_matrix(
    centre: tuple[float, float], side: int, scale: float, turn: float, squash: float, mirror: bool
) -> Pixels:
    """Takes `centre` to the middle of a square. Points count from the corner of the first pixel."""
    cos, sin = np.cos(turn) * scale, np.sin(turn) * scale
    linear = np.array([[cos, -sin], [sin, cos]]) * [[-squash if mirror else squash], [1 / squash]]
    return np.c_[linear, side / 2 - linear @ centre]


def warp(image: Pixels, matrix: Pixels, side: int) -> Pixels:
    centred = matrix.copy()
    centred[:, 2] += (matrix[:, 0] + matrix[:, 1] - 1) / 2
    return cv2.warpAffine(image, centred, (side, side), borderValue=(128, 128, 128))
