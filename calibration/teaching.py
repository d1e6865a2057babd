"""Adapts the reader to a profile's dice: each is shown to the network at several turns."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from calibration import likeness
from calibration.faces import Faces
from calibration.profiles import PATCH, REACH, Example
from calibration.progress import Progress, lacking_faces
from vision import images
from vision.crops import CLOSE_MARGIN, Look
from vision.judge import Sighting
from vision.read import Reader
from vision.reading import FACES

TURNS = (0, 12, -12, 60, 120, 180, 240, 300)


@dataclass(frozen=True)
class Taught:
    """What a profile has taught. It is a `vision.read.Teacher`: calling it revises a sighting."""

    faces: Sequence[Faces]
    likenesses: Sequence[likeness.Likeness]
    progress: dict[str, Progress]  # for each kind of die that the profile has examples of

    def __call__(self, sighting: Sighting) -> Sighting:
        sighting = likeness.recognise(self.likenesses, sighting)
        for faces in self.faces:
            sighting = faces(sighting)
        return sighting


def _views(reader: Reader, example: Example) -> list[Sighting]:
    patch = images.load(example.jpeg).pixels
    low, high = (PATCH * (1 + sign / REACH) / 2 for sign in (-1, 1))
    looks = [Look(patch, (low, low, high, high), turn=turn) for turn in TURNS]
    if example.kind != "d6":  # the reader also looks at those closely
        looks += [look._replace(margin=CLOSE_MARGIN) for look in looks[1:]]
    return reader.inspect(looks)


def teach(
    reader: Reader, examples: Sequence[Example], seen: dict[bytes, list[Sighting]] | None = None
) -> Taught:
    """Returns a teacher for the reader. `seen` keeps the network's work between calls."""
    seen = {} if seen is None else seen
    for stale in set(seen) - {example.jpeg for example in examples}:
        del seen[stale]
    for example in examples:
        if example.jpeg not in seen:
            seen[example.jpeg] = _views(reader, example)
    lessons, likenesses, progress = [], [], {}
    for kind in FACES:
        own = [example for example in examples if example.kind == kind]
        if own:
            views = [seen[example.jpeg] for example in own]
            faces = Faces.learn(kind, views, *np.array([(e.value, e.throw) for e in own]).T)
            lessons.append(faces)
            progress[kind] = Progress(len(own), lacking_faces(own, kind), faces.before, faces.after)
        throws = np.array([example.throw for example in own])
        if len(own) >= likeness.FEWEST and len(set(throws)) > 1:
            upright = [seen[example.jpeg][0] for example in own]
            likenesses.append(likeness.Likeness.learn(kind, upright, throws))
    return Taught(lessons, likenesses, progress)
