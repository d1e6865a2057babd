"""What changed in the picture, once the camera's own shake and exposure are taken out.

Everything here works on small copies of the frames, and no network runs.
"""

from functools import cached_property
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.crops import Pixels, shrink

SIZE = 320
CONTRAST = 20  # levels by which a pixel must differ to have changed
FEWEST = 8  # changed pixels that are more than noise

Mask = NDArray[Any]
_NEAR = np.ones((3, 3), np.uint8)


def thumbnail(frame: Pixels) -> Pixels:
    scale = SIZE / max(frame.shape[:2])
    width, height = (max(8, round(side * scale)) for side in frame.shape[1::-1])
    return cv2.GaussianBlur(shrink(frame, width, height), (3, 3), 0)


def _levelled(image: Pixels) -> Pixels:
    """In grey, at one brightness whatever the exposure: optical flow assumes that."""
    grey = cv2.cvtColor(image, cv2.COLOR_RGB2GRAY)
    return cv2.convertScaleAbs(grey, alpha=100 / (float(np.median(grey[::4, ::4])) + 1))


class Still:
    """A frame that later ones are compared with. A shift of one pixel is no change."""

    def __init__(self, image: Pixels) -> None:
        self.image = image
        contrast = float(np.clip(np.percentile(image[::4, ::4], 99) / 8, 10, CONTRAST))
        self._low = cv2.subtract(cv2.erode(image, _NEAR), np.full_like(image, contrast))
        self._high = cv2.add(cv2.dilate(image, _NEAR), np.full_like(image, contrast))

    @cached_property
    def landmarks(self) -> tuple[Pixels, NDArray[Any] | None]:
        """The frame in grey, and the corners in it that can be followed."""
        grey = _levelled(self.image)
        return grey, cv2.goodFeaturesToTrack(grey, 80, 0.004, 7)

    def _outside(self, image: Pixels) -> Mask:
        return cv2.bitwise_not(cv2.inRange(image, self._low, self._high))

    def changes(self, image: Pixels) -> Mask:
        """255 where `image` differs, other than by exposure and white balance."""
        changed = self._outside(image)
        if cv2.countNonZero(changed) > changed.size / 50:
            ratios = (self.image[::6, ::6] + np.float32(8)) / (image[::6, ::6] + np.float32(8))
            gain = np.median(ratios.reshape(-1, 3), axis=0)
            changed = min(
                changed, self._outside(cv2.transform(image, np.diag(gain))), key=cv2.countNonZero
            )
        return changed


class Steadier:
    """Warps each frame back onto a key frame, so that a hand-held camera looks fixed."""

    def __init__(self, key: Pixels) -> None:
        self.key = Still(key)
        self.matrix: NDArray[Any] = np.eye(2, 3)  # from the key frame to the latest one

    def steady(self, image: Pixels, recent: Still) -> Pixels:
        """Keeps the last warp, unless a new one explains the frame clearly better.

        `recent` is a steadied frame. On a plain table its dice are all there is to follow, so it is
        trusted only when its warp leaves nothing moving.
        """
        held = self._warp(image, self.matrix)
        if cv2.countNonZero(recent.changes(held)) < FEWEST:
            return held
        wrong = cv2.countNonZero(self.key.changes(held))
        for still, most in ((recent, FEWEST), (self.key, wrong - FEWEST / 2)):
            if (matrix := self._track(still, image)) is not None:
                tracked = self._warp(image, matrix)
                if cv2.countNonZero(still.changes(tracked)) < most:
                    self.matrix = matrix
                    return tracked
        return held

    def _warp(self, image: Pixels, matrix: NDArray[Any]) -> Pixels:
        """What has slid out of view is filled in from the key frame."""
        if np.array_equal(matrix, np.eye(2, 3)):
            return image
        flags, size = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP, (image.shape[1], image.shape[0])
        now, then = (np.median(i[::8, ::8], axis=(0, 1)) + 1 for i in (image, self.key.image))
        filler = cv2.transform(self.key.image, np.diag(now / then))
        return cv2.warpAffine(image, matrix, size, filler, flags, cv2.BORDER_TRANSPARENT)

    def _track(self, still: Still, image: Pixels) -> NDArray[Any] | None:
        grey, corners = still.landmarks
        if corners is None or len(corners) < 3:
            return None
        guess = cv2.transform(corners, self.matrix)
        moved, found, _ = cv2.calcOpticalFlowPyrLK(
            grey, _levelled(image), corners, guess,
            winSize=(13, 13), maxLevel=3, flags=cv2.OPTFLOW_USE_INITIAL_FLOW,
        )  # fmt: skip
        kept = found.ravel() == 1
        if kept.sum() < 3:
            return None
        matrix, agreeing = cv2.estimateAffinePartial2D(
            corners[kept], moved[kept], ransacReprojThreshold=1.0, maxIters=200
        )
        if matrix is None or agreeing.sum() < max(3, 0.12 * len(corners)):
            return None
        jump = np.abs(cv2.transform(corners, matrix) - guess).max()
        return np.asarray(matrix) if jump < SIZE / 10 else None


def _edge_strength(image: Pixels, where: Mask) -> float:
    gradient = cv2.morphologyEx(image, cv2.MORPH_GRADIENT, _NEAR).max(axis=2)
    return float(gradient[where].mean()) if where.any() else 0.0


def arms(background: Still, image: Pixels, dice: Mask, die_side: float) -> Mask:
    """Large things that reach in from the picture's edge, and are not in the background.

    A changed patch is something that came, rather than went, if its outline is sharper now.
    """
    changed: Mask = cv2.subtract(background.changes(image), dice)
    changed = cv2.morphologyEx(changed, cv2.MORPH_CLOSE, np.ones((5, 5), np.uint8))
    changed = cv2.morphologyEx(changed, cv2.MORPH_OPEN, _NEAR)
    count, labels, stats, _ = cv2.connectedComponentsWithStats(changed)
    found, (height, width) = np.zeros_like(changed), changed.shape
    for label in range(1, count):
        x, y, wide, tall, pixels = stats[label]
        at_edge = min(x, y, width - x - wide, height - y - tall) < 6
        if at_edge and min(1.5 * die_side**2, changed.size / 25) < pixels < 0.9 * changed.size:
            patch = (labels == label).astype(np.uint8) * 255
            rim = cv2.morphologyEx(patch, cv2.MORPH_GRADIENT, _NEAR)
            outline = cv2.subtract(rim, cv2.dilate(dice, _NEAR, iterations=2)) > 0
            if _edge_strength(image, outline) > _edge_strength(background.image, outline) + 3:
                found[labels == label] = 255
    return found


def looks_like_skin(background: Pixels, image: Pixels, where: Mask) -> bool:
    """Reddish, and of another hue than the table was: a shadow on wood is only darker."""
    now, before = (picture[where > 0].astype(np.float32) + 4 for picture in (image, background))
    red, green, blue = now.T
    hues = [colours / colours.sum(axis=1, keepdims=True) for colours in (now, before)]
    other = (np.abs(hues[0] - hues[1]).sum(axis=1) > 0.05) | (now.sum(axis=1) > before.sum(axis=1))
    return bool(
        ((red > green * 1.08) & (red < green * 2) & (green > blue * 0.85) & other).mean() > 0.5
    )
