"""One Firewall, solved exactly for any pool.

After a roll the Hacker takes the better of adding to the held value and the best fresh start on
another. The chance that no other value beats a given figure is a coefficient of a product of cut-off
Poisson series, so no roll is ever listed.
"""

from collections import Counter

import numpy as np

from companion.core.dice import Array, log_factorials
from companion.intrusion.odds.track import FirewallRound


def _series(dice: int, chance: float) -> Array:
    """Returns the Poisson probabilities of 0 to `dice` dice showing a face of this chance.

    Independent Poisson counts, conditioned on their sum, are distributed as the faces of a roll
    are.
    """
    if chance <= 0:
        return np.eye(dice + 1)[0]
    mean = max(dice, 1) * chance
    return np.asarray(np.exp(np.arange(dice + 1) * np.log(mean) - mean - log_factorials(dice)))


def step(stage: FirewallRound, worth: Array, dice: int, thrown: tuple[int, ...] = ()) -> Array:
    """Returns the chance of winning from each of a Firewall's states, before `dice` more are rolled.

    `worth` is the chance from each state after placing, and `thrown` is the part of the roll that
    is known.
    """
    if not stage.values:
        return worth
    shares = Counter(stage.faces.values())
    known = Counter(stage.faces.get(face) for face in thrown)
    filled = np.arange(stage.encryption)[:, None]
    outcomes = []  # for each value: dice held, by dice rolled
    for value in stage.values:
        placed = np.minimum(np.arange(dice + 1) + known[value], stage.kernel.memory)
        ladder = worth[[stage.index(value, n) for n in range(stage.encryption + 1)]]
        outcomes.append(
            np.maximum.accumulate(ladder)[np.minimum(filled + placed, stage.encryption)]
        )
    levels = np.unique([outcome[0] for outcome in outcomes])
    series = [_series(dice, shares[value] / 10) for value in stage.values]
    size = 2 * dice + 48  # what wraps around is a Poisson tail of less than 1e-16
    spectra = [
        np.fft.rfft(s * (o[0] <= levels[:, None]), size)
        for s, o in zip(series, outcomes, strict=True)
    ]
    useless = np.fft.rfft(_series(dice, 1 - len(stage.faces) / 10), size)
    result, hits = worth.copy(), np.arange(dice + 1)
    for at, (value, outcome) in enumerate(zip(stage.values, outcomes, strict=True)):
        others = np.broadcast_to(useless, spectra[0].shape).copy()
        for spectrum in spectra[:at] + spectra[at + 1 :]:
            others *= spectrum
        # below[k, c]: c dice show this value, and no other value is worth more than levels[k].
        below = np.fft.irfft(others, size)[:, dice::-1] * series[at] / _series(dice, 1.0)[dice]
        below = np.vstack([np.zeros(dice + 1), below])
        gains = np.diff(below, axis=0) * levels[:, None]
        beyond = np.vstack([gains[::-1].cumsum(axis=0)[::-1], np.zeros(dice + 1)])
        ranks = np.searchsorted(levels, outcome, side="right")
        expected = (outcome * below[ranks, hits] + beyond[ranks, hits]).sum(axis=1)
        result[[stage.index(value, n) for n in range(stage.encryption)]] = expected
    return result.clip(0, 1)
