"""Frames from a webcam, a stream, a video or a photo."""

import os
import threading
import time
from collections.abc import Callable, Iterator
from enum import Enum, auto
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

from vision import images, webcams
from vision.crops import Pixels
from vision.images import PictureError, Problem
from vision.sources import is_file, is_photo, is_webcam, stream_address
from vision.streams import StreamFault, stream_fault

os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")  # we report failures in our own words
(getattr(cv2, "setLogLevel", None) or cv2.utils.logging.setLogLevel)(0)  # it moved after 4.12

STALLED = 3.0  # seconds without a new frame
RETRY = 2.0
_STREAM_TIMEOUT_MS = 15_000
_PHOTO_FRAMES, _PHOTO_RATE = 45, 15


class Frame(NamedTuple):
    pixels: Pixels
    time: float
    recorded: bool = False  # part of a video that has an end, so no frame need be dropped


class State(Enum):
    OPENING = auto()
    LIVE = auto()
    MISSING = auto()  # absent, busy or refused
    LOST = auto()  # it worked, and then stopped
    ENDED = auto()


def can_open_streams() -> bool:
    """Returns whether this OpenCV has FFmpeg, which Android's lacks."""
    return cv2.videoio_registry.hasBackend(cv2.CAP_FFMPEG)  # type: ignore[arg-type]


def _open_video(source: str) -> cv2.VideoCapture:
    try:
        with Path(source).open("rb") as file:
            if not file.read(1):
                raise PictureError(Problem.EMPTY)
    except OSError as error:
        raise PictureError(Problem.UNREADABLE, error.strerror or "") from None
    try:
        return cv2.VideoCapture(os.path.abspath(source).encode().decode())
    except UnicodeError:  # OpenCV crashes on a name that is not Unicode
        raise PictureError(Problem.NOT_A_VIDEO) from None


def _open_stream(address: str) -> cv2.VideoCapture:
    limits = (cv2.CAP_PROP_OPEN_TIMEOUT_MSEC, cv2.CAP_PROP_READ_TIMEOUT_MSEC)
    settings = [n for limit in limits for n in (limit, _STREAM_TIMEOUT_MS)]
    return cv2.VideoCapture(address.encode(errors="replace").decode(), cv2.CAP_FFMPEG, settings)


def frames(source: str) -> Iterator[Frame]:
    """Yields every frame of a source. A photo plays as a short video of dice lying still."""
    if is_photo(source):
        pixels = images.load(Path(source)).pixels
        yield from (Frame(pixels, n / _PHOTO_RATE, True) for n in range(_PHOTO_FRAMES))
    elif is_webcam(source):
        yield from _captured(webcams.open_webcam(source), recorded=False)
    elif address := stream_address(source):
        capture = _open_stream(address)
        yield from _captured(capture, recorded=capture.get(cv2.CAP_PROP_FRAME_COUNT) > 1)
    else:
        yield from _captured(_open_video(source), recorded=True)


def _captured(capture: cv2.VideoCapture, recorded: bool) -> Iterator[Frame]:
    """Yields a recording's frames timed by its own clock, and others timed from the first one."""
    if recorded:
        capture.set(cv2.CAP_PROP_ORIENTATION_AUTO, 1)  # OpenCV 4.11 would ignore its rotation
    rate = capture.get(cv2.CAP_PROP_FPS)
    step, now, began = 1 / (rate if 0.1 < rate < 1000 else 30), None, time.monotonic()
    try:
        while (read := capture.read())[0]:
            if now is None:
                now, began = 0.0, time.monotonic()
            elif recorded:
                stamp = capture.get(cv2.CAP_PROP_POS_MSEC) / 1000
                now = stamp if stamp > now else now + step
            else:
                now = time.monotonic() - began
            yield Frame(cv2.cvtColor(read[1], cv2.COLOR_BGR2RGB), now, recorded)
    finally:
        capture.release()
    if now is None:
        raise PictureError(Problem.NOT_A_VIDEO if recorded else Problem.NO_CAMERA)


Opener = Callable[[str], Iterator[Frame]]


class Feed:
    """Drains a source on a thread of its own, so that `take` always gets the newest frame.

    A file plays once, at its own speed if `paced`, and waits for a slow reader.
    A camera that is missing or lost is tried again: the same camera, whatever its index has become.
    """

    def __init__(self, source: str, opener: Opener = frames, paced: bool = True) -> None:
        self.source, self._paced = source, paced
        self.error: PictureError | None = None
        self.fault: StreamFault | None = None  # why a network camera gives no pictures
        self.newest: Frame | None = None
        self._opener, self._state, self._fresh = opener, State.OPENING, False
        self._arrived = time.monotonic()
        self._wanted = source  # a webcam's index gives way to its name, once that is known
        if is_webcam(source) and opener is frames:
            webcams.ask_permission()
        self._changed, self._closed = threading.Condition(), threading.Event()
        self._thread = threading.Thread(target=self._run, name="camera", daemon=True)
        self._thread.start()

    @property
    def state(self) -> State:
        stalled = time.monotonic() - self._arrived > STALLED and not self._recorded
        return State.LOST if self._state is State.LIVE and stalled else self._state

    @property
    def _recorded(self) -> bool:
        return self.newest.recorded if self.newest else is_file(self.source)

    def take(self, timeout: float) -> Frame | None:
        """Returns the newest frame, if there is one that has not been taken."""
        with self._changed:
            if not self._changed.wait_for(lambda: self._fresh, timeout):
                return None
            self._fresh = False
            self._changed.notify_all()
            return self.newest

    def close(self, wait: float = 0.0) -> None:
        self._closed.set()
        with self._changed:
            self._changed.notify_all()
        self._thread.join(wait)

    def _run(self) -> None:
        while not self._closed.is_set():
            try:
                self._drain()
            except PictureError as error:
                address = self._opener is frames and stream_address(self.source)
                self.error, self.fault = error, stream_fault(address) if address else None
            except cv2.error:
                self.error = PictureError(Problem.NO_CAMERA)
            if self._recorded:
                self._state = State.ENDED if self.newest else State.MISSING
                return
            self._state = State.LOST if self.newest else State.MISSING
            self._closed.wait(RETRY)

    def _drain(self) -> None:
        began, offset = time.monotonic(), None
        if self._opener is frames:
            self._wanted = webcams.by_name(self._wanted)
        for frame in self._opener(self._wanted):
            last = self.newest
            if offset is None:  # the clock runs on across a reconnection
                offset = last.time + RETRY if last else 0.0
            if frame.recorded and self._paced:
                self._closed.wait(began + frame.time - time.monotonic())
            if self._closed.is_set():
                return
            # A real sensor never repeats itself, but an unplugged camera's driver may.
            repeated = last and np.array_equal(last.pixels[::4, ::4], frame.pixels[::4, ::4])
            if not repeated or not is_webcam(self.source):
                self._arrived = time.monotonic()
            elif time.monotonic() - max(self._arrived, began) > STALLED:
                return
            with self._changed:
                if frame.recorded:
                    self._changed.wait_for(lambda: not self._fresh or self._closed.is_set())
                self.newest = frame._replace(time=frame.time + offset)
                self._state, self._fresh = State.LIVE, True
                self._changed.notify_all()
