"""The camera's picture over time: steadied, compared with the background, and remembered."""

from collections import deque
from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np

from vision.crops import Pixels
from vision.detect import Box, side_of
from vision.settled import Area
from vision.tracking.difference import FEWEST, Thumbnail
from vision.tracking.history import LONGEST, Moment
from vision.tracking.masks import Mask, above, count, dilated
from vision.tracking.pairing import LyingDie
from vision.tracking.patches import Face, Spot
from vision.tracking.steadier import Matrix, Steadier

PIXELS = 64_000  # in a thumbnail; up to twice as many if the rolling area is small
STILL = 0.13  # seconds without movement after which a thing is at rest
DARK = 12  # the level that a picture's brightest parts must reach for anything to be seen
RESTLESS = 5.0  # seconds of movement after which a place, such as a screen, is not waited for
_AROUND = 0.04  # the share of the picture that is watched beyond each edge of an area


Bounds = tuple[int, int, int, int]
"""The left, top, right and bottom of a part of a picture, in whole pixels."""


class Shot(NamedTuple):
    """A full frame, and the map from the steadied thumbnails to it."""

    time: float
    frame: Pixels
    matrix: Matrix

    def spot_of(self, box: Box) -> Spot:
        back = cv2.invertAffineTransform(self.matrix)
        x, y = (back @ ((box[0] + box[2]) / 2 - 0.5, (box[1] + box[3]) / 2 - 0.5, 1)).tolist()
        return Spot(x, y, side_of(box) * float(np.hypot(*back[0, :2])))

    def box_of(self, spot: Spot) -> Box:
        x, y = (self.matrix @ (spot.x, spot.y, 1) + 0.5).tolist()
        half = spot.side * float(np.hypot(*self.matrix[0, :2])) / 2
        return x - half, y - half, x + half, y + half

    def face_at(self, spot: Spot) -> Face:
        return Face(self.frame, self.box_of(spot))


def window_of(areas: Sequence[Area], shape: tuple[int, ...]) -> Bounds:
    """Returns the part of a picture that holds all these areas."""
    low, high = np.min(areas, axis=0)[:2] - _AROUND, np.max(areas, axis=0)[2:] + _AROUND
    edges = np.r_[low, high].clip(0, 1) * np.tile(shape[1::-1], 2)
    left, top, right, bottom = edges.round().astype(int).tolist()
    left, top = min(left, shape[1] - 1), min(top, shape[0] - 1)
    return left, top, max(right, left + 1), max(bottom, top + 1)


def lies_in(box: Box, area: Area, frame: Pixels, slack: float = 0.0) -> bool:
    """Returns whether the middle of a box is in an area, or at most `slack` of its side outside."""
    low, high = np.reshape(area, (2, 2)) * frame.shape[1::-1]
    middle = np.reshape(box, (2, 2)).mean(axis=0)
    return bool(np.abs(middle - middle.clip(low, high)).max() <= slack * side_of(box))


def is_dark(picture: Pixels) -> bool:
    """Returns whether the light is off, or the camera is still warming up."""
    step = max(1, max(picture.shape) // 80)
    return bool((picture[::step, ::step] > 2 * DARK).mean() < 0.002)


class View:
    """Holds the background, which is the table as last reported, and the moments since."""

    def __init__(self, frame: Pixels, time: float, area: Area) -> None:
        self.shape = frame.shape
        left, top, right, bottom = area
        pixels = PIXELS / np.clip(2 * (right - left) * (bottom - top), 0.5, 1)
        scale = min(1.0, float(np.sqrt(pixels / (frame.shape[0] * frame.shape[1]))))
        width, height = (max(16, round(side * scale)) for side in frame.shape[1::-1])
        self._size = width, height
        x, y = frame.shape[1] / width, frame.shape[0] / height
        self._enlarge = np.array([[x, 0, x / 2 - 0.5], [0, y, y / 2 - 0.5]])
        self.background = self._anchor = self._raw = Thumbnail.of(frame, self._size)
        self._steadier = Steadier(self.background)
        self.latest = Moment(time, self.background, np.zeros((height, width), np.uint8))
        self.moments = [self.latest]
        self._shots = deque([Shot(time, frame, self._enlarge)])
        self.stirred_at = time
        self.accepted = self.shot
        """The full frame that the background was last made from."""
        self._moved_at = np.full((height, width), -np.inf)
        self._activity = np.zeros((height // 4, width // 4), np.float32)
        self.side = max(width, height) / 18
        """The side of the dice in the thumbnails, which is a guess until some have been seen."""
        self.smallest: float | None = None
        """The side of the smallest die of the last throw, in the frame's pixels."""
        self.lying: list[Spot] = []
        """Where dice lie in the background."""
        self.vacated: list[LyingDie] = []
        """The dice that the last report gave as taken."""
        self.resting: Mask = np.zeros((height, width), np.uint8)
        """Where an arm has kept still for so long that it is part of the background."""
        self.has_settled = False
        """Whether the watched parts have been seen at rest, so that the dice in them are known."""
        self.watch([area])

    def learn_side(self, dice: Sequence[Spot]) -> None:
        if dice:
            self.side = float(np.median([spot.side for spot in dice]))

    def watch(self, areas: Sequence[Area]) -> None:
        """Sets the parts of the picture in which movement counts."""
        self.areas, self.has_settled = list(areas), False
        self.watched: Mask = np.zeros_like(self.background.grey)
        for area in areas:
            left, top, right, bottom = window_of([area], self.watched.shape)
            self.watched[top:bottom, left:right] = 255

    @property
    def shot(self) -> Shot:
        return self._shots[-1]

    @property
    def earlier_shot(self) -> Shot:
        """Returns the latest frame that is old enough to tell whether a die lies still."""
        return self._shots[0]

    def add(self, frame: Pixels, time: float, idle: bool) -> bool:
        """Takes a frame, and returns whether anything has moved.

        While `idle`, the background follows the picture, and so the slow changes of light.
        """
        previous, self._raw = self.latest, Thumbnail.of(frame, self._size)
        picture, moved = self._steadier.steady(self._raw, self._anchor, self.watched)
        self.latest = Moment(time, picture, moved, self._steadier.shift)
        matrix = self._enlarge @ np.vstack([self._steadier.matrix, (0, 0, 1)])
        self._shots.append(Shot(time, frame, matrix))
        while self._shots[1].time <= time - 0.7 * STILL:
            self._shots.popleft()
        stirred = count(moved) >= FEWEST
        if stirred:
            self._note_movement(moved, time)
            self._anchor, self.stirred_at = picture, time
        if idle and not stirred:
            self.background, self.moments = previous.picture, [self.latest]
        elif stirred or self.moments[-1].time < self.stirred_at + STILL:
            if stirred and self.moments[-1] is not previous:
                self.moments.append(previous)
            self.moments = [*self.moments[1 - LONGEST :], self.latest]
        if previous.picture not in (self.background, self._anchor):
            previous.picture.forget()
        return stirred

    def _note_movement(self, moved: Mask, time: float) -> None:
        elapsed = time - self.stirred_at
        self._moved_at[moved > 0] = time
        coarse = cv2.resize(dilated(moved, 9), self._activity.shape[::-1])
        self._activity *= np.exp(-elapsed / RESTLESS)
        self._activity += (coarse > 0) * np.float32(min(elapsed, 0.2) / RESTLESS)

    def is_restless(self, spot: Spot) -> bool:
        """Returns whether a spot has been moving for so long that it is no die."""
        coarse = Spot(spot.x / 4, spot.y / 4, spot.side / 4)
        return coarse.share(above(self._activity, 0.55), 0.3) > 0.2

    def moved_within(self, seconds: float) -> Mask:
        """Returns where something has moved in the last so many seconds, since the key frame."""
        return above(self._moved_at, self.latest.time - seconds)

    def is_moving(self, spot: Spot) -> bool:
        recent = self._moved_at[spot.window(0.45)] > self.latest.time - STILL
        return int(recent.sum()) >= max(2, 0.02 * recent.size)

    @property
    def replayed(self) -> list[Moment]:
        """Returns the moments since the background, up to the latest."""
        return self.moments if self.moments[-1] is self.latest else [*self.moments, self.latest]

    def accept(self, moment: Moment, shot: Shot, except_for: Mask, forget: bool) -> None:
        """Makes a moment the background, but keeps the old one where a hand is in the way.

        With `forget`, the moments before it go too, so that no movement is counted twice.
        """
        colours = moment.picture.colours.copy()
        cv2.copyTo(self.background.lit_like(moment.picture), except_for, colours)
        self.background, self.accepted = Thumbnail(colours), shot
        if forget:
            self.moments = [moment, *(later for later in self.moments if later.time > moment.time)]

    def start_afresh(self, covered: Mask) -> None:
        """Makes the latest frame the background and the key frame. All spots are then outdated."""
        self.has_settled = True
        self._moved_at.fill(-np.inf)
        self.background = self._anchor = self._raw
        self._steadier = Steadier(self._raw, ~dilated(covered, self.side))
        self.latest = Moment(self.latest.time, self._raw, np.zeros_like(self.watched))
        self.moments = [self.latest]
        self.accepted = self.shot._replace(matrix=self._enlarge)
        self._shots = deque([self.accepted])
