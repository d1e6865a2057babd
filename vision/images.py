"""The one loader of pictures: any common format, from a path or bytes, upright and in RGB."""

import io
import warnings
from enum import Enum, auto
from functools import cache
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np
from PIL import Image, ImageOps, UnidentifiedImageError

from vision.crops import Pixels

MOST_PIXELS = 120_000_000
MOST_BYTES = 200_000_000
ENOUGH = 1800
"""A JPEG is decoded at a half or a quarter of its size, as long as its long side stays this long."""

_FORMATS = ("JPEG", "PNG", "WEBP", "AVIF", "HEIF", "BMP", "GIF", "TIFF", "PPM")
_JPEG_START, _JPEG_END = b"\xff\xd8", b"\xff\xd9"
_JPEG_FILLER = b"".join(b"\xb5\x6a" * 8 + bytes([0xFF, 0xD0 + n % 8]) for n in range(9))
"""Arbitrary picture data, with each restart marker that a decoder may be waiting for."""


class Problem(Enum):
    UNREADABLE = auto()
    EMPTY = auto()
    NOT_A_PICTURE = auto()
    DAMAGED = auto()
    TOO_LARGE = auto()
    NOT_A_VIDEO = auto()
    NO_CAMERA = auto()


class PictureError(Exception):
    def __init__(self, problem: Problem, detail: str = "") -> None:
        super().__init__(problem.name, detail)
        self.problem, self.detail = problem, detail


class LoadedPhoto(NamedTuple):
    pixels: Pixels
    scale: float  # pixels of the upright original for each of `pixels`


@cache
def _formats() -> list[str]:
    try:
        from pi_heif import register_heif_opener

        register_heif_opener(thumbnails=False)
    except ImportError:  # there is no build for Android
        pass
    Image.init()
    return [name for name in _FORMATS if name in Image.OPEN]


def _rgb(image: Image.Image) -> Pixels:
    if image.mode.startswith(("I", "F")):
        deep = np.asarray(image)
        top = float(deep.max())
        grey = cv2.convertScaleAbs(deep.astype(np.float32), alpha=255 / 65535 if top > 255 else 1)
        return cv2.cvtColor(grey, cv2.COLOR_GRAY2RGB)
    if image.has_transparency_data:
        layered, image = image.convert("RGBA"), Image.new("RGB", image.size, (128, 128, 128))
        image.paste(layered, mask=layered)
    return np.asarray(image if image.mode == "RGB" else image.convert("RGB"))


def _decode(data: bytes, most_pixels: int) -> LoadedPhoto:
    with Image.open(io.BytesIO(data), formats=_formats()) as opened:
        long_side = max(opened.size)
        if opened.width * opened.height > most_pixels:
            raise PictureError(Problem.TOO_LARGE)
        opened.draft(
            None,
            (opened.width * ENOUGH // long_side or 1, opened.height * ENOUGH // long_side or 1),
        )
        opened.load()
        ImageOps.exif_transpose(opened, in_place=True)
        return LoadedPhoto(_rgb(opened), long_side / max(opened.size))


def _decode_unended(data: bytes, most_pixels: int) -> LoadedPhoto:
    """Decodes a JPEG that lacks its end marker, and refuses one that lacks more.

    Given the marker, the decoder makes up whatever is missing. But it ignores data that follows a
    whole picture, so the picture is whole if filler before the marker changes nothing.
    """
    data = data.removesuffix(_JPEG_END[:1])
    photo, filled = (_decode(data + more + _JPEG_END, most_pixels) for more in (b"", _JPEG_FILLER))
    if not np.array_equal(photo.pixels, filled.pixels):
        raise PictureError(Problem.DAMAGED)
    return photo


def load(source: Path | bytes, most_pixels: int = MOST_PIXELS) -> LoadedPhoto:
    """Returns the picture. Whatever cannot be shown as one raises PictureError, and nothing else."""
    if isinstance(source, Path):
        try:
            if source.stat().st_size > MOST_BYTES:
                raise PictureError(Problem.TOO_LARGE)
            with source.open("rb") as file:
                source = file.read(MOST_BYTES)
        except OSError as error:
            raise PictureError(Problem.UNREADABLE, error.strerror or "") from None
    if not source:
        raise PictureError(Problem.EMPTY)
    try:
        with warnings.catch_warnings(action="ignore"):
            try:
                return _decode(source, most_pixels)
            except OSError as error:
                if isinstance(error, UnidentifiedImageError) or not source.startswith(_JPEG_START):
                    raise
                return _decode_unended(source, most_pixels)
    except PictureError:
        raise
    except (Image.DecompressionBombError, MemoryError):
        raise PictureError(Problem.TOO_LARGE) from None
    except UnidentifiedImageError:
        raise PictureError(Problem.NOT_A_PICTURE) from None
    except Exception:  # each of Pillow's decoders has errors of its own
        raise PictureError(Problem.DAMAGED) from None


def jpeg(pixels: Pixels, quality: int = 90) -> bytes:
    return cv2.imencode(".jpg", pixels[..., ::-1], [cv2.IMWRITE_JPEG_QUALITY, quality])[1].tobytes()
