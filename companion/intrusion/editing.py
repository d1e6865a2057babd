"""Changes to a System, as its editor makes them. The result may break a rule, but no limit.

Kernels, Firewalls and Storages are counted from 0. Each function raises Illegal for one that is not there.
"""

from dataclasses import replace
from typing import Any, TypeVar

from companion.core.errors import Illegal, require_range
from companion.core.messages import Message, msg
from companion.intrusion.rules import Intrusion, RunStatus
from companion.intrusion.system import MOST_FIREWALLS, MOST_KERNELS, Firewall, Kernel, System

T = TypeVar("T")

BLANK = System((Kernel(cpu=3, memory=4, motherboard=2),), (Firewall(6, 3),))
KERNEL_RATINGS = ("cpu", "memory", "motherboard", "power_supply", "video_card")
FIREWALL_RATINGS = ("encryption", "authentication")
MOST_STORAGES = 10  # of a Kernel: one for each number


def _part(items: tuple[T, ...], at: int) -> T:
    if not 0 <= at < len(items):
        raise Illegal(msg("The System no longer has that part."))
    return items[at]


def _spliced(items: tuple[T, ...], at: int, *new: T) -> tuple[T, ...]:
    _part(items, at)
    return (*items[:at], *new, *items[at + 1 :])


def change_kernel(system: System, at: int, **changes: Any) -> System:
    changed = replace(_part(system.kernels, at), **changes)
    return replace(system, kernels=_spliced(system.kernels, at, changed))


def change_firewall(system: System, at: int, **changes: Any) -> System:
    changed = replace(_part(system.firewalls, at), **changes)
    return replace(system, firewalls=_spliced(system.firewalls, at, changed))


def add_firewall(system: System, kernel: int) -> System:
    """Adds a Firewall to a Kernel, whose Power Supply grows to carry it."""
    require_range(msg("The number of Firewalls"), len(system.firewalls) + 1, 1, MOST_FIREWALLS)
    supply = max(_part(system.kernels, kernel).power_supply, len(system.guarding(kernel)) + 1)
    grown = replace(system, firewalls=(*system.firewalls, Firewall(4, 2, kernel)))
    return change_kernel(grown, kernel, power_supply=supply)


def remove_firewall(system: System, at: int) -> System:
    return replace(system, firewalls=_spliced(system.firewalls, at))


def add_kernel(system: System) -> System:
    require_range(msg("The number of Kernels"), len(system.kernels) + 1, 1, MOST_KERNELS)
    grown = replace(system, kernels=(*system.kernels, Kernel(3, 4)))
    return add_firewall(grown, len(system.kernels))


def remove_kernel(system: System, at: int) -> System:
    kept = (wall for wall in system.firewalls if wall.kernel != at)
    firewalls = tuple(replace(wall, kernel=wall.kernel - (wall.kernel > at)) for wall in kept)
    return replace(system, kernels=_spliced(system.kernels, at), firewalls=firewalls)


def add_storage(system: System, kernel: int) -> System:
    storage = _part(system.kernels, kernel).storage
    require_range(msg("The number of Storages"), len(storage) + 1, 1, MOST_STORAGES)
    free = max(set(range(1, 11)) - set(dict(storage)))
    return change_kernel(system, kernel, storage=(*storage, (free, 1)))


def change_storage(system: System, kernel: int, at: int, *pair: tuple[int, int]) -> System:
    """Gives a Storage the number that it converts and what that becomes. With no pair, removes it."""
    for face in (face for one in pair for face in one):
        require_range(msg("A number in Storage"), face, 1, 10)
    storage = _spliced(_part(system.kernels, kernel).storage, at, *pair)
    return change_kernel(system, kernel, storage=storage)


def verdict(system: System) -> tuple[bool, Message | None]:
    """Says whether the System is valid, and gives the rule that it breaks or a warning."""
    try:
        locked = Intrusion.start(system).status is RunStatus.LOCKED_DOWN
    except Illegal as error:
        return False, error.message
    return True, msg("This System is locked down before the first roll.") if locked else None
