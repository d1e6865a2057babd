"""Folders of videos with a `labels.jsonl`: watches them, and freezes parts of films into them."""

import json
import subprocess
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from benchmarks.following.takes import Frames
from calibration.camera_setup import CameraSetup
from calibration.watcher import RollWatcher
from models.training.films.film import Film
from vision import camera
from vision.crops import shrink
from vision.read import Reader
from vision.settled import WHOLE, SettledDice
from vision.tracking.thresholds import Thresholds

LONGEST = 1280  # px along a video's longer side, as a webcam or a phone's page would send it


@dataclass(frozen=True)
class Clip:
    path: Path
    label: dict[str, Any]

    @property
    def rolls(self) -> list[list[int]]:
        """Returns the values of each true roll."""
        return self.label["rolls"] if "rolls" in self.label else [self.label["values"]]

    def frames(self) -> Frames:
        for frame in camera.frames(str(self.path)):
            height, width = frame.pixels.shape[:2]
            scale = min(1, LONGEST / max(width, height))
            yield shrink(frame.pixels, round(width * scale), round(height * scale)), frame.time

    def watch(
        self, reader: Reader, frames: Frames | None = None, limits: Thresholds | None = None
    ) -> list[SettledDice]:
        """Returns all that the tracker reports of it, or of another take of it."""
        setup = CameraSetup(tuple(self.label.get("area") or WHOLE))
        watcher = RollWatcher(reader, self.label.get("dice", "d6"), setup, limits)
        watcher.expected = tuple(self.label.get("expected", ()))
        reports = [watcher.feed(*shot) for shot in frames or self.frames()]
        return [*filter(None, reports), *watcher.finish()]


def clips_in(folder: Path) -> Iterator[Clip]:
    for label in map(json.loads, (folder / "labels.jsonl").read_text("utf-8").splitlines()):
        yield Clip(folder / label["video"], label)


def rolls(reports: Iterable[SettledDice]) -> list[list[int]]:
    """Returns the rolls that `watch` would print."""
    return [report.thrown.values for report in reports if report.thrown.values]


def changes(reports: Iterable[SettledDice]) -> list[list[str]]:
    """Returns what each report says has changed, as in `["moved 3", "taken 5"]`."""
    said = (
        [f"{one.change} {one.die.value}" for one in report.dice if one.change]
        + [f"taken {one.die.value}" for one in report.taken]
        for report in reports
    )
    return [sorted(words) for words in said if words]


def freeze(film: Film, start: float, end: float, path: Path, **more: Any) -> None:
    """Writes part of a film as a small video, and adds it to the labels beside it. Needs ffmpeg."""
    (width, height), rate = film.scene.size, film.scene.rate
    raw = ["-f", "rawvideo", "-pix_fmt", "rgb24", "-s", f"{width}x{height}", "-r", str(rate)]
    small = ["-crf", "24", "-preset", "veryfast", "-pix_fmt", "yuv420p"]
    pixels = b"".join(frame.tobytes() for frame, _ in film.frames(start, end))
    command = ["ffmpeg", "-v", "error", "-y", *raw, "-i", "-", *small, str(path)]
    subprocess.run(command, input=pixels, check=True)
    true = [list(roll.values) for roll in film.rolls if start < roll.time < end]
    label = {"video": path.name, "dice": film.scene.kind, "rolls": true}
    label |= {"area": film.area} if film.area else {}
    with path.with_name("labels.jsonl").open("a", encoding="utf-8") as labels:
        print(json.dumps(label | more), file=labels)
