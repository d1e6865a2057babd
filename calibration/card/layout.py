"""Where everything lies on the action card. Printed cards rely on the markers and the boxes."""

from enum import StrEnum
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from vision.settled import Area


class Paper(StrEnum):
    A4 = "a4"
    LETTER = "letter"

    @property
    def size_mm(self) -> tuple[float, float]:
        """Returns the width and height of the page, which lies on its side."""
        return (297, 210) if self is Paper.A4 else (279.4, 215.9)


class ActionBox(NamedTuple):
    """A place to put a die, at the same fractions of the page on every paper."""

    move: str
    seat: int | None
    area: Area

    @property
    def zone(self) -> str:
        return f"{self.move} {self.seat}" if self.seat else self.move


ELSEWHERE = "card"
"""The zone of every part of the page that is not in a box."""

LEFT, RIGHT = 0.03, 0.97
_GAP = 0.008
_PITCH = (RIGHT - LEFT + _GAP) / 6


def _cell(column: int, top: float, bottom: float) -> Area:
    left = LEFT + column * _PITCH
    return round(left, 4), top, round(left + _PITCH - _GAP, 4), bottom


_MOVES = ("stash", "job", "documents", "password", "deal", "encrypt")
BOXES = (
    *(ActionBox(move, None, _cell(at, 0.215, 0.565)) for at, move in enumerate(_MOVES)),
    *(ActionBox("party", at + 1, _cell(at, 0.632, 0.785)) for at in range(6)),
)

MARKER_MM = 32.0
MARKER_CODES = (0x36CF, 0x19FA, 0x2EBA, 0x117D, 0x9F5D, 0x17E6)
"""The 4 by 4 cells of each ArUco marker, row by row, with 1 for white.

The white cells of each are joined, so that they do not look like pips. Any two differ in at least
five cells however they are turned or mirrored, and each differs from its own mirror image in four.
"""


def marker_cells(marker: int) -> NDArray[np.uint8]:
    """Returns a marker's cells without its black border."""
    return np.unpackbits(np.frombuffer(MARKER_CODES[marker].to_bytes(2), np.uint8)).reshape(4, 4)


def marker_area(paper: Paper, marker: int) -> Area:
    """Returns where a marker lies. There are three along the top, then three along the bottom."""
    wide, tall = (MARKER_MM / side for side in paper.size_mm)
    left = (LEFT, 0.5 - wide / 2, RIGHT - wide)[marker % 3]
    top = 0.04 if marker < 3 else 0.96 - tall
    return left, top, left + wide, top + tall


def corners_of(area: Area) -> NDArray[Any]:
    """Returns the four corners, clockwise from the top left."""
    left, top, right, bottom = area
    return np.array([[left, top], [right, top], [right, bottom], [left, bottom]], np.float32)


def zone_at(x: float, y: float) -> str | None:
    """Returns the zone at a point given in fractions of the page, or None off the page."""
    for box in BOXES:
        left, top, right, bottom = box.area
        if left <= x <= right and top <= y <= bottom:
            return box.zone
    return ELSEWHERE if 0 <= x <= 1 and 0 <= y <= 1 else None
