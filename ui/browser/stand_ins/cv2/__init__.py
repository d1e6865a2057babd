"""Stands in for OpenCV's Python package in a browser, with OpenCV's own build for browsers behind it.

It has the functions that the project calls, with the arguments that it gives them. It opens no videos
or cameras, since the page supplies the frames.
"""

from collections.abc import Sequence
from typing import Any

import browser_js
import numpy as np

from ui.browser.pictures import image_of

from . import aruco as aruco
from . import dnn as dnn
from .bridge import OUTPUT, Array, call

BORDER_CONSTANT = 0
COLOR_RGB2GRAY, COLOR_GRAY2RGB = 7, 8
CV_32S, CV_32F = 4, 5
IMWRITE_JPEG_QUALITY = 1
INTER_LINEAR, INTER_CUBIC, INTER_AREA = 1, 2, 3
RANSAC = 8
ROTATE_90_CLOCKWISE, ROTATE_180, ROTATE_90_COUNTERCLOCKWISE = 0, 1, 2
TM_CCOEFF_NORMED = 5

Pair = Sequence[float]


class VideoCapture:
    """Is here for annotations alone."""


def setLogLevel(level: int) -> None:
    """Does nothing, since only the opening of videos is logged."""


def _size(size: Pair) -> dict[str, float]:
    return {"width": size[0], "height": size[1]}


def _colour(channels: Sequence[float]) -> list[float]:
    return [*channels, 0, 0, 0, 0][:4]


def _points(points: Array) -> Array:
    return points.reshape(-1, 1, 2)


def absdiff(one: Array, other: Array) -> Array:
    return call("absdiff", one, other, OUTPUT)[0]


def arcLength(curve: Array, closed: bool) -> float:
    return call("arcLength", _points(curve), closed)[0]


def blur(image: Array, ksize: Pair) -> Array:
    return call("blur", image, OUTPUT, _size(ksize))[0]


def connectedComponents(image: Array, connectivity: int = 8) -> list[Any]:
    return call("connectedComponents", image, OUTPUT, connectivity, CV_32S)


def connectedComponentsWithStats(image: Array, connectivity: int = 8) -> list[Any]:
    return call("connectedComponentsWithStats", image, *[OUTPUT] * 3, connectivity, CV_32S)


def convertScaleAbs(image: Array, alpha: float = 1) -> Array:
    return call("convertScaleAbs", image, OUTPUT, alpha)[0]


def copyMakeBorder(
    image: Array, top: int, bottom: int, left: int, right: int, kind: int, value: Pair = ()
) -> Array:
    return call("copyMakeBorder", image, OUTPUT, top, bottom, left, right, kind, _colour(value))[0]


def cvtColor(image: Array, code: int) -> Array:
    return call("cvtColor", image, OUTPUT, code)[0]


def dilate(image: Array, kernel: Array) -> Array:
    return call("dilate", image, OUTPUT, kernel)[0]


def findHomography(
    source: Array, target: Array, method: int, leeway: float
) -> tuple[Array | None, Array]:
    fitting, matrix = call(
        "findHomography", _points(source), _points(target), method, leeway, OUTPUT
    )
    return matrix if matrix.size else None, fitting


def flip(image: Array, code: int) -> Array:
    return call("flip", image, OUTPUT, code)[0]


def GaussianBlur(image: Array, ksize: Pair, sigma: float) -> Array:
    return call("GaussianBlur", image, OUTPUT, _size(ksize), sigma)[0]


def getPerspectiveTransform(source: Array, target: Array) -> Array:
    return call("getPerspectiveTransform", _points(source), _points(target))[0]


def getRotationMatrix2D(centre: Pair, degrees: float, scale: float) -> Array:
    return call("getRotationMatrix2D", {"x": centre[0], "y": centre[1]}, degrees, scale)[0]


def imencode(suffix: str, bgr: Array, options: Sequence[int]) -> tuple[bool, Array]:
    assert (suffix, options[0]) == (".jpg", IMWRITE_JPEG_QUALITY)
    jpeg = browser_js.encodeJpeg(image_of(bgr[..., ::-1]), options[1])
    return True, np.frombuffer(jpeg.to_bytes(), np.uint8)


def Laplacian(image: Array, depth: int) -> Array:
    return call("Laplacian", image, OUTPUT, depth)[0]


def magnitude(x: Array, y: Array) -> Array:
    return call("magnitude", x, y, OUTPUT)[0]


def matchTemplate(image: Array, template: Array, method: int) -> Array:
    return call("matchTemplate", image, template, OUTPUT, method)[0]


def meanStdDev(image: Array) -> list[Array]:
    return call("meanStdDev", image, OUTPUT, OUTPUT)


def perspectiveTransform(points: Array, matrix: Array) -> Array:
    return call("perspectiveTransform", points, OUTPUT, matrix)[0]


def resize(image: Array, dsize: Pair, interpolation: int = INTER_LINEAR) -> Array:
    return call("resize", image, OUTPUT, _size(dsize), 0, 0, interpolation)[0]


def rotate(image: Array, code: int) -> Array:
    return call("rotate", image, OUTPUT, code)[0]


def Sobel(image: Array, depth: int, dx: int, dy: int) -> Array:
    return call("Sobel", image, OUTPUT, depth, dx, dy)[0]


def warpAffine(
    image: Array, matrix: Array, dsize: Pair, flags: int = INTER_LINEAR, borderValue: Pair = ()
) -> Array:
    border = BORDER_CONSTANT, _colour(borderValue)
    return call("warpAffine", image, OUTPUT, matrix, _size(dsize), flags, *border)[0]


def warpPerspective(image: Array, matrix: Array, dsize: Pair) -> Array:
    return call("warpPerspective", image, OUTPUT, matrix, _size(dsize))[0]
