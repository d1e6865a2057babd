"""Stands in for cv2.aruco, as far as the action card uses it."""

from dataclasses import dataclass
from types import SimpleNamespace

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
        return call("markerCodes", bits)[0]


@dataclass
class ArucoDetector:
    dictionary: Dictionary
    options: DetectorParameters

    def detectMarkers(self, image: Array) -> tuple[tuple[Array, ...], Array | None, tuple[()]]:
        known = vars(self.dictionary).values()
        corners, ids = call("detectMarkers", image, *known, vars(self.options), OUTPUT, OUTPUT)
        return tuple(corners.reshape(-1, 1, 4, 2)), ids if len(ids) else None, ()
