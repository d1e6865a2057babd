"""Rolls as counts of each face, with their chances."""

from itertools import combinations
from math import comb
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]


def log_factorials(up_to: int) -> Array:
    return np.concatenate([[0.0], np.cumsum(np.log(np.arange(1, up_to + 1)))])


def binomial(dice: int, chance: float) -> Array:
    """Returns a table whose row n holds the chance of each number of hits among n dice."""
    rows = np.zeros((dice + 1, dice + 1))
    rows[0, 0] = 1
    for n in range(dice):
        rows[n + 1] = rows[n] * (1 - chance) + np.roll(rows[n], 1) * chance
    return rows


def count_rolls(dice: int, faces: int) -> int:
    return comb(dice + faces - 1, faces - 1)


def every_roll(dice: int, chances: Array) -> tuple[Array, Array]:
    """Returns a row of counts for each distinct roll, and each row's chance."""
    slots = dice + len(chances) - 1
    bars = np.array(list(combinations(range(slots), len(chances) - 1)), int)
    counts = np.diff(bars, prepend=-1, append=slots) - 1
    logs = log_factorials(dice)
    return counts, np.exp(logs[dice] - logs[counts].sum(axis=1) + counts @ np.log(chances))


def spread_rolls(dice: int, chances: Array, count: int, rng: np.random.Generator) -> Array:
    """Returns `count` sample rolls, each as a row of counts of each face.

    They come from a Kronecker sequence, which covers the possible rolls more evenly than chance
    does.
    """
    strides = np.sqrt([2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31])[: len(chances)] % 1
    strides[0] = 1 / count
    points = (np.arange(count)[:, None] * strides + rng.random(len(chances))) % 1
    counts, left = np.zeros((count, len(chances)), int), np.full(count, dice)
    for face in range(len(chances) - 1):
        below = binomial(dice, chances[face] / chances[face:].sum()).cumsum(axis=1)
        counts[:, face] = np.minimum((points[:, face, None] > below[left]).sum(axis=1), left)
        left -= counts[:, face]
    counts[:, -1] = left
    return counts
