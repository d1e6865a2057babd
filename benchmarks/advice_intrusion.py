"""The Intrusion adviser's precision, speed and memory, and the System designer's aim."""

import random
import time
from functools import partial

from benchmarks.common import peak_megabytes, seconds
from benchmarks.systems import PUBLISHED, REFERENCE
from companion.core.game import Roll
from companion.intrusion.advice import FIRST, REFINED, RunOdds, against
from companion.intrusion.designer import design
from companion.intrusion.library import shipped_systems
from companion.intrusion.odds.tables import Tables
from companion.intrusion.system import Firewall, Kernel, System

LARGE = {
    "the mainframe, 12 dice": against(shipped_systems()[-1], 12),
    "one Firewall at the limits": against(System((Kernel(99, 99),), (Firewall(99, 1),)), 100),
    "everything at the limits": against(
        System((Kernel(99, 99, 1, 3),) * 12, tuple(Firewall(99, 1, n % 12) for n in range(36))), 100
    ),
}


def main() -> None:
    for pool, true in REFERENCE.items():
        start = against(PUBLISHED, pool)
        for name, work in (("first", FIRST), ("refined", REFINED)):
            adviser, began = RunOdds(), time.process_time()
            chance = adviser.chance(start, work)
            took = time.process_time() - began
            print(f"pool {pool}, {name}: {chance.win:.4f} ± {chance.margin:.4f} in {took:.2f} s")
        other = Tables(start, REFINED, seed=1).chances([start])[0].win
        print(f"  true {true}; with other samples {other:.4f}")
    rng, position, slowest = random.Random(0), start, 0.0
    while position.awaiting == "roll":
        position = position.apply(Roll(tuple(rng.choices(range(1, 11), k=12))))
        slowest = max(slowest, seconds(partial(adviser.advise, position)))
        position = position.apply(adviser.advise(position).moves[0].move)
    print(f"later rounds: at worst {slowest:.2f} s")
    for name, start in LARGE.items():
        rolled = start.apply(Roll(tuple(rng.choices(range(1, 11), k=start.pool))))
        first, refined = (seconds(partial(RunOdds().advise, rolled, w)) for w in (FIRST, REFINED))
        print(f"{name}: first {first:.2f} s, refined {refined:.2f} s")
    misses, times = [], []
    for pool in (6, 10, 14):
        for wanted in (0.15, 0.4, 0.65, 0.9):
            began = time.process_time()
            system, _ = design(pool, wanted, rng)
            times.append(time.process_time() - began)
            misses.append(abs(RunOdds().chance(against(system, pool), REFINED / 3).win - wanted))
    print(f"12 designs: worst miss {max(misses):.3f}, slowest {max(times):.1f} s")
    print(f"peak memory {peak_megabytes():.0f} MB")


if __name__ == "__main__":
    main()
