"""The events by which people make a run agree with their table. Each prints as its line in a record."""

from dataclasses import dataclass, replace
from typing import ClassVar

from companion.core.errors import Illegal, require_range
from companion.core.messages import msg
from companion.intrusion.rules import Intrusion, RunCorrection, RunStatus
from companion.intrusion.system import Hacker, check_hackers


def held_values(position: Intrusion, wall: int) -> list[int]:
    """Returns the values that a Firewall can hold now, after its Kernel's Storage has converted faces."""
    values = {position.system.kernel_of(wall).convert(die) for die in range(1, 11)}
    return sorted(value for value in values if value >= position.walls[wall].authentication)


@dataclass(frozen=True)
class SetFirewall(RunCorrection):
    """Sets the dice in a Firewall (from 0), which may bypass it or make it stand again."""

    wall: int
    dice: tuple[int, ...] = ()

    def __str__(self) -> str:
        return f"set firewall {self.wall + 1}:{','.join(map(str, self.dice)) or 'none'}"

    def applied(self, position: Intrusion) -> Intrusion:
        walls, number = list(position.walls), self.wall + 1
        require_range(msg("A Firewall's number"), number, 1, len(walls))
        wall, values = walls[self.wall], held_values(position, self.wall)
        require_range(msg("The number of dice"), len(self.dice), 0, wall.encryption)
        if len(set(self.dice)) > 1:
            raise Illegal(msg("All dice in Firewall {wall} must show one number.", wall=number))
        value = self.dice[0] if self.dice else None
        if value is not None and value not in values:
            raise Illegal(
                msg(
                    "Firewall {wall} cannot hold a {die}. It takes: {values}.",
                    wall=number,
                    die=value,
                    values=tuple(values) or msg("none"),
                )
            )
        walls[self.wall] = wall._replace(value=value, filled=len(self.dice))
        status = RunStatus.CRACKED if all(wall.bypassed for wall in walls) else position.status
        return replace(position, walls=tuple(walls), status=status)


def _changing(position: Intrusion, seat: int, to: Hacker) -> Intrusion:
    hackers = (*position.hackers[:seat], to, *position.hackers[seat + 1 :])
    check_hackers(hackers)
    return replace(position, hackers=hackers)


@dataclass(frozen=True)
class SetPool(RunCorrection):
    """Sets how many dice a Hacker rolls from now on."""

    name: str
    pool: int

    def __str__(self) -> str:
        return f"set pool {self.name} {self.pool}"

    def applied(self, position: Intrusion) -> Intrusion:
        if position.dice:
            raise Illegal(msg("A pool changes between rounds. End this one, or undo its roll."))
        seat = position.seat_of(self.name)
        return _changing(position, seat, position.hackers[seat]._replace(pool=self.pool))


@dataclass(frozen=True)
class RenameHacker(RunCorrection):
    LASTING: ClassVar[bool] = True

    old: str
    new: str

    @property
    def own_affair_of(self) -> str:
        return self.old

    def __str__(self) -> str:
        return f"rename {self.old}, {self.new}"

    def applied(self, position: Intrusion) -> Intrusion:
        seat = position.seat_of(self.old)
        return _changing(position, seat, position.hackers[seat]._replace(name=self.new))
