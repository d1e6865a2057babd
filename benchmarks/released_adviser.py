"""Plays as the In Security adviser of the first release, whose network is read from a checkout."""

import runpy
from pathlib import Path

import numpy as np

from companion.dice import Array
from companion.in_security import packed
from companion.in_security.packed import HACKING, POOL, STAGE
from models.training.games import Player, first_best

_COUNTS = np.array([[pool.count(face) for face in range(1, 7)] for pool in packed.POOLS])


def _repacked(states: Array) -> Array:
    """Returns positions as that version packed them."""
    players, hacks, pool = (
        packed.seats(states),
        states[:, STAGE] == HACKING,
        _COUNTS[states[:, POOL]],
    )
    absent = np.zeros((len(states), 6 - players), int)
    head = np.full(len(states), players), states[:, STAGE] * ~hacks, pool.sum(axis=1) * hacks
    parts = pool * ~hacks[:, None], packed.secrets(states), absent, packed.levels(states), absent
    return np.column_stack([*head, *parts])


def released(checkout: Path) -> Player:
    code = runpy.run_path(str(checkout / "companion/in_security/estimate.py"))
    layers = list(np.load(checkout / "models" / code["WEIGHTS"]).values())

    def choose(states: Array, told: Array, rng: np.random.Generator) -> Array:
        moves = packed.moves(states)
        over, worth = packed.is_over(moves.results), np.zeros(len(moves.results))
        going = moves.results[~over]
        worth[over] = packed.shares(moves.results[over])[:, -1]
        if len(going):
            seats = (going[:, STAGE] != HACKING) * (packed.seats(states) - 1)
            worth[~over] = code["evaluate"](layers, code["features"](_repacked(going), seats))
        return moves.results[first_best(moves, worth)]

    return choose
