"""One source of frames, watched on a thread of its own: a webcam, a file or the demo."""

import threading
from collections.abc import Callable
from functools import partial
from itertools import count

import numpy as np

from calibration.camera_setup import CameraSetup
from companion.core.errors import GameError
from companion.core.game import Source
from companion.core.messages import Message, msg
from ui.control.cameras.watching import Corners, FrameOutcome, Watched, watch
from ui.control.scheduling.clock import Clock, Timer
from ui.control.scheduling.signal import Signal
from ui.view.camera.wording import CAMERA_STATES, STREAM_FAULTS, picture_problem
from vision.backlog import Backlog
from vision.camera import Feed, Frame, State
from vision.crops import Pixels
from vision.read import Teacher
from vision.settled import SettledDice
from vision.sources import is_file

NO_CAMERA = msg("No camera is chosen.")
POLL = 1 / 20  # seconds between looks at the newest frame and the source's state

_openings = count()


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
        self._opening = next(_openings)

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
        self._thread = threading.Thread(
            target=self._run, args=[feed, self._opening], name="reader", daemon=True
        )
        self._thread.start()
        self._poll()

    def close(self, wait: float = 0.0) -> None:
        feed, thread = self._feed, self._thread
        if feed and thread and self._polling:
            self._feed = self._thread = None
            self._polling.cancel()
            feed.close(wait)
            thread.join(wait)
            self._forget()

    def set_up(self, setup: CameraSetup) -> None:
        self.setup, self.settled, self.card, self._shown = setup, None, None, None

    def report(self, settled: SettledDice, card: Corners | None = None) -> None:
        """Takes in a report of dice at rest, and tells the listeners."""
        self.settled, self.card, self.live = settled, card, True
        self.reported.emit(self)

    def _forget(self) -> None:
        """Drops all that the closed source has shown. Reports that are on their way go unheard."""
        self.frame = self.settled = self.card = self._failure = self._shown = None
        self._opening, self._turns, self.moving = next(_openings), 0, False
        self._set_status(NO_CAMERA, False)

    def _work_on(self, frame: Frame | None, opening: int) -> Callable[[], FrameOutcome]:
        watched = Watched(opening, self.kind, self.setup)
        return partial(watch, watched, frame, self.expected, self._teacher())

    def _take_in(self, outcome: FrameOutcome) -> None:
        def holds() -> bool:
            return outcome.watched == (self._opening, self.kind, self.setup)

        if holds():
            self.moving, self._turns = outcome.moving, outcome.turns
        for settled in outcome.reports:
            if holds():  # a listener may have closed the camera
                self.report(settled, outcome.card)

    def _fail(self, error: Exception) -> None:
        """Notes that the reader has failed. Play goes on by hand."""
        why = error.message if isinstance(error, GameError) else str(error)
        self._failure = msg("The reader has failed: {why}", why=why)

    def _run(self, feed: Feed, opening: int) -> None:
        backlog = Backlog()  # a live feed drops what the reader has no time for, which leaves gaps
        try:
            while self._feed is feed:
                ended = feed.state is State.ENDED
                frame = backlog.passed(feed.take(0 if ended else 0.1))
                if frame or ended:
                    outcome = self._work_on(frame, opening)().checked_by(backlog)
                    self._clock.call_soon(partial(self._take_in, outcome))
                if ended and not frame:
                    return
        except Exception as error:
            self._fail(error)

    def _poll(self) -> None:
        feed = self._feed
        assert feed
        self._polling = self._clock.call_later(POLL, self._poll)
        state, newest = feed.state, feed.newest
        if newest and newest.pixels is not self._shown:
            self._show(newest.pixels)
        status = CAMERA_STATES[state]
        if state is State.MISSING and feed.error and is_file(feed.source):
            status = picture_problem(feed.error)
        if state is State.MISSING and feed.fault:
            status = STREAM_FAULTS[feed.fault]
        working = newest is not None and state in (State.LIVE, State.ENDED)
        self._set_status(self._failure or status, working)

    def _show(self, pixels: Pixels) -> None:
        upright = np.rot90(self.setup.upright(pixels), self._turns)
        self._shown, self.frame = pixels, np.ascontiguousarray(upright)
        self.framed.emit()

    def _set_status(self, status: Message, live: bool) -> None:
        if (status, live) != (self.status, self.live):
            self.status, self.live = status, live
            self.changed.emit(self)
