"""The rules of In Security on many positions at once, for the network and for self-play.

A position is a row: its pool's number in POOLS, its stage, every player's Secrets, and every player's
Access Level. Seats are counted from the player to move. A test holds these rules to the real ones.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import combinations_with_replacement
from typing import NamedTuple

import numpy as np

from companion.core.dice import Array, every_roll
from companion.in_security import rules
from companion.in_security.rules import FULL_POOL, GOAL, TOP_LEVEL, Effect, InSecurity, Phase, Pool

POOL, STAGE, SECRETS = range(3)
PLAIN, ENCRYPTED, PARTY, PICKING, HACKING = range(5)
_STAGES = {None: PLAIN, Effect.ENCRYPTION: ENCRYPTED, Effect.PARTY: PARTY}
_HACK, _LUCKY, _PICK = range(3)

_EVERY_POOL = [
    pool
    for size in range(FULL_POOL + 1)
    for pool in combinations_with_replacement(range(1, 7), size)
]
POOLS = [pool for pool in _EVERY_POOL if pool.count(3) >= pool.count(4)]
"""3s and 4s do the same, so a pool shares its number with the one in which they are swapped."""
_NUMBERS = {
    same: number
    for number, pool in enumerate(POOLS)
    for same in (pool, tuple(sorted(7 - die if die in (3, 4) else die for die in pool)))
}


class _Move(NamedTuple):
    pool: int
    gain: int = 0
    stage: int = PLAIN
    documents: int = 0  # 1 if it gains the Access Level
    level: int = 0
    shared: int = 0  # what the previous player gains
    target: int = 0  # the seat that loses a Secret, if not 0
    kind: int = _PICK


class Moves(NamedTuple):
    """The legal moves of several positions, each position's together."""

    results: Array
    owners: Array  # the position that each move belongs to
    starts: Array  # each position's first move
    steady: Array  # the chance that the steady player makes each


def seats(states: Array) -> int:
    return (states.shape[1] - SECRETS) // 2


def secrets(states: Array) -> Array:
    return states[:, SECRETS : SECRETS + seats(states)]


def levels(states: Array) -> Array:
    return states[:, SECRETS + seats(states) :]


def number(pool: Sequence[int]) -> int:
    return _NUMBERS[tuple(sorted(pool))]


def pack(positions: Sequence[InSecurity]) -> Array:
    """Packs positions of one game that are past the opening roll. A Hack's dice are written as 1s."""

    def row(position: InSecurity) -> list[int]:
        players = position.players[position.turn :] + position.players[: position.turn]
        pool, stage = position.pool, _STAGES[position.effect]
        if position.phase is Phase.HACKING:
            pool, stage = (1,) * position.hack_size, HACKING
        elif position.phase is Phase.PICKING:
            stage = PICKING
        return [number(pool), stage, *(p.secrets for p in players), *(p.access for p in players)]

    return np.array([row(position) for position in positions], np.int16)


def is_over(states: Array) -> Array:
    return np.asarray((secrets(states) >= GOAL).any(axis=1))


def shares(states: Array) -> Array:
    """Returns each seat's part of the win, in games that are over."""
    home = levels(states) * (secrets(states) >= GOAL)
    winners = home == home.max(axis=1, keepdims=True)
    return winners / winners.sum(axis=1, keepdims=True)


@cache
def rolls(dice: int) -> tuple[Array, Array]:
    """Returns the pools that so many dice can roll, and the chance of each."""
    counts, chances = every_roll(dice, np.full(6, 1 / 6))
    rolled = [number(np.repeat(range(1, 7), row).tolist()) for row in counts]
    pools, which = np.unique(rolled, return_inverse=True)
    return pools, np.bincount(which, chances)


def _moves_of(pool: Pool, twins: bool) -> Iterator[_Move]:
    yield _Move(number((1,) * min(FULL_POOL, len(pool) + 3)), stage=HACKING, kind=_HACK)
    yield _Move(number(pool), 1, kind=_LUCKY)
    for face in set(pool):
        rest = rules.without(pool, face)
        left, smaller = number(rest), {die: rules.without(rest, die) for die in set(rest)}
        if face == 1:
            yield from (_Move(left, rules.stash_gain(rest, same, twins)) for same in (True, False))
        elif face == 2:
            yield from (_Move(number(kept), 1, shared=1) for kept in smaller.values() or [rest])
        elif face in (3, 4):
            yield from (_Move(left, documents=1), _Move(left, level=1))
        elif face == 5:
            yield from (_Move(left, 3, level=-1), _Move(left), _Move(left, 1, ENCRYPTED))
            for die, kept in smaller.items():
                turned = (number((*kept, to)) for to in range(1, 7) if to != die)
                yield from (_Move(to, 1, ENCRYPTED) for to in turned)
        else:
            yield from (_Move(left, 1, PARTY, target=seat) for seat in range(1, rules.MOST_PLAYERS))


@cache
def _table(twins: bool) -> tuple[Array, Array]:
    """Returns a table of the moves from every pool, and the column at which each pool's moves begin.

    A column holds the fields of a _Move, and then the number of real moves that have that effect.
    """
    pools = [Counter(_moves_of(pool, twins)) for pool in POOLS]
    table = np.array([(*move, same) for moves in pools for move, same in moves.items()], np.int16)
    return table.T.copy(), np.cumsum([0, *map(len, pools)])


def _legal(states: Array, twins: bool) -> tuple[Array, Array]:
    """Returns the legal moves' columns of the table, and the position that each belongs to."""
    (table, begins), pools, stage = _table(twins), states[:, POOL], states[:, STAGE]
    counts = np.diff(begins)[pools]
    owners = np.repeat(np.arange(len(states)), counts)
    at = np.arange(len(owners)) + (begins[pools] - counts.cumsum() + counts)[owners]
    hacks = (stage != PICKING) & (states[:, SECRETS] > (stage == ENCRYPTED))
    picks = (stage != PARTY) & (pools != number(()))
    *_, level, _, target, kind, _ = table
    legal = np.stack([hacks, ~hacks & ~picks, picks])[kind[at], owners]
    legal &= (target[at] < seats(states)) & (levels(states)[owners, 0] + level[at] > 0)
    return table.take(at[legal], axis=1), owners[legal]


def moves(states: Array, options: frozenset[str] = frozenset()) -> Moves:
    """Plays every legal move, in positions where one is awaited."""
    table, owners = _legal(states, rules.STASH_TWINS in options)
    pool, gain, stage, documents, level, shared, target, kind, same = table
    results, starts = states.take(owners, axis=0), np.flatnonzero(np.diff(owners, prepend=-1))
    held, access, hacks = secrets(results), levels(results)[:, 0], kind == _HACK
    early = (access < 3) & (held[:, 0] < 9)
    lone_one = results[:, POOL] == number((1,))

    gain = gain + documents * access - hacks * (1 + (results[:, STAGE] == ENCRYPTED))
    parties = np.flatnonzero(target)
    lost = held[parties, target[parties]] > 0
    held[parties, target[parties]] -= lost
    if rules.PARTY_STEALS in options:
        gain[parties] = lost
    held[:, 0] += gain
    held[:, -1] += shared
    access[:] = np.minimum(access + level, TOP_LEVEL)
    results[:, POOL], results[:, STAGE] = pool, stage
    passed = SECRETS + np.roll(np.arange(2 * seats(states)).reshape(2, -1), -1, axis=1).ravel()
    results = np.where(hacks[:, None], results, results.take([POOL, STAGE, *passed], axis=1))

    climbs = early & (level > 0) & (np.maximum.reduceat(gain, starts) < 3)[owners]
    liking = np.where(climbs | (hacks & lone_one), GOAL, gain)
    steady = (same * (liking == np.maximum.reduceat(liking, starts)[owners])).astype(np.float32)
    return Moves(results, owners, starts, steady / np.add.reduceat(steady, starts)[owners])
