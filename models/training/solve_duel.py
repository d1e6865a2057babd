"""Solves two-player In Security by value iteration: `python -m models.training.solve_duel OUT`."""

import sys
from itertools import combinations
from pathlib import Path
from typing import Any

import numpy as np

from companion.core.dice import Array, every_roll
from companion.in_security import duel
from companion.in_security.rules import OPTIONS

TOLERANCE = 2e-6


def sweep(hacks: Array, options: frozenset[str]) -> Array:
    game, better = duel.Duel(hacks, options, kept=None), np.zeros(hacks.shape)
    for size in range(3, 7):
        for counts, chance in zip(*every_roll(size, np.full(6, 1 / 6)), strict=True):
            better[size - 3] += chance * game.picking(
                tuple(np.repeat(range(1, 7), counts).tolist())
            )
    return better.astype(np.float32)


def main(out: str) -> None:
    hacks = np.full((4, *duel.SHAPE), 0.5, np.float32)
    tables: dict[str, Any] = {}
    for options in (frozenset(c) for n in range(3) for c in combinations(OPTIONS, n)):
        while np.abs(hacks - (hacks := sweep(hacks, options))).max() > TOLERANCE:
            pass
        tables[duel.table_name(options)] = hacks
    np.savez_compressed(Path(out) / duel.TABLES, **tables)


if __name__ == "__main__":
    main(*sys.argv[1:])
