"""Trains the cover network for a stated time, and writes `covers.onnx` beside its checkpoint.

The same command carries on from the last checkpoint. Every tenth hand is kept for measuring.
"""

import argparse
import warnings
from pathlib import Path

import cv2
import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor
from torch.nn import functional

from models.training.covers import things
from models.training.covers.network import CoverNetwork
from models.training.covers.samples import Samples
from models.training.export import fuse
from models.training.render.hands import cut_outs
from models.training.replay import Replay
from models.training.train import train
from vision.tracking.covers import network_input

KEPT = 4000  # samples, of which the oldest are replaced
FRESH = 10  # in each step, since making a sample costs more than training on it


def made(samples: Samples, count: int) -> tuple[Tensor, Tensor]:
    """Returns so many new samples, as the network's inputs and the true chances."""
    frames, stills, truths = map(
        np.stack, zip(*(samples.draw() for _ in range(count)), strict=True)
    )
    truth = torch.from_numpy(truths).permute(0, 3, 1, 2) / 255
    return torch.from_numpy(network_input(frames, stills)), truth


class CoverTask:
    """Batches and loss for `models.training.train`."""

    batch = 24
    first_layers = ()
    network = CoverNetwork

    def __init__(self, samples: Samples) -> None:
        self._samples, self._oldest, self.replay = samples, 0, Replay(KEPT)
        parts = zip(*(made(samples, FRESH) for _ in range(KEPT // FRESH)), strict=True)
        self._kept = [torch.cat(part) for part in parts]

    def draw(self, rng: Generator) -> tuple[Tensor, ...]:
        for kept, fresh in zip(self._kept, made(self._samples, FRESH), strict=True):
            kept[self._oldest : self._oldest + FRESH] = fresh
        self._oldest = (self._oldest + FRESH) % KEPT
        chosen = torch.from_numpy(self.replay.draw(rng, self.batch))
        mirrored = [axis for axis in (2, 3) if rng.random() < 0.5]
        return tuple(kept[chosen].flip(mirrored) for kept in self._kept)

    def loss(self, logits: Tensor, truth: Tensor) -> dict[str, Tensor]:
        losses = functional.binary_cross_entropy_with_logits(
            logits.float(), truth, reduction="none"
        )
        return {"covers": losses[:, 0].mean(), "cups": losses[:, 1].mean() * 1.5}


def export(network: CoverNetwork, path: Path) -> None:
    fuse(network)
    with warnings.catch_warnings(action="ignore"):
        torch.onnx.export(
            network, (torch.zeros(1, 6, 128, 192),), path, input_names=["pixels"],
            output_names=["planes"], dynamic_axes={"pixels": {2: "rows", 3: "columns"}},
            opset_version=13, dynamo=False,
        )  # fmt: skip


def overlap_on(network: CoverNetwork, samples: Samples) -> list[float]:
    """Returns the intersection over union of covers, and of cups, on some hundreds of samples."""
    pixels, truth = made(samples, 400)
    with torch.no_grad():
        found, true = network(pixels) > 0, truth > 0.5
    return ((found & true).sum((0, 2, 3)) / (found | true).sum((0, 2, 3))).tolist()


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m models.training.covers", description=__doc__)
    parser.add_argument("run", type=Path, help="the folder for checkpoints")
    parser.add_argument("--photos", type=Path, required=True, help="labelled photos, as tables")
    parser.add_argument("--hands", type=Path, required=True, help="cut-outs of real hands")
    parser.add_argument("--minutes", type=float, default=20, help="in all, over every resumption")
    options = parser.parse_args()
    cv2.setNumThreads(1)
    torch.set_num_threads(1)
    options.run.mkdir(parents=True, exist_ok=True)
    hands, rng = cut_outs(options.hands), np.random.default_rng()
    samples = Samples(rng, options.photos, [hand for at, hand in enumerate(hands) if at % 10])
    checkpoint, network = options.run / "covers.pt", CoverNetwork().eval()
    train(CoverTask(samples), checkpoint, options.minutes, 4e-3, True, None, False)
    network.load_state_dict(torch.load(checkpoint)["network"])
    export(network, options.run / "covers.onnx")
    for name, tones in things.TONES.items():
        samples.arms = [things.real_arm(rng, hand, tones) for hand in hands[::10] * 3]
        covers, cups = overlap_on(network, samples)
        print(f"Unseen hands, {name}: overlap {covers:.2f}, and {cups:.2f} for cups")


if __name__ == "__main__":
    main()
