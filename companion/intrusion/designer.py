"""For the GM: how hard a System is, and new Systems of a wanted difficulty."""

import random
from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from companion.core.advice import Chance
from companion.core.errors import Illegal
from companion.core.messages import msg
from companion.intrusion.advice import FIRST, GLANCE, RunOdds, against
from companion.intrusion.odds.playouts import Playouts
from companion.intrusion.rules import RunStatus
from companion.intrusion.system import MOST_DICE, RANGES, Firewall, Kernel, System

CLOSE_ENOUGH = 0.03
MOST_TRIES = 150
NOT_FOUND = msg("No System with that chance was found. Try again, or ask for another.")
_OWNERS = ("Arcology", "Casino", "Customs", "Dockside", "Embassy", "Metro", "Orbital", "Precinct")
_THINGS = ("Archive", "Gateway", "Ledger", "Lift", "Relay", "Scanner", "Server", "Turret")


def by_pool(system: System, pools: Iterable[int], work: float) -> dict[int, Chance]:
    return {pool: RunOdds().chance(against(system, pool), work) for pool in pools}


@lru_cache(1024)
def listed_chance(ratings: System, pool: int) -> Chance:
    """Returns a pool's chance of cracking a System, at the precision of a run's first estimate."""
    return RunOdds().chance(against(ratings, pool), FIRST)


def likely_rolls(system: System, pool: int) -> tuple[int, int]:
    """Returns the lower and upper quartiles of the number of rolls in a run against the System."""
    start = against(system, pool)
    if start.status is not RunStatus.RUNNING:
        return 0, 0
    low, high = np.percentile(Playouts(start, GLANCE).lengths(), (25, 75))
    return round(low), round(high)


class Difficulty(NamedTuple):
    pool: int
    chances: dict[int, Chance]  # for that pool and those around it
    rolls: tuple[int, int]  # the fewest and the most that the middle half of its runs take


def difficulty(ratings: System, pool: int) -> Difficulty:
    pools = [n for n in range(pool - 4, pool + 5, 2) if 1 <= n <= MOST_DICE]
    others = by_pool(ratings, (n for n in pools if n != pool), GLANCE)
    chances = {n: others[n] if n in others else listed_chance(ratings, n) for n in pools}
    return Difficulty(pool, chances, likely_rolls(ratings, pool))


def _sketch(rng: random.Random, pool: int) -> System:
    count, board = rng.choice([1, 2, 2, 3]) if pool <= 20 else 1, rng.randint(2, 3)
    storage = ((rng.randint(8, 10), rng.randint(1, 5)),) if rng.random() < 0.3 else ()
    memory, card = rng.randint(2, 4) + pool // 10, int(board == 3 and rng.random() < 0.4)
    kernel = Kernel(rng.randint(2, 4), memory, board, count, card, storage)
    size = 2 + pool // 4
    walls = (Firewall(rng.randint(size - 1, size + 1), rng.randint(1, 7)) for _ in range(count))
    return System((kernel,), tuple(walls), f"{rng.choice(_OWNERS)} {rng.choice(_THINGS)}")


def _nudged(rng: random.Random, system: System, harder: int) -> System:
    """Returns the System with one rating a step harder (1) or easier (-1), if it has room to be."""
    name = rng.choice(
        ["encryption", "encryption", "authentication", "authentication", "cpu", "memory"]
    )
    low, high = max(1, RANGES[name][0]), RANGES[name][1]
    if name in ("cpu", "memory"):
        (kernel,) = system.kernels
        rating = min(high, max(low, getattr(kernel, name) - harder))
        changed = replace(kernel, cpu=rating) if name == "cpu" else replace(kernel, memory=rating)
        return replace(system, kernels=(changed,))
    walls, at = list(system.firewalls), rng.randrange(len(system.firewalls))
    walls[at] = replace(walls[at], **{name: min(high, max(low, getattr(walls[at], name) + harder))})
    return replace(system, firewalls=tuple(walls))


def design(pool: int, wanted: float, rng: random.Random) -> tuple[System, Chance]:
    """Returns a random System that this pool cracks with about the wanted chance."""
    system = _sketch(rng, pool)
    for tries in range(1, MOST_TRIES):
        chance = RunOdds().chance(against(system, pool), GLANCE)
        if not chance.exact and abs(chance.win - wanted) < CLOSE_ENOUGH + chance.margin / 2:
            chance = RunOdds().chance(against(system, pool), 2 * FIRST)
        if abs(chance.win - wanted) + chance.margin / 2 < CLOSE_ENOUGH:
            return system, chance
        for _ in range(1 + int(abs(chance.win - wanted) * 4)):
            system = _nudged(rng, system, 1 if chance.win > wanted else -1)
        if tries % 40 == 0:
            system = _sketch(rng, pool)
    raise Illegal(NOT_FOUND)
