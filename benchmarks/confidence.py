"""Stated confidence against how often a die is right: `python -m benchmarks.confidence FOLDER`.

Use photos that were not trained on. It also fits the vote by which the two networks decide whether
a candidate is a die, for `vision.read.PRESENCE`.
"""

import sys
from pathlib import Path

import numpy as np
from scipy.optimize import minimize

from models.training.photos import photos_under
from vision.detect import overlap
from vision.read import Reader


def main(folder: Path) -> None:
    reader, dice, votes = Reader(), [], []
    for photo in photos_under(folder):
        image, labels = photo.pixels(), photo.label["dice"]
        boxes = [tuple(box) for box in photo.boxes(image.shape)]

        def labelled(
            box: tuple[float, ...], boxes: list = boxes, labels: list = labels
        ) -> dict | None:
            fits = [overlap(box, other) for other in boxes]
            return labels[int(np.argmax(fits))] if max(fits, default=0) > 0.35 else None

        votes += [(*s.votes, 1, labelled(s.box) is not None) for s in reader.look(image)]
        for die in reader.read(image).dice:
            label = labelled(die.box) or {"kind": None, "value": 0}
            if die.value and label["value"] is not None:
                dice.append(
                    (
                        die.confidence,
                        (label["kind"], label["value"]) == (die.kind, die.value),
                        die.sure,
                    )
                )
    stated, right, sure = np.array(dice).T
    for low, high in ((0, 0.6), (0.6, 0.9), (0.9, 0.98), (0.98, 1)):
        band = (stated > low) & (stated <= high)
        means = f"stated {stated[band].mean():.3f}, right {right[band].mean():.3f}"
        print(f"{low} to {high}: {means} of {band.sum()}")
    print(
        f"marked sure: {sure.sum():.0f} of {len(sure)}, of which wrong: {(sure * (1 - right)).sum():.0f}"
    )
    inputs, signs = np.array(votes)[:, :3], np.array(votes)[:, 3] * 2 - 1
    fit = minimize(lambda w: np.logaddexp(0, -signs * (inputs @ w)).sum(), np.zeros(3))
    print(f"the best PRESENCE for these {len(signs)} candidates: {fit.x.round(2)}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
