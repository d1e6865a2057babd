"""Adapts the reader to a profile's dice, with NumPy alone.

Each confirmed die is shown to the network at several turns. A later die whose top face has much
the same features as some of those views takes their votes for its value. How far the votes count
is settled by leaving each throw out in turn: if they do not help, they count for nothing.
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
STRENGTHS = (0.0, 0.5, 1.0, 2.0, 3.0)
FOCUS = 12.0  # how quickly a vote fades as features differ
FLOOR = 0.02  # a value with no votes is not ruled out: it may never have been taught

Floats = NDArray[Any]


def _unit(features: Floats) -> Floats:
    return np.asarray(features / (np.linalg.norm(features, axis=-1, keepdims=True) + 1e-9))


def _views(reader: Reader, example: Example) -> list[Sighting]:
    patch, crops = images.load(example.jpeg).pixels, []
    for turn in TURNS:
        matrix = cv2.getRotationMatrix2D(
            ((PATCH - 1) / 2,) * 2, turn, CROP / MARGIN / (PATCH / REACH)
        )
        matrix[:, 2] += (CROP - PATCH) / 2
        crops.append(cv2.warpAffine(patch, matrix, (CROP, CROP), borderValue=(128, 128, 128)))
    return reader.inspect(crops, [Found((0, 0, CROP, CROP), 0.5)] * len(crops))


def _votes(likeness: Floats, values: Floats, sides: int) -> Floats:
    """For each value, the log of its best vote. `likeness` is to each taught view."""
    best = [likeness[values == value + 1].max(initial=-1.0) for value in range(sides)]
    return np.log(FLOOR + np.exp(FOCUS * (np.array(best) - 1)))


def _revised(odds: Floats, votes: Floats, strength: float) -> Floats:
    weighted = odds * np.exp(votes * strength)
    return np.asarray(weighted / weighted.sum())


@dataclass(frozen=True)
class _Lesson:
    kind: str
    features: Floats
    values: Floats
    strength: float

    def __call__(self, sighting: Sighting) -> Sighting:
        likeness = self.features @ _unit(sighting.features)
        votes = _votes(likeness, self.values, SIDES[self.kind])
        odds = _revised(sighting.values[self.kind], votes, self.strength)
        return replace(sighting, values=sighting.values | {self.kind: odds})


def _lesson(kind: str, examples: Sequence[Example], views: Sequence[list[Sighting]]) -> _Lesson:
    features = _unit(np.array([view.features for turned in views for view in turned]))
    values, throws = (
        np.repeat(column, len(TURNS))
        for column in zip(*((e.value, e.throw) for e in examples), strict=True)
    )
    wrong, loss = np.zeros(len(STRENGTHS)), np.zeros(len(STRENGTHS))
    for example, turned in zip(examples, views, strict=True):
        others = throws != example.throw
        votes = _votes(features[others] @ _unit(turned[0].features), values[others], SIDES[kind])
        for at, strength in enumerate(STRENGTHS):
            odds = _revised(turned[0].values[kind], votes, strength)
            wrong[at] += odds.argmax() + 1 != example.value
            loss[at] -= np.log(odds[example.value - 1] + 1e-9)
    loss[wrong > wrong[0]] = np.inf
    return _Lesson(kind, features, values, STRENGTHS[int(loss.argmin())])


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
