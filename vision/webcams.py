"""Finds and opens webcams by name, because their indexes change as they are plugged in and out."""

import os
import sys
import zlib
from collections import Counter
from functools import cache
from typing import NamedTuple

import cv2

from vision.images import PictureError, Problem
from vision.sources import NAMED, is_index

SIZE = (1280, 720)


class Webcam(NamedTuple):
    number: int  # its index for OpenCV
    name: str
    socket: str  # where it is plugged in, which tells two of one model apart

    @property
    def sources(self) -> tuple[str, str]:
        """Returns its source by name alone, and by name and socket."""
        tag = zlib.crc32(os.fsencode(self.socket)) % 0x10000
        return f"{NAMED}{self.name}", f"{NAMED}{self.name} #{tag:04x}"


def _backend() -> int:
    backends = {"win32": cv2.CAP_DSHOW, "darwin": cv2.CAP_AVFOUNDATION}
    return backends.get(sys.platform, cv2.CAP_V4L2)


def _enumerate() -> list[Webcam]:
    try:
        from cv2_enumerate_cameras import enumerate_cameras

        found = enumerate_cameras(_backend())
    except (ImportError, OSError, RuntimeError):  # Android has no build, and keeps to indexes
        return []
    return sorted(Webcam(camera.index, camera.name, _socket(camera.path)) for camera in found)


def _socket(path: str | None) -> str:
    if path and path.startswith("/dev/"):  # Linux numbers these in the order of plugging in
        return os.path.realpath(f"/sys/class/video4linux/{os.path.basename(path)}/device")
    return path or ""


def connected() -> dict[int, str]:
    """Returns the source of each webcam that is plugged in, by its index of the moment."""
    webcams = _enumerate()
    models = Counter(webcam.name for webcam in webcams)
    return {webcam.number: webcam.sources[models[webcam.name] > 1] for webcam in webcams}


def by_name(source: str) -> str:
    """Returns the name of the webcam that has this index or device now, or else the same source."""
    index = source.removeprefix("/dev/video")
    return connected().get(int(index), source) if is_index(index) else source


@cache
def ask_permission() -> None:
    """Makes macOS ask for the use of cameras, which it does on the main thread only."""
    if sys.platform == "darwin":
        cv2.VideoCapture(0).release()


def open_webcam(source: str) -> cv2.VideoCapture:
    """Opens a webcam in MJPG, since uncompressed 720p fills USB 2 at about ten frames a second."""
    if source.startswith(NAMED):
        index = next((webcam.number for webcam in _enumerate() if source in webcam.sources), None)
        if index is None:
            raise PictureError(Problem.NO_CAMERA)
        capture = cv2.VideoCapture(index, _backend())
    else:
        capture = cv2.VideoCapture(int(source) if is_index(source) else source, _backend())
    size = [(cv2.CAP_PROP_FRAME_WIDTH, SIZE[0]), (cv2.CAP_PROP_FRAME_HEIGHT, SIZE[1])]
    mjpg = [(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))]
    # DirectShow forgets the format when the size changes. V4L2 fits the size to the format.
    for setting in size + mjpg if sys.platform == "win32" else mjpg + size:
        capture.set(*setting)
    return capture
