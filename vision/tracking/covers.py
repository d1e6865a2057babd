"""Finds what covers the table: hands, sleeves, cups and whatever is held, but no shadow."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.crops import Pixels, shrink
from vision.detect import Box
from vision.runtime import Network
from vision.tracking.motion import Mask
from vision.tracking.thresholds import Thresholds

PIXELS = 192 * 128  # in the network's input
TILE = 32  # px, of which the input's sides are multiples
LONG_AGO = -1000.0  # seconds

Floats = NDArray[Any]


def network_input(frames: Pixels, stills: Pixels) -> NDArray[np.float32]:
    """Returns a batch of frames at one brightness, each with its ratio to a still picture.

    A shadow changes the three colours by one ratio, and a new exposure changes all pixels by one.
    """
    now, then = (p.transpose(0, 3, 1, 2).astype(np.float32, order="C") for p in (frames, stills))
    ratios = np.log((now + 12) / (then + 12))
    ratios -= np.median(ratios[:, :, ::8, ::8], axis=(2, 3), keepdims=True)
    ratios += 2 * (ratios - ratios.mean(axis=1, keepdims=True))  # stresses any change of hue
    level = now.mean(axis=(1, 2, 3), keepdims=True) + 30
    return np.concatenate([now * (2.5 / level) - 2, 2 * np.tanh(1.5 * ratios)], axis=1)


@dataclass(frozen=True, eq=False)
class Covers:
    """What covers each cell of one frame, and what has covered it before. Arrays are flat."""

    time: float
    centres: Floats  # of the cells, in the frame's pixels
    radius: float  # of a cell, in those pixels
    patch: NDArray[np.int32]  # the number of the connected cover that is there, or 0
    covered_at: Floats  # when it was last covered
    bare_at: Floats  # when it was last in plain view
    seconds: Floats  # for how long it was last covered
    cup_seconds: Floats  # for how much of that time by a cup

    @cached_property
    def mask(self) -> Mask:
        return self.patch > 0

    @cached_property
    def points(self) -> Floats:
        """Returns the centres of the covered cells."""
        return self.centres[self.mask]

    def distances(self, point: Floats) -> Floats:
        """Returns the distance in pixels from a point to each cell."""
        return np.hypot(*(self.centres - point).T)

    def gap(self, point: Floats) -> float:
        """Returns the distance in pixels from a point to the nearest cover, or 0 under one."""
        return max(0.0, float(np.hypot(*(self.points - point).T).min(initial=np.inf)) - self.radius)

    def cell(self, point: Floats) -> int:
        return int(self.distances(point).argmin())


class CoverFinder:
    """Runs the cover network on frames of one size, and keeps the still picture that it needs."""

    def __init__(self, network: Network, frame: Pixels, time: float, limits: Thresholds) -> None:
        self._network, self._limits = network, limits
        height, width = frame.shape[:2]
        scale = (PIXELS / width / height) ** 0.5 / TILE
        self._size = max(1, round(width * scale)) * TILE, max(1, round(height * scale)) * TILE
        self._previous = shrink(frame, *self._size, smooth=False)
        self._still = self._previous.astype(np.float32)
        self._planes: Floats | None = None
        y, x = (np.mgrid[: self._size[1] // 4, : self._size[0] // 4] + 0.5).reshape(2, -1)
        centres = np.c_[x * width / self._size[0], y * height / self._size[1]] * 4
        radius = float(np.hypot(*centres[0]))
        nothing, never = np.zeros(len(x), np.int32), np.full(len(x), LONG_AGO)
        self.latest = Covers(
            time, centres, radius, nothing, never, nothing + time, nothing, nothing
        )

    def find(self, frame: Pixels, time: float, has_changed: bool, dice: Sequence[Box]) -> Covers:
        """Returns the covers in the next frame. A bare table that has not changed costs nothing.

        The network can take a bunch of dice for a hand, so a cover that is mostly `dice` is none.
        """
        before, limits = self.latest, self._limits
        small = None
        if has_changed or before.mask.any() or self._planes is None:
            small = shrink(frame, *self._size, smooth=False)
            logits = self._network.run(network_input(small[None], self._still[None]))[0][0]
            self._planes = 1 / (1 + np.exp(-logits.clip(-30, 30)))
        patch = self._patches(self._planes[0] > limits.covered, dice)
        if small is not None:
            self._renew_still(
                small, self._planes[0] * (patch > 0).reshape(self._planes[0].shape), time
            )
        mask = patch > 0
        kept, elapsed = before.mask | ~mask, mask * min(time - before.time, 2 * limits.step)
        self.latest = Covers(
            time,
            before.centres,
            before.radius,
            patch,
            np.where(mask, time, before.covered_at),
            np.where(mask, before.bare_at, time),
            before.seconds * kept + elapsed,
            before.cup_seconds * kept + elapsed * self._planes[1].ravel(),
        )
        return self.latest

    def _patches(self, covered: Mask, dice: Sequence[Box]) -> NDArray[np.int32]:
        """Numbers the connected covers, leaving out the small ones and those that are mostly dice."""
        patch = cv2.connectedComponents(covered.view(np.uint8))[1].ravel().astype(np.int32)
        boxes, centres = np.reshape(dice, (-1, 1, 4)), self.latest.centres
        slack = self.latest.radius / 2
        on_dice = (
            ((centres > boxes[..., :2] - slack) & (centres < boxes[..., 2:] + slack)).all(2).any(0)
        )
        sizes, limits = np.bincount(patch), self._limits
        is_dice = np.bincount(patch, on_dice) > limits.mostly_dice * sizes
        return patch * ~(is_dice | (sizes < limits.smallest_cover))[patch]

    def _renew_still(self, small: Pixels, chances: Floats, time: float) -> None:
        """Blends a frame into the still picture, but for what moves and covers that came lately."""
        limits = self._limits
        lately_bare = (time - self.latest.bare_at < limits.still_picture).reshape(chances.shape)
        near_cover = cv2.blur((chances > limits.surely_covered).astype(np.float32), (5, 5)) > 0.01
        steady = (cv2.absdiff(small, self._previous) < limits.steady).all(axis=2)
        share = ~(near_cover & lately_bare).repeat(4, 0).repeat(4, 1) & steady
        self._previous = small
        self._still += share[..., None] * np.float32(limits.renewal) * (small - self._still)
