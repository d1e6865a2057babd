"""Cuts labelled folders into the reader's samples, kept as JPEG so that they all fit in memory."""

import pickle
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import cv2
import numpy as np
from numpy.random import Generator

from models.training.networks import KINDS, VALUES
from models.training.photos import Photo, photos_under
from vision.crops import Pixels, cut

SIDE, FINE_SIDE = 104, 136  # px of a patch: of a cube or no die, and of the other shapes
REACH = 1.7  # a patch's side, in multiples of the die's
UNKNOWN = -100  # what PyTorch's losses skip
MOST_FACES = 6
CUBES = ("d6", "d6n", "doubling")
SHARP = 0.12  # the blur, in sides, below which nothing may show that a die is in the air


class Patch(NamedTuple):
    jpeg: bytes
    kind: int
    value: int
    plain: int  # 1 flat and in plain view; 0 cocked, hidden or cut off; or UNKNOWN
    faces: tuple[tuple[float, ...], ...] = ()  # x, y, value and the two of tilt; the top one first
    overhead: bool = False
    source: str = "rendered"
    heads: tuple[tuple[float, ...], ...] = ()  # where each face's numeral points: see Stage._label

    def pixels(self) -> Pixels:
        image = cv2.imdecode(np.frombuffer(self.jpeg, np.uint8), cv2.IMREAD_COLOR_RGB)
        assert image is not None
        return image


def value_index(kind: str, value: int | None) -> int:
    """Returns the place in VALUES. A value of 0 stands for a mark that is no number."""
    if value is None:
        return UNKNOWN
    if kind == "d100" and value % 100 == 0:
        return VALUES.index("numeral 00")
    if value == 0:
        return VALUES.index("foreign")
    mark = f"{'pips' if kind == 'd6' else 'numeral'} {value}"
    return VALUES.index(mark if mark in VALUES else "larger")


def patch_jpeg(image: Pixels, box: Pixels, side: int = SIDE) -> bytes:
    patch = cut(image, box.tolist(), side, REACH)[..., ::-1]
    options = [cv2.IMWRITE_JPEG_QUALITY, 93]
    return cv2.imencode(".jpg", patch, options)[1].tobytes()


def _dice(photo: Photo, image: Pixels, boxes: Pixels) -> Iterator[Patch]:
    for die, box in zip(photo.label["dice"], boxes, strict=True):
        kind, visible, side = die["kind"], die.get("visible", 1), (box[2:] - box[:2]).max()
        if visible < 0.3 or (photo.rendered and side < (18 if kind == "d6" else 28)):
            continue
        value = value_index(kind, 0 if die.get("symbol") else die["value"])
        plain = 1 if visible > 0.8 else 0 if visible < 0.62 else UNKNOWN
        in_view = plain != 0 and not die.get("steep") and die.get("blur", 0) < SHARP
        if die.get("cocked"):
            plain = 0
        if plain == 0 or die.get("steep"):
            value = UNKNOWN
        if die.get("blur", SHARP) < SHARP:
            plain = UNKNOWN
        pixels = SIDE if kind in CUBES else FINE_SIDE
        faces: list[Any] = []
        shown = zip(die.get("faces", []), die.get("tilts", []), strict=True)
        for (x, y, number), tilt in list(shown)[: MOST_FACES * in_view]:
            spot = (np.array([x, y]) * image.shape[1::-1] - (box[:2] + box[2:]) / 2) / side / REACH
            faces.append((*((spot + 0.5) * pixels).tolist(), value_index(kind, number), *tilt))
        overhead = photo.label.get("view") == "top" and kind != "d4"  # those are seen aslant
        source = "rendered" if photo.rendered else photo.source
        jpeg = patch_jpeg(image, box, pixels)
        heads = tuple(map(tuple, die.get("heads", [])[: len(faces)]))
        yield Patch(jpeg, KINDS.index(kind), value, plain, tuple(faces), overhead, source, heads)


def is_no_die(box: Pixels, dice: Pixels) -> bool:
    """Returns whether a box is clear of dice, between dice, or a small part of one."""
    side, sides = (box[2:] - box[:2]).max(), (dice[:, 2:] - dice[:, :2]).max(axis=1)
    away = np.abs((dice[:, :2] + dice[:, 2:] - box[:2] - box[2:]) / 2).max(axis=1)
    return bool(((away > 0.48 * np.maximum(side, sides)) | (side < 0.45 * sides)).all())


def _not_dice(rng: Generator, photo: Photo, image: Pixels, dice: Pixels) -> Iterator[Patch]:
    size = np.array(image.shape[1::-1])
    squares = []
    for box in np.array(photo.label.get("clutter", [])).reshape(-1, 4) * np.tile(size, 2):
        extent, middle = box[2:] - box[:2], (box[:2] + box[2:]) / 2
        half = (extent == extent.max()) * extent / 4 * rng.choice([-1, 1])  # of a domino
        squares += [(middle, extent.max()), (middle + half, extent.min())][: 1 + (half.max() != 0)]
    for _ in range(rng.integers(2) if photo.rendered else 3):
        if len(dice) and rng.random() < 0.5:
            die = dice[rng.integers(len(dice))]
            side, part = (die[2:] - die[:2]).max(), rng.random() < 0.4
            middle = (die[:2] + die[2:]) / 2 + rng.normal(0, side * (0.2 if part else 0.6), 2)
            squares.append(
                (middle, side * (rng.uniform(0.2, 0.42) if part else rng.uniform(0.7, 1.3)))
            )
        else:
            squares.append((rng.random(2) * size, np.exp(rng.uniform(3, 5))))
    for middle, side in squares:
        box = np.r_[middle - side / 2, middle + side / 2]
        if side > 12 and (middle > 0).all() and (middle < size).all() and is_no_die(box, dice):
            source = "rendered" if photo.rendered else "background"
            yield Patch(patch_jpeg(image, box), 0, UNKNOWN, UNKNOWN, overhead=True, source=source)


def patches_of(folder: Path) -> list[Patch]:
    rng, patches = np.random.default_rng(0), list[Patch]()
    for photo in photos_under(folder):
        if not photo.held_out:
            image = photo.pixels()
            boxes = photo.boxes(image.shape)
            patches += [*_dice(photo, image, boxes), *_not_dice(rng, photo, image, boxes)]
    return patches


def rendered_patches(root: Path) -> list[Patch]:
    """Returns the patches of every folder of renders, each cut once and then kept beside its pictures."""
    patches = []
    for labels in sorted(root.rglob("labels.jsonl")):
        kept = labels.with_name("patches.pickle")
        if not kept.exists() or kept.stat().st_mtime < labels.stat().st_mtime:
            kept.write_bytes(pickle.dumps(patches_of(labels.parent)))
        patches += pickle.loads(kept.read_bytes())
    return patches
