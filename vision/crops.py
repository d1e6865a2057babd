"""What the reader network is shown. Training prepares its samples with the same functions."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

Pixels = NDArray[Any]
"""Rows, columns and red, green, blue; 8 bits each."""

CROP = 64
MARGIN = 1.15
"""A crop's side, in multiples of the longer side of the die's box."""

CLOSE_MARGIN = 0.85  # the same for a close crop, which gives up the outline for larger numerals
_TURNABLE = 92  # px along a square that holds a crop at any turn


def shrink(image: Pixels, width: int, height: int, *, smooth: bool = True) -> Pixels:
    """Resizes a picture. Unless `smooth`, the last step is far quicker but aliases a little.

    Halving first is several times quicker than one area resize, and quickest for even sides.
    """
    while image.shape[1] >= 2 * width and image.shape[0] >= 2 * height:
        half = (image.shape[1] // 2, image.shape[0] // 2)
        even = image[: 2 * half[1], : 2 * half[0]]
        image = cv2.resize(even, half, interpolation=cv2.INTER_LINEAR)
    if image.shape[:2] == (height, width):
        return image
    gentle = not smooth or image.shape[1] < 1.4 * width
    return cv2.resize(image, (width, height), interpolation=1 if gentle else cv2.INTER_AREA)


def cut(image: Pixels, box: Sequence[float], side: int = CROP, margin: float = MARGIN) -> Pixels:
    """Returns the square around a box. What lies outside the picture is mid-grey."""
    span = max(4, round(max(box[2] - box[0], box[3] - box[1]) * margin))
    left, top = round((box[0] + box[2] - span) / 2), round((box[1] + box[3] - span) / 2)
    square = image[max(top, 0) : max(top + span, 0), max(left, 0) : max(left + span, 0)]
    if square.shape[:2] != (span, span):
        inside, square = square, np.full((span, span, 3), 128, np.uint8)
        x, y = max(-left, 0), max(-top, 0)
        square[y : y + inside.shape[0], x : x + inside.shape[1]] = inside
    return shrink(square, side, side)


class Look(NamedTuple):
    """One way of cropping a candidate from a picture."""

    image: Pixels
    box: tuple[float, float, float, float]
    margin: float = MARGIN
    turn: float = 0.0  # in degrees, anticlockwise

    def crop(self) -> Pixels:
        if not self.turn:
            return cut(self.image, self.box, CROP, self.margin)
        square = cut(self.image, self.box, _TURNABLE, self.margin * _TURNABLE / CROP)
        matrix: NDArray[Any] = cv2.getRotationMatrix2D(((_TURNABLE - 1) / 2,) * 2, self.turn, 1)
        matrix[:, 2] += (CROP - _TURNABLE) / 2
        return cv2.warpAffine(
            square, matrix, (CROP, CROP), flags=cv2.INTER_CUBIC, borderValue=(128, 128, 128)
        )


def standardise(crops: Pixels) -> NDArray[np.float32]:
    """Returns a batch with each crop's brightness and contrast evened out, channels first."""
    batch = crops.transpose(0, 3, 1, 2).astype(np.float32, order="C")
    for crop, source in zip(batch, crops, strict=True):
        mean, spread = cv2.meanStdDev(source.reshape(len(source), -1))
        crop -= np.float32(mean[0, 0])
        crop /= np.float32(spread[0, 0] + 6)
    return batch


def palettes(crops: Pixels) -> NDArray[np.float32]:
    """Returns the dark, middle and bright colours at each crop's centre, discounting brightness."""
    centre = slice(CROP // 4, -CROP // 4, 2)
    colours = crops[:, centre, centre].reshape(len(crops), -1, 3).astype(np.float32)
    order = (colours @ np.ones(3, np.float32)).argsort(axis=1)
    ranked, tenth = colours[np.arange(len(crops))[:, None], order], order.shape[1] // 10
    parts = ranked[:, :tenth], ranked[:, 4 * tenth : -4 * tenth], ranked[:, -tenth:]
    levels = np.log(np.hstack([part.mean(axis=1) for part in parts]) + 40)
    return np.asarray(levels - 0.8 * levels.mean(axis=1, keepdims=True), np.float32)
