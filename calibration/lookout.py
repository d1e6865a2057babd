"""A camera, its CameraSetup and the reader, at work on a thread of their own."""

import queue
import threading

from calibration.camera_setup import CameraSetup
from vision.camera import Feed, State
from vision.read import Reader, Teacher
from vision.settle import Rest, Settler


class Lookout:
    """Puts each Rest on `rests`. Another thread may set `tray`, `kind` and `teacher`."""

    def __init__(
        self, feed: Feed, tray: CameraSetup, kind: str | None, reader: Reader | None = None
    ) -> None:
        self.feed, self.tray, self.kind = feed, tray, kind
        self.rests: queue.SimpleQueue[Rest] = queue.SimpleQueue()
        self.moving = False
        self.teacher: Teacher | None = reader.teacher if reader else None
        self.failure: Exception | None = None
        self._reader, self._closed = reader, threading.Event()
        self._thread = threading.Thread(target=self._run, name="reader", daemon=True)
        self._thread.start()

    @property
    def finished(self) -> bool:
        """Whether the last frame of a video has been read, or the reader has failed."""
        return not self._thread.is_alive()

    def close(self, wait: float = 0.0) -> None:
        self._closed.set()
        self.feed.close(wait)
        self._thread.join(wait)

    def _run(self) -> None:
        try:
            self._follow(self._reader or Reader())
        except Exception as error:  # the owner reports it, and play goes on by hand
            self.failure = error

    def _follow(self, reader: Reader) -> None:
        settler, settings = None, None
        while not self._closed.is_set():
            ended = self.feed.state is State.ENDED
            frame = self.feed.take(0 if ended else 0.1)
            if frame is None:
                if ended:
                    return
                continue
            tray, kind = self.tray, self.kind
            reader.teacher = self.teacher
            if settler is None or settings != (tray, kind):
                settler, settings = Settler(reader, kind, tray.area), (tray, kind)
            rest = settler.feed(tray.upright(frame.pixels), frame.time)
            self.moving = settler.moving
            if rest:
                self.rests.put(rest)
