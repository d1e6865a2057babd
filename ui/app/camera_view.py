"""Pictures on the screen: a plain one, and the camera's with the reading drawn on it."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from kivy.graphics import Color, Line, Rectangle
from kivy.graphics.texture import Texture
from kivy.metrics import dp
from kivy.uix.widget import Widget

from calibration.camera_setup import SMALLEST_AREA
from companion.game import Source
from ui.app import theme
from ui.app.dice import stamp
from ui.app.widgets import the_app
from ui.view.draft import Draft, Slot
from vision.crops import Pixels, shrink
from vision.settled import WHOLE, Area

SHOWN_SIDE = 960


class Picture(Widget):
    """Pixels, as large as fits."""

    def __init__(self, pixels: Pixels | None = None, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self._texture: Any = None
        self._source_size = (16, 9)
        self.bind(pos=self.redraw, size=self.redraw)
        self.show(pixels)

    def show(self, pixels: Pixels | None) -> None:
        if pixels is None:
            self._texture = None
        else:
            self._source_size = pixels.shape[1], pixels.shape[0]
            step = -(-max(self._source_size) // SHOWN_SIDE)
            size = max(4, pixels.shape[1] // step // 4 * 4), max(1, pixels.shape[0] // step)
            if self._texture is None or self._texture.size != size:
                self._texture = Texture.create(size=size, colorfmt="rgb")
                self._texture.flip_vertical()
            self._texture.blit_buffer(
                np.ascontiguousarray(shrink(pixels, *size)).tobytes(), colorfmt="rgb"
            )
        self.redraw()

    def placing(self) -> tuple[float, float, float, float]:
        """Left, top, width and height of the picture within the window."""
        wide, tall = self._source_size
        scale = max(1e-6, min(self.width / wide, self.height / tall))
        return (
            self.center_x - wide * scale / 2,
            self.center_y + tall * scale / 2,
            wide * scale,
            tall * scale,
        )

    def redraw(self, *_: Any) -> None:
        self.canvas.clear()
        if self._texture:
            left, top, width, height = self.placing()
            with self.canvas:
                Color(1, 1, 1, 1)
                Rectangle(texture=self._texture, pos=(left, top - height), size=(width, height))
                self.draw_over()

    def draw_over(self) -> None:
        pass


class CameraView(Picture):
    """The live picture or, while a draft is being checked, the one it was read from.

    `tapped` gets the index of the draft's die that was tapped, or None for bare table.
    With `marked`, a drag marks the rolling area.
    """

    def __init__(self, **kwargs: Any) -> None:
        self._held: Draft | None = None
        self._dragged: Area | None = None
        self.tapped: Callable[[int | None], object] | None = None
        self.marked: Callable[[Area], object] | None = None
        super().__init__(**kwargs)
        the_app().eye.bind(on_frame=self._new_frame, rest=self.redraw, live=self._new_frame)

    def hold(self, draft: Draft | None) -> None:
        self._held = draft if draft and draft.picture is not None else None
        eye = the_app().eye
        self.show(self._held.picture if self._held else eye.frame if eye.live else None)

    def _new_frame(self, *_: Any) -> None:
        if self._held is None and self.get_root_window():
            self.hold(None)

    def _slots(self) -> Sequence[Slot]:
        rest = the_app().eye.rest
        if self._held:
            return self._held.slots
        return Draft.of(rest.reading, rest.frame, Source.CAMERA).slots if rest else ()

    def _rectangle(self, box: Sequence[float], whole: Sequence[float]) -> tuple[float, ...]:
        left, top, width, height = self.placing()
        x, y = width / whole[0], height / whole[1]
        return left + box[0] * x, top - box[3] * y, (box[2] - box[0]) * x, (box[3] - box[1]) * y

    def draw_over(self) -> None:
        area = self._dragged or the_app().eye.tray.area
        if area != WHOLE and not self._held:
            Color(*theme.faded(theme.NIGHT, 0.6))
            left, top, right, bottom = area
            for box in (
                (0, 0, 1, top),
                (0, bottom, 1, 1),
                (0, top, left, bottom),
                (right, top, 1, bottom),
            ):
                x, y, width, height = self._rectangle(box, (1, 1))
                Rectangle(pos=(x, y), size=(width, height))
            Color(*theme.PINK)
            Line(rectangle=self._rectangle(area, (1, 1)), width=dp(1.3))
        for slot in self._slots():
            if slot.box:
                x, y, width, height = self._rectangle(slot.box, self._source_size)
                text = f"{slot.value or ''}{'?' if slot.doubt else ''}"
                wide = dp(8 + 10 * len(text))
                Color(*(theme.AMBER if slot.doubt else theme.GREEN))
                Line(rectangle=(x, y, width, height), width=dp(1.1))
                Rectangle(pos=(x, y + height), size=(wide, dp(19)))
                Color(*theme.NIGHT)
                stamp(text, dp(17), x + wide / 2, y + height + dp(10))

    def _fraction(self, x: float, y: float) -> tuple[float, float]:
        left, top, width, height = self.placing()
        return min(1, max(0, (x - left) / width)), min(1, max(0, (top - y) / height))

    def on_touch_down(self, touch: Any) -> bool:
        if not (self._texture and self.collide_point(*touch.pos)) or touch.is_mouse_scrolling:
            return False
        if self.marked:
            touch.grab(self)
        elif self.tapped and self._held:
            point = np.multiply(self._fraction(*touch.pos), self._source_size)
            away = {
                at: np.abs(np.reshape(slot.box, (2, 2)).mean(axis=0) - point).max()
                / (slot.box[2] - slot.box[0] + 1)
                for at, slot in enumerate(self._held.slots)
                if slot.box
            }
            nearest = min(away, key=lambda at: away[at], default=None)
            self.tapped(nearest if nearest is not None and away[nearest] < 0.7 else None)
        return True

    def on_touch_move(self, touch: Any) -> None:
        if touch.grab_current is self:
            (x0, y0), (x1, y1) = self._fraction(*touch.opos), self._fraction(*touch.pos)
            self._dragged = min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1)
            self.redraw()

    def on_touch_up(self, touch: Any) -> None:
        if touch.grab_current is self:
            touch.ungrab(self)
            area, marked, self._dragged = self._dragged, self.marked, None
            if marked and area and min(area[2] - area[0], area[3] - area[1]) >= SMALLEST_AREA:
                the_app().attempt(lambda: marked(area))
            self.redraw()
