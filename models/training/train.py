"""Trains one network for a stated time: `python -m models.training.train reader RUN ...`.

The same command carries on from the last checkpoint in RUN, with whatever data is there by then.
"""

import argparse
import time
from collections import defaultdict
from pathlib import Path
from typing import Any

import cv2
import numpy as np
import torch

from models.training.detector_task import DetectorTask
from models.training.muon import Muon
from models.training.numeral_task import NumeralTask
from models.training.reader_task import ReaderTask
from models.training.restore import restore

TASKS: dict[str, Any] = {"detector": DetectorTask, "reader": ReaderTask, "numerals": NumeralTask}
CHECKPOINT_SECONDS = 60


def rate(progress: float, steps: int) -> float:
    """Returns the share of the peak rate: a warm-up, a plateau, and a fall over the last 70%."""
    return min((steps + 1) / 100, 1.0, (1 - progress) / 0.7 + 0.005)


def _optimisers(network: torch.nn.Module) -> list[torch.optim.Optimizer]:
    trained = [(name, p) for name, p in network.named_parameters() if p.requires_grad]
    matrices = [p for name, p in trained if name.endswith("matrix")]
    others = [p for name, p in trained if not name.endswith("matrix")]
    return [
        Muon(matrices, weight_decay=0.08),
        torch.optim.AdamW(others, weight_decay=0.0, fused=True),
    ]


def train(
    task: Any,
    checkpoint: Path,
    minutes: float,
    peak: float,
    fast: bool,
    start: Path | None,
    freeze: bool,
) -> None:
    torch.manual_seed(0)
    network, steps, spent = task.network(), 0, 0.0
    frozen = [network.get_submodule(name) for name in task.first_layers if freeze]
    for layer in frozen:
        layer.requires_grad_(False)
    optimisers = _optimisers(network)
    if checkpoint.exists():
        saved = torch.load(checkpoint)
        network.load_state_dict(saved["network"])
        for optimiser, state in zip(optimisers, saved["optimisers"], strict=True):
            optimiser.load_state_dict(state)
        steps, spent = saved["steps"], saved["seconds"]
    elif start:
        images = torch.cat([task.draw(np.random.default_rng(seed))[0] for seed in range(6)])
        restore(network, start / f"{checkpoint.stem}.onnx", images)
    for layer in frozen:
        layer.eval()
    run = torch.compile(network) if fast else network
    abilities = torch.cpu.get_capabilities()
    halved = fast and any(has for name, has in abilities.items() if name.endswith("bf16"))
    rng, history = np.random.default_rng(steps), defaultdict(list)
    began = saved_at = time.monotonic()
    began -= spent
    while spent < minutes * 60:
        progress = spent / 60 / minutes
        # Hard samples leave a network too doubtful of ordinary ones, so a run ends on a fair draw.
        task.replay.keenness = np.interp(progress, (0.6, 0.9), (1, 0))
        images, *targets = task.draw(rng)
        with torch.autocast("cpu", torch.bfloat16, enabled=halved):
            output = run(images.contiguous(memory_format=torch.channels_last))
        losses = task.loss(output, *targets)
        torch.stack([*losses.values()]).sum().backward()
        for optimiser in optimisers:
            optimiser.param_groups[0]["lr"] = peak * rate(progress, steps)
            with torch.autocast("cpu", torch.bfloat16, enabled=halved):  # Muon multiplies matrices
                optimiser.step()
            optimiser.zero_grad()
        for name, loss in losses.items():
            history[name].append(loss.item())
        steps, spent = steps + 1, time.monotonic() - began
        if time.monotonic() - saved_at > CHECKPOINT_SECONDS or spent >= minutes * 60:
            states = [optimiser.state_dict() for optimiser in optimisers]
            saved = {"network": network.state_dict(), "optimisers": states}
            torch.save(saved | {"steps": steps, "seconds": spent}, checkpoint.with_suffix(".part"))
            checkpoint.with_suffix(".part").replace(checkpoint)
            means = " ".join(f"{name} {np.mean(values):.3f}" for name, values in history.items())
            print(f"{spent / 60:.0f} min, {steps * task.batch} samples: {means}", flush=True)
            saved_at, history = time.monotonic(), defaultdict(list)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("network", choices=TASKS)
    parser.add_argument("run", type=Path, help="the folder for checkpoints")
    parser.add_argument("--renders", type=Path, required=True)
    parser.add_argument("--photos", type=Path, help="real labelled photos to mix in")
    parser.add_argument("--minutes", type=float, default=120, help="in all, over every resumption")
    parser.add_argument("--start", type=Path, help="a folder of exported models to go on from")
    parser.add_argument("--rate", type=float, default=3e-3, help="the highest learning rate")
    parser.add_argument("--freeze", action="store_true", help="leave the first layers as they are")
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--fast", action="store_true", help="compile, and use bfloat16 if native")
    args = parser.parse_args()
    cv2.setNumThreads(1)
    torch.set_num_threads(args.threads)
    args.run.mkdir(parents=True, exist_ok=True)
    task = TASKS[args.network](args.renders, args.photos)
    checkpoint = args.run / f"{args.network}.pt"
    train(task, checkpoint, args.minutes, args.rate, args.fast, args.start, args.freeze)


if __name__ == "__main__":
    main()
