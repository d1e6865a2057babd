"""Finds where the dice are, whatever their kind.

A search costs in proportion to its pixels. So a coarse search measures the dice, and is enough for
large ones. The main search is just fine enough for dice of that size, and covers only the places where
the coarse one saw something. Only doubtful or touching candidates are searched for again.
"""

from collections.abc import Iterator, Sequence
from math import ceil, exp, hypot, log
from statistics import median, quantiles
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.crops import Pixels, shrink
from vision.runtime import Network
from vision.windows import TILE, Window, warm_windows

STRIDE = 8
SMALLEST, LARGEST = 10, 120
"""The widths of die, in pixels of the network's input, that the detector is trained to find."""

COARSE = 256 * 192  # pixels in the first search
FINEST = 832  # px along the long side of the finest search, unless that shows tiny dice
FOR_TINY = 1440  # and of the search that then follows
AMPLE = 34  # px that the smaller dice span in the main search
SAFE = 24  # px from which a clear, lone die is not searched for again
SUITED = 19  # px below which dice show that a search was too coarse for them
NOTICED = 17  # px from which the coarse search shows where dice may be
IDEAL = 48  # px that dice span when they are searched for again
AGAIN = 640 * 480  # the most pixels that are searched again
FAINT = 0.08  # the least score that one search reports
WORTH = 0.13  # the least score at which a candidate is shown to the reader network
LIKELY = 0.35  # the score from which a candidate says how large the dice are
CLEAR = 0.5  # the score below which a candidate is doubtful
PLAIN = 0.7  # the score of a die that cannot be a pip of a far larger one
SECOND_SAY = 0.65  # the second search's share of a score
THRESHOLD = 0.2  # the score below which a candidate must be of the clear dice's size to be kept
SHOULDER = 0.18  # the score from which a cell beside a higher one may be a die of its own
APART = 0.35  # if its box overlaps no likelier one by more than this
MOST_DICE = 100

Box = tuple[float, float, float, float]
Heat = NDArray[np.float32]
"""For each cell of a search, the chance that the middle of a die is there."""

_AROUND = np.ones((3, 3), np.uint8)


class Found(NamedTuple):
    box: Box
    score: float


def centre_pixels(images: Pixels) -> NDArray[np.float32]:
    """Returns a batch of pictures as the detector takes it."""
    batch = images.transpose(0, 3, 1, 2).astype(np.float32, order="C")
    batch -= 128
    batch *= 1 / 64
    return batch


def area(box: Box) -> float:
    return max(0.0, box[2] - box[0]) * max(0.0, box[3] - box[1])


def shared_area(a: Box, b: Box) -> float:
    return area((max(a[0], b[0]), max(a[1], b[1]), min(a[2], b[2]), min(a[3], b[3])))


def overlap(a: Box, b: Box) -> float:
    """Returns intersection over union."""
    if a[0] >= b[2] or b[0] >= a[2] or a[1] >= b[3] or b[1] >= a[3]:
        return 0.0
    shared = shared_area(a, b)
    return shared / (area(a) + area(b) - shared + 1e-9)


def side_of(box: Box) -> float:
    return max(box[2] - box[0], box[3] - box[1])


def offset(box: Box, other: Box) -> float:
    """Returns the distance between the middles of two boxes, in sides of the `other`."""
    across, down = (box[at] + box[at + 2] - other[at] - other[at + 2] for at in (0, 1))
    return hypot(across, down) / 2 / side_of(other)


def _run(
    network: Network, picture: Pixels, scale: float, shoulders: bool = True
) -> tuple[list[Found], Heat]:
    """Returns what the network finds in a picture, with its boxes divided by `scale`.

    Those are the peaks of its heat, and their `shoulders`: dice that touch can share one peak.
    """
    height, width = picture.shape[:2]
    padded = cv2.copyMakeBorder(
        picture, 0, -height % TILE, 0, -width % TILE, cv2.BORDER_CONSTANT, value=(128, 128, 128)
    )
    planes = network.run(centre_pixels(padded[None]))[0][0]
    heat = 1 / (1 + np.exp(-planes[0].clip(-30, 30)))
    peaks = (heat > FAINT) & (heat >= cv2.dilate(heat, _AROUND))

    def found_at(chosen: NDArray[np.bool_]) -> Iterator[Found]:
        rows, columns = np.nonzero(chosen)
        boxes = planes[1:, rows, columns].T.tolist()
        for row, column, (dx, dy, *sizes) in zip(
            rows.tolist(), columns.tolist(), boxes, strict=True
        ):
            x, y = (column + dx + 0.5) * STRIDE, (row + dy + 0.5) * STRIDE
            w, h = (exp(min(max(size, -1), 4)) * STRIDE / 2 for size in sizes)
            if 0 <= x < width and 0 <= y < height:
                box = (x - w) / scale, (y - h) / scale, (x + w) / scale, (y + h) / scale
                yield Found(box, float(heat[row, column]))

    found = list(found_at(peaks))
    if shoulders:
        for shoulder in sorted(found_at((heat > SHOULDER) & ~peaks), key=lambda f: -f.score):
            if all(
                overlap(shoulder.box, f.box) < APART for f in found if f.score >= shoulder.score
            ):
                found.append(shoulder)
    return found, heat[: ceil(height / STRIDE), : ceil(width / STRIDE)]


def _peaks(network: Network, picture: Pixels, scale: float) -> list[Found]:
    return _run(network, picture, scale)[0]


def _strongest(found: list[Found]) -> list[Found]:
    """Returns the likeliest of each set of candidates that overlap much, likeliest first."""
    rectangles = [
        (left, top, right - left, bottom - top) for (left, top, right, bottom), _ in found
    ]
    kept = cv2.dnn.NMSBoxes(rectangles, [candidate.score for candidate in found], 0, 0.45)
    return [found[at] for at in kept[:MOST_DICE]]


def _scaled(image: Pixels, scale: float) -> Pixels:
    width, height = (max(1, round(length * scale)) for length in image.shape[1::-1])
    return shrink(image, width, height, smooth=False)


def search(network: Network, image: Pixels, scale: float, shoulders: bool = False) -> list[Found]:
    """Returns the peaks that one search at `scale` finds, and if asked their `shoulders`, likeliest first."""
    return _strongest(_run(network, _scaled(image, scale), scale, shoulders)[0])


def _joined(fine: list[Found], scale: float, coarse: list[Found]) -> list[Found]:
    """Adds a coarser search to one at `scale`. It wins for large dice, and else only raises doubts."""
    large = LARGEST / scale
    own = [Found(box, score * 0.6 if side_of(box) > 0.95 * large else score) for box, score in fine]
    more = [
        Found(box, score if side_of(box) > 0.7 * large else min(score, 0.9 * CLEAR))
        for box, score in coarse
        if score > THRESHOLD or side_of(box) > 0.7 * large
    ]
    return _strongest(own + more)


def grown(box: Box, share: float) -> Box:
    """Returns the box with a margin of a share of its side."""
    by = side_of(box) * share
    return box[0] - by, box[1] - by, box[2] + by, box[3] + by


def _groups(found: Sequence[Found]) -> list[list[Found]]:
    """Returns the candidates in groups that touch, each of about one size. The likeliest lead."""
    groups, rest = [], list(found)
    while rest:
        group = [rest.pop(0)]
        side = side_of(group[0].box)
        for member in group:
            reach = grown(member.box, 0.15)
            near = [f for f in rest if overlap(reach, f.box) and 0.4 < side_of(f.box) / side < 2.5]
            group += near
            rest = [f for f in rest if f not in near]
        groups.append(group)
    return groups


def _combined(first: list[Found], second: list[Found]) -> list[Found]:
    """Returns the mean of two searches. One that missed a candidate gives it a very low score."""
    pairs, unmatched = [], list(first)
    for one in second:
        match = max(unmatched, key=lambda other: overlap(other.box, one.box), default=None)
        if match and overlap(match.box, one.box) > 0.4:
            unmatched.remove(match)
            pairs.append((match, one))
        else:
            pairs.append((Found(one.box, FAINT / 2), one))
    pairs += [(one, Found(one.box, FAINT / 2)) for one in unmatched]
    merged = []
    for a, b in pairs:
        box = np.add(a.box, np.subtract(b.box, a.box) * b.score**2 / (a.score**2 + b.score**2))
        merged.append(Found(tuple(box.tolist()), a.score + (b.score - a.score) * SECOND_SAY))
    return merged


def _search_again(network: Network, image: Pixels, group: list[Found]) -> tuple[list[Found], int]:
    """Searches around a group, mirrored and at the best scale. Also returns the pixels searched."""
    boxes = np.array([candidate.box for candidate in group])
    side = median(side_of(f.box) for f in group if f.score >= 0.6 * group[0].score)
    low, high = boxes[:, :2].min(axis=0), boxes[:, 2:].max(axis=0)
    size = np.ceil(((high - low) * IDEAL / side + IDEAL * 1.3) / TILE) * TILE
    half = size * side / IDEAL / 2
    left, top = ((low + high) / 2 - half).clip(0).astype(int).tolist()
    right, bottom = np.minimum((low + high) / 2 + half + 1, image.shape[1::-1]).astype(int).tolist()
    part = image[top:bottom, left:right]
    scale = min(*size / part.shape[1::-1], (AGAIN / part[..., 0].size) ** 0.5)
    second = []
    for box, score in _strongest(_peaks(network, cv2.flip(_scaled(part, scale), 1), scale)):
        box = right - box[2], top + box[1], right - box[0], top + box[3]
        inside = shared_area(box, (left, top, right, bottom)) > 0.7 * area(box)
        if any(overlap(box, f.box) > 0.4 for f in group) or (inside and side_of(box) > 0.35 * side):
            second.append(Found(box, score))
    return _combined(group, second), int(size.prod())


def _small_side(found: Sequence[Found]) -> float:
    """Returns the side of the smaller of the likely dice, or 0 if there are none."""
    sides = [side_of(f.box) for f in found if f.score > LIKELY]
    return quantiles(sides, method="inclusive")[0] if len(sides) > 1 else sum(sides)


def _worth_a_look(found: Sequence[Found]) -> list[Found]:
    """Returns the candidates that score well, and faint ones of about the size of a clear one."""
    sides = [side_of(f.box) for f in found if f.score > CLEAR]
    return [
        f
        for f in found
        if f.score > THRESHOLD
        or (f.score > WORTH and any(abs(log(side / side_of(f.box))) < 0.35 for side in sides))
    ]


def _search_in(network: Network, image: Pixels, window: Window, scale: float) -> list[Found]:
    """Returns the candidates in a window, without those that it cuts in two."""
    left, top, right, bottom = window
    found, whole = [], (0, 0, image.shape[1], image.shape[0])
    for box, score in _peaks(network, _scaled(image[top:bottom, left:right], scale), scale):
        box = left + box[0], top + box[1], left + box[2], top + box[3]
        if shared_area(box, window) > 0.8 * shared_area(box, whole):
            found.append(Found(box, score))
    return found


def _survey(network: Network, image: Pixels, scale: float) -> tuple[list[Found], Heat]:
    """Makes the coarse search and, unless that is plain about a die, one for a die too large for it."""
    small, large = _scaled(image, scale), 0.7 * LARGEST / scale
    (found, heat), huge = _run(network, small, scale), []
    if not any(f.score > PLAIN and side_of(f.box) < large for f in found):
        huge = _peaks(network, _scaled(small, 3 / 8), scale * 3 / 8)
    return _joined(found, scale, [f for f in huge if side_of(f.box) > large]), heat


def _confirmed(network: Network, image: Pixels, found: list[Found], scale: float) -> list[Found]:
    """Returns the candidates of a search at `scale`, with some searched for again.

    Those are the doubtful, the small, and dice that touch, among which another may lie.
    """
    revised, searched = [], 0
    for group in _groups(_worth_a_look(found)):
        box, score = group[0]
        safe = len(group) == 1 and score > CLEAR and side_of(box) * scale > SAFE
        if not safe and score > THRESHOLD and searched < AGAIN:
            group, pixels = _search_again(network, image, group)
            searched += pixels
        revised += group
    return _worth_a_look(_strongest(revised))


def searches(
    network: Network, image: Pixels, side: float | None = None
) -> Iterator[tuple[list[Found], float]]:
    """Yields candidates, likeliest first, with the side of the least die that the search suits.

    If the dice are none or smaller, it was scaled to something else, and the next is finer.
    `side` is how many pixels the dice spanned earlier, if that is known. It saves those searches.
    """
    height, width = image.shape[:2]
    finest, rough = min(FINEST / max(width, height), 1.5), (COARSE / width / height) ** 0.5
    coarse = min(finest, *(max(1, round(n * rough / TILE)) * TILE / n for n in (width, height)))
    found, heat = _survey(network, image, coarse)

    def with_found(fine: list[Found], scale: float) -> tuple[list[Found], float]:
        joined = _joined(_strongest(fine), scale, found)
        return _confirmed(network, image, joined, scale), SUITED / scale

    def where_warm(scale: float, heat_scale: float, side: float) -> list[Found]:
        windows = warm_windows(heat, STRIDE / heat_scale, side, scale, (width, height))
        return [f for window in windows for f in _search_in(network, image, window, scale)]

    usual = min(filter(None, (_small_side(found), side)), default=0)
    scale = min(AMPLE / (usual or 1), finest)
    if usual * coarse > SAFE:
        yield _confirmed(network, image, found, coarse), SUITED / coarse
    elif usual * coarse > NOTICED:
        yield with_found(where_warm(scale, coarse, usual), scale)
    elif side or scale < finest:
        yield with_found(_peaks(network, _scaled(image, scale), scale), scale)
    if side:
        return
    fine, heat = _run(network, _scaled(image, finest), finest)
    found, least = with_found(fine, finest)
    yield found, least
    scale = min(FOR_TINY / max(width, height), 1.5)
    if 0 < _small_side(found) < least and scale > 1.2 * finest:
        yield with_found(where_warm(scale, finest, least), scale)
