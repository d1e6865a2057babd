"""Intrusion Systems of several Firewalls whose true chances are known, to hold playouts against."""

import random
from collections.abc import Iterator

from companion.intrusion.advice import GLANCE, REFINED, against
from companion.intrusion.odds.playouts import Playouts
from companion.intrusion.odds.tables import Tables
from companion.intrusion.rules import Intrusion
from companion.intrusion.system import Firewall, Kernel, System

PUBLISHED = System((Kernel(4, 4, 2, 3),), (Firewall(5, 1), Firewall(7, 3), Firewall(4, 8)))
REFERENCE = {8: 0.1867, 10: 0.4704, 12: 0.7216}


def _kernel(rng: random.Random, firewalls: int) -> Kernel:
    board = rng.randint(2, 4)
    storage = ((rng.randint(1, 10), rng.randint(1, 10)),) if rng.random() < 0.3 else ()
    card = int(board > 2 and rng.random() < 0.4)
    return Kernel(rng.randint(2, 5), rng.randint(2, 6), board, firewalls, card, storage)


def solved(seed: int, count: int) -> Iterator[tuple[Intrusion, Tables]]:
    """Yields random runs against so many Firewalls that tables solve exactly, at 10% to 90%."""
    rng = random.Random(seed)
    while True:
        kernels = rng.choice([1, 1, 2])
        ratings = ((rng.randint(2, 8 - count), rng.randint(1, 8)) for _ in range(count))
        walls = tuple(Firewall(*own, at % kernels) for at, own in enumerate(ratings))
        system = System(tuple(_kernel(rng, count) for _ in range(kernels)), walls)
        start = against(system, rng.randint(5, 12))
        tables = Tables(start, REFINED / 2)
        if tables.affordable and tables.exact:
            (rough,) = Playouts(start, GLANCE / 8).chances([start])
            if 0.1 < rough.win < 0.9:
                yield start, tables
