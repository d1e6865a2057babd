"""Learns what the faces of a profile's dice are worth, with NumPy alone.

Kernel logistic regression on the network's features learns a correction to its own answer, so a
face that it already reads well changes nothing. How long to fit is settled on throws left out:
if no fit helps, none is used, and one that puts few errors right is used only for unknown marks.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from calibration.progress import Trouble
from vision.judge import GAME_WEIGHT, SURE_STYLE, Sighting, sure_value
from vision.reading import FACES

STEPS = (0, 3, 10, 30, 100)  # the lengths of fit that are compared
FOCUS = 8.0  # how quickly a correction fades as features differ
FOLDS = 4
PROOF = 12, 0.15
"""To overrule the network, a fit must put this many left-out views right, and this share of its errors."""

Floats = NDArray[Any]


def _unit(features: Floats) -> Floats:
    return np.asarray(features / (np.linalg.norm(features, axis=-1, keepdims=True) + 1e-9))


def _kernel(a: Floats, b: Floats) -> Floats:
    return np.exp(np.float32(FOCUS) * (a @ b.T - 1))


def _odds(sighting: Sighting, kind: str) -> Floats:
    """Returns the chance of each value, and last of a mark that is no number."""
    return np.r_[sighting.values[kind] * sighting.familiar, 1 - sighting.familiar] + 1e-6


def _revised(odds: Floats, correction: Floats) -> Floats:
    weighted = odds * np.exp(correction - correction.max(axis=-1, keepdims=True))
    return np.asarray(weighted / weighted.sum(axis=-1, keepdims=True))


def _fits(features: Floats, odds: Floats, truth: Floats) -> list[Floats]:
    """Returns each view's weights after each of STEPS steps down the gradient."""
    kernel, weights, fits = _kernel(features, features), np.zeros(odds.shape, np.float32), []
    rate = 3 / kernel.sum(axis=1, keepdims=True)
    for step in range(STEPS[-1] + 1):
        if step in STEPS:
            fits.append(weights.copy())
        weights += rate * (truth - _revised(odds, kernel @ weights))
    return fits


def _misread(odds: Floats, faces: Floats) -> int:
    return int((odds[:, :-1].argmax(axis=1) != faces).sum())


def _trouble(kind: str, odds: Floats, faces: Floats) -> Trouble:
    familiar, values = 1 - odds[:, -1], odds[:, :-1]
    least = np.array([sure_value(kind, value) for value in FACES[kind]])[values.argmax(axis=1)]
    asked = (familiar < SURE_STYLE) | (values.max(axis=1) < least * familiar)
    return Trouble(_misread(odds, faces), int(asked.sum()))


def _left_out(features: Floats, odds: Floats, truth: Floats, throws: Floats) -> Floats:
    """Returns, for each of STEPS, every view's chances as a fit to other throws revises them."""
    folds = np.unique(throws, return_inverse=True)[1] % FOLDS
    revised = np.zeros((len(STEPS), *odds.shape))
    for fold in np.unique(folds):
        out, rest = folds == fold, folds != fold
        kernel = _kernel(features[out], features[rest])
        for at, weights in enumerate(_fits(features[rest], odds[rest], truth[rest])):
            revised[at, out] = _revised(odds[out], kernel @ weights)
    return revised


@dataclass(frozen=True)
class Faces:
    """A correction to the values of one kind of die. Calling it revises a sighting."""

    kind: str
    features: Floats
    weights: Floats
    overrules: bool
    before: Trouble
    after: Trouble

    @classmethod
    def learn(
        cls, kind: str, dice: Sequence[Sequence[Sighting]], values: Floats, throws: Floats
    ) -> "Faces":
        """Fits the correction. Each die has as many views, the upright one first."""
        views, each = [view for die in dice for view in die], len(dice[0])
        features = _unit(np.array([view.features for view in views]))
        odds = np.array([_odds(view, kind) for view in views], np.float32)
        faces = np.searchsorted(FACES[kind], values)
        shown = np.repeat(faces, each)
        truth = np.eye(odds.shape[1], dtype=np.float32)[shown]
        trials = _left_out(features, odds, truth, np.repeat(throws, each))
        wrong = np.array([_misread(trial, shown) for trial in trials])
        loss = -np.log((trials * truth).sum(axis=2) + 1e-9).sum(axis=1)
        best = int(np.where(wrong > wrong[0], np.inf, loss).argmin())
        proven = bool(wrong[0] - wrong[best] >= max(PROOF[0], PROOF[1] * wrong[0]))
        after = np.where(proven | (odds[:, -1:] > 1 - SURE_STYLE), trials[best], odds)
        troubles = _trouble(kind, odds[::each], faces), _trouble(kind, after[::each], faces)
        return cls(kind, features, _fits(features, odds, truth)[best], proven, *troubles)

    def __call__(self, sighting: Sighting) -> Sighting:
        if not self.overrules and sighting.familiar >= SURE_STYLE:
            return sighting
        correction = _kernel(_unit(sighting.features), self.features) @ self.weights
        odds = _revised(_odds(sighting, self.kind), correction)
        values = sighting.values | {self.kind: odds[:-1] / odds[:-1].sum()}
        may_be_one = GAME_WEIGHT * sighting.kinds[self.kind] >= sighting.kinds[sighting.kind]
        familiar = float(1 - odds[-1]) if may_be_one else sighting.familiar
        return replace(sighting, values=values, familiar=familiar)
