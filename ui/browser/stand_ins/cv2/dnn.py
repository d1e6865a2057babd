"""Stands in for the one function of cv2.dnn that a browser needs. opencv.js lacks it."""

from collections.abc import Sequence

import numpy as np

from .bridge import Array


def NMSBoxes(
    boxes: Sequence[Sequence[float]], scores: Sequence[float], least: float, most_overlap: float
) -> Array:
    """Returns the indices of the boxes that no better one overlaps too much, the best first."""
    corners, sizes = np.hsplit(np.array(boxes, float).reshape(-1, 4), 2)
    ends, areas, ranks = corners + sizes, sizes.prod(axis=1), np.array(scores, np.float32)
    left, kept = np.argsort(-ranks, kind="stable")[: np.count_nonzero(ranks > least)], []
    while len(left):
        best, left = left[0], left[1:]
        kept.append(best)
        sides = np.minimum(ends[left], ends[best]) - np.maximum(corners[left], corners[best])
        shared = sides.clip(min=0).prod(axis=1)
        left = left[shared <= most_overlap * (areas[left] + areas[best] - shared)]
    return np.array(kept, np.int32)
