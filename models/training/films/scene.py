"""What stays the same through a film: the camera, the light, the table top and the set of dice."""

from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from numpy.random import Generator

from models.training.render import pieces
from models.training.render.solids import Floats
from models.training.render.stage import Camera
from models.training.render.surfaces import Picture, noise, random_surface

MARGIN = 32  # pixels drawn beyond each edge, which a bumped camera brings into view
SIZES = ((640, 480), (800, 600), (960, 540), (1280, 720))
RATES = (10, 15, 20, 24, 30, 60)
WHITE, BLACK, GOLD = (0.86, 0.85, 0.82), (0.012, 0.012, 0.014), (0.8, 0.58, 0.16)
COLOURS = {  # body and ink, in linear RGB
    "white": (WHITE, BLACK),
    "ivory": ((0.8, 0.7, 0.48), BLACK),
    "yellow": ((0.8, 0.58, 0.03), BLACK),
    "red": ((0.5, 0.015, 0.02), WHITE),
    "blue": ((0.02, 0.07, 0.42), WHITE),
    "green": ((0.015, 0.22, 0.06), WHITE),
    "purple": ((0.16, 0.02, 0.24), GOLD),
    "black": (BLACK, WHITE),
}
TINTS = ("red", "blue", "green", "purple")  # the colours that translucent dice come in
TRAY = (0.14, 0.12, 0.86, 0.88)  # the floor of a tray, as fractions of the picture

Region = tuple[float, float, float, float]
"""Left, top, right and bottom, as fractions of the picture."""


@dataclass(frozen=True, eq=False)
class DieStyle:
    """The shape, colour and size that the dice of one set share."""

    mould: pieces.Mould
    material: pieces.Material
    scale: float = 1.0


def die_style(rng: Generator, kind: str, colour: str, scale: float = 1.0) -> DieStyle:
    """Returns dice as shops sell them: plain, marbled or translucent, with a number on each face."""
    mould = pieces.random_mould(rng, kind)
    while 0 in mould.values:
        mould = pieces.random_mould(rng, kind)
    body, ink = map(np.array, COLOURS[colour])
    coloured = colour in TINTS
    material = pieces.Material(
        np.array([body, body * 0.6 + 0.03, ink, ink]),
        pieces.MARBLE if coloured and rng.random() < 0.3 else pieces.PLAIN,
        clarity=0.6 if coloured and rng.random() < 0.25 else 0.0,
        gloss=rng.uniform(0.1, 0.6),
    )
    return DieStyle(mould, material, scale)


@dataclass(frozen=True)
class Scene:
    """A table under a camera. Lengths on the table are in halves of a 16 mm die."""

    seed: int = 0
    kind: str = "d6"
    size: tuple[int, int] = (640, 480)
    rate: int = 15  # frames a second
    tilt: float = 0.0  # degrees from straight down
    across: float = 40.0  # the length of table that the picture's width shows
    surface: str = "felt"  # felt, wood or print
    colour: str = "white"  # of the dice
    brightness: float = 1.0
    noise: float = 1.5  # the sensor's, in grey levels
    shutter: float = 1 / 100  # seconds, for motion blur
    flicker: float = 0.0  # the share by which the whole picture's brightness swings
    bands: float = 0.0  # the same, for the bands that an LED lamp rolls down the picture
    card: bool = False  # whether the action card lies on the table
    card_turn: float = 90.0  # degrees from lying upright in the picture
    hard: bool = False  # whether throws are simulated; the fields below are for such films
    hands: Path | None = None  # a folder of photographed hands, in place of the drawn ones
    lamp_slant: float = 0.0  # degrees from overhead of a lamp with hard shadows; 0 for soft light
    translucent: bool = False  # whether the dice are
    damping: float = 38.0  # of a die's bounces: less on wood, and more on felt
    sway: float = 0.0  # of a camera that is held in a hand, as a share of the picture's height
    tray: bool = False  # whether the dice are in a tray or the lid of a box
    tray_sway: float = 0.0  # the same as `sway`, for a tray that is held in a hand
    dropped: float = 0.0  # about the share of frames that never arrive
    repeated: float = 0.0  # the same, for frames that have the pixels of the one before
    copies: int = 1  # how many times the camera sends every picture, as many do in dim light

    @property
    def card_lengthwise(self) -> bool:
        """Returns whether the card's long side runs across the picture."""
        return round(self.card_turn / 90) % 2 == 0

    @property
    def card_share(self) -> float:
        """Returns the share of the picture's width that is kept for the card."""
        return min(0.65, (40 if self.card_lengthwise else 33) / self.across)

    def random(self, purpose: int) -> Generator:
        """Returns a generator of its own for each purpose, so that one does not shift another."""
        return np.random.default_rng([self.seed, purpose])

    @cached_property
    def camera(self) -> Camera:
        """Returns the camera of the picture with its margins."""
        width, height = self.size
        zoom, tilt = width / self.across, np.radians(self.tilt)
        return Camera(width + 2 * MARGIN, height + 2 * MARGIN, width * 1.15, zoom, tilt)

    @cached_property
    def lights(self) -> Floats:
        """Returns the ambient light and one lamp, as rows of direction and colour."""
        rng = self.random(1)
        turn, slant, share = rng.uniform(0, 2 * np.pi), rng.uniform(0.2, 0.7), rng.uniform(0.3, 0.6)
        if self.lamp_slant:
            slant, share = np.radians(self.lamp_slant), share + 0.3
        lamp = [np.cos(turn) * np.sin(slant), np.sin(turn) * np.sin(slant), np.cos(slant)]
        return np.array([[0, 0, 1, *[1 - share] * 3], [*lamp, *[share / lamp[2]] * 3]])

    @property
    def softness(self) -> float:
        """Returns the length over which the edge of a die's shadow fades."""
        return 0.05 if self.lamp_slant else 0.18

    @property
    def shadow_depth(self) -> float:
        """Returns the share of a pixel's brightness that the lamp's shadow takes away."""
        return float(1 - self.lights[0, 3] ** (1 / 2.2))

    @cached_property
    def dice(self) -> DieStyle:
        style = die_style(self.random(2), self.kind, self.colour)
        if not self.translucent:
            return style
        glowing = style.material.colours * 1.5
        glowing[2:] = WHITE
        clear = pieces.Material(glowing, clarity=0.95, gloss=0.25, sharpness=150.0)
        return replace(style, material=clear)

    @cached_property
    def tray_floor(self) -> Floats:
        """Returns the corners of the floor that a tray has, on the table."""
        corners = self.corners(TRAY)
        corners[:, 0] = np.sign(corners[:, 0]) * abs(corners[:, 0]).min()
        return corners

    def corners(self, region: Region) -> Floats:
        """Returns the corners of a region on the table, clockwise from the top left."""
        left, top, right, bottom = region
        seen = ((left, top), (right, top), (right, bottom), (left, bottom))
        return np.array([self.spot(x, y) for x, y in seen])

    def spot(self, x: float, y: float) -> Floats:
        """Returns the place on the table that shows at these fractions of the picture."""
        return self.camera.on_table(MARGIN + x * self.size[0], MARGIN + y * self.size[1])

    def fractions(self, spot: Floats, height: float = 0.0) -> Floats:
        """Returns where a place on the table shows, as fractions of the picture."""
        return (self.camera.project(np.array([*spot, height])) - MARGIN) / self.size

    def lay(self, picture: Picture, sheet: Picture, corners: Floats, tiled: bool = False) -> None:
        """Draws a sheet flat on the table. Its corners go clockwise from the top left."""
        height, width = sheet.shape[:2]
        own = np.array([[0, 0], [width, 0], [width, height], [0, height]], np.float32) - 0.5
        seen = self.camera.project(np.c_[corners, np.zeros(4)]).astype(np.float32) - 0.5
        border = cv2.BORDER_REFLECT if tiled else cv2.BORDER_TRANSPARENT
        warp = cv2.getPerspectiveTransform(own, seen)
        cv2.warpPerspective(sheet, warp, picture.shape[1::-1], picture, borderMode=border)

    def table_top(self) -> Picture:
        """Returns the bare table as the camera sees it, margins included."""
        rng = self.random(3)
        sheet = {"felt": _felt, "wood": _wood, "print": random_surface}[self.surface](rng)
        picture = np.zeros((self.camera.height, self.camera.width, 3), np.uint8)
        turns = rng.uniform(0, 2 * np.pi) - np.arange(4) * np.pi / 2
        self.lay(picture, sheet, np.c_[np.cos(turns), np.sin(turns)] * self.across * 0.7, True)
        return picture


def _felt(rng: Generator) -> Picture:
    tones = [(30, 105, 70), (28, 78, 104), (112, 32, 42), (62, 62, 68), (186, 180, 168)]
    nap = 1 + noise(rng, 400, 400) * 0.035 + noise(rng, 7, 7) * 0.03
    return (nap[..., None] * tones[rng.integers(len(tones))]).clip(0, 255).astype(np.uint8)


def _wood(rng: Generator) -> Picture:
    tone = np.array([0.87, 0.68, 0.45]) ** rng.uniform(0.6, 1.8) * rng.uniform(130, 230)
    rings = np.sin(np.arange(512)[:, None] * rng.uniform(0.1, 0.5) + noise(rng, 3, 7) * 5)
    grain = 1 + rings * 0.06 + noise(rng, 14, 300) * 0.06
    return (grain[..., None] * tone).clip(0, 255).astype(np.uint8)


def _hardened(scene: Scene, fixed: dict[str, Any]) -> Scene:
    """Returns a scene with some of the difficulties of hard films, other than the fixed ones."""
    rng = scene.random(10)

    def sometimes(name: str, chance: float, value: Any) -> Any:
        happens = rng.random() < chance
        return fixed.get(name, value if happens else getattr(scene, name))

    tray = sometimes("tray", 0 if scene.card else 0.35, True) or bool(fixed.get("tray_sway"))
    tray_sway = sometimes("tray_sway", 0.55 * tray, rng.uniform(0.01, 0.035))
    most = 0.015 if scene.card else 0.035  # the card nearly fills the picture's height
    translucent, tint = sometimes("translucent", 0.3, True), str(rng.choice(TINTS))
    copies = sometimes("copies", 0.25 * (scene.rate >= 30), 2)
    lossy = 0.35 * (scene.rate / copies >= 15)  # a slower camera has no frames to spare
    return replace(
        scene,
        lamp_slant=sometimes("lamp_slant", 0.45, rng.uniform(35, 68)),
        translucent=translucent,
        colour=sometimes("colour", translucent, tint),
        damping=sometimes("damping", 1, round(rng.uniform(29, 48))),
        sway=sometimes("sway", 0 if tray_sway else 0.35, rng.uniform(0.3, 1) * most),
        tray=tray,
        tray_sway=tray_sway,
        tilt=sometimes("tilt", tray, min(scene.tilt, 10.0)),  # or a wall would hide dice
        dropped=sometimes("dropped", lossy, rng.uniform(0.02, 0.15)),
        repeated=sometimes("repeated", lossy, rng.uniform(0.02, 0.15)),
        copies=copies,
    )


def random_scene(seed: int, kind: str = "d6", card: bool = False, **fixed: Any) -> Scene:
    """Returns the scene of a seed. Keyword arguments replace what was drawn."""
    rng = np.random.default_rng([seed, 0])
    size = SIZES[rng.choice(4, p=[0.4, 0.2, 0.2, 0.2])]
    lamp = rng.random()
    drawn = Scene(
        seed,
        kind,
        size,
        rate=int(rng.choice(RATES, p=[0.25, 0.3, 0.1, 0.1, 0.2, 0.05])),
        tilt=35.0 if rng.random() < 0.5 else rng.uniform(0, 6),
        across=rng.uniform(32, 44) * size[0] / size[1] * (0.9 if kind == "d6" else 1.0),
        surface=str(rng.choice(["felt", "wood", "print"], p=[0.4, 0.4, 0.2])),
        colour=str(rng.choice(["white", "white", *COLOURS])),
        brightness=rng.uniform(0.8, 1.15),
        noise=rng.uniform(0.7, 3.5),
        shutter=1 / rng.uniform(40, 200),
        flicker=rng.uniform(0.04, 0.14) if lamp < 0.12 else 0.0,
        bands=rng.uniform(0.04, 0.14) if lamp > 0.88 else 0.0,
        card=card,
    )
    drawn = replace(
        drawn,
        **{"card_turn": int(rng.choice([0, 90, 90, 180, 270, 270])) + rng.uniform(-4, 4), **fixed},
    )
    if drawn.hard:
        drawn = _hardened(drawn, fixed)
    if card and "across" not in fixed:  # the picture must be taller than the card is long
        width, height = drawn.size
        return replace(
            drawn, across=max(66 + 12 * drawn.card_lengthwise, rng.uniform(43, 47) * width / height)
        )
    return drawn
