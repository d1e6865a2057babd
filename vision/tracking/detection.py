"""Finds the dice in a frame: quickly where it has changed, and with care before a report."""

from collections.abc import Sequence

import numpy as np

from vision.crops import Pixels
from vision.detect import Box, Found, area, overlap, search, shared_area
from vision.runtime import Network
from vision.tracking.motion import Mask, bounds, touches
from vision.tracking.thresholds import Thresholds

FINEST = (
    1 / 32
)  # of the frame's longer side: smaller dice are searched for as if they had this size
UNKNOWN_SIZES = (1 / 24, 1 / 7)  # likewise, while the dice's size is not known
MOST_ENLARGED = 1.5  # times the frame's own resolution
MARGIN = 1.2  # widths of a die that are searched around a part of the frame
SAME_DIE = 0.6  # of the smaller of two boxes, which they share if they are of one die
PIP = 0.2  # of a box's area, below which another box inside it is of something else


def are_one_die(a: Box, b: Box) -> bool:
    if not overlap(a, b):
        return False
    smaller, larger = sorted((area(a), area(b)))
    return smaller > PIP * larger and shared_area(a, b) > SAME_DIE * smaller


def _search(
    network: Network,
    frame: Pixels,
    part: Box,
    side: float | None,
    pixels: float,
    limits: Thresholds,
) -> list[Found]:
    """Returns the candidates that reach into a part of the frame, where each is given `pixels`."""
    longest, found = max(frame.shape[:2]), []
    for size in [max(side, FINEST * longest)] if side else np.multiply(UNKNOWN_SIZES, longest):
        left, top = np.maximum(np.subtract(part[:2], MARGIN * size), 0).astype(int).tolist()
        right, bottom = np.add(part[2:], MARGIN * size + 1).astype(int).tolist()
        window = frame[top:bottom, left:right]
        for box, score in search(network, window, min(pixels / size, MOST_ENLARGED)):
            found.append(Found((box[0] + left, box[1] + top, box[2] + left, box[3] + top), score))
    return [one for one in found if one.score > limits.faint and overlap(one.box, part)]


def _distinct(found: Sequence[Found]) -> list[Found]:
    """Returns the likeliest candidate of each die, likeliest first."""
    kept: list[Found] = []
    for one in sorted(found, key=lambda one: -one.score):
        if not any(are_one_die(one.box, other.box) for other in kept):
            kept.append(one)
    return kept


def in_changed_part(
    network: Network, frame: Pixels, changed: Mask, side: float | None, limits: Thresholds
) -> list[Found]:
    """Returns the candidates where a thumbnail of the frame has changed. Dice span `side` pixels."""
    part = bounds(changed, frame)
    found = _search(network, frame, part, side, limits.die_pixels, limits) if part else []
    return _distinct([one for one in found if touches(changed, frame, one.box)])


def everywhere(
    network: Network, frame: Pixels, watched: Box, side: float | None, limits: Thresholds
) -> list[Found]:
    """Returns the candidates of a finer search of all that is watched."""
    return _distinct(
        _search(network, frame, watched, side, limits.die_pixels * limits.closer, limits)
    )
