"""Keeps corrected photos as a labelled folder, which `evaluate` and training both take."""

import json
import time
from collections.abc import Iterable
from pathlib import Path

from calibration.store import write_whole
from vision import images
from vision.crops import Pixels
from vision.detect import Box


def keep(folder: Path, picture: Pixels, dice: Iterable[tuple[str, Box | None, int]]) -> None:
    """Adds a photo and its label to the folder, or raises OSError. A die is a kind, any box and a value."""
    name, size = f"{time.time_ns()}.jpg", picture.shape[1::-1] * 2
    labels = [
        {
            "kind": kind,
            "value": value,
            "box": box and [round(a / b, 4) for a, b in zip(box, size, strict=True)],
        }
        for kind, box, value in dice
    ]
    write_whole(folder / name, images.jpeg(picture, 95), private=True)
    with (folder / "labels.jsonl").open("a") as file:
        print(json.dumps({"image": name, "labelled_by": "player", "dice": labels}), file=file)
