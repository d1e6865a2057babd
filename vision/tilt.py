"""Finds which way is up from the dice: the top faces of all that lie flat point the same way.

That tells a top face from a side face, and a cocked die from a flat one. A tilt is how far a face
points to the picture's right and downwards, as seen along the line of sight.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

FEWEST = 3  # dice, below which there is no telling which is the odd one
SPREAD = 0.15  # how far a top face's tilt may be expected to stray from the table's
OVERHEAD = 0.25  # and how far, under a camera that is held above the table, from facing it
WIDTHS = (0.0, 0.3, 0.6, 0.9, 1.2)
"""The picture's long side over the focal length, for the lenses that are tried."""

FLAT = (1.05, 2.02, 0.89)
"""Weights of the network's log odds that a die lies flat and of its log agreement, and a bias."""

Floats = NDArray[Any]


def of_table(tilts: Floats, places: Floats, wanted: Floats) -> Floats:
    """Returns the table's tilt at the `wanted` places, from those of top faces at `places`.

    Places are in long sides of the picture. The wider the lens, the more the line of sight turns
    from one to the next.
    """
    levelled = [tilts - width * places for width in WIDTHS]
    middles = np.median(levelled, axis=1)
    best = np.linalg.norm(levelled - middles[:, None], axis=2).sum(axis=1).argmin()
    return middles[best] + WIDTHS[best] * wanted


def misfit(tilts: Floats, flat: Floats) -> Floats:
    """Returns how unlikely each cell's tilt is for the top of a flat die, as a negative log."""
    return np.asarray(np.square(tilts - flat[..., None]).sum(axis=1, keepdims=True) / SPREAD**2 / 2)


def or_from_above(top: Floats, tilts: Floats) -> Floats:
    """Returns the chance that each cell is on top, where no other dice say how the camera is tilted.

    Half of the say goes to a camera that looks straight down, as people are asked to hold it.
    """
    overhead = top * np.exp(-np.square(tilts).sum(axis=1, keepdims=True) / OVERHEAD**2 / 2) + 1e-30
    return np.asarray((top + overhead / overhead.sum(axis=2, keepdims=True)) / 2)


def lies_flat(log_odds: Floats, agreement: Floats) -> Floats:
    """Returns the log odds that dice lie flat.

    `agreement` is the share of what the network takes for the top face that has the table's tilt.
    """
    return np.asarray(FLAT[0] * log_odds + FLAT[1] * np.log(agreement + 1e-9) + FLAT[2])
