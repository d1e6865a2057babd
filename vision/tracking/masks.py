"""Masks of a thumbnail's pixels, and the usual operations on them."""

from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

Mask = NDArray[Any]
"""255 where something holds, and 0 elsewhere."""

Plane = NDArray[Any]
"""One floating-point number for each pixel."""


def above(values: Plane, limit: Plane | float) -> Mask:
    """Returns where the values exceed a limit."""
    return np.greater(values, limit).view(np.uint8) * np.uint8(255)


def count(mask: Mask) -> int:
    return int(np.count_nonzero(mask))


def _morphed(image: Mask, operation: int, side: float) -> Mask:
    return cv2.morphologyEx(image, operation, np.ones((int(side) | 1,) * 2, np.uint8))


def dilated(mask: Mask, side: float) -> Mask:
    return _morphed(mask, cv2.MORPH_DILATE, side)


def eroded(mask: Mask, side: float) -> Mask:
    return _morphed(mask, cv2.MORPH_ERODE, side)


def closed(mask: Mask, side: float) -> Mask:
    """Returns the mask with its gaps narrower than `side` filled."""
    return _morphed(mask, cv2.MORPH_CLOSE, side)


def opened(mask: Mask, side: float) -> Mask:
    """Returns the mask without its parts narrower than `side`."""
    return _morphed(mask, cv2.MORPH_OPEN, side)


def spread(image: Plane, side: float) -> Plane:
    """Returns the range of the values around each pixel. Of a mask, that is its outline."""
    return _morphed(image, cv2.MORPH_GRADIENT, side)
