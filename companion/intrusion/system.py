"""A computer System as the GM describes it, the Hackers who attack it, and the limits on both."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from companion.core.errors import Illegal, require_range
from companion.core.game import LONGEST_NAME, check_names
from companion.core.messages import msg, plural
from companion.core.text import tidy

MOST_DICE = 100
MOST_KERNELS = 12
MOST_FIREWALLS = 36
MOST_HACKERS = 20
TOP_RATING = 99
LONGEST_TITLE = 120
LONGEST_REWARD = 1900

RANGES = {
    "cpu": (-TOP_RATING, TOP_RATING),
    "memory": (1, TOP_RATING),
    "motherboard": (1, TOP_RATING),
    "power_supply": (1, TOP_RATING),
    "video_card": (0, TOP_RATING),
    "encryption": (1, TOP_RATING),
    "authentication": (1, 10),
}
RATINGS = {
    "cpu": msg("CPU"),
    "memory": msg("Memory"),
    "motherboard": msg("Motherboard"),
    "power_supply": msg("Power Supply"),
    "video_card": msg("Video Card"),
    "encryption": msg("Encryption"),
    "authentication": msg("Authentication"),
}


def check_rating(name: str, value: int) -> int:
    require_range(RATINGS[name], value, *RANGES[name])
    return value


def check_part_name(name: str) -> str:
    require_range(msg("The length of a name"), len(name), 0, LONGEST_NAME)
    return name


def tidy_lines(text: str) -> str:
    """Returns text with each line tidied, so that writing it in a record and reading it changes nothing."""
    return "\n".join(map(tidy, text.splitlines())).strip()


@dataclass(frozen=True)
class Kernel:
    cpu: int
    memory: int
    motherboard: int = 1
    power_supply: int = 1
    video_card: int = 0
    storage: tuple[tuple[int, int], ...] = ()
    name: str = ""

    def convert(self, die: int) -> int:
        return dict(self.storage).get(die, die)

    def check(self) -> None:
        check_part_name(self.name)
        for name in ("cpu", "memory", "motherboard", "power_supply", "video_card"):
            check_rating(name, getattr(self, name))
        if self.video_card >= self.motherboard:
            raise Illegal(
                msg(
                    "A Video Card ({card}) must be below its Motherboard ({board}).",
                    card=self.video_card,
                    board=self.motherboard,
                )
            )
        for pair in self.storage:
            for face in pair:
                require_range(msg("A number in Storage"), face, 1, 10)
        if len(dict(self.storage)) < len(self.storage):
            raise Illegal(msg("Each Storage of a Kernel must convert a different number."))

    def check_load(self, number: int, firewalls: int) -> None:
        if firewalls > self.power_supply:
            raise Illegal(
                plural(
                    "The Power Supply of Kernel {kernel} allows {n} Firewall, not {count}.",
                    "The Power Supply of Kernel {kernel} allows {n} Firewalls, not {count}.",
                    self.power_supply,
                    kernel=number,
                    count=firewalls,
                )
            )


@dataclass(frozen=True)
class Firewall:
    encryption: int
    authentication: int
    kernel: int = 0  # counted from 0
    name: str = ""


@dataclass(frozen=True)
class System:
    kernels: tuple[Kernel, ...]
    firewalls: tuple[Firewall, ...]
    name: str = ""
    reward: str = ""  # a secret until the System is cracked

    def check(self) -> None:
        require_range(msg("The length of a System's name"), len(self.name), 0, LONGEST_TITLE)
        require_range(msg("The length of the reward"), len(self.reward), 0, LONGEST_REWARD)
        require_range(msg("The number of Kernels"), len(self.kernels), 1, MOST_KERNELS)
        require_range(msg("The number of Firewalls"), len(self.firewalls), 1, MOST_FIREWALLS)
        for firewall in self.firewalls:
            check_part_name(firewall.name)
            check_rating("encryption", firewall.encryption)
            check_rating("authentication", firewall.authentication)
            require_range(msg("A Firewall's Kernel"), firewall.kernel + 1, 1, len(self.kernels))
        for index, kernel in enumerate(self.kernels):
            kernel.check()
            kernel.check_load(index + 1, len(self.guarding(index)))

    def ratings(self) -> "System":
        """Returns the System without its names and reward, which have no bearing on the odds."""
        kernels = tuple(replace(kernel, name="") for kernel in self.kernels)
        return System(kernels, tuple(replace(firewall, name="") for firewall in self.firewalls))

    def guarding(self, kernel: int) -> list[int]:
        return [at for at, firewall in enumerate(self.firewalls) if firewall.kernel == kernel]

    def kernel_of(self, firewall: int) -> Kernel:
        return self.kernels[self.firewalls[firewall].kernel]


class Hacker(NamedTuple):
    name: str
    pool: int


def check_hackers(hackers: Sequence[Hacker]) -> None:
    require_range(msg("The number of Hackers"), len(hackers), 1, MOST_HACKERS)
    check_names([hacker.name for hacker in hackers])
    for pool in [hacker.pool for hacker in hackers] + [sum(hacker.pool for hacker in hackers)]:
        require_range(msg("The pool of dice"), pool, 1, MOST_DICE)
