"""One search of the detector on frames of play: `python -m benchmarks.detector FOLDER [MODELS]`.

FOLDER holds renders of `--mix play` that were not trained on. Each is scaled so that its dice span
27 px, as when a video is followed.
"""

import sys
from collections import defaultdict
from pathlib import Path

import numpy as np

from models.training.photos import photos_under
from vision.detect import overlap, search, side_of
from vision.read import Reader

SIDE, FOUND = 27, 0.3  # px that a die spans, and the score from which it counts as found


def _state(die: dict) -> str:
    if "blur" in die:
        return "in flight, blurred by " + ("under" if die["blur"] < 0.6 else "over") + " 0.6 sides"
    return "at rest, " + ("in full view" if die["visible"] > 0.9 else "partly hidden")


def main(folder: Path, models: Path | None = None) -> None:
    detector, hits, false = Reader(models).detector, defaultdict(list), []
    for photo in photos_under(folder):
        image = photo.pixels()
        boxes = [tuple(box) for box in photo.boxes(image.shape)]
        scale = SIDE / np.median([side_of(box) for box in boxes] or [SIDE])
        found = [one.box for one in search(detector, image, scale) if one.score > FOUND]
        false.append(sum(all(overlap(one, box) < 0.25 for box in boxes) for one in found))
        for die, box in zip(photo.label["dice"], boxes, strict=True):
            if die["visible"] > 0.5:
                hits[_state(die)].append(any(overlap(one, box) > 0.35 for one in found))
    for state, own in sorted(hits.items()):
        print(f"{state}: {np.mean(own):.1%} of {len(own)} found")
    print(f"false finds: {sum(false)} in {len(false)} frames")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
