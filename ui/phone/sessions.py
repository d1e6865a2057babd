"""Each phone's Viewer. All but `call` runs on the Controller's thread."""

import json
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from typing import Any, TypeVar

from companion.games import game_named
from ui import language
from ui.commands import Command, Stamp
from ui.control.clock import Call
from ui.control.controller import Controller
from ui.control.open_game import OpenGame
from ui.control.remote_camera import RemoteCamera
from ui.control.viewer import Viewer
from ui.phone import guard, wire
from ui.phone.words import WORDS
from ui.view.blocks import Dialog
from ui.view.forms import first_answers
from ui.view.picture import PictureView
from ui.view.presenter import all_presenters
from vision.crops import Pixels

T = TypeVar("T")
Listener = Callable[[str], object]


class Session:
    """One phone's place at the table. It outlasts a reload of the page."""

    def __init__(self, controller: Controller) -> None:
        self._controller, self.viewer = controller, Viewer(controller, follows=True)
        self.listeners: list[Listener] = []
        self._due = False
        self._pictures = 0  # counts the different ones, so that the page fetches each once
        self._picture: PictureView | None = None
        self.viewer.changed.connect(self._changed)

    def state(self) -> str:
        """Returns all that the page draws, as JSON."""
        view, controller = self.viewer.view, self._controller
        old, new = self._picture, view.picture if view else None
        if new and not (old and old.pixels is new.pixels and old.crop == new.crop):
            self._pictures, self._picture = self._pictures + 1, new
        games = [
            {"id": id, "name": presenter.name, "blurb": presenter.blurb, "tone": presenter.tone}
            for id, presenter in all_presenters().items()
        ]
        code = language.code(controller.settings.now.language).replace("_", "-")
        state = {"view": view, "picture": self._pictures, "games": games, "words": WORDS}
        return json.dumps(wire.plain(state | {"language": code}, controller.language))

    def _changed(self) -> None:
        """Sends one state for all the changes that a command makes."""
        if self.listeners and not self._due:
            self._due = True
            self._controller.clock.call_soon(self._publish)

    def _publish(self) -> None:
        self._due, state = False, self.state()
        for listener in self.listeners:
            listener(state)


class Sessions:
    """`started` is told of each game that a phone starts."""

    def __init__(self, controller: Controller, started: Callable[[OpenGame], object]) -> None:
        self.controller, self._started = controller, started
        self._sessions: dict[str, Session] = {}
        self._camera = RemoteCamera(controller)

    def call(self, work: Callable[[], T]) -> "Future[T]":
        """Runs the work on the Controller's thread. Any thread may ask."""
        future = Future[T]()
        self.controller.clock.call_soon(partial(_settle, future, work))
        return future

    def __len__(self) -> int:
        return len(self._sessions)

    def __getitem__(self, phone: str) -> Session:
        """Returns a phone's session. Of those that have left, the longest gone is forgotten."""
        session = self._sessions.pop(phone, None) or Session(self.controller)
        gone = [key for key, other in self._sessions.items() if not other.listeners]
        for key in gone[: -guard.MOST_PHONES]:
            self._sessions.pop(key).viewer.close()
        self._sessions[phone] = session
        return session

    def listen(self, phone: str, listener: Listener) -> None:
        """Gives the listener the phone's state, now and after each change."""
        self[phone].listeners.append(listener)
        listener(self[phone].state())

    def unlisten(self, phone: str, listener: Listener) -> None:
        if phone in self._sessions and listener in self._sessions[phone].listeners:
            self._sessions[phone].listeners.remove(listener)

    def send(self, phone: str, command: Command, stamp: Stamp) -> Dialog | None:
        viewer = self[phone].viewer
        before, answer = viewer.game, viewer.send(command, stamp)
        if viewer.game and viewer.game is not before:
            self._started(viewer.game)
        return answer

    def form(self, game: str) -> dict[str, Any]:
        fields = all_presenters()[game_named(game).id].form(self.controller.journal)
        return {"fields": fields, "answers": first_answers(fields)}

    def read_photo(self, phone: str, data: bytes, stamp: Stamp) -> "Future[object]":
        """Starts reading a photo. The future ends once it has been entered, opened or refused."""
        future = Future[object]()

        def attempt(ending: Call) -> None:
            _settle(future, ending)

        self[phone].viewer.read_photo(data, stamp, guard.PHOTO.pixels, attempt)
        return future

    def add_frame(self, phone: str, stream: str, pixels: Pixels) -> None:
        if game := self[phone].viewer.game:
            self._camera.send(game, phone, stream, pixels)

    def close(self) -> None:
        self._camera.stop()
        while self._sessions:
            session = self._sessions.popitem()[1]
            session.listeners.clear()
            session.viewer.close()


def _settle(future: "Future[T]", work: Callable[[], T]) -> None:
    if future.set_running_or_notify_cancel():
        try:
            future.set_result(work())
        except Exception as error:
            future.set_exception(error)
