"""What a throwaway profile does for real dice: `python -m benchmarks.teaching FOLDER...`.

The photos of each source are split by `group` (one throw, or one surface), or else one by one,
into alternate halves. Each half is read with a profile taught on the other. Nothing is kept.
Then the same is done as through a poor webcam, where there are more errors to put right.
"""

import json
import sys
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

from calibration.profiles import MOST_EXAMPLES, examples_of
from calibration.scoring import Score, game_kind, labelled_photos
from calibration.teaching import teach
from vision import images
from vision.crops import Pixels, shrink
from vision.detect import Box, overlap
from vision.read import Reader
from vision.reading import Doubt, Reading

POOR_SIDE = {"d6": 25, "d10": 34}  # px that a die spans in the poor webcam


class Throw(NamedTuple):
    group: str
    pixels: Pixels
    dice: list[tuple[Box | None, int]]  # of the game's kind; boxes are fractions of the picture

    @classmethod
    def of(cls, group: str, pixels: Pixels, labels: list[dict], kind: str) -> "Throw":
        own = [die for die in labels if die["kind"] == kind and die["value"]]
        return cls(group, pixels, [(die["box"], die["value"]) for die in own])

    @property
    def values(self) -> list[int]:
        return sorted(value for _, value in self.dice)


def _confirmed(throw: Throw, reading: Reading) -> list[tuple[Box, int]]:
    """Returns the reader's own boxes, with the values that a person would give them."""
    if all(box for box, _ in throw.dice):
        size = throw.pixels.shape[1::-1] * 2
        boxes = [*(die.box for die in reading.dice), *reading.maybe]
        labelled = [(tuple(np.multiply(box, size)), value) for box, value in throw.dice]
        return [(b, value) for b in boxes for box, value in labelled if overlap(b, box) > 0.4]
    # Without boxes, the least confident dice of the values that were read too often are the wrong ones.
    missed = Counter(throw.values) - Counter(reading.values)
    extra, confirmed = Counter(reading.values) - Counter(throw.values), []
    for die in sorted((die for die in reading.dice if die.value), key=lambda die: die.confidence):
        extra[die.value] -= 1
        if extra[die.value] < 0:
            confirmed.append((die.box, die.value))
        elif len(missed) == 1 or (missed and die.doubt == Doubt.STYLE):
            confirmed.append((die.box, missed.most_common(1)[0][0]))
    return confirmed


@dataclass
class Tally(Score):
    """A score that also counts the dice whose face is asked about."""

    asked: int = 0

    def add(self, truth: Sequence[tuple[str, int]], reading: Reading) -> bool:
        self.asked += sum(die.doubt in (Doubt.STYLE, Doubt.VALUE) for die in reading.dice)
        return super().add(truth, reading)


def compare(
    reader: Reader, kind: str, throws: Sequence[Throw], before: Tally, after: Tally
) -> None:
    """Adds each throw to the scores, as read without and with a profile."""
    reader.teacher = None
    groups = sorted({throw.group for throw in throws})
    readings = [reader.read(throw.pixels, kind) for throw in throws]
    for half in (0, 1):
        examples, tests = [], []
        for throw, reading in zip(throws, readings, strict=True):
            number = groups.index(throw.group)
            if number % 2 == half:
                before.add([(kind, value) for value in throw.values], reading)
                tests.append(throw)
            else:
                examples += examples_of(throw.pixels, kind, _confirmed(throw, reading), number)
        reader.teacher = teach(reader, examples[:MOST_EXAMPLES])
        for throw in tests:
            after.add([(kind, value) for value in throw.values], reader.read(throw.pixels, kind))
    reader.teacher = None


def report(name: str, before: Tally, after: Tally) -> None:
    wrong = [score.dice - score.dice_right for score in (before, after)]
    print(
        f"{name}: dice wrong {wrong[0]} -> {wrong[1]} of {before.dice},"
        f" faces asked about {before.asked} -> {after.asked},"
        f" photos sure {before.sure} -> {after.sure} of {before.photos},"
        f" silent errors {before.silent_errors} -> {after.silent_errors}",
        flush=True,
    )


def _poorly(reader: Reader, throw: Throw, kind: str, rng: np.random.Generator) -> Throw:
    """Returns the throw made small, soft, dim and noisy."""
    sides = [die.side for die in reader.read(throw.pixels, kind).dice] or [POOR_SIDE[kind]]
    scale = min(1, POOR_SIDE[kind] / np.median(sides))
    small = shrink(throw.pixels, *(round(n * scale) for n in throw.pixels.shape[1::-1]))
    dim = cv2.GaussianBlur(small, (0, 0), 0.7) * 0.45 + rng.normal(0, 3, small.shape)
    return throw._replace(
        pixels=images.load(images.jpeg(dim.clip(0, 255).astype(np.uint8), 60)).pixels
    )


def sources(folder: Path, kind: str) -> dict[str, list[Throw]]:
    found = {}
    for file in sorted(folder.rglob("labels.jsonl")):
        found[file.parent.name] = [
            Throw.of(
                label.get("group") or label["image"],
                images.load(file.parent / label["image"]).pixels,
                label["dice"],
                kind,
            )
            for label in map(json.loads, file.read_text().splitlines())
        ]
    return found


def main(folders: Sequence[Path]) -> None:
    reader, rng = Reader(), np.random.default_rng(0)
    for folder in folders:
        kind = game_kind(labelled_photos(folder)) or "d6"
        as_taken = sources(folder, kind)
        poor = {
            name: [_poorly(reader, t, kind, rng) for t in own] for name, own in as_taken.items()
        }
        for camera, tables in (("as taken", as_taken), ("poor webcam", poor)):
            before, after, worse = Tally(), Tally(), []
            for name, throws in tables.items():
                gain = (before.dice - before.dice_right) - (after.dice - after.dice_right)
                compare(reader, kind, throws, before, after)
                if (before.dice - before.dice_right) - (after.dice - after.dice_right) < gain:
                    worse.append(name)
            report(f"{folder.name}, {camera}; worse for {worse or 'none'}", before, after)


if __name__ == "__main__":
    main([Path(argument) for argument in sys.argv[1:]])
