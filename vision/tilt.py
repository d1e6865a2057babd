"""Finds which way is up from the dice: the top faces of all that lie flat point the same way.

That tells a top face from a side face, and a cocked die from a flat one. A tilt is how far a face
points to the picture's right and downwards, as seen along the line of sight.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

FEWEST = 3  # dice, below which there is no telling which is the odd one
SPREAD = 0.15  # how far a top face's tilt may be expected to stray from the table's
WIDTHS = (0.0, 0.3, 0.6, 0.9, 1.2)
"""The picture's long side over the focal length, for the lenses that are tried."""

FLAT = (0.93, -14.5, 1.3)
"""Weights of the network's own log odds that a die lies flat and of its stray tilt, and a bias."""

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


def lies_flat(log_odds: Floats, astray: Floats) -> Floats:
    """Returns the log odds that dice lie flat, given how far their tilts are from the table's."""
    return FLAT[0] * log_odds + FLAT[1] * astray + FLAT[2]
