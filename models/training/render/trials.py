"""Scenes for measuring, each with one difficulty."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import cv2
import numpy as np

from models.training.render import film, novelty, styles
from models.training.render.arranged import board
from models.training.render.boards import random_board
from models.training.render.pieces import Piece, resting
from models.training.render.scenes import (
    LEANS,
    MIXED_SIZES,
    Scene,
    Studio,
    random_stage,
    scatter,
    visible_labels,
)
from models.training.render.stage import Camera
from models.training.render.surfaces import MAKERS

SIZE = 960, 540


def _well_lit(studio: Studio, camera: Camera, pieces: list[Piece], crowding: float = 0.3) -> Scene:
    """Returns the pieces on felt or wood, in even light, through a fair camera."""
    rng = studio.rng
    stage = random_stage(rng, camera, MAKERS[rng.integers(2)](rng))
    lamp = np.r_[rng.normal(0, 0.4, 2), 1]
    lights = np.array([[0, 0, 1, 0.6, 0.6, 0.6], [*lamp / np.linalg.norm(lamp), 0.45, 0.45, 0.45]])
    laid = scatter(rng, camera, pieces, crowding, 0.12)
    image, labels, owner = replace(stage, lights=lights).draw(laid)
    photo = film.encode_gamma(cv2.GaussianBlur(image, (0, 0), 0.6))
    photo = photo + rng.standard_normal((*photo.shape[:2], 1), np.float32) * 2
    return photo.clip(0, 255).astype(np.uint8), visible_labels(labels, owner)


def tray(studio: Studio, kind: str, count: int, legible: bool = False) -> Scene:
    """Returns an ordinary throw, seen from within 25 degrees of straight above."""
    camera = studio.camera((1280, 720), studio.rng.uniform(55, 85), 25)
    dice: list[Piece] = []
    while len(dice) < count:
        made = studio.pieces([kind] * count, True)
        dice += [die for die in made if not legible or die.material.is_legible]
    return _well_lit(studio, camera, dice[:count])


def mixed_set(studio: Studio) -> Scene:
    """Returns a role-player's seven dice of any materials, thrown as in `tray`."""
    camera = studio.camera((1280, 720), studio.rng.uniform(55, 85), 25)
    return _well_lit(studio, camera, studio.pieces(styles.SET, True))


def clear_cubes(studio: Studio) -> Scene:
    """Returns five to eight numeral cubes of clear resin, some with swirls or glitter."""
    dice = styles.dice(studio, ["d6n"] * int(studio.rng.integers(5, 9)), clear=1)
    return _well_lit(studio, studio.camera(SIZE, studio.rng.uniform(55, 85), 25), dice)


def mixed_sizes(studio: Studio) -> Scene:
    """Returns six d6 of very different sizes, most of them touching."""
    dice = [d.scaled(studio.rng.uniform(*MIXED_SIZES)) for d in studio.pieces(["d6"] * 6, True)]
    return _well_lit(studio, studio.camera(SIZE, studio.rng.uniform(40, 70), 35), dice, 0.85)


def cocked(studio: Studio, kind: str) -> Scene:
    """Returns five dice, of which one leans."""
    rng = studio.rng
    die, *others = studio.pieces([kind] * 5, True)
    turn, lean = rng.uniform(0, 2 * np.pi), rng.uniform(*LEANS)
    leaning = resting(die.mould, die.material, die.top, turn, die.scale, lean)
    return _well_lit(studio, studio.camera(SIZE, rng.uniform(45, 75), 35), [leaning, *others])


def low_angle(studio: Studio) -> Scene:
    """Returns six d10, seen from 35 to 50 degrees off the vertical."""
    rng = studio.rng
    camera = studio.camera(SIZE, rng.uniform(55, 80), 35)
    camera = replace(camera, tilt=np.radians(rng.uniform(35, 50)), roll=rng.normal(0, 0.05))
    return _well_lit(studio, camera, studio.pieces(["d10"] * 6, True))


def other_shapes(studio: Studio) -> Scene:
    """Returns three d10 among a d8, a d12, a d20 and a numeral cube."""
    dice = studio.pieces(["d10"] * 3 + ["d8", "d12", "d20", "d6n"], True)
    return _well_lit(studio, studio.camera(SIZE, studio.rng.uniform(50, 80), 35), dice)


def casino(studio: Studio) -> Scene:
    """Returns one casino die that spans from a third to nearly all of the picture's height."""
    rng = studio.rng
    mould, material = novelty.casino_mould(rng), novelty.casino_material(rng)
    die = resting(mould, material, int(rng.integers(6)), rng.uniform(0, 2 * np.pi))
    die_px = rng.uniform(160, 400)
    return studio.shoot(studio.camera((640, 480), die_px, 30), [die], die_px)


def backlit(studio: Studio) -> Scene:
    """Returns six d6 on a light table."""
    rng, die_px = studio.rng, studio.rng.uniform(40, 80)
    camera = studio.camera(SIZE, die_px, 30)
    dice = scatter(rng, camera, studio.pieces(["d6"] * 6, True), 0.2, 0.12)
    return studio.shoot(camera, dice, die_px, surface=MAKERS[0](rng), glow=rng.uniform(1, 7))


def wide_view(studio: Studio) -> Scene:
    """Returns a board in poor light, with d6 of 1.5% to 2% of the picture's width."""
    return board(studio, (1440, 810), studio.rng.uniform(22, 29))


def among_clutter(studio: Studio) -> Scene:
    """Returns five pip dice among odds and ends, half of the time on a game board."""
    rng, die_px = studio.rng, studio.rng.uniform(40, 80)
    camera = studio.camera(SIZE, die_px, 35)
    dice = scatter(rng, camera, studio.pieces(["d6"] * 5, True), 0.3, 0.12)
    surface = random_board(rng) if rng.random() < 0.5 else None
    return studio.shoot(camera, dice, die_px, surface=surface, strewn=12)


TRIALS: dict[str, Callable[[Studio], Scene]] = {
    "d10-tray": partial(tray, kind="d10", count=12),
    "numeral-cubes": partial(tray, kind="d6n", count=6),
    "mixed-sizes": mixed_sizes,
    "cocked-d6": partial(cocked, kind="d6"),
    "cocked-d10": partial(cocked, kind="d10"),
    "low-angle": low_angle,
    "other-shapes": other_shapes,
    "casino": casino,
    "backlit": backlit,
    "wide-view": wide_view,
    "legible-d10": partial(tray, kind="d10", count=12, legible=True),
    "mixed-set": mixed_set,
    "clear-cubes": clear_cubes,
    "among-clutter": among_clutter,
    "on-paper": partial(styles.on_paper, side=540),
    **{f"{kind}-tray": partial(tray, kind=kind, count=4) for kind in ("d4", "d8", "d12", "d20")},
}
