"""The camera of a device that shows the page. Its frames are sent in, one at a time."""

import time
from functools import partial

from companion.core.messages import msg
from ui.control.cameras.camera import CameraController
from ui.control.cameras.watching import FrameOutcome
from ui.control.scheduling.clock import Call, Timer
from ui.control.scheduling.worker import Worker
from ui.view.camera.wording import CAMERA_STATES
from vision.backlog import Backlog
from vision.camera import Frame, State
from vision.crops import Pixels

SILENCE = 3.0  # seconds without a frame, after which the page has stopped


class PageCamera(CameraController):
    """Has a worker look at the next frame whenever it is free, and so needs no thread of its own."""

    lenses: tuple[str, ...] = ()  # the names of the device's cameras, once it has filmed
    lens = ""  # the one to film with, or none for the one at the back
    _worker: Worker | None = None
    _stream = ""
    _ready = False  # whether the reader has loaded, and has looked at a frame
    _backlog: Backlog | None = None
    _silence: Timer | None = None

    @property
    def is_open(self) -> bool:
        return self._worker is not None

    @property
    def turns(self) -> int:
        """Returns the quarter turns clockwise from a frame as it is sent to `frame`."""
        return (self.setup.turns - self._turns) % 4

    def add_frame(self, stream: str, pixels: Pixels, taken: float | None = None) -> None:
        """Takes in a frame. A new `stream` has started afresh, so what lies in view is no throw.

        `taken` is the frame's time in seconds by any one clock. Without it, it is now.
        """
        if self._backlog is None or self._worker is None or stream != self._stream:
            self.close()
            self._worker, self._stream = Worker("camera", self._clock, self._looked), stream
            self._backlog = Backlog()
        if self._silence:
            self._silence.cancel()
        self._silence = self._clock.call_later(SILENCE, self._fall_silent)
        if self._ready or not self._worker.busy:  # they would pile up while the reader loads
            self._backlog.add(Frame(pixels, time.monotonic() if taken is None else taken))
        self._look()
        self._show(pixels)
        state = State.LIVE if self._ready else State.OPENING
        self._set_status(self._failure or CAMERA_STATES[state], True)

    def close(self, wait: float = 0.0) -> None:
        if self._worker and self._silence:
            self._silence.cancel()
            self._worker.close(wait)
            self._worker, self._backlog, self._ready = None, None, False
            self._forget()

    def _fall_silent(self) -> None:
        self.close()
        self._set_status(msg("The camera has stopped sending pictures."), False)

    def _look(self) -> None:
        if not (self._worker and self._backlog) or self._worker.busy or self._failure:
            return
        if frame := self._backlog.take():
            self._worker.submit(self._work_on(frame, self._opening), self._looked_at)

    def _looked_at(self, outcome: FrameOutcome) -> None:
        assert self._backlog
        self._ready, outcome = True, outcome.checked_by(self._backlog)
        self._look()
        self._clock.call_soon(partial(self._take_in, outcome))

    def _looked(self, ending: Call) -> None:
        try:
            ending()
        except Exception as error:
            self._fail(error)
