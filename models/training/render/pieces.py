"""Dice and clutter: a shape, its markings, a material and a pose."""

import colorsys
from dataclasses import dataclass, replace
from itertools import permutations

import numpy as np
from numpy.random import Generator
from scipy.spatial.transform import Rotation

from models.training.render import foreign, marks, solids, tetrahedra, things
from models.training.render.solids import Floats, Solid

PLAIN, MARBLE, SPECKLE, WOOD, TWO_TONE = range(5)


@dataclass(frozen=True, eq=False)
class Mould:
    """Shape and markings. `kind` is None for what is not a die."""

    kind: str | None
    solid: Solid
    atlas: marks.Atlas
    values: list[int]  # 0 for a face that shows no number
    rounding: float
    ball: float  # the corners are cut by a sphere of this radius
    numerals: Floats | None = None  # where a d4 has them: see tetrahedra.faces
    quarter_turns: int = 0  # anticlockwise, of numerals that are printed sideways


@dataclass(frozen=True, eq=False)
class Material:
    colours: Floats  # body, second body, ink, second ink; linear RGB
    pattern: int = PLAIN
    grain: float = 1.0
    clarity: float = 0.0
    gloss: float = 0.3
    sharpness: float = 60.0
    relief: float = 1.0
    wear: float = 0.0
    glass: float = 0.0  # how plainly a clear body shows the table and the ink of its far faces

    @property
    def is_legible(self) -> bool:
        """Returns whether the ink is unworn, and plainly lighter or darker than all of the body."""
        body, second, ink, _ = map(_lightness, self.colours)
        behind = (body,) if self.pattern == PLAIN else (body, second)
        return not self.wear and all(abs(ink - shade) > 0.3 for shade in behind)


@dataclass(frozen=True, eq=False)
class Piece:
    mould: Mould
    material: Material
    rotation: Floats
    position: Floats
    scale: float
    top: int
    cocked: bool = False

    def outline(self) -> Floats:
        """Corners in the world, pulled in as the rounding pulls them."""
        corners = self.mould.solid.vertices
        reach = np.linalg.norm(corners, axis=1, keepdims=True)
        pulled = np.minimum(reach - self.mould.rounding * 0.35, (self.mould.ball + reach) / 2)
        return np.asarray((corners * pulled / reach * self.scale) @ self.rotation.T + self.position)

    def marks(self) -> tuple[Floats, Floats, list[int], list[bool]]:
        """Returns each mark's place and normal in the world, its value, and whether it is the result."""
        solid, places = self.mould.solid, self.mould.solid.centres
        faces = shown = list(range(len(places)))
        if self.mould.numerals is not None:
            faces, shown = map(list, zip(*permutations(faces, 2), strict=True))
            places = self.mould.numerals[faces, shown]
        return (
            places * self.scale @ self.rotation.T + self.position,
            solid.normals[faces] @ self.rotation.T,
            [self.mould.values[face] for face in shown],
            [face == self.top for face in shown],
        )

    def heads(self) -> Floats:
        """Returns, in the order of `marks`, the direction in the world of each numeral's head.

        For a d4 it is the level direction from the numeral's face towards the apex.
        """
        solid, turn = self.mould.solid, self.mould.quarter_turns * np.pi / 2
        if self.mould.numerals is not None:
            inwards = -self.marks()[1] * (1, 1, 0)
            return np.asarray(inwards / (np.linalg.norm(inwards, axis=1, keepdims=True) + 1e-9))
        heads = solid.ups * np.cos(turn) + np.cross(solid.normals, solid.ups) * np.sin(turn)
        return np.asarray(heads @ self.rotation.T)

    def at(self, x: float, y: float) -> "Piece":
        return replace(self, position=np.array([x, y, self.position[2]]))

    def scaled(self, factor: float) -> "Piece":
        """Returns the piece at another size, still resting on the table."""
        return replace(self, scale=self.scale * factor, position=self.position * (1, 1, factor))


def _pip_mould(rng: Generator) -> Mould:
    pairs = [[1, 6], [2, 5], [3, 4]]
    values = [int(v) for i in rng.permutation(3) for v in rng.permutation(pairs[i])]
    if rng.random() < 0.03:
        values[values.index(int(rng.choice([1, 6])))] = 0
    ball = rng.uniform(1.33, 1.6) if rng.random() < 0.5 else 2.0
    rounding = rng.uniform(0.03, 0.2) if ball < 2 else rng.uniform(0.03, 0.42)
    spread = min((ball**2 - 1) ** 0.5 * 0.52, 0.7 - rounding * 0.45)
    atlas = marks.pip_faces(rng, values, spread)
    if 0 in values:
        foreign.engrave(rng, atlas[values.index(0)], marks.SIDE * rng.uniform(0.5, 0.75))
    return Mould("d6", solids.box(), atlas, values, rounding, ball)


def _d10_digits(rng: Generator) -> list[int]:
    odd = [1, 7, 3, 5, 9][:: int(rng.choice([1, -1]))]
    if rng.random() < 0.45:
        odd = [int(v) for v in rng.permutation(odd)]
    if rng.random() < 0.1:
        return [int(v) for v in rng.permutation(10)]
    return odd + [9 - v for v in odd]


def _numeral_mould(rng: Generator, kind: str) -> Mould:
    if kind == "d4":
        values = [int(v) + 1 for v in rng.permutation(4)]
        solid, (atlas, places) = solids.platonic(4), tetrahedra.faces(rng, values)
        ball = solid.radius * rng.uniform(0.8, 1.02)
        return Mould(kind, solid, atlas, values, rng.uniform(0.02, 0.12), ball, places)
    if kind in ("d10", "d100"):
        solid, digits = solids.trapezohedron(int(rng.integers(38, 48))), _d10_digits(rng)
        values = [digit or 10 for digit in digits]
        texts = [str(v) for v in (values if rng.random() < 0.25 else digits)]
        if kind == "d100":
            values, texts = [digit * 10 or 100 for digit in digits], [f"{d}0" for d in digits]
    else:
        solid = solids.box() if kind == "d6n" else solids.platonic(int(kind[1:]))
        values = [int(v) + 1 for v in rng.permutation(len(solid.normals))]
        texts = [str(v) for v in values]
    atlas = marks.numeral_faces(rng, solid, texts)
    turns = int(rng.choice([1, 3])) if kind == "d100" and rng.random() < 0.5 else 0
    atlas = np.ascontiguousarray(np.rot90(atlas, turns, (1, 2)))
    ball = solid.radius * rng.uniform(0.86, 1.05)
    return Mould(kind, solid, atlas, values, rng.uniform(0.02, 0.2), ball, quarter_turns=turns)


def foreign_mould(rng: Generator, kind: str) -> Mould:
    """Returns a d6 or d10 with no numbers on it."""
    mould = random_mould(rng, kind)
    return replace(mould, atlas=foreign.faces(rng, mould.solid), values=[0] * len(mould.values))


def random_mould(rng: Generator, kind: str) -> Mould:
    """Returns a random shape with its markings. `kind` is a die's, or one of `things.MAKERS`."""
    if kind not in things.MAKERS:
        return _pip_mould(rng) if kind == "d6" else _numeral_mould(rng, kind)
    solid, atlas = things.MAKERS[kind](rng)
    if kind == "bead":
        return Mould(None, solid, atlas, [0] * len(atlas), 0.2, 1.0)
    rounding = rng.uniform(0.02, 0.8 * min(solid.offsets.min(), 0.3))
    return Mould(None, solid, atlas, [0] * len(atlas), rounding, 99.0)


def random_colour(rng: Generator) -> Floats:
    """Returns a random colour in linear RGB."""
    hue = rng.choice(
        [rng.random(), rng.normal(0, 0.02), rng.normal(0.6, 0.05)], p=[0.7, 0.15, 0.15]
    )
    return np.array(colorsys.hsv_to_rgb(hue % 1, rng.uniform(0.3, 1), rng.uniform(0.3, 1))) ** 2.2


def _lightness(colour: Floats) -> float:
    return float((colour @ (0.3, 0.55, 0.15)) ** (1 / 2.2))


def random_material(rng: Generator, kind: str) -> Material:
    white = rng.uniform(0.7, 0.95) * np.ones(3)
    ivory = white * np.array([1, 0.88, 0.6]) ** rng.uniform(0, 1.3)
    black = np.full(3, rng.uniform(0.003, 0.03))
    gold = np.array([0.8, 0.55, 0.14]) * rng.uniform(0.55, 1.1)
    pale = {"d6": 0.38, "domino": 0.7}.get(kind, 0.17)
    pick = rng.random()
    body = ivory if pick < pale else black if pick < pale + 0.09 else random_colour(rng)
    pattern = int(rng.choice(5, p=[0.68, 0.14, 0.06, 0.07, 0.05] if kind == "d6" else
                             [0.44, 0.26, 0.15, 0.04, 0.11]))  # fmt: skip
    second = body * rng.uniform(0.25, 0.7) if rng.random() < 0.5 else body * 0.7 + 0.2
    if pattern == WOOD:
        body = np.array([0.7, 0.42, 0.2]) ** rng.uniform(0.6, 2.6)
        second = body * rng.uniform(0.5, 0.85)
    elif pattern in (SPECKLE, TWO_TONE) and rng.random() < 0.7:
        second = black if rng.random() < 0.35 else random_colour(rng)
    if kind in ("key", "gadget") and rng.random() < 0.6:
        body = second = black if rng.random() < 0.6 else white * rng.uniform(0.3, 0.7)
    if kind == "coin" and rng.random() < 0.7:
        body = second = gold * 0.7 if rng.random() < 0.5 else white * rng.uniform(0.3, 0.7)
    inks = [white, white, white, black, black, black, black, gold, gold, random_colour(rng)]
    need = rng.uniform(0.15, 0.45)
    fit = [ink for ink in inks if abs(_lightness(ink) - _lightness(body)) > need] or [white]
    if _lightness(body) < 0.5 and rng.random() < 0.6:
        fit = [white, white, gold]
    ink = fit[rng.integers(len(fit))]
    red = np.array([rng.uniform(0.35, 0.8), 0.02, 0.02]) if _lightness(body) > 0.65 else ink
    if red is not ink and rng.random() < 0.15:
        ink = np.array([0.01, 0.04, rng.uniform(0.15, 0.5)])
    if kind == "domino" and rng.random() < 0.6:
        ink, red = ink if rng.random() < 0.5 else random_colour(rng), random_colour(rng)
    clear = pick > pale + 0.09 and pattern != WOOD and rng.random() < 0.36
    return Material(
        np.array([body, second, ink, red]),
        pattern,
        grain=rng.uniform(0.6, 1.6),
        clarity=rng.uniform(0.3, 0.95) if clear else 0.0,
        gloss=rng.uniform(0, 1) ** 2 * 1.3,
        sharpness=float(np.exp(rng.uniform(2.3, 5.5))),
        relief=rng.uniform(0, 2.2),
        wear=rng.uniform(0, 0.8) if rng.random() < 0.2 else 0.0,
    )


def resting(
    mould: Mould, material: Material, top: int, turn: float, scale: float = 1.0, lean: float = 0.0
) -> Piece:
    """Returns the piece on the table at the origin, face `top` up. A d4 stands on that face instead."""
    solid = mould.solid
    normal, up = solid.normals[top] * (-1 if mould.kind == "d4" else 1), solid.ups[top]
    spin = Rotation.from_euler("xz", [lean, turn]).as_matrix()
    rotation = spin @ np.array([np.cross(up, normal), up, normal])
    height = -(solid.vertices @ rotation.T)[:, 2].min() * scale
    return Piece(mould, material, rotation, np.array([0, 0, height]), scale, top, bool(lean))
