"""The devices at the table, and what they ask. Requests are carried out on the Controller's thread."""

from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from typing import TypeVar

from calibration.camera_setup import CameraSetup
from companion.core.errors import Illegal
from companion.core.messages import msg
from ui.commands import Stamp, TrialCommand
from ui.commands.history import HistoryCommand, TryFromHere
from ui.commands.phones import FreeSeat, Join, ReplaceHostCode, SeatsCommand, ShowSeats
from ui.commands.play import AskAdvice
from ui.control.access.roles import FOR_THE_GM, FOR_THE_TABLE, HOST, NOT_ALLOWED, HackerRole, Role
from ui.control.controller import Controller
from ui.control.play.open_game import OpenGame
from ui.control.remote_camera import RemoteCamera
from ui.control.scheduling.signal import Signal
from ui.control.scheduling.worker import Attempt
from ui.control.setup import Setup
from ui.control.viewer import Viewer
from ui.phone import guard, wire
from ui.phone.devices import Devices
from ui.phone.guard import Entrance
from ui.phone.session import Session
from ui.phone.stream import Stream
from ui.view import seats
from ui.view.blocks import Blocks, Dialog
from ui.view.forms import FormView
from ui.view.history.review import ReviewView
from vision.crops import Pixels

T = TypeVar("T")
Answer = Dialog | Future[Dialog] | None
NOT_JOINED = msg("This device has not joined the table.")


class Sessions:
    """Every method that takes a device's code first checks that its role allows the request.

    `opened` is told of each game that a phone starts or resumes.
    """

    def __init__(
        self, controller: Controller, devices: Devices, opened: Callable[[OpenGame], object]
    ) -> None:
        self.controller, self.devices, self._opened = controller, devices, opened
        self.seats_changed: Signal[[]] = Signal()
        self.host_url: Callable[[], str] = str  # the server says where it is
        self.visited = False  # whether any phone has come
        self._sessions: dict[str, Session] = {}
        self._cameras: dict[str, RemoteCamera] = {}  # by the run, or "" for the table's
        controller.handouts.changed.connect(self._forget_closed_runs)

    def tokens(self) -> dict[str, Entrance]:
        """Returns what each code opens. Any thread may ask."""
        runs = {run.code: Entrance(run=id) for id, run in self.controller.handouts.now.items()}
        now = self.devices.now
        return runs | {now.code: Entrance(), now.host_code: Entrance(host=True)}

    def admit(self, code: str, entrance: Entrance) -> None:
        """Raises Refusal unless a device came by this entrance, so the host's works by no other."""
        now = self.devices.now
        if entrance != Entrance(code in now.hosts, now.runs.get(code, "")):
            raise guard.Refusal(401, NOT_JOINED)

    def call(self, work: Callable[[], T]) -> "Future[T]":
        """Runs the work on the Controller's thread. Any thread may ask."""
        future = Future[T]()
        self.controller.clock.call_soon(partial(_settle, future, work))
        return future

    def __getitem__(self, code: str) -> Session:
        if not self._is_known(code):
            raise guard.Refusal(401, NOT_JOINED)
        if code not in self._sessions:
            run = self.devices.now.runs.get(code, "")
            new = Session(self.controller, code, partial(self._choices, code), run)
            self._sessions[code] = new
            if not run:
                new.set_role(self.devices.now.roles[code])
                new.viewer.renamed.connect(partial(self._set_role, code))
        self.visited = True
        return self._sessions[code]

    def viewer(self, code: str, table_only: bool = False) -> Viewer:
        session = self[code]
        if not session.joined:
            raise Illegal(msg("Choose who this device is first."))
        if table_only and not session.viewer.role.runs_table:
            raise Illegal(FOR_THE_TABLE)
        return session.viewer

    def camera_viewer(self, code: str) -> Viewer:
        viewer = self.viewer(code)
        if not self[code].films:
            raise Illegal(FOR_THE_TABLE)
        return viewer

    def register(self, entrance: Entrance) -> str:
        if entrance.run:
            code = self.devices.register_hacker(entrance.run)
        else:
            code = self.devices.register_host() if entrance.host else self.devices.register()
        self._forget_unknown()
        return code

    def listen(self, code: str, language: str, listener: Stream) -> None:
        """Gives the listener the device's state, now and after each change.

        A device has one stream, since a browser allows only six connections for all of its tabs.
        """
        session = self[code]
        if session.listener:
            session.listener(None)
        session.listener, session.language = listener, language
        listener(session.state())
        self._update_seats()

    def unlisten(self, code: str, listener: Stream) -> None:
        if code in self._sessions and self._sessions[code].listener is listener:
            self._sessions[code].listener = None
            self._update_seats()

    def send(self, code: str, request: wire.Request) -> Answer:
        return self[code].once(request.id, partial(self._send, code, request))

    def setup(self, code: str, game: str) -> Setup:
        """Returns the set-up form that a device is filling in. Only the GM's has the library."""
        self.viewer(code, table_only=True)
        setups, key = self[code].setups, (game, self[code].is_gm)
        if key not in setups:
            setups[key] = Setup(self.controller, *key)
        return setups[key]

    def form(self, code: str, game: str, answers: dict[str, str]) -> FormView:
        setup = self.setup(code, game)
        setup.answers = {}
        setup.answer(answers)
        return setup.view()

    def read_photo(self, code: str, data: bytes, stamp: Stamp) -> "Future[object]":
        """Starts reading a photo. The future ends once it has been entered, opened or refused."""
        future = Future[object]()
        self.viewer(code).read_photo(data, stamp, guard.PHOTO.pixels, partial(_settle, future))
        return future

    def review(self, code: str) -> "Future[ReviewView]":
        """Starts a review. While a Hacker's run goes on, that is advice."""
        viewer = self.viewer(code)
        table, role = viewer.open_game().table, viewer.role
        if isinstance(role, HackerRole) and table.position.awaiting in ("move", "roll"):
            role.require(AskAdvice(), table)
        trials = role.allows(TryFromHere(table.id, 0), table)
        return _later(partial(self.controller.review, table, trials=trials))

    def add_frame(self, code: str, stream: str, setup: CameraSetup, pixels: Pixels) -> None:
        if game := self.camera_viewer(code).game:
            if (run := game.table.id if game.terms else "") not in self._cameras:
                self._cameras[run] = RemoteCamera(self.controller)
            self._cameras[run].send(game, code, stream, setup, pixels)

    def manage_seats(self, command: SeatsCommand) -> Dialog | None:
        """Carries out a command of the GM's about the devices. Returns the dialog to open."""
        match command:
            case ShowSeats():
                return Dialog(msg("Seats"), self.seats())
            case FreeSeat(name):
                for code, held in self.devices.seats().items():
                    if held.casefold() == name.casefold():
                        self._set_role(code, None)
                return None
            case ReplaceHostCode():
                self.replace_code(host=True)
        return seats.host_code(self.host_url())

    def seats(self) -> Blocks:
        return seats.held_seats([*self.devices.seats().values()])

    def replace_code(self, host: bool = False) -> None:
        """Changes the players' code or the host's, and forgets every device that came by it."""
        self.devices.replace_code(host)
        self._forget_unknown()

    def close(self) -> None:
        self.controller.handouts.changed.disconnect(self._forget_closed_runs)
        for camera in self._cameras.values():
            camera.stop()
        while self._sessions:
            self._sessions.popitem()[1].close()
        self._update_seats()

    def _send(self, code: str, request: wire.Request) -> Answer:
        match command := request.command:
            case Join() if self[code].run or self[code].viewer.loan:
                raise Illegal(NOT_ALLOWED)
            case Join(kind, name):
                self._join(code, Role(kind, name if kind == "player" else ""))
            case _ if isinstance(command, SeatsCommand):
                self.viewer(code).role.require(command, None)
                return self.manage_seats(command)
            case _ if isinstance(command, HistoryCommand):
                return _later(partial(self.viewer(code).ask, command))
            case _:
                viewer = self.viewer(code)
                before, answer = viewer.game, viewer.send(command, request.stamp)
                game, shared = viewer.game, not isinstance(command, TrialCommand)
                if shared and game and game is not before and game is self.controller.current:
                    self._opened(game)
                return answer
        return None

    def _players(self) -> list[str]:
        game = self.controller.current
        return list(game.game.players(game.table.position)) if game else []

    def _taken(self, code: str) -> set[str]:
        return {name.casefold() for other, name in self.devices.seats().items() if other != code}

    def _choices(self, code: str) -> Blocks:
        host = code in self.devices.now.hosts
        return seats.role_choices(self._players(), self._taken(code), host)

    def _is_known(self, code: str) -> bool:
        now = self.devices.now
        return code in now.roles or now.runs.get(code) in self.controller.handouts.now

    def _join(self, code: str, role: Role) -> None:
        if role == HOST and code not in self.devices.now.hosts:
            raise Illegal(FOR_THE_GM)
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
        present = (one.role for one in self._sessions.values() if one.listener and not one.run)
        self.controller.set_seated({role for role in present if role and role.kind == "player"})
        for session in self._sessions.values():
            session.changed()
        self.seats_changed.emit()

    def _forget_unknown(self) -> None:
        for code in [code for code in self._sessions if not self._is_known(code)]:
            self._sessions.pop(code).close()
        self._update_seats()

    def _forget_closed_runs(self) -> None:
        runs = {code: id for code, id in self.devices.now.runs.items() if self._is_known(code)}
        if runs != self.devices.now.runs:
            self.devices.change(runs=runs)
            for id in self._cameras.keys() - {"", *runs.values()}:
                self._cameras.pop(id).stop()
            self._forget_unknown()


def _later(submit: Callable[[Callable[[T], object], Attempt], object]) -> "Future[T]":
    """Returns the outcome of a background job, which is submitted with its `done` and `attempt`."""
    future = Future[T]()

    def attempt(ending: Callable[[], object]) -> None:
        try:
            ending()
        except Exception as error:
            future.set_exception(error)

    future.set_running_or_notify_cancel()
    submit(future.set_result, attempt)
    return future


def _settle(future: "Future[T]", work: Callable[[], T]) -> None:
    if future.set_running_or_notify_cancel():
        try:
            future.set_result(work())
        except Exception as error:
            future.set_exception(error)
