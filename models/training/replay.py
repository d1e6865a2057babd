"""Chooses samples to train on: the ones that went badly last time come up more often."""

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

EASY, UNSEEN, HARDEST = 0.18, 0.8, 1.0
"""Relative chances. The cap keeps samples that nobody could read from taking over."""


class Replay:
    def __init__(self, count: int) -> None:
        self.chances = np.full(count, UNSEEN, np.float32)
        self.keenness = 1.0  # at 0, every sample is as likely as any other
        self._drawn = np.zeros(0, int)

    def draw(self, rng: Generator, count: int) -> NDArray[np.int_]:
        offered = rng.integers(len(self.chances), size=count * 30)
        odds = self.chances[offered].astype(float) ** self.keenness
        self._drawn = rng.choice(offered, count, replace=False, p=odds / odds.sum())
        return self._drawn

    def report(self, losses: NDArray[np.float32]) -> None:
        """Takes a loss for each sample of the last draw, and ignores any after those."""
        latest = np.minimum(EASY + losses[: len(self._drawn)], HARDEST)
        self.chances[self._drawn] += 0.7 * (latest - self.chances[self._drawn])
