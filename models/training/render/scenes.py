"""Random labelled scenes: which pieces, where they lie, and how they are seen."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import cv2
import numpy as np
from numpy.random import Generator

from models.training.render import film, novelty, oddments
from models.training.render.boards import random_board
from models.training.render.pieces import (
    Material,
    Mould,
    Piece,
    foreign_mould,
    random_material,
    random_mould,
    resting,
)
from models.training.render.stage import Camera, Label, Stage
from models.training.render.surfaces import PATCHES, SIDE, Picture, camouflage, random_surface

KINDS = ("d6", "d10", "d100", "d6n", "d4", "d8", "d12", "d20")
MIXES = {
    "d6": (1, 0, 0, 0, 0, 0, 0, 0),
    "cubes": (0.25, 0, 0, 0.75, 0, 0, 0, 0),
    "d10": (0, 1, 0, 0, 0, 0, 0, 0),
    "mixed": (0.06, 0.3, 0.1, 0.1, 0.04, 0.17, 0.1, 0.13),
}
CLUTTER = {"domino": 0.33, "coin": 0.17, "block": 0.12, "bead": 0.1, "gadget": 0.2, "key": 0.08}
COCKED = 0.05  # the share of training dice that lean
LEANS = 0.55, 0.8  # by this many radians
MIXED_SIZES = 0.62, 1.35  # factors on the dice of a scene that has several sizes
LINEAR = ((np.arange(256) / 255) ** 2.2).astype(np.float32)

Scene = tuple[Picture, list[Label]]


def random_stage(rng: Generator, camera: Camera, surface: Picture) -> Stage:
    turn, texel = rng.uniform(0, 2 * np.pi), np.exp(rng.uniform(-0.4, 0.5)) / camera.zoom
    cos, sin = np.cos(turn) * texel, np.sin(turn) * texel
    onto = np.array([[cos, -sin, 0], [sin, cos, 0], [0, 0, 0]])
    onto[:, 2] = -onto[:, :2] @ (SIDE / 2, SIDE / 2) - camera.eye
    table = cv2.warpPerspective(
        surface, np.linalg.inv(camera.rays) @ onto, (camera.width, camera.height),
        borderMode=cv2.BORDER_REFLECT,
    )  # fmt: skip
    ambient, lamps = rng.uniform(0.15, 0.9), int(rng.choice([1, 1, 2, 3]))
    if rng.random() < 0.18:  # one lamp in a dark room
        ambient, lamps = rng.uniform(0.03, 0.2), 1
    lights = [[0, 0, 1, ambient, ambient, ambient]]
    for share in rng.dirichlet(np.ones(lamps)) * (1.05 - ambient):
        high, around = rng.uniform(0.3, 1.55), rng.uniform(0, 2 * np.pi)
        way = np.array([np.cos(around) * np.cos(high), np.sin(around) * np.cos(high), np.sin(high)])
        if rng.random() < 0.1:  # a flash
            way = -camera.axes[:, 2]
        lights.append([*way, *(share / way[2] ** 0.7 * np.exp(rng.normal(0, 0.06, 3)))])
    return Stage(camera, cv2.LUT(table, LINEAR), np.array(lights), np.exp(rng.uniform(-3.2, -0.7)))


def _footprint(piece: Piece) -> Picture:
    middle = piece.position[:2]
    tuck = 0.98 if len(piece.mould.values) == 6 else 0.88  # pointed dice overhang one another
    return cv2.convexHull(((piece.outline()[:, :2] - middle) * tuck + middle).astype(np.float32))


def scatter(
    rng: Generator, camera: Camera, pieces: list[Piece], crowding: float, margin: float = 0.05
) -> list[Piece]:
    """Lays pieces in view; `crowding` is the chance that one touches another. Some may not fit."""
    laid: list[Piece] = []
    prints: list[Picture] = []
    size = np.array([camera.width, camera.height])
    for piece in pieces:
        shape = _footprint(piece)
        for _ in range(12):
            spot = camera.on_table(*rng.uniform(margin, 1 - margin, 2) * size)
            if laid and rng.random() < crowding:
                other = int(rng.integers(len(laid)))
                way = rng.normal(0, 1, 2)
                if rng.random() < 0.5:
                    way = piece.rotation[:2, np.abs(piece.rotation[2]).argmin()] * np.sign(way[0])
                way /= np.linalg.norm(way)
                for reach in np.arange(1.6, 12, 0.1):
                    spot = laid[other].position[:2] + way * reach
                    if not _overlap(shape + spot.astype(np.float32), prints[other]):
                        break
            moved = shape + spot.astype(np.float32)
            seen = camera.project(np.r_[spot, piece.position[2]]) / size
            if (np.abs(seen - 0.5) < 0.5 - margin).all() and not any(
                _overlap(moved, other) for other in prints
            ):
                laid.append(piece.at(*spot))
                prints.append(moved)
                break
    return laid


def _overlap(a: Picture, b: Picture) -> bool:
    return bool(cv2.intersectConvexConvex(a, b)[0] > 1e-3)


class Studio:
    """Makes scenes. It reuses moulds and surfaces for a while, since they cost more than a scene."""

    def __init__(
        self,
        seed: int,
        patches: Sequence[Picture] = (),
        share: float = PATCHES,
        hands: Sequence[Picture] = (),
    ) -> None:
        self.rng, self.hands, self._photos = np.random.default_rng(seed), hands, patches
        self._surface = partial(random_surface, self.rng, patches, share)
        self._moulds: dict[str, list[Mould]] = defaultdict(list)
        self._surfaces: list[Picture] = []

    def _reuse(self, shelf: list[Any], fresh: float, make: Any) -> Any:
        if len(shelf) < 8 or self.rng.random() < fresh:
            shelf.append(make())
            del shelf[:-120]
            return shelf[-1]
        return shelf[self.rng.integers(len(shelf))]

    def mould(self, kind: str) -> Mould:
        """Returns an ordinary mould of a kind of die or clutter."""
        return self._reuse(self._moulds[kind], 0.12, lambda: random_mould(self.rng, kind))

    def _look(self, kind: str, plain: bool) -> tuple[Mould, Material, float]:
        """Returns a mould, a material and a scale. Unless `plain`, some are of unusual styles."""
        rng = self.rng
        pick = 1.0 if plain else rng.random()
        if kind == "doubling":
            return novelty.doubling_mould(rng), random_material(rng, kind), rng.uniform(1, 1.9)
        if kind == "d6" and 0.04 < pick < 0.1:
            return novelty.casino_mould(rng), novelty.casino_material(rng), rng.uniform(0.9, 1.2)
        if kind in ("d6", "d10") and pick < 0.04:
            shelf = self._moulds[f"foreign {kind}"]
            mould = self._reuse(shelf, 0.5, lambda: foreign_mould(rng, kind))
        elif kind == "d6" and pick < 0.19:
            mould = self._reuse(self._moulds["emblem"], 0.5, lambda: novelty.emblem_mould(rng))
        else:
            mould = self.mould(kind)
        scale = rng.uniform(0.85, 1.15) if mould.kind else rng.uniform(0.7, 1.6)
        return mould, random_material(rng, kind), scale * (0.6 if kind == "bead" else 1)

    def pieces(self, kinds: Sequence[str], plain: bool) -> list[Piece]:
        """Returns a piece of each kind, at the origin. Unless `plain`, some are odd or cocked."""
        rng, pieces = self.rng, []
        alike, aligned = rng.random() < 0.3, rng.random() < 0.15
        turn, looks = rng.uniform(0, 2 * np.pi), {}
        for kind in kinds:
            if not alike or kind not in looks:
                looks[kind] = self._look(kind, plain)
            mould, material, scale = looks[kind]
            top = int(rng.choice(np.flatnonzero(mould.values))) if any(mould.values) else 0
            if mould.kind and not plain and 0 in mould.values and rng.random() < 0.4:
                top = int(rng.choice(np.flatnonzero(np.equal(mould.values, 0))))
            cocked = kind in ("d6", "d6n", "d10") and not plain and rng.random() < COCKED
            lean = rng.uniform(*LEANS) if cocked else 0.0
            spin = turn + rng.normal(0, 0.03) if aligned else rng.uniform(0, 2 * np.pi)
            pieces.append(resting(mould, material, top, spin, scale, lean))
        return pieces

    def camera(self, size: tuple[int, int], die_px: float, steepest: float) -> Camera:
        """Returns a camera that looks straight down, or is tilted by up to `steepest` degrees."""
        rng = self.rng
        if rng.random() < 0.5:
            tilt, roll = rng.uniform(0, 17), rng.uniform(0, 360)
        else:
            tilt, roll = rng.uniform(8, steepest), rng.normal(0, 9)
        focal = max(rng.uniform(1.3, 3.5) * max(size), die_px * 5)
        return Camera(*size, focal, die_px / 2.6, np.radians(tilt), np.radians(roll))

    def scene(self, side: int = 384) -> Scene:
        """Returns a training scene: anything from an empty table to a heap, with clutter."""
        rng = self.rng
        mix = str(rng.choice(list(MIXES), p=[0.25, 0.13, 0.38, 0.24]))
        cubes = mix in ("d6", "cubes")
        low, high = [(15, 34), (34, 80), (80, 130), (130, 400)][
            rng.choice(4, p=[0.22, 0.55, 0.14, 0.09] if cubes else [0.05, 0.8, 0.12, 0.03])
        ]
        die_px = np.exp(rng.uniform(np.log(low), np.log(high)))
        room = int(np.clip((side / die_px) ** 2 * 0.36, 1, 22))
        kinds = list(rng.choice(KINDS, rng.integers(room // 3 + 1, room + 1), p=MIXES[mix]))
        if rng.random() < 0.3:
            clutter = str(rng.choice(list(CLUTTER), p=list(CLUTTER.values())))
            kinds = [clutter] * int(rng.integers(1, room // 3 + 2)) + kinds[: rng.integers(room)]
        camera = self.camera((side, side), die_px, 56 if cubes else 52)
        pieces = self.pieces(kinds, False)
        if rng.random() < (0.35 if cubes else 0.1):
            pieces = [piece.scaled(rng.uniform(*MIXED_SIZES)) for piece in pieces]
        pieces = scatter(rng, camera, pieces, rng.choice([0, 0.3, 0.85]))
        surface = random_board(rng) if rng.random() < (0.3 if die_px > 130 else 0.05) else None
        glow = np.exp(rng.uniform(0, 2)) if rng.random() < 0.06 else 0.0
        return self.shoot(camera, pieces, die_px, rng.random() < 0.07, surface, glow)

    def pool(self, kind: str, count: int) -> Scene:
        """Returns a 1280x720 throw of exactly `count` dice of one kind, many of them touching."""
        while True:
            die_px = self.rng.uniform(45, 85)
            camera = self.camera((1280, 720), die_px, 35)
            pieces = scatter(self.rng, camera, self.pieces([kind] * count, True), 0.6, 0.1)
            if len(pieces) == count:
                return self.shoot(camera, pieces, die_px)

    def table(self, kind: str, count: int, throws: int, mould: Mould) -> Iterator[Scene]:
        """Yields throws of one set of equal dice under one camera, in changing light and surroundings."""
        rng = self.rng
        material = random_material(rng, kind)
        die_px = rng.uniform(30, 60) * (1.25 if kind == "d10" else 1)
        camera = self.camera((640, 480), die_px, 35)
        for _ in range(throws):
            tops = rng.choice(np.flatnonzero(mould.values), count)
            dice = [resting(mould, material, int(top), rng.uniform(0, 2 * np.pi)) for top in tops]
            yield self.shoot(camera, scatter(rng, camera, dice, 0.3, 0.1), die_px)

    def surface(self, pieces: list[Piece], hiding: float = 0.22) -> Picture:
        """Returns a table top. `hiding` is the chance that it has the colours of the last piece."""
        surface: Picture = self._reuse(self._surfaces, 0.4, self._surface)
        if pieces and self.rng.random() < hiding:
            body, _, ink, _ = pieces[-1].material.colours ** (1 / 2.2) * 255
            return camouflage(self.rng, surface, body, ink)
        return surface

    def shoot(
        self,
        camera: Camera,
        pieces: list[Piece],
        die_px: float,
        hand: bool = False,
        surface: Picture | None = None,
        glow: float = 0.0,
        strewn: int = 0,
    ) -> Scene:
        """Returns the pieces in random light, through a poor camera.

        `glow` lights them from below, and so many odds and ends are `strewn` among them.
        """
        rng = self.rng
        stage = random_stage(rng, camera, self.surface(pieces) if surface is None else surface)
        if glow:
            lights = stage.lights * np.repeat([1, rng.uniform(0.15, 0.6)], 3)
            stage = replace(stage, table=stage.table * 0.4 + 0.15, lights=lights, glow=glow)
        clutter = self._strew(stage, pieces, die_px, strewn) if strewn else []
        image, labels, owner = stage.draw(pieces)
        if hand:
            skin = np.array([0.8, 0.48, 0.36]) ** rng.uniform(0.8, 1.5) * rng.uniform(0.2, 1)
            tip = rng.uniform(0, 1, 2) * (camera.width, camera.height)
            owner[film.paint_hand(image, tip, rng.uniform(0, 7), min(die_px, 70) * 0.8, skin)] = -1
        return film.develop(rng, image, die_px), visible_labels(labels, owner) + clutter

    def _strew(self, stage: Stage, pieces: list[Piece], die_px: float, count: int) -> list[Label]:
        """Paints odds and ends on the table, and under some pieces a shape of their own colour."""
        rng, size, labels = self.rng, np.array(stage.table.shape[1::-1]), []
        for width in np.sort(die_px * np.exp(rng.uniform(-0.4, 1.1, count)))[::-1]:
            box = oddments.paint(rng, stage.table, self._photos, rng.random(2) * size, width)
            labels.append({"kind": "", "box": (box / np.tile(size, 2)).round(4).tolist()})
        for piece in pieces:
            if rng.random() < 0.25:
                spot = stage.camera.project(piece.position) + rng.normal(0, die_px * 0.15, 2)
                colour = piece.material.colours[0] * rng.uniform(0.6, 1.1)
                width = die_px * rng.uniform(1.1, 2.3)
                oddments.paint(rng, stage.table, (), spot.clip(0, size - 1), width, colour)
        return labels


def visible_labels(labels: list[Label], owner: Picture) -> list[Label]:
    """Returns the labels of the pieces in view, each with the share of it that shows."""
    shown = np.bincount(owner.ravel() + 1, minlength=len(labels) + 1)[1:]
    for label, pixels in zip(labels, shown, strict=True):
        label["visible"] = round(float(pixels / max(1, label.pop("area"))), 2)
    return [label for label in labels if label["visible"] > 0]
