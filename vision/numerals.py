"""A closer reading of a die's numeral, by a small network that sees it large and upright."""

from cmath import rect
from collections.abc import Iterator, Sequence
from math import radians
from typing import Any

import numpy as np
from numpy.typing import NDArray

from vision.crops import Look, cut, standardise
from vision.runtime import Network
from vision.upright import TopFace, views

Floats = NDArray[Any]

SQUARE, DIE = 108, 72  # px along the square that views are cut from, and along the die in it
RIVAL = 0.1  # the chance of being the top face from which a face is read
SAYS = 0.42, 1.0
"""Powers of the reader network's chance of a numeral, and of the numeral network's support for it."""

FLOOR = 0.15  # the support of a numeral that no view shows, so that a blank face changes nothing

CELLS = (np.arange(8) + 1j * np.arange(8)[:, None] - (3.5 + 3.5j)).ravel() / 8
"""The middle of each of the reader network's cells, from the middle of a crop of side 1."""


def faces(top: Floats) -> Iterator[Floats]:
    """Yields, for each face that may be the top, the part of `top` that lies on it."""
    while True:
        face = top * (np.abs(CELLS - CELLS[top.argmax()]) < 1.5 / 8)
        if face.sum() < RIVAL:
            return
        yield face
        top = top - face


class NumeralReader:
    """`marks` are the reader network's labels. The numerals among them are `network`'s, in order."""

    def __init__(self, network: Network, marks: Sequence[str]) -> None:
        self._network = network
        self._numerals = np.array([mark.startswith("numeral") for mark in marks])

    def read(self, look: Look, kind: str, tilt: complex, top: Floats, marks: Floats) -> Floats:
        """Returns the chance that each mark is a die's result.

        The rest is what the reader network made of `look`: the top face's `tilt`, and for each cell
        the chance that the `top` face is there and that each of the `marks` is.
        """
        square, turn = cut(look.image, look.box, SQUARE, SQUARE / DIE), rect(1, radians(look.turn))
        chances = np.zeros(len(marks))
        for cells in faces(top):
            offset = complex(CELLS @ cells / cells.sum()) * turn * look.margin * DIE
            face = TopFace(kind, DIE, complex(SQUARE, SQUARE) / 2 + offset, tilt * turn)
            (logits,) = self._network.run(standardise(np.stack(views(square, face, turn))))
            chances += self._combined(marks @ cells, logits)
            top = top - cells
        return np.asarray(chances + marks @ top)

    def _combined(self, marks: Floats, logits: Floats) -> Floats:
        """Shares the numerals' chance out afresh. That of pips or an emblem stays as it is.

        A view supports a numeral by the geometric mean of its chance and its odds against "askew".
        """
        level = (np.logaddexp.reduce(logits, axis=1) + logits[:, -1]) / 2
        support = np.exp(logits[:, :-1] - level[:, None], dtype=float).sum(axis=0) + FLOOR
        own, revised = marks[self._numerals] + 1e-9, marks.copy()
        joint = own ** SAYS[0] * support ** SAYS[1]
        revised[self._numerals] = joint * own.sum() / joint.sum()
        return revised
