"""A standing Firewall's ratings in each coming round, and a numbering of the states it can be in.

The ratings rise on a fixed schedule, whatever the Hacker places.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from companion.core.dice import Array
from companion.intrusion.rules import Intrusion, Wall
from companion.intrusion.system import Kernel


@dataclass(frozen=True)
class FirewallRound:
    """A Firewall in one round.

    Its states are: 0 for empty, then each value with 1 to encryption - 1 dice, and last bypassed.
    Past Authentication 10 the only state is bypassed.
    """

    kernel: Kernel
    encryption: int
    authentication: int

    @cached_property
    def faces(self) -> dict[int, int]:
        """Returns each face that it accepts, and the value that the face becomes."""
        values = {face: self.kernel.convert(face) for face in range(1, 11)}
        return {face: value for face, value in values.items() if value >= self.authentication}

    @cached_property
    def values(self) -> list[int]:
        return sorted(set(self.faces.values()))

    @cached_property
    def becomes(self) -> Array:
        """Returns the value that Storage turns each face into, indexed by face. Index 0 is unused."""
        return np.array([self.kernel.convert(face) for face in range(11)])

    def by_value(self, counts: Array) -> Array:
        """Turns counts of each face, on the last axis, into counts of each value."""
        values = counts.copy() if self.kernel.storage else counts
        for face, value in self.kernel.storage:
            values[..., face] -= counts[..., face]
            values[..., value] += counts[..., face]
        return values

    def taken(self, counts: Array, value: Array, dice: Array) -> Array:
        """Returns how many dice of each face to take from `counts`, to get `dice` dice of this value."""
        matching = self.becomes == value[..., None]
        if not self.kernel.storage:
            return matching * dice[..., None].astype(counts.dtype)
        running = np.minimum((counts * matching).cumsum(axis=-1), dice[..., None])
        return np.diff(running, prepend=0).astype(counts.dtype)

    @property
    def size(self) -> int:
        return 1 if self.authentication > 10 else 2 + len(self.values) * (self.encryption - 1)

    def index(self, value: int | None, filled: int) -> int:
        if filled >= self.encryption:
            return self.size - 1
        if value is None or value not in self.values or not filled:
            return 0
        return self.values.index(value) * (self.encryption - 1) + filled

    def state(self, wall: Wall) -> int:
        return self.size - 1 if wall.bypassed else self.index(wall.value, wall.filled)

    def onto(self, later: "FirewallRound") -> Array:
        """Returns each state's number in the next round, after the System's response.

        The number `later.size` stands for Lock Down.
        """
        held = [(None, 0), *((v, n) for v in self.values for n in range(1, self.encryption))]
        standing = [later.size if later.size == 1 else later.index(*state) for state in held]
        return np.array([*standing[: self.size - 1], later.size - 1])


def standing(position: Intrusion) -> list[int]:
    return [at for at, wall in enumerate(position.walls) if not wall.bypassed]


def stages(position: Intrusion, index: int) -> list[FirewallRound]:
    """Returns a Firewall's stages, from this round to the first in which it would lock the System."""
    kernel, wall = position.system.kernel_of(index), position.walls[index]
    found = [FirewallRound(kernel, wall.encryption, wall.authentication)]
    while (last := found[-1]).authentication <= 10:
        if position.rounds + len(found) >= kernel.cpu:
            rise = kernel.motherboard - kernel.video_card
            last = FirewallRound(
                kernel, last.encryption + kernel.video_card, last.authentication + rise
            )
        found.append(last)
    return found


def futures(position: Intrusion) -> list[list[FirewallRound]]:
    """Returns, for each round, the stages of the standing Firewalls, until all are past Authentication 10."""
    tracks = [stages(position, index) for index in standing(position)]
    rounds = max(map(len, tracks))
    return [[track[min(at, len(track) - 1)] for track in tracks] for at in range(rounds)]
