"""Computes the *worth* of a Firewall's states: the log of its factor in the chance of winning.

There is a table for each round, indexed by the value held (0 for none) and by the dice still
missing after that round's placement.
"""

from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from companion.core.dice import Array, binomial
from companion.intrusion.odds import single
from companion.intrusion.odds.track import FirewallRound

HOPELESS = 1e-9
LONGEST = 128  # positions of a Firewall that are told apart; more cannot be filled in time anyway


class Company(NamedTuple):
    """Sample rolls of one round, and the best total worth that the other Firewalls get from each."""

    rolls: Array
    others: Array  # their worth, by the dice that this Firewall takes and by roll


@lru_cache(4096)
def _hits(pool: int, faces: int, most: int) -> Array:
    chances = binomial(pool, faces / 10)[-1]
    return np.r_[chances[:most], chances[most:].sum()]


def _share(stage: FirewallRound, pool: int) -> int:
    """Returns the most dice that a Firewall is likely to get from one roll."""
    return min(stage.kernel.memory, pool, 3 + pool // 4)


def _hits_by_value(stage: FirewallRound, pool: int) -> Array:
    faces = np.bincount(stage.becomes[1:], minlength=11)
    return np.array([_hits(pool, int(count), _share(stage, pool)) for count in faces])


def _placed(later: Array, now: FirewallRound, then: FirewallRound) -> Array:
    """Returns a Firewall's chances just after placing, given those after the System's response."""
    missing = np.arange(later.shape[1])
    grown = np.where(missing, missing + then.encryption - now.encryption, 0).clip(0, missing[-1])
    fresh = later[then.values, min(missing[-1], then.encryption)].max(initial=0)
    kept = np.arange(11)[:, None] >= then.authentication
    return np.where(missing, np.maximum(kept * later[:, grown], fresh), 1)


def _tilt(table: Array) -> Array:
    """Returns small penalties for missing dice, so that of two equal chances the fuller Firewall wins."""
    return 1 - np.linspace(0, 1 / 8, table.shape[1])


def _logged(chances: Array) -> Array:
    floor = HOPELESS / (1 + np.arange(chances.shape[1]))
    return np.log(chances * _tilt(chances) + floor).astype(np.float32)


def alone(stages: list[FirewallRound], pool: int) -> list[Array]:
    """Returns a Firewall's worth table for each round, as if it shared no dice or Memory with others."""
    share, hits = _share(stages[0], pool), _hits_by_value(stages[0], pool)
    missing = np.arange(min(LONGEST, stages[-2].encryption) + 1)
    later, tables = np.tile(missing == 0, (11, 1)).astype(float), list[Array]()
    for now, then in reversed(list(pairwise(stages))):
        if now == then and tables and later[now.values].min(initial=1) > 0.999:
            tables.append(tables[-1])  # more time no longer helps
            continue
        chances = _placed(later, now, then)
        tables.append(_logged(chances))
        outcomes = chances[:, (missing - np.arange(share + 1)[:, None]).clip(0)]
        # Each value is weighed against the best fresh start, as if the faces fell independently.
        starts = outcomes[now.values, :, min(missing[-1], now.encryption)]
        levels = np.unique(np.r_[0, starts.ravel()])
        below = ((starts[..., None] <= levels) * hits[now.values, :, None]).sum(axis=1).prod(axis=0)
        beyond = np.r_[(np.diff(below, prepend=0) * levels)[::-1].cumsum()[::-1], 0]
        ranks = np.searchsorted(levels, outcomes, side="right")
        later = np.einsum("vc,vcm->vm", hits, outcomes * below[ranks - 1] + beyond[ranks])
    return tables[::-1]


def _rolled(chances: Array, stage: FirewallRound, pool: int, company: Company) -> Array:
    """Returns a Firewall's chances before a roll, allowing for what the dice it takes cost the others."""
    share, missing = _share(stage, pool), np.arange(chances.shape[1])
    others = np.exp(company.others[: share + 1] - company.others.max())
    counts, size = stage.by_value(company.rolls).T[stage.values], min(missing[-1], stage.encryption)
    fresh = chances[0, -1] * others[0]
    for dice in range(1, min(share, size) + 1):
        starts = chances[stage.values, size - dice, None] * (counts >= dice)
        fresh = np.maximum(fresh, starts.max(axis=0, initial=0) * others[dice])
    best, later = np.tile(fresh.astype("f4"), (*chances.shape, 1)), np.zeros(chances.shape)
    for dice, hits in enumerate(_hits_by_value(stage, pool).T):
        filled = chances[:, (missing - dice).clip(0), None].astype("f4")
        later += hits[:, None] * np.maximum(best, filled * others[dice], out=best).sum(axis=2)
    later[:, size:] = fresh.sum()
    return later / others[0].sum()


def among_others(
    stages: list[FirewallRound], pool: int, lone: list[Array], companies: list[Company]
) -> list[Array]:
    """Returns a Firewall's worth tables when it shares dice and Memory with other Firewalls.

    `lone` is the result of `alone`, and `companies` has samples of the first rounds.
    """
    tables, last = lone.copy(), min(len(lone), len(companies)) - 1
    chances = np.exp(lone[last]) / _tilt(lone[last])
    for at in range(last, 0, -1):
        later = _rolled(chances, stages[at], pool, companies[at])
        chances = _placed(later, stages[at - 1], stages[at])
        tables[at - 1] = _logged(chances)
    return tables


def exactly(stages: list[FirewallRound], pool: int) -> list[Array]:
    """Returns the exact chances of a Firewall that is the last one standing, before each round's roll."""
    later, tables = np.ones(1), []
    for now, then in reversed(list(pairwise(stages))):
        later = single.step(now, np.r_[later, 0][now.onto(then)], pool)
        filled = range(now.encryption, -1, -1)
        tables.append(later[[[now.index(value, n) for n in filled] for value in range(11)]])
    return tables[::-1]
