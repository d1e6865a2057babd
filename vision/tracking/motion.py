"""The cheap comparison of frames: what has changed, a stalled picture, and one that turns over."""

from collections import deque
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.crops import Pixels, shrink
from vision.detect import Box
from vision.tracking.thresholds import Thresholds

THUMBNAIL = 160  # px along the longer side
RECENT = 0.45  # seconds before a stall, which must hold two frames in full motion, unlike a cut

Floats = NDArray[Any]
Mask = NDArray[np.bool_]


def thumbnail(frame: Pixels) -> Pixels:
    width, height = (
        max(1, round(n * THUMBNAIL / max(frame.shape[:2]))) for n in frame.shape[1::-1]
    )
    return shrink(cv2.resize(frame, (2 * width, 2 * height)), width, height)


def contrast(small: Pixels) -> Floats:
    """Returns each pixel's contrast with its row's nearest, which flicker and LED bands hardly alter.

    The three colours come first.
    """
    levels = np.log(np.ascontiguousarray(small.transpose(2, 0, 1)) + np.float32(30))
    return levels - cv2.blur(levels.reshape(-1, small.shape[1]), (15, 1)).reshape(levels.shape)


def changed(one: Floats, other: Floats, least: float) -> Mask:
    """Returns which pixels differ in their contrast by more than `least`."""
    return np.asarray(np.abs(one - other).max(axis=0) > least)


def under(mask: Mask, frame: Pixels, box: Box) -> Mask:
    """Returns a view of the part of a smaller mask that is in or just beside a box of the frame."""
    scale = mask.shape[1] / frame.shape[1]
    left, top, right, bottom = (max(0, int(edge * scale)) for edge in box)
    return mask[top : bottom + 1, left : right + 1]


class Stalls:
    """Tells a picture that has stalled from dice that have come to rest.

    Both give frames that hardly differ. But dice slow down first, and a live picture has noise.
    """

    def __init__(self, limits: Thresholds) -> None:
        self._limits = limits
        self._last: Pixels | None = None
        self._motions = deque([(0.0, 0)])  # the time and the motion of the latest fresh frames
        self._noise = 0.0  # the share of the last fresh frame's levels that had changed
        self._noisy = 0  # how many frames in a row have had about as much since, with no motion

    def has_stalled(self, small: Pixels, time: float) -> bool:
        """Takes the next thumbnail, and returns whether it only repeats one in full motion."""
        limits, last, self._last = self._limits, self._last, small
        differences = cv2.absdiff(small, small if last is None else last)
        motion, (fresh_at, before) = int(differences.max()), self._motions[-1]
        noise = np.count_nonzero(differences) / differences.size
        strongest = sorted((0, *(one for _, one in self._motions)))
        abrupt = min(before, strongest[-2]) > max(limits.abrupt * strongest[-1], 4 * motion)
        if abrupt and differences.mean() < limits.repeat:
            self._noisy = self._noisy + 1 if noise > limits.live_noise * self._noise else 0
            if self._noisy < limits.live_frames:
                return time - fresh_at < limits.longest_stall
        self._noise, self._noisy = noise, 0
        self._motions.append((time, motion))
        while time - self._motions[0][0] > RECENT:
            self._motions.popleft()
        return False


class Upright:
    """Turns frames back when the picture suddenly turns over, as a phone's does when it lies flat."""

    SIDE = 48  # px along both sides of the copies that are compared
    CLEARLY = 0.3  # of the frame's own misfit, below which a turned one fits the last frame
    NOISE = 20  # added to each misfit, so that a bare table never seems to turn

    def __init__(self) -> None:
        self.turns = 0  # quarters, anticlockwise
        self._last = np.zeros((self.SIDE, self.SIDE), np.float32)
        self._shape: tuple[int, ...] = ()

    def steady(self, frame: Pixels) -> Pixels:
        """Takes the next frame, and returns it the same way up as the one before."""
        sampled = cv2.resize(frame, (2 * self.SIDE, 2 * self.SIDE))
        small = shrink(sampled, self.SIDE, self.SIDE) @ np.ones(3, np.float32)
        small -= small.mean(axis=1, keepdims=True)  # or LED bands that move on would seem to turn

        def misfit(turns: int) -> float:
            if frame.shape[:2][:: -1 if turns % 2 else 1] != self._shape:
                return np.inf
            return float(np.square(np.rot90(small, turns) - self._last).mean()) + self.NOISE

        if (to_beat := self.CLEARLY * misfit(self.turns)) > self.NOISE:
            misfits = [to_beat if turns == self.turns else misfit(turns) for turns in range(4)]
            self.turns = int(np.argmin(misfits))
        frame = np.ascontiguousarray(np.rot90(frame, self.turns))
        self._last, self._shape = np.rot90(small, self.turns), frame.shape[:2]
        return frame
