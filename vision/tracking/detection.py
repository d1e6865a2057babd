"""Finds the dice in a frame: quickly where one may have come, and with care before a report."""

from collections.abc import Sequence

from vision.crops import Pixels
from vision.detect import Box, Found, area, offset, overlap, search, shared_area
from vision.judge import BEHIND
from vision.runtime import Network
from vision.tracking.motion import Mask, under
from vision.tracking.thresholds import Thresholds
from vision.windows import warm_windows

FINEST = 1 / 32  # of the frame's longer side; smaller dice are searched for as if of this size
UNKNOWN_SIZES = (1 / 24, 1 / 7)  # likewise, while the dice's size is not known
MOST_ENLARGED = 1.5  # times the frame's own resolution
ROOM = 1.6  # times the margin that a search of a photo leaves, since a place may be a die's corner
SAME_DIE = 0.6  # of the smaller of two boxes, which they share if they are of one die
NEIGHBOUR = 0.7  # of a box's area, from which another may be of the next die in a row
PIP = 0.2  # of a box's area, below which another box inside it is of something else


def are_one_die(a: Box, b: Box) -> bool:
    if not overlap(a, b):
        return False
    smaller, larger = sorted((area(a), area(b)))
    if smaller > NEIGHBOUR * larger and offset(a, b) > BEHIND:
        return False
    return smaller > PIP * larger and shared_area(a, b) > SAME_DIE * smaller


def _distinct(found: Sequence[Found]) -> list[Found]:
    """Returns the likeliest candidate of each die, likeliest first."""
    kept: list[Found] = []
    for one in sorted(found, key=lambda one: -one.score):
        if not any(are_one_die(one.box, other.box) for other in kept):
            kept.append(one)
    return kept


def dice_at(
    network: Network,
    frame: Pixels,
    places: Mask,
    side: float | None,
    limits: Thresholds,
    careful: bool = False,
) -> list[Found]:
    """Returns the candidates that touch the places in a thumbnail.

    Dice span `side` pixels of the frame, if that is known. A `careful` search is finer, and parts
    dice that share one peak of the detector's heat.
    """
    pixels = limits.careful_pixels if careful else limits.die_pixels
    if not places.any():
        return []
    height, width = frame.shape[:2]
    longest, cell, found = max(width, height), width / places.shape[1], []
    for size in [max(side, FINEST * longest)] if side else [s * longest for s in UNKNOWN_SIZES]:
        scale = min(pixels / size, MOST_ENLARGED)
        for x, y, right, bottom in warm_windows(places, cell, ROOM * size, scale, (width, height)):
            for box, score in search(network, frame[y:bottom, x:right], scale, careful):
                box = box[0] + x, box[1] + y, box[2] + x, box[3] + y
                if score > limits.faint and under(places, frame, box).any():
                    found.append(Found(box, score))
    return _distinct(found)
