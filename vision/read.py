"""The reader: finds candidates in a picture, then looks closely at each."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from vision import runtime
from vision.crops import CROP, MARGIN, Pixels, cut, palette, standardise, turned
from vision.detect import SIZES, Found, detect
from vision.judge import Sighting, average, judge
from vision.reading import SIDES, Reading

SECOND_LOOKS = ((1.06, 15), (1.22, -15))
"""Margins and turns at which a die is cropped again when the first look leaves any doubt."""

PRESENCE = (2.1, 1.0, -2.2)
"""Weights of the two networks' votes that a candidate is a die, and a bias: see benchmarks.confidence."""

SHARPNESS = {"d6": 1.1, "d10": 1.35}
"""Powers of the values' chances: on held-out dice the network is right more often than it says."""

Teacher = Callable[[Sighting], Sighting]
"""Revises a sighting by what is known of one table's own dice."""


def _softmax(logits: NDArray[Any], axis: int) -> NDArray[Any]:
    powers = np.exp(logits - logits.max(axis=axis, keepdims=True))
    return np.asarray(powers / powers.sum(axis=axis, keepdims=True))


def _logit(chance: float) -> float:
    return float(np.log((chance + 1e-4) / (1 - chance + 1e-4)))


def _settled(sighting: Sighting) -> bool:
    kind = max(sighting.kinds, key=lambda name: sighting.kinds[name])
    value = sighting.values[kind].max() if kind in sighting.values else 1.0
    least = min(sighting.presence, sighting.kinds[kind], value, sighting.familiar)
    clear = least > 0.97 and sighting.plain > 0.9
    return bool(clear or sighting.presence < 0.03)


def _sharpened(sighting: Sighting) -> Sighting:
    powers = {kind: odds ** SHARPNESS[kind] for kind, odds in sighting.values.items()}
    return replace(sighting, values={kind: odds / odds.sum() for kind, odds in powers.items()})


class Reader:
    """Not safe to share between threads: `cv2.dnn` keeps its input in the network."""

    def __init__(
        self,
        models: Path | None = None,
        load: Callable[[bytes], runtime.Network] = runtime.load,
        sizes: tuple[int, ...] = SIZES,
    ) -> None:
        self._sizes = sizes
        model = runtime.model_bytes("reader.onnx", models)
        labels = runtime.metadata(model)
        self._kinds: list[str] = labels["kinds"]
        self._values = {
            kind: [labels["values"].index(f"{mark} {n + 1}") for n in range(SIDES[kind])]
            for kind, mark in (("d6", "pips"), ("d10", "numeral"))
        }
        self._foreign = np.equal(labels["values"], "foreign")
        self._detector = load(runtime.model_bytes("detector.onnx", models))
        self._reader = load(model)
        self.teacher: Teacher | None = None

    def read(self, image: Pixels, kind: str | None = None) -> Reading:
        """`kind` is the game's kind of die, if that is known."""
        return judge(self.look(image), (image.shape[1], image.shape[0]), kind)

    def look(self, image: Pixels) -> list[Sighting]:
        found = detect(self._detector, image, self._sizes)
        sightings = self.inspect([cut(image, candidate.box) for candidate in found], found)
        unsettled = [at for at, sighting in enumerate(sightings) if not _settled(sighting)]
        again = [
            self._look_again(image, [found[at] for at in unsettled], *how) for how in SECOND_LOOKS
        ]
        for at, *views in zip(unsettled, *again, strict=True):
            sightings[at] = average([sightings[at], *views])
        sightings = list(map(_sharpened, sightings))
        return list(map(self.teacher, sightings)) if self.teacher else sightings

    def _look_again(
        self, image: Pixels, found: Sequence[Found], margin: float, turn: float
    ) -> list[Sighting]:
        squares = [cut(image, f.box, round(CROP * 1.25), margin * 1.25) for f in found]
        return self.inspect([turned(square, turn) for square in squares], found)

    def inspect(self, crops: Sequence[Pixels], found: Sequence[Found]) -> list[Sighting]:
        """What the reader network makes of a crop of each candidate."""
        if not found:
            return []
        cells, features, whole = self._reader.run(standardise(np.stack(crops)))
        cells, features = (planes.reshape(*planes.shape[:2], -1) for planes in (cells, features))
        top = _softmax(cells[:, :1], axis=2)
        values = (_softmax(cells[:, 1:], axis=1) * top).sum(axis=2) + 1e-9
        pooled = (features * top).sum(axis=2)
        rise = top[:, 0] @ np.repeat(np.arange(3.5, -4, -1), 8) / 8 * MARGIN
        shapes = _softmax(whole[:, :-1].astype(float), axis=1)
        sightings = []
        for at, candidate in enumerate(found):
            chances = dict(zip(self._kinds, shapes[at].tolist(), strict=True))
            none = chances.pop("none")
            total = sum(chances.values())
            votes = _logit(candidate.score), -_logit(none)
            kinds = {kind: chances.pop(kind) / total for kind in ("d6", "d10", "d100")}
            sightings.append(
                Sighting(
                    candidate.box,
                    float(1 / (1 + np.exp(-np.dot(PRESENCE, (*votes, 1))))),
                    kinds | {"other": sum(chances.values()) / total},
                    {
                        kind: values[at, slots] / values[at, slots].sum()
                        for kind, slots in self._values.items()
                    },
                    float(1 / (1 + np.exp(-whole[at, -1]))),
                    pooled[at],
                    float(rise[at]),
                    votes,
                    float(1 - values[at, self._foreign].sum()),
                    palette(crops[at]),
                )
            )
        return sightings
