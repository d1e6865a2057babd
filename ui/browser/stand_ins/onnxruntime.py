"""Stands in for onnxruntime in a browser, as far as vision.runtime uses it, with onnxruntime-web."""

import json
from types import SimpleNamespace
from typing import Any

import browser_js
import numpy as np
from numpy.typing import NDArray

from ui.browser.pictures import address_of

SessionOptions = SimpleNamespace  # ui/browser/page/networks.js has the options


def disable_telemetry_events() -> None:
    """Does nothing, since onnxruntime-web has no telemetry."""


class InferenceSession:
    _network: Any = None

    def __init__(self, model: bytes, options: object, providers: object) -> None:
        self._network = browser_js.openNetwork(
            address_of(np.frombuffer(model, np.uint8)), len(model)
        )

    def run(self, names: None, inputs: dict[str, NDArray[Any]]) -> list[NDArray[np.float32]]:
        (batch,) = (np.ascontiguousarray(one, np.float32) for one in inputs.values())
        outputs: list[NDArray[np.float32]] = []

        def allocate(*shape: int) -> int:
            outputs.append(np.empty(shape, np.float32))
            return address_of(outputs[-1])

        shape = json.dumps(batch.shape)
        browser_js.runNetwork(self._network, address_of(batch), batch.nbytes, shape, allocate)
        return outputs

    def __del__(self) -> None:
        if self._network:
            browser_js.closeNetwork(self._network)
