"""Stands in for cv2.aruco, as far as the action card uses it."""

from dataclasses import dataclass
from types import SimpleNamespace

import numpy as np

from .bridge import OUTPUT, Array, call

CORNER_REFINE_CONTOUR = 2
DetectorParameters = SimpleNamespace  # those that are not set keep OpenCV's defaults


@dataclass
class Dictionary:
    codes: Array
    side: int
    most_corrected: int

    @staticmethod
    def getByteListFromBits(bits: Array) -> Array:
        """Returns a marker's bits at each of its four turns. They must fill whole bytes."""
        turns = [np.packbits(np.rot90(bits, turn) != 0) for turn in range(4)]
        return np.reshape(turns, (1, bits.size // 8, 4))


@dataclass
class ArucoDetector:
    dictionary: Dictionary
    options: DetectorParameters

    def detectMarkers(self, image: Array) -> tuple[tuple[Array, ...], Array | None, tuple[()]]:
        known = vars(self.dictionary).values()
        corners, ids = call("detectMarkers", image, *known, vars(self.options), OUTPUT, OUTPUT)
        return tuple(corners.reshape(-1, 1, 4, 2)), ids if len(ids) else None, ()
