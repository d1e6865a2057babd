"""What changes the picture but not the dice: bumps, sway, focus, shadows and lamps."""

from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

import cv2
import numpy as np
from numpy.random import Generator

from models.training.films.scene import MARGIN, Scene
from models.training.render.solids import Floats
from models.training.render.surfaces import Picture, noise


class View(NamedTuple):
    """How the camera sees the table at one moment."""

    x: float  # pixels by which the picture has shifted
    y: float
    turn: float  # degrees
    blur: float  # pixels
    shadow: float  # how far a person's shadow reaches across the picture, from 0 to 1
    zoom: float = 1.0
    tray: tuple[float, ...] = ()  # the x, y, turn and zoom of a tray that moves over the table

    def warp(self, scene: Scene) -> Floats:
        """Returns the affine map from the picture with its margins to the frame, for the dice."""
        warp = _affine(scene, self.x - MARGIN, self.y - MARGIN, self.turn, self.zoom)
        return warp @ np.vstack([_affine(scene, *self.tray), (0, 0, 1)]) if self.tray else warp

    def light_at(self, scene: Scene, point: Floats) -> float:
        """Returns the share of the light that reaches a point of the picture with its margins."""
        light = _lighting(scene, self.shadow)
        x, y = point.astype(int).clip(0, np.subtract(light.shape[1::-1], 1))
        return float(light[y, x, 0] / 255)

    def of(self, lit: Picture, scene: Scene) -> Picture:
        """Returns the frame that shows this picture of the table, still sharp."""
        if not (self.x or self.y or self.turn or self.tray):
            return np.ascontiguousarray(lit[MARGIN:-MARGIN, MARGIN:-MARGIN])
        return cv2.warpAffine(lit, self.warp(scene), scene.size, borderMode=cv2.BORDER_REPLICATE)

    def blurred(self, frame: Picture) -> Picture:
        width = int(self.blur * 1.7) * 2 + 1
        return cv2.blur(frame, (width, width)) if width > 1 else frame


def _affine(scene: Scene, x: float, y: float, turn: float, zoom: float) -> Floats:
    middle = (scene.camera.width / 2, scene.camera.height / 2)
    warp = np.array(cv2.getRotationMatrix2D(middle, turn, zoom), float)
    warp[:, 2] += (x, y)
    return warp


@lru_cache(maxsize=4)
def _waves(scene: Scene, purpose: int) -> tuple[Floats, Floats, Floats]:
    """Returns the speeds, phases and sizes of waves that add up to a hand's drift and tremor."""
    rng = scene.random(purpose)
    hertz = np.array([0.11, 0.3, 0.7, 1.6, 4, 8]) * rng.uniform(0.7, 1.4, (4, 6))
    sizes = np.array([0.5, 0.33, 0.17, 0.07, 0.025, 0.012])
    return 2 * np.pi * hertz, rng.uniform(0, 2 * np.pi, (4, 6)), sizes


def _swayed(scene: Scene, purpose: int, sway: float, time: float) -> tuple[float, ...]:
    """Returns the shift in pixels, the turn in degrees and the zoom of a thing held in a hand."""
    speeds, phases, sizes = _waves(scene, purpose)
    x, y, turn, zoom = (np.sin(speeds * time + phases) @ sizes * sway).tolist()
    return x * scene.size[1], y * scene.size[1], turn * 45, 1 + zoom * 0.6 + sway * 0.3


def lighted(picture: Picture, scene: Scene, shadow: float) -> Picture:
    """Returns a picture of the table under uneven light, with a person's shadow so far across."""
    return cv2.multiply(picture, _lighting(scene, shadow), scale=1 / 255)


@lru_cache(maxsize=2)
def _lighting(scene: Scene, shadow: float) -> Picture:
    """Returns how much light each pixel gets, out of 255: uneven, and less in the shadow."""
    rng = scene.random(5)
    y, x = np.mgrid[-1:1:48j, -1:1:64j]
    light = 0.97 - (x * x + y * y) * rng.uniform(0.01, 0.1) + noise(rng, 3, 3, (64, 48)) * 0.02
    side = rng.uniform(0, 2 * np.pi)
    depth = x * np.cos(side) + y * np.sin(side) + noise(rng, 4, 4, (64, 48)) * 0.1
    light *= 1 - rng.uniform(0.25, 0.45) * ((shadow * 3.6 - 1.8 - depth) * 7).clip(0, 1)
    size = (scene.camera.width, scene.camera.height)
    return cv2.cvtColor(cv2.resize(cv2.convertScaleAbs(light, alpha=255), size), cv2.COLOR_GRAY2RGB)


class Curve:
    """A value that changes in straight lines between given times."""

    def __init__(self, value: float = 0.0) -> None:
        self.times, self.values = [-1.0], [value]

    def go(self, start: float, *steps: tuple[float, float]) -> None:
        """Adds steps of (seconds after `start`, value)."""
        start = max(start, self.times[-1])
        for delay, value in ((0.0, self.values[-1]), *steps):
            self.times.append(start + delay)
            self.values.append(value)

    def at(self, time: float) -> float:
        if time >= self.times[-1]:
            return self.values[-1]
        return float(np.interp(time, self.times, self.values))


@dataclass
class Disturbances:
    shift: tuple[Curve, Curve, Curve] = field(default_factory=lambda: (Curve(), Curve(), Curve()))
    blur: Curve = field(default_factory=Curve)
    shadow: Curve = field(default_factory=Curve)
    light: Curve = field(default_factory=lambda: Curve(1.0))
    tray: tuple[Curve, Curve] = field(default_factory=lambda: (Curve(), Curve()))

    def shake_tray(self, time: float, swings: int, each: float, reach: Floats) -> None:
        """Swings a held tray to and fro by `reach` pixels. A swing takes `each` seconds."""
        shares = np.linspace(0, swings, 6 * swings + 1)[1:]
        for curve, most in zip(self.tray, reach, strict=True):
            curve.go(time, *zip(shares * each, np.sin(shares * np.pi) * most, strict=True))

    def bump(self, time: float, rng: Generator) -> None:
        """Shakes the camera, and leaves it pointing a little elsewhere."""
        for curve, most in zip(self.shift, (MARGIN * 0.55, MARGIN * 0.55, 1.3), strict=True):
            end, swing = rng.uniform(-most, most), rng.uniform(-most, most) * 0.5
            curve.go(time, (0.08, end + swing), (0.18, end - swing / 2), (0.3, end))
        self.blur.go(time, (0.05, 1.6), (0.3, 0.0))

    def refocus(self, time: float, blur: float, seconds: float) -> None:
        """Loses the focus, and finds it again after so many seconds."""
        self.blur.go(time, (0.15, blur), (seconds * 0.6, blur * 0.9), (seconds, 0.0))

    def move_shadow(self, time: float, rng: Generator) -> None:
        """Brings a shadow over part of the table, where it stays, or takes it away again."""
        self.shadow.go(time, (0.5, 0.0 if self.shadow.values[-1] else rng.uniform(0.42, 0.7)))

    def switch_light(self, time: float) -> None:
        """Switches a lamp on or off. The camera's exposure then makes up for part of it."""
        jump, settled = (0.55, 0.75) if self.light.values[-1] > 0.9 else (1.35, 1.0)
        self.light.go(time, (0.02, jump), (0.3, jump), (1.0, settled))

    def view(self, scene: Scene, time: float) -> View:
        x, y, turn = (curve.at(time) for curve in self.shift)
        view = View(x, y, turn, self.blur.at(time), self.shadow.at(time))
        if scene.sway:
            right, down, round_, zoom = _swayed(scene, 14, scene.sway, time)
            view = view._replace(x=x + right, y=y + down, turn=turn + round_, zoom=zoom)
        if scene.tray_sway:
            right, down, *rest = _swayed(scene, 15, scene.tray_sway, time)
            across, along = (curve.at(time) for curve in self.tray)
            view = view._replace(tray=(right + across, down + along, *rest))
        return view

    def gains(self, scene: Scene, time: float) -> Picture:
        """Returns the brightness of each row of the frame, in 128ths."""
        beat = 2 * np.pi * time * (1.3 + scene.seed % 7 * 0.47)  # the mains against the frame rate
        bands = np.sin(
            np.arange(scene.size[1]) * (2 * np.pi * (2 + scene.seed % 5) / scene.size[1]) + beat
        )
        level = scene.brightness * self.light.at(time) * (1 + scene.flicker * np.sin(beat))
        return np.asarray(128 * level * (1 + scene.bands * bands)).clip(0, 255).astype(np.uint16)
