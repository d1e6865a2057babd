"""Finds the best placements for many rolls at once, given what each Firewall's states are worth.

A *worth* is the logarithm of a Firewall's factor in the chance of winning, so worths add up. A beam
search gives dice to one Firewall at a time. It ranks partial placements by adding the best worth
that the remaining Firewalls could reach with the Memory left, less what they lose by dice already
taken.
"""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

import numpy as np

from companion.core.dice import Array
from companion.intrusion.odds.track import FirewallRound

NEVER = np.float32(-1e6)
RIVALRY = (
    0.7  # of the loss that a Firewall would have by waiting until its rivals for a value are full
)


class Target(NamedTuple):
    """A Firewall to be filled in one round.

    Its tables are indexed by the value held (0 for none) and the dice still missing after placing.
    """

    stage: FirewallRound
    kernel: int
    worth: Array
    alone: Array  # its worth if it stood alone, which says what waiting for dice costs it
    kept: int  # the least value that outlasts the response


class Held(NamedTuple):
    """What the Firewalls hold. The first axis is the run's, and the last the Firewall's."""

    value: Array
    missing: Array


class Placed(NamedTuple):
    """The placements found. The first axis is the run, and the second the rank, from the best."""

    held: Held
    taken: Array  # the dice of each face that each Firewall takes
    legal: Array


class _Options(NamedTuple):
    """One Firewall's options in each run: no dice, or 1, 2, ... of the rolled dice of one value."""

    value: Array
    dice: Array
    missing: Array
    worth: Array


def look_up(table: Array, value: Array, missing: Array) -> Array:
    width = table.shape[1]
    return table.take(value * width + np.minimum(missing, width - 1), mode="clip")


class Placing:
    """The search for one round's placements, in many runs at once.

    `rolls[run, face]` counts the dice, with face 0 unused. The targets of one Kernel must be
    adjacent.
    """

    def __init__(self, targets: Sequence[Target], held: Held, rolls: Array) -> None:
        self._targets, self._rolls, self._choices = targets, rolls, list[_Options]()
        self._by_memory: list[Array] = []  # each Firewall's best worth from so many dice
        self._later: list[Array] = []  # and that of the Kernel's later ones, from so much Memory
        self._kernels = [
            list(own) for _, own in groupby(range(len(targets)), lambda at: targets[at].kernel)
        ]
        for own in self._kernels:
            counts = targets[own[0]].stage.by_value(rolls)
            values = (
                np.tile(np.arange(11), len(rolls)).repeat(counts.ravel()).reshape(len(rolls), -1)
            )
            firsts = np.repeat(counts.cumsum(axis=1) - counts, counts.ravel())
            dice = np.arange(1, values.shape[1] + 1) - firsts.reshape(values.shape)
            memory = min(targets[own[0]].stage.kernel.memory, values.shape[1])
            for at in own:
                self._add(targets[at], held.value[:, at], held.missing[:, at], values, dice, memory)
            self._later += self._sharing(own[::-1])[::-1]

    def _add(
        self, target: Target, held: Array, lacking: Array, values: Array, dice: Array, memory: int
    ) -> None:
        room = np.where(values == held[:, None], lacking[:, None], target.stage.encryption)
        fits = (values >= target.stage.authentication) & (dice <= np.minimum(room, memory))
        fits &= lacking[:, None] > 0
        values, dice, missing = (
            np.c_[held, values],
            np.c_[0 * held, dice * fits],
            np.c_[lacking, room - dice],
        )
        worth = look_up(target.worth, values, missing)
        worth[:, 1:][~fits] = NEVER
        self._choices.append(_Options(values, dice, missing, worth))
        best = np.full((11, dice.max() + 1, len(held)), NEVER)
        best[values[:, 1:], dice[:, 1:], np.arange(len(held))[:, None]] = worth[:, 1:]
        best[0, 0] = worth[:, 0]
        self._by_memory.append(best.max(axis=0))

    def _memory(self, at: int) -> int:
        return min(self._targets[at].stage.kernel.memory, self._choices[at].dice.shape[1] - 1)

    def _sharing(self, walls: Sequence[int]) -> list[Array]:
        """Returns, for each Firewall listed, the best total worth of those before it by Memory available."""
        tables = [np.zeros((self._memory(walls[0]) + 1, len(self._rolls)), np.float32)]
        for at in walls[:-1]:
            tables.append(_together(tables[-1], self._by_memory[at]))
        return tables

    def others(self) -> list[Array]:
        """Returns, for each Firewall, the best total worth of all the others.

        Each array is indexed by how many dice that Firewall takes, and by run.
        """
        found, totals = [], []
        for own in self._kernels:
            for at, earlier in zip(own, self._sharing(own), strict=True):
                found.append(_together(earlier, self._later[at])[::-1])
            totals += [(_together(found[-1][::-1], self._by_memory[at])[-1], len(own))]
        elsewhere = [sum(t for t, _ in totals) - own for own, walls in totals for _ in range(walls)]
        return [own + rest for own, rest in zip(found, elsewhere, strict=True)]

    def _claims(self) -> list[tuple[Array, Array]]:
        """Returns, for each Firewall, the dice of each value that later Firewalls need for their best choice.

        With them comes the worth that those Firewalls lose if they do not get the dice.
        """
        runs = np.arange(len(self._rolls))
        claims: list[tuple[Array, Array]] = [
            (np.zeros(self._rolls.shape, np.int16), np.zeros(self._rolls.shape, np.float32))
        ]
        for value, dice, _, worth in self._choices[:0:-1]:
            best, needed, loss = worth.argmax(axis=1), claims[-1][0].copy(), claims[-1][1].copy()
            first = runs, value[runs, best]
            second = np.where((value != first[1][:, None]) | (dice == 0), worth, NEVER).max(axis=1)
            needed[first] = np.maximum(needed[first], dice[runs, best])
            loss[first] += worth[runs, best] - second
            claims.append((needed, loss))
        return claims[::-1]

    def _denied(self, at: int, left: Array, needed: Array, loss: Array) -> Array:
        """Returns, for each choice of Firewall `at`, the worth that its dice cost later Firewalls."""
        (value, dice, *_), runs = self._choices[at], np.arange(len(left))[:, None]
        spare = self._targets[at].stage.by_value(left) - needed[:, None]
        own = spare.take(np.arange(0, left.size, 11).reshape(len(left), -1, 1) + value[:, None])
        now = ((own >= 0) & (own < dice[:, None])) * loss[runs, value][:, None]
        return now + (spare < 0).astype(np.float32) @ loss[..., None]

    def _worths(self, at: int, left: Array, wanted: Array) -> Array:
        """Returns the worth of each choice of Firewall `at`.

        `left` counts the dice not yet placed, and `wanted` those of each value that earlier
        Firewalls still lack, and will compete for in later rounds.
        """
        target, (value, dice, missing, worth) = self._targets[at], self._choices[at]
        places = np.arange(0, left.size, 11).reshape(len(left), -1, 1) + value[:, None]
        queue = missing[:, None] + wanted.take(places) * (missing > 0)[:, None]
        prompt = worth - RIVALRY * look_up(target.alone, value, missing)
        waiting = prompt[:, None] + RIVALRY * look_up(target.alone, value[:, None], queue)
        swapping = np.minimum(worth, target.worth[0, -1]) - 1e-3
        there = target.stage.by_value(left).take(places) >= dice[:, None]
        return np.where(there, np.maximum(waiting, swapping[:, None]), NEVER)

    def best(self, width: int, count: int = 1) -> Placed:
        """Returns up to `count` placements for each run, from a beam of this width."""
        runs = np.arange(len(self._rolls))[:, None]
        left, wanted = self._rolls[:, None].astype(np.int16), np.zeros((len(runs), 1, 11), np.int16)
        total, path, claims = np.zeros((len(runs), 1), np.float32), [], self._claims()
        for own in self._kernels:
            memory = np.full(total.shape, self._memory(own[0]))
            for at in own:
                target, choices = self._targets[at], self._choices[at]
                spare = memory[..., None] - choices.dice[:, None]
                totals = np.where(
                    spare < 0, NEVER, total[..., None] + self._worths(at, left, wanted)
                )
                later = self._later[at].take(spare * len(runs) + runs[..., None], mode="clip")
                kept = count if at == len(self._targets) - 1 else width
                if at < len(self._targets) - 1:
                    later -= self._denied(at, left, *claims[at])
                order = _greatest((totals + later).reshape(len(runs), -1), kept)
                parents, picks = np.divmod(order, spare.shape[2])
                total, memory = totals[runs, parents, picks], spare[runs, parents, picks]
                value, dice, missing = (part[runs, picks] for part in choices[:3])
                left, wanted = left[runs, parents], wanted[runs, parents]
                taken = target.stage.taken(left, value, dice)
                left -= taken
                wanted[runs, np.arange(order.shape[1]), value] += missing * (value >= target.kept)
                path.append((parents, value, missing, taken))
        ends, steps = np.arange(total.shape[1])[None], []
        for parents, *step in reversed(path):
            steps.append([part[runs, ends] for part in step])
            ends = parents[runs, ends]
        value, missing, taken = (np.stack(part[::-1], axis=2) for part in zip(*steps, strict=True))
        return Placed(Held(value, missing), taken, total > NEVER / 2)


def _greatest(rows: Array, count: int) -> Array:
    return rows.argmax(axis=1)[:, None] if count == 1 else np.argsort(-rows, axis=1)[:, :count]


def _together(by_memory: Array, by_dice: Array) -> Array:
    """For each amount of Memory, returns the best worth from splitting it between two groups of Firewalls."""
    best = by_memory + by_dice[0]
    for dice in range(1, len(by_dice)):
        np.maximum(best[dice:], by_memory[:-dice] + by_dice[dice], out=best[dice:])
    return best
