"""Reads the photos of rolls that one device sends."""

from collections.abc import Callable
from typing import Any

from ui.commands import Stamp
from ui.control.devices.device import Device
from ui.control.play.open_game import OpenGame
from ui.control.scheduling.clock import Call
from vision.crops import Pixels
from vision.reading import Reading

MOST_PIXELS_SENT = 64_000_000  # in a photo from another device
Use = Callable[[Reading, Pixels, Stamp], object]


class PhotoRolls:
    """Has photos read in the background. `use` gets each reading, and `ended` follows any outcome."""

    def __init__(self, device: Device, game: OpenGame, use: Use, ended: Call) -> None:
        self._device, self._game, self._use, self._ended = device, game, use, ended
        self.pending = 0  # how many are being read

    def read(self, data: bytes) -> None:
        """Begins to read the roll that is due. Raises GameError if none is."""
        game, device, shown = self._game, self._device, self._game.stamp
        game.require_roll(shown)

        def done(reading: Reading, pixels: Pixels) -> None:
            self._use(reading, pixels, shown)

        def finish(ending: Call) -> None:
            self.pending -= 1
            device.attempt(ending)
            self._ended()

        limit: dict[str, Any] = {"most_pixels": MOST_PIXELS_SENT} if device.kind == "phone" else {}
        due = game.entry.expected or None
        self.pending += 1
        device.controller.recognition.read(data, game.kind, done, attempt=finish, due=due, **limit)
