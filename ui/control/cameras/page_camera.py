"""The camera of a device that shows the page. Its frames are sent in, one at a time."""

import queue
import time
from collections.abc import Iterator
from contextlib import suppress

from companion.core.messages import msg
from ui.control.cameras.camera import CameraController
from ui.control.scheduling.clock import Timer
from vision.camera import Feed, Frame
from vision.crops import Pixels

SILENCE = 3.0  # seconds without a frame, after which the page has stopped


class PageCamera(CameraController):
    lenses: tuple[str, ...] = ()  # the names of the device's cameras, once it has filmed
    lens = ""  # the one to film with, or none for the one at the back
    _frames: "queue.Queue[Frame | None] | None" = None
    _stream = ""
    _silence: Timer | None = None

    @property
    def turns(self) -> int:
        """Returns the quarter turns clockwise from a frame as it is sent to `frame`."""
        return (self.setup.turns - self._turns) % 4

    def add_frame(self, stream: str, pixels: Pixels) -> None:
        """Takes in a frame. A new `stream` has started afresh, so what lies in view is no throw."""
        if self._frames is None or stream != self._stream:
            frames = queue.Queue[Frame | None]()
            self.open(Feed("phone://", lambda _: _arriving(frames)))
            self._frames, self._stream = frames, stream
        if self._silence:
            self._silence.cancel()
        self._silence = self._clock.call_later(SILENCE, self._fall_silent)
        self._frames.put(Frame(pixels, time.monotonic()))

    def close(self, wait: float = 0.0) -> None:
        if self._frames and self._silence:
            self._silence.cancel()
            self._frames.put(None)
        self._frames = None
        super().close(wait)

    def _fall_silent(self) -> None:
        self.close()
        self._set_status(msg("The phone's camera has stopped."), False)


def _arriving(frames: "queue.Queue[Frame | None]") -> Iterator[Frame]:
    with suppress(queue.Empty):
        while frame := frames.get(timeout=2 * SILENCE):
            yield frame
