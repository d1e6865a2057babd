"""Samples and loss for the numeral network."""

from cmath import rect
from math import exp, pi
from pathlib import Path

import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor, nn

from models.training import patches
from models.training.augment import recolour
from models.training.networks import KINDS, NUMERALS, VALUES, Numerals
from models.training.patches import Patch
from models.training.pretrained import load_resnet
from models.training.replay import Replay
from vision import runtime
from vision.crops import CROP, MARGIN, Pixels, cut, standardise
from vision.numerals import CELLS, faces
from vision.upright import D4_SPINS, SPINS, FaceFrame, TopFace, frame, spin_of, view, views

ASKEW = NUMERALS.index("askew")
REAL_DICE = 7  # in each batch
ILLEGIBLE = 1.3  # the mean loss from which a die is not worth showing again soon
VIEWS = ((True, True), (False, True), (False, True), (True, False), (False, False))
"""For each view of a die: whether it must be of the top face, and whether it is upright."""


def _frame(rng: Generator, patch: Patch, size: int, at: int, upright: bool) -> FaceFrame:
    """Returns a view of one face, placed about as inexactly as the other two networks place it."""
    kind, (x, y, _, *tilt) = KINDS[patch.kind].removesuffix("n"), patch.faces[at]
    side, spin = size / patches.REACH, spin_of(complex(*patch.heads[at]), complex(*tilt))
    reach = 1.05 * pi / (D4_SPINS if kind == "d4" else SPINS) if upright else pi
    while True:
        noise = rng.standard_normal(6).tolist()
        face = TopFace(
            kind,
            side * exp(noise[0] * 0.08),
            complex(x, y) + complex(*noise[1:3]) * side * (0.04 if kind == "d4" else 0.028),
            complex(*tilt) + complex(*noise[3:5]) * 0.07,
        )
        if found := frame(face, spin * rect(1, reach * (2 * rng.random() - 1))):
            return found._replace(right=found.right * exp(noise[5] * 0.06))


def _samples(rng: Generator, patch: Patch) -> list[tuple[Pixels, int, bool]]:
    """Returns views of a die, each with its numeral and whether that is upright."""
    image = recolour(rng, patch.pixels(), 0.3 if patch.source == "rendered" else 0.6)
    others = patch.faces[1:] if KINDS[patch.kind] != "d4" else ()
    plain = [at for at, face in enumerate(others, 1) if abs(complex(*face[3:])) < 0.8] or [0]
    samples = []
    for top, upright in VIEWS:
        at = 0 if top else plain[int(rng.random() * len(plain))]
        mark = VALUES[int(patch.faces[at][2])]
        numeral = NUMERALS.index(mark) if mark in NUMERALS else ASKEW
        where = _frame(rng, patch, len(image), at, upright)
        samples.append((view(image, where), numeral, upright))
    return samples


def _located(patch: Patch, reader: runtime.Network, numerals: runtime.Network) -> Patch:
    """Returns a real die with its numeral's place, tilt and head, which no photo's label has.

    The shipped networks find them: the head is where the labelled numeral is likeliest.
    """
    image = patch.pixels()
    side, middle = len(image) / patches.REACH, complex(len(image), len(image)) / 2
    crop = cut(image, (0, 0, len(image), len(image)), CROP, MARGIN / patches.REACH)
    cells = reader.run(standardise(crop[None]))[0][0].reshape(-1, len(CELLS))
    top = next(faces(np.exp(cells[0] - np.logaddexp.reduce(cells[0]))))
    top /= top.sum()
    place, tilt = middle + complex(CELLS @ top) * MARGIN * side, complex(*cells[-2:] @ top)
    face = TopFace(KINDS[patch.kind].removesuffix("n"), side, place, tilt)
    spins = [rect(1, pi * (2 * n + half) / SPINS) for half in (0, 1) for n in range(SPINS)]
    shown = np.stack([*views(image, face), *views(image, face, spins[SPINS])])
    (logits,) = numerals.run(standardise(shown))
    chances = logits[:, NUMERALS.index(VALUES[patch.value])] - np.logaddexp.reduce(logits, axis=1)
    where = frame(face, spins[chances.argmax()])
    assert where
    return patch._replace(
        faces=((place.real, place.imag, patch.value, tilt.real, tilt.imag),),
        heads=((where.up.real, where.up.imag),),
    )


def _real_dice(photos: Path) -> list[Patch]:
    networks = [runtime.load(runtime.model_bytes(f"{n}.onnx")) for n in ("reader", "numerals")]
    return [
        _located(patch, *networks)
        for patch in patches.patches_of(photos)
        if patch.value != patches.UNKNOWN
        and VALUES[patch.value] in NUMERALS
        and KINDS[patch.kind] not in ("d4", "doubling")
    ]


class NumeralTask:
    dice = 64
    batch = dice * len(VIEWS)
    first_layers = ()

    def __init__(self, renders: Path, photos: Path | None) -> None:
        """Takes the renders' numerals, and their emblems, which are always askew."""
        marks = [VALUES.index(mark) for mark in (*NUMERALS[:ASKEW], "foreign")]
        self.rendered = [
            patch
            for patch in patches.rendered_patches(renders)
            if patch.heads and patch.value in marks and KINDS[patch.kind] != "doubling"
        ]
        self.replay = Replay(len(self.rendered))
        self.real = _real_dice(photos) if photos else []

    @staticmethod
    def network() -> nn.Module:
        network = Numerals()
        load_resnet(network)
        return network

    def draw(self, rng: Generator) -> tuple[Tensor, ...]:
        real = rng.integers(len(self.real), size=REAL_DICE).tolist() if self.real else []
        chosen = [self.rendered[i] for i in self.replay.draw(rng, self.dice - len(real))]
        chosen += [self.real[i] for i in real]
        samples = (sample for patch in chosen for sample in _samples(rng, patch))
        images, numerals, upright = map(np.array, zip(*samples, strict=True))
        return tuple(map(torch.from_numpy, (standardise(images), numerals, upright)))

    def loss(self, output: Tensor, numerals: Tensor, upright: Tensor) -> dict[str, Tensor]:
        """Returns the losses. A numeral that is not upright may be read rightly, or called askew."""
        chances = output.float().log_softmax(1)
        right = chances.gather(1, numerals[:, None])[:, 0]
        either = torch.logaddexp(right, chances[:, ASKEW])
        losses = -torch.where(upright | (numerals == ASKEW), right, either)
        means = losses.detach().view(self.dice, -1).mean(1).numpy()
        self.replay.report(np.where(means < ILLEGIBLE, 2 * means, 0.1))
        return {"upright": losses[upright].mean(), "askew": losses[~upright].mean()}
