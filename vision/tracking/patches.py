"""Small parts of a picture around one die: where they are, and how alike two of them look."""

from collections.abc import Iterable
from math import hypot
from typing import NamedTuple

import cv2
import numpy as np

from vision.crops import Pixels, cut
from vision.detect import Box
from vision.tracking.difference import Thumbnail
from vision.tracking.masks import Mask, count

Window = tuple[slice, slice]

FACE = 40  # px across a patch of a die's face
_PLAY = 4  # px by which two such patches may be out of line


class Spot(NamedTuple):
    """The middle and the side of a die, in the pixels of the steadied thumbnails."""

    x: float
    y: float
    side: float

    def window(self, reach: float, extra: int = 0) -> Window:
        """Returns the rows and columns within `reach` sides, and `extra` pixels, of the middle."""
        half = max(2, round(self.side * reach)) + extra
        x, y = round(self.x), round(self.y)
        rows, columns = (slice(max(0, at - half), max(0, at + half + 1)) for at in (y, x))
        return rows, columns

    def share(self, mask: Mask, reach: float) -> float:
        """Returns the share of the window that the mask holds."""
        part = mask[self.window(reach)]
        return count(part) / part.size if part.size else 0.0

    def distance(self, other: "Spot") -> float:
        """Returns how far apart two spots are, in sides of this one."""
        return hypot(self.x - other.x, self.y - other.y) / self.side


def footprints(spots: Iterable[Spot], shape: tuple[int, ...], reach: float) -> Mask:
    mask = np.zeros(shape[:2], np.uint8)
    for spot in spots:
        mask[spot.window(reach)] = 255
    return mask


def _contrast(patch: Pixels) -> float:
    mean, spread = cv2.meanStdDev(patch)
    return float(sum(spread.flat) / (sum(mean.flat) + 10 * len(mean)))


def _correlation(larger: Pixels, smaller: Pixels, tolerance: float = 3.0) -> float:
    """Returns the best correlation, or 0 if one patch has `tolerance` times the other's contrast."""
    if smaller.size == 0:
        return 0.0
    rows, columns = smaller.shape[:2]
    top, left = (larger.shape[0] - rows) // 2, (larger.shape[1] - columns) // 2
    middle = larger[top : top + rows, left : left + columns]
    low, high = sorted((_contrast(middle), _contrast(smaller)))
    if high >= tolerance * low:
        return 0.0
    return float(cv2.matchTemplate(larger, smaller, cv2.TM_CCOEFF_NORMED).max())


def _at_any_focus(a: Pixels, b: Pixels, side: float, larger: Window, smaller: Window) -> float:
    """Returns the best correlation of two windows that blurring one of the pictures gives."""
    best = _correlation(a[larger], b[smaller])
    for blur in (0.04, 0.08, 0.14, 0.22):
        if best < 0.95:
            soft_a, soft_b = (cv2.GaussianBlur(patch, (0, 0), blur * side) for patch in (a, b))
            for one, other in ((soft_a, b), (a, soft_b)):
                best = max(best, _correlation(one[larger], other[smaller], 1.5))
    return best


def shows(picture: Thumbnail, model: Thumbnail, spot: Spot) -> bool:
    """Returns whether the picture shows at this spot what the model does."""
    return (
        _correlation(picture.colours[spot.window(0.45, 1)], model.colours[spot.window(0.45)]) > 0.8
    )


def shows_nearby(picture: Thumbnail, model: Thumbnail, spot: Spot) -> bool:
    """Returns the same as `shows`, if the two may be out of line by a third of the side."""
    around = picture.colours[spot.window(0.6, round(spot.side / 3))]
    return _correlation(around, model.colours[spot.window(0.6)], 1.5) > 0.85


def rough_likeness(picture: Thumbnail, model: Thumbnail, spot: Spot) -> float:
    """Returns the correlation at a spot far out of focus, without the bands that LEDs make."""
    patches = [one.colours[spot.window(1)].astype(np.float32) for one in (picture, model)]
    if patches[0].size == 0:
        return 0.0
    soft = (cv2.GaussianBlur(patch, (0, 0), 0.2 * spot.side) for patch in patches)
    a, b = (patch - patch.mean(axis=1, keepdims=True) for patch in soft)
    return float(2 * (a * b).sum() / ((a * a + b * b).sum() + 1))


def shows_at_any_focus(picture: Thumbnail, model: Thumbnail, spot: Spot) -> bool:
    """Returns the same as `shows`, if either of the two may be out of focus."""
    rows, columns = around = spot.window(1.2)
    inner = Spot(spot.x - columns.start, spot.y - rows.start, spot.side)
    windows = inner.window(0.65, 1), inner.window(0.65)
    a, b = picture.colours[around], model.colours[around]
    return shows(picture, model, spot) or (
        a.size > 0 and _at_any_focus(a, b, spot.side, *windows) > 0.9
    )


class Face:
    """A die as it looks in the full frame."""

    def __init__(self, frame: Pixels, box: Box) -> None:
        self._grey = cv2.cvtColor(cut(frame, box, FACE, 1.1), cv2.COLOR_RGB2GRAY)

    def likeness(self, other: "Face", any_focus: bool = False) -> float:
        """Returns nearly 1 for the same face turned the same way, in any light."""
        a, b = (cv2.GaussianBlur(one._grey, (0, 0), 0.8) for one in (self, other))
        whole, inner = np.s_[:, :], np.s_[_PLAY:-_PLAY, _PLAY:-_PLAY]
        return _at_any_focus(a, b, FACE, whole, inner) if any_focus else _correlation(a, b[inner])

    @property
    def blur(self) -> float:
        """Returns the width of its sharpest edges, as a share of its side."""
        low, high = np.percentile(self._grey, (2, 98))
        slopes = (cv2.Sobel(self._grey, cv2.CV_32F, *way, scale=1 / 8) for way in ((1, 0), (0, 1)))
        return float((high - low) / (np.percentile(cv2.magnitude(*slopes), 97) + 1e-3) / FACE)
