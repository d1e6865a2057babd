"""Two-player In Security, solved.

A pool only shrinks until someone hacks, so the chances at the moment of hacking give all the others.
Every array is indexed by own Secrets, the other's Secrets, own level - 1 and the other's level - 1,
and holds the chance of the player to move.
"""

from collections.abc import Iterator
from functools import cache, lru_cache
from importlib import resources

import numpy as np

from companion.core.dice import Array
from companion.in_security import rules
from companion.in_security.rules import GOAL, TOP_LEVEL, Effect, InSecurity, Phase, Pool, without

SHAPE = (GOAL, GOAL, TOP_LEVEL, TOP_LEVEL)
TABLES = "two_players.npz"
_LEVELS = np.arange(TOP_LEVEL)


def table_name(options: frozenset[str]) -> str:
    return "+".join(sorted(options)) or "default"


class Duel:
    """The solved two-player game.

    `hacks[n - 3]` is for a player who has paid, and is about to roll n dice.
    """

    def __init__(self, hacks: Array, options: frozenset[str], kept: int | None = 400) -> None:
        self.hacks, self._options = hacks, options
        self.picking = lru_cache(kept)(self._picking)
        self._leaving = lru_cache(kept)(self._left)

    def _turn(self, pool: Pool, effect: Effect | None) -> Array:
        cost, size = 1 + (effect is Effect.ENCRYPTION), min(rules.FULL_POOL, len(pool) + 3)
        values = np.zeros(SHAPE, np.float32)
        values[cost:] = self.hacks[size - 3][:-cost]
        if pool and effect is not Effect.PARTY:
            return np.maximum(values, self.picking(pool))
        if effect:
            values[:cost] = self._leaving(pool, None)[1 : cost + 1, :GOAL]
        else:  # Lucky at an empty pool, which the other player meets in the same way
            for theirs in (slice(1, None), 0):
                values[0, theirs] = 1 - values[theirs, 1].swapaxes(-1, -2)
        return values

    def _left(self, pool: Pool, effect: Effect | None) -> Array:
        """Returns the chances of the player who has just left this pool to the opponent.

        The array is larger than SHAPE, so that it also covers scores that end the game.
        """
        values = np.ones((GOAL + TOP_LEVEL, GOAL + 1, TOP_LEVEL, TOP_LEVEL), np.float32)
        values[:GOAL, :GOAL] = 1 - self._turn(pool, effect).transpose(1, 0, 3, 2)
        values[:GOAL, GOAL] = 0
        values[GOAL:, GOAL] = (np.sign(_LEVELS[:, None] - _LEVELS) + 1) / 2
        return values

    def _picking(self, pool: Pool) -> Array:
        best = np.zeros(SHAPE, np.float32)
        for face in set(pool):
            for values in self._actions(face, without(pool, face)):
                np.maximum(best, values, out=best)
        return best

    def _actions(self, face: int, rest: Pool) -> Iterator[Array]:
        def gaining(gain: int, pool: Pool = rest, effect: Effect | None = None) -> Array:
            return self._leaving(pool, effect)[gain : gain + GOAL, :GOAL]

        if face == 1:
            for identical in (True, False):
                yield gaining(rules.stash_gain(rest, identical, rules.STASH_TWINS in self._options))
        elif face == 2:
            for pool in {without(rest, die) for die in rest} or {rest}:
                yield self._leaving(pool, None)[1 : GOAL + 1, 1:]
        elif face in (3, 4):
            yield np.stack([gaining(level + 1)[:, :, level] for level in range(TOP_LEVEL)], axis=2)
            yield gaining(0)[:, :, [*range(1, TOP_LEVEL), TOP_LEVEL - 1]]
        elif face == 5:
            yield gaining(0)
            yield np.concatenate([gaining(0)[:, :, :1], gaining(3)[:, :, :-1]], axis=2)
            turned = {(*without(rest, die), to) for die in set(rest) for to in range(1, 7)}
            for pool in {rest, *(tuple(sorted(pool)) for pool in turned)}:
                yield gaining(1, pool, Effect.ENCRYPTION)
        else:
            broke = gaining(int(rules.PARTY_STEALS not in self._options), rest, Effect.PARTY)[:, :1]
            yield np.concatenate([broke, gaining(1, rest, Effect.PARTY)[:, :-1]], axis=1)

    def chance(self, position: InSecurity) -> float:
        """Returns the chance of the player to move, in a game that is not over."""
        me, other = position.player, position.players[position.following]
        if position.phase is Phase.OPENING:
            values = np.mean([self._turn((die,), position.effect) for die in range(1, 7)], axis=0)
        elif position.phase is Phase.HACKING:
            values = self.hacks[position.hack_size - 3]
        elif position.phase is Phase.PICKING:
            values = self.picking(position.pool)
        else:
            values = self._turn(position.pool, position.effect)
        return float(
            np.clip(values[me.secrets, other.secrets, me.access - 1, other.access - 1], 0, 1)
        )


@cache
def solved(options: frozenset[str]) -> Duel:
    with (resources.files("models") / TABLES).open("rb") as file:
        return Duel(np.load(file)[table_name(options)], options)
