"""Says what to change about the light and the camera."""

from enum import Enum, auto

import cv2
import numpy as np

from vision.crops import Pixels, cut
from vision.reading import Reading
from vision.settled import Area

DARK = 70  # the level that the brightest of a die, or of an empty table, should pass
GLARE = 0.05  # the share of the area that may be burnt out
SHARP = 0.16  # a die's steepest edges, as a share of its contrast, for each pixel of its crop
NEAR = 36  # px that a die should span
STEEP = 0.2  # a d6's top face rises this far above its middle at a tilt of about 45 degrees


class Hint(Enum):
    DARK = auto()
    GLARE = auto()
    BLURRED = auto()
    FAR = auto()
    STEEP = auto()


def _sharpness(grey: Pixels) -> float:
    slope = np.hypot(cv2.Sobel(grey, cv2.CV_32F, 1, 0), cv2.Sobel(grey, cv2.CV_32F, 0, 1)) / 8
    low, high = np.percentile(grey, (1, 99))
    return float(np.percentile(slope, 98) / (high - low + 1))


def check(frame: Pixels, reading: Reading | None, area: Area) -> list[Hint]:
    """Without dice in the reading, only the light can be judged."""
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
    return [hint for hint, holds in found.items() if holds]
