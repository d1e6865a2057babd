"""Training scenes whose pieces are set out rather than thrown."""

from dataclasses import replace

import numpy as np

from models.training.render.boards import random_board
from models.training.render.pieces import Piece, random_colour, resting
from models.training.render.scenes import KINDS, Scene, Studio, scatter


def raft(studio: Studio, side: int = 384) -> Scene:
    """Returns equal d6 pushed together in rows, which look much like dominoes."""
    rng = studio.rng
    die_px = np.exp(rng.uniform(np.log(28), np.log(150)))
    (first,) = studio.pieces(["d6"], plain=True)
    turn, pitch, pieces = (
        rng.uniform(0, 2 * np.pi),
        first.scale * rng.uniform(2, 2.1),
        list[Piece](),
    )
    axes = np.array([[np.cos(turn), np.sin(turn)], [-np.sin(turn), np.cos(turn)]])
    shape = rng.integers(1, 2 + int(side / die_px * 0.6), 2).clip(max=4) + np.array([1, 0])
    for cell in np.ndindex(*shape):
        if len(pieces) < 2 or rng.random() < 0.75:
            top = int(rng.choice(np.flatnonzero(first.mould.values)))
            spin = turn + rng.integers(4) * np.pi / 2 + rng.normal(0, 0.02)
            spot = (cell - (shape - 1) / 2 + rng.normal(0, 0.015, 2)) * pitch @ axes
            pieces.append(resting(first.mould, first.material, top, spin, first.scale).at(*spot))
    return studio.shoot(studio.camera((side, side), die_px, 40), pieces, die_px)


def huddle(studio: Studio, side: int = 384) -> Scene:
    """Returns dice that all touch, of very different sizes, so that large ones hide part of small ones."""
    rng = studio.rng
    die_px = np.exp(rng.uniform(np.log(30), np.log(80)))
    kind = str(rng.choice(["d6", "d6n", "d10"], p=[0.8, 0.08, 0.12]))
    count = int(np.clip((side / die_px) ** 2 * rng.uniform(0.15, 0.35), 4, 18))
    sizes = np.exp(rng.uniform(-0.55, 0.35, count))
    dice = list(map(Piece.scaled, studio.pieces([kind] * count, plain=True), sizes))
    camera = studio.camera((side, side), die_px, 45)
    return studio.shoot(camera, scatter(rng, camera, dice, 0.92), die_px)


def dominoes(studio: Studio, side: int = 384) -> Scene:
    """Returns dominoes of one set in rows, so that rows of pips do not always mean dice."""
    rng = studio.rng
    die_px = np.exp(rng.uniform(np.log(30), np.log(170)))
    (first,) = studio.pieces(["domino"], plain=True)
    turn, gap = rng.uniform(0, 2 * np.pi), rng.choice([0.03, rng.uniform(0.1, 1.2)])
    rows, pieces, coloured = int(side / die_px * 0.7) + 1, [], rng.random() < 0.6
    shape = rng.integers(1, np.array([rows + 2, rows // 2 + 2])).clip(max=(6, 3))
    for cell in np.ndindex(*shape):
        colours = first.material.colours.copy()
        if coloured:
            colours[3] = random_colour(rng)
        material = replace(first.material, colours=colours)
        tile = resting(studio.mould("domino"), material, 0, turn + rng.normal(0, 0.015))
        spot = (cell - (shape - 1) / 2) * (np.array([2, 4]) + gap) + rng.normal(0, 0.015, 2)
        pieces.append(tile.at(*tile.rotation[:2, :2] @ spot))
    return studio.shoot(studio.camera((side, side), die_px, 40), pieces, die_px)


def keyboard(studio: Studio, side: int = 384) -> Scene:
    """Returns rows of keys, with a few dice beside them."""
    rng = studio.rng
    die_px = np.exp(rng.uniform(np.log(28), np.log(90)))
    camera, (first,) = studio.camera((side, side), die_px, 50), studio.pieces(["key"], plain=True)
    pitch, columns, keys = first.scale * rng.uniform(2.05, 2.5), int(side / die_px / 2), []
    for row in range(int(rng.integers(2, 4))):
        shift = rng.random()
        for column in range(-columns, columns):
            key = resting(studio.mould("key"), first.material, 0, 0, first.scale)
            keys.append(key.at((column + shift) * pitch, (row + 0.5) * pitch))
    dice = scatter(rng, camera, studio.pieces([str(rng.choice(KINDS[:2]))] * 6, False), 0.3)
    pieces = keys + [die for die in dice if die.position[1] < -1.5]
    return studio.shoot(camera, pieces, die_px)


def board(studio: Studio, size: tuple[int, int] = (384, 384), die_px: float | None = None) -> Scene:
    """Returns small d6 on a game board, among counters and perhaps a doubling cube."""
    rng = studio.rng
    die_px = die_px or np.exp(rng.uniform(np.log(15), np.log(42)))
    camera, counters = studio.camera(size, die_px, 40), []
    for counter in studio.pieces(["coin"], True) + studio.pieces(["coin"], True):
        counters += [counter.scaled(rng.uniform(1.3, 2.4))] * int(rng.integers(7))
    kinds = ["d6"] * int(rng.integers(2, 9)) + ["doubling"] * int(rng.integers(3))
    pieces = scatter(rng, camera, counters + studio.pieces(kinds, False), 0.4)
    return studio.shoot(camera, pieces, die_px, surface=random_board(rng))
