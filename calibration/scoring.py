"""Scores the reader on folders of labelled photos."""

import json
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import cv2
import numpy as np

from vision.annotate import annotate
from vision.crops import Pixels
from vision.reading import FACES, Reading, kinds_read

TILE, CAPTION, COLUMNS, MOST_TILES = 480, 44, 4, 60
CUBES = {"d6n": "d6"}  # a cube with numerals is a d6


class LabelError(Exception):
    def __init__(self, file: Path, line: int) -> None:
        super().__init__(file, line)
        self.file, self.line = file, line


@dataclass(frozen=True)
class Labelled:
    path: Path
    dice: tuple[tuple[str, int | None], ...]

    def faces(self, game: str | None) -> list[tuple[str, int]]:
        """Returns the kind and value of each die that is read for a game's kind."""
        dice = [(CUBES.get(kind, kind), value) for kind, value in self.dice]
        return [
            (kind, value % 100 if kind == "d100" else value)  # its 00 is also labelled as 100
            for kind, value in dice
            if kind in kinds_read(game) and value is not None and (value or 0 in FACES[kind])
        ]

    def values(self, game: str | None) -> list[int]:
        return sorted(value for _, value in self.faces(game))


def labelled_photos(folder: Path) -> list[Labelled]:
    """Returns the photos of every `labels.jsonl` in or under the folder, passing over videos."""
    photos = []
    for file in sorted(folder.rglob("labels.jsonl")):
        for number, line in enumerate(file.read_bytes().splitlines(), 1):
            try:
                label: Any = json.loads(line) if line.strip() else {"video": None}
                if "video" not in label:
                    dice = tuple(
                        (str(d["kind"]), d["value"] and int(d["value"])) for d in label["dice"]
                    )
                    photos.append(Labelled(file.parent / label["image"], dice))
            except (ValueError, KeyError, TypeError, RecursionError):
                raise LabelError(file, number) from None
    return photos


def game_kind(photos: Sequence[Labelled]) -> str | None:
    """Returns the commoner of d6 and d10, or None. Dice labelled `d6n` do not count towards it."""
    kinds = Counter(kind for photo in photos for kind, _ in photo.dice if kind in kinds_read(None))
    return max(kinds, key=lambda kind: kinds[kind], default=None)


@dataclass
class Score:
    photos: int = 0
    photos_right: int = 0
    sure: int = 0
    silent_errors: int = 0
    empty: int = 0
    dice: int = 0  # for each photo, the larger of the labelled and the read count
    dice_right: int = 0

    def add(self, truth: Sequence[tuple[str, int]], reading: Reading) -> bool:
        """Counts one photo whose dice have these kinds and values, and says whether it was right."""
        read = Counter((die.kind, die.value) for die in reading.dice if die.value is not None)
        right = read == Counter(truth)
        self.photos += 1
        self.photos_right += right
        self.sure += reading.sure
        self.silent_errors += reading.sure and not right
        self.empty += not reading.values
        self.dice += max(len(truth), len(reading.values))
        self.dice_right += (read & Counter(truth)).total()
        return right


def failure_tile(image: Pixels, reading: Reading, name: str, truth: list[int]) -> Pixels:
    tile = np.zeros((TILE + CAPTION, TILE, 3), np.uint8)
    picture = annotate(image, reading, TILE)
    tile[CAPTION : CAPTION + picture.shape[0], : picture.shape[1]] = picture
    missed, extra = (
        Counter(truth) - Counter(reading.values),
        Counter(reading.values) - Counter(truth),
    )
    verdict = f"missed {sorted(missed.elements())}, extra {sorted(extra.elements())}"
    captions: list[tuple[str, Any]] = [
        (name[-52:].encode("ascii", "replace").decode(), (200, 200, 200)),
        (f"SILENT: {verdict}", (255, 80, 80)) if reading.sure else (verdict, (255, 255, 255)),
    ]
    for row, (text, colour) in enumerate(captions):
        cv2.putText(tile, text, (4, 16 + 20 * row), 0, 0.5, colour, 1, cv2.LINE_AA)
    return tile


def contact_sheet(tiles: Sequence[Pixels]) -> Pixels:
    columns = min(COLUMNS, len(tiles))
    padded = [*tiles, *[np.zeros_like(tiles[0])] * (-len(tiles) % columns)]
    return np.vstack(
        [np.hstack(padded[at : at + columns]) for at in range(0, len(padded), columns)]
    )
