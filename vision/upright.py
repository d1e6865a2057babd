"""Cuts views of a die's face for the numeral network, which knows upright numerals only.

The face is shown as if seen squarely, and is spun about the vertical in even steps, so that its
numeral stands upright in one of the views. Points and directions in a picture are complex numbers
here: x to the right, plus y downwards.
"""

from cmath import rect
from math import pi, sqrt
from typing import NamedTuple

import cv2
import numpy as np

from vision.crops import Pixels

VIEW = 32  # px along a view's side
SPANS = {"d4": 0.6, "d6": 0.95, "d8": 0.66, "d10": 0.63, "d100": 0.63, "d12": 0.66, "d20": 0.48}
"""A view's side, in multiples of the longer side of the die's box."""

SPINS, D4_SPINS = 8, 16  # views of a top face, and of a d4's side, which a wrong spin also shears
STEEPEST = 0.85  # the largest tilt that is undone
GRAZING = 0.2  # the foreshortening from which a d4's side cannot be read


class TopFace(NamedTuple):
    """Where a die's result is in a picture, in pixels."""

    kind: str
    side: float  # the longer one of the die's box
    place: complex  # of the numeral
    tilt: complex  # of the top face, or for a d4 of the table: see vision.tilt


class FaceFrame(NamedTuple):
    """A view's centre in the picture, and the steps across it to the right and upwards."""

    centre: complex
    right: complex
    up: complex


def spin_of(head: complex, tilt: complex) -> complex:
    """Returns the level direction that looks like `head` in the picture."""
    cosine = sqrt(max(1 - abs(tilt) ** 2, 0.01))
    way = head + tilt * (head * tilt.conjugate()).real / (cosine + cosine**2)
    return way / abs(way)


def frame(face: TopFace, spin: complex) -> FaceFrame | None:
    """Returns the view in which a numeral is upright if its head points along `spin`.

    That is a level direction of length 1. There is no view of a d4's side that faces away.
    """
    tilt = face.tilt / max(1.0, abs(face.tilt) / STEEPEST)
    shortening = tilt / (1 + sqrt(1 - abs(tilt) ** 2))
    right, up = (way - shortening * (way * tilt.conjugate()).real for way in (spin * 1j, spin))
    if face.kind == "d4":  # its side runs 1 along the table for every root of 8 that it climbs
        up = (up + sqrt(8) * tilt) / 3
        if (right * up.conjugate()).imag < GRAZING:
            return None
    span = SPANS[face.kind] * face.side
    return FaceFrame(face.place, right * span, up * span)


def view(image: Pixels, where: FaceFrame) -> Pixels:
    """Returns what a frame shows of a picture."""
    centre, right, up = where.centre - (0.5 + 0.5j), where.right, where.up
    scale = VIEW / (right * up.conjugate()).imag
    rows = [
        (x, y, (VIEW - 1) / 2 - x * centre.real - y * centre.imag)
        for x, y in ((-way.imag * scale, way.real * scale) for way in (up, right))
    ]
    return cv2.warpAffine(
        image, np.array(rows), (VIEW, VIEW), flags=cv2.INTER_CUBIC, borderValue=(128, 128, 128)
    )


def views(image: Pixels, face: TopFace, first: complex = 1) -> list[Pixels]:
    """Returns a face at each spin, starting from the direction `first`."""
    count = D4_SPINS if face.kind == "d4" else SPINS
    frames = (frame(face, first * rect(1, 2 * pi * n / count)) for n in range(count))
    return [view(image, where) for where in frames if where]
