"""Cut-outs for the cover network's samples: arms, cups and dice, as 8-bit RGBA."""

from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator

from models.training.augment import recolour
from models.training.films import hands
from models.training.films.scene import Scene
from models.training.films.tracks import Pose
from models.training.photos import photos_under
from models.training.render.surfaces import Picture, noise, random_surface
from vision.crops import cut

HAND = 96  # px from the fingertips to the wrist, in the picture of an arm
ARM = (420, 128)  # rows and columns of that picture, in which the fingers point up
TONES = {"dark skin": (-1.3, -0.6), "light skin": (-0.3, 0.2), "over-exposed": (0.4, 1.0)}
"""Ranges of the logarithm of the factor on a cut-out's brightness."""


def _rgba(colours: Picture, alpha: Picture) -> Picture:
    return np.dstack([colours, alpha * 255]).clip(0, 255).astype(np.uint8)


def _material(rng: Generator, size: tuple[int, int]) -> Picture:
    """Returns cloth, leather or plastic: most often one colour, and else patterned."""
    if rng.random() < 0.3:
        return cv2.resize(random_surface(rng), size, interpolation=cv2.INTER_AREA).astype(float)
    colour = rng.uniform(0.2, 1) ** 2 * 255 * rng.uniform(0.3, 1, 3) ** rng.integers(3)
    return np.full((*size[::-1], 3), colour)


def real_arm(rng: Generator, hand: Picture, tones: tuple[float, float] = (-1.3, 1.0)) -> Picture:
    """Returns a real hand with a forearm, in some tone of skin, and perhaps a sleeve or a watch."""
    rows, columns = ARM
    width = min(columns, round(HAND * hand.shape[1] / hand.shape[0] * rng.uniform(0.85, 1.1)))
    hand = cv2.resize(hand, (width, HAND), interpolation=cv2.INTER_AREA).astype(float)
    colours, alpha = np.zeros((*ARM, 3)), np.zeros(ARM)
    place = np.s_[:HAND, (columns - width) // 2 : (columns - width) // 2 + width]
    colours[place], alpha[place] = hand[..., :3], hand[..., 3] / 255
    wrist = alpha[HAND - 12 : HAND - 4] + 1e-6
    middle = np.average(np.arange(columns), weights=wrist.sum(axis=0))
    skin = np.average(colours[HAND - 12 : HAND - 4].reshape(-1, 3), 0, wrist.ravel())
    y, x = np.mgrid[:rows, :columns]
    along = ((y - HAND) / (rows - HAND)).clip(0)
    radius = np.clip(wrist.sum() / 16, 14, 24) + along**0.7 * rng.uniform(6, 22)
    across = (x - middle - along * rng.normal(0, 12)) / radius
    rounded = 1.1 - rng.uniform(0.1, 0.5) * (across + rng.normal(0, 0.3)).clip(-1.3, 1.3) ** 2
    share = ((y - HAND + 14) / 12).clip(0, 1)
    forearm = (rounded + noise(rng, 12, 14, ARM[::-1]) * 0.04)[..., None] * skin
    colours += (forearm - colours) * np.maximum(share, alpha < 0.5)[..., None]
    alpha += ((abs(across) < 1) - alpha) * share
    depth = np.exp(rng.uniform(*tones))
    colours *= depth ** np.array([0.85, 1.0, 1.08]) * np.exp(rng.normal(0, 0.04, 3))
    if rng.random() < 0.1:  # a glove, or coloured light
        colours = colours.mean(axis=2, keepdims=True) * rng.uniform(0.2, 1.3, 3)
    if rng.random() < 0.7:
        cuff = HAND + rng.uniform(-0.4, 1) ** 3 * 220 + (x - middle) * rng.normal(0, 0.2)
        end = cuff + 10 if rng.random() < 0.15 else rows
        folds = noise(rng, 6, 16, ARM[::-1])
        sleeve = (y > cuff) & (y < end) & (abs(across) < rng.uniform(1.05, 1.5) + folds * 0.06)
        cloth = _material(rng, ARM[::-1]) * (rounded + folds * rng.uniform(0, 0.2))[..., None]
        colours[sleeve], alpha[sleeve] = cloth[sleeve], 1
    return _rgba(colours, alpha)


def drawn_arm(rng: Generator) -> Picture:
    """Returns an arm as the rendered films draw it."""
    hand = hands.random_hand(rng)
    pixels = hand.drawing(Scene(), Pose(0, 0, phase=rng.uniform(0, 2))).body.pixels
    small = cv2.resize(pixels.swapaxes(0, 1), ARM[::-1], interpolation=cv2.INTER_AREA)
    return cv2.cvtColor(small, cv2.COLOR_mRGBA2RGBA)


def cup(rng: Generator) -> Picture:
    """Returns a dice cup that stands upside down, seen from above or at a slant."""
    y, x = np.mgrid[-2:2:96j, -2:2:96j]
    tilt, taper = rng.uniform(0, 0.9) * (rng.random() < 0.6), rng.uniform(0.65, 1)
    height = np.sin(tilt) * rng.uniform(1.2, 2.4)

    def disc(level: float) -> Picture:
        down = (y + (level - 0.5) * height) / np.cos(tilt)
        return np.hypot(x, down) / (1 + (taper - 1) * level)

    alpha = np.any([disc(level) < 1 for level in np.linspace(0, 1, 12)], axis=0)
    side = rng.uniform(0.5, 1.1) + x * rng.normal(0, 0.15)
    shading = np.where(disc(1) < 1, 1 + (disc(1) > 0.85) * rng.normal(0, 0.15), side)
    return _rgba(_material(rng, (96, 96)) * shading[..., None], alpha)


def dice(rng: Generator, photos: Path, count: int) -> list[Picture]:
    """Returns dice that are cut roughly from the training photos."""
    y, x = np.mgrid[-1:1:24j, -1:1:24j]
    outline, found = x**4 + y**4 < 0.8, list(photos_under(photos))
    cutouts = []
    for at in rng.permutation(len(found))[:count]:
        image = found[at].pixels()
        boxes = found[at].boxes(image.shape)[:3]
        crops = (cut(image, box.tolist(), 24, rng.uniform(0.6, 0.9)) for box in boxes)
        cutouts += [_rgba(recolour(rng, crop, 0.7), outline) for crop in crops]
    return cutouts
