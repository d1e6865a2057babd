"""Estimates the chance against a System that is too large for tables, by simulating many runs.

The simulated Hacker plays slightly worse than the best, so the estimate is raised by SHORTFALL.
"""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from companion.core.advice import Chance
from companion.core.dice import Array
from companion.intrusion.odds import track, worth
from companion.intrusion.odds.placing import look_up
from companion.intrusion.odds.player import SimulatedHacker
from companion.intrusion.rules import Intrusion

SHORTFALL = (
    0.01  # how far below best play this Hacker is on average, in standard deviations of a run
)
DOUBT = 0.03  # how far, likewise, its promise may misjudge two good placements
NARROWEST, PRACTICE_WIDTH, WIDEST = 2, 6, 32  # beams; more Firewalls need a wider one
FEWEST_RUNS, MOST_RUNS, AT_ONCE = 4, 60_000, 2000
FEWEST_PRACTICE, MOST_PRACTICE = 40, 600
_CHOICE = 72  # what weighing one choice of one Firewall costs, in table entries
_ROUND = 5e5  # and what the calls for one Firewall's round cost
_EXACT_ROUND = 1500  # and solving that round exactly, for each die and each position


def _likely_rounds(position: Intrusion) -> float:
    """Returns about how many rounds it takes to fill the Firewalls, for sharing out the work."""
    missing, pool = [wall.encryption - wall.filled for wall in position.walls], position.pool
    by_memory = (
        sum(missing[wall] for wall in position.system.guarding(at)) / kernel.memory
        for at, kernel in enumerate(position.system.kernels)
    )
    return 1 + max(*by_memory, sum(missing) / pool, max(missing) / (0.3 + pool / 10))


class Playouts:
    """The chances in a position, and in those that its roll can lead to. `work` is in table entries."""

    def __init__(self, position: Intrusion, work: float) -> None:
        self._position, self._work = position, work
        walls = len(track.standing(position))
        width = min(WIDEST, max(PRACTICE_WIDTH, 8 * (walls - 2)))
        width = width if walls * position.pool < 400 else NARROWEST
        self.player = SimulatedHacker(position, min(width, PRACTICE_WIDTH))
        rounds = min(_likely_rounds(position), max(map(len, self.player.stages)) - 1)
        batch = _ROUND * walls * rounds

        def each() -> float:
            return _CHOICE * (position.pool + 4) * (self.player.width + 4) * walls * rounds

        practice = min(MOST_PRACTICE, int((work / 3 - 4 * batch) / each() / 3))
        if practice >= FEWEST_PRACTICE:
            self.player.practise(practice)
            work -= 4 * batch + 3 * practice * each()
        self.player.width = width
        self._runs = int(min(MOST_RUNS, (work - 2 * batch) / each()))

    @cached_property
    def _endings(self) -> list[list[Array]]:
        """Returns each Firewall's exact chances as the last one standing, or [] if that is too much work."""
        pool, tracks = self._position.pool, self.player.stages
        cost = sum(
            2 * _ROUND + _EXACT_ROUND * pool * stage.encryption for own in tracks for stage in own
        )
        return [worth.exactly(own, pool) for own in tracks] if cost < self._work / 8 else []

    def _outcomes(self, positions: Sequence[Intrusion], count: int, seed: int) -> Array:
        """Plays `count` runs from each position, and returns their results.

        A result is 0 for a loss, 1 for a win, or the exact chance once only one Firewall stands.
        """
        outcomes, last = np.zeros(len(positions) * count), int(bool(self._endings))
        for played in self.player.play(positions, count, seed, last):
            value, missing = played.after
            standing = np.where(played.locked, -1, np.count_nonzero(missing, axis=1))
            outcomes[played.runs[standing == 0]] = 1
            for wall, tables in enumerate(self._endings):
                if (rows := (standing == 1) & (missing[:, wall] > 0)).any():
                    table = tables[played.at + 1]
                    outcomes[played.runs[rows]] = look_up(
                        table, value[rows, wall], missing[rows, wall]
                    )
        return outcomes.reshape(len(positions), count)

    def lengths(self) -> Array:
        """Returns how many rolls each of many runs takes."""
        rolls = np.zeros(max(FEWEST_RUNS, min(self._runs, AT_ONCE)), int)
        for played in self.player.play([self._position], len(rolls), 3):
            rolls[played.runs] = self._position.rounds + played.at + 1
        return rolls

    def chances(self, positions: Sequence[Intrusion]) -> list[Chance]:
        """Returns the chances in the starting position, or in unfinished positions after its placements.

        All are played with the same rolls. Where the difference between them is within the sampling
        noise, `SimulatedHacker.promise` decides.
        """
        count = max(FEWEST_RUNS // len(positions), self._runs // len(positions), 2)
        batches = -(-count * len(positions) // AT_ONCE)
        outcomes = np.hstack(
            [self._outcomes(positions, count // batches, 4 + n) for n in range(batches)]
        )
        wins, runs = outcomes.mean(axis=1), outcomes.shape[1]
        smoothed = (wins * runs + 2) / (runs + 4)
        spread = np.sqrt(smoothed * (1 - smoothed))
        noise = np.sqrt((outcomes.var(axis=1) + 1 / runs) / runs)
        if len(positions) > 1:
            promise = self.player.promise(positions)
            expected = promise * wins.sum() / promise.sum()
            doubt = (DOUBT * spread + (expected.max() - expected) / 3) ** 2
            unsure = (outcomes - outcomes.mean(axis=0)).var(axis=1) / runs
            wins = (expected + (wins - expected) * doubt / (doubt + unsure)).clip(0, 1)
        wins = np.minimum(wins + SHORTFALL * np.sqrt(wins * (1 - wins)), 1)
        margins = 1.96 * np.hypot(noise, SHORTFALL * spread)
        return [Chance(float(win), False, float(m)) for win, m in zip(wins, margins, strict=True)]
