"""Finds where the dice are, whatever their kind."""

from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.crops import Pixels, shrink
from vision.runtime import Network

STRIDE = 8
SMALLEST, LARGEST = 13, 120
"""The widths of die, in pixels of the network's input, that the detector is trained to find."""

SIZES = (640, 192)
"""Long sides at which a picture is searched: the second finds dice too large for the first."""

CROWDED = 26  # px of the first search; a smaller die gets a closer one
THRESHOLD = 0.2
MOST_DICE = 100

Box = tuple[float, float, float, float]


class Found(NamedTuple):
    box: Box
    score: float


def centre_pixels(images: Pixels) -> NDArray[np.float32]:
    """A batch of pictures as the detector takes it."""
    batch = images.astype(np.float32)
    batch -= 128
    batch *= 1 / 64
    return batch.transpose(0, 3, 1, 2)


def area(box: Box) -> float:
    return max(0.0, box[2] - box[0]) * max(0.0, box[3] - box[1])


def shared_area(a: Box, b: Box) -> float:
    return area((max(a[0], b[0]), max(a[1], b[1]), min(a[2], b[2]), min(a[3], b[3])))


def overlap(a: Box, b: Box) -> float:
    """Intersection over union."""
    shared = shared_area(a, b)
    return shared / (area(a) + area(b) - shared + 1e-9)


def _search(network: Network, small: Pixels, scale: float, threshold: float) -> list[Found]:
    height, width = small.shape[:2]
    padded = cv2.copyMakeBorder(
        small, 0, -height % 32, 0, -width % 32, cv2.BORDER_CONSTANT, value=(128, 128, 128)
    )
    planes = network.run(centre_pixels(padded[None]))[0][0]
    heat = 1 / (1 + np.exp(-planes[0].clip(-30, 30)))
    peaks = (heat > threshold) & (heat >= cv2.dilate(heat, np.ones((3, 3), np.uint8)))
    found = []
    for row, column in zip(*np.nonzero(peaks), strict=True):
        middle = (planes[1:3, row, column] + (column + 0.5, row + 0.5)) * STRIDE
        half = np.exp(planes[3:5, row, column].clip(-1, 4)) * STRIDE / 2
        if 0 <= middle[0] < width and 0 <= middle[1] < height:
            left, top, right, bottom = (np.r_[middle - half, middle + half] / scale).tolist()
            found.append(Found((left, top, right, bottom), float(heat[row, column])))
    return found


def _closer(
    network: Network, image: Pixels, found: list[Found], size: int, threshold: float
) -> list[Found]:
    """Small dice that crowd together are told apart better when their part is searched enlarged."""
    boxes = np.array([candidate.box for candidate in found if candidate.score > 0.5]).reshape(-1, 4)
    side = float(np.median((boxes[:, 2:] - boxes[:, :2]).max(axis=1))) if len(boxes) else np.inf
    if side * size / max(image.shape[:2]) > CROWDED:
        return found
    low = (boxes[:, :2].min(axis=0) - 4 * side).clip(0).astype(int)
    high = np.minimum(boxes[:, 2:].max(axis=0) + 4 * side, image.shape[1::-1]).astype(int)
    scale = min(1.5 * CROWDED / side, 1.4 * size / (high - low).max())
    part = shrink(
        image[low[1] : high[1], low[0] : high[0]],
        *((high - low) * scale).round().clip(1).astype(int),
    )
    closer = [
        Found(tuple((f.box + np.tile(low, 2)).tolist()), f.score)
        for f in _search(network, part, scale, threshold)
        if max(f.box[2] - f.box[0], f.box[3] - f.box[1]) > 0.55 * side
    ]
    window = (*low.tolist(), *high.tolist())
    return closer + [f for f in found if shared_area(f.box, window) < 0.5 * area(f.box)]


def detect(
    network: Network, image: Pixels, sizes: tuple[int, ...] = SIZES, threshold: float = THRESHOLD
) -> list[Found]:
    """Candidates, likeliest first. The reader network throws out those that are not dice."""
    height, width = image.shape[:2]
    found: list[Found] = []
    small = image
    for size in sizes:
        scale = min(size / max(width, height), 1.5)
        small = shrink(small, max(1, round(width * scale)), max(1, round(height * scale)))
        for candidate in _search(network, small, scale, threshold):
            left, top, right, bottom = candidate.box
            at_first_size = max(right - left, bottom - top) * sizes[0] / max(width, height)
            if size == sizes[0]:  # its boxes of very large dice are poor: let the next size win
                weight = 0.6 if at_first_size > LARGEST * 0.95 else 1.0
                if at_first_size >= SMALLEST:
                    found.append(Found(candidate.box, candidate.score * weight))
            elif at_first_size > LARGEST * 0.7:
                found.append(candidate)
    found = _closer(network, image, found, sizes[0], threshold) if len(sizes) > 1 else found
    kept: list[Found] = []
    for candidate in sorted(found, key=lambda f: -f.score)[: 3 * MOST_DICE]:
        if all(overlap(candidate.box, other.box) < 0.45 for other in kept):
            kept.append(candidate)
    return kept[:MOST_DICE]
