"""Several Firewalls at once: one round of dynamic programming over everything they can hold.

Placing one die is a shift and a broadcast of the whole table, so a roll is handled for all states
together, and rolls that begin alike share their work. Chances are 16-bit integers, for speed.
"""

from collections import Counter
from collections.abc import Sequence
from math import prod

import numpy as np

from companion.core import dice as rolls
from companion.core.dice import Array
from companion.intrusion.odds.track import FirewallRound

ONE = 65535
_OVERHEAD = 14_000  # what a NumPy call costs, in table entries


class JointRound:
    """One round of dynamic programming over the joint states of all standing Firewalls.

    `kernels` says which Kernel each stage's Firewall belongs to.
    """

    def __init__(self, stages: Sequence[FirewallRound], kernels: Sequence[int], pool: int) -> None:
        self._stages, self._kernels = stages, kernels
        self._open = [at for at, stage in enumerate(stages) if stage.values]
        self._memory: dict[int, int] = {}  # only of Kernels where it can run out
        self._most = 0
        for kernel in sorted({kernels[at] for at in self._open}):
            own = [stages[at] for at in self._open if kernels[at] == kernel]
            room, memory = min(pool, sum(stage.encryption for stage in own)), own[0].kernel.memory
            self._most += min(room, memory)
            if memory < room:
                self._memory[kernel] = memory
        self._faces = sorted({face for at in self._open for face in stages[at].faces})
        self.entries = prod(s.size for s in stages) * prod(m + 1 for m in self._memory.values())
        placings = sum(len(stages[at].faces) for at in self._open) / 10 + len(self._faces) / 20
        self.cost = (self.entries + _OVERHEAD) * (1 + pool * placings / 2)
        """Of one roll, in table entries."""

    def _with_die(self, table: Array, face: int) -> Array:
        """Returns the table of best chances when one more die, showing `face`, may be placed.

        The table's axes are each Kernel's remaining Memory, and then each Firewall's state.
        """
        result = table.copy()
        for at in self._open:
            stage = self._stages[at]
            if face not in stage.faces:
                continue
            source, target, axis = table, result, len(self._memory) + at
            if self._kernels[at] in self._memory:
                before = (slice(None),) * list(self._memory).index(self._kernels[at])
                source, target = (
                    table[(*before, slice(None, -1))],
                    result[(*before, slice(1, None))],
                )
            source, target = source.swapaxes(0, axis), target.swapaxes(0, axis)
            first = stage.index(stage.faces[face], 1)
            np.maximum(target, source[first : first + 1], out=target)
            if stage.encryption > 1:
                last = first + stage.encryption - 2
                np.maximum(target[first:last], source[first + 1 : last + 1], out=target[first:last])
                np.maximum(target[last : last + 1], source[-1:], out=target[last : last + 1])
        return result

    def lists_every_roll(self, dice: int, count: int) -> bool:
        return rolls.count_rolls(dice, min(10, len(self._faces) + 1)) <= count * 2

    def _rolls(self, dice: int, count: int, rng: np.random.Generator) -> tuple[Array, Array, bool]:
        """Returns rolls as counts of the useful faces, their probabilities, and whether all are listed."""
        chances = np.array(
            [0.1] * len(self._faces) + [1 - len(self._faces) / 10] * (len(self._faces) < 10)
        )
        if whole := self.lists_every_roll(dice, count):
            counts, weights = rolls.every_roll(dice, chances)
        else:
            counts, weights = (
                rolls.spread_rolls(dice, chances, count, rng),
                np.full(count, 1 / count),
            )
        distinct, where = np.unique(
            counts[:, : len(self._faces)].clip(0, self._most), axis=0, return_inverse=True
        )
        return distinct, np.bincount(where.ravel(), weights), whole

    def step(
        self, worth: Array, dice: int, thrown: tuple[int, ...], count: int, rng: np.random.Generator
    ) -> tuple[Array, bool]:
        """Returns each state's chance before `dice` more are rolled, from about `count` rolls, and whether
        that is exact. `worth` is each state's chance after placing."""
        if not self._open:
            return worth, True
        layers = tuple(memory + 1 for memory in self._memory.values())
        start = np.broadcast_to((worth * ONE).round().astype(np.uint16), (*layers, *worth.shape))
        for face in Counter(thrown).elements():
            start = self._with_die(start, face)
        counts, weights, whole = self._rolls(dice, count, rng)
        total, tables, placed = np.zeros(worth.shape, np.float32), [start], list[int]()
        for row, weight in zip(counts[::-1], weights[::-1].astype(np.float32), strict=True):
            faces = np.repeat(self._faces, row).tolist()
            shared = next(
                (n for n, (a, b) in enumerate(zip(faces, placed, strict=False)) if a != b),
                min(len(faces), len(placed)),
            )
            del tables[shared + 1 :]
            for face in faces[shared:]:
                tables.append(self._with_die(tables[-1], face))
            total += tables[-1][(-1,) * len(layers)] * weight
            placed = faces
        return (total / ONE).clip(0, 1), whole
