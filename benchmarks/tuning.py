"""The reader's settings against others: `python -m benchmarks.tuning FOLDER...`.

Each variant is timed on a 1280x720 frame of twelve d6, and scored on the labelled folders.
"""

import sys
import tempfile
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

import numpy as np

from benchmarks.common import median_ms
from calibration.scoring import Score, game_kind, labelled_photos
from models.training.render.scenes import Studio
from models.training.render.throws import Film
from vision import images, runtime
from vision.detect import SIZES
from vision.read import Reader

quantization = runtime.import_onnxruntime("onnxruntime.quantization")


class Recorder(quantization.CalibrationDataReader):
    """A network that keeps its inputs, from which the ranges of 8-bit values are set."""

    def __init__(self, model: bytes) -> None:
        self.model, self._network, self._batches = model, runtime.load(model), []

    def run(self, batch: np.ndarray) -> Sequence[np.ndarray]:
        self._batches.append({"pixels": batch.copy()})
        return self._network.run(batch)

    def get_next(self) -> dict | None:
        return self._batches.pop() if self._batches else None

    def quantised(self) -> runtime.Network:
        with tempfile.TemporaryDirectory() as folder:
            source, target = Path(folder, "float.onnx"), Path(folder, "int8.onnx")
            source.write_bytes(self.model)
            quantization.quantize_static(
                source, target, self, per_channel=True, reduce_range=True,
                activation_type=quantization.QuantType.QUInt8,
            )  # fmt: skip
            return runtime.load(target.read_bytes())


def eight_bits() -> Reader:
    recorders: dict[bytes, Recorder] = {}
    reader, studio = Reader(load=lambda m: recorders.setdefault(m, Recorder(m))), Studio(5)
    for _ in range(40):
        reader.look(studio.scene()[0])
    return Reader(load=lambda model: recorders[model].quantised())


def variants() -> Iterator[tuple[str, Reader]]:
    yield "as shipped", Reader()
    for size in (512, 800):
        yield f"searched at {size} px", Reader(sizes=(size, *SIZES[1:]))
    yield "one thread", Reader(load=partial(runtime.OnnxRuntime, threads=1))
    yield "8-bit", eight_bits()


def main(folders: Sequence[Path]) -> None:
    scene = Film(size=(1280, 720), across=44)
    frame = scene.picture(scene.spread([1, 2, 3, 4, 5, 6] * 2))
    for name, reader in variants():
        score = Score()
        for photos in map(labelled_photos, folders):
            kind = game_kind(photos)
            for photo in photos:
                score.add(photo.values(kind), reader.read(images.load(photo.path).pixels, kind))
        print(
            f"{name}: {median_ms(partial(reader.read, frame, 'd6'), 100):.0f} ms,"
            f" {score.photos_right} of {score.photos} photos right, {score.sure} sure,"
            f" {score.dice - score.dice_right} of {score.dice} dice wrong"
        )


if __name__ == "__main__":
    main([Path(argument) for argument in sys.argv[1:]])
