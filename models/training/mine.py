"""Collects what the detector mistakes for dice, for the reader to learn to refuse.

`python -m models.training.mine FOLDER OUT`, where OUT is `mined-NAME.pickle` in the renders' folder.
"""

import pickle
import sys
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from models.training.patches import UNKNOWN, Patch, is_no_die, patch_jpeg
from models.training.photos import Photo, photos_under
from vision import runtime
from vision.detect import search

LEAST_SCORE = 0.15


def _mistakes(detector: runtime.Network, photo: Photo) -> Iterator[Patch]:
    image = photo.pixels()
    dice = photo.boxes(image.shape)
    found = search(detector, image, (352 if photo.rendered else 640) / max(image.shape))
    boxes = [np.array(candidate.box) for candidate in found if candidate.score > LEAST_SCORE]
    for box in [box for box in boxes if is_no_die(box, dice)][:8]:
        yield Patch(patch_jpeg(image, box), 0, UNKNOWN, UNKNOWN, overhead=True, source="mined")


def main(folder: str, out: str) -> None:
    detector = runtime.load(runtime.model_bytes("detector.onnx"))
    photos = (photo for photo in photos_under(Path(folder)) if not photo.held_out)
    mined = [patch for photo in photos for patch in _mistakes(detector, photo)]
    Path(out).write_bytes(pickle.dumps(mined))
    print(len(mined), "mistakes")


if __name__ == "__main__":
    main(*sys.argv[1:])
