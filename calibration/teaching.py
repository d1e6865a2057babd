"""Adapts the reader to a profile's dice, with NumPy alone.

Each confirmed die is shown to the network at several turns. Kernel logistic regression on those
views' features learns a correction to the network's own answer, so a face that it already reads
well changes nothing. How long to fit is settled on throws left out: if no fit helps, none is used.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from calibration.profiles import PATCH, REACH, Example
from vision import images
from vision.crops import CROP, MARGIN
from vision.detect import Found
from vision.judge import Sighting
from vision.read import Reader, Teacher
from vision.reading import SIDES

TURNS = (0, 12, -12, 60, 120, 180, 240, 300)
STEPS = (0, 3, 10, 30, 100)  # the lengths of fit that are compared
FOCUS = 8.0  # how quickly a correction fades as features differ
FOLDS = 4

Floats = NDArray[Any]


def _unit(features: Floats) -> Floats:
    return np.asarray(features / (np.linalg.norm(features, axis=-1, keepdims=True) + 1e-9))


def _views(reader: Reader, example: Example) -> list[Sighting]:
    patch, crops = images.load(example.jpeg).pixels, []
    for turn in TURNS:
        matrix: Floats = cv2.getRotationMatrix2D(
            ((PATCH - 1) / 2,) * 2, turn, CROP / MARGIN / (PATCH / REACH)
        )
        matrix[:, 2] += (CROP - PATCH) / 2
        crops.append(cv2.warpAffine(patch, matrix, (CROP, CROP), borderValue=(128, 128, 128)))
    return reader.inspect(crops, [Found((0, 0, CROP, CROP), 0.5)] * len(crops))


def _kernel(a: Floats, b: Floats) -> Floats:
    return np.exp(np.float32(FOCUS) * (a @ b.T - 1))


def _revised(odds: Floats, correction: Floats) -> Floats:
    weighted = odds * np.exp(correction - correction.max(axis=-1, keepdims=True))
    return np.asarray(weighted / weighted.sum(axis=-1, keepdims=True))


def _fits(features: Floats, odds: Floats, truth: Floats) -> list[Floats]:
    """Each view's weights after each of STEPS steps down the gradient."""
    kernel, weights, fits = _kernel(features, features), np.zeros(odds.shape, np.float32), []
    rate = 3 / kernel.sum(axis=1, keepdims=True)
    for step in range(STEPS[-1] + 1):
        if step in STEPS:
            fits.append(weights.copy())
        weights += rate * (truth - _revised(odds, kernel @ weights))
    return fits


@dataclass(frozen=True)
class _Lesson:
    kind: str
    features: Floats
    weights: Floats

    def __call__(self, sighting: Sighting) -> Sighting:
        correction = _kernel(_unit(sighting.features), self.features) @ self.weights
        odds = _revised(sighting.values[self.kind], correction)
        return replace(sighting, values=sighting.values | {self.kind: odds})


def _lesson(kind: str, examples: Sequence[Example], views: Sequence[list[Sighting]]) -> _Lesson:
    features = _unit(np.array([view.features for turned in views for view in turned]))
    odds = np.array([view.values[kind] for turned in views for view in turned]) + 1e-6
    truth = np.eye(SIDES[kind])[np.repeat([e.value - 1 for e in examples], len(TURNS))]
    throws = np.unique([e.throw for e in examples], return_inverse=True)[1]
    folds = np.repeat(throws % FOLDS, len(TURNS))
    wrong, loss = np.zeros(len(STEPS)), np.zeros(len(STEPS))
    for fold in np.unique(folds):
        out, rest = folds == fold, folds != fold
        kernel = _kernel(features[out], features[rest])
        for at, weights in enumerate(_fits(features[rest], odds[rest], truth[rest])):
            revised = _revised(odds[out], kernel @ weights)
            wrong[at] += (revised.argmax(axis=1) != truth[out].argmax(axis=1)).sum()
            loss[at] -= np.log((revised * truth[out]).sum(axis=1) + 1e-9).sum()
    loss[wrong > wrong[0]] = np.inf
    return _Lesson(kind, features, _fits(features, odds, truth)[int(loss.argmin())])


def teach(
    reader: Reader, examples: Sequence[Example], seen: dict[bytes, list[Sighting]] | None = None
) -> Teacher:
    """`seen` keeps the network's work on each example from one call to the next."""
    seen = {} if seen is None else seen
    for stale in set(seen) - {example.jpeg for example in examples}:
        del seen[stale]
    for example in examples:
        if example.jpeg not in seen:
            seen[example.jpeg] = _views(reader, example)
    by_kind = {kind: [e for e in examples if e.kind == kind] for kind in SIDES}
    lessons = [
        _lesson(kind, own, [seen[e.jpeg] for e in own]) for kind, own in by_kind.items() if own
    ]

    def teacher(sighting: Sighting) -> Sighting:
        for lesson in lessons:
            sighting = lesson(sighting)
        return sighting

    return teacher
