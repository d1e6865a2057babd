"""Averages a model's weights with those of the one that it was trained on from.

`python -m models.training.blend NEW.onnx OLD.onnx OUT.onnx`. A short run forgets some of what it
started with. The mean keeps most of that, and much of what the run gained.
"""

import argparse
from pathlib import Path

import onnx
from onnx.numpy_helper import from_array, to_array

from models.training.restore import weights_of


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("new", "old", "out"):
        parser.add_argument(name)
    parser.add_argument("--share", type=float, default=0.5, help="of the new model")
    args = parser.parse_args()
    model, start = onnx.load(args.new), weights_of(Path(args.old))
    for own in model.graph.initializer:
        earlier = start[own.name.removeprefix("reader.")]
        mean = to_array(own) * args.share + earlier * (1 - args.share)
        own.CopyFrom(from_array(mean, own.name))
    onnx.save(model, args.out)


if __name__ == "__main__":
    main()
