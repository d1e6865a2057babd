"""Forces playouts, which large Systems get, on Systems whose true chances are known."""

import random
import time
from itertools import islice
from statistics import mean

from benchmarks.systems import PUBLISHED, REFERENCE, solved
from companion.core.game import Roll
from companion.intrusion.advice import FIRST, REFINED, RunOdds, against
from companion.intrusion.odds.playouts import Playouts
from companion.intrusion.odds.tables import Tables
from companion.intrusion.rules import Intrusion

SEED, EACH, ROLLS = 9, 3, 3


class Always(RunOdds):
    """An adviser that uses these tables, or else playouts, whatever the System."""

    def __init__(self, tables: Tables | None = None) -> None:
        self._tables = tables

    def _odds(self, position: Intrusion, work: float) -> Tables | Playouts:
        return self._tables or Playouts(position, work)


def errors(start: Intrusion, true: float) -> float:
    """Prints and returns how far off playouts are, in points."""
    began = time.process_time()
    first = Always().chance(start, FIRST)
    took, refined = time.process_time() - began, Always().chance(start, REFINED / 2)
    walls = " ".join(f"{wall.encryption}/{wall.authentication}" for wall in start.walls)
    off = [f"{100 * (c.win - true):+.1f} ± {100 * c.margin:.1f}" for c in (first, refined)]
    print(f"{walls}, pool {start.pool}: {true:.4f}; {off[0]} in {took:.2f} s; {off[1]}", flush=True)
    return 100 * (refined.win - true)


def loss(start: Intrusion, tables: Tables, rng: random.Random) -> float:
    """Returns what the first answer's placement for a random roll truly gives away, in points."""
    position = start.apply(Roll(tuple(rng.choices(range(1, 11), k=start.pool))))
    place = Always().advise(position, FIRST).moves[0].move
    best, *_, advised = Always(tables).advise(position, also=place).moves
    return 100 * (best.win - advised.win)


def main() -> None:
    found = [errors(against(PUBLISHED, pool), true) for pool, true in REFERENCE.items()]
    rng, losses = random.Random(SEED), []
    for firewalls in (2, 3, 4):
        for start, tables in islice(solved(SEED, firewalls), EACH):
            found.append(errors(start, tables.chances([start])[0].win))
            losses += [loss(start, tables, rng) for _ in range(ROLLS)]
    print(f"bias: mean {mean(found):+.2f} points, from {min(found):+.2f} to {max(found):+.2f}")
    print(f"{len(losses)} placements lose {mean(losses):.2f} points, at most {max(losses):.2f}")


if __name__ == "__main__":
    main()
