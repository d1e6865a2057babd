"""Keeps track of the action card from frame to frame, searching as seldom as it can."""

import math

import cv2
import numpy as np

from calibration.card.finder import MARKERS, Card, Points, find_card, markers_in_place
from vision.crops import Pixels, shrink

CHECK_EVERY = 0.2  # seconds
SEARCH_EVERY = 0.5  # seconds, at most, while the picture keeps changing
GONE_AFTER = 2.0  # seconds for which the table is still and no marker is seen
GONE_WITH_DICE_AFTER = 20.0  # if dice are still known to lie on it, it is probably only covered

_SKETCH = 128  # pixels along the picture that is compared to notice a change
_CHANGE = 0.15  # in the logarithm of brightness
_FEWEST_CHANGED = 12  # pixels


def _sketch(frame: Pixels) -> Pixels:
    """Returns a small picture of local contrast, which exposure and flicker hardly change."""
    scale = _SKETCH / max(frame.shape[:2])
    width, height = (max(1, round(side * scale)) for side in frame.shape[1::-1])
    grey = cv2.cvtColor(shrink(frame, width, height), cv2.COLOR_RGB2GRAY)
    levels = np.log(grey + np.float32(20))
    return levels - cv2.blur(levels, (5, 5))


class CardLocator:
    """Remembers where the card is while it is covered, and forgets it once it has gone."""

    def __init__(self) -> None:
        self.card: Card | None = None
        self.markers: list[Points] = []
        """The corners of the markers that were in view at the last check."""
        self._checked = self._searched = self._seen = -math.inf
        self._last_searched: Pixels | None = None

    def follow(self, frame: Pixels, time: float, moving: bool, holds_dice: bool) -> None:
        """Takes the next frame. Most frames are not looked at."""
        if moving:
            self._seen = time
        if 0 <= time - self._checked < CHECK_EVERY:
            return
        self._check(frame, time)
        if len(self.markers) < MARKERS / 2 and not 0 <= time - self._searched < SEARCH_EVERY:
            self._search(frame, time)
        if abs(time - self._seen) > (GONE_WITH_DICE_AFTER if holds_dice else GONE_AFTER):
            self.card = None

    def locate(self, frame: Pixels, time: float) -> None:
        """Brings the card's place up to date at once."""
        self._check(frame, time)
        if len(self.markers) < MARKERS:
            self._search(frame, time)

    def _check(self, frame: Pixels, time: float) -> None:
        self._checked = time
        self.markers = markers_in_place(frame, self.card) if self.card else []
        if self.markers:
            self._seen = time

    def _search(self, frame: Pixels, time: float) -> None:
        """Searches the whole frame, unless it is the same as at the last search."""
        sketch, last = _sketch(frame), self._last_searched
        comparable = last is not None and last.shape == sketch.shape
        if comparable and np.count_nonzero(np.abs(sketch - last) > _CHANGE) < _FEWEST_CHANGED:
            return
        self._searched, self._last_searched = time, sketch
        if found := find_card(frame):
            markers = markers_in_place(frame, found)
            if len(markers) > len(self.markers):
                self.card, self.markers, self._seen = found, markers, time
