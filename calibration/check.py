"""Says what to change about the light and the camera."""

from enum import Enum, auto

import cv2
import numpy as np

from vision.crops import Pixels, cut, shrink
from vision.reading import Reading
from vision.settled import Area

DARK = 70  # the level that the brightest of a die, or of an empty table, should pass
GLARE = 0.05  # the share of the area that may be burnt out
SHARP = 0.16  # a die's steepest edges, as a share of its contrast, for each pixel of its crop
VIEW = 640  # px along the long side of a picture whose sharpness is judged without dice
FAINTEST_EDGE = 0.8  # levels a pixel; a table with no steeper edge cannot be judged
CRISP = 1.3  # the least that a further blur of 2 px flattens the edges of a sharp picture
NEAR = 36  # px that a die should span
STEEP = 0.2  # a d6's top face rises this far above its middle at a tilt of about 45 degrees


class Hint(Enum):
    DARK = auto()
    GLARE = auto()
    BLURRED = auto()
    FAR = auto()
    STEEP = auto()


def _slope(grey: Pixels) -> Pixels:
    return cv2.magnitude(cv2.Sobel(grey, cv2.CV_32F, 1, 0), cv2.Sobel(grey, cv2.CV_32F, 0, 1)) / 8


def _sharpness(grey: Pixels) -> float:
    low, high = np.percentile(grey, (1, 99))
    return float(np.percentile(_slope(grey), 98) / (high - low + 1))


def _edges_are_soft(picture: Pixels, scale: float) -> bool:
    """Returns whether the steepest edges are so soft that more blur hardly changes them."""
    small = shrink(picture, *(max(1, round(side * scale)) for side in picture.shape[1::-1]))
    grey = cv2.cvtColor(small, cv2.COLOR_RGB2GRAY).astype(np.float32)
    fine, coarse = (_slope(cv2.GaussianBlur(grey, (0, 0), blur)) for blur in (0.7, 2.1))
    edges = coarse > max(FAINTEST_EDGE, 0.5 * coarse.max())
    return bool(
        edges.any() and np.percentile(fine[edges], 98) < CRISP * np.percentile(coarse[edges], 98)
    )


def check(frame: Pixels, reading: Reading | None, area: Area) -> list[Hint]:
    """Returns what to change. Distance and angle are judged only if the reading has dice."""
    left, top, right, bottom = (np.array(area) * np.tile(frame.shape[1::-1], 2)).astype(int)
    table = frame[top : bottom + 1 : 4, left : right + 1 : 4]
    dice = reading.dice if reading else ()
    crops = [cut(frame, die.box) for die in dice]
    brightest = np.percentile(np.stack(crops) if crops else table, 99)
    found = {Hint.DARK: brightest < DARK, Hint.GLARE: (table.min(axis=2) > 250).mean() > GLARE}
    if dice:
        far = np.median([die.side for die in dice]) < max(NEAR, 0.03 * max(frame.shape))
        sharp = np.median([_sharpness(cv2.cvtColor(crop, cv2.COLOR_RGB2GRAY)) for crop in crops])
        steep = np.median([die.rise for die in dice]) > STEEP
        found |= {Hint.FAR: far, Hint.BLURRED: sharp < SHARP and not far, Hint.STEEP: steep}
    else:
        part = frame[top : bottom + 1, left : right + 1]
        found[Hint.BLURRED] = _edges_are_soft(part, min(1, VIEW / max(frame.shape)))
    return [hint for hint, holds in found.items() if holds]
