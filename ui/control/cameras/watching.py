"""The part of a camera that runs in the background: from each frame to what was seen in it."""

import threading
from typing import NamedTuple

from calibration.camera_setup import CameraSetup
from calibration.watcher import RollWatcher
from ui.control.cameras.reading import own_reader
from vision.backlog import Backlog
from vision.camera import Frame
from vision.read import Teacher
from vision.settled import SettledDice

Corners = tuple[tuple[float, ...], ...]


class Watched(NamedTuple):
    """What a watcher is made for. When any of it changes, the table is looked at afresh."""

    opening: int  # differs each time that the camera is opened
    kind: str | None
    setup: CameraSetup


class FrameOutcome(NamedTuple):
    watched: Watched
    moving: bool
    turns: int  # by which a picture that has turned over is turned back
    reports: list[SettledDice]
    card: Corners | None  # where the action card lies

    def checked_by(self, backlog: Backlog) -> "FrameOutcome":
        """Returns it with the reports marked that a gap between frames may have cut short."""
        return self._replace(reports=backlog.checked(self.reports, self.moving))


class _Running(threading.local):
    watched: Watched | None = None
    watcher: RollWatcher


_running = _Running()


def watch(
    watched: Watched, frame: Frame | None, expected: tuple[int, ...], teacher: Teacher | None
) -> FrameOutcome:
    """Takes a camera's next frame, or None after its last. One thread watches one camera."""
    reader = own_reader(teacher)
    if watched != _running.watched:
        _running.watcher = RollWatcher(reader, watched.kind, watched.setup)
        _running.watched = watched
    watcher = _running.watcher
    watcher.expected = expected
    found = [watcher.feed(frame.pixels, frame.time)] if frame else watcher.finish()
    reports = [report for report in found if report]
    card = watcher.card.corners if watcher.card and reports else None
    return FrameOutcome(watched, watcher.moving, watcher.turns, reports, card)
