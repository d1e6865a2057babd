"""Random starts and random legal events, for either game."""

from contextlib import suppress

from companion.core.errors import Illegal
from companion.core.game import Roll
from companion.in_security import rules
from companion.in_security.rules import InSecurity
from companion.intrusion.rules import Backtrace, Disconnect, Intrusion, Place, Throw
from companion.intrusion.system import Firewall, Hacker, Kernel, System

NAMES = ["Ada", "José María", "小明", "R2 D2", "#1: [b]", "Зоя"]


def random_in_security(rng):
    names = NAMES[: rng.randint(2, 6)]
    options = frozenset(option for option in rules.OPTIONS if rng.random() < 0.3)
    return InSecurity.start(names, rng.randrange(len(names)), options)


def random_intrusion(rng):
    kernels = []
    for _ in range(rng.randint(1, 3)):
        board = rng.randint(1, 4)
        storage = tuple(
            (a, rng.randint(1, 10)) for a in rng.sample(range(1, 11), rng.randint(0, 2))
        )
        kernels.append(
            Kernel(rng.randint(-1, 5), rng.randint(1, 6), board, 4, rng.randrange(board), storage)
        )
    walls = [
        Firewall(rng.randint(1, 5), rng.randint(1, 7), rng.randrange(len(kernels)))
        for _ in range(rng.randint(1, 4))
    ]
    hackers = [Hacker(name, rng.randint(2, 8)) for name in rng.sample(NAMES, rng.randint(1, 2))]
    options = frozenset(["last-roll-free"] if rng.random() < 0.3 else [])
    return Intrusion.start(
        System(tuple(kernels), tuple(walls), rng.choice(["", "Vault: 7"])), hackers, options
    )


def random_event(rng, position):
    dice = tuple(rng.randint(1, position.sides) for _ in range(position.dice_wanted))
    if isinstance(position, InSecurity):
        return Roll(dice) if dice else rng.choice(position.legal())
    if position.awaiting == "backtrace":
        return Backtrace(rng.randint(0, 4))
    if position.may_disconnect and rng.random() < 0.02:
        return Disconnect()
    if dice:
        return Throw(dice[: rng.randint(1, len(dice))]) if rng.random() < 0.3 else Roll(dice)
    place = Place()
    for die in position.dice[::-1] * 2:
        with suppress(Illegal):
            tried = place.adding(rng.randrange(len(position.walls)), [die])
            position.placed(tried)
            place = tried
    return place
