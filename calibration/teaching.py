"""Adapts the reader to a profile's dice: each is shown to the network at several turns."""

from collections.abc import Sequence

import numpy as np

from calibration import likeness
from calibration.faces import Faces
from calibration.profiles import PATCH, REACH, Example
from vision import images
from vision.crops import CROP, MARGIN, turned
from vision.detect import Found
from vision.judge import Sighting
from vision.read import Reader, Teacher
from vision.reading import SIDES

TURNS = (0, 12, -12, 60, 120, 180, 240, 300)


def _views(reader: Reader, example: Example) -> list[Sighting]:
    patch = images.load(example.jpeg).pixels
    crops = [turned(patch, turn, CROP / MARGIN / (PATCH / REACH)) for turn in TURNS]
    return reader.inspect(crops, [Found((0, 0, CROP, CROP), 0.5)] * len(crops))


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
    lessons, likenesses = [], []
    for kind in SIDES:
        own = [example for example in examples if example.kind == kind]
        if own:
            views = [view for example in own for view in seen[example.jpeg]]
            labels = np.array([(e.value, e.throw) for e in own for _ in seen[e.jpeg]])
            lessons.append(Faces.learn(kind, views, *labels.T))
        throws = np.array([example.throw for example in own])
        if len(own) >= likeness.FEWEST and len(set(throws)) > 1:
            upright = [seen[example.jpeg][0] for example in own]
            likenesses.append(likeness.Likeness.learn(kind, upright, throws))

    def teacher(sighting: Sighting) -> Sighting:
        sighting = likeness.recognise(likenesses, sighting)
        for lesson in lessons:
            sighting = lesson(sighting)
        return sighting

    return teacher
