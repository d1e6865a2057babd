"""Averages a model's weights with those of the one that it was trained on from.

`python -m models.training.blend NEW.onnx OLD.onnx OUT.onnx`. A short run forgets some of what it
started with. The mean keeps most of that, and much of what the run gained.
"""

import sys

import onnx
from onnx.numpy_helper import from_array, to_array


def main(new: str, old: str, out: str) -> None:
    model, start = onnx.load(new), onnx.load(old)
    for own, earlier in zip(model.graph.initializer, start.graph.initializer, strict=True):
        if (own.name, own.dims) != (earlier.name, earlier.dims):
            raise SystemExit(f"{new} and {old} differ in layer {own.name}.")
        own.CopyFrom(from_array((to_array(own) + to_array(earlier)) / 2, own.name))
    onnx.save(model, out)


if __name__ == "__main__":
    main(*sys.argv[1:])
