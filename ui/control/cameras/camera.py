"""One source of frames, watched on a thread of its own: a webcam, a file, the demo or a phone."""

import threading
from collections.abc import Callable
from functools import partial

import numpy as np

from calibration.camera_setup import CameraSetup
from calibration.watcher import RollWatcher
from companion.core.errors import GameError
from companion.core.game import Source
from companion.core.messages import Message, msg
from ui.control.cameras.reading import load_reader
from ui.control.scheduling.clock import Clock, Timer
from ui.control.scheduling.signal import Signal
from ui.view.camera.wording import CAMERA_STATES, picture_problem
from vision.camera import Feed, State
from vision.crops import Pixels
from vision.read import Teacher
from vision.settled import SettledDice
from vision.sources import is_file

NO_CAMERA = msg("No camera is chosen.")
POLL = 1 / 20  # seconds between looks at the newest frame and the source's state

Corners = tuple[tuple[float, ...], ...]


class CameraController:
    """Runs a RollWatcher on a Feed, and passes on what it reports on the Controller's thread.

    The reading thread only reads `setup`, `kind` and `expected`, which may be set at any time.
    """

    def __init__(
        self, clock: Clock, teacher: Callable[[], Teacher | None], origin: Source = Source.CAMERA
    ) -> None:
        self.origin, self.setup = origin, CameraSetup()
        self.kind: str | None = None
        self.expected: tuple[int, ...] = ()
        self.status: Message = NO_CAMERA
        self.live = self.moving = False
        self.frame: Pixels | None = None  # the newest, upright
        self.settled: SettledDice | None = None  # the latest report
        self.card: Corners | None = None  # where the action card lies
        self.framed: Signal[[]] = Signal()
        self.reported: Signal[[CameraController]] = Signal()
        self.changed: Signal[[CameraController]] = Signal()  # its status, or whether it is live
        self._clock, self._teacher = clock, teacher
        self._feed: Feed | None = None
        self._thread: threading.Thread | None = None
        self._polling: Timer | None = None
        self._failure: Message | None = None
        self._shown: object = None
        self._turns = 0  # by which the watcher turns back a picture that has turned over

    @property
    def is_open(self) -> bool:
        return self._feed is not None

    @property
    def finished(self) -> bool:
        """Says whether a video has been read to its end, or the reader has failed."""
        return self._thread is not None and not self._thread.is_alive()

    def start(self) -> None:
        """Opens the camera, if it is one that can open itself."""

    def open(self, feed: Feed) -> None:
        self.close()
        self._feed = feed
        self._thread = threading.Thread(target=self._run, args=[feed], name="reader", daemon=True)
        self._thread.start()
        self._poll()

    def close(self, wait: float = 0.0) -> None:
        feed, thread = self._feed, self._thread
        if feed and thread and self._polling:
            self._feed = self._thread = self._failure = self._shown = None
            self.frame = self.settled = self.card = None
            self._polling.cancel()
            feed.close(wait)
            thread.join(wait)
            self._set_status(NO_CAMERA, False)

    def set_up(self, setup: CameraSetup) -> None:
        self.setup, self.settled, self.card, self._shown = setup, None, None, None

    def report(self, settled: SettledDice, card: Corners | None = None) -> None:
        """Takes in a report of dice at rest, and tells the listeners."""
        self.settled, self.card, self.live = settled, card, True
        self.reported.emit(self)

    def _run(self, feed: Feed) -> None:
        try:
            self._watch(feed)
        except Exception as error:  # play goes on by hand
            why = error.message if isinstance(error, GameError) else str(error)
            self._failure = msg("The reader has failed: {why}", why=why)

    def _watch(self, feed: Feed) -> None:
        reader, settings = load_reader(), None
        watcher: RollWatcher | None = None

        def pass_on(settled: SettledDice | None) -> None:
            if watcher and settled:
                card = tuple(map(tuple, watcher.card.corners)) if watcher.card else None
                self._clock.call_soon(partial(self._deliver, feed, settings, settled, card))

        while self._feed is feed:
            ended = feed.state is State.ENDED
            frame = feed.take(0 if ended else 0.1)
            if frame is None:
                if ended:
                    for waiting in watcher.finish() if watcher else ():
                        pass_on(waiting)
                    return
                continue
            if watcher is None or settings != (self.kind, self.setup):
                settings = self.kind, self.setup
                watcher = RollWatcher(reader, *settings)
            reader.teacher, watcher.expected = self._teacher(), self.expected
            settled = watcher.feed(frame.pixels, frame.time)
            self.moving, self._turns = watcher.moving, watcher.turns
            pass_on(settled)

    def _deliver(
        self, feed: Feed, settings: object, settled: SettledDice, card: Corners | None
    ) -> None:
        if feed is self._feed and settings == (self.kind, self.setup):
            self.report(settled, card)

    def _poll(self) -> None:
        feed = self._feed
        assert feed
        self._polling = self._clock.call_later(POLL, self._poll)
        state, newest = feed.state, feed.newest
        if newest and newest.pixels is not self._shown:
            upright = np.rot90(self.setup.upright(newest.pixels), self._turns)
            self._shown, self.frame = newest.pixels, np.ascontiguousarray(upright)
            self.framed.emit()
        status = CAMERA_STATES[state]
        if state is State.MISSING and feed.error and is_file(feed.source):
            status = picture_problem(feed.error)
        working = newest is not None and state in (State.LIVE, State.ENDED)
        self._set_status(self._failure or status, working)

    def _set_status(self, status: Message, live: bool) -> None:
        if (status, live) != (self.status, self.live):
            self.status, self.live = status, live
            self.changed.emit(self)
