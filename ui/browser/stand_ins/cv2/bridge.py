"""Calls a function of opencv.js with NumPy's arrays. ui/browser/page/opencv.js is the other half."""

import json
from typing import Any

import browser_js
import numpy as np
from numpy.typing import NDArray

from ui.browser.pictures import address_of

Array = NDArray[Any]

OUTPUT = {"output": True}  # stands where opencv.js takes an array to write to
DEPTHS = [
    np.dtype(name) for name in ("u1", "i1", "u2", "i2", "i4", "f4", "f8")
]  # by OpenCV's number


def call(name: str, *arguments: Any) -> list[Any]:
    """Returns the number that the function returns, if any, and then the arrays that it writes."""
    given = [np.ascontiguousarray(a) if isinstance(a, np.ndarray) else a for a in arguments]
    outputs: list[Array] = []

    def allocate(rows: int, columns: int, kind: int) -> int:
        channels = (kind // 8 + 1,) if kind >= 8 else ()
        outputs.append(np.empty((rows, columns, *channels), DEPTHS[kind % 8]))
        return address_of(outputs[-1])

    number = browser_js.callOpenCV(name, json.dumps(given, default=_described), allocate)
    return outputs if number is None else [number, *outputs]


def _described(value: Array | np.generic) -> object:
    if isinstance(value, np.generic):
        return value.item()
    rows, columns, channels = (*value.shape, 1, 1)[:3]
    return {
        "array": (address_of(value), rows, columns, DEPTHS.index(value.dtype) + 8 * (channels - 1))
    }
