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

IDEAL = 44  # px that a die spans in the second search
FAINT = 0.08  # the least score that one search reports
CLEAR = 0.5  # when every candidate has this score, one search is enough
SECOND_SAY = 0.65  # the second search's share of a score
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


def side_of(box: Box) -> float:
    return max(box[2] - box[0], box[3] - box[1])


def _strongest(found: list[Found]) -> list[Found]:
    kept: list[Found] = []
    for candidate in sorted(found, key=lambda f: -f.score)[: 3 * MOST_DICE]:
        if all(overlap(candidate.box, other.box) < 0.45 for other in kept):
            kept.append(candidate)
    return kept[:MOST_DICE]


def survey(
    network: Network, image: Pixels, sizes: tuple[int, ...] = SIZES, threshold: float = FAINT
) -> list[Found]:
    """Candidates of any size anywhere in the picture, likeliest first."""
    height, width = image.shape[:2]
    found: list[Found] = []
    small = image
    for size in sizes:
        scale = min(size / max(width, height), 1.5)
        small = shrink(small, max(1, round(width * scale)), max(1, round(height * scale)))
        for candidate in _search(network, small, scale, threshold):
            at_first_size = side_of(candidate.box) * sizes[0] / max(width, height)
            if size == sizes[0]:  # its boxes of very large dice are poor: let the next size win
                weight = 0.6 if at_first_size > LARGEST * 0.95 else 1.0
                if at_first_size >= SMALLEST:
                    found.append(Found(candidate.box, candidate.score * weight))
            elif at_first_size > LARGEST * 0.7:
                found.append(candidate)
    return _strongest(found)


def _search_again(
    network: Network, image: Pixels, dice: list[Found], side: float, size: int
) -> tuple[list[Found], Box]:
    """Searches the part around some dice, mirrored and at the scale that suits them best."""
    boxes = np.array([die.box for die in dice])
    low = (boxes[:, :2].min(axis=0) - 4 * side).clip(0).astype(int)
    high = np.minimum(boxes[:, 2:].max(axis=0) + 4 * side, image.shape[1::-1]).astype(int)
    scale = min(IDEAL / side, 1.4 * size / (high - low).max())
    width, height = ((high - low) * scale).round().clip(1).astype(int)
    part = cv2.flip(shrink(image[low[1] : high[1], low[0] : high[0]], width, height), 1)
    left, top, right, bottom = np.r_[low, high].tolist()
    found = [
        Found((right - box[2], top + box[1], right - box[0], top + box[3]), score)
        for box, score in _search(network, part, scale, FAINT)
    ]
    return _strongest(found), (left, top, right, bottom)


def _combined(first: list[Found], second: list[Found]) -> list[Found]:
    """The mean of two searches. One that missed a candidate gives it half the faintest score."""
    pairs, unmatched = [], list(first)
    for one in second:
        match = max(unmatched, key=lambda other: overlap(other.box, one.box), default=None)
        if match and overlap(match.box, one.box) > 0.4:
            unmatched.remove(match)
            pairs.append((match, one))
        else:
            pairs.append((Found(one.box, FAINT / 2), one))
    pairs += [(one, Found(one.box, FAINT / 2)) for one in unmatched]
    return [
        Found(
            tuple(np.average([a.box, b.box], 0, [a.score**2, b.score**2]).tolist()),
            a.score + (b.score - a.score) * SECOND_SAY,
        )
        for a, b in pairs
    ]


def detect(network: Network, image: Pixels, sizes: tuple[int, ...] = SIZES) -> list[Found]:
    """Candidates, likeliest first. The reader network throws out those that are not dice."""
    found = survey(network, image, sizes)
    likely = [f for f in found if f.score > max(THRESHOLD, found[0].score * 0.7)]
    if likely and found[-1].score < CLEAR:
        side = float(np.median([side_of(die.box) for die in likely]))
        second, window = _search_again(network, image, likely, side, sizes[0])

        def in_reach(candidate: Found) -> bool:
            inside = shared_area(candidate.box, window) > 0.5 * area(candidate.box)
            return bool(inside and 0.5 * side < side_of(candidate.box) < 2.5 * side)

        both = _combined(*([f for f in search if in_reach(f)] for search in (found, second)))
        found = _strongest(both + [f for f in found if not in_reach(f)])
    return [candidate for candidate in found if candidate.score > THRESHOLD]
