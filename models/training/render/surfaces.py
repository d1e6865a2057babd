"""Table tops: procedural ones, and dice-free patches of real photos."""

from collections.abc import Callable, Sequence
from typing import Any

import cv2
import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from models.training.render import prints

SIDE = 512
PATCHES = 0.3  # the usual share of surfaces that come from photos
Picture = NDArray[Any]
_Y, _X = np.mgrid[:SIDE, :SIDE].astype(np.float32)


def noise(rng: Generator, across: int, down: int, size: tuple[int, int] = (SIDE, SIDE)) -> Picture:
    """Returns smooth noise around 0, with so many bumps each way."""
    grid = rng.standard_normal((down, across), np.float32)
    return cv2.resize(grid, size, interpolation=cv2.INTER_CUBIC)


def _blend(a: Picture, b: Picture, share: Picture) -> Picture:
    ramp = np.linspace(a, b, 256).clip(0, 255).astype(np.uint8)
    return np.asarray(ramp[(np.clip(share, 0, 1) * 255).astype(np.uint8)])


def _plain(rng: Generator) -> Picture:
    tone, fine = prints.tone(rng), int(rng.choice([40, 120, 256, 512]))
    depth = rng.uniform(0.02, 0.75) ** 1.5
    share = 0.5 + noise(rng, fine, fine) * 0.2 + noise(rng, 5, 5) * 0.08
    return _blend(tone * (1 - depth), tone * (1 + depth), share)


def _wood(rng: Generator) -> Picture:
    tone = np.array([0.87, 0.68, 0.45]) ** rng.uniform(0.3, 2.6) * rng.uniform(130, 270)
    rings = np.sin(_Y * rng.uniform(0.05, 0.5) + noise(rng, 3, 7) * rng.uniform(1, 8))
    share = 0.5 + rings * rng.uniform(0, 0.3) + noise(rng, int(rng.integers(4, 40)), 300) * 0.18
    share -= (_Y % rng.integers(90, 600) < 2) * 0.6
    return _blend(tone * rng.uniform(0.45, 0.9), tone, share)


def _cloth(rng: Generator) -> Picture:
    period, form = np.exp(rng.uniform(1.3, 4.6)), rng.integers(4)
    a, b = (np.sin(axis * np.float32(2 * np.pi / period)) for axis in (_X, _Y))
    cut = rng.uniform(0, 0.95)
    share = [a * b * 4 + 0.5, ((a > cut) * 1.0 + (b > cut)) / 2, (a + b - 0.7 - cut) * 6, a * 3][
        form
    ]
    return _blend(
        prints.tone(rng), prints.tone(rng), share + noise(rng, 200, 200) * rng.uniform(0, 0.2)
    )


def _stone(rng: Generator) -> Picture:
    share = sum(noise(rng, n, n) * rng.uniform(0, 0.3) for n in (6, 20, 60, 170))
    return _blend(
        prints.tone(rng), prints.tone(rng), np.asarray(share) * rng.uniform(0.5, 3) + rng.random()
    )


MAKERS: list[Callable[[Generator], Picture]] = [_plain, _wood, _cloth, _stone]


def camouflage(rng: Generator, surface: Picture, body: Picture, ink: Picture) -> Picture:
    """Returns the surface in a die's own colour, or print in its two colours. They are 8-bit RGB."""
    form = rng.random()
    if form < 0.5:
        return cv2.transform(surface, np.diag(body / (np.median(surface[::8, ::8], (0, 1)) + 1)))
    paper, letters = (body, ink) if form < 0.8 else (prints.tone(rng), body)
    page = _blend(paper * 0.9, paper * 1.05, 0.5 + noise(rng, 6, 6) * 0.2)
    if rng.random() < 0.4:
        prints.paragraphs(rng, page)
    if form > 0.8 or rng.random() < 0.6:
        prints.headlines(rng, page, letters)
    if rng.random() < 0.4:
        prints.shapes(rng, page)
    return page


def random_surface(
    rng: Generator, patches: Sequence[Picture] = (), share: float = PATCHES
) -> Picture:
    """Returns a square of 8-bit RGB. A `share` of them are made from one of the patches."""
    if patches and rng.random() < share:
        page = cv2.resize(patches[int(rng.integers(len(patches)))], (SIDE, SIDE))
        if rng.random() < 0.5:
            page = np.ascontiguousarray(page[..., rng.permutation(3)])
    else:
        page = MAKERS[rng.choice(4, p=[0.46, 0.24, 0.16, 0.14])](rng)
    if rng.random() < 0.2:  # the edge of a sheet, a mat or a tray
        edge = int(rng.integers(120, SIDE - 120))
        page[:edge] = MAKERS[rng.integers(2)](rng)[:edge]
    for add, chance in prints.CHANCES.items():
        if rng.random() < chance:
            add(rng, page)
    return page
