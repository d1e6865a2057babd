"""Busy surfaces of strong contrast: game boards and grilles."""

import cv2
import numpy as np
from numpy.random import Generator

from models.training.render import prints
from models.training.render.surfaces import MAKERS, SIDE, Picture


def _inks(rng: Generator) -> list[list[float]]:
    dark, light = np.full(3, rng.uniform(5, 40)), np.full(3, rng.uniform(200, 250))
    inks = [dark, light, prints.tone(rng), prints.tone(rng)]
    return [inks[at].tolist() for at in rng.permutation(4)[:2]]


def _points(rng: Generator, page: Picture) -> None:
    """Draws the long triangles of a backgammon board."""
    inks, width = _inks(rng), int(rng.integers(18, 70))
    length = int(width * rng.uniform(3.5, 6))
    for base in range(0, SIDE + length, int(length * 2.3)):
        for at, x in enumerate(range(0, SIDE, width)):
            for tip in (base - length, base + length):
                corners = np.array([(x, base), (x + width, base), (x + width // 2, tip)])
                cv2.fillPoly(page, [corners], inks[at % 2], cv2.LINE_AA)


def _squares(rng: Generator, page: Picture) -> None:
    """Draws chequers, or the ruled fields of a board or a battle mat."""
    inks, pitch, ruled = _inks(rng), int(rng.integers(20, 110)), rng.random() < 0.5
    pen = int(rng.integers(1, 2 + pitch // 8)) if ruled else -1
    for row, column in np.ndindex(SIDE // pitch + 1, SIDE // pitch + 1):
        if ruled or (row + column) % 2:
            corner = np.array([column, row]) * pitch
            cv2.rectangle(page, corner.tolist(), (corner + pitch).tolist(), inks[0], pen)


def _grille(rng: Generator, page: Picture) -> None:
    """Draws bars over a gap, with rings around them."""
    (bars, gaps), pitch = _inks(rng), int(rng.integers(16, 70))
    page[:] = gaps
    for at in range(0, SIDE, pitch):
        page[at : at + pitch // 3] = page[:, at : at + pitch // 3] = bars
    for radius in rng.integers(90, SIDE, rng.integers(8)).tolist():
        ink, pen = prints.tone(rng).tolist(), int(rng.integers(4, 40))
        cv2.circle(page, (SIDE // 2, SIDE // 2), radius, ink, pen, cv2.LINE_AA)


def random_board(rng: Generator) -> Picture:
    """Returns a square of 8-bit RGB."""
    page = MAKERS[rng.integers(2)](rng)
    (_points, _squares, _grille)[rng.choice(3, p=[0.5, 0.3, 0.2])](rng, page)
    for add in (prints.shapes, prints.logos):
        if rng.random() < 0.3:
            add(rng, page)
    return page
