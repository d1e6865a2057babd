"""The chance from every state of every coming round, worked out backwards from the last."""

from collections.abc import Sequence

import numpy as np

from companion.core.advice import Chance
from companion.core.dice import Array
from companion.intrusion.odds import joint, single, track
from companion.intrusion.rules import Intrusion

MOST_ENTRIES = 3_000_000
FEWEST_ROLLS, MOST_ROLLS = 24, 12_000  # sampled in a round
SPREAD = 0.25
"""An estimate's standard deviation, times the root of the rolls sampled in a round, at even odds."""


class Tables:
    """The chance of winning from every state of a run, from one position onwards.

    `work` is the budget for computing them, counted in table entries.
    """

    def __init__(self, position: Intrusion, work: float, seed: int = 0) -> None:
        self._first, self._pool, self._work = position.rounds, position.pool, work
        futures, walls = track.futures(position), track.standing(position)
        order = sorted(
            range(len(walls)), key=lambda at: futures[0][at].size
        )  # NumPy wants the long axis last
        self._walls = [walls[at] for at in order]
        self._stages = [[stages[at] for at in order] for stages in futures]
        kernels = [position.system.firewalls[wall].kernel for wall in self._walls]
        self._rounds = [
            joint.JointRound(stages, kernels, self._pool) for stages in self._stages[:-1]
        ]
        self._rng = np.random.default_rng(seed)
        self._rolls = int(min(MOST_ROLLS, work / sum(r.cost for r in self._rounds)))
        self._before: list[Array] = []
        self._exact: list[bool] = []

    @property
    def affordable(self) -> bool:
        small = len(self._walls) <= 12 and max(r.entries for r in self._rounds) <= MOST_ENTRIES
        return len(self._walls) == 1 or (small and self._rolls >= FEWEST_ROLLS)

    @property
    def exact(self) -> bool:
        """Says whether the budget allows every possible roll to be listed, so that nothing is sampled."""
        return all(one.lists_every_roll(self._pool, self._rolls) for one in self._rounds)

    def _step(
        self, at: int, later: Array, thrown: tuple[int, ...], rolls: int
    ) -> tuple[Array, bool]:
        stages = zip(self._stages[at], self._stages[at + 1], strict=True)
        worth = np.pad(later, (0, 1))[np.ix_(*(now.onto(then) for now, then in stages))]
        dice = self._pool - len(thrown)
        table, exact = worth.copy(), True
        if len(self._walls) > 1:
            table, exact = self._rounds[at].step(worth, dice, thrown, rolls, self._rng)
        for axis, stage in enumerate(self._stages[at]):  # where it stands alone, nothing is sampled
            alone = tuple(slice(None) if other == axis else -1 for other in range(worth.ndim))
            table[alone] = single.step(stage, worth[alone], dice, thrown)
        return table, exact

    def _solve(self) -> None:
        self._before, self._exact = [np.ones((1,) * len(self._walls))], [True]
        for at in reversed(range(len(self._rounds))):
            unchanging = self._stages[at : at + 2] == self._stages[at + 1 : at + 3]
            if unchanging and np.abs(self._before[0] - self._before[1]).max() < 1e-9:
                table, exact = self._before[0], True  # more time no longer helps
            else:
                table, exact = self._step(at, self._before[0], (), self._rolls)
            self._before.insert(0, table)
            self._exact.insert(0, exact and self._exact[0])

    def covers(self, position: Intrusion, work: float) -> bool:
        """Says whether these tables apply to a position, and were made with at least this much work.

        They may not apply once a correction has changed the run.
        """
        at = position.rounds - self._first
        if not 0 <= at < len(self._stages) or work > self._work:
            return False
        stages = dict(zip(self._walls, self._stages[at], strict=True))
        return all(stages.get(w) == track.stages(position, w)[0] for w in track.standing(position))

    def chances(self, positions: Sequence[Intrusion]) -> list[Chance]:
        """Returns the chances in positions whose roll is still to come."""
        if not self._before:
            self._solve()
        return [self._chance(position) for position in positions]

    def _chance(self, position: Intrusion) -> Chance:
        at, rolls = position.rounds - self._first, self._rolls
        table, exact = self._before[at], self._exact[at]
        if position.dice:
            rolls = max(FEWEST_ROLLS, rolls // 4)
            table, exact = self._step(at, self._before[at + 1], position.dice, rolls)
            exact = exact and self._exact[at + 1]
        stages = zip(self._stages[at], self._walls, strict=True)
        win = float(table[tuple(stage.state(position.walls[wall]) for stage, wall in stages)])
        margin = 1.96 * SPREAD * np.sqrt((4 * win * (1 - win) + 0.01) / max(rolls, 1))
        return Chance(win, exact, 0.0 if exact else float(margin))
