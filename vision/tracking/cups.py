"""Tells a dice cup from a hand, by what was over the dice just before they showed."""

from collections.abc import Sequence
from math import ceil, inf
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.tracking.foreground import EDGE, regions
from vision.tracking.masks import dilated
from vision.tracking.patches import Spot
from vision.tracking.replay import Replay

RADII = (1.4, 4.2)  # of a cup, in sides of a die
ROUND = ((inf, 0.48), (0.48, 0.46), (0.36, 0.0))
"""The share of a circle that a cup must show, if it was not shaken and if it was, by whether it
left no new face, one, or more. A cup nearly always shows over 0.48, and a hand under 0.42.
"""
HIDDEN = 0.15  # seconds for which a cup hides a lone die, at the least
SHAKES = 3  # turns of direction, each within SWING seconds of the last
SWING = 0.3
_SQUASHES = (1.0, 0.9, 0.8, 0.7)  # of a circle that is seen at a slant
_SECTORS = 48


def _edges(replay: Replay, index: int, around: Spot) -> tuple[NDArray[Any], NDArray[Any]]:
    """Returns the places and the gradients of the edges that covers show around a spot."""
    window = around.window(2 * RADII[1])
    colours = replay.moments[index].picture.colours[window]
    covered = dilated(replay.foreground(index).covered[window], 5)
    slopes = np.stack([cv2.Sobel(colours, cv2.CV_16S, *way) for way in ((1, 0), (0, 1))], -1)
    rows, columns = np.nonzero(
        cv2.Canny(slopes[..., 0], slopes[..., 1], 20, 40, None, True) & covered
    )
    found = slopes[rows, columns].astype(np.float32)
    strongest = found[np.arange(len(found)), (found**2).sum(axis=2).argmax(axis=1)]
    return np.c_[columns, rows] + (
        window[1].start - around.x,
        window[0].start - around.y,
    ), strongest


def _arc(places: NDArray[Any], normals: NDArray[Any], centre: NDArray[Any]) -> NDArray[Any]:
    """Returns, for each radius, the share of the circle about a centre along which an edge runs."""
    x, y = (places - centre).astype(np.float32).T
    lengths = np.sqrt(x * x + y * y)
    along = np.abs(x * normals[:, 0] + y * normals[:, 1]) > 0.975 * lengths
    sectors = ((np.arctan2(y[along], x[along]) / (2 * np.pi) + 1) * _SECTORS).astype(int) % _SECTORS
    seen = np.zeros((int(lengths.max()) + 1, _SECTORS), np.uint8)
    seen[lengths[along].astype(int), sectors] = 1
    seen = np.tile(cv2.dilate(seen, np.ones((3, 1), np.uint8)), 3)
    unbroken = cv2.morphologyEx(seen, cv2.MORPH_OPEN, np.ones((1, 5), np.uint8))
    return np.asarray(unbroken[:, _SECTORS:-_SECTORS].mean(axis=1))


def roundness(replay: Replay, index: int, around: Spot) -> float:
    """Returns the largest share of a cup-sized circle that a cover's edges trace near a spot."""
    places, slopes = _edges(replay, index, around)
    low, high = (round(radius * around.side) for radius in RADII)
    radii = np.arange(low, high, 2)
    best, cells = 0.0, high + 1
    for squash in _SQUASHES if len(places) else ():
        points, normals = places / (1, squash), slopes * (1, squash)
        normals /= np.hypot(*normals.T)[:, None]
        # Each edge votes for the centres along its normal, in cells of two pixels.
        centres = points + np.r_[radii, -radii][:, None, None] * normals
        x, y = ((centres.reshape(-1, 2) + high) / 2).round().astype(int).T
        inside = (x >= 0) & (x < cells) & (y >= 0) & (y < cells)
        votes = np.bincount(y[inside] * cells + x[inside], minlength=cells**2).astype(np.float32)
        smooth = cv2.GaussianBlur(votes.reshape(cells, cells), (3, 3), 0)
        peaks = (smooth * (smooth >= cv2.dilate(smooth, np.ones((3, 3), np.uint8)))).ravel()
        for cell in {*np.argpartition(-smooth.ravel(), 3)[:3], *np.argpartition(-peaks, 6)[:6]}:
            centre = np.array([cell % cells, cell // cells]) * 2 - high
            best = max(best, float(_arc(points, normals, centre)[low:high].max(initial=0)))
    return best


def _has_no_arm(replay: Replay, index: int, around: Spot) -> bool:
    faint, edge = replay.masks(index)[1], EDGE + ceil(replay.moments[index].shift)
    return any(
        part.is_cover and part.compact and not part.at_edge and around.share(part.mask, 0.5) > 0.9
        for part in regions(faint, around.side, edge)
    )


def is_shaken(replay: Replay, index: int, around: Spot) -> bool:
    """Returns whether what was over a spot went quickly to and fro before this moment."""
    path = []
    for at in replay.span(index, 2.0):
        moments = cv2.moments(replay.foreground(at).covered[around.window(RADII[1])], True)
        if moments["m00"] > 6 * around.side**2:
            middle = np.array([moments["m10"], moments["m01"]]) / moments["m00"]
            path.append((replay.moments[at].time, middle / around.side))
    turns, turned_at, heading = 0, -np.inf, np.zeros(2)
    corner = path[0][1] if path else heading
    for time, place in path:
        if np.hypot(*(step := place - corner)) > 0.3:
            if step @ heading < 0:
                turns, turned_at = turns + 1 if time - turned_at <= SWING else 1, time
            if turns >= SHAKES:
                return True
            corner, heading = place, step
    return False


def middle_of(spots: Sequence[Spot]) -> Spot:
    return Spot(*np.mean(spots, axis=0).tolist())


def under_cup(replay: Replay, spots: Sequence[Spot], index: int, new_faces: int) -> bool:
    """Returns whether a cup has thrown these dice, the first of which showed at this moment.

    A hand turns or sets down one die at a time, and brings no new face when it pushes several.
    """
    around = middle_of(spots)
    if any(around.distance(spot) > RADII[1] for spot in spots):
        return False
    hidden = [
        at
        for at in replay.span(index, 0.6)[:-1]
        if all(spot.share(replay.masks(at)[1], 0.5) > 0.4 for spot in spots)
        and around.share(replay.foreground(at).covered, 1.5)
    ]
    if not hidden:
        return False
    if new_faces < 2 and replay.moments[index].time - replay.moments[hidden[0]].time < HIDDEN:
        return False  # curled fingers that set a die down can be round for a moment
    least = ROUND[min(new_faces, 2)][is_shaken(replay, index, around)]
    if least == inf:
        return False
    samples = sorted({hidden[(len(hidden) - 1) * third // 3] for third in range(4)})
    if sum(_has_no_arm(replay, at, around) for at in samples) > len(samples) / 2:
        return True
    return bool(np.median([roundness(replay, at, around) for at in samples]) >= least)
