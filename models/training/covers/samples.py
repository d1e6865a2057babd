"""Pairs of a still picture and a later frame, with the covers and the new dice in the frame."""

from functools import reduce
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator

from calibration.card import layout
from calibration.card.page import draw_card
from models.training.augment import recolour, warp_matrix
from models.training.covers import things
from models.training.photos import photos_under
from models.training.render.cutouts import any_cutout
from models.training.render.surfaces import Picture, noise, random_surface
from ui.view.in_security.card import card_texts
from vision.crops import shrink

SIDE = 128
SIZE = (SIDE, SIDE)
Sample = tuple[Picture, Picture, Picture]
"""A frame, the still picture before it, and how far covers, cups and new dice fill each cell."""

_GRAIN = np.random.default_rng(0).standard_normal(SIZE, np.float32)


def _placed(cutout: Picture, anchor: Picture, at: Picture, scale: float, turn: float) -> Picture:
    """Returns a picture of the sample's size with the cut-out's `anchor` at that place."""
    matrix = warp_matrix(tuple(anchor), SIDE, scale, turn, 1.0, False)
    matrix[:, 2] += at - SIDE / 2
    return cv2.warpAffine(cutout, matrix, SIZE)


def _streaked(rng: Generator, layer: Picture) -> Picture:
    """Returns an RGBA layer with its colours multiplied by alpha, and perhaps motion-blurred."""
    layer = cv2.cvtColor(layer, cv2.COLOR_RGBA2mRGBA)
    return cv2.blur(layer, rng.integers(1, 7, 2).tolist()) if rng.random() < 0.4 else layer


def _over(picture: Picture, layer: Picture) -> Picture:
    clear = cv2.cvtColor(cv2.bitwise_not(cv2.extractChannel(layer, 3)), cv2.COLOR_GRAY2RGB)
    behind = cv2.multiply(picture, clear, scale=1 / 255)
    return cv2.add(behind, cv2.cvtColor(layer, cv2.COLOR_RGBA2RGB))


def _shaded(rng: Generator, picture: Picture, layer: Picture, reach: float) -> Picture:
    """Returns the picture with the layer's shadow, which may be hard or soft, and is tinted."""
    shift = np.hstack([np.eye(2), rng.normal(0, reach, (2, 1))])
    softness = (1, 2, 3, 5, 9, 15)[rng.integers(6)]
    shadow = cv2.blur(cv2.warpAffine(cv2.extractChannel(layer, 3), shift, SIZE), (softness,) * 2)
    depths = rng.uniform(0.1, 0.8) + rng.normal(0, 0.035, 3)
    light = cv2.merge([cv2.convertScaleAbs(shadow, alpha=-depth, beta=255) for depth in depths])
    return cv2.multiply(picture, light, scale=1 / 255)


def _relit(rng: Generator, picture: Picture, strength: float) -> Picture:
    """Returns the picture under other light: a new exposure, a slope, LED bands and noise."""
    light = 1 + noise(rng, 3, 3, SIZE) * np.float32(0.12 * strength)
    if rng.random() < 0.2:
        light += np.sin(np.arange(SIDE)[:, None] * rng.uniform(0.05, 0.4) + rng.uniform(0, 7)) * 0.1
    light += np.roll(_GRAIN, rng.integers(SIDE**2)) * np.float32(rng.uniform(0, 0.025))
    gains = np.exp(rng.normal(0, 0.25 * strength) + rng.normal(0, 0.05 * strength, 3))
    lights = cv2.merge([cv2.convertScaleAbs(light, alpha=100 * gain) for gain in gains])
    return cv2.multiply(picture, lights, scale=1 / 100)


def _like(rng: Generator, layer: Picture, table: Picture) -> Picture:
    """Returns a layer in about the table's own colour."""
    *colour, alpha = cv2.mean(layer)
    gains = np.add(cv2.mean(table)[:3], 1) * (alpha + 0.01) / (np.multiply(colour, 255) + 1)
    gains = gains ** rng.uniform(0.7, 1) * np.exp(rng.normal(0, 0.15) + rng.normal(0, 0.04, 3))
    return cv2.transform(layer, np.diag([*gains, 1]))


def finished(
    rng: Generator, frame: Picture, still: Picture, masks: Picture, relighting: float
) -> Sample:
    """Returns a sample, given where covers, cups and new dice are as the channels of `masks`.

    A cell that is mostly filled counts as full, so that a single finger is not lost.
    """
    covers, cups, dice = cv2.split(masks)
    cells = shrink(cv2.merge([covers, cups, cv2.subtract(dice, covers)]), SIDE // 4, SIDE // 4)
    truth = cv2.convertScaleAbs(cells, alpha=1.5)
    return _relit(rng, frame, relighting), _relit(rng, still, relighting), truth


class Samples:
    """Pastes arms, cups, dice and their shadows over real photos and made-up tables."""

    def __init__(self, rng: Generator, photos: Path, hands: list[Picture]) -> None:
        self.rng = rng
        kept = [photo for photo in photos_under(photos) if rng.random() < 0.5]
        self.tables = [shrink(photo.pixels(), 288, 224) for photo in kept]
        self.tables += [shrink(random_surface(rng), 256, 256) for _ in range(700)]
        self.card = cv2.cvtColor(
            draw_card(layout.Paper.A4, card_texts("en"), 0.5), cv2.COLOR_RGB2RGBA
        )
        self.arms = [things.real_arm(rng, hand) for hand in hands * 4]
        self.arms += [things.drawn_arm(rng) for _ in range(len(self.arms) // 6)]
        self.cups = [things.cup(rng) for _ in range(500)]
        self.dice = things.dice(rng, photos, 300)
        self.clutter = [cv2.resize(any_cutout(rng), (48, 48), interpolation=3) for _ in range(300)]

    def _any(self, pictures: list[Picture]) -> Picture:
        picture = pictures[self.rng.integers(len(pictures))]
        return cv2.flip(picture, 1) if self.rng.random() < 0.5 else picture

    def _thing(self, cutout: Picture, width: float, at: Picture | None = None) -> Picture:
        rng, middle = self.rng, np.array(cutout.shape[1::-1]) / 2
        at = rng.uniform(0, SIDE, 2) if at is None else at
        return _streaked(
            rng, _placed(cutout, middle, at, width / cutout.shape[1], rng.uniform(0, 7))
        )

    def _arm(self, die: float, at: Picture | None = None, grip: float = 0.3) -> Picture:
        """Returns an arm. `die` is a die's width in pixels.

        `grip` is the share of the hand's length, from its fingertips, that is put at that place.
        """
        rng, anchor = self.rng, np.array([things.ARM[1] / 2, things.HAND * grip])
        at = rng.uniform(-10, SIDE + 10, 2) if at is None else at
        scale = die * rng.uniform(9, 14) / things.HAND
        return _streaked(rng, _placed(self._any(self.arms), anchor, at, scale, rng.uniform(0, 7)))

    def _some_dice(self, die: float) -> Picture:
        """Returns a layer of up to ten like dice, in a bunch or scattered."""
        rng, layer = self.rng, np.zeros((SIDE + 64, SIDE + 64, 4), np.uint8)
        die *= 3 if rng.random() < 0.1 else 1  # as in a close-up
        middle, spread = rng.uniform(0, SIDE, 2), die * np.exp(rng.uniform(-0.2, 1.6))
        cutout = cv2.resize(self._any(self.dice), (round(die),) * 2, interpolation=cv2.INTER_AREA)
        for x, y in rng.normal(middle, spread, (rng.integers(11), 2)).clip(0, SIDE).astype(int):
            part = layer[y : y + len(cutout), x : x + len(cutout)]
            np.maximum(part, cutout, out=part)
        return self._thing(layer, len(layer), np.full(2, SIDE / 2))

    def _with(self, picture: Picture, dice: Picture, die: float) -> Picture:
        return _over(_shaded(self.rng, picture, dice, die / 3), dice)

    def _table(self, die: float) -> Picture:
        """Returns a table with things that stay on it, among them cups."""
        rng, table = self.rng, self._any(self.tables)
        centre = np.array(table.shape[1::-1]) * rng.uniform(0.35, 0.65, 2)
        matrix = warp_matrix(
            tuple(centre), SIDE, rng.uniform(0.6, 1.3), rng.uniform(0, 7), 1, False
        )
        table = cv2.warpAffine(table, matrix, SIZE, borderMode=cv2.BORDER_REFLECT)
        picture = recolour(rng, table, 0.35)
        extras = (([self.card], 18, 0.15), (self.cups, 10, 0.1), (self.clutter, 5, 0.3))
        for cutouts, width, chance in extras:
            if rng.random() < chance:
                picture = _over(picture, self._thing(self._any(cutouts), die * width))
        return picture

    def draw(self) -> Sample:
        rng = self.rng
        die = float(np.exp(rng.uniform(1.4, 2.6)))
        still, dice = self._table(die), self._some_dice(die)
        frame = self._with(still, dice, die)
        still = still if rng.random() < 0.6 else self._with(still, self._some_dice(die), die)
        layers, cup = [self._arm(die) for _ in range(rng.choice([0, 1, 1, 1, 2]))], None
        layers = [_like(rng, arm, frame) if rng.random() < 0.2 else arm for arm in layers]
        if rng.random() < 0.4:
            at, is_cup = rng.uniform(0, SIDE, 2), rng.random() < 0.85
            held = self._any(self.cups if is_cup else self.clutter)
            layers.append(self._thing(held, die * rng.uniform(8, 14) * (1 if is_cup else 0.5), at))
            cup = layers[-1] if is_cup else None
            if not is_cup or rng.random() < 0.75:
                arm = self._arm(die, rng.normal(at, die), grip=rng.uniform(-0.15, 0.3))
                layers.insert(len(layers) - rng.integers(2), arm)
        for layer in [*layers, *[self._arm(die) for _ in range(rng.random() < 0.3)]]:
            frame = _shaded(rng, frame, layer, die * rng.uniform(0.3, 3))
        for layer in layers:
            frame = _over(frame, layer)
        bare = np.zeros(SIZE, np.uint8)
        covered = np.max([bare, *(cv2.extractChannel(layer, 3) for layer in layers)], axis=0)
        masks = cv2.merge([covered, bare if cup is None else cup[..., 3], dice[..., 3]])
        shaken = self._earlier(still, [] if cup is not None else layers, die)
        return finished(rng, frame, shaken, masks, rng.random() ** 2)

    def _earlier(self, still: Picture, covers: list[Picture], die: float) -> Picture:
        """Returns the still picture with the faults that it may have.

        It may have the same `covers`, another arm or a shadow, or be from a camera that has moved.
        """
        rng, fault = self.rng, self.rng.random()
        if fault < 0.05:
            still = reduce(_over, covers, still)
        elif fault < 0.12:
            still = _over(
                still, cv2.convertScaleAbs(self._arm(die), alpha=min(1, 2 * rng.random()))
            )
        elif fault < 0.2:
            still = _shaded(rng, still, self._arm(die), 0)
        elif fault < 0.21:
            still = self._table(die)
        sway = rng.choice([0, 0, 0, 0.3, 1, 3])
        centre, (zoom, turn) = rng.normal(SIDE / 2, sway * 2, 2), rng.normal(0, sway * 0.01, 2)
        matrix = warp_matrix(tuple(centre), SIDE, 1 + zoom, turn, 1, False)
        return cv2.warpAffine(still, matrix, SIZE, borderMode=cv2.BORDER_REFLECT)
