"""Measures the action card on rendered tables: `python -m benchmarks.card [finding|dice|cost]`."""

import sys
import time
from collections import Counter
from collections.abc import Iterator

import cv2
import numpy as np

from calibration.card import layout
from calibration.card.finder import Card, find_card
from calibration.card.layout import Paper
from calibration.card.locator import CardLocator
from tests.calibration.card_scenes import BLACK, WHITE, CardScene, error_mm, middle_of
from vision.read import Reader

TRIES = 20
RIGHT_MM = 4.0  # a quarter of a die


def scenes(count: int, size: tuple[int, int], width: float, tilt: float) -> Iterator[CardScene]:
    """Yields cards at any turn, on both papers and in both languages."""
    for seed in range(count):
        paper, language = list(Paper)[seed % 2], ("en", "zh_TW")[seed // 2 % 2]
        yield CardScene(seed, size, width, tilt, seed * 137.5, paper=paper, language=language)


def _outcome(found: Card | None, scene: CardScene) -> str:
    if found is None:
        return "missed"
    return "right" if error_mm(found, scene.card) < RIGHT_MM else "misplaced"


def finding() -> None:
    """Prints how often the card is found in a blurred and compressed picture 640 px wide."""
    for width in (110, 130, 160, 240):
        for tilt in (0, 30, 45, 60):
            whole, covered = Counter[str](), Counter[str]()
            for scene in scenes(TRIES, (640, 480), width, tilt):
                frame = scene.picture(blur=0.8, quality=50)
                whole[_outcome(find_card(frame), scene)] += 1
                hidden = scene.rng.permutation(6)[: scene.rng.integers(1, 4)]
                covered[_outcome(find_card(scene.covered(frame, hidden)), scene)] += 1
            print(f"{width} px at {tilt}°: {dict(whole)}; 1 to 3 markers covered: {dict(covered)}")


def dice() -> None:
    """Prints how dice on the boxes are read, and how often the print is taken for a die."""
    reader = Reader()
    for width in (480, 640):
        counts = Counter[str]()
        for tilt in (0, 25, 45):
            for scene in scenes(TRIES, (1280, 720), width, tilt):
                counts += _read_dice(reader, scene)
        print(f"{width} px of 1280: {dict(sorted(counts.items()))}")


def _read_dice(reader: Reader, scene: CardScene) -> Counter[str]:
    boxes = [layout.BOXES[at] for at in scene.rng.permutation(12)[:4]]
    values = scene.rng.integers(1, 7, 4).tolist()
    pieces = [
        scene.die(value, middle_of(box) + scene.rng.uniform(-0.04, 0.04, 2), material)
        for box, value, material in zip(boxes, values, (WHITE, BLACK) * 2, strict=True)
    ]
    frame = scene.picture(pieces)
    card = find_card(frame)
    counts, seen = Counter[str](), list(reader.read(frame, "d6").dice)
    for box, value, piece in zip(boxes, values, pieces, strict=True):
        middle = scene.camera.project(piece.position)
        die = next((d for d in seen if np.hypot(*(middle - d.centre)) < d.side / 2), None)
        if die is None:
            counts["missed"] += 1
            continue
        seen.remove(die)
        counts["unsure" if not die.sure else "right" if die.value == value else "wrong"] += 1
        counts["wrong zone"] += card.zone_of(die) != box.zone
    counts["print taken for a die"] += sum(bool(card.zone_of(die)) for die in seen)
    return counts


def cost() -> None:
    """Prints the processor time of one search, and of following a still 720p picture."""
    scene = CardScene(seed=1, tilt=30, turn=10)
    for name, present in (("with the card", True), ("without it", False)):
        frames, locator = [scene.picture(card=present) for _ in range(7)], CardLocator()
        began = time.process_time()
        for frame in frames:
            find_card(frame)
        searched = time.process_time()
        for at in range(30 * 60):
            locator.follow(frames[at % 7], at / 30, moving=False, holds_dice=False)
        share = (time.process_time() - searched) / 60
        print(
            f"{name}: a search {(searched - began) / 7 * 1000:.0f} ms; still {share:.2%} of a core"
        )


if __name__ == "__main__":
    cv2.setNumThreads(1)
    for measure in (finding, dice, cost):
        if measure.__name__ in sys.argv[1:] or not sys.argv[1:]:
            measure()
