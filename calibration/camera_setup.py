"""Which camera watches the table, which way up it is, and where in its picture dice count."""

import contextlib
import json
import os
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any

import cv2

from calibration.store import Stored
from vision.crops import Pixels
from vision.settled import WHOLE, Area
from vision.sources import without_password
from vision.webcams import by_name

FORMAT = 2  # format 1 has the same fields, but knows webcams only by index
SMALLEST_AREA = 0.08  # of the picture's width and of its height
_TURNS = (cv2.ROTATE_90_CLOCKWISE, cv2.ROTATE_180, cv2.ROTATE_90_COUNTERCLOCKWISE)


@dataclass(frozen=True)
class CameraSetup:
    area: Area = WHOLE  # left, top, right and bottom as fractions of the upright picture
    turns: int = 0  # quarter turns clockwise, made after un-mirroring
    mirrored: bool = False

    def __post_init__(self) -> None:
        left, top, right, bottom = self.area
        large = min(right - left, bottom - top) >= SMALLEST_AREA - 1e-9
        if not (large and min(self.area) >= 0 and max(self.area) <= 1 and self.turns in range(4)):
            raise ValueError(self)

    def upright(self, frame: Pixels) -> Pixels:
        frame = cv2.flip(frame, 1) if self.mirrored else frame
        return cv2.rotate(frame, _TURNS[self.turns - 1]) if self.turns else frame

    def turned(self) -> "CameraSetup":
        """Returns it a quarter turn further, with the area still on the same part of the table."""
        left, top, right, bottom = self.area
        return replace(self, area=(1 - bottom, left, 1 - top, right), turns=(self.turns + 1) % 4)

    def flipped(self) -> "CameraSetup":
        """Returns it with left and right swapped in the picture as it is shown now."""
        left, top, right, bottom = self.area
        return CameraSetup((1 - right, top, 1 - left, bottom), -self.turns % 4, not self.mirrored)


@dataclass(frozen=True)
class _Choices:
    source: str | None = "0"
    trays: dict[str, CameraSetup] = field(default_factory=dict)


def _parse(fields: dict[str, Any]) -> _Choices:
    trays = {
        source: CameraSetup(tuple(tray["area"]), int(tray["turns"]), bool(tray["mirrored"]))
        for source, tray in fields["trays"].items()
    }
    return _Choices(None if fields["source"] is None else str(fields["source"]), trays)


class Cameras:
    """Remembers the chosen camera (None for no camera), and each camera's CameraSetup.

    A webcam that is given or stored by index is kept under the name that it has at the time.
    """

    def __init__(self, folder: Path) -> None:
        self.file = Stored(folder / "camera.json", FORMAT, _parse, _Choices())
        stored = self.file.value
        renamed = {by_name(source): setup for source, setup in stored.trays.items()}
        kept = {source: setup for source, setup in stored.trays.items() if source in renamed}
        self.file.value = named = _Choices(stored.source and by_name(stored.source), renamed | kept)
        if named != stored and os.path.exists(self.file.path) and not self.file.unreadable:
            with contextlib.suppress(OSError):  # it is tried again at the next start
                self._save(named)

    @property
    def source(self) -> str | None:
        return self.file.value.source

    def setup_of(self, source: str | None) -> CameraSetup:
        setups, source = self.file.value.trays, source or ""
        keys = by_name(source), source, without_password(source)  # the last came from a backup
        return next((setups[key] for key in keys if key in setups), CameraSetup())

    def for_backup(self) -> bytes:
        """Returns the file's content without any stream's password, and so without that stream chosen."""
        source, trays = self.source, self.file.value.trays
        shared = _Choices(
            source if source and without_password(source) == source else None,
            {without_password(source): setup for source, setup in trays.items()},
        )
        return json.dumps({"format": FORMAT, **asdict(shared)}).encode()

    def choose(self, source: str | None) -> None:
        self._save(replace(self.file.value, source=source and by_name(source)))

    def set_up(self, source: str, setup: CameraSetup) -> None:
        self._save(replace(self.file.value, trays=self.file.value.trays | {by_name(source): setup}))

    def _save(self, choices: _Choices) -> None:
        self.file.save(choices, asdict(choices))
