"""Samples and loss for the reader."""

import pickle
from collections import Counter
from math import hypot
from pathlib import Path

import cv2
import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor, nn
from torch.nn import functional

from models.training import patches
from models.training.augment import recolour, warp, warp_matrix
from models.training.networks import KINDS, Reader
from models.training.patches import MOST_FACES, UNKNOWN, Patch
from models.training.photos import LOOSE_BOXES
from models.training.replay import Replay
from vision.crops import CLOSE_MARGIN, CROP, MARGIN, Pixels, standardise

REAL_SHARE = 0.14
MINED_SHARE = 0.11
OVERHEAD = 0.28  # the tilt of a top face below which a picture may be any way up
CLOSE_SHARES = {"d4": 0.4, "d8": 0.2, "d10": 0.15, "d100": 0.35, "d12": 0.4, "d20": 0.5}
"""How often each kind is cropped closely, as a second look at small numerals does."""

_CELLS = torch.cartesian_prod(torch.arange(8.0), torch.arange(8.0)).flip(1) * 8 + 4


def sample(rng: Generator, patch: Patch) -> tuple[Pixels, Pixels]:
    """Returns a crop as the detector might frame it, and where its faces are."""
    real = patch.source != "rendered"
    image = patch.pixels()
    if real and rng.random() < 0.3:
        small = int(rng.uniform(50, 90))
        image = cv2.resize(cv2.resize(image, (small, small), interpolation=3), image.shape[:2])
    die = len(image) / patches.REACH
    x, y, zoom, squash, turn = rng.normal(0, (0.04, 0.04, 0.075, 0.025, 0.13))
    squash *= 5 if rng.random() < 0.16 else 1  # video whose pixels are not square
    if patch.overhead or (patch.faces and hypot(*patch.faces[0][3:]) < OVERHEAD):
        turn = rng.uniform(0, 2 * np.pi)
    elif rng.random() < 0.04:  # a photo that was saved on its side
        turn += np.pi / 2 * rng.integers(1, 4)
    margin = CLOSE_MARGIN if rng.random() < CLOSE_SHARES.get(KINDS[patch.kind], 0) else MARGIN
    scale = CROP / margin / die * np.exp(zoom + 0.06 * (patch.source in LOOSE_BOXES))
    centre = (len(image) / 2 + x * die, len(image) / 2 + y * die)
    mirror = patch.kind <= KINDS.index("d6") and rng.random() < 0.5
    matrix = warp_matrix(centre, CROP, scale, turn, np.exp(squash), mirror)
    crop = recolour(rng, warp(image, matrix, CROP), 0.6 if real else 0.3)
    faces = np.full((MOST_FACES, 5), UNKNOWN, np.float32)
    if patch.faces:
        faces[: len(patch.faces)] = patch.faces
        faces[:, :2] = faces[:, :2] @ matrix[:, :2].T + matrix[:, 2]
        faces[:, 3:] = faces[:, 3:] @ matrix[:, :2].T / scale
        faces[np.abs(faces[:, :2] - CROP / 2).max(axis=1) > CROP / 2 - 2, 2] = UNKNOWN
    return crop, faces


class ReaderTask:
    batch = 128
    first_layers = ("eighth.0", "eighth.1", "eighth.2")

    def __init__(self, renders: Path, photos: Path | None) -> None:
        self.rendered = patches.rendered_patches(renders)
        self.replay = Replay(len(self.rendered))
        self.mined = [
            p for file in renders.glob("mined-*.pickle") for p in pickle.loads(file.read_bytes())
        ]
        self.real = patches.patches_of(photos) if photos else []
        counts = Counter((patch.source, patch.kind) for patch in self.real)
        weights = np.array([counts[patch.source, patch.kind] ** -0.45 for patch in self.real])
        weights *= [2.0 if KINDS[patch.kind] == "d10" else 1.0 for patch in self.real]
        self.odds = weights / weights.sum()

    @staticmethod
    def network() -> nn.Module:
        return Reader()

    def draw(self, rng: Generator) -> tuple[Tensor, ...]:
        real = round(self.batch * REAL_SHARE) if self.real else 0
        mined = round(self.batch * MINED_SHARE) if self.mined else 0
        chosen = [self.rendered[i] for i in self.replay.draw(rng, self.batch - real - mined)]
        chosen += [self.mined[i] for i in rng.integers(len(self.mined) or 1, size=mined)]
        if real:
            chosen += [self.real[i] for i in rng.choice(len(self.real), real, p=self.odds)]
        crops, faces = map(np.stack, zip(*(sample(rng, patch) for patch in chosen), strict=True))
        labels = torch.tensor([(patch.kind, patch.value, patch.plain) for patch in chosen])
        return torch.from_numpy(standardise(crops)), labels, torch.from_numpy(faces)

    def loss(
        self, output: tuple[Tensor, Tensor], labels: Tensor, faces: Tensor
    ) -> dict[str, Tensor]:
        """Returns the losses. Renders also teach the place, value and tilt of every face in view."""
        whole, cells = output[0].float(), output[1].float().flatten(2)
        kind, value, plain = labels.unbind(1)
        top, shown = cells[:, 0].log_softmax(1), cells[:, 1:-2].log_softmax(1)
        reading = (top[:, None] + shown).logsumexp(2)
        near = (-((faces[:, :, None, :2] - _CELLS) ** 2).sum(3) / 40).softmax(2)
        face_values = faces[..., 2].long()
        known = face_values != UNKNOWN
        picked = shown.gather(1, face_values.clamp(min=0)[..., None].expand(-1, -1, len(_CELLS)))
        tilts = (cells[:, None, -2:] - faces[..., 3:, None]).abs().sum(2)
        judged = plain != UNKNOWN
        kinds = functional.cross_entropy(
            whole[:, :-1], kind, reduction="none", label_smoothing=0.002
        )
        values = functional.nll_loss(reading, value, reduction="none")
        self.replay.report((kinds + values).detach().numpy())
        return {
            "kind": kinds.mean() * 0.9,
            "value": values[value != UNKNOWN].mean(),
            "top": -(near[:, 0] * top).sum(1)[known[:, 0] & (value != UNKNOWN)].mean() * 0.5,
            "tilts": (near * tilts).sum(2)[known].mean(),
            "faces": -(near * picked).sum(2)[known].mean() * 0.7,
            "plain": functional.binary_cross_entropy_with_logits(
                whole[judged, -1], plain[judged].float()
            ) * 0.8,
        }  # fmt: skip
