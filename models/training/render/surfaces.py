"""Table tops: procedural ones, and dice-free patches of real photos."""

import string
from collections.abc import Callable, Sequence
from typing import Any

import cv2
import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from models.training.render import marks
from models.training.render.pieces import random_colour

SIDE = 512
Picture = NDArray[Any]
_Y, _X = np.mgrid[:SIDE, :SIDE].astype(np.float32)


def noise(rng: Generator, across: int, down: int, size: tuple[int, int] = (SIDE, SIDE)) -> Picture:
    """Smooth noise around 0, with so many bumps each way."""
    grid = rng.standard_normal((down, across), np.float32)
    return cv2.resize(grid, size, interpolation=cv2.INTER_CUBIC)


def _tone(rng: Generator) -> Picture:
    if rng.random() < 0.45:
        grey = rng.choice([rng.uniform(15, 245), rng.uniform(170, 250)])
        return np.asarray(grey + rng.normal(0, 6, 3)).clip(0, 255)
    return np.asarray(random_colour(rng) ** (1 / 2.2) * 255)


def _blend(a: Picture, b: Picture, share: Picture) -> Picture:
    ramp = np.linspace(a, b, 256).clip(0, 255).astype(np.uint8)
    return np.asarray(ramp[(np.clip(share, 0, 1) * 255).astype(np.uint8)])


def _plain(rng: Generator) -> Picture:
    tone, fine = _tone(rng), int(rng.choice([40, 120, 256, 512]))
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
    share = [a * b * 4 + 0.5, ((a > cut) * 1.0 + (b > cut)) / 2, (a + b - 0.7 - cut) * 6, a * 3][form]
    return _blend(_tone(rng), _tone(rng), share + noise(rng, 200, 200) * rng.uniform(0, 0.2))


def _stone(rng: Generator) -> Picture:
    share = sum(noise(rng, n, n) * rng.uniform(0, 0.3) for n in (6, 20, 60, 170))
    return _blend(_tone(rng), _tone(rng), np.asarray(share) * rng.uniform(0.5, 3) + rng.random())


def _write(rng: Generator, page: Picture, text: str, at: Sequence[int], size: int, ink: Any) -> None:
    font, (x, y) = marks.any_font(rng), at[:2]
    for letter in text:
        shape = marks.glyph(font, letter)
        scaled = (max(1, shape.shape[1] * size // 38), max(1, shape.shape[0] * size // 38))
        spot = page[y : y + scaled[1], x : x + scaled[0]]
        if spot.size:
            cover = cv2.resize(shape, scaled, interpolation=cv2.INTER_AREA)
            spot[:] = spot + (ink - spot) * cover[: spot.shape[0], : spot.shape[1], None]
        x += scaled[0] + size // 8 + 1


def _print(rng: Generator) -> Picture:
    """Boards, maps and pages: shapes, lines, digits and words."""
    page, palette = _plain(rng), [_tone(rng) for _ in range(6)]
    for _ in range(int(rng.choice([6, 25, 90]))):
        tone, (x, y) = palette[rng.integers(6)], rng.integers(0, SIDE, 2).tolist()
        size, form = int(np.exp(rng.uniform(1.3, 4.6))), rng.integers(6)
        pen, ink = int(rng.choice([-1, -1, 1, 2, 4])), tone.tolist()
        if form == 0:
            cv2.circle(page, (x, y), size, ink, pen, cv2.LINE_AA)
        elif form == 1:
            cv2.rectangle(page, (x, y), (x + size, y + int(size * rng.uniform(0.5, 2))), ink, pen)
        elif form == 2:
            corners = (rng.normal(0, size, (int(rng.integers(3, 7)), 2)) + (x, y)).astype(np.int32)
            cv2.fillPoly(page, [corners], ink, cv2.LINE_AA)
        elif form == 3:
            cv2.ellipse(page, (x, y), (size * 3, size), x, 0, 200, ink, abs(pen), cv2.LINE_AA)
        else:
            letters = list(string.digits if form == 4 else string.ascii_letters)
            text = "".join(rng.choice(letters, rng.integers(1, 3 if form == 4 else 12)))
            _write(rng, page, text, (x, y), 7 + size // 3, tone)
    return page


def _lay_cards(rng: Generator, page: Picture) -> None:
    for _ in range(int(rng.integers(1, 5))):
        (x, y), wide = rng.integers(0, SIDE - 80, 2).tolist(), int(rng.integers(45, 170))
        tall, ink = int(wide * 1.42), np.array([(190.0, 25, 30), (20, 20, 25)][rng.integers(2)])
        cv2.rectangle(page, (x, y), (x + wide, y + tall), [rng.uniform(200, 250)] * 3, -1)
        cv2.rectangle(page, (x, y), (x + wide, y + tall), (120, 120, 120), 1)
        _write(rng, page, str(rng.choice(list("23456789AK"))), (x + 4, y + 4), wide // 7, ink)
        diamond = rng.random() < 0.4
        for i, j in marks.PIPS[int(rng.integers(1, 7))]:
            middle, r = np.array([x + wide * (0.5 + i / 5), y + tall * (0.5 + j * 0.3)]), wide / 10
            tips = middle + r * np.array([(-1, 0), (0, -1.3 * diamond), (1, 0), (0, 1.3)])
            cv2.fillPoly(page, [tips.astype(np.int32)], ink.tolist(), cv2.LINE_AA)
            for side in () if diamond else (-0.5, 0.5):
                lobe = (middle + (side * r, -r * 0.2)).astype(int).tolist()
                cv2.circle(page, lobe, int(r * 0.55), ink.tolist(), -1, cv2.LINE_AA)


MAKERS: list[Callable[[Generator], Picture]] = [_plain, _wood, _cloth, _stone, _print]


def random_surface(rng: Generator, patches: Sequence[Picture] = ()) -> Picture:
    """A square of 8-bit RGB."""
    if patches and rng.random() < 0.3:
        page = cv2.resize(patches[rng.integers(len(patches))], (SIDE, SIDE))
        if rng.random() < 0.5:
            page = np.ascontiguousarray(page[..., rng.permutation(3)])
    else:
        page = MAKERS[rng.choice(5, p=[0.33, 0.2, 0.15, 0.1, 0.22])](rng)
    if rng.random() < 0.2:  # the edge of a sheet, a mat or a tray
        edge = int(rng.integers(120, SIDE - 120))
        page[:edge] = MAKERS[rng.integers(2)](rng)[:edge]
    if rng.random() < 0.06:
        _lay_cards(rng, page)
    return page
