"""Hands from photographed cut-outs, given a skin tone, a forearm and a sleeve."""

import json
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np
from numpy.random import Generator

from models.training.films.hands import ANCHOR, FIST, OPEN, PINCH, PIXELS, SHAPE, Hand
from models.training.films.sprites import Sprite
from models.training.render.solids import Floats
from models.training.render.surfaces import Picture, noise

PALM = (8.5, 2.5)  # where the middle of the palm is, from the anchor
PALM_RADIUS, HAND_AREA, WRIST_RADIUS = 4.7, 215.0, 3.1
FIST_REACH = 9.5  # from the middle of the palm; a cut-out that reaches less far is a closed hand
_QUARTER_TURNS = {"right": 0, "bottom": 1, "left": 2, "top": 3}  # that bring an edge to the right


class _Source(NamedTuple):
    path: Path
    edge: str  # of its photo that cuts the hand, which is where the arm goes


class _Cutout(NamedTuple):
    """A hand with its fingers to the left. Lengths are on the table, from the palm's middle."""

    pixels: Picture  # RGBA, with the colours as 128ths of the hand's mean colour
    palm: Floats  # in its pixels
    axes: Floats  # from lengths towards the elbow and across, to its pixels
    tip: Floats  # of the finger that reaches farthest
    wrist: float  # where the forearm takes over


@cache
def cutouts_in(folder: Path) -> list[_Source]:
    """Returns the hands of a folder that exactly one edge of their photo cuts."""
    listing = folder / "labels.jsonl"
    try:
        labels = [json.loads(line) for line in listing.read_text("utf-8-sig").splitlines() if line]
        found = [(folder / label["image"], label["cut_by_frame"]) for label in labels]
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise ValueError(f"{listing} cannot be read as a list of hands: {error}") from error
    usable = [
        _Source(path, edge) for path, edges in found for edge in _QUARTER_TURNS if edges == [edge]
    ]
    if not usable:
        raise ValueError(f"{listing} has no hand that is cut by exactly one edge of its photo.")
    return usable


@lru_cache(maxsize=512)
def _cutout(path: Path, edge: str) -> _Cutout:
    read = cv2.imread(str(path), cv2.IMREAD_UNCHANGED)
    if read is None or read.shape[2:] != (4,) or not (read[..., 3] > 127).any():
        raise ValueError(f"{path} cannot be read as a picture of a hand on a clear background.")
    pixels = np.rot90(cv2.cvtColor(read, cv2.COLOR_BGRA2RGBA), _QUARTER_TURNS[edge]).copy()
    solid = pixels[..., 3] > 127
    inside = cv2.distanceTransform(np.pad(solid, 1).view(np.uint8), cv2.DIST_L2, 3)[1:-1, 1:-1]
    points = np.argwhere(solid)[:, ::-1]
    palm = np.argwhere(inside > 0.9 * inside.max()).mean(axis=0)[::-1]
    cut = points[points[:, 0] >= points[:, 0].max() - 2].mean(axis=0)
    along = (cut - palm) / np.hypot(*(cut - palm))
    scale = max(inside.max() / PALM_RADIUS, np.sqrt(solid.sum() / HAND_AREA))
    axes = np.array([along, along[::-1] * (-1, 1)]).T * scale
    lengths = (points - palm) @ np.linalg.inv(axes).T
    wrist = min(6.5, np.hypot(*(cut - palm)) / scale - 1 - abs(along[1]) * 4)
    pixels[..., :3] = (pixels[..., :3] / (pixels[solid, :3].mean(axis=0) + 1) * 128).clip(0, 255)
    pixels[..., 3] = cv2.erode(pixels[..., 3], np.ones((3, 3), np.uint8))  # the photo's background
    return _Cutout(pixels, palm, axes, lengths[lengths[:, 0].argmin()], max(2.5, wrist))


@dataclass(frozen=True, kw_only=True)
class RealHand(Hand):
    """A hand that is one cut-out while it is open or pinches, and another as a fist."""

    opened: tuple[_Source, ...]  # the first is shown
    closed: _Source

    def entering(self, rng: Generator) -> "RealHand":
        return replace(self, opened=self.opened[:: int(rng.choice([1, -1]))])

    def sprite(self, phase: float) -> Sprite:
        cutout = self.closed if phase > (PINCH + FIST) / 2 else self.opened[0]
        return _sprite(self.skin, self.sleeve, self.cuff, cutout, phase)


def real_hand(rng: Generator, drawn: Hand, folder: Path) -> RealHand:
    """Returns a hand with the skin and sleeve of a drawn one. One in five is over-exposed."""
    listed = cutouts_in(folder)
    opened: list[_Source] = []
    closed: list[_Source] = []
    for at in rng.integers(len(listed), size=60):
        (opened if -_cutout(*listed[at]).tip[0] > FIST_REACH else closed).append(listed[at])
        if len(opened) > 1 and closed:
            break
    skin = np.array(drawn.skin) * rng.uniform(0.8, 1.0) * rng.normal(1, 0.025, 3)
    if rng.random() < 0.2:
        skin = np.array([1, 0.84, 0.75]) ** rng.uniform(0.7, 1.3) * rng.uniform(255, 310)
    return RealHand(
        tuple(skin),
        drawn.sleeve,
        drawn.cuff,
        drawn.size,
        drawn.left,
        opened=tuple((opened or closed)[:2]),
        closed=(closed or opened)[0],
    )


def _lengths(columns: int) -> tuple[Picture, Picture]:
    """Returns how far each column and each row of a hand's sprite is from the palm's middle."""
    along = (np.arange(columns, dtype=np.float32) - ANCHOR[0]) / PIXELS - PALM[0]
    across = (np.arange(SHAPE[0], dtype=np.float32) - ANCHOR[1]) / PIXELS - PALM[1]
    return along[None], across[:, None]


def _posed(cutout: _Cutout, phase: float) -> Picture:
    """Returns the hand up to its wrist. As it closes, its fingers shorten and bend to the anchor."""
    along, across = _lengths(int(ANCHOR[0] + (PALM[0] + cutout.wrist) * PIXELS))
    length, knuckles = max(4.0, -cutout.tip[0]), 3.0
    reaches = [min(length, 15.0), PALM[0] + 0.6, min(length, 7.0)]
    reach = np.interp(phase, [OPEN, PINCH, FIST], reaches)
    fingers = (-along - knuckles).clip(0) / (reach - knuckles)
    bend = np.clip(cutout.tip[1] + PALM[1], -4, 4) * (1 - abs(phase - PINCH))
    along, across = along - fingers * (length - reach), across + fingers**2 * bend
    x, y = (
        (middle + a * along + b * across).astype(np.float32)
        for middle, (a, b) in zip(cutout.palm, cutout.axes, strict=True)
    )
    return cv2.remap(cutout.pixels, x, y, cv2.INTER_LINEAR)


@lru_cache(maxsize=18)
def _arm(
    skin: tuple[float, ...], sleeve: tuple[float, ...], cuff: float, source: _Source
) -> Picture:
    """Returns the forearm and sleeve as RGBA, as wide at the wrist as that cut-out is."""
    cutout, rng = _cutout(*source), np.random.default_rng(int(skin[0] * 100))
    along, across = _lengths(SHAPE[1])
    edge = across[_posed(cutout, OPEN)[:, -1, 3] > 127, 0]
    low, high = (edge.min(), edge.max()) if len(edge) else (-WRIST_RADIUS, WRIST_RADIUS)
    stops = [cutout.wrist, cutout.wrist + 3.5, 34, 90]
    middle = np.interp(along, stops[:3], [(low + high) / 2, (low + high) / 2, 0])
    radius = np.interp(along, stops, [(high - low) / 2, WRIST_RADIUS, 4.9, 5.6])
    clothed = along > cuff - PALM[0]
    radius = radius + clothed * (0.8 + 0.25 * noise(rng, 30, 2, (SHAPE[1], 1)))
    side = ((across - middle) / radius).astype(np.float32)
    shading = 0.66 + 0.42 * np.sqrt((1 - side**2).clip(0)) - 0.08 * side.clip(-1, 1)
    folds, weave = noise(rng, 45, 5, SHAPE[::-1]), noise(rng, 220, 60, SHAPE[::-1])
    stripes = (rng.random() < 0.25) * 0.25 * np.sign(np.sin(along * rng.uniform(1, 3)))
    shading *= 1 + weave * 0.018 + np.where(clothed, 0.22 - abs(folds) * 0.3 + stripes, folds / 60)
    colours = np.where(clothed[..., None], sleeve, skin).astype(np.float32) * shading[..., None]
    alpha = (1 - abs(side)) * (radius * PIXELS * 128).astype(np.float32) + 128
    return np.dstack([colours, alpha]).clip(0, 255).astype(np.uint8)


@lru_cache(maxsize=48)
def _sprite(
    skin: tuple[float, ...], sleeve: tuple[float, ...], cuff: float, source: _Source, phase: float
) -> Sprite:
    hand, pixels = _posed(_cutout(*source), phase), _arm(skin, sleeve, cuff, source).copy()
    hand = cv2.transform(hand, np.diag([*np.divide(skin, 128), 1]))
    width, overlap = hand.shape[1], 3 * PIXELS
    joint = pixels[:, width - overlap : width, :3]
    share = np.linspace(0, 1, overlap)[:, None]
    hand[:, -overlap:, :3] = hand[:, -overlap:, :3] * (1 - share) + joint * share
    pixels[:, :width] = hand
    return Sprite(cv2.cvtColor(pixels, cv2.COLOR_RGBA2mRGBA), ANCHOR)
