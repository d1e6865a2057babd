"""Knows a profile's dice by their colours, which helps to tell them from other things."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from vision.judge import SURE_ABSENCE, SURE_PRESENCE, Sighting, weighed

FEWEST = 4  # dice, below which their colours say too little
LIKE, UNLIKE = 4.0, 0.25
"""Factors on the odds of being a die."""

ASKED = 2 * SURE_ABSENCE, 0.95 * SURE_PRESENCE
"""Colour moves a presence no further than these: it neither drops a die nor makes one sure."""

SHAPELY = 0.3  # the chance of being a whole die of their kind, below which colour is no help
PLAINLY = 6.0  # the odds of being of their kind that most taught dice are brought up to
MOST_HELP = 50.0
LEAST_SPREAD = 0.06


@dataclass(frozen=True)
class Likeness:
    kind: str
    palettes: NDArray[Any]
    spread: float  # how far a taught die's colours are from the nearest of another throw
    help: float  # the factor on the odds of their kind that the taught dice need

    @classmethod
    def learn(cls, kind: str, dice: Sequence[Sighting], throws: NDArray[Any]) -> "Likeness":
        palettes = np.array([die.palette for die in dice])
        gaps = np.linalg.norm(palettes[:, None] - palettes, axis=2)
        gaps[throws[:, None] == throws] = np.inf
        spread = max(LEAST_SPREAD, float(np.quantile(gaps.min(axis=1), 0.8)))
        low = float(np.quantile([die.kinds[kind] for die in dice], 0.2)) + 1e-6
        return cls(kind, palettes, spread, min(max(PLAINLY * (1 - low) / low, 1.0), MOST_HELP))

    def of(self, sighting: Sighting) -> float:
        """Returns 1 within the spread of the taught dice, falling to 0 at three times that."""
        gap = np.linalg.norm(self.palettes - sighting.palette, axis=1).min()
        return float(np.clip(1.5 - gap / self.spread / 2, 0, 1))


def recognise(likenesses: Sequence[Likeness], sighting: Sighting) -> Sighting:
    """Returns the sighting with its presence and kind revised by its colours."""
    if not likenesses:
        return sighting
    alike = [likeness.of(sighting) for likeness in likenesses]
    kinds = dict(sighting.kinds)
    for likeness, how in zip(likenesses, alike, strict=True):
        kinds[likeness.kind] *= likeness.help**how
    factor = UNLIKE * (LIKE / UNLIKE) ** max(alike)
    if sighting.plain * max(sighting.kinds[likeness.kind] for likeness in likenesses) < SHAPELY:
        factor = min(factor, 1.0)
    low, high = min(sighting.presence, ASKED[0]), max(sighting.presence, ASKED[1])
    return replace(
        sighting,
        presence=min(max(weighed(sighting.presence, factor), low), high),
        kinds={kind: weight / sum(kinds.values()) for kind, weight in kinds.items()},
    )
