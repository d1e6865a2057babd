"""The app's one camera and its photo reader, as the UI thread sees them."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import cv2
from kivy.clock import Clock
from kivy.event import EventDispatcher
from kivy.properties import BooleanProperty, ObjectProperty
from kivy.utils import platform

from calibration.camera_setup import Cameras, CameraSetup
from calibration.lookout import Lookout
from companion.errors import GameError
from companion.messages import msg
from ui.app.device_camera import device_frames
from ui.app.worker import Worker
from ui.view.pictures import CAMERA_STATES, picture_problem
from vision import images
from vision.camera import Feed, Opener, State, frames, is_file, is_index
from vision.crops import Pixels
from vision.read import Reader, Teacher
from vision.reading import Reading

NO_CAMERA = msg("No camera is chosen.")


class Eye(EventDispatcher):
    """Dispatches `on_settled` with each Rest, and `on_frame` with upright pixels."""

    __events__ = ("on_settled", "on_frame")
    status = ObjectProperty(NO_CAMERA)
    teacher = ObjectProperty(None, allownone=True)
    live = BooleanProperty(False)
    rest = ObjectProperty(None, allownone=True)  # None while anything moves

    def __init__(self, cameras: Cameras, source: str | None) -> None:
        super().__init__()
        self.cameras, self.source = cameras, source or cameras.source
        self.frame: Pixels | None = None
        self.worker = Worker("photos")
        self._lookout: Lookout | None = None
        self._opened: tuple[str | None, Opener] | None = None
        self._shown: object = None
        self._photo_reader: Reader | None = None
        self._polling = Clock.create_trigger(self._poll, 1 / 20, interval=True)

    def on_settled(self, *_: Any) -> None:
        pass

    def on_frame(self, *_: Any) -> None:
        pass

    @property
    def tray(self) -> CameraSetup:
        return self._lookout.tray if self._lookout else self.cameras.setup_of(self.source)

    def watch(self, kind: str | None, film: Opener | None = None) -> None:
        """Opens the camera, or `film` in its place, unless it is open already."""
        source = "demo" if film else self.source
        opener = film or (
            device_frames if platform == "android" and is_index(source or "") else frames
        )
        if self._opened != (source, opener):
            self.close()
            if source is None:
                return
            if sys.platform == "darwin" and is_index(source):
                cv2.VideoCapture(
                    int(source)
                ).release()  # macOS asks for consent on this thread only
            self._opened = source, opener
            self._lookout = Lookout(Feed(source, opener), self.cameras.setup_of(source), kind)
            self._polling()
        assert self._lookout
        self._lookout.kind, self._lookout.teacher = kind, self.teacher

    def close(self, wait: float = 0.0) -> None:
        if self._lookout:
            self._lookout.close(wait)
        self._polling.cancel()
        self._lookout = self._opened = self.frame = self.rest = None
        self.live, self.status = False, NO_CAMERA

    def choose(self, source: str | None) -> None:
        self.close()
        self.source = source
        self.cameras.choose(source)

    def set_tray(self, tray: CameraSetup) -> None:
        if self._lookout and self.source:
            self._lookout.tray, self.rest, self._shown = tray, None, None
            self.cameras.set_up(self.source, tray)

    def set_teacher(self, teacher: Teacher | None) -> None:
        self.teacher = teacher
        if self._lookout:
            self._lookout.teacher = teacher

    def reader(self) -> Reader:
        """For jobs on `worker` only."""
        self._photo_reader = self._photo_reader or Reader()
        return self._photo_reader

    def read_photo(self, path: Path, kind: str, done: Callable[[Reading, Pixels], object]) -> None:
        def work() -> tuple[Reading, Pixels]:
            try:
                pixels = images.load(path).pixels
            except images.PictureError as error:
                raise GameError(picture_problem(error)) from None
            self.reader().teacher = self.teacher
            return self.reader().read(pixels, kind), pixels

        self.worker.submit(work, lambda result: done(*result))

    def _poll(self, _: float) -> None:
        lookout = self._lookout
        assert lookout
        feed, state = lookout.feed, lookout.feed.state
        if lookout.failure:
            self.status = msg("The reader has failed: {why}", why=str(lookout.failure))
        elif state is State.MISSING and feed.error and is_file(feed.source):
            self.status = picture_problem(feed.error)
        else:
            self.status = CAMERA_STATES[state]
        newest = feed.newest
        if newest and newest.pixels is not self._shown:
            self._shown, self.frame = newest.pixels, lookout.tray.upright(newest.pixels)
            self.dispatch("on_frame", self.frame)
        self.live = newest is not None and state in (State.LIVE, State.ENDED)
        while not lookout.rests.empty():
            self.rest = lookout.rests.get()
            self.dispatch("on_settled", self.rest)
        if lookout.moving:
            self.rest = None
