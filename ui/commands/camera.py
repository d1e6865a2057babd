"""Choosing and setting up the camera, and teaching the reader one's dice."""

from dataclasses import dataclass

from ui.commands import Command


@dataclass(frozen=True)
class ShowCameraSetup(Command):
    """Opens the guided set-up. `kind` is the dice of its test throw."""

    kind: str = "d6"
    rank = "table"


@dataclass(frozen=True)
class SetFilming(Command):
    """Starts or stops the use of a page's own camera."""

    on: bool
    rank = "anyone"
