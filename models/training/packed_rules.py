"""In Security's default rules on packed positions, compiled, for self-play.

A test holds them to the real rules.
"""

from typing import Any

import numpy as np
from numba import njit

from companion.in_security.estimate import ACCESS, EFFECT, HACKING, PLAYERS, POOL, SECRETS, WIDTH

MOST_MOVES = 48
HACK, PASSWORD, OTHER = range(3)
Array = Any  # Numba infers the types


@njit(cache=True)
def _add(out: Array, n: int, state: Array, face: int, gain: int, level: int, effect: int) -> int:
    """Adds a row: the position after a pick, with its last two columns the move's sort and gain."""
    out[n, :WIDTH] = state
    out[n, EFFECT], out[n, HACKING] = effect, 0
    out[n, SECRETS] += gain
    out[n, ACCESS] = min(6, state[ACCESS] + level)
    out[n, WIDTH], out[n, WIDTH + 1] = PASSWORD if level > 0 else OTHER, gain
    if face:
        out[n, POOL + face - 1] -= 1
    return n + 1


@njit(cache=True)
def _picks(state: Array, out: Array, n: int) -> int:
    pool = state[POOL:SECRETS].copy()
    for face in range(1, 7):
        if not pool[face - 1]:
            continue
        pool[face - 1] -= 1
        if face == 1:
            n = _add(out, n, state, 1, pool.max(), 0, 0)
            n = _add(out, n, state, 1, (pool > 0).sum(), 0, 0)
        elif face == 2:
            for die in range(6):
                if pool[die] or (die == 0 and not pool.any()):
                    n = _add(out, n, state, 2, 1, 0, 0)
                    out[n - 1, SECRETS + state[PLAYERS] - 1] += 1
                    out[n - 1, POOL + die] -= pool[die] > 0
        elif face < 5:
            n = _add(out, n, state, face, state[ACCESS], 0, 0)
            n = _add(out, n, state, face, 0, 1, 0)
        elif face == 5:
            if state[ACCESS] > 1:
                n = _add(out, n, state, 5, 3, -1, 0)
            n = _add(out, n, state, 5, 0, 0, 0)
            n = _add(out, n, state, 5, 1, 0, 1)
            for die in range(6):
                for to in range(6):
                    if pool[die] and to != die:
                        n = _add(out, n, state, 5, 1, 0, 1)
                        out[n - 1, POOL + die] -= 1
                        out[n - 1, POOL + to] += 1
        else:
            for seat in range(1, state[PLAYERS]):
                n = _add(out, n, state, 6, 1, 0, 2)
                out[n - 1, SECRETS + seat] = max(0, state[SECRETS + seat] - 1)
        pool[face - 1] += 1
    return n


@njit(cache=True)
def moves(state: Array, out: Array) -> int:
    """Writes each legal move's result, and returns how many.

    A state with both HACKING and a pool has just been rolled. Unless the result is a Hack, its seats
    are counted from the next player.
    """
    n, cost, size = 0, 1 + (state[EFFECT] == 1), state[POOL:SECRETS].sum()
    if not state[HACKING] and state[SECRETS] >= cost:
        n = _add(out, 0, state, 0, -cost, 0, 0)
        out[0, HACKING], out[0, WIDTH] = min(6, size + 3), HACK
        out[0, POOL:SECRETS] = 0
    if state[EFFECT] != 2:
        n = _picks(state, out, n)
    if n == 0:
        n = _add(out, 0, state, 0, 1, 0, 0)
    for row in range(n):
        if out[row, WIDTH] != HACK:
            for column in (SECRETS, ACCESS):
                first = out[row, column]
                for seat in range(state[PLAYERS] - 1):
                    out[row, column + seat] = out[row, column + seat + 1]
                out[row, column + state[PLAYERS] - 1] = first
    return n


@njit(cache=True)
def steady_choice(state: Array, out: Array, n: int) -> int:
    lone_one = state[POOL] == 1 and state[POOL:SECRETS].sum() == 1
    if out[0, WIDTH] == HACK and (n == 1 or lone_one):
        return 0
    score = out[:n, WIDTH + 1] + np.random.random(n) * 0.5
    if state[ACCESS] < 3 and state[SECRETS] < 9 and score.max() < 3:
        score += 9 * (out[:n, WIDTH] == PASSWORD)
    return int(score.argmax())


@njit(cache=True)
def expand(states: Array) -> tuple[Array, Array, Array]:
    """Rolls where a Hack is paid for. Gives all results, where each state's begin, and steady's."""
    out = np.empty((len(states) * MOST_MOVES, WIDTH + 2), np.int64)
    starts, steady = np.zeros(len(states) + 1, np.int64), np.zeros(len(states), np.int64)
    for at in range(len(states)):
        state = states[at].copy()
        for _ in range(state[HACKING]):
            state[POOL + np.random.randint(6)] += 1
        n = moves(state, out[starts[at] :])
        steady[at] = starts[at] + steady_choice(state, out[starts[at] :], n)
        starts[at + 1] = starts[at] + n
    return out[: starts[-1]], starts, steady


@njit(cache=True)
def seed(number: int) -> None:
    np.random.seed(number)
