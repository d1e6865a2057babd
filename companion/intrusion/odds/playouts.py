"""Systems too large for tables: many runs played at once by a good but not perfect Hacker.

The Hacker judges each Firewall alone, by its rough chance of falling, and places
whatever raises the product of those chances most for each die. Best play does a little better.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from companion.advice import Chance
from companion.dice import Array, binomial
from companion.intrusion.odds import track
from companion.intrusion.odds.track import Stage
from companion.intrusion.rules import Intrusion, Place, Status

SHORTFALL = 0.2  # how far below best play this Hacker may be, in standard deviations of one run
HOPELESS = 1e-9
FEWEST_RUNS, MOST_RUNS = 8, 20_000
LONGEST = 128  # positions of a Firewall that are told apart; more cannot be filled in time anyway


@lru_cache(4096)
def _hits(pool: int, faces: int, most: int) -> Array:
    chances = binomial(pool, faces / 10)[-1]
    return np.r_[chances[:most], chances[most:].sum()]


def _promise(stages: list[Stage], pool: int) -> Array:
    """Returns the log chance that a Firewall falls, by round, value and dice missing."""
    kernel, most = stages[0].kernel, min(LONGEST, stages[-2].encryption)
    share = min(kernel.memory, 3 + pool // 4)
    faces = np.bincount([kernel.convert(face) for face in range(1, 11)], minlength=11)
    hits = np.array([_hits(pool, int(count), share) for count in faces])
    missing = np.arange(most + 1)
    later, tables = np.tile(missing == 0, (11, 1)).astype(float), list[Array]()
    for now, then in reversed(list(pairwise(stages))):
        if now == then and tables and later[now.values].min(initial=1) > 0.999:
            tables.append(tables[-1])  # more time no longer helps
            continue
        grown = np.where(missing, missing + then.encryption - now.encryption, 0).clip(0, most)
        fresh = later[then.values, min(most, then.encryption)].max(initial=0)
        kept = np.isin(np.arange(11), then.values)[:, None]
        worth = np.where(missing, np.maximum(kept * later[:, grown], fresh), 1)
        tables.append(np.log(worth * (1 - missing / (8 * most)) + HOPELESS / (1 + missing)))
        outcomes = worth[:, (missing - np.arange(share + 1)[:, None]).clip(0)]
        # Each value is weighed against the best fresh start, as if the faces fell independently.
        starts = outcomes[now.values, :, min(most, now.encryption)]
        levels = np.unique(np.r_[0, starts.ravel()])
        below = ((starts[..., None] <= levels) * hits[now.values, :, None]).sum(axis=1).prod(axis=0)
        beyond = np.r_[(np.diff(below, prepend=0) * levels)[::-1].cumsum()[::-1], 0]
        ranks = np.searchsorted(levels, outcomes, side="right")
        later = np.einsum("vc,vcm->vm", hits, outcomes * below[ranks - 1] + beyond[ranks])
    return np.array(tables[::-1], np.float32)


class Played(NamedTuple):
    chance: Chance
    rolls: Array  # how many each run took


class Playouts:
    def __init__(self, position: Intrusion, work: float) -> None:
        self._first, self._pool, self._work = position.rounds, position.pool, work
        self._walls, self._stages = track.standing(position), track.futures(position)
        self._kernels = np.array([position.system.firewalls[w].kernel for w in self._walls])
        self._memory = np.array([kernel.memory for kernel in position.system.kernels])
        self._becomes = np.array(
            [[s.kernel.convert(f) for f in range(1, 11)] for s in self._stages[0]]
        )
        self._promise = [_promise(track.stages(position, w), self._pool) for w in self._walls]

    def _round_tables(self, at: int) -> Array:
        tables = np.zeros((len(self._walls), 11, LONGEST + 1), np.float32)
        for table, promise in zip(tables, self._promise, strict=True):
            own = promise[min(at, len(promise) - 1)]
            table[:, : own.shape[1]], table[:, own.shape[1] :] = own, own[:, -1:]
        return tables

    def _place(
        self, at: int, counts: Array, value: Array, missing: Array, tilt: Array | None = None
    ) -> list[Array]:
        """Plays a round of every run in place. Returns each placing's run, Firewall, face and dice."""
        tables, walls = self._round_tables(at), np.arange(len(self._walls))[:, None]
        size = np.array([stage.encryption for stage in self._stages[at]])[:, None]
        accepted = (
            self._becomes >= np.array([stage.authentication for stage in self._stages[at]])[:, None]
        )
        memory, runs, placings = np.tile(self._memory, (len(counts), 1)), np.arange(len(counts)), []
        while len(runs):
            held, lacking = value[runs, :, None], missing[runs, :, None]
            room = np.where(held == self._becomes, lacking, size) * (accepted & (lacking > 0))
            dice = np.minimum(
                np.minimum(counts[runs, None], room), memory[runs][:, self._kernels, None]
            )
            gain = (
                tables[walls, self._becomes, (room - dice).clip(0, LONGEST)]
                - tables[walls, held, lacking.clip(0, LONGEST)]
            )
            rate = (gain * (dice > 0) / np.maximum(dice, 1) ** 0.35).reshape(len(runs), -1)
            best = (rate if tilt is None else rate * tilt[runs]).argmax(axis=1)
            rows = np.flatnonzero(rate[np.arange(len(runs)), best] > 0)
            runs, (wall, face) = runs[rows], np.divmod(best[rows], 10)
            placed = dice[rows, wall, face]
            value[runs, wall], missing[runs, wall] = (
                self._becomes[wall, face],
                room[rows, wall, face] - placed,
            )
            counts[runs, face] -= placed
            memory[runs, self._kernels[wall]] -= placed
            placings.append(np.c_[runs, wall, face, placed])
        return placings

    def _start(self, position: Intrusion, runs: int) -> tuple[Array, Array, Array]:
        walls = [position.walls[wall] for wall in self._walls]
        rows = (
            np.bincount(position.dice, minlength=11)[1:],
            [w.value or 0 for w in walls],
            [w.encryption - w.filled for w in walls],
        )
        counts, value, missing = (np.tile(np.array(row, np.int16), (runs, 1)) for row in rows)
        return counts, value, missing

    def placements(self, position: Intrusion, tries: int = 24) -> list[Place]:
        """Returns this Hacker's own choice, and then others that it makes with noise in its ratings."""
        tilt = np.exp(np.random.default_rng(0).normal(0, 0.5, (tries, len(self._walls) * 10)))
        tilt[0], places = 1, [Place()] * tries
        for run, wall, face, dice in np.concatenate(
            self._place(position.rounds - self._first, *self._start(position, tries), tilt)
        ).tolist():
            index, kernel = self._walls[wall], self._stages[0][wall].kernel
            kept = [
                (w, d)
                for w, d in places[run].dice
                if w != index or kernel.convert(d[0]) == kernel.convert(face + 1)
            ]
            places[run] = Place(tuple(kept)).adding(index, [face + 1] * dice)
        return list(dict.fromkeys(places))

    def _runs(self, position: Intrusion, work: float) -> int:
        """Returns how many runs the work pays for, if each is as long as its dice and its time allow."""
        missing = sum(wall.encryption - wall.filled for wall in position.walls)
        rounds = min(len(self._stages), 2 + missing)
        placings = min(missing + rounds, rounds * (1 + min(len(self._walls), self._pool)))
        return int(
            np.clip(work / (placings * (len(self._walls) + 1) * 900), FEWEST_RUNS, MOST_RUNS)
        )

    def play(self, position: Intrusion, work: float) -> Played:
        runs, rng = self._runs(position, work), np.random.default_rng(1)
        known, value, missing = self._start(position, runs)
        going, lengths, wins = np.arange(runs), np.zeros(runs, int), 0
        for at in range(position.rounds - self._first, len(self._stages) - 1):
            rolled = rng.multinomial(self._pool - known[0].sum(), [0.1] * 10, runs).astype(np.int16)
            self._place(at, (known + rolled)[going], value, missing)
            known[:], lengths[going] = 0, self._first + at + 1
            size, later, least = np.array(
                [
                    (a.encryption, b.encryption, b.authentication)
                    for a, b in zip(*self._stages[at : at + 2], strict=True)
                ],
                np.int16,
            ).T
            value *= value >= least
            missing = np.where(value, missing + later - size, later) * (missing > 0)
            wins += int((~missing.any(axis=1)).sum())
            alive = missing.any(axis=1) & ~missing[:, least > 10].any(axis=1)
            going, value, missing = going[alive], value[alive], missing[alive]
            if not len(going):
                break
        smoothed = (wins + 2) / (runs + 4)
        spread = (smoothed * (1 - smoothed)) ** 0.5
        return Played(Chance(wins / runs, False, spread * (1.96 / runs**0.5 + SHORTFALL)), lengths)

    def chances(self, positions: Sequence[Intrusion]) -> list[Chance]:
        return [
            self.play(p, self._work / len(positions)).chance
            if p.status is Status.RUNNING
            else Chance(float(p.status is Status.CRACKED))
            for p in positions
        ]
