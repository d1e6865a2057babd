"""A simulated Hacker who plays many runs at once, and nearly optimally.

The chance of winning is modelled as a product with a factor for each Firewall, and every roll gets
the placement that maximises it. Each factor starts as that Firewall's chance if it stood alone.
Practice runs then measure how much the Memory that it uses costs the others, and the factor is
computed again with that cost.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from companion.core.dice import Array
from companion.intrusion.odds import track, worth
from companion.intrusion.odds.placing import Held, Placing, Target, look_up
from companion.intrusion.rules import Intrusion, Place

BYPASSED = 0.1  # what a practice run counts for, in the factor of a Firewall that it has bypassed


class PlayedRound(NamedTuple):
    """One round as it was played in each of the runs that had not ended."""

    at: int  # counted from the first position's
    runs: Array
    before: Held
    rolls: Array
    placing: Placing
    after: Held  # the response
    locked: Array


class SimulatedHacker:
    """Plays on from a position, or from any that follows it. `width` is that of its beam search."""

    def __init__(self, position: Intrusion, width: int) -> None:
        self._position, self.width = position, width
        stages = {wall: track.stages(position, wall) for wall in track.standing(position)}
        kernel = {wall: position.system.firewalls[wall].kernel for wall in stages}
        urgent = sorted(stages, key=lambda w: (len(stages[w]), -stages[w][0].encryption))
        self._walls = sorted(urgent, key=lambda w: [kernel[u] for u in urgent].index(kernel[w]))
        self._kernels = [kernel[wall] for wall in self._walls]
        self.stages = [stages[wall] for wall in self._walls]
        self._alone = self._worth = [worth.alone(own, position.pool) for own in self.stages]

    def _targets(self, at: int) -> list[Target]:
        def target(wall: int) -> Target:
            stages, now = self.stages[wall], min(at, len(self.stages[wall]) - 2)
            tables = self._worth[wall][now], self._alone[wall][now]
            return Target(stages[now], self._kernels[wall], *tables, stages[now + 1].authentication)

        return [*map(target, range(len(self._walls)))]

    def _held(self, positions: Sequence[Intrusion]) -> Held:
        walls = [[position.walls[wall] for wall in self._walls] for position in positions]
        value = [[wall.value or 0 for wall in own] for own in walls]
        return Held(
            np.array(value), np.array([[w.encryption - w.filled for w in own] for own in walls])
        )

    def _respond(self, at: int, held: Held) -> tuple[Held, Array]:
        """Applies the System's response. Returns what the Firewalls then hold, and which runs are locked."""
        pairs = [
            (own[min(at, len(own) - 1)], own[min(at + 1, len(own) - 1)]) for own in self.stages
        ]
        size, later, least = np.array(
            [(a.encryption, b.encryption, b.authentication) for a, b in pairs]
        ).T
        value = held.value * (held.value >= least)
        missing = np.where(value, held.missing + later - size, later) * (held.missing > 0)
        return Held(value, missing), missing[:, least > 10].any(axis=1)

    def play(
        self, positions: Sequence[Intrusion], count: int, seed: int, standing: int = 0
    ) -> Iterator[PlayedRound]:
        """Plays `count` runs from each of these positions of one round, with the same rolls.

        A run ends when it is locked down, or when no more than `standing` Firewalls are left.
        """
        held = Held(*(part.repeat(count, axis=0) for part in self._held(positions)))
        rng, runs = np.random.default_rng(seed), np.arange(len(held.value))
        at, thrown = positions[0].rounds - self._position.rounds, positions[0].dice
        while len(runs):
            dice = rng.integers(1, 11, (count, self._position.pool))[runs % count]
            dice[:, : len(thrown)] = thrown
            rows = 11 * np.arange(len(runs))[:, None]
            rolls = np.bincount((rows + dice).ravel(), minlength=11 * len(runs)).reshape(-1, 11)
            placing = Placing(self._targets(at), held, rolls)
            value, missing = placing.best(self.width).held
            after, locked = self._respond(at, Held(value[:, 0], missing[:, 0]))
            yield PlayedRound(at, runs, held, rolls, placing, after, locked)
            going = ~locked & (np.count_nonzero(after.missing, axis=1) > standing)
            held, runs = Held(after.value[going], after.missing[going]), runs[going]
            at, thrown = at + 1, ()

    def practise(self, count: int) -> None:
        """Refits the Firewalls' factors to `count` practice runs, twice. The second fit gets half weight."""
        for seed, share in enumerate((1, 0.5)):
            companies: list[list[worth.Company]] = [[] for _ in self._walls]
            for played in self.play([self._position], count, seed):
                weights = np.log(np.where(played.before.missing, 1, BYPASSED), dtype=np.float32).T
                for own, others, weight in zip(
                    companies, played.placing.others(), weights, strict=True
                ):
                    own.append(worth.Company(played.rolls, others + weight))
            for wall, own in enumerate(companies):
                new = worth.among_others(
                    self.stages[wall], self._position.pool, self._alone[wall], own
                )
                mixed = [
                    share * a + (1 - share) * b for a, b in zip(new, self._worth[wall], strict=True)
                ]
                self._worth = [*self._worth[:wall], mixed, *self._worth[wall + 1 :]]

    def placements(self, count: int) -> list[Place]:
        """Returns placements for the first position's roll, the most promising first."""
        rolls = np.bincount(self._position.dice, minlength=11)[None]
        placed = Placing(self._targets(0), self._held([self._position]), rolls).best(count, count)

        def place(taken: Array) -> Place:
            dice = (tuple(np.repeat(range(11), faces).tolist()) for faces in taken)
            return Place(
                tuple(sorted(row for row in zip(self._walls, dice, strict=True) if row[1]))
            )

        return [*map(place, placed.taken[placed.legal])]

    def promise(self, results: Sequence[Intrusion]) -> Array:
        """Returns the modelled chances of positions after the first roll, scaled so the best is 1."""
        (value, missing), logs = self._held(results), np.zeros(len(results))
        for wall, (table, (now, then, *_)) in enumerate(zip(self._worth, self.stages, strict=True)):
            placed = missing[:, wall] - (then.encryption - now.encryption) * (missing[:, wall] > 0)
            logs += look_up(table[0], value[:, wall], placed)
        return np.exp(logs - logs.max())
