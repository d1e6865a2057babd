"""Stated confidence against how often a die is right: `python -m benchmarks.confidence FOLDER...`.

Use photos that were not trained on. Renders also show how often a die that should be asked about
is. It fits the vote by which the two networks decide whether a candidate is a die, for
`vision.read.PRESENCE`.
"""

import sys
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from scipy.optimize import minimize

from calibration.scoring import CUBES
from models.training.photos import photos_under
from vision.detect import Box, overlap
from vision.judge import judge
from vision.read import Reader

BANDS = ((0, 0.6), (0.6, 0.9), (0.9, 0.98), (0.98, 1))


def _label_at(box: Box, boxes: np.ndarray, labels: list[dict]) -> dict | None:
    fits = [overlap(box, tuple(other)) for other in boxes]
    return labels[int(np.argmax(fits))] if max(fits, default=0) > 0.35 else None


def _flaw(label: dict) -> str | None:
    flaws = {
        "cocked": label.get("cocked"),
        "half hidden or cut off": label.get("visible", 1) < 0.6,
        "with no number on top": label.get("symbol"),
    }
    return next((name for name, holds in flaws.items() if holds), None)


def main(folders: Sequence[Path]) -> None:
    reader, dice, votes, flawed = Reader(), [], [], defaultdict(list)
    for photo in (photo for folder in folders for photo in photos_under(folder)):
        image, labels = photo.pixels(), photo.label["dice"]
        boxes, sightings = photo.boxes(image.shape), reader.look(image)
        votes += [(*s.votes, 1, _label_at(s.box, boxes, labels) is not None) for s in sightings]
        for die in judge(sightings, image.shape[1::-1], None).dice:
            label = _label_at(die.box, boxes, labels) or {"kind": None, "value": 0}
            if die.value and (flaw := _flaw(label)):
                flawed[flaw].append(die.sure)
            elif die.value and label["value"] is not None:
                kind = CUBES.get(label["kind"], label["kind"])
                right = (kind, label["value"]) == (die.kind, die.value)
                dice.append((die.confidence, right, die.sure))
    stated, right, sure = np.array(dice).T
    for low, high in BANDS:
        band = (stated > low) & (stated <= high)
        means = f"stated {stated[band].mean():.3f}, right {right[band].mean():.3f}"
        print(f"{low} to {high}: {means} of {band.sum()}")
    wrong = (sure * (1 - right)).sum()
    print(f"marked sure: {sure.sum():.0f} of {len(sure)}, of which wrong: {wrong:.0f}")
    for flaw, verdicts in flawed.items():
        print(f"{flaw}: {sum(verdicts)} of {len(verdicts)} marked sure")
    inputs, signs = np.array(votes)[:, :3], np.array(votes)[:, 3] * 2 - 1
    fit = minimize(lambda w: np.logaddexp(0, -signs * (inputs @ w)).sum(), np.zeros(3))
    print(f"the best PRESENCE for these {len(signs)} candidates: {fit.x.round(2)}")


if __name__ == "__main__":
    main([Path(argument) for argument in sys.argv[1:]])
