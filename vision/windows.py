"""Chooses the parts of a picture that are worth a finer search, from the heat of a coarser one."""

from math import ceil
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

TILE = 32  # px, of which the sides of the detector's input are multiples
WARM = 0.05  # the heat from which a cell may hold a die; a bare table has about 0.02
REACH = 0.6  # sides of a die that are searched around a warm cell
CALL = 2  # what starting a search costs, in tiles
WHOLE = 0.85  # the share of the whole picture's cost from which windows save too little

Span = tuple[float, float, float, float]
Window = tuple[int, int, int, int]
"""Left, top, right and bottom, in the picture's pixels."""


def _cost(span: Span, scale: float) -> int:
    left, top, right, bottom = span
    return ceil((right - left) * scale / TILE) * ceil((bottom - top) * scale / TILE) + CALL


def _union(a: Span, b: Span) -> Span:
    return min(a[0], b[0]), min(a[1], b[1]), max(a[2], b[2]), max(a[3], b[3])


def _merged(spans: list[Span], scale: float) -> list[Span]:
    """Joins the spans that cost no more together than apart."""
    kept: list[Span] = []
    while spans:
        span = spans.pop()
        for other in kept:
            if _cost(_union(span, other), scale) <= _cost(span, scale) + _cost(other, scale):
                kept.remove(other)
                spans.append(_union(span, other))
                break
        else:
            kept.append(span)
    return kept


def _filled(low: float, high: float, limit: int, scale: float) -> tuple[int, int]:
    """Returns a stretch widened to whole tiles, which cost the same, and moved into the picture."""
    length = min(ceil(((high - low) * scale / TILE) - 0.1) * TILE / scale, limit)
    start = max(min(round((low + high - length) / 2), limit - int(length)), 0)
    return start, start + int(length)


def warm_windows(
    heat: NDArray[Any], cell: float, side: float, scale: float, size: tuple[int, int]
) -> list[Window]:
    """Returns windows around all that may be a die, for a search at `scale`.

    A cell of `heat` spans `cell` px of a picture of `size`, and a die `side` px.
    """
    across = 2 * ceil(REACH * side / cell - 0.5) + 1
    near = cv2.dilate((heat > WARM).astype(np.uint8), np.ones((across, across), np.uint8))
    patches = cv2.connectedComponentsWithStats(near, connectivity=4)[2][1:, :4] * cell
    spans = _merged([(x, y, x + w, y + h) for x, y, w, h in patches.tolist()], scale)
    if sum(_cost(span, scale) for span in spans) > WHOLE * _cost((0, 0, *size), scale):
        return [(0, 0, *size)]
    windows = []
    for span in spans:
        left, right = _filled(span[0], span[2], size[0], scale)
        top, bottom = _filled(span[1], span[3], size[1], scale)
        windows.append((left, top, right, bottom))
    return windows
