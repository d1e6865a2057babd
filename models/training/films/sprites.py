"""Small pictures with transparency, and the compiled loops that put them into a frame."""

from dataclasses import dataclass, field
from functools import cached_property

import cv2
import numpy as np
from numba import njit

from models.training.render.solids import Floats
from models.training.render.surfaces import Picture

PADDING = 8  # clear pixels that a sprite needs on every side, for its motion blur


@dataclass(frozen=True, eq=False)
class Sprite:
    """8-bit RGBA, with the colours multiplied by alpha. A shadow is a black sprite."""

    pixels: Picture
    anchor: tuple[float, float]  # the pixel that is put at the thing's position
    _blurred: dict[tuple[int, int], Picture] = field(default_factory=dict)

    def paste(
        self, frame: Picture, at: Floats, axes: Floats, streak: Floats, opacity: float = 1.0
    ) -> None:
        """Draws it on the frame. `axes` takes its pixels to the frame's; `streak` is its blur.

        Only a shadow may have an `opacity`.
        """
        (a, b), (c, d) = axes.tolist()
        inverse = np.array([[d, -b], [-c, a]]) / (a * d - b * c)
        across, down = (_blur_width(length) for length in (inverse @ streak).tolist())
        if (across, down) not in self._blurred:
            self._blurred[across, down] = cv2.blur(self.pixels, (across, down)).view("<u4")[..., 0]
        origin = self.anchor - inverse @ at
        _paste(frame, self._blurred[across, down], inverse, origin, int(opacity * 256))

    def dimmed(self, light: float) -> "Sprite":
        return Sprite(cv2.transform(self.pixels, np.diag([light, light, light, 1])), self.anchor)

    @cached_property
    def silhouette(self) -> "Sprite":
        """Returns the same shape in black."""
        return Sprite((self.pixels.view("<u4") & 0xFF000000).view(np.uint8), self.anchor)

    def covers(self, at: Floats, axes: Floats, points: Floats) -> bool:
        """Returns whether it hides any of those points of the frame, when pasted so."""
        own = (np.linalg.solve(axes, (points - at).T).T + self.anchor).astype(int)
        x, y = own[((own >= 0) & (own < self.pixels.shape[1::-1])).all(axis=1)].T
        return bool((self.pixels[y, x, 3] > 160).any())


def _blur_width(length: float) -> int:
    return 1 if abs(length) < 2 else 3 if abs(length) < 5 else 7 if abs(length) < 11 else 15


def sprite_of(colour: Picture, alpha: Picture, anchor: tuple[float, float]) -> Sprite:
    """Returns the sprite with these colours (0 to 255) and this alpha (0 to 1)."""
    cover = alpha.astype(np.float32)[..., None]
    layers = np.concatenate([colour.astype(np.float32) * cover, cover * 255], axis=2)
    return Sprite(cv2.convertScaleAbs(layers), anchor)


def shadow_of(alpha: Picture, anchor: tuple[float, float]) -> Sprite:
    pixels = np.zeros((*alpha.shape, 4), np.uint8)
    pixels[..., 3] = alpha.clip(0, 1) * 255
    return Sprite(pixels, anchor)


@njit(cache=True, fastmath=True)
def _paste(frame: Picture, pixels: Picture, inverse: Floats, origin: Floats, opacity: int) -> None:
    limits = (pixels.shape[1] - 0.1, pixels.shape[0] - 0.1)
    for y in range(frame.shape[0]):
        u = origin[0] + inverse[0, 0] * 0.5 + inverse[0, 1] * (y + 0.5)
        v = origin[1] + inverse[1, 0] * 0.5 + inverse[1, 1] * (y + 0.5)
        first, last = 0.0, frame.shape[1] - 1.0
        for axis, start in enumerate((u, v)):
            step = inverse[axis, 0] if abs(inverse[axis, 0]) > 1e-9 else 1e-9
            enters, leaves = (0.1 - start) / step, (limits[axis] - start) / step
            first, last = max(first, min(enters, leaves)), min(last, max(enters, leaves))
        if first > last:
            continue
        begin, du, dv = int(np.ceil(first)), inverse[0, 0], inverse[1, 0]
        row = frame[y].reshape(-1)[3 * begin : 3 * int(last) + 3]
        j, i = int((u + du * begin) * 65536), int((v + dv * begin) * 65536)
        across, down = int(du * 65536), int(dv * 65536)
        for x in range(len(row) // 3):  # in fixed point, with unsigned indices: twice as fast
            pixel = pixels[np.uint64((i + down * x) >> 16), np.uint64((j + across * x) >> 16)]
            if pixel:  # the three colours are scaled at once, 16 bits apart
                r, g, b = np.uint64(3 * x), np.uint64(3 * x + 1), np.uint64(3 * x + 2)
                kept = 255 - (((pixel >> 24) * opacity) >> 8)
                under = (np.int64(row[r]) | np.int64(row[g]) << 16 | np.int64(row[b]) << 32) * kept
                row[r] = (under >> 8) + pixel
                row[g] = (under >> 24) + (pixel >> 8)
                row[b] = (under >> 40) + (pixel >> 16)


@njit(cache=True, fastmath=True)
def expose(rows: Picture, gains: Picture, grain: Picture, starts: Picture) -> Picture:
    """Returns each row times its gain (in 128ths), plus the grain from its place in `starts`."""
    exposed = np.empty_like(rows)
    for y in range(len(rows)):
        row, out, specks, gain = rows[y], exposed[y], grain[starts[y] :], np.uint16(gains[y])
        for x in range(len(row)):
            level = np.int16(np.int16(np.uint16(np.uint16(row[x]) * gain) >> 7) + specks[x])
            out[x] = min(max(level, np.int16(0)), np.int16(255))
    return exposed
