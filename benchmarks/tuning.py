"""The reader's settings against others: `python -m benchmarks.tuning FOLDER...`.

Each variant is scored on the labelled folders, with its processor time for a photo.
"""

import sys
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path
from unittest.mock import patch

import numpy as np

from calibration.scoring import Score, game_kind, labelled_photos
from models.training.render.scenes import Studio
from vision import detect, images, runtime, windows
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


def _report(name: str, reader: Reader, folders: Sequence[Path]) -> None:
    score, began = Score(), time.process_time()
    for photos in map(labelled_photos, folders):
        kind = game_kind(photos)
        for photo in photos:
            score.add(photo.faces(kind), reader.read(images.load(photo.path).pixels, kind))
    print(
        f"{name}: {(time.process_time() - began) / score.photos * 1000:.0f} ms,"
        f" {score.photos_right} of {score.photos} photos right, {score.sure} sure,"
        f" {score.dice - score.dice_right} of {score.dice} dice wrong"
    )


def main(folders: Sequence[Path]) -> None:
    _report("as shipped", Reader(), folders)
    with patch.object(detect, "COARSE", 640 * 480):
        _report("a first search of 640x480", Reader(), folders)
    with patch.object(detect, "AGAIN", 0):
        _report("no second search", Reader(), folders)
    with patch.object(windows, "WHOLE", 0):
        _report("no windows", Reader(), folders)
    _report("8-bit", eight_bits(), folders)
    _report("cv2.dnn", Reader(load=runtime.OpenCV), folders)


if __name__ == "__main__":
    main([Path(argument) for argument in sys.argv[1:]])
