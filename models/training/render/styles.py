"""Training scenes of particular dice: role-players' sets, clear dice, and pale dice on pale paper."""

from dataclasses import replace

import numpy as np

from models.training.render import novelty, prints
from models.training.render.boards import random_board
from models.training.render.pieces import Piece, resting
from models.training.render.scenes import Scene, Studio, scatter
from models.training.render.surfaces import MAKERS, camouflage

SET = ["d4", "d6n", "d8", "d10", "d100", "d12", "d20"]
SET_SHARES = [0.11, 0.07, 0.14, 0.11, 0.11, 0.16, 0.3]  # more of those with more to learn


def _east_asian(studio: Studio, count: int) -> list[Piece]:
    rng = studio.rng
    mould, material = novelty.east_asian_mould(rng), novelty.east_asian_material(rng)
    tops = np.where(rng.random(count) < 0.3, mould.values.index(1), rng.integers(6, size=count))
    return [resting(mould, material, int(top), rng.uniform(0, 2 * np.pi)) for top in tops]


def dice(studio: Studio, kinds: list[str], clear: float = 0.17) -> list[Piece]:
    """Returns a die of each kind, at the origin. `clear` is the chance that they are of clear resin."""
    rng = studio.rng
    if set(kinds) == {"d6"} and rng.random() < 0.15:
        return _east_asian(studio, len(kinds))
    made = studio.pieces(kinds, plain=True)
    if rng.random() < clear:
        return [replace(die, material=novelty.clear_material(rng)) for die in made]
    return made


def _thrown(studio: Studio, kinds: list[str], clear: float, die_px: float, side: int) -> Scene:
    rng = studio.rng
    steepest = 65 if set(kinds) == {"d4"} else 46  # a d4 is easiest to read from the side
    camera, made = studio.camera((side, side), die_px, steepest), dice(studio, kinds, clear)
    for at, die in enumerate(made):
        if die.mould.kind in ("d6n", "d8", "d10", "d100") and rng.random() < 0.03:
            turn, lean = rng.uniform((0, 0.5), (2 * np.pi, 0.7))
            made[at] = resting(die.mould, die.material, die.top, turn, die.scale, lean)
    laid = scatter(rng, camera, made, rng.choice([0, 0.3, 0.8]), 0.09)
    glow = np.exp(rng.uniform(0, 2)) if rng.random() < 0.03 else 0.0
    return studio.shoot(camera, laid, die_px, surface=studio.surface(laid, 0.08), glow=glow)


def role_playing(studio: Studio, side: int = 448) -> Scene:
    """Returns a handful of every shape, large enough for the numerals of a d20 to be read."""
    die_px = np.exp(studio.rng.uniform(np.log(40), np.log(88)))
    count = int(min((side / die_px) ** 2 * 0.33, 22))
    kinds = list(studio.rng.choice(SET, count, p=SET_SHARES))
    return _thrown(
        studio, ["d4"] * count if studio.rng.random() < 0.04 else kinds, 0.17, die_px, side
    )


def clear_dice(studio: Studio, side: int = 384) -> Scene:
    """Returns cubes and d10 whose far faces show through."""
    die_px = np.exp(studio.rng.uniform(np.log(36), np.log(90)))
    count = int(min((side / die_px) ** 2 * 0.33, 20))
    kinds = studio.rng.choice(["d6n", "d6", "d10"], count, p=[0.55, 0.2, 0.25])
    return _thrown(studio, list(kinds), 1.0, die_px, side)


def on_paper(studio: Studio, side: int = 384) -> Scene:
    """Returns d6, most often East Asian ones, on a table as pale as they are or on large print."""
    rng = studio.rng
    die_px = np.exp(rng.uniform(np.log(20), np.log(120)))
    count = int(np.clip((side / die_px) ** 2 * rng.uniform(0.05, 0.25), 1, 12))
    pale = rng.random() < 0.55
    made = _east_asian(studio, count) if pale else dice(studio, ["d6"] * count)
    body, _, ink, _ = made[-1].material.colours ** (1 / 2.2) * 255
    page = MAKERS[rng.choice(4, p=[0.6, 0.2, 0.05, 0.15])](rng).astype(np.float32)
    paper = body * rng.uniform(0.8, 1.08) if pale or rng.random() < 0.4 else prints.tone(rng)
    page = (paper + (page - page.mean(axis=(0, 1))) * rng.uniform(0, 0.6)).clip(0, 255)
    page = page.astype(np.uint8)
    if not pale or rng.random() < 0.25:
        page = camouflage(rng, page, body, ink) if rng.random() < 0.4 else page
        prints.headlines(rng, page, [body, ink][int(rng.random() < 0.35)])
    camera = studio.camera((side, side), die_px, 50)
    return studio.shoot(camera, scatter(rng, camera, made, 0.25), die_px, surface=page)


def cluttered(studio: Studio, side: int = 352) -> Scene:
    """Returns a few dice, mostly d6, among odds and ends and on top of them."""
    rng = studio.rng
    die_px = np.exp(rng.uniform(np.log(24), np.log(85)))
    room = (side / die_px) ** 2
    kinds = [["d6"], ["d6"] * 4 + ["doubling"], ["d6n"], ["d10"], SET][
        rng.choice(5, p=[0.5, 0.15, 0.1, 0.1, 0.15])
    ]
    made = dice(studio, list(rng.choice(kinds, int(min(room * rng.uniform(0.06, 0.2), 8)))))
    camera = studio.camera((side, side), die_px, 45)
    strewn = int(min(room * rng.uniform(0.2, 0.6), 24))
    return studio.shoot(camera, scatter(rng, camera, made, 0.3), die_px, strewn=strewn)


def casino_dice(studio: Studio, side: int = 320) -> Scene:
    """Returns casino dice from close by, most often on a grille or a board, some lit from below."""
    rng = studio.rng
    die_px = np.exp(rng.uniform(np.log(45), np.log(150)))
    mould, material = novelty.casino_mould(rng), novelty.casino_material(rng)
    tops = rng.integers(6, size=int(min((side / die_px) ** 2 * 0.3, 5)))
    made = [resting(mould, material, int(top), rng.uniform(0, 2 * np.pi)) for top in tops]
    camera = studio.camera((side, side), die_px, 35)
    surface = random_board(rng) if rng.random() < 0.6 else None
    glow = rng.uniform(1, 5) * (rng.random() < 0.3)
    laid = scatter(rng, camera, made, 0.2, 0.2)
    return studio.shoot(camera, laid, die_px, surface=surface, glow=glow)


def backlit(studio: Studio, side: int = 384) -> Scene:
    """Returns d6 on a light table."""
    rng = studio.rng
    die_px = np.exp(rng.uniform(np.log(24), np.log(90)))
    camera, count = studio.camera((side, side), die_px, 30), min((side / die_px) ** 2 * 0.25, 14)
    laid = scatter(rng, camera, dice(studio, ["d6"] * int(count), 0.4), 0.3)
    return studio.shoot(camera, laid, die_px, surface=MAKERS[0](rng), glow=rng.uniform(1, 9))
