"""Shows pixels, or a part of them, as large as fits."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from kivy.graphics import Color, Rectangle
from kivy.graphics.texture import Texture
from kivy.uix.widget import Widget

from ui.view.camera.picture import fitted
from vision.crops import Pixels, shrink
from vision.detect import Box

SHOWN_SIDE = 960


class Picture(Widget):
    def __init__(self, pixels: Pixels | None = None, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self._texture: Any = None
        self.source_size = (16, 9)
        self.crop: Box = (0, 0, 16, 9)  # the part in view, in the picture's pixels
        self._shown: tuple[Pixels | None, Box | None] = None, None
        self.bind(pos=self.redraw, size=lambda *_: self.show(*self._shown))
        self.show(pixels)

    def show(self, pixels: Pixels | None, crop: Box | None = None) -> None:
        """Shows the picture. A `crop` is widened to the shape of the widget."""
        self._shown = pixels, crop
        if pixels is None:
            self._texture = None
        else:
            self.source_size = size = pixels.shape[1], pixels.shape[0]
            shape = max(1, self.width) / max(1, self.height)
            left, top, right, bottom = map(
                round, fitted(crop, shape, size) if crop else (0, 0, *size)
            )
            self.crop = left, top, right, bottom
            self._upload(pixels[top:bottom, left:right])
        self.redraw()

    def placing(self) -> tuple[float, float, float, float]:
        """Returns the left, top, width and height of what is in view, within the window."""
        wide, tall = self.crop[2] - self.crop[0], self.crop[3] - self.crop[1]
        scale = max(1e-6, min(self.width / wide, self.height / tall))
        wide, tall = wide * scale, tall * scale
        return self.center_x - wide / 2, self.center_y + tall / 2, wide, tall

    def on_screen(self, x: float, y: float) -> tuple[float, float]:
        """Returns where a point of the picture is drawn."""
        left, top, width, _ = self.placing()
        scale = width / (self.crop[2] - self.crop[0])
        return left + (x - self.crop[0]) * scale, top - (y - self.crop[1]) * scale

    def in_picture(self, x: float, y: float) -> tuple[float, float]:
        """Returns the point of the picture that is drawn there."""
        left, top, width, _ = self.placing()
        scale = (self.crop[2] - self.crop[0]) / width
        return self.crop[0] + (x - left) * scale, self.crop[1] + (top - y) * scale

    def rectangle(self, box: Sequence[float]) -> tuple[float, float, float, float]:
        """Returns a box of the picture as Kivy's x, y, width and height."""
        (left, top), (right, bottom) = self.on_screen(*box[:2]), self.on_screen(*box[2:])
        return left, bottom, right - left, top - bottom

    def redraw(self, *_: Any) -> None:
        self.canvas.clear()
        if self._texture and self.height > 1:
            left, top, width, height = self.placing()
            with self.canvas:
                Color(1, 1, 1, 1)
                Rectangle(texture=self._texture, pos=(left, top - height), size=(width, height))
                self.draw_over()

    def draw_over(self) -> None:
        pass

    def _upload(self, pixels: Pixels) -> None:
        step = -(-max(pixels.shape[:2]) // SHOWN_SIDE)
        size = max(4, pixels.shape[1] // step // 4 * 4), max(1, pixels.shape[0] // step)
        if self._texture is None or self._texture.size != size:
            self._texture = Texture.create(size=size, colorfmt="rgb")
            self._texture.flip_vertical()
        data = np.ascontiguousarray(shrink(pixels, *size)).tobytes()
        self._texture.blit_buffer(data, colorfmt="rgb")
