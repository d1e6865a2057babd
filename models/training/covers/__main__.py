"""Trains the cover network for a stated time, and writes `covers.onnx` beside its checkpoint.

The same command carries on from the last checkpoint.
"""

import argparse
import warnings
from collections.abc import Sequence
from pathlib import Path

import cv2
import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor
from torch.nn import functional

from models.training.covers import things
from models.training.covers.filmed import FilmedSamples
from models.training.covers.network import CoverNetwork
from models.training.covers.samples import Sample, Samples
from models.training.export import fuse
from models.training.render.hands import cut_outs
from models.training.replay import Replay
from models.training.train import train
from vision.tracking.covers import network_input

KEPT = 2700  # samples, of which the oldest are replaced
PASTED, FILMED = 5, 4  # new samples in each step, since making one costs more than training on it
FRESH = PASTED + FILMED


def batch_of(samples: Sequence[Sample]) -> tuple[Tensor, Tensor]:
    """Returns samples as the network's inputs and the true chances."""
    frames, stills, truths = map(np.stack, zip(*samples, strict=True))
    truth = torch.from_numpy(truths).permute(0, 3, 1, 2) / 255
    return torch.from_numpy(network_input(frames, stills)), truth


class CoverTask:
    """Batches and loss for `models.training.train`."""

    batch = 32
    first_layers = ()
    network = CoverNetwork

    def __init__(self, pasted: Samples, filmed: FilmedSamples) -> None:
        self._sources = [pasted.draw] * PASTED + [filmed.draw] * FILMED
        self._oldest, self.replay = 0, Replay(KEPT)
        inputs, truths = zip(*(self._fresh() for _ in range(KEPT // FRESH)), strict=True)
        self._kept = torch.cat(inputs), torch.cat(truths)

    def _fresh(self) -> tuple[Tensor, Tensor]:
        """Returns new samples. The inputs are rounded, and have their channels last, to copy fast."""
        inputs, truth = batch_of([draw() for draw in self._sources])
        return inputs.bfloat16().permute(0, 2, 3, 1).contiguous(), truth.contiguous()

    def draw(self, rng: Generator) -> tuple[Tensor, ...]:
        for kept, fresh in zip(self._kept, self._fresh(), strict=True):
            kept[self._oldest : self._oldest + FRESH] = fresh
        self._oldest = (self._oldest + FRESH) % KEPT
        chosen = torch.from_numpy(self.replay.draw(rng, self.batch))
        inputs, truth = (kept.index_select(0, chosen) for kept in self._kept)
        return inputs.float().permute(0, 3, 1, 2), truth

    def loss(self, logits: Tensor, truth: Tensor) -> dict[str, Tensor]:
        """Returns the losses. Thin parts weigh more: fingers, and dice."""
        weights = 1 + 2 * truth * (1 - functional.avg_pool2d(truth, 5, 1, 2, False, False))
        losses = functional.binary_cross_entropy_with_logits(
            logits.float(), truth, weights, reduction="none"
        ).mean(dim=(0, 2, 3))
        return {"covers": losses[0], "cups": losses[1], "dice": losses[2] * 1.5}


def export(network: CoverNetwork, path: Path) -> None:
    fuse(network)
    with warnings.catch_warnings(action="ignore"):
        torch.onnx.export(
            network, (torch.zeros(1, 6, 128, 192),), path, input_names=["pixels"],
            output_names=["planes"], dynamic_axes={"pixels": {2: "rows", 3: "columns"}},
            opset_version=13, dynamo=False,
        )  # fmt: skip


def overlap_on(network: CoverNetwork, samples: Samples | FilmedSamples) -> str:
    """Returns the intersection over union of each plane, on some hundreds of new samples."""
    pixels, truth = batch_of([samples.draw() for _ in range(400)])
    with torch.no_grad():
        found, true = network(pixels) > 0, truth > 0.5
    overlaps = (found & true).sum((0, 2, 3)) / (found | true).sum((0, 2, 3))
    return "covers {:.2f}, cups {:.2f}, new dice {:.2f}".format(*overlaps)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m models.training.covers", description=__doc__)
    parser.add_argument("run", type=Path, help="the folder for checkpoints")
    parser.add_argument("--photos", type=Path, required=True, help="labelled photos, as tables")
    parser.add_argument("--hands", type=Path, required=True, help="cut-outs of real hands")
    parser.add_argument("--minutes", type=float, default=20, help="in all, over every resumption")
    parser.add_argument("--films", type=int, default=240, help="to take samples from")
    parser.add_argument("--start", type=Path, help="a folder with a covers.onnx to go on from")
    parser.add_argument("--rate", type=float, default=3e-3, help="the highest learning rate")
    options = parser.parse_args()
    cv2.setNumThreads(1)
    torch.set_num_threads(1)
    options.run.mkdir(parents=True, exist_ok=True)
    hands, rng = cut_outs(options.hands), np.random.default_rng()
    pasted = Samples(rng, options.photos, hands)
    filmed = FilmedSamples(rng, options.run, options.films, options.hands)
    checkpoint, network = options.run / "covers.pt", CoverNetwork().eval()
    task = CoverTask(pasted, filmed)
    train(task, checkpoint, options.minutes, options.rate, True, options.start, False)
    network.load_state_dict(torch.load(checkpoint)["network"])
    export(network, options.run / "covers.onnx")
    print(f"Films: {overlap_on(network, filmed)}")
    for name, tones in things.TONES.items():
        pasted.arms = [things.real_arm(rng, hand, tones) for hand in hands[::4]]
        print(f"Pasted, {name}: {overlap_on(network, pasted)}")


if __name__ == "__main__":
    main()
