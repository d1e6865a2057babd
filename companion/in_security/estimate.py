"""In Security for three to six: a small network's estimate of each seat's chance.

There is a network for each number of players. A player who *slips* chooses as the steady one does, and
otherwise plays their best. An estimate has three rows, with seats counted from the player to move:

- USUAL: each seat's chance if it plays its best, and the others slip 40% of the time.
- PLAIN_TABLE: the same, if they slip 98% of the time.
- ALIKE: each seat's chance if all slip 40% of the time. These add up to 1.
"""

from collections.abc import Sequence
from functools import cache
from importlib import resources

import numpy as np

from companion.core.dice import Array
from companion.in_security import packed
from companion.in_security.packed import HACKING, POOL, POOLS, STAGE, Moves
from companion.in_security.rules import GOAL, TOP_LEVEL

USUAL, PLAIN_TABLE, ALIKE = ROWS = range(3)
SLIPS = np.array([0.4, 0.98, 0.4], np.float32)  # for each row
SHARPNESS = 50
"""A player's best is shared among moves by this power of their chances, since the estimate cannot tell
which of two nearly equal moves they would take."""
_AT_ONCE = 2048  # positions, so that the network's work stays in the processor's cache


def _at_least(numbers: Array, first: int, last: int) -> Array:
    return numbers[..., None] >= np.arange(first, last + 1)


def _seat_features() -> Array:
    """Returns a player's features, for each Secrets and level."""
    secrets, level = np.indices((GOAL, TOP_LEVEL + 1))
    short = GOAL - secrets
    turns = np.minimum(-(-short // np.maximum(level, 1)), 6)
    facts = [secrets / 4 - 1.5, level / 1.5 - 1.5, turns / 2 - 2, turns == 1, turns == 2]
    parts = [_at_least(secrets, 1, 3), _at_least(secrets, 7, GOAL - 1), _at_least(level, 2, 5)]
    return np.concatenate([np.stack(facts, axis=-1), *parts], axis=-1, dtype=np.float32)


def _pool_features() -> tuple[Array, Array]:
    """Returns the network's features for each stage and pool.

    Also returns the most Secrets that one pick from that pool gains, at each Access Level.
    """
    counts = np.array([[pool.count(face) for face in range(1, 7)] for pool in POOLS])
    ones, twos, threes, fours, fives, sixes = counts.T
    rest = counts - np.eye(6, dtype=int)[0]
    stash = (ones > 0) * np.maximum(rest.max(axis=1), (rest > 0).sum(axis=1))
    faces = [_at_least(n, 1, 3) for n in (ones, twos, threes + fours, fives, sixes)]
    faces += [_at_least(fours, 1, 1), _at_least(stash, 2, 4)]
    stage = np.arange(HACKING + 1)[:, None, None]
    size = _at_least(counts.sum(axis=1), 1, 6)
    parts = [
        (stage != HACKING) & np.concatenate([*faces, size], axis=1),
        (stage == HACKING) & size[:, 2:],
        (stage == np.arange(HACKING)).repeat(len(POOLS), axis=1),
    ]
    level = np.arange(TOP_LEVEL + 1)[:, None]
    gains = [stash, twos + fives + sixes > 0, level * (threes > 0), 3 * (level > 1) * (fives > 0)]
    most = np.max(np.broadcast_arrays(*gains), axis=0).T
    return np.concatenate(parts, axis=-1, dtype=np.float32), (stage != HACKING) * most


_SEAT, (_POOL, _MOST) = _seat_features(), _pool_features()
SEAT_FEATURES = _SEAT.shape[-1]


def features(states: Array) -> Array:
    """Returns the network's input, for games that are not over."""
    secrets, levels = packed.secrets(states), packed.levels(states)
    stage, pool = states[:, STAGE], states[:, POOL]
    could_win = secrets + _MOST[stage[:, None], pool[:, None], levels] >= GOAL
    seats = _SEAT[secrets, levels].reshape(len(states), -1)
    return np.concatenate([seats, could_win, _POOL[stage, pool]], axis=1, dtype=np.float32)


def _run(layers: Sequence[Array], inputs: Array) -> Array:
    for weights, biases in zip(layers[:-2:2], layers[1:-2:2], strict=True):
        inputs = inputs @ weights
        inputs += biases
        np.maximum(inputs, 0, out=inputs)
    logits = (inputs @ layers[-2] + layers[-1]).reshape(len(inputs), len(ROWS), -1)
    odds = np.exp(logits.clip(-30, 30))
    odds[:, :ALIKE] /= 1 + odds[:, :ALIKE]
    odds[:, ALIKE] /= odds[:, ALIKE].sum(axis=1, keepdims=True)
    return odds


def estimate(layers: Sequence[Array], states: Array) -> Array:
    """Returns each position's estimate. `layers` is each layer's weights and then its biases."""
    chances = np.empty((len(states), len(ROWS), packed.seats(states)), np.float32)
    over = packed.is_over(states)
    chances[over], going = packed.shares(states[over])[:, None], np.flatnonzero(~over)
    for first in range(0, len(going), _AT_ONCE):
        rows = going[first : first + _AT_ONCE]
        chances[rows] = _run(layers, features(states[rows]))
    return chances


def after_moves(layers: Sequence[Array], results: Array) -> Array:
    """Returns the estimate after each move, with seats counted from whoever made it."""
    chances, hacks = estimate(layers, results), results[:, STAGE] == HACKING
    return np.where(hacks[:, None, None], chances, np.roll(chances, 1, axis=2))


def preferences(moves: Moves, chances: Array, sharpness: float = SHARPNESS) -> Array:
    """Returns how likely each move is from a player who plays their best by these chances."""
    ratios = (chances + 1e-9) / (np.maximum.reduceat(chances, moves.starts)[moves.owners] + 1e-9)
    weights = np.maximum(ratios, 0.3) ** sharpness
    return weights / np.add.reduceat(weights, moves.starts)[moves.owners]


def weights_file(players: int) -> str:
    return f"players_{players}.npz"


@cache
def network(players: int) -> list[Array]:
    with (resources.files("models") / weights_file(players)).open("rb") as file:
        return [layer.astype(np.float32) for layer in np.load(file).values()]
