"""Changes to a System, as the editor's buttons make them."""

from dataclasses import replace
from typing import Any, TypeVar

from companion.core.errors import Illegal
from companion.core.messages import Message, msg
from companion.intrusion.rules import Intrusion, RunStatus
from companion.intrusion.system import Firewall, Kernel, System

T = TypeVar("T")

BLANK = System((Kernel(cpu=3, memory=4, motherboard=2),), (Firewall(6, 3),))
DIFFICULTIES = {90: msg("Easy"), 65: msg("Fair"), 40: msg("Hard"), 15: msg("Brutal")}
MEANINGS = {
    "cpu": msg("Rolls that the Hacker gets before this Kernel starts to respond."),
    "memory": msg("The most dice of one roll that go into this Kernel's Firewalls."),
    "motherboard": msg("How much each response adds to the standing Firewalls."),
    "power_supply": msg("The most Firewalls that this Kernel may have."),
    "video_card": msg("How much of a response raises Encryption instead of Authentication."),
    "storage": msg("Turns one number into another as it is placed in this Kernel's Firewalls."),
    "encryption": msg("Dice needed to bypass it, all of one number."),
    "authentication": msg("The lowest number that it takes. Above 10 is Lock Down."),
}


def _with(items: tuple[T, ...], at: int, item: T) -> tuple[T, ...]:
    return (*items[:at], item, *items[at + 1 :])


def change_kernel(system: System, at: int, **ratings: Any) -> System:
    return replace(
        system, kernels=_with(system.kernels, at, replace(system.kernels[at], **ratings))
    )


def change_firewall(system: System, at: int, **ratings: Any) -> System:
    changed = replace(system.firewalls[at], **ratings)
    return replace(system, firewalls=_with(system.firewalls, at, changed))


def add_firewall(system: System, kernel: int) -> System:
    """Adds a Firewall to a Kernel, whose Power Supply grows to carry it."""
    supply = max(system.kernels[kernel].power_supply, len(system.guarding(kernel)) + 1)
    grown = replace(system, firewalls=(*system.firewalls, Firewall(4, 2, kernel)))
    return change_kernel(grown, kernel, power_supply=supply)


def remove_firewall(system: System, at: int) -> System:
    return replace(system, firewalls=system.firewalls[:at] + system.firewalls[at + 1 :])


def add_kernel(system: System) -> System:
    return add_firewall(
        replace(system, kernels=(*system.kernels, Kernel(3, 4))), len(system.kernels)
    )


def remove_kernel(system: System, at: int) -> System:
    kept = [
        replace(w, kernel=w.kernel - (w.kernel > at)) for w in system.firewalls if w.kernel != at
    ]
    return replace(
        system, kernels=system.kernels[:at] + system.kernels[at + 1 :], firewalls=tuple(kept)
    )


def add_storage(system: System, kernel: int) -> System:
    storage = system.kernels[kernel].storage
    free = max(set(range(1, 11)) - set(dict(storage)), default=1)
    return change_kernel(system, kernel, storage=(*storage, (free, 1)))


def change_storage(system: System, kernel: int, at: int, side: int, number: int) -> System:
    storage = system.kernels[kernel].storage
    old, new = _with(storage[at], side, number)
    return change_kernel(system, kernel, storage=_with(storage, at, (old, new)))


def remove_storage(system: System, kernel: int, at: int) -> System:
    storage = system.kernels[kernel].storage
    return change_kernel(system, kernel, storage=storage[:at] + storage[at + 1 :])


def verdict(system: System) -> tuple[bool, Message | None]:
    """Says whether the System is valid, and the rule it breaks or a warning."""
    try:
        locked = Intrusion.start(system).status is RunStatus.LOCKED_DOWN
    except Illegal as error:
        return False, error.message
    return True, msg("This System is locked down before the first roll.") if locked else None
