"""What the app hands to each of its screens."""

from typing import Any, Protocol

from ui.app.files import Files
from ui.app.notices import Notices
from ui.control.controller import Controller
from ui.control.play.open_game import OpenGame
from ui.phone.hosting import Hosting
from ui.view.blocks import Dialog

SCREEN = "app"  # what the app's own screen is called among the devices


class Shell(Protocol):
    controller: Controller
    notices: Notices
    files: Files
    phones: Hosting

    @property
    def lent(self) -> bool:
        """Says whether the device has been handed to a Hacker, and so must show nothing else."""

    def push(self, screen: Any) -> None:
        """Puts a screen in front of the others."""

    def back(self) -> None: ...

    def play(self, game: OpenGame) -> None:
        """Shows a game, in place of every screen but the first."""

    def show_runs(self, first: Dialog | None) -> None:
        """Shows the GM's screen, in place of every screen but the first, and a dialog over it."""
