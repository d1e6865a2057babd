"""Stands in for Pillow in a browser, as far as vision.images uses it to load a picture."""

from contextlib import nullcontext
from types import SimpleNamespace
from typing import IO, Any

from numpy.typing import NDArray

from ui.browser.pictures import DecodedPicture, decode


class UnidentifiedImageError(OSError):
    pass


class _Opened:
    """A picture that is already upright, in RGB, and as small as `draft` would make it."""

    mode, has_transparency_data = "RGB", False

    def __init__(self, decoded: DecodedPicture) -> None:
        self._pixels = decoded.pixels
        self.size = self.width, self.height = decoded.full_size

    def draft(self, mode: None, size: tuple[int, int]) -> None:
        self.size = self._pixels.shape[1], self._pixels.shape[0]

    def load(self) -> None:
        """Does nothing, since the pixels are there."""

    def __array__(self, dtype: object = None, copy: object = None) -> NDArray[Any]:
        return self._pixels


def _open(file: IO[bytes], formats: object) -> nullcontext[_Opened]:
    if decoded := decode(data := file.read()):
        return nullcontext(_Opened(decoded))
    raise ValueError if data.startswith((b"\xff\xd8", b"\x89PNG")) else UnidentifiedImageError


Image = SimpleNamespace(
    Image=_Opened, open=_open, init=lambda: None, OPEN=(), DecompressionBombError=MemoryError
)
ImageOps = SimpleNamespace(exif_transpose=lambda image, in_place: None)
