"""Samples and loss for the detector."""

from pathlib import Path

import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor, nn
from torch.nn import functional

from models.training.augment import recolour, warp, warp_matrix
from models.training.networks import Detector
from models.training.photos import LOOSE_BOXES, Photo, photos_under
from models.training.replay import Replay
from vision.crops import Pixels, shrink
from vision.detect import LARGEST, SMALLEST, STRIDE, centre_pixels

SIDE = 192
CELLS = SIDE // STRIDE
REAL_SHARE = 0.2
_Y, _X = np.mgrid[:CELLS, :CELLS] + 0.5


def _targets(boxes: Pixels, doubtful: Pixels, trust: float) -> Pixels:
    """Returns seven planes: heat, the weights of its loss and of the box's, and the box."""
    planes = np.zeros((7, CELLS, CELLS), np.float32)
    planes[1] = 1
    for box, skip in zip(boxes / STRIDE, doubtful, strict=True):
        (x, y), (w, h) = (box[:2] + box[2:]) / 2, box[2:] - box[:2]
        if not (-2 < x < CELLS + 2 and -2 < y < CELLS + 2):
            continue
        heat = np.exp(-((_X - x) ** 2 + (_Y - y) ** 2) / (2 * max(0.55, (w * h) ** 0.5 / 7) ** 2))
        seen = np.prod(box[2:].clip(0, CELLS) - box[:2].clip(0, CELLS)) / (w * h)
        if max(w, h) * STRIDE > LARGEST * 1.6:  # left to a smaller search, and its pips are no dice
            continue
        if skip or seen < 0.5 or not SMALLEST < max(w, h) * STRIDE < LARGEST * 1.15:
            planes[1][heat > 0.1] = 0
            continue
        heat /= heat.max()
        near = (heat > 0.35) & (heat > planes[0])
        planes[2][near] = heat[near] / heat[near].sum() * trust
        planes[3][near], planes[4][near] = x - _X[near], y - _Y[near]
        planes[5][near], planes[6][near] = np.log(w), np.log(h)
        planes[0] = np.maximum(planes[0], heat)
    return planes


class DetectorTask:
    batch = 24
    first_layers = ("eighth.0", "eighth.1")

    def __init__(self, renders: Path, photos: Path | None) -> None:
        self.rendered = list(photos_under(renders))
        self.replay = Replay(len(self.rendered))
        real = [photo for photo in photos_under(photos) if not photo.held_out] if photos else []
        self.real = [(photo, photo.pixels()) for photo in real]
        sources = [photo.source for photo in real]
        weights = np.array([sources.count(source) ** -0.5 for source in sources])
        weights *= [2.0 if source == "banachowicz" else 1.0 for source in sources]
        self.odds = weights / weights.sum()

    @staticmethod
    def network() -> nn.Module:
        return Detector()

    def _sample(self, rng: Generator, photo: Photo, image: Pixels) -> tuple[Pixels, Pixels]:
        boxes = photo.boxes(image.shape)
        size = np.array(image.shape[1::-1])
        if photo.rendered:
            scale, turn = np.exp(rng.uniform(-0.8, 0.15)), 0.0
            centre = size / 2 + rng.uniform(-1, 1, 2) * np.abs(size / 2 - SIDE / scale * 0.47)
        else:
            box = boxes[rng.integers(len(boxes))]
            scale = min(np.exp(rng.uniform(2.45, 4.7)) / (box[2:] - box[:2]).max(), 2.2)
            centre = (box[:2] + box[2:]) / 2 + rng.uniform(-0.45, 0.45, 2) * SIDE / scale
            if rng.random() < 0.25:
                centre = rng.uniform(0.15, 0.85, 2) * size
            turn = rng.normal(0, 0.06)
        if scale < 0.5:
            image = shrink(image, *(size * scale * 1.2).round().astype(int))
            ratio = image.shape[1] / size[0]
            boxes, centre, scale = boxes * ratio, centre * ratio, scale / ratio
        turn += np.pi / 2 * rng.integers(4) * (rng.random() < 0.4)
        squash = np.exp(rng.normal(0, 0.12 if rng.random() < 0.2 else 0.05))
        matrix = warp_matrix(centre, SIDE, scale, turn, squash, rng.random() < 0.3)
        middles = (boxes[:, :2] + boxes[:, 2:]) / 2 @ matrix[:, :2].T + matrix[:, 2]
        upright = abs(np.cos(turn)) > 0.7
        halves = (boxes[:, 2:] - boxes[:, :2])[:, :: 1 if upright else -1] * scale / 2
        doubtful = np.array([die.get("visible", 1) < 0.45 for die in photo.label["dice"]])
        trust = 0.15 if photo.source in LOOSE_BOXES else 1.0
        planes = _targets(np.c_[middles - halves, middles + halves], doubtful, trust)
        return recolour(rng, warp(image, matrix, SIDE), 0.2 if photo.rendered else 0.5), planes

    def draw(self, rng: Generator) -> tuple[Tensor, ...]:
        real = round(self.batch * REAL_SHARE) if self.real else 0
        photos = [self.rendered[i] for i in self.replay.draw(rng, self.batch - real)]
        samples = [self._sample(rng, photo, photo.pixels()) for photo in photos]
        for _ in range(real):
            samples.append(self._sample(rng, *self.real[rng.choice(len(self.real), p=self.odds)]))
        images, planes = map(np.stack, zip(*samples, strict=True))
        return torch.from_numpy(centre_pixels(images)), torch.from_numpy(planes)

    def loss(self, output: Tensor, planes: Tensor) -> dict[str, Tensor]:
        """Returns CenterNet's focal loss on the centres, and an L1 loss on their boxes."""
        output = output.float()
        logit, heat, peak = output[:, 0], planes[:, 0], planes[:, 0] > 0.999
        chance, count = logit.sigmoid(), peak.sum().clamp(min=20)
        found = -functional.logsigmoid(logit) * (1 - chance) ** 2
        absent = -functional.logsigmoid(-logit) * chance**2 * (1 - heat) ** 4 * planes[:, 1]
        error = (output[:, 1:] - planes[:, 3:]).abs()
        offset = error[:, :2].sum(1) * 3 / planes[:, 5].exp().clamp(min=3)
        centres = torch.where(peak, found, absent)
        self.replay.report(centres.detach().amax((1, 2)).numpy())
        return {
            "centres": centres.sum() / count,
            "boxes": ((offset + error[:, 2:].sum(1) * 1.5) * planes[:, 2]).sum() / count,
        }
