"""Keeps track of the action card from frame to frame, searching as seldom as it can."""

import math

import cv2
import numpy as np

from calibration.card.finder import (
    FEWEST_MARKERS,
    MARKERS,
    Card,
    Points,
    find_card,
    markers_in_place,
)
from vision.crops import Pixels, shrink

CHECK_EVERY = 0.2  # seconds
SEARCH_EVERY = 0.5  # seconds, while the card is covered or displaced and the picture keeps changing
WITHOUT_CARD = 1.5  # the same, on a table that has none
GONE_AFTER = 2.0  # seconds for which the table is still and no marker is seen
GONE_WITH_DICE_AFTER = 20.0  # if dice are still known to lie on it, it is probably only covered

_CHANGE = 0.15  # in the logarithm of a thumbnail pixel's brightness
_FEWEST_CHANGED = 12  # pixels
_SHARPER = 1.15  # the gain in sharpness that is taken for the camera finding its focus


class _Thumbnail:
    """What is kept of a frame to tell whether a later one is worth searching."""

    def __init__(self, frame: Pixels) -> None:
        grey = cv2.cvtColor(shrink(frame, 320, 180), cv2.COLOR_RGB2GRAY)
        self._sharpness = cv2.Laplacian(grey, cv2.CV_32F).std() / (grey.mean() + 20)
        levels = np.log(shrink(grey, 160, 90) + np.float32(20))
        self._contrast = levels - cv2.blur(levels, (5, 5))  # exposure and flicker hardly change it

    def adds_to(self, earlier: "_Thumbnail") -> bool:
        changed = np.count_nonzero(np.abs(self._contrast - earlier._contrast) > _CHANGE)
        return bool(changed >= _FEWEST_CHANGED or self._sharpness > _SHARPER * earlier._sharpness)


class CardLocator:
    """Remembers where the card is while it is covered, and forgets it once it has gone."""

    def __init__(self) -> None:
        self.card: Card | None = None
        self.markers: list[Points] = []
        """The corners of the markers that were in view at the last check."""
        self._checked = self._searched = self._seen = -math.inf
        self._last_searched: _Thumbnail | None = None

    def follow(self, frame: Pixels, time: float, moving: bool, holds_dice: bool) -> None:
        """Takes the next frame. Most frames are not looked at."""
        if moving:
            self._seen = time
        if 0 <= time - self._checked < CHECK_EVERY:
            return
        self._check(frame, time)
        if moving and not self.card:
            return  # the next report brings a search
        pause = SEARCH_EVERY if self.card else WITHOUT_CARD
        if len(self.markers) < FEWEST_MARKERS and not 0 <= time - self._searched < pause:
            last = self._last_searched
            if last is None or _Thumbnail(frame).adds_to(last):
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
        """Searches the whole frame, and keeps whichever place shows more markers."""
        self._searched, self._last_searched = time, _Thumbnail(frame)
        if found := find_card(frame):
            markers = markers_in_place(frame, found)
            if len(markers) > len(self.markers):
                self.card, self.markers, self._seen = found, markers, time
