"""Labelled folders as training sees them: boxes in pixels, and a held-out part of the real ones."""

import json
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

TOP_FACE_ONLY = {"matteop65": (1.38, 0.12), "mac785": (1.1, 0.0)}  # how to grow and lower a box
LOOSE_BOXES = {"banachowicz", "matteop65", "mac785", "trays"}
HELD_OUT_GROUPS = {"map", "speckled-counter"}


@dataclass
class Photo:
    path: Path
    label: dict[str, Any]

    @property
    def source(self) -> str:
        return self.path.parent.name

    @property
    def rendered(self) -> bool:
        return bool(self.label["labelled_by"] == "renderer")

    @property
    def held_out(self) -> bool:
        """Says whether a photo is kept from training: whole surfaces where known, or else one in ten."""
        if self.source == "banachowicz":
            return self.label.get("group") in HELD_OUT_GROUPS
        key = self.label.get("group") or self.path.name
        return not self.rendered and zlib.crc32(key.encode()) % 10 == 0

    def pixels(self) -> NDArray[Any]:
        image = cv2.imread(str(self.path), cv2.IMREAD_COLOR_RGB)
        if image is None:
            raise SystemExit(f"Cannot read {self.path}.")
        return image

    def boxes(self, shape: tuple[int, ...]) -> NDArray[Any]:
        """Returns the left, top, right and bottom of each whole die."""
        boxes = np.array([die["box"] for die in self.label["dice"]], float).reshape(-1, 4)
        boxes *= (shape[1], shape[0], shape[1], shape[0])
        grow, lower = TOP_FACE_ONLY.get(self.source, (1.0, 0.0))
        size = boxes[:, 2:] - boxes[:, :2]
        middle = (boxes[:, :2] + boxes[:, 2:]) / 2 + size * (0, lower)
        return np.c_[middle - size * grow / 2, middle + size * grow / 2]


def photos_under(root: Path) -> Iterator[Photo]:
    """Returns every photo whose dice all have boxes."""
    for labels in sorted(root.rglob("labels.jsonl")):
        for line in labels.read_text().splitlines():
            label = json.loads(line)
            if all(die["box"] for die in label["dice"]):
                yield Photo(labels.parent / label["image"], label)


def background_patches(root: Path, rng: Generator) -> list[NDArray[Any]]:
    """Squares of the training photos that hold no die."""
    patches = []
    for photo in photos_under(root):
        busy = photo.source in ("banachowicz", "trays")
        if photo.held_out or not (busy or rng.random() < 0.2):
            continue
        image, found = photo.pixels(), 0
        boxes = photo.boxes(image.shape)
        for _ in range(40):
            side = int(min(image.shape[:2]) * rng.uniform(0.3, 0.7))
            y, x = (int(rng.integers(n - side)) for n in image.shape[:2])
            touched = (boxes[:, :2] < (x + side + 8, y + side + 8)) & (
                boxes[:, 2:] > (x - 8, y - 8)
            )
            patch = image[y : y + side, x : x + side]
            if found < 2 and not touched.all(axis=1).any() and patch.std() > 3:
                mirrored = np.pad(patch, ((0, side), (0, side), (0, 0)), "symmetric")
                patches.append(mirrored if side < 260 else patch.copy())
                found += 1
    return patches


def picture_patches(folder: Path, rng: Generator, each: int = 25) -> list[NDArray[Any]]:
    """Squares of pictures that hold no dice at all."""
    patches = []
    for path in sorted(folder.iterdir()):
        image = Photo(path, {}).pixels()
        for _ in range(each):
            side = int(min(image.shape[:2]) * rng.uniform(0.5, 0.99))
            y, x = (int(rng.integers(n - side)) for n in image.shape[:2])
            patches.append(image[y : y + side, x : x + side])
    return patches
