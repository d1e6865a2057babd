"""Phones at the table: serving them, and what each device is."""

from dataclasses import dataclass
from typing import Literal

from ui.commands import Command

RoleKind = Literal["host", "table", "player", "watcher"]


@dataclass(frozen=True)
class ShowPhones(Command):
    pass


@dataclass(frozen=True)
class ShowRoles(Command):
    """Asks what this device could be at the table."""

    rank = "guest"


@dataclass(frozen=True)
class Join(Command):
    """Chooses what a device is at the table."""

    kind: RoleKind
    name: str = ""
    rank = "guest"


@dataclass(frozen=True)
class ShowSeats(Command):
    pass


@dataclass(frozen=True)
class FreeSeat(Command):
    name: str


@dataclass(frozen=True)
class ShowHostCode(Command):
    """Asks for the code that gives a device the GM's rights."""


@dataclass(frozen=True)
class ReplaceHostCode(Command):
    """Shuts out every device that came by the GM's code."""


SeatsCommand = ShowSeats | FreeSeat | ShowHostCode | ReplaceHostCode
