"""Has pictures decoded, and passes arrays to and from the page's scripts.

A browser decodes pictures well, but Python cannot wait for it. So in a helper, the job that meets a
picture is broken off, and is done again once the browser has decoded it. The Controller's own Python
only meets JPEGs that the program has made, and has a slower decoder for them.
"""

from typing import Any, NamedTuple

import browser_js
import numpy as np
from numpy.typing import NDArray


class DecodedPicture(NamedTuple):
    pixels: NDArray[np.uint8]  # a large photo's are halved until they are few enough
    full_size: tuple[int, int]


class NotDecodedYet(BaseException):
    """Breaks a job off. Its one argument is the picture's file."""


by_browser: dict[bytes, DecodedPicture | None] | None = None
"""In a helper, the pictures of the present job by their files. None is for one that is no picture."""


def address_of(array: NDArray[Any]) -> int:
    """Returns where a contiguous array lies in Pyodide's memory. Keep the array while that is used."""
    assert array.flags.c_contiguous
    return int(array.__array_interface__["data"][0])


def pixels_of(image: Any) -> NDArray[np.uint8]:
    """Returns the RGB pixels of a script's ImageData."""
    pixels = np.empty((image.height, image.width, 3), np.uint8)
    browser_js.copyPixels(image, address_of(pixels))
    return pixels


def image_of(pixels: NDArray[np.uint8]) -> Any:
    """Returns RGB pixels as a script's ImageData."""
    pixels = np.ascontiguousarray(pixels)
    return browser_js.imageAt(address_of(pixels), pixels.shape[1], pixels.shape[0])


def decode(file: bytes) -> DecodedPicture | None:
    if by_browser is None:
        image = browser_js.decodeJpeg(address_of(np.frombuffer(file, np.uint8)), len(file))
        return DecodedPicture(pixels_of(image), (image.width, image.height))
    if file not in by_browser:
        raise NotDecodedYet(file)
    return by_browser[file]
