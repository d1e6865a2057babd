"""The phone server of one Controller, which is off until someone asks for it."""

from typing import TYPE_CHECKING

from ui.control.controller import Controller
from ui.control.play.open_game import OpenGame
from ui.control.scheduling.signal import Signal
from ui.phone import network
from ui.phone.devices import Devices

if TYPE_CHECKING:
    from ui.phone.server import Server


class Hosting:
    def __init__(self, controller: Controller) -> None:
        self._controller, self.devices = controller, Devices(controller.folder)
        self.server: Server | None = None
        self.game_opened: Signal[[OpenGame]] = Signal()  # by a phone
        controller.handouts.address = self._root
        controller.storage.watch_file(self.devices.file)

    @property
    def usual_address(self) -> str:
        """Returns the address that phones last used, if this machine still has it, or else the best."""
        addresses, last = network.addresses(), self.devices.now.address
        return last if last in addresses and not last.startswith("127.") else addresses[0]

    def start(self, address: str, https: bool = False, port: int | None = None) -> "Server":
        """Serves phones, in place of any earlier server. Raises GameError if it cannot."""
        from ui.phone.server import Server  # the web libraries take a while to import
        from ui.phone.sessions import Sessions

        self.stop()
        sessions = Sessions(self._controller, self.devices, self.game_opened.emit)
        self.server = server = Server(sessions, address, port, https)
        self.devices.change(
            address=server.address, port=server.port, host_port=server.host_port, https=https
        )
        return server

    def stop(self) -> None:
        if self.server:
            self.server.stop()
        self.server = None

    def switch_on(self, address: str, https: bool) -> None:
        """Serves phones now, and after each restart until it is switched off."""
        self.start(address, https)
        self.devices.change(serving=True)

    def switch_off(self) -> None:
        self.stop()
        self.devices.change(serving=False)

    def resume(self) -> None:
        if self.devices.now.serving:
            self.start(self.usual_address, self.devices.now.https)

    def _root(self) -> str:
        """Returns where the site is, and serves it first if need be."""
        if not self.server:
            self.switch_on(self.usual_address, self.devices.now.https)
        assert self.server
        return self.server.root
