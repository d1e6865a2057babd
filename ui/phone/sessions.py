"""The phones that a server has let in. Their requests are carried out on the Controller's thread."""

from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from typing import TypeVar

from companion.core.messages import msg
from ui.control.access.roles import Role
from ui.control.connecting import connect
from ui.control.controller import Controller
from ui.control.devices.device import Device
from ui.control.screens.joining import RolesScreen
from ui.control.screens.play.screen import PlayScreen
from ui.phone.devices import Devices
from ui.phone.guard import WRONG_CODE, Entrance, Refusal
from ui.phone.renaming import names_in
from ui.phone.session import PageSession
from ui.phone.stream import Stream
from ui.phone.wire import PageReport

T = TypeVar("T")


class Sessions:
    """Has a PageSession for each device that has asked for something, by the device's code.

    `changed` is told when a phone comes or goes, or changes its role.
    """

    def __init__(
        self, controller: Controller, devices: Devices, changed: Callable[[], object]
    ) -> None:
        self.controller, self.devices, self._changed = controller, devices, changed
        self.visited = False  # whether any phone has come
        self.streams: dict[str, Stream] = {}  # of the devices that are connected
        self._sessions: dict[str, PageSession] = {}
        self._closed = False
        controller.handouts.changed.connect(self._forget_closed_runs)

    def tokens(self) -> dict[str, Entrance]:
        """Returns what each code opens. Any thread may ask."""
        runs = {run.code: Entrance(run=id) for id, run in self.controller.handouts.now.items()}
        now = self.devices.now
        retired = dict.fromkeys(now.retired_codes, Entrance(host=True, retired=True))
        return runs | retired | {now.code: Entrance(), now.host_code: Entrance(host=True)}

    def call(self, work: Callable[[], T]) -> "Future[T]":
        """Runs the work on the Controller's thread. Any thread may ask."""
        future = Future[T]()
        self.controller.clock.call_soon(partial(_settle, future, work))
        return future

    def register(self, entrance: Entrance) -> str:
        """Returns the code of a new device."""
        if entrance.retired:
            raise Refusal(403, WRONG_CODE)
        if entrance.run:
            code = self.devices.register_hacker(entrance.run)
        else:
            code = self.devices.register_host() if entrance.host else self.devices.register()
        self.forget_unknown()
        return code

    def admit(self, code: str, entrance: Entrance) -> PageSession:
        """Raises Refusal unless a device came by this entrance, so the host's works by no other."""
        now = self.devices.now
        run = now.runs.get(code, "")
        own = Entrance(code in now.hosts, run, entrance.retired)
        if self._closed or entrance != own or not self._is_known(code):
            raise Refusal(
                503 if self._closed else 401, msg("This device has not joined the table.")
            )
        if code not in self._sessions:
            device = connect(self.controller, "phone", code, now.roles.get(code), run)
            self._sessions[code], self.visited = PageSession(device), True
            _ask_if_unseated(device)
        return self._sessions[code]

    def listen(self, session: PageSession, report: PageReport, stream: Stream) -> None:
        """Gives the stream the device's scene, now and after each change.

        A device has one stream, since a browser allows only six connections for all of its tabs.
        """
        if replaced := self.streams.get(session.device.name):
            replaced(None)
        self.streams[session.device.name] = stream
        session.report(report)
        self._update_seats()
        session.listen(stream)

    def unlisten(self, code: str, stream: Stream) -> None:
        if self.streams.get(code) is stream:
            del self.streams[code]
            self._sessions[code].listener = None
            self._update_seats()

    def set_role(self, code: str, role: Role | None, renamed: bool) -> None:
        """Tells a device its new role. One whose player was only `renamed` stays where it is."""
        if (session := self._sessions.get(code)) and renamed:
            session.device.chosen_role = role
            session.device.stack.redraw()
        elif session:
            session.device.set_role(role)
        self._update_seats()

    def ask_unseated(self) -> None:
        for session in self._sessions.values():
            _ask_if_unseated(session.device)

    def forget_unknown(self) -> None:
        for code in [code for code in self._sessions if not self._is_known(code)]:
            self._sessions.pop(code).close()
            if stream := self.streams.pop(code, None):
                stream.end()
        self._update_seats()

    def close(self) -> None:
        self._closed = True
        self.controller.handouts.changed.disconnect(self._forget_closed_runs)
        self.forget_unknown()

    def _is_known(self, code: str) -> bool:
        now = self.devices.now
        known = code in now.roles or now.runs.get(code) in self.controller.handouts.now
        return known and not self._closed

    def _update_seats(self) -> None:
        held = self.devices.seats()
        self.controller.set_seated({Role("player", held[c]) for c in self.streams if c in held})
        self._changed()

    def _forget_closed_runs(self) -> None:
        runs = {code: id for code, id in self.devices.now.runs.items() if self._is_known(code)}
        if runs != self.devices.now.runs:
            self.devices.change(runs=runs)
            self.forget_unknown()


def _ask_if_unseated(device: Device) -> None:
    """Asks who a phone is, if it shows a game that has begun without the person whose seat it holds."""
    role, game, front = device.role, device.controller.current, device.screens[-1]
    if role.name and game and isinstance(front, PlayScreen) and front.game is game:
        absent = role.name.casefold() not in names_in(game.table)
        if absent and game.table.position.awaiting and not game.game.turnless:
            device.open(RolesScreen(device))


def _settle(future: "Future[T]", work: Callable[[], T]) -> None:
    if future.set_running_or_notify_cancel():
        try:
            future.set_result(work())
        except Exception as error:
            future.set_exception(error)
