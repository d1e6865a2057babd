"""Flat things that get taken for dice: print, logos, cards, keyboards, crumbs and knots."""

import string
from collections.abc import Sequence
from typing import Any

import cv2
import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from models.training.render import cutouts, marks
from models.training.render.pieces import random_colour

Picture = NDArray[Any]


def tone(rng: Generator) -> Picture:
    if rng.random() < 0.45:
        grey = rng.choice([rng.uniform(5, 245), rng.uniform(170, 250), rng.uniform(5, 70)])
        return np.asarray(grey + rng.normal(0, 6, 3)).clip(0, 255)
    return np.asarray(random_colour(rng) ** (1 / 2.2) * 255)


def _paste(page: Picture, x: int, y: int, ink: Any, cover: Picture) -> None:
    spot = page[y : y + cover.shape[0], x : x + cover.shape[1]]
    rows, columns = spot.shape[:2]
    ink = ink[:rows, :columns] if np.ndim(ink) == 3 else ink
    spot[:] = spot + (ink - spot) * cover[:rows, :columns, None]


def _write(font: Any, page: Picture, text: str, at: Sequence[int], size: int, ink: Any) -> None:
    x, y = at
    for letter in text:
        shape = marks.glyph(font, letter)
        scaled = (max(1, shape.shape[1] * size // 38), max(1, shape.shape[0] * size // 38))
        _paste(page, x, y, ink, cv2.resize(shape, scaled, interpolation=cv2.INTER_AREA))
        x += scaled[0] + size // 8 + 1


def logos(rng: Generator, page: Picture) -> None:
    """Pictures printed on the table, or lying on it and casting a shadow."""
    fall = rng.normal(0, 0.07, 2) * (rng.random() < 0.5)
    for _ in range(int(rng.integers(3, 30))):
        size, (x, y) = np.exp(rng.uniform(2.8, 5.3)), rng.integers(0, len(page), 2).tolist()
        icon = cutouts.any_cutout(rng)
        shape = (np.array(icon.shape[1::-1]) * size / max(icon.shape)).astype(int) + 1
        icon = cv2.resize(icon, shape.tolist(), interpolation=cv2.INTER_AREA)
        colours, cover = icon[..., rng.permutation(3)].astype(np.float32), icon[..., 3] / 255
        if rng.random() < 0.25:
            colours, cover = tone(rng), cover * (icon[..., 1] > np.median(icon[..., 1]))
        if fall.any():
            left, top = (fall * size + (x, y)).clip(0).astype(int)
            _paste(page, left, top, np.zeros(3), cv2.GaussianBlur(cover, (0, 0), 1.5) * 0.6)
        _paste(page, x, y, colours * rng.uniform(0.5, 1), cover)


def headlines(rng: Generator, page: Picture, ink: Picture | None = None) -> None:
    """Letters as large as dice, or far larger, as on boxes, books and mats."""
    font, ink = marks.any_font(rng), tone(rng) if ink is None else ink
    y = int(rng.integers(80))
    while y < len(page):
        size = int(np.exp(rng.uniform(2.6, 5.4)))
        text = "".join(rng.choice(list(string.ascii_letters + string.digits), 1 + 600 // size))
        _write(font, page, text, (int(rng.integers(60)), y), size, ink)
        y += int(size * rng.uniform(1.2, 2.2))


def shapes(rng: Generator, page: Picture) -> None:
    """Boards and maps: shapes, lines, digits and words."""
    palette, font = [tone(rng) for _ in range(6)], marks.any_font(rng)
    for _ in range(int(rng.choice([8, 30, 120]))):
        ink, (x, y) = palette[rng.integers(6)], rng.integers(0, len(page), 2).tolist()
        size, form = int(np.exp(rng.uniform(1.3, 4.6))), rng.integers(7)
        pen, colour = int(rng.choice([-1, -1, 1, 2, 4])), ink.tolist()
        if form == 0:
            cv2.circle(page, (x, y), size, colour, pen, cv2.LINE_AA)
        elif form == 1:
            cv2.rectangle(
                page, (x, y), (x + size, y + int(size * rng.uniform(0.5, 2))), colour, pen
            )
        elif form == 2:
            corners = (rng.normal(0, size, (int(rng.integers(3, 7)), 2)) + (x, y)).astype(np.int32)
            cv2.fillPoly(page, [corners], colour, cv2.LINE_AA)
        elif form == 3:
            cv2.ellipse(page, (x, y), (size * 3, size), x, 0, 200, colour, abs(pen), cv2.LINE_AA)
        else:
            letters = list(string.digits if form == 4 else string.ascii_letters)
            text = "".join(rng.choice(letters, rng.integers(1, 3 if form == 4 else 12)))
            _write(font, page, text, (x, y), 7 + size // int(rng.integers(2, 6)), ink)


def paragraphs(rng: Generator, page: Picture) -> None:
    font, size = marks.any_font(rng), int(rng.integers(4, 16))
    ink, line = (
        255.0 * (page.mean() < 90) + np.zeros(3),
        np.zeros((size * 2, len(page) * 2, 3), np.float32),
    )
    _write(
        font,
        line,
        "".join(rng.choice(list(string.ascii_letters), 1200 // size)),
        (0, 0),
        size,
        np.ones(3),
    )
    for y in range(0, len(page), int(size * rng.uniform(1.5, 2.5))):
        start = int(rng.integers(len(page)))
        _paste(page, 0, y, ink, line[:, start : start + len(page), 0])


def keyboard(rng: Generator, page: Picture) -> None:
    font, pitch, ink = marks.any_font(rng), int(rng.integers(24, 90)), tone(rng)
    cap = np.full(3, rng.uniform(10, 70)) if rng.random() < 0.7 else tone(rng)
    top, gap = int(rng.integers(0, len(page) // 2)), max(1, int(pitch * rng.uniform(0.04, 0.14)))
    page[top : top + pitch * 6] = ink * rng.uniform(0.2, 1) if rng.random() < 0.4 else cap * 0.3
    for y in range(top, top + pitch * 6, pitch):
        for x in range(int(rng.integers(pitch)), len(page), pitch):
            for inset, light in ((gap, rng.uniform(0.5, 1.6)), (gap * 2, rng.uniform(0.9, 1.1))):
                corners = (x + inset, y + inset), (x + pitch - inset, y + pitch - gap * 2)
                cv2.rectangle(page, *corners, (cap * light).tolist(), -1)
            text = "".join(
                rng.choice(list(string.ascii_uppercase + "0123456789.:*=+"), rng.integers(1, 3))
            )
            _write(font, page, text, (x + pitch // 4, y + pitch // 4), pitch // 4, ink)


def crumbs(rng: Generator, page: Picture) -> None:
    """Draws dust, scratches, holes and the knots of wood."""
    ink = np.full(3, 255.0 * (page.mean() < 110)) if rng.random() < 0.7 else tone(rng)
    for _ in range(int(rng.choice([6, 40, 300]))):
        x, y, turn = rng.integers(0, len(page), 3).tolist()
        axes = (rng.exponential(1.6, 2) + 0.5).astype(int).tolist()
        colour = page[y, x] + (ink - page[y, x]) * rng.uniform(0.2, 1)
        cv2.ellipse(page, (x, y), axes, turn, 0, 360, colour.tolist(), -1, cv2.LINE_AA)
    for _ in range(int(rng.integers(4))):
        size, (x, y) = int(rng.integers(16, 70)), rng.integers(0, len(page), 2).tolist()
        away = np.hypot(*(np.mgrid[:size, :size] / size * 2 - 1))
        mottle = cv2.resize(rng.random((7, 7)), (size, size), interpolation=cv2.INTER_CUBIC)
        _paste(page, x, y, page[y, x] * 0.15, np.clip((1 - away) * 4, 0, 1) * mottle.clip(0.2, 1))


def cards(rng: Generator, page: Picture) -> None:
    for _ in range(int(rng.integers(1, 5))):
        (x, y), wide = rng.integers(0, len(page) - 80, 2).tolist(), int(rng.integers(45, 220))
        tall, ink = int(wide * 1.42), np.array([(190.0, 25, 30), (20, 20, 25)][rng.integers(2)])
        cv2.rectangle(page, (x, y), (x + wide, y + tall), [rng.uniform(200, 250)] * 3, -1)
        cv2.rectangle(page, (x, y), (x + wide, y + tall), (120, 120, 120), 1)
        _write(
            marks.any_font(rng),
            page,
            str(rng.choice(list("23456789AK"))),
            (x + 4, y + 4),
            wide // 7,
            ink,
        )
        diamond = rng.random() < 0.4
        for i, j in marks.PIPS[int(rng.integers(1, 7))]:
            middle, r = np.array([x + wide * (0.5 + i / 5), y + tall * (0.5 + j * 0.3)]), wide / 10
            tips = middle + r * np.array([(-1, 0), (0, -1.3 * diamond), (1, 0), (0, 1.3)])
            cv2.fillPoly(page, [tips.astype(np.int32)], ink.tolist(), cv2.LINE_AA)
            for side in () if diamond else (-0.5, 0.5):
                lobe = (middle + (side * r, -r * 0.2)).astype(int).tolist()
                cv2.circle(page, lobe, int(r * 0.55), ink.tolist(), -1, cv2.LINE_AA)


CHANCES = {
    paragraphs: 0.07, headlines: 0.06, shapes: 0.2, keyboard: 0.06, logos: 0.3, cards: 0.06, crumbs: 0.3,
}  # fmt: skip
