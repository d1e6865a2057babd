"""The reader: finds candidates in a picture, then looks closely at each."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from math import exp, log
from pathlib import Path
from typing import Any, NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from vision import runtime, tilt
from vision.crops import CLOSE_MARGIN, MARGIN, Look, Pixels, palettes, standardise
from vision.detect import CLEAR, THRESHOLD, Found, searches, side_of
from vision.judge import CERTAIN, PLAINLY, Sighting, average, hiding_places, judge
from vision.numerals import NumeralReader
from vision.reading import FACES, Reading, kinds_read

Floats = NDArray[Any]

SECOND_LOOKS = ((1.06, 15), (1.22, -15))
"""Margins and turns at which a die is cropped again when the first look leaves any doubt."""

CLOSE_LOOKS = ((CLOSE_MARGIN, 10), (CLOSE_MARGIN * 1.06, -10))
"""The same for every shape but the cube, since their numerals are small."""

SETTLED = 0.95  # the chance of everything about a die from which one look at it is enough
SETTLED_VALUE = 0.99  # and of its value
REFUSED = 0.03  # the chance of being a die below which one look is enough too
OVERLOOKED = (
    0.6  # the most that is given to a die which only a close crop shows, so that it is asked about
)
LEGIBLE = 0.998  # the reader network's chance of a numeral from which it is not read more closely

PRESENCE = (1.39, 0.86, -1.2)
"""Weights of the two networks' votes that a candidate is a die, and a bias: see benchmarks.confidence."""

SHARPNESS = 1.3
"""A power of the values' chances: on held-out dice the networks are right more often than they say."""

EMBLEM = (0.07, 0.02, 0.02, 0.02, 0.02, 0.06)
"""Weights of what an unknown mark on a d6 stands for: most often the 1 or the 6."""

NUMBERED = {kind: kind for kind in FACES if kind != "d6"} | {"d6n": "d6"}
"""The reader network's shapes that have numerals, and the kind of die that each is."""

Teacher = Callable[[Sighting], Sighting]
"""Revises a sighting by what is known of one table's own dice."""


class _Outputs(NamedTuple):
    """The reader network's outputs for some crops. The first four have a last axis of cells."""

    top: Floats  # logits of "the top face is here"
    marks: Floats
    tilts: Floats
    features: Floats
    shapes: Floats
    plain: Floats  # logits of "it lies flat and in plain view"
    palettes: Floats


def _softmax(logits: Floats, axis: int) -> Floats:
    powers = np.exp(logits - logits.max(axis=axis, keepdims=True))
    return np.asarray(powers / powers.sum(axis=axis, keepdims=True))


def _logit(chance: float) -> float:
    return log((chance + 1e-4) / (1 - chance + 1e-4))


def _chance(logit: float) -> float:
    return 1 / (1 + exp(min(-logit, 100)))


def _settled(sighting: Sighting) -> bool:
    kind = sighting.kind
    value = sighting.values[kind].max()
    least = min(sighting.presence, sighting.kinds[kind], value, sighting.familiar)
    clear = least > SETTLED and sighting.plain > 0.9 and value > SETTLED_VALUE
    return bool(clear or sighting.presence < REFUSED)


def _at_top(cells: Floats, top: Floats) -> Floats:
    """Returns each crop's outputs at the cell where its top face most likely is."""
    return cells[np.arange(len(cells)), :, top[:, 0].argmax(axis=1)]


def _flat_tilts(outputs: _Outputs, found: Sequence[Found], long_side: int) -> Floats | None:
    """Returns the tilt that each candidate has if it lies flat, or None with too few dice to tell."""
    dice = (outputs.shapes[:, 0] < 0.2) & [candidate.score > CLEAR for candidate in found]
    if dice.sum() < tilt.FEWEST:
        return None
    boxes = np.array([candidate.box for candidate in found]) / long_side
    places = (boxes[:, :2] + boxes[:, 2:]) / 2
    return tilt.of_table(_at_top(outputs.tilts, outputs.top)[dice], places[dice], places)


def _turned(tilts: Floats, looks: Sequence[Look]) -> Floats:
    """Returns each tilt as the crop of its look shows it."""
    turns = [cv2.getRotationMatrix2D((0, 0), look.turn, 1)[:, :2] for look in looks]
    return np.asarray(np.einsum("nij,nj->ni", turns, tilts))


def _value_table(labels: list[str], kind: str) -> Floats:
    """Returns a matrix that takes the network's chances of each mark to those of each value."""
    marks = [{f"numeral {value or '00'}"} for value in FACES[kind]]
    if kind == "d6":
        marks = [{f"pips {value}", f"numeral {value}"} for value in FACES[kind]]
    if kind in ("d6", "d8"):
        marks[5].add("numeral 9")  # on a die with no 9, that is a 6 the other way up
    table = np.array([[label in names for names in marks] for label in labels], np.float32)
    if kind == "d6":
        table[np.equal(labels, "foreign")] = EMBLEM
    return table


class Reader:
    """Reads dice in pictures. One thread at a time may use it: `cv2.dnn` keeps its input."""

    def __init__(
        self,
        models: Path | None = None,
        load: Callable[[bytes], runtime.Network] = runtime.load,
    ) -> None:
        model = runtime.model_bytes("reader.onnx", models)
        labels = runtime.metadata(model)
        self._kinds: list[str] = labels["kinds"]
        self._values = {kind: _value_table(labels["values"], kind) for kind in FACES}
        self._mark_count = len(labels["values"])
        known = np.not_equal(labels["values"], "foreign")
        self._own_marks = {kind: table.any(axis=1) & known for kind, table in self._values.items()}
        self.detector = load(runtime.model_bytes("detector.onnx", models))
        self._reader = load(model)
        numerals = runtime.model_bytes("numerals.onnx", models)
        self._numerals = NumeralReader(load(numerals), labels["values"])
        self.teacher: Teacher | None = None

    def read(self, image: Pixels, kind: str | None = None, due: int | None = None) -> Reading:
        """Returns the dice in a picture. A game may know their `kind`, and how many are `due`.

        With no kind, d6 and d10 are read, and with `vision.reading.ANY` every shape.
        """
        seen = judge(self.look(image, kind=kind), (image.shape[1], image.shape[0]), kind, due)
        may_lack_one = seen.sure and len(seen.values) != due
        return replace(seen, maybe=hiding_places(seen.dice)) if may_lack_one else seen

    def look(
        self, image: Pixels, side: float | None = None, kind: str | None = None
    ) -> list[Sighting]:
        """Returns every candidate. `side` is how many pixels the dice spanned earlier, if known.

        The search gets finer until it suits a d6, a d10 or a die of the `kind` that is asked for.
        """
        sought = {"d6", "d10", "d100", *kinds_read(kind)}
        for found, least in searches(self.detector, image, side):
            sightings = self.examine(image, found)
            certain = [s for s in sightings if s.presence > CERTAIN]
            dice = [s for s in certain if sum(s.kinds[name] for name in sought) > 0.5]
            if dice and np.median([side_of(die.box) for die in dice]) > least:
                break
        return sightings

    def examine(
        self, image: Pixels, found: Sequence[Found], second_looks: bool = True
    ) -> list[Sighting]:
        """Returns a sighting of each candidate, in the same order and as the teacher revises it.

        With `second_looks`, a candidate that its first crop leaves in doubt is cropped again, up to twice.
        """
        if not found:
            return []
        looks = [Look(image, candidate.box) for candidate in found]
        scores, outputs = [candidate.score for candidate in found], self._run(looks)
        flat = _flat_tilts(outputs, found, max(image.shape))
        views = [[view] for view in self._taught(self._sightings(outputs, looks, scores, flat))]
        further = [SECOND_LOOKS if own[0].kind == "d6" else CLOSE_LOOKS for own in views]
        for attempt in range(len(SECOND_LOOKS) * second_looks):
            doubtful = [at for at, own in enumerate(views) if not _settled(average(own))]
            if not doubtful:
                break
            looks = [Look(image, found[at].box, *further[at][attempt]) for at in doubtful]
            tilts = flat if flat is None else _turned(flat[doubtful], looks)
            again = self._sightings(self._run(looks), looks, [scores[at] for at in doubtful], tilts)
            for at, view in zip(doubtful, self._taught(again), strict=True):
                if further[at] is CLOSE_LOOKS:  # in which a letter easily passes for a numeral
                    view = replace(view, familiar=min(view.familiar, views[at][0].familiar))
                views[at].append(view)
        sightings = [average(own) for own in views]
        return self._with_overlooked(image, found, sightings) if second_looks else sightings

    def _with_overlooked(
        self, image: Pixels, found: Sequence[Found], sightings: list[Sighting]
    ) -> list[Sighting]:
        """Crops closely what was refused. A die on a letter or a coaster may have one box with it."""
        refused = [
            at
            for at, s in enumerate(sightings)
            if s.presence < REFUSED and found[at].score > THRESHOLD
        ]
        looks = [Look(image, found[at].box, CLOSE_MARGIN) for at in refused]
        for at, close in zip(
            refused, self._taught(self.inspect(looks)) if looks else (), strict=True
        ):
            if close.votes[1] > PLAINLY:
                sightings[at] = replace(close, presence=min(close.presence, OVERLOOKED))
        return sightings

    def inspect(self, looks: Sequence[Look]) -> list[Sighting]:
        """Returns what the networks make of each look by itself, untaught."""
        return self._sightings(self._run(looks), looks, [0.5] * len(looks), None)

    def _taught(self, sightings: list[Sighting]) -> list[Sighting]:
        """Returns single views as a profile revises them. It was fitted on single views too."""
        return list(map(self.teacher, sightings)) if self.teacher else sightings

    def _run(self, looks: Sequence[Look]) -> _Outputs:
        batch = np.stack([look.crop() for look in looks])
        cells, features, whole = self._reader.run(standardise(batch))
        cells, features = (planes.reshape(*planes.shape[:2], -1) for planes in (cells, features))
        top, marks, tilts = np.split(cells, [1, 1 + self._mark_count], axis=1)
        shapes = _softmax(whole[:, :-1].astype(float), axis=1)
        marks = _softmax(marks, axis=1)
        return _Outputs(top, marks, tilts, features, shapes, whole[:, -1], palettes(batch))

    def _marks(
        self,
        outputs: _Outputs,
        looks: Sequence[Look],
        top: Floats,
        flat: Floats | None,
        presences: Sequence[float],
    ) -> Floats:
        """Returns the chance of each mark on each top face. Doubtful numerals are read closely."""
        marks: Floats = np.einsum("nmc,nc->nm", outputs.marks, top)
        tilts = np.einsum("ntc,nc->nt", outputs.tilts, top) if flat is None else flat
        for at, look in enumerate(looks):
            kind = NUMBERED.get(self._kinds[outputs.shapes[at].argmax()])
            if kind and presences[at] > 0.5 and marks[at].max() < LEGIBLE:
                slope = complex(*tilts[at])
                marks[at] = self._numerals.read(look, kind, slope, top[at], outputs.marks[at])
        return marks + 1e-9

    def _sightings(
        self, outputs: _Outputs, looks: Sequence[Look], scores: Sequence[float], flat: Floats | None
    ) -> list[Sighting]:
        """Returns the outputs as sightings.

        `scores` are the detector's, and `flat` is each one's tilt if it lies flat, if known.
        """
        top, plain = outputs.top, outputs.plain
        if flat is not None:
            misfit = tilt.misfit(outputs.tilts, flat)
            agreement = (_softmax(top, axis=2) * np.exp(-misfit)).sum(axis=(1, 2))
            top, plain = top - misfit, tilt.lies_flat(plain, agreement)
        top = _softmax(top, axis=2)
        if flat is None:  # a d20 shows its next faces almost as squarely as its top
            d20 = outputs.shapes.argmax(axis=1) == self._kinds.index("d20")
            top[d20] = tilt.or_from_above(top[d20], outputs.tilts[d20])
        nones = outputs.shapes[:, self._kinds.index("none")].tolist()
        votes = [(_logit(score), -_logit(none)) for score, none in zip(scores, nones, strict=True)]
        presences = [_chance(PRESENCE[0] * a + PRESENCE[1] * b + PRESENCE[2]) for a, b in votes]
        marks = self._marks(outputs, looks, top[:, 0], flat, presences)
        pooled = (outputs.features @ top.swapaxes(1, 2))[..., 0]
        rise = top[:, 0] @ np.repeat(np.arange(3.5, -4, -1), 8) / 8 * MARGIN
        values = {kind: (marks @ table) ** SHARPNESS for kind, table in self._values.items()}
        values = {kind: odds / odds.sum(axis=1, keepdims=True) for kind, odds in values.items()}
        sightings = []
        for at, look in enumerate(looks):
            chances = dict(zip(self._kinds, outputs.shapes[at].tolist(), strict=True))
            _, numerals = chances.pop("none"), chances.pop("d6n")
            chances["d6"] += numerals
            total, numerals = sum(chances.values()), numerals / chances["d6"]
            kinds = {kind: chances.pop(kind) / total for kind in FACES}
            own_marks = self._own_marks[max(kinds, key=lambda kind: kinds[kind])]
            sightings.append(
                Sighting(
                    look.box,
                    presences[at],
                    kinds | {"other": sum(chances.values()) / total},
                    {kind: odds[at] for kind, odds in values.items()},
                    _chance(float(plain[at])),
                    pooled[at],
                    float(rise[at]),
                    votes[at],
                    min(float(marks[at] @ own_marks), 1.0),
                    outputs.palettes[at],
                    numerals,
                )
            )
        return sightings
