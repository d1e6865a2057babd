"""The phone server of one Controller, which is off until someone asks for it."""

from typing import TYPE_CHECKING

from ui.control.access.roles import Role
from ui.control.controller import Controller
from ui.control.scheduling.clock import Timer
from ui.control.scheduling.signal import Signal
from ui.phone import network
from ui.phone.devices import Devices
from ui.phone.renaming import Renaming
from ui.view.seats import Serving

if TYPE_CHECKING:
    from ui.phone.server import Server

LOOK_EVERY = 3.0  # seconds between looks at this machine's addresses


class Hosting:
    """Is the Controller's PhoneHost, where its methods are described."""

    def __init__(self, controller: Controller) -> None:
        self._controller, self.devices = controller, Devices(controller.folder)
        self.server: Server | None = None
        self.changed: Signal[[]] = Signal()
        self._addresses: list[str] = []
        self._looking: Timer | None = None
        Renaming(controller, self.devices, self._rename, self._people_changed)
        controller.hosting, controller.handouts.address = self, self._root
        controller.storage.watch_file(self.devices.file)

    @property
    def serving(self) -> Serving | None:
        if not (server := self.server):
            return None
        return Serving(
            server.url,
            server.host_url,
            server.plain_root,
            server.address,
            server.port,
            tuple(self._addresses),
            len(server.sessions.streams),
            self.devices.now.https and not server.https,
        )

    def start(
        self, address: str = "", https: bool = False, port: int | None = None, roams: bool = True
    ) -> "Server":
        """Serves phones, in place of any earlier server. Raises GameError if it cannot.

        With no address it takes the usual one. If it `roams`, it moves to a network that comes up
        while it has none that a phone could reach.
        """
        from ui.phone.server import Server  # the web libraries take a while to import
        from ui.phone.sessions import Sessions

        self.stop()
        self._addresses, last = network.addresses(), self.devices.now.address
        usual = last if last in self._addresses and not last.startswith("127.") else ""
        sessions = Sessions(self._controller, self.devices, self.changed.emit)
        try:
            server = Server(sessions, address or usual or self._addresses[0], port, https)
        except BaseException:
            sessions.close()
            raise
        self.server = server
        self.devices.note_address(server.address, server.port, https)
        self.devices.change(host_port=server.host_port)
        if roams:
            self._look_later(port)
        self.changed.emit()
        self._controller.handouts.changed.emit()  # each run's code has the address in it
        return server

    def stop(self) -> None:
        server, self.server = self.server, None
        if self._looking:
            self._looking.cancel()
        if server:
            server.stop()

    def resume(self) -> None:
        """Serves phones, if that was being done when the app last closed."""
        if self.devices.now.serving:
            self.switch_on()

    def switch_on(self, address: str = "", https: bool | None = None) -> None:
        self.start(address, self.devices.now.https if https is None else https)
        self.devices.change(serving=True)

    def switch_off(self) -> None:
        self.stop()
        self.devices.change(serving=False)

    def replace_code(self, host: bool = False) -> None:
        self.devices.replace_code(host)
        if self.server:
            self.server.sessions.forget_unknown()

    def retire_host_code(self) -> None:
        self.devices.retire_host_code()
        self.changed.emit()

    def held_seats(self) -> dict[str, str]:
        return self.devices.seats()

    def may_be_host(self, phone: str) -> bool:
        return phone in self.devices.now.hosts

    def set_role(self, phone: str, role: Role | None, renamed: bool = False) -> None:
        self.devices.set_role(phone, role)
        if self.server:
            self.server.sessions.set_role(phone, role, renamed)

    def _rename(self, phone: str, name: str) -> None:
        self.set_role(phone, Role("player", name), renamed=True)

    def _people_changed(self, new_game: bool) -> None:
        if self.server and new_game:  # once each device has turned to it
            self._controller.clock.call_soon(self.server.sessions.ask_unseated)
        self.changed.emit()

    def _look_later(self, port: int | None) -> None:
        self._looking = self._controller.clock.call_later(LOOK_EVERY, lambda: self._look(port))

    def _look(self, port: int | None) -> None:
        """Follows a change of this machine's addresses. While it has no network, it waits."""
        assert self.server
        self._look_later(port)
        before, self._addresses = self._addresses, network.addresses()
        if self._addresses != before:
            reachable, https = network.reachable(self._addresses), self.devices.now.https
            if reachable and self.server.address not in reachable:
                self._controller.attempt(lambda: self.start("", https, port))
            self.changed.emit()

    def _root(self) -> str:
        """Returns where the site is, and serves it first if need be."""
        if not self.server:
            self.switch_on()
        assert self.server
        return self.server.root
