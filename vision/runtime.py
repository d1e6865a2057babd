"""Runs an ONNX file with onnxruntime or, where that is missing or broken, with `cv2.dnn`."""

import json
import os
from collections.abc import Sequence
from importlib import import_module, resources
from pathlib import Path
from typing import Any, Protocol

import cv2
import numpy as np
from numpy.typing import NDArray


class Network(Protocol):
    def run(self, batch: NDArray[np.float32]) -> Sequence[NDArray[Any]]: ...


def import_onnxruntime(module: str = "onnxruntime") -> Any:
    """Imports onnxruntime, or one of its modules, with its telemetry turned off.

    The variable is read as the library loads. Older Windows builds obey only the call.
    """
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import_module("onnxruntime").disable_telemetry_events()
    return import_module(module)


class OnnxRuntime:
    def __init__(self, model: bytes) -> None:
        onnxruntime = import_onnxruntime()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # a second costs far more work than it saves in waiting
        options.enable_mem_pattern = False  # it is planned for one size of input, and ours vary
        options.log_severity_level = 3
        self._session = onnxruntime.InferenceSession(model, options, ["CPUExecutionProvider"])

    def run(self, batch: NDArray[np.float32]) -> Sequence[NDArray[Any]]:
        outputs: list[NDArray[Any]] = self._session.run(None, {"pixels": batch})
        return outputs


class OpenCV:
    def __init__(self, model: bytes) -> None:
        self._net = cv2.dnn.readNetFromONNX(np.frombuffer(model, np.uint8))
        self._outputs = sorted(self._net.getUnconnectedOutLayersNames())

    def run(self, batch: NDArray[np.float32]) -> Sequence[NDArray[Any]]:
        self._net.setInput(np.ascontiguousarray(batch))
        return [output.copy() for output in self._net.forward(self._outputs)]


def model_bytes(name: str, folder: Path | None = None) -> bytes:
    """Returns a shipped model, or the one of that name in `folder`."""
    return (folder or resources.files("models")).joinpath(name).read_bytes()


def load(model: bytes) -> Network:
    """Returns the model as a network. Its outputs come in the alphabetical order of their names."""
    try:
        return OnnxRuntime(model)
    except (ImportError, OSError):
        return OpenCV(model)


def metadata(model: bytes) -> dict[str, Any]:
    """Returns the JSON that the export stored in the model. `cv2.dnn` has no way to read it."""
    tail = model[model.rindex(b"dice-companion") :]
    about: dict[str, Any] = json.JSONDecoder().raw_decode(
        tail[tail.index(b'{"') :].decode("latin-1")
    )[0]
    return about
