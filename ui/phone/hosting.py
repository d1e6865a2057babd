"""The phone server of one Controller, which is off until someone asks for it."""

from typing import TYPE_CHECKING

from ui.control.controller import Controller
from ui.control.open_game import OpenGame
from ui.control.signal import Signal

if TYPE_CHECKING:
    from ui.phone.server import Server


class Hosting:
    def __init__(self, controller: Controller) -> None:
        self._controller = controller
        self.server: Server | None = None
        self.game_started: Signal[[OpenGame]] = Signal()  # by a phone

    def start(self, address: str, https: bool = False, port: int | None = None) -> "Server":
        """Serves phones, in place of any earlier server. Raises GameError if it cannot."""
        from ui.phone.server import Server  # the web libraries take a while to import
        from ui.phone.sessions import Sessions

        self.stop()
        self.server = Server(
            Sessions(self._controller, self.game_started.emit), address, port, https
        )
        return self.server

    def stop(self) -> None:
        if self.server:
            self.server.stop()
        self.server = None
