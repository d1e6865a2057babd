"""Sorts what differs from the background into covers (hands, sleeves, cups) and loose things."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.tracking.difference import Thumbnail
from vision.tracking.masks import Mask, closed, eroded, opened, spread
from vision.tracking.patches import Spot

# Areas, in squares of a die's side.
COVER = 4.5
COVER_AT_EDGE = 1.8  # since most of it may be outside the picture
THING = 0.25

EDGE = 4  # px within which a region reaches the edge of the picture


@dataclass(frozen=True, eq=False)
class Region:
    """A connected part of a mask."""

    mask: Mask
    spot: Spot
    area: float  # in squares of a die's side
    at_edge: bool
    compact: bool  # about as wide as long, as a die is

    @property
    def is_like_a_die(self) -> bool:
        return self.compact and 0.4 < self.area < 2.5

    @property
    def is_cover(self) -> bool:
        return self.area > (COVER_AT_EDGE if self.at_edge else COVER)


def regions(mask: Mask, side: float, edge: int = EDGE) -> list[Region]:
    """Returns the parts of a mask that are at least about as thick as half a die."""
    mask = closed(cv2.medianBlur(mask, 3), min(side / 4, 7))
    mask = opened(mask, max(3, side * 0.35))
    _, labels, stats, middles = cv2.connectedComponentsWithStats(mask)
    height, width = mask.shape
    found = []
    for label in np.flatnonzero(stats[1:, 4] > THING * side**2) + 1:
        x, y, wide, tall, pixels = stats[label].tolist()
        found.append(
            Region(
                cv2.inRange(labels, int(label), int(label)),
                Spot(float(middles[label, 0]), float(middles[label, 1]), max(wide, tall)),
                pixels / side**2,
                min(x, y, width - x - wide, height - y - tall) < edge,
                max(wide, tall) < 2 * min(wide, tall) and pixels > 0.45 * wide * tall,
            )
        )
    return found


def union(parts: list[Region], shape: tuple[int, ...]) -> Mask:
    mask = np.zeros(shape[:2], np.uint8)
    for part in parts:
        mask |= part.mask
    return mask


def has_gone(region: Region, background: Thumbnail, now: Thumbnail, ignored: Mask) -> bool:
    """Returns whether a region differs because something left it: it stood out more before.

    Mean colours are compared across its outline, so that a fine print on the table is no edge.
    """
    window = region.spot.window(1, 6)
    inside, counted = region.mask[window], ~ignored[window]
    sides: tuple[Mask, Mask] = inside & counted, ~inside & counted
    outline = (spread(inside, 3) & counted) > 0

    def along_outline(image: NDArray[Any]) -> NDArray[Any]:
        return cv2.boxFilter(image, cv2.CV_32F, (13, 13))[outline]

    def contrast(picture: Thumbnail) -> float:
        colours = picture.colours[window]
        within, beyond = (
            along_outline(cv2.copyTo(colours, part)) / (along_outline(part)[:, None] + 1)
            for part in sides
        )
        brightness = sum(cv2.mean(picture.colours[::8, ::8])) + 1
        return float(np.abs(within - beyond).sum()) / brightness

    return contrast(now) < 0.85 * contrast(background)


def colour_at(picture: Thumbnail, spot: Spot) -> NDArray[Any]:
    """Returns the mean colour at the middle of a spot."""
    return np.array(cv2.mean(picture.colours[spot.window(0.3)])[:3])


def colour_of(region: Region, picture: Thumbnail) -> NDArray[Any]:
    """Returns the mean colour of a region, without its rim."""
    window = region.spot.window(1)
    return np.array(cv2.mean(picture.colours[window], eroded(region.mask[window], 3))[:3])


def change_of_colour(
    colour: Callable[[Thumbnail], NDArray[Any]], then: Thumbnail, now: Thumbnail
) -> NDArray[Any]:
    """Returns the log ratios of a place's colour to what it was, apart from a change of exposure."""
    return np.asarray(np.log((colour(now) + 6) / (colour(then) * then.gain_to(now) + 6)))


class Foreground:
    """What is in one picture, apart from the table and the dice that lie on it."""

    def __init__(self, solid: Mask, side: float, dice: Mask) -> None:
        parts = regions(solid & ~dice, side)
        self.covers = [part for part in parts if part.is_cover]
        self.things = [part for part in parts if not part.is_cover]
        self.traces: list[Region] = []
        """Where a cover that was in the background has gone."""
        self._shape = solid.shape

    @cached_property
    def covered(self) -> Mask:
        return union(self.covers, self._shape)
