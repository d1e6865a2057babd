"""Compares two small pictures of one table, so that a change of light is no difference."""

from functools import cached_property
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.crops import Pixels
from vision.tracking.masks import Mask, Plane, above, closed, dilated, eroded, spread

DEEPEST_SHADOW = np.log(3.0)  # of the ratio by which a shadow may darken the table
FEWEST = 6  # changed pixels that are more than noise

_BLACK = 6  # levels added before a logarithm, so that noise in the dark stays small
_LOG = np.log(np.arange(256, dtype=np.float32) + _BLACK)
_MEAN = np.full((1, 3), 1 / 3)


def _median(values: NDArray[Any], axis: int = 0) -> NDArray[Any]:
    """Returns the upper median, several times quicker than `np.median` on small arrays."""
    return np.sort(values, axis).take(values.shape[axis] // 2, axis)


def _without_stripes(plane: Plane) -> Plane:
    """Removes what whole rows or columns share: the bands of an LED lamp."""
    plane = plane - _median(plane[:, ::8], 1)[:, None]
    return np.asarray(plane - _median(plane[::8]))


class Thumbnail:
    """A small copy of a frame, and what comparisons need of it."""

    def __init__(self, colours: Pixels) -> None:
        self.colours = colours
        self.grey = cv2.transform(colours, _MEAN)

    @classmethod
    def of(cls, frame: Pixels, size: tuple[int, int]) -> "Thumbnail":
        while frame.shape[1] >= 2 * size[0]:  # several times quicker than `shrink`
            frame = cv2.resize(frame, (frame.shape[1] // 2, max(1, frame.shape[0] // 2)))
        return cls(cv2.GaussianBlur(cv2.resize(frame, size), (3, 3), 0.6))

    @cached_property
    def log(self) -> Plane:
        """Returns the logarithm of brightness, to which a change of light only adds."""
        return cv2.LUT(self.grey, _LOG)

    @cached_property
    def contrast(self) -> Plane:
        return spread(self.log, 3)

    @cached_property
    def texture(self) -> Plane:
        return np.asarray(self.log - cv2.blur(self.log, (5, 5)))

    @cached_property
    def grain(self) -> Plane:
        """Returns the variance of the texture around each pixel."""
        return cv2.blur(self.texture * self.texture, (9, 9))

    def forget(self) -> None:
        """Frees the planes, which take several times the picture's memory, until they are needed."""
        for plane in ("log", "contrast", "texture", "grain"):
            vars(self).pop(plane, None)

    def gain_to(self, other: "Thumbnail") -> NDArray[Any]:
        """Returns the factors by which exposure and white balance have changed each colour."""
        then, now = (one.colours[4::8, 4::8] + np.float32(2) for one in (self, other))
        gains = (now / then).reshape(-1, 3)
        # The largest group of like gains is the table, even if a hand and a shadow hide most of it.
        overall = np.log(now.sum(axis=2) / then.sum(axis=2)).ravel()
        order, third = overall.argsort(), len(overall) // 3
        start = int((overall[order[third:]] - overall[order[: len(order) - third]]).argmin())
        return _median(gains[order[start : start + third + 1]])

    def lit_like(self, other: "Thumbnail") -> Pixels:
        return cv2.transform(self.colours, np.diag(self.gain_to(other)))


def _darker(a: Thumbnail, b: Thumbnail) -> Plane:
    return cv2.min(a.grey, b.grey) + np.float32(_BLACK)


def _change_of_hue(then: Thumbnail, now: Thumbnail) -> Plane:
    """Returns how far the colours differ apart from brightness, where 1 is more than a shadow does."""
    a, b = (
        cv2.multiply(one.colours, cv2.cvtColor(other.grey, cv2.COLOR_GRAY2RGB), dtype=cv2.CV_32F)
        for one, other in ((then, now), (now, then))
    )
    error = cv2.transform(np.abs(cv2.blur(cv2.subtract(a, b), (3, 3))), _MEAN)
    darker, lighter = cv2.min(then.grey, now.grey), cv2.max(then.grey, now.grey)
    limit = cv2.addWeighted(
        darker, -0.01, cv2.min(lighter, cv2.add(darker, darker)), 0.05, 3, dtype=cv2.CV_32F
    )
    limit = limit + np.float32(0.1) * cv2.subtract(
        darker, np.full_like(darker, 170)
    )  # highlights lose their colour
    return np.asarray(error / (limit * lighter + 1))


def _not_nearby(then: Pixels, now: Pixels) -> Mask:
    """Returns where a colour is unlike all those next to it before, so no slight shift explains it."""
    noise = np.full_like(then, 3)
    low, high = cv2.subtract(eroded(then, 3), noise), cv2.add(dilated(then, 3), noise)
    return cv2.bitwise_not(cv2.inRange(now, low, high))


def _enclosed(regions: Mask, walls: Mask) -> Mask:
    """Returns the regions that are mostly bordered by walls: the smooth insides of things."""
    total, labels = cv2.connectedComponents(regions)
    rim = (regions & ~eroded(regions, 3)) > 0
    walled = dilated(walls, 3)[rim] > 0
    share = np.bincount(labels[rim], walled, total) / np.bincount(labels[rim], None, total).clip(1)
    return np.asarray(np.take(above(share, 0.6), np.asarray(labels, np.int32)))


def movement(then: Thumbnail, now: Thumbnail) -> Mask:
    """Returns where edges have come or gone. Smooth changes of light and slight shifts give none."""
    ratio = now.log - then.log
    change = np.abs(_without_stripes(ratio - cv2.blur(ratio, (11, 11))))
    darker = _darker(then, now)
    noise = float(_median((change[::6, ::6] * darker[::6, ::6]).ravel()))
    change -= np.float32(0.3) * cv2.min(then.contrast, now.contrast)
    return above((change - np.float32(0.05)) * darker, 3 + 4 * noise)


class Difference:
    """Where a picture differs from an earlier or later one, by more than its light."""

    def __init__(self, then: Thumbnail, now: Thumbnail) -> None:
        lit = Thumbnail(then.lit_like(now))
        ratio = now.log - lit.log
        smooth = cv2.blur(ratio, (5, 5))
        darker = _darker(lit, now)
        # The edge of a shadow is soft, so it leaves little fine detail for its height.
        fine = np.abs(_without_stripes(ratio - smooth)) - np.float32(0.12) * spread(smooth, 5)
        detail = cv2.blur(cv2.max(fine, 0) * darker, (7, 7))
        rough = above(detail, 0.4 + 2 * float(_median(detail[::6, ::6].ravel())))
        shared, old, new = cv2.blur(then.texture * now.texture, (9, 9)), then.grain, now.grain
        few = np.s_[::6, ::6]
        # Under a shadow the table's grain still shows. Under a hand it is gone.
        opaque = above(np.float32(0.5) * cv2.sqrt(cv2.max(old * new, 1e-10)), shared)
        noise = float(_median(((old[few] + new[few] - 2 * shared[few]) * darker[few] ** 2).ravel()))
        grained = above(old * darker * darker, 1.5 + 2.5 * noise)
        grain_gone = grained & above(np.float32(0.4) * old, shared)
        shade = above((np.abs(cv2.blur(ratio, (3, 3))) - np.float32(0.1)) * darker, 3) & opaque
        hue = _change_of_hue(lit, now)
        tinted = above(hue, 0.45) & opaque
        unlike = above(hue, 1) | above(np.abs(smooth), DEEPEST_SHADOW)
        solid = (unlike & opaque) | ((shade | tinted) & (rough | grain_gone))
        steep = above(spread(ratio, 3), cv2.max(np.float32(0.52) * spread(smooth, 9), 0.2))
        solid |= _enclosed((shade | tinted | grain_gone) & ~solid, solid | rough | (steep & opaque))
        self.solid: Mask = solid & closed(_not_nearby(lit.colours, now.colours), 3)
        """Where something else is there."""
        self.faint: Mask = self.solid | shade | eroded((rough & opaque) | grain_gone, 5)
        """Where something else may be there, or else a shadow on a plain table."""
        self.brighter: Mask = above(smooth, 0.3)
