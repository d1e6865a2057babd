"""A camera whose frames are sent from elsewhere, such as a phone's."""

import queue
import time
from collections.abc import Iterator
from contextlib import suppress

from calibration.camera_setup import CameraSetup
from companion.core.errors import Illegal
from companion.core.messages import msg
from ui.control.controller import Controller
from ui.control.play.open_game import OpenGame
from ui.control.scheduling.clock import Timer
from vision.camera import Feed, Frame
from vision.crops import Pixels

SILENCE = 3.0  # seconds without a frame, after which the sender has stopped


class RemoteCamera:
    """Takes frames from one sender at a time. While they come, the game believes them first."""

    def __init__(self, controller: Controller) -> None:
        self._clock, self.camera = controller.clock, controller.new_camera()
        self._frames = queue.Queue[Frame | None]()
        self._sender, self._stream = "", ""
        self._game: OpenGame | None = None
        self._silence: Timer | None = None

    def send(
        self, game: OpenGame, sender: str, stream: str, setup: CameraSetup, pixels: Pixels
    ) -> None:
        """Takes in a frame. A new `stream` has started afresh, so what lies in view is no throw."""
        if self._game and sender != self._sender:
            raise Illegal(msg("Another phone is the camera."))
        if (game, stream) != (self._game, self._stream):
            self.stop()
            self._game, self._sender, self._stream = game, sender, stream
            frames = self._frames = queue.Queue()
            game.sources.attach(self.camera, game.kind)
            self.camera.open(Feed("phone://", lambda _: _arriving(frames)))
        if setup != self.camera.setup:
            self.camera.set_up(setup)
        if self._silence:
            self._silence.cancel()
        self._silence = self._clock.call_later(SILENCE, self.stop)
        self._frames.put(Frame(pixels, time.monotonic()))

    def stop(self) -> None:
        if self._game and self._silence:
            self._silence.cancel()
            self._game.sources.detach(self.camera)
            self.camera.close()
            self._frames.put(None)
            self._game = None


def _arriving(frames: "queue.Queue[Frame | None]") -> Iterator[Frame]:
    with suppress(queue.Empty):
        while frame := frames.get(timeout=2 * SILENCE):
            yield frame
