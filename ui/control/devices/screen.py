"""What a device needs of each screen that it has open."""

from collections.abc import Callable
from itertools import count
from types import UnionType
from typing import Any, ClassVar

from companion.core.messages import Message
from ui.commands import Command, Stamp
from ui.control.cameras.camera import CameraController
from ui.control.scheduling.signal import Signal
from ui.view.blocks import Dialog
from ui.view.screen import View
from ui.view.theme import Room

_numbers = count()


class OpenScreen:
    """A screen or a sheet on one device. It holds what that device alone has chosen or typed there."""

    commands: ClassVar[type | UnionType | tuple[type, ...]] = ()  # those that it carries out
    transient = False  # whether it is a sheet that closes once something in it is chosen
    uses_camera = False  # the device's camera goes to the foremost screen that uses one

    def __init__(self) -> None:
        self.key = f"screen {next(_numbers)}"
        self.answers: dict[str, str] = {}  # of its fields and forms, by name
        self.problems: dict[str, Message] = {}  # why a field was refused, to show beside it
        self.opened_by: Command | None = None
        self.changed: Signal[[]] = Signal()
        self._listening: list[tuple[Signal[Any], Callable[..., object]]] = []

    def view(self, room: Room) -> View | Dialog | None:
        """Returns a whole screen, or a sheet over the one behind. With None it closes."""
        raise NotImplementedError

    def allows(self, command: Command) -> bool:
        """Says whether this device may send one of the screen's commands now. Its rank is checked."""
        return True

    def admit(self, command: Command, stamp: Stamp | None) -> None:
        """Raises GameError unless one of its commands, chosen from a view with this stamp, may be done."""

    def carry_out(self, command: Any) -> "OpenScreen | Dialog | None":
        """Does one of its commands, and returns what is to open next. Raises GameError."""
        raise NotImplementedError

    def answered(self, name: str) -> None:
        """Follows up one of the `answers` that has changed. May raise GameError."""

    def use_camera(self, camera: CameraController | None) -> None:
        """Is given the device's camera, or None when that is taken away."""

    def listen(self, signal: Signal[Any], listener: Callable[..., object] | None = None) -> None:
        """Calls the listener, or else redraws, on each signal for as long as the screen is open."""
        self._listening.append((signal, listener or self.refresh))
        signal.connect(self._listening[-1][1])

    def refresh(self, *_: object) -> None:
        self.changed.emit()

    def close(self) -> None:
        while self._listening:
            signal, listener = self._listening.pop()
            signal.disconnect(listener)


class Sheet(OpenScreen):
    """A dialog that is drawn anew by a function. Its fields answer to the screen that opened it."""

    def __init__(self, draw: Callable[[], Dialog | None], owner: OpenScreen, stays: bool) -> None:
        super().__init__()
        self._draw, self._owner, self.transient = draw, owner, not stays
        self.answers, self.problems = owner.answers, owner.problems

    def view(self, room: Room) -> Dialog | None:
        return self._draw()

    def answered(self, name: str) -> None:
        self._owner.answered(name)
