"""The devices at the table, and what they ask. All but `call` runs on the Controller's thread."""

from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from typing import Any, TypeVar

from calibration.camera_setup import CameraSetup
from companion.errors import Illegal
from companion.games import game_named
from companion.messages import msg
from ui import commands
from ui.commands import Stamp
from ui.control.controller import Controller
from ui.control.open_game import OpenGame
from ui.control.remote_camera import RemoteCamera
from ui.control.roles import FOR_THE_TABLE, TABLE, Role
from ui.control.signal import Signal
from ui.control.viewer import Viewer
from ui.phone import guard, wire
from ui.phone.devices import Devices, new_code
from ui.phone.session import Listener, Session
from ui.view import forms, seats
from ui.view.blocks import Blocks, Dialog
from ui.view.presenter import all_presenters
from vision.crops import Pixels

T = TypeVar("T")


class Sessions:
    """Every method that takes a device's code first checks that its role allows the request.

    `opened` is told of each game that a phone starts or resumes.
    """

    def __init__(
        self, controller: Controller, devices: Devices, opened: Callable[[OpenGame], object]
    ) -> None:
        self.controller, self.devices, self._opened = controller, devices, opened
        self.seats_changed: Signal[[]] = Signal()
        self.visited = False  # whether any phone has come
        self._sessions: dict[str, Session] = {}
        self._camera = RemoteCamera(controller)

    def call(self, work: Callable[[], T]) -> "Future[T]":
        """Runs the work on the Controller's thread. Any thread may ask."""
        future = Future[T]()
        self.controller.clock.call_soon(partial(_settle, future, work))
        return future

    def __getitem__(self, code: str) -> Session:
        if code not in self.devices.now.roles:
            raise guard.Refusal(401, msg("This device has not joined the table."))
        if code not in self._sessions:
            self._sessions[code] = Session(self.controller, partial(self._choices, code))
            self._sessions[code].set_role(self.devices.now.roles[code])
            self._sessions[code].viewer.renamed.connect(partial(self._set_role, code))
        self.visited = True
        return self._sessions[code]

    def viewer(self, code: str, table_only: bool = False) -> Viewer:
        session = self[code]
        if not session.joined:
            raise Illegal(msg("Choose who this device is first."))
        if table_only and session.role != TABLE:
            raise Illegal(FOR_THE_TABLE)
        return session.viewer

    def register(self) -> str:
        code = self.devices.register()
        self._forget_unknown()
        return code

    def listen(self, code: str, language: str, listener: Listener) -> None:
        """Gives the listener the device's state, now and after each change.

        A device has one stream, since a browser allows only six connections for all of its tabs.
        """
        session = self[code]
        if session.listener:
            session.listener(None)
        session.listener, session.language = listener, language
        listener(session.state())
        self._update_seats()

    def unlisten(self, code: str, listener: Listener) -> None:
        if code in self._sessions and self._sessions[code].listener is listener:
            self._sessions[code].listener = None
            self._update_seats()

    def send(self, code: str, request: wire.Request) -> Dialog | None:
        return self[code].once(request.id, partial(self._send, code, request))

    def form(self, code: str, game: str) -> dict[str, Any]:
        self.viewer(code, table_only=True)
        fields = all_presenters()[game_named(game).id].form(self.controller.journal)
        answers = forms.first_answers(fields)
        if forms.OWNED in answers:
            answers[forms.OWNED] = str(self.controller.settings.now.d10_owned or "")
        return {"fields": fields, "answers": answers}

    def read_photo(self, code: str, data: bytes, stamp: Stamp) -> "Future[object]":
        """Starts reading a photo. The future ends once it has been entered, opened or refused."""
        future = Future[object]()
        self.viewer(code).read_photo(data, stamp, guard.PHOTO.pixels, partial(_settle, future))
        return future

    def review(self, code: str) -> "Future[Blocks]":
        future, steps = Future[Blocks](), self.viewer(code).open_game().table.steps

        def attempt(ending: Callable[[], object]) -> None:
            try:
                ending()
            except Exception as error:
                future.set_exception(error)

        future.set_running_or_notify_cancel()
        self.controller.review(steps, future.set_result, attempt)
        return future

    def add_frame(self, code: str, stream: str, setup: CameraSetup, pixels: Pixels) -> None:
        if game := self.viewer(code, table_only=True).game:
            self._camera.send(game, code, stream, setup, pixels)

    def free_seat(self, name: str) -> None:
        for code, held in self.devices.seats().items():
            if held.casefold() == name.casefold():
                self._set_role(code, None)

    def replace_code(self) -> None:
        """Changes the code in the QR code, and forgets every device."""
        self.devices.change(code=new_code(), roles={})
        self._forget_unknown()

    def close(self) -> None:
        self._camera.stop()
        for code in list(self._sessions):
            self._end(code)
        self._update_seats()

    def _send(self, code: str, request: wire.Request) -> Dialog | None:
        match command := request.command:
            case commands.Join(kind, name):
                self._join(code, Role(kind, name if kind == "player" else ""))
            case commands.ShowSeats():
                self.viewer(code, table_only=True)
                return Dialog(msg("Seats"), seats.held_seats([*self.devices.seats().values()]))
            case commands.FreeSeat(name):
                self.viewer(code, table_only=True)
                self.free_seat(name)
            case _:
                viewer = self.viewer(code)
                before, answer = viewer.game, viewer.send(command, request.stamp)
                if viewer.game and viewer.game is not before:
                    self._opened(viewer.game)
                return answer
        return None

    def _players(self) -> list[str]:
        game = self.controller.current
        return list(game.game.players(game.table.position)) if game else []

    def _taken(self, code: str) -> set[str]:
        return {name.casefold() for other, name in self.devices.seats().items() if other != code}

    def _choices(self, code: str) -> Blocks:
        return seats.role_choices(self._players(), self._taken(code))

    def _join(self, code: str, role: Role) -> None:
        if role.kind == "player" and role.name not in self._players():
            raise Illegal(msg("This game has no such player."))
        if role.kind == "player" and role.name.casefold() in self._taken(code):
            raise Illegal(msg("Another phone has the seat of {name}.", name=role.name))
        self._set_role(code, role)

    def _set_role(self, code: str, role: Role | None) -> None:
        self.devices.set_role(code, role)
        self[code].set_role(role)
        self._update_seats()

    def _update_seats(self) -> None:
        present = (session.role for session in self._sessions.values() if session.listener)
        self.controller.set_seated({role for role in present if role and role.kind == "player"})
        for session in self._sessions.values():
            session.changed()
        self.seats_changed.emit()

    def _forget_unknown(self) -> None:
        for code in self._sessions.keys() - self.devices.now.roles.keys():
            self._end(code)
        self._update_seats()

    def _end(self, code: str) -> None:
        session = self._sessions.pop(code)
        session.listener = None
        session.viewer.close()


def _settle(future: "Future[T]", work: Callable[[], T]) -> None:
    if future.set_running_or_notify_cancel():
        try:
            future.set_result(work())
        except Exception as error:
            future.set_exception(error)
