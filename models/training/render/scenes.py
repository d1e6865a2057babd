"""Random labelled scenes: which pieces, where they lie, and how they are seen."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

import cv2
import numpy as np
from numpy.random import Generator

from models.training.render import film
from models.training.render.pieces import (
    Mould,
    Piece,
    foreign_mould,
    random_colour,
    random_material,
    random_mould,
    resting,
)
from models.training.render.stage import Camera, Label, Stage
from models.training.render.surfaces import SIDE, Picture, camouflage, random_surface

KINDS = ("d6", "d10", "d100", "d6n", "d4", "d8", "d12", "d20")
MIXES = {
    "d6": (1, 0, 0, 0, 0, 0, 0, 0),
    "d10": (0, 1, 0, 0, 0, 0, 0, 0),
    "mixed": (0.12, 0.26, 0.12, 0.12, 0.05, 0.15, 0.08, 0.1),
}
CLUTTER = {"domino": 0.33, "coin": 0.17, "block": 0.12, "bead": 0.1, "gadget": 0.2, "key": 0.08}
RAFTS, DOMINOES, KEYBOARDS = 0.06, 0.11, 0.03  # shares of the training scenes
LINEAR = ((np.arange(256) / 255) ** 2.2).astype(np.float32)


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

    def __init__(self, seed: int, patches: Sequence[Picture] = ()) -> None:
        self.rng = np.random.default_rng(seed)
        self._patches = patches
        self._moulds: dict[str, list[Mould]] = defaultdict(list)
        self._surfaces: list[Picture] = []

    def _reuse(self, shelf: list[Any], fresh: float, make: Any) -> Any:
        if len(shelf) < 8 or self.rng.random() < fresh:
            shelf.append(make())
            del shelf[:-120]
            return shelf[-1]
        return shelf[self.rng.integers(len(shelf))]

    def _mould(self, kind: str, plain: bool) -> Mould:
        rng = self.rng
        if kind in ("d6", "d10") and not plain and rng.random() < 0.045:
            return self._reuse(
                self._moulds[f"foreign {kind}"], 0.5, lambda: foreign_mould(rng, kind)
            )
        return self._reuse(self._moulds[kind], 0.12, lambda: random_mould(rng, kind))

    def _pieces(self, kinds: Sequence[str], plain: bool) -> list[Piece]:
        rng, pieces = self.rng, []
        alike, aligned = rng.random() < 0.3, rng.random() < 0.15
        turn, looks = rng.uniform(0, 2 * np.pi), {}
        for kind in kinds:
            if not alike or kind not in looks:
                mould = self._mould(kind, plain)
                scale = rng.uniform(0.85, 1.15) if mould.kind else rng.uniform(0.7, 1.6)
                scale *= 0.6 if kind == "bead" else 1
                looks[kind] = mould, random_material(rng, kind), scale
            mould, material, scale = looks[kind]
            top = int(rng.choice(np.flatnonzero(mould.values))) if any(mould.values) else 0
            if mould.kind and not plain and 0 in mould.values and rng.random() < 0.4:
                top = int(rng.choice(np.flatnonzero(np.equal(mould.values, 0))))
            cocked = kind in ("d6", "d10") and not plain and rng.random() < 0.025
            lean = rng.uniform(0.55, 0.8) if cocked else 0.0
            spin = turn + rng.normal(0, 0.03) if aligned else rng.uniform(0, 2 * np.pi)
            pieces.append(resting(mould, material, top, spin, scale, lean))
        return pieces

    def _camera(self, size: tuple[int, int], die_px: float, steepest: float) -> Camera:
        rng = self.rng
        if rng.random() < 0.5:
            tilt, roll = rng.uniform(0, 17), rng.uniform(0, 360)
        else:
            tilt, roll = rng.uniform(8, steepest), rng.normal(0, 9)
        focal = max(rng.uniform(1.3, 3.5) * max(size), die_px * 5)
        return Camera(*size, focal, die_px / 2.6, np.radians(tilt), np.radians(roll))

    def scene(self, side: int = 384) -> tuple[Picture, list[Label]]:
        """A training scene: anything from an empty table to a heap, with clutter."""
        rng = self.rng
        mix = str(rng.choice(list(MIXES), p=[0.38, 0.37, 0.25]))
        low, high = [(15, 34), (34, 80), (80, 130), (130, 400)][
            rng.choice(4, p=[0.25, 0.52, 0.15, 0.08] if mix == "d6" else [0.05, 0.74, 0.17, 0.04])
        ]
        die_px = np.exp(rng.uniform(np.log(low), np.log(high)))
        room = int(np.clip((side / die_px) ** 2 * 0.36, 1, 22))
        kinds = list(rng.choice(KINDS, rng.integers(room // 3 + 1, room + 1), p=MIXES[mix]))
        if rng.random() < 0.33:
            clutter = str(rng.choice(list(CLUTTER), p=list(CLUTTER.values())))
            kinds = [clutter] * int(rng.integers(1, room // 3 + 2)) + kinds[: rng.integers(room)]
        camera = self._camera((side, side), die_px, 56 if mix == "d6" else 44)
        pieces = scatter(rng, camera, self._pieces(kinds, False), rng.choice([0, 0.3, 0.85]))
        return self._shoot(camera, pieces, die_px, hand=rng.random() < 0.07)

    def raft(self, side: int = 384) -> tuple[Picture, list[Label]]:
        """Equal d6 pushed together in rows, which look much like dominoes."""
        rng = self.rng
        die_px = np.exp(rng.uniform(np.log(28), np.log(150)))
        (first,) = self._pieces(["d6"], plain=True)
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
                pieces.append(
                    resting(first.mould, first.material, top, spin, first.scale).at(*spot)
                )
        return self._shoot(self._camera((side, side), die_px, 40), pieces, die_px, hand=False)

    def dominoes(self, side: int = 384) -> tuple[Picture, list[Label]]:
        """Dominoes of one set in rows, so that rows of pips do not always mean dice."""
        rng = self.rng
        die_px = np.exp(rng.uniform(np.log(30), np.log(170)))
        (first,) = self._pieces(["domino"], plain=True)
        turn, gap = rng.uniform(0, 2 * np.pi), rng.choice([0.03, rng.uniform(0.1, 1.2)])
        rows, pieces, coloured = int(side / die_px * 0.7) + 1, [], rng.random() < 0.6
        shape = rng.integers(1, np.array([rows + 2, rows // 2 + 2])).clip(max=(6, 3))
        for cell in np.ndindex(*shape):
            colours = first.material.colours.copy()
            if coloured:
                colours[3] = random_colour(rng)
            material = replace(first.material, colours=colours)
            tile = resting(self._mould("domino", True), material, 0, turn + rng.normal(0, 0.015))
            spot = (cell - (shape - 1) / 2) * (np.array([2, 4]) + gap) + rng.normal(0, 0.015, 2)
            pieces.append(tile.at(*tile.rotation[:2, :2] @ spot))
        return self._shoot(self._camera((side, side), die_px, 40), pieces, die_px, hand=False)

    def keyboard(self, side: int = 384) -> tuple[Picture, list[Label]]:
        """Rows of keys, with a few dice beside them."""
        rng = self.rng
        die_px = np.exp(rng.uniform(np.log(28), np.log(90)))
        camera, (first,) = self._camera((side, side), die_px, 50), self._pieces(["key"], plain=True)
        pitch, columns, keys = first.scale * rng.uniform(2.05, 2.5), int(side / die_px / 2), []
        for row in range(int(rng.integers(2, 4))):
            shift = rng.random()
            for column in range(-columns, columns):
                key = resting(self._mould("key", True), first.material, 0, 0, first.scale)
                keys.append(key.at((column + shift) * pitch, (row + 0.5) * pitch))
        dice = scatter(rng, camera, self._pieces([str(rng.choice(KINDS[:2]))] * 6, False), 0.3)
        pieces = keys + [die for die in dice if die.position[1] < -1.5]
        return self._shoot(camera, pieces, die_px, hand=False)

    def any_scene(self, rafts: float = RAFTS) -> tuple[Picture, list[Label]]:
        makers = self.scene, self.raft, self.dominoes, self.keyboard
        shares = np.array([1 - RAFTS - DOMINOES - KEYBOARDS, 0, DOMINOES, KEYBOARDS])
        shares *= (1 - rafts) / shares.sum()
        shares[1] = rafts
        return makers[self.rng.choice(len(makers), p=shares)]()

    def pool(self, kind: str, count: int) -> tuple[Picture, list[Label]]:
        """A 1280x720 throw of exactly `count` dice of one kind, many of them touching."""
        while True:
            die_px = self.rng.uniform(45, 85)
            camera = self._camera((1280, 720), die_px, 35)
            pieces = scatter(self.rng, camera, self._pieces([kind] * count, True), 0.6, 0.1)
            if len(pieces) == count:
                return self._shoot(camera, pieces, die_px, hand=False)

    def table(
        self, kind: str, count: int, throws: int, mould: Mould
    ) -> Iterator[tuple[Picture, list[Label]]]:
        """Throws of one set of equal dice under one camera, in changing light and surroundings."""
        rng = self.rng
        material = random_material(rng, kind)
        die_px = rng.uniform(30, 60) * (1.25 if kind == "d10" else 1)
        camera = self._camera((640, 480), die_px, 35)
        for _ in range(throws):
            tops = rng.choice(np.flatnonzero(mould.values), count)
            dice = [resting(mould, material, int(top), rng.uniform(0, 2 * np.pi)) for top in tops]
            yield self._shoot(camera, scatter(rng, camera, dice, 0.3, 0.1), die_px, hand=False)

    def _shoot(
        self, camera: Camera, pieces: list[Piece], die_px: float, hand: bool
    ) -> tuple[Picture, list[Label]]:
        rng = self.rng
        surface = self._reuse(self._surfaces, 0.4, lambda: random_surface(rng, self._patches))
        if pieces and rng.random() < 0.22:
            body, _, ink, _ = pieces[-1].material.colours ** (1 / 2.2) * 255
            surface = camouflage(rng, surface, body, ink)
        image, labels, owner = random_stage(rng, camera, surface).draw(pieces)
        if hand:
            skin = np.array([0.8, 0.48, 0.36]) ** rng.uniform(0.8, 1.5) * rng.uniform(0.2, 1)
            tip = rng.uniform(0, 1, 2) * (camera.width, camera.height)
            owner[film.paint_hand(image, tip, rng.uniform(0, 7), min(die_px, 70) * 0.8, skin)] = -1
        shown = np.bincount(owner.ravel() + 1, minlength=len(pieces) + 1)[1:]
        for label, pixels in zip(labels, shown, strict=True):
            label["visible"] = round(float(pixels / max(1, label.pop("area"))), 2)
        return film.develop(rng, image, die_px), [label for label in labels if label["visible"] > 0]
