"""What a die looks like, to tell whether it still lies as it did."""

from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from vision.crops import Pixels, cut
from vision.detect import Box, side_of
from vision.tracking.motion import Floats

PATCH, FACE = 30, 20  # px across the patch around a die, and across the face in its middle
MARGIN = 1.2  # the patch's side, in widths of the die
SLACK = (PATCH - FACE) // 2  # px of the patch by which a die is found again if it has drifted
BLOCK = 5  # px of the patch that are averaged in its blurred copy
GREY = np.array([0.3, 0.5, 0.2], np.float32)  # the weights of red, green and blue
FLAT = 3.0  # levels; a patch with less contrast than this is like no other


class Match(NamedTuple):
    likeness: float  # the correlation of the faces, where they fit best
    offset: Floats  # from the box that was searched to that place, in the frame's pixels
    blurred: float  # the correlation of the patches, if both are out of focus


def _unit(values: Floats) -> Floats:
    return values.ravel() / (np.linalg.norm(values) + FLAT * values.size**0.5 / 10)


class Appearance:
    """The pixels in and around a die's box."""

    def __init__(self, frame: Pixels, box: Box) -> None:
        self._scale = side_of(box) * MARGIN / PATCH
        patch = cut(frame, box, PATCH, MARGIN).astype(np.float32)
        self._grey = patch @ GREY
        blocks = patch.reshape(-1, BLOCK, PATCH // BLOCK, BLOCK, 3).sum(axis=1).sum(axis=2)
        self._blurred = _unit(blocks - blocks.mean(axis=(0, 1)))

    def found_in(self, other: "Appearance") -> Match:
        """Returns how well, and where, this die's face is found in another patch."""
        face = self._grey[SLACK:-SLACK, SLACK:-SLACK]
        windows = sliding_window_view(other._grey, face.shape).reshape(-1, face.size)
        windows = windows - windows.mean(axis=1, keepdims=True)
        spreads = np.sqrt(np.einsum("ij,ij->i", windows, windows) + FLAT**2 * face.size)
        likeness = windows @ _unit(face - face.mean()) / spreads
        row, column = divmod(int(likeness.argmax()), 2 * SLACK + 1)
        offset = (np.array([column, row]) - SLACK) * other._scale
        return Match(float(likeness.max()), offset, float(self._blurred @ other._blurred))
