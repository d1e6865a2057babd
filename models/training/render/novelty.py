"""Particular styles: casino and East Asian dice, clear dice, emblems, and doubling cubes."""

import string
from dataclasses import replace

import numpy as np
from numpy.random import Generator

from models.training.render import foreign, marks, solids
from models.training.render.pieces import (
    MARBLE,
    PLAIN,
    SPECKLE,
    Material,
    Mould,
    random_colour,
    random_mould,
)


def casino_mould(rng: Generator) -> Mould:
    """Returns a cube with sharp edges, large flush pips and print between the pips."""
    values = [int(value) for value in rng.permutation(6) + 1]
    atlas = np.zeros((6, marks.SIDE, marks.SIDE, 3), np.float32)
    spread, radius = rng.uniform(0.5, 0.62), rng.uniform(0.2, 0.28)
    form = "ring" if rng.random() < 0.12 else "dot"
    for face, value in zip(atlas, values, strict=True):
        for x, y in marks.PIPS[value]:
            marks.pip(face, x * spread, y * spread, radius, 0, form)
        if value in (1, 2, 4, 6) and rng.random() < 0.75:
            letters = string.digits if value > 2 else string.ascii_uppercase
            text = "".join(rng.choice(list(letters), rng.integers(3, 5 if value > 2 else 8)))
            width, height = marks.SIDE * rng.uniform((0.5, 0.12), (0.8, 0.26))
            drop = marks.SIDE * 0.3 * (value == 1)
            ink = marks.stamp(marks.glyph(marks.any_font(rng), text), width, height, drop)
            face[..., 1] += np.rot90(ink) * (face[..., 0] < 0.1)
        face[..., 2] = 0
    return Mould("d6", solids.box(), atlas, values, rng.uniform(0.01, 0.05), 2.0)


def casino_material(rng: Generator) -> Material:
    """Returns clear, polished plastic with white pips and gold or white print."""
    body = np.array([rng.uniform(0.3, 0.8), 0.01, 0.01])
    body = body if rng.random() < 0.6 else random_colour(rng)
    white = np.full(3, rng.uniform(0.75, 0.95))
    printing = white * (1, 0.75, 0.25) if rng.random() < 0.7 else white
    colours = np.array([body, body, white, printing])
    return Material(colours, clarity=rng.uniform(0.2, 0.95), gloss=rng.random(), sharpness=150)


def east_asian_mould(rng: Generator) -> Mould:
    """Returns a rounded cube whose 1 is one large pip in the second ink, as its 4 often is."""
    mould, ace = random_mould(rng, "d6"), rng.uniform(0.3, 0.56)
    values = [int(value) for value in rng.permutation(6) + 1]
    atlas = np.zeros_like(mould.atlas)
    spread, red_four = rng.uniform(0.36, 0.48), rng.random() < 0.75
    radius, upright_two = spread * rng.uniform(0.36, 0.52), rng.random() < 0.5
    for face, value in zip(atlas, values, strict=True):
        reach = spread * (rng.uniform(0.72, 1) if value in (2, 4) else 1)
        for x, y in marks.PIPS[value]:
            across = 0 if value == 2 and upright_two else x * reach * (0.8 if value == 6 else 1)
            red = value == 1 or (value == 4 and red_four)
            marks.pip(face, across, y * reach, ace if value == 1 else radius, int(red))
    return replace(mould, atlas=atlas, values=values)


def east_asian_material(rng: Generator) -> Material:
    """Returns white plastic with black or blue pips, and red for the second ink."""
    body = rng.uniform(0.7, 0.95) * np.array([1, 0.9, 0.68]) ** rng.uniform(-0.1, 0.8)
    ink = np.array([0.01, 0.02, rng.choice([0.015, rng.uniform(0.08, 0.5)])])
    red = np.array([rng.uniform(0.3, 0.85), *rng.uniform(0.005, 0.06, 2)])
    colours = np.array([body, body, ink, red])
    return Material(colours, gloss=rng.random() ** 2, relief=rng.uniform(0.3, 2.2))


def clear_material(rng: Generator) -> Material:
    """Returns tinted or colourless resin that shows its far faces, some with swirls or glitter."""
    body = random_colour(rng) ** rng.uniform(0.3, 1.1)
    body = body if rng.random() < 0.7 else np.full(3, rng.uniform(0.45, 0.9))
    pattern = int(rng.choice([PLAIN, MARBLE, SPECKLE], p=[0.5, 0.2, 0.3]))
    second = random_colour(rng) if pattern == MARBLE else body * 0.5 + rng.uniform(0.1, 0.9)
    inks = [(0.9, 0.9, 0.9), (0.8, 0.55, 0.14), (0.01, 0.01, 0.01), random_colour(rng) * 0.5]
    odds = [0.25, 0.2, 0.35, 0.2] if body.mean() > 0.4 else [0.7, 0.25, 0.05, 0]
    ink = inks[rng.choice(4, p=odds)]
    return Material(
        np.array([body, second, ink, ink]),
        pattern,
        grain=rng.uniform(0.6, 1.6) * (1.7 if pattern == SPECKLE else 1),
        clarity=rng.uniform(0.6, 1),
        gloss=rng.uniform(0.2, 1.3),
        sharpness=float(np.exp(rng.uniform(3.5, 5.5))),
        relief=rng.uniform(0.3, 2.2),
        glass=rng.uniform(0.15, 0.85),
    )


def emblem_mould(rng: Generator) -> Mould:
    """Returns a pip or numeral cube with an emblem in place of its 1 or its 6."""
    mould = random_mould(rng, "d6" if rng.random() < 0.85 else "d6n")
    replaced = int(rng.choice([1, 6]))
    values = [0 if value == replaced else value for value in mould.values]
    foreign.engrave(rng, mould.atlas[values.index(0)], marks.SIDE * rng.uniform(0.5, 0.85))
    return replace(mould, values=values)


def doubling_mould(rng: Generator) -> Mould:
    """Returns backgammon's doubling cube."""
    values = [2 ** int(power) for power in rng.permutation(6) + 1]
    atlas = marks.numeral_faces(rng, solids.box(), [str(value) for value in values])
    rounding, ball = rng.uniform(0.03, 0.25), rng.uniform(1.45, 1.9)
    return Mould("doubling", solids.box(), atlas, values, rounding, ball)
