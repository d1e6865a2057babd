"""Takes the camera's own movement out of the picture: a bump, or the shake of a hand-held phone."""

from functools import cached_property
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.crops import Pixels
from vision.tracking.difference import FEWEST, Thumbnail, movement
from vision.tracking.masks import Mask, count

Matrix = NDArray[Any]
"""An affine map, as two rows of three."""

UNMOVED: Matrix = np.eye(2, 3)
_SLIGHT = 0.4  # px of a thumbnail by which the camera may move unnoticed


def _relief(picture: Thumbnail) -> Pixels:
    """Returns the picture's detail without its lighting, since optical flow assumes one light."""
    return cv2.convertScaleAbs(picture.log - cv2.blur(picture.log, (25, 25)) + 0.8, alpha=160)


class _Landmarks:
    """The corners of a picture that can be followed."""

    def __init__(self, picture: Thumbnail, where: Mask | None = None) -> None:
        self.relief = _relief(picture)
        corners = cv2.goodFeaturesToTrack(self.relief, 70, 0.002, 10, mask=where, blockSize=5)
        self.corners = np.zeros((0, 1, 2), np.float32) if corners is None else corners
        height, width = self.relief.shape
        x, y = self.corners.astype(int).T[:, 0, :, None, None]
        rows, columns = np.ogrid[-3:4, -3:4]
        around = (y + rows).clip(0, height - 1) * width + (x + columns).clip(0, width - 1)
        self._around = around.reshape(-1, 49)
        self._patches = self._patches_of(picture)

    def _patches_of(self, picture: Thumbnail) -> NDArray[Any]:
        patches = picture.log.take(self._around)
        patches -= patches.mean(axis=1, keepdims=True)
        return np.asarray(patches / (np.linalg.norm(patches, axis=1, keepdims=True) + 1e-6))

    def are_in_place(self, picture: Thumbnail) -> bool:
        """Returns whether so many corners are exactly where they were that the camera is too."""
        alike = (self._patches * self._patches_of(picture)).sum(axis=1) > 0.95
        return int(alike.sum()) >= max(3, 0.35 * len(alike))


class Steadier:
    """Warps each thumbnail back onto a key frame, so that the camera looks fixed."""

    def __init__(self, key: Thumbnail, table: Mask | None = None) -> None:
        """`table` is where the key frame shows no hand, which would be a bad thing to follow."""
        self.matrix = UNMOVED
        """The map from the key frame to the latest one."""
        self._key, self._table = key, table
        self._failures = 0  # attempts on end in which no warp explained the movement

    @cached_property
    def _landmarks(self) -> _Landmarks:
        return _Landmarks(self._key, self._table)

    @property
    def shift(self) -> float:
        """Returns by how many pixels the warp moves a corner of the picture, at most."""
        height, width = self._key.grey.shape
        corners = np.array([[0, width, 0, width], [0, 0, height, height], [1, 1, 1, 1]])
        return float(np.abs(self.matrix @ corners - corners[:2]).max())

    def steady(self, raw: Thumbnail, recent: Thumbnail, watched: Mask) -> tuple[Thumbnail, Mask]:
        """Returns the steadied picture, and where in `watched` it has moved since `recent`.

        The last warp is kept unless a new one explains the picture better. On a plain table the
        dice in `recent` are all there is to follow, so they are trusted only if nothing else moves.
        """
        held = self._warp(raw, self.matrix)
        moved = movement(recent, held) & watched
        if count(moved) < FEWEST:
            self._failures = 0
            return held, moved
        self._failures += 1
        # While a hand moves over a plain table every attempt fails, so most are left out.
        if self._landmarks.are_in_place(held) or (self._failures > 4 and self._failures % 3):
            return held, moved
        relief = _relief(raw)
        for reference in (self._key, recent):
            landmarks = (
                self._landmarks if reference is self._key else _Landmarks(recent, self._table)
            )
            matrix = self._follow(landmarks, relief)
            if matrix is self.matrix:
                break
            if matrix is None:
                continue
            warped = self._warp(raw, matrix)
            left = movement(recent, warped) & watched
            if count(left) < FEWEST or (
                reference is self._key and self._misfit(warped) < 0.9 * self._misfit(held)
            ):
                self.matrix, self._failures = matrix, 0
                return warped, left
        return held, moved

    def _misfit(self, picture: Thumbnail) -> float:
        """Returns how badly the key frame's detail is matched. A hand adds to every warp alike."""
        detail = np.abs(self._key.texture)
        return float(
            cv2.min(np.abs(picture.texture - self._key.texture), detail * detail * 20).sum()
        )

    def _warp(self, raw: Thumbnail, matrix: Matrix) -> Thumbnail:
        """Returns the picture in the key's place. What has slid out of view is filled in."""
        if matrix is UNMOVED:
            return raw
        flags, size = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP, raw.grey.shape[::-1]
        filler = self._key.lit_like(raw)
        return Thumbnail(
            cv2.warpAffine(raw.colours, matrix, size, filler, flags, cv2.BORDER_TRANSPARENT)
        )

    def _follow(self, reference: _Landmarks, relief: Pixels) -> Matrix | None:
        """Returns the map that most of the reference's corners agree on, if there is one."""
        start, corners = reference.relief, reference.corners
        if len(corners) < 3:
            return None
        guess = cv2.transform(corners, self.matrix)
        matrix = self._fit(start, relief, corners, guess, 2)
        if matrix is None:  # a hard knock, which the flow alone cannot reach
            shift, _ = cv2.phaseCorrelate(
                *(cv2.pyrDown(one).astype(np.float32) for one in (start, relief))
            )
            matrix = self._fit(start, relief, corners, corners + 2 * np.array(shift, np.float32), 3)
        if matrix is not None and np.abs(cv2.transform(corners, matrix) - guess).max() < _SLIGHT:
            return self.matrix
        return matrix

    @staticmethod
    def _fit(
        start: Pixels, end: Pixels, corners: NDArray[Any], guess: NDArray[Any], levels: int
    ) -> Matrix | None:
        moved, found, _ = cv2.calcOpticalFlowPyrLK(
            start, end, corners, guess.copy(), winSize=(13, 13), maxLevel=levels,
            criteria=(cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 10, 0.03),
            flags=cv2.OPTFLOW_USE_INITIAL_FLOW,
        )  # fmt: skip
        kept = found.ravel() == 1
        if kept.sum() < 3:
            return None
        matrix, agreeing = cv2.estimateAffinePartial2D(
            corners[kept], moved[kept], ransacReprojThreshold=0.7, maxIters=200
        )
        if matrix is None or agreeing.sum() < max(3, 0.15 * len(corners)):
            return None
        return np.asarray(matrix) if abs(np.hypot(*matrix[0, :2]) - 1) < 0.2 else None
