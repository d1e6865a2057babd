"""Shaded hands with their arms and sleeves, a dice cup and a dice popper, as sprites."""

from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import pairwise

import cv2
import numpy as np
from numpy.random import Generator

from models.training.films.scene import Scene
from models.training.films.sprites import PADDING, Sprite, shadow_of, sprite_of
from models.training.films.tracks import Drawing, Look, Pose, direction
from models.training.render.solids import Floats
from models.training.render.surfaces import Picture, noise

OPEN, PINCH, FIST = 0.0, 1.0, 2.0  # a hand's phase
CUP_RADIUS, CUP_HEIGHT = 5.4, 10.0
PIXELS = 9  # of a hand's sprite, to a unit of length
SHAPE = (26 * PIXELS, 110 * PIXELS)
ANCHOR = (9.0 * PIXELS, 11.0 * PIXELS)  # between the tips of thumb and forefinger, when they pinch
SKINS = np.array([(244, 205, 182), (222, 168, 132), (176, 120, 84), (120, 76, 52), (74, 48, 38)])

# The joints of the thumb and four fingers from base to tip, as x (towards the elbow) and y.
_JOINTS = np.array([
    [[13, -1.0, 9, -4.6, 6, -6.6, 3.4, -7.6], [6, 0.2, 1.6, -0.6, -1.4, -1.1, -3.6, -1.4],
     [5.6, 2.5, 0.6, 2.6, -2.6, 2.7, -5.0, 2.8], [6, 4.7, 1.4, 5.5, -1.6, 6.1, -3.8, 6.5],
     [7, 6.7, 3.6, 8.3, 1.4, 9.3, -0.4, 10.0]],
    [[13, -1.0, 8, -3.4, 3.8, -3.2, 0.6, -1.9], [6, 0.8, 1.8, 2.0, -0.2, 2.2, -0.5, 1.8],
     [5.8, 2.9, 1.6, 4.1, -0.2, 4.3, 0.0, 3.9], [6.3, 5.0, 2.6, 6.2, 1.4, 6.3, 1.8, 5.9],
     [7.3, 6.9, 4.6, 8.1, 3.4, 8.3, 3.5, 8.0]],
    [[13, -1.0, 9, -3.0, 5.6, -3.0, 3.4, -2.0], [6, 0.2, 3.0, 0.2, 3.6, 0.2, 5.0, 0.3],
     [5.6, 2.5, 2.4, 2.4, 3.0, 2.4, 5.0, 2.4], [6, 4.7, 2.9, 4.6, 3.5, 4.6, 5.0, 4.5],
     [7, 6.7, 4.3, 6.7, 4.8, 6.6, 6.0, 6.4]],
]).reshape(3, 5, 4, 2)  # fmt: skip


def _add_limb(heights: Picture, start: Floats, end: Floats) -> None:
    """Raises the height map to a tapered round limb. Each end is x, y, z and radius."""
    reach = max(start[3], end[3])
    low = (np.minimum(start, end)[:2] - reach) * PIXELS + ANCHOR
    high = (np.maximum(start, end)[:2] + reach) * PIXELS + ANCHOR + 1
    part = heights[int(low[1]) : int(high[1]), int(low[0]) : int(high[0])]
    y, x = np.ogrid[: part.shape[0], : part.shape[1]]
    x = (x + int(low[0]) - ANCHOR[0]) / PIXELS - start[0]
    y = (y + int(low[1]) - ANCHOR[1]) / PIXELS - start[1]
    dx, dy, dz, dr = end - start
    share = ((x * dx + y * dy) / (dx * dx + dy * dy + 1e-6)).clip(0, 1)
    inside = (start[3] + dr * share) ** 2 - (x - dx * share) ** 2 - (y - dy * share) ** 2
    np.maximum(part, (start[2] + dz * share + np.sqrt(inside.clip(0))) * (inside > 0), out=part)


@cache
def _hand_shape(phase: float) -> tuple[Picture, Picture, Sprite]:
    """Returns how bright each pixel of a hand is (255 is full), its outline, and its shadow."""
    whole = min(int(phase), 1)
    fingers = _JOINTS[whole] + (_JOINTS[whole + 1] - _JOINTS[whole]) * (phase - whole)
    heights, wrist = np.zeros(SHAPE, np.float32), np.array([17.5, 3.0, 3.0, 3.3])
    for joints, girth in zip(fingers, (1.3, 1.08, 1.1, 1.03, 0.92), strict=True):
        ends = np.c_[joints, [4.2, 4.2, 3.2, 2.0], np.array([1.2, 1.05, 0.95, 0.85]) * girth]
        for start, end in pairwise([wrist, *ends]):
            _add_limb(heights, start, end)
    _add_limb(heights, wrist, np.array([44, 3.6, 3.0, 5.0]))
    _add_limb(heights, np.array([44, 3.6, 3.0, 5.0]), np.array([100, 4.0, 3.0, 5.6]))
    outline = cv2.GaussianBlur((heights > 0).astype(np.float32), (0, 0), 0.9)
    down, along = np.gradient(cv2.GaussianBlur(heights, (0, 0), 1.6) * PIXELS)
    facing = (1 + 0.35 * down + 0.15 * along) / np.sqrt(1 + down**2 + along**2)
    shading = cv2.convertScaleAbs(0.56 + 0.41 * facing, alpha=255)
    shadow = shadow_of(cv2.blur(cv2.blur(outline, (15, 15)), (15, 15)) * 0.33, ANCHOR)
    return shading, cv2.convertScaleAbs(outline, alpha=255), shadow


@dataclass(frozen=True)
class Hand(Look):
    """A hand whose arm points along the pose's angle."""

    skin: tuple[float, ...]
    sleeve: tuple[float, ...]
    cuff: float  # how far from the fingertips the sleeve begins
    size: float = 1.0
    left: bool = False

    def drawing(self, scene: Scene, pose: Pose) -> Drawing:
        phase = round(pose.phase * 3) / 3
        along = direction(pose.angle) * self.size
        side = along[::-1] * ((-1, 1) if self.left else (1, -1))
        seen = scene.camera.project(pose.point + np.array([[0, 0, 0], [*along, 0], [*side, 0]]))
        axes = (seen[1:] - seen[0]).T / PIXELS
        body = self.sprite(phase)
        return Drawing(body, _cast_by(body, scene) if scene.hard else _hand_shape(phase)[2], axes)

    def sprite(self, phase: float) -> Sprite:
        return _hand_sprite(self, phase)

    def reach(self, phase: float) -> float:
        """Returns how far the fingertips are beyond the hand's position."""
        tip = (self.sprite(phase).pixels[..., 3] > 127).any(axis=0).argmax()
        return float((ANCHOR[0] - tip) / PIXELS * self.size)

    def entering(self, rng: Generator) -> "Hand":
        """Returns how the hand looks when it next comes into the picture."""
        return self


@lru_cache(maxsize=48)
def _cast_by(hand: Sprite, scene: Scene) -> Sprite:
    """Returns the shadow of a hand in a hard film."""
    width = 5 if scene.lamp_slant else 15
    alpha = cv2.blur(cv2.blur(cv2.extractChannel(hand.pixels, 3), (width, width)), (width, width))
    depth = min(0.85, scene.shadow_depth * 1.2)  # it fades with the hand's height
    return Sprite(cv2.transform(alpha, np.array([[0], [0], [0], [depth]])), hand.anchor)


def random_hand(rng: Generator) -> Hand:
    tone = rng.uniform(0, len(SKINS) - 1)
    skin = [np.interp(tone, range(len(SKINS)), channel) for channel in SKINS.T]
    sleeve = rng.uniform(20, 235) * rng.uniform(0.45, 1, 3) ** rng.integers(3)
    cuff = rng.choice([19.0, 24.0, 36.0, 70.0])
    return Hand(tuple(skin), tuple(sleeve), cuff, rng.uniform(0.8, 1.05), rng.random() < 0.15)


@lru_cache(maxsize=8)
def _colours(hand: Hand) -> Picture:
    rng, size = np.random.default_rng(int(hand.skin[0])), SHAPE[::-1]
    cuff = int(ANCHOR[0] + hand.cuff * PIXELS)
    skin = 1 + noise(rng, 160, 50, size)[:, :cuff, None] * 0.022
    cloth = 1 + noise(rng, 70, 8, size)[:, cuff:, None] * 0.1
    return np.hstack([skin * hand.skin, cloth * hand.sleeve]).clip(0, 255).astype(np.uint8)


@lru_cache(maxsize=48)
def _hand_sprite(hand: Hand, phase: float) -> Sprite:
    shading, outline, _ = _hand_shape(phase)
    light = cv2.multiply(shading, outline, scale=1 / 255)
    colours = cv2.cvtColor(_colours(hand), cv2.COLOR_RGB2RGBA)
    return Sprite(cv2.multiply(colours, cv2.merge([light] * 3 + [outline]), scale=1 / 255), ANCHOR)


@dataclass(frozen=True)
class Cup(Look):
    """A dice cup that stands upside down, or with `clear` the dome of a dice popper."""

    colour: tuple[float, ...]
    clear: bool = False

    def is_cover(self, pose: Pose) -> bool:
        return not self.clear

    def drawing(self, scene: Scene, pose: Pose) -> Drawing:
        ends = scene.camera.project(pose.point + np.array([[0, 0, 0], [1, 0, 0]]))
        scale = (ends[1, 0] - ends[0, 0]) / scene.camera.zoom
        return Drawing(*_cup_sprites(scene, self), np.eye(2) * scale)


@lru_cache(maxsize=4)
def _cup_sprites(scene: Scene, cup: Cup) -> tuple[Sprite, Sprite]:
    zoom, tilt = scene.camera.zoom, scene.camera.tilt
    lamp = scene.lights[1, :3]
    fall = -lamp[:2] / lamp[2] * CUP_HEIGHT * bool(scene.lamp_slant and not cup.clear)
    half = int(zoom * (CUP_RADIUS + max(CUP_HEIGHT * np.sin(tilt), *abs(fall)) + 2)) + PADDING
    y, x = np.mgrid[-half:half, -half:half].astype(np.float32) / zoom

    def from_axis(height: float) -> Picture:
        return np.hypot(x, (y + height * np.sin(tilt)) / np.cos(tilt)) / CUP_RADIUS

    if cup.clear:
        rim = (abs(from_axis(0) - 1.2) < 0.13).astype(np.float32)
        glint = np.exp(-((x + 2.6) ** 2 + (y + 3.4) ** 2) * 2)
        alpha = np.maximum(
            rim, (from_axis(1) < 1.1) * (0.06 + 0.2 * from_axis(1) ** 6) + glint * 0.6
        )
        colour = np.where(rim[..., None], cup.colour, 240)
        cast = rim
    else:
        levels = np.linspace(0, 1, 12)
        alpha = np.any([from_axis(CUP_HEIGHT * at) < 1.08 - 0.2 * at for at in levels], axis=0)
        shading = np.where(from_axis(CUP_HEIGHT) < 0.86, 1.0, 0.7 - x / CUP_RADIUS * 0.22)
        colour, cast = shading[..., None] * cup.colour, (from_axis(0) < 1.2).astype(np.float32)
    alpha = cv2.GaussianBlur(alpha.astype(np.float32).clip(0, 1), (0, 0), 0.8)
    shadow = cv2.GaussianBlur(cast, (0, 0), zoom * 0.4) * 0.35
    if fall.any():
        south = y / np.cos(tilt)
        along = ((x * fall[0] - south * fall[1]) / (fall @ fall)).clip(0, 1)
        away = np.hypot(x - along * fall[0], south + along * fall[1]) / CUP_RADIUS
        shadow = ((1.08 - 0.2 * along - away) * 20).clip(0, 1) * scene.shadow_depth
    return sprite_of(colour, alpha, (half, half)), shadow_of(shadow, (half, half))
