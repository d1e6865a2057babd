"""Finds what covers the table: hands, sleeves, cups and whatever is held, but no shadow.

The same network says where new dice may be, which saves searching the rest of the frame for them.
"""

from dataclasses import dataclass, replace
from functools import cached_property

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.crops import Pixels, shrink
from vision.runtime import Network
from vision.tracking.motion import Floats, Mask
from vision.tracking.thresholds import Thresholds

PIXELS = 192 * 128  # in the network's input
TILE = 32  # px, of which the input's sides are multiples
LONG_AGO = -1000.0  # seconds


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
    centres: Floats  # of the cells, in the frame's pixels, as x + yj
    radius: float  # of a cell, in those pixels
    rim: Mask  # whether it is at the picture's edge
    chance: Floats  # that it is covered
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
        return np.abs(self.centres - complex(*point))

    def gap(self, point: Floats) -> float:
        """Returns the distance in pixels from a point to the nearest cover, or 0 under one."""
        if not len(self.points):
            return np.inf
        return max(0.0, float(np.abs(self.points - complex(*point)).min()) - self.radius)

    def arm(self, point: Floats) -> complex:
        """Returns the way from a point to where the nearest cover leaves the picture, as x + yj."""
        ways = self.centres - complex(*point)
        own = self.patch == self.patch[self.mask][np.abs(ways[self.mask]).argmin()]
        return complex(ways[own & self.rim if (own & self.rim).any() else own].mean())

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
        y, x = (np.mgrid[: self._size[1] // 4, : self._size[0] // 4] + 0.5).reshape(2, -1)
        centres = (x * width / self._size[0] + 1j * y * height / self._size[1]) * 4
        rim = (x == x.min()) | (x == x.max()) | (y == y.min()) | (y == y.max())
        zeros, never = np.zeros(len(x), np.int32), np.full(len(x), LONG_AGO)
        self.latest = Covers(
            time,
            centres,
            float(abs(centres[0])),
            rim,
            zeros,
            zeros,
            never,
            zeros + time,
            zeros,
            zeros,
        )

    def find(self, frame: Pixels, time: float, has_changed: bool) -> tuple[Covers, Floats]:
        """Returns the covers in the next frame, and a small picture of the chance of a new die.

        A bare table that has not changed costs nothing.
        """
        before, limits = self.latest, self._limits
        if not (has_changed or before.mask.any()):
            bare_at, chance = np.full_like(before.bare_at, time), np.zeros_like(before.chance)
            self.latest = replace(before, time=time, bare_at=bare_at, chance=chance)
            return self.latest, np.zeros((1, 1), np.float32)
        small = shrink(frame, *self._size, smooth=False)
        logits = self._network.run(network_input(small[None], self._still[None]))[0][0]
        covered, cup, new_dice = 1 / (1 + np.exp(-logits.clip(-30, 30)))
        patch = self._patches(covered)
        mask = patch > 0
        self._renew_still(small, mask.reshape(covered.shape), time)
        kept, elapsed = before.mask | ~mask, mask * min(time - before.time, 2 * limits.step)
        self.latest = replace(
            before,
            time=time,
            chance=covered.ravel(),
            patch=patch,
            covered_at=np.where(mask, time, before.covered_at),
            bare_at=np.where(mask, before.bare_at, time),
            seconds=before.seconds * kept + elapsed,
            cup_seconds=before.cup_seconds * kept + elapsed * cup.ravel(),
        )
        return self.latest, new_dice

    def _patches(self, chances: Floats) -> NDArray[np.int32]:
        """Numbers the connected covers. A faint part, such as a finger, counts beside a sure one."""
        limits = self._limits
        faint = (chances > limits.covered).view(np.uint8)
        patch = cv2.connectedComponents(faint)[1].ravel().astype(np.int32)
        sure_cells = np.bincount(patch, chances.ravel() > limits.surely_covered)
        return patch * (sure_cells >= limits.smallest_cover)[patch]

    def _renew_still(self, small: Pixels, covered: Mask, time: float) -> None:
        """Blends a frame into the still picture, but for what moves and covers that came lately."""
        limits = self._limits
        lately_bare = (time - self.latest.bare_at < limits.still_picture).reshape(covered.shape)
        near_cover = cv2.blur(covered.astype(np.float32), (3, 3)) > 0.01
        moves = cv2.absdiff(small, self._previous) >= limits.steady
        held = (near_cover & lately_bare).repeat(4, 0).repeat(4, 1)
        held |= moves[..., 0] | moves[..., 1] | moves[..., 2]
        shares = (~held * np.float32(limits.renewal)).repeat(3).reshape(small.shape)
        self._previous = small
        self._still += shares * (small - self._still)
