"""Phones at the table: serving them, what each device is, and which lens it films with."""

from typing import Literal

from ui.commands import Command

RoleKind = Literal["host", "table", "player", "watcher"]


class ShowPhones(Command):
    """Starts serving phones, and shows the code. `as_camera` prepares for one to be the camera."""

    as_camera: bool = False


class ServePhones(Command):
    """Serves phones on another of this machine's addresses, or with or without HTTPS."""

    address: str = ""
    https: bool | None = None


class StopServing(Command):
    pass


class ReplaceCode(Command):
    """Shuts out every device that came by the players' code, or with `host` by the GM's."""

    host: bool = False


class FreeSeat(Command):
    name: str


class ShowHostCode(Command):
    """Asks for the code that gives a device the GM's rights."""


class ShowRoles(Command):
    """Asks what this device could be at the table."""

    rank = "guest"


class ChooseRole(Command):
    """Chooses what a device is at the table."""

    kind: RoleKind
    name: str = ""
    rank = "guest"


class ChooseLens(Command):
    """Chooses which of its cameras a page films with."""

    name: str
    rank = "anyone"
