"""Stores exported models in 8 bits: `python -m models.training.quantise EXPORTED OUT FOLDER...`.

They are then a quarter of the size and about twice as fast. The labelled folders show what range of
values each layer must hold.
"""

import argparse
from collections.abc import Iterable, Sequence
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import numpy as np
import onnx
from numpy.typing import NDArray

from models.training.photos import photos_under
from vision import runtime
from vision.read import Reader
from vision.reading import ANY

MODELS = ("detector.onnx", "reader.onnx", "numerals.onnx")
PHOTOS = 40  # from each folder


def quantise(model: Path, inputs: Iterable[NDArray[Any]], out: Path) -> None:
    """Writes a model in 8 bits, but for its first and last layers, which gain no speed by it.

    Weights use only 7 of the bits, since sums of more overflow on older processors.
    """
    tools, graph = runtime.import_onnxruntime("onnxruntime.quantization"), onnx.load(model).graph
    ends = {one.name for one in (*graph.input, *graph.output)}
    outer = [node.name for node in graph.node if node.output[0] in ends or "pixels" in node.input]
    batches = ({"pixels": batch} for batch in inputs)
    tools.quantize_static(
        model, out, SimpleNamespace(get_next=lambda: next(batches, None)), per_channel=True,
        reduce_range=True, activation_type=tools.QuantType.QUInt8, nodes_to_exclude=outer,
    )  # fmt: skip


class Recorder:
    """A network that keeps its inputs."""

    def __init__(self, model: bytes) -> None:
        self._network = runtime.load(model)
        self.inputs: list[NDArray[Any]] = []

    def run(self, batch: NDArray[np.float32]) -> Sequence[NDArray[Any]]:
        self.inputs.append(batch)
        return self._network.run(batch)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("exported", type=Path)
    parser.add_argument("out", type=Path)
    parser.add_argument("folders", type=Path, nargs="+")
    args = parser.parse_args()
    models = {name: (args.exported / name).read_bytes() for name in MODELS}
    recorders = {model: Recorder(model) for model in models.values()}
    reader = Reader(args.exported, recorders.__getitem__)
    for folder in args.folders:
        photos = [photo for photo in photos_under(folder) if not photo.held_out]
        for photo in photos[:: 1 + len(photos) // PHOTOS]:
            reader.read(photo.pixels(), ANY)
    args.out.mkdir(parents=True, exist_ok=True)
    for name, model in models.items():
        quantise(args.exported / name, recorders[model].inputs, args.out / name)


if __name__ == "__main__":
    main()
