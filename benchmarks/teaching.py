"""What a throwaway profile does for real dice: `python -m benchmarks.teaching FOLDER...`.

Each folder's photos are split by `group` (one throw, or one surface), or else one by one, into
alternate halves. Each half is read with a profile taught on the other. Nothing is kept.
"""

import json
import sys
from pathlib import Path
from typing import Any

from calibration.profiles import MOST_EXAMPLES, Example, examples_of
from calibration.scoring import Score, game_kind, labelled_photos
from calibration.teaching import teach
from vision import images
from vision.read import Reader


def _examples(folder: Path, labels: list[Any], kind: str) -> list[Example]:
    examples, throws = [], {}
    for label in labels:
        pixels = images.load(folder / label["image"]).pixels
        size = pixels.shape[1::-1] * 2
        own = [d for d in label["dice"] if d["kind"] == kind and d["box"] and d["value"]]
        dice = [
            (tuple(a * b for a, b in zip(d["box"], size, strict=True)), d["value"]) for d in own
        ]
        throw = throws.setdefault(label.get("group") or label["image"], len(throws))
        examples += examples_of(pixels, kind, dice, throw)
    return examples[:MOST_EXAMPLES]


def measure(folder: Path) -> None:
    photos = labelled_photos(folder)
    labels = [json.loads(line) for line in (folder / "labels.jsonl").read_text().splitlines()]
    kind, reader = game_kind(photos) or "d6", Reader()
    keys = [label.get("group") or label["image"] for label in labels]
    halves = [sorted(set(keys)).index(key) % 2 for key in keys]
    before, after = Score(), Score()
    for half in (0, 1):
        teacher = teach(
            reader,
            _examples(folder, [x for x, h in zip(labels, halves, strict=True) if h != half], kind),
        )
        for photo in (p for p, h in zip(photos, halves, strict=True) if h == half):
            for score, reader.teacher in ((before, None), (after, teacher)):
                score.add(photo.values(kind), reader.read(images.load(photo.path).pixels, kind))
    for name, score in (("before", before), ("after", after)):
        wrong = f"{score.dice - score.dice_right} of {score.dice} dice wrong"
        print(f"{folder.name}, {name}: {wrong}, {score.sure} of {score.photos} photos sure")


if __name__ == "__main__":
    for argument in sys.argv[1:]:
        measure(Path(argument))
