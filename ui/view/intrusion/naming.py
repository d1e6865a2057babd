"""What a System and its parts are called, and their ratings in words."""

from collections.abc import Iterable, Iterator

from companion.core.messages import Message, dice_count, msg, plural, verbatim
from companion.intrusion.library import shipped_systems
from companion.intrusion.stored_names import READY_MADE
from companion.intrusion.system import RATINGS, Hacker, Kernel, System


def title(system: System) -> Message:
    """Returns the System's name, which is translated if the System is a ready-made one."""
    if system.name in READY_MADE and system in shipped_systems():
        return READY_MADE[system.name]
    return verbatim(system.name) if system.name else msg("Unnamed System")


def _with_name(part: Message, name: str) -> Message:
    return msg("{part} ({name})", part=part, name=name) if name else part


def kernel_title(system: System, at: int) -> Message:
    return _with_name(msg("Kernel {n}", n=at + 1), system.kernels[at].name)


def firewall_title(system: System, at: int) -> Message:
    return _with_name(msg("Firewall {n}", n=at + 1), system.firewalls[at].name)


def firewall_names(system: System, walls: Iterable[int]) -> tuple[Message, ...]:
    """Returns what the table calls some Firewalls: each one's name, or else its number."""
    named = ((at, system.firewalls[at].name) for at in walls)
    return tuple(verbatim(name) if name else msg("Firewall {n}", n=at + 1) for at, name in named)


def outline(system: System) -> Message:
    kernels = plural("{n} Kernel", "{n} Kernels", len(system.kernels))
    return verbatim((kernels, plural("{n} Firewall", "{n} Firewalls", len(system.firewalls))))


def with_pools(hackers: Iterable[Hacker]) -> Message:
    return verbatim(tuple(msg("{name} ({dice})", name=n, dice=dice_count(p)) for n, p in hackers))


def _rated(part: object, *names: str) -> list[Message]:
    return [msg("{part} {n}", part=RATINGS[name], n=getattr(part, name)) for name in names]


def devices(kernel: Kernel) -> Message:
    rated = _rated(kernel, "motherboard", *["video_card"] * bool(kernel.video_card))
    storage = (msg("Storage {old}:{new}", old=old, new=new) for old, new in kernel.storage)
    return verbatim((*rated, *storage))


def kernel_ratings(kernel: Kernel) -> Message:
    return verbatim((*_rated(kernel, "cpu", "memory"), devices(kernel)))


def rated_parts(system: System) -> Iterator[tuple[Message, Message]]:
    """Yields the title and the ratings of each Kernel, followed by those of its Firewalls."""
    for at, kernel in enumerate(system.kernels):
        yield kernel_title(system, at), kernel_ratings(kernel)
        for wall in system.guarding(at):
            ratings = _rated(system.firewalls[wall], "encryption", "authentication")
            yield firewall_title(system, wall), verbatim(tuple(ratings))
