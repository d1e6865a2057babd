"""Finds the action card in one picture, by its ArUco markers."""

from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from calibration.card import layout
from calibration.card.layout import Paper
from vision.crops import Pixels, shrink
from vision.reading import Die
from vision.settled import WHOLE, Area

Points = NDArray[Any]

MARKERS = len(layout.MARKER_CODES)
SEARCH_SIDES = (640, 1280)
"""Long sides at which a picture is searched. The second is for a small card."""

FEWEST_MARKERS = 3  # two place the far side of the page too badly
ALIKE = 0.7  # the least correlation of a marker with the place where it should be
_CELL = 5  # pixels for each of a marker's cells, when it is compared with the picture


@dataclass(frozen=True, eq=False)
class Card:
    """Where the action card lies in a picture."""

    paper: Paper
    to_picture: NDArray[Any]  # the homography from fractions of the page to pixels

    def project(self, points: Points) -> Points:
        """Returns the pixels at which points of the page are seen."""
        return cv2.perspectiveTransform(points.reshape(-1, 1, 2), self.to_picture).reshape(-1, 2)

    @property
    def corners(self) -> tuple[tuple[float, float], ...]:
        """Returns the page's corners, from its top left by way of its top right."""
        return tuple((x, y) for x, y in self.project(layout.corners_of(WHOLE)).tolist())

    def area_in(self, frame: Pixels) -> Area:
        """Returns the part of the frame that holds the card, and any die that stands on its edge."""
        around = self.project(layout.corners_of((-0.04, -0.06, 1.04, 1.06))) / frame.shape[1::-1]
        left, top, right, bottom = np.r_[around.min(axis=0), around.max(axis=0)].clip(0, 1).tolist()
        return left, top, right, bottom

    def zone_of(self, die: Die) -> str | None:
        """Returns the zone that a die stands on, or None if it is off the card.

        Seen at an angle, its foot is as far below the middle of its box as its top face is above.
        """
        x, y = die.centre
        across, down, scale = np.linalg.solve(self.to_picture, (x, y + die.rise * die.side, 1))
        return layout.zone_at(across / scale, down / scale)


class _Marker(NamedTuple):
    number: int
    corners: Points


@cache
def _detector() -> cv2.aruco.ArucoDetector:
    """Returns a detector that knows the markers, and after them their mirror images."""
    cells = [layout.marker_cells(marker) for marker in range(MARKERS)]
    cells += [np.fliplr(grid).copy() for grid in cells]
    codes = np.concatenate([cv2.aruco.Dictionary.getByteListFromBits(grid) for grid in cells])
    options = cv2.aruco.DetectorParameters()
    options.adaptiveThreshWinSizeMin = 13
    options.adaptiveThreshWinSizeMax = 33
    options.adaptiveThreshWinSizeStep = 20
    options.polygonalApproxAccuracyRate = 0.06
    options.perspectiveRemovePixelPerCell = 6
    options.perspectiveRemoveIgnoredMarginPerCell = 0.25
    options.errorCorrectionRate = 1.0
    options.minDistanceToBorder = 1
    options.minMarkerPerimeterRate, options.minCornerDistanceRate = 0.04, 0.08
    options.cornerRefinementMethod = cv2.aruco.CORNER_REFINE_CONTOUR
    return cv2.aruco.ArucoDetector(cv2.aruco.Dictionary(codes, 4, 1), options)


def _markers(grey: Pixels, side: int) -> list[_Marker]:
    scale = side / max(grey.shape)
    width, height = (max(1, round(length * scale)) for length in grey.shape[::-1])
    if scale > 1:
        resized = cv2.resize(grey, (width, height), interpolation=cv2.INTER_CUBIC)
    else:
        resized = shrink(grey, width, height)
    quads, numbers, _ = _detector().detectMarkers(resized)
    found = []
    for quad, number in zip(quads, () if numbers is None else numbers.ravel(), strict=True):
        corners = (quad.reshape(4, 2) + 0.5) / scale - 0.5
        found.append(
            _Marker(int(number) % MARKERS, corners[[1, 0, 3, 2]] if number >= MARKERS else corners)
        )
    return found


def _fit(markers: list[_Marker], paper: Paper) -> tuple[float, Card] | None:
    """Returns the card that most markers agree with, and its mean error in pixels."""
    seen = np.concatenate([marker.corners for marker in markers])
    printed = np.concatenate(
        [layout.corners_of(layout.marker_area(paper, marker.number)) for marker in markers]
    )
    leeway = float(np.median([cv2.arcLength(marker.corners, True) for marker in markers])) / 24
    homography, _ = cv2.findHomography(printed, seen, cv2.RANSAC, leeway)
    if homography is None:
        return None
    card = Card(paper, homography)
    errors = np.hypot(*(card.project(printed) - seen).T)
    if (errors < leeway).sum() < 4 * FEWEST_MARKERS - 1:
        return None
    return float(errors.clip(max=leeway).mean()), card


def find_card(frame: Pixels) -> Card | None:
    """Returns the card, if enough of its markers can be seen."""
    grey = cv2.cvtColor(frame, cv2.COLOR_RGB2GRAY)
    markers: dict[int, _Marker] = {}
    for side in SEARCH_SIDES:
        markers |= {marker.number: marker for marker in _markers(grey, side)}
        if len(markers) >= MARKERS - 1:
            break
    if len(markers) < FEWEST_MARKERS:
        return None
    fits = [fit for paper in Paper if (fit := _fit(list(markers.values()), paper))]
    return min(fits, key=lambda fit: fit[0])[1] if fits else None


def markers_in_place(frame: Pixels, card: Card) -> list[Points]:
    """Returns the corners of each marker that is still where it was, far sooner than a search."""
    side, found = 6 * _CELL, []
    square = layout.corners_of((-0.5, -0.5, side - 0.5, side - 0.5))
    for marker in range(MARKERS):
        quad = card.project(layout.corners_of(layout.marker_area(card.paper, marker)))
        seen = cv2.warpPerspective(frame, cv2.getPerspectiveTransform(quad, square), (side, side))
        printed = np.pad(layout.marker_cells(marker), 1).repeat(_CELL, 0).repeat(_CELL, 1)
        grey = cv2.cvtColor(seen, cv2.COLOR_RGB2GRAY)
        if cv2.matchTemplate(grey, printed, cv2.TM_CCOEFF_NORMED)[0, 0] > ALIKE:
            found.append(quad)
    return found
