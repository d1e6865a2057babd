"""The camera's picture with the dice marked on it, and the same with a rolling area to drag out."""

from collections.abc import Callable
from typing import Any

import numpy as np
from kivy.graphics import Color, Line, Rectangle
from kivy.metrics import dp

from calibration.camera_setup import SMALLEST_AREA
from ui.app import theme
from ui.app.dice import stamp
from ui.app.picture import Picture
from ui.app.refusals import attempt
from ui.control.cameras.camera import CameraController
from ui.view.blocks import Action
from ui.view.camera.picture import Mark, PictureView
from vision.detect import area, shared_area
from vision.settled import WHOLE, Area

REACH = 0.75  # how far from a die's middle a tap still counts, in widths of the die


class CameraView(Picture):
    """Shows a view's picture, kept live by a camera where the view allows it.

    `tapped` gets the action of the die that was tapped, or the view's own for the bare table.
    """

    def __init__(self, **kwargs: Any) -> None:
        self.camera: CameraController | None = None
        self.picture: PictureView | None = None
        self.tapped: Callable[[Action], object] | None = None
        super().__init__(**kwargs)

    def present(self, picture: PictureView | None, camera: CameraController | None) -> None:
        if camera is not self.camera:
            if self.camera:
                self.camera.framed.disconnect(self._new_frame)
            if camera:
                camera.framed.connect(self._new_frame)
        self.picture, self.camera = picture, camera
        self._refresh()

    @property
    def _live(self) -> bool:
        return bool(self.camera and self.camera.live and (not self.picture or self.picture.live))

    @property
    def _marks(self) -> list[Mark]:
        """Returns the marks in view. There are none while anything on the table moves."""
        if not self.picture or (self._live and self.camera and self.camera.moving):
            return []
        return [m for m in self.picture.marks if shared_area(m.box, self.crop) > 0.9 * area(m.box)]

    def _new_frame(self) -> None:
        if self._live:
            self._refresh()

    def _refresh(self) -> None:
        picture, frame = self.picture, self.camera.frame if self.camera and self._live else None
        if picture and (frame is None or frame.shape != picture.pixels.shape):
            frame = picture.pixels
        self.show(frame, picture.crop if picture else None)

    def draw_over(self) -> None:
        for mark in self._marks:
            tone = theme.TONES[mark.tone]
            Color(*tone)
            if mark.in_play:
                Line(rounded_rectangle=(*self.rectangle(mark.box), dp(5)), width=dp(1.3))
            x, y, width, height = self.rectangle(mark.label_box)
            Color(*(tone if mark.in_play else theme.faded(theme.NIGHT, 0.6)))
            Rectangle(pos=(x, y), size=(width, height))
            Color(*(theme.NIGHT if mark.in_play else tone))
            stamp(mark.label, height * 0.85, x + width / 2, y + height / 2)

    def on_touch_down(self, touch: Any) -> bool:
        inside = self.collide_point(*touch.pos) and not touch.is_mouse_scrolling
        if not (inside and self.picture and (tapped := self.tapped)):
            return False
        point = self.in_picture(*touch.pos)

        def away(mark: Mark) -> float:
            middle = np.reshape(mark.box, (2, 2)).mean(axis=0)
            return float(np.abs(middle - point).max() / (mark.box[2] - mark.box[0] + 1))

        nearest = min(self._marks, key=away, default=None)
        action = nearest.action if nearest and away(nearest) < REACH else self.picture.action
        if action and not touch.is_double_tap:
            attempt(lambda: tapped(action))
        return True


class AreaView(CameraView):
    """Shows the rolling area and the action card. A drag marks a new area, which `marked` gets."""

    def __init__(self, **kwargs: Any) -> None:
        self.marked: Callable[[Area], object] = lambda area: None
        self._dragged: Area | None = None
        super().__init__(**kwargs)

    def draw_over(self) -> None:
        shown = self._dragged or (self.camera.setup.area if self.camera else WHOLE)
        if shown != WHOLE:
            left, top, right, bottom = inside = np.multiply(shown, self.source_size * 2).tolist()
            wide, tall = self.source_size
            Color(*theme.faded(theme.NIGHT, 0.6))
            rows = (0, 0, wide, top), (0, bottom, wide, tall)
            for box in (*rows, (0, top, left, bottom), (right, top, wide, bottom)):
                x, y, width, height = self.rectangle(box)
                Rectangle(pos=(x, y), size=(width, height))
            Color(*theme.PINK)
            Line(rectangle=self.rectangle(inside), width=dp(1.3))
        if self.camera and self.camera.card:
            Color(*theme.CYAN)
            corners = [n for corner in self.camera.card for n in self.on_screen(*corner)]
            Line(points=corners, close=True, width=dp(1.3))
        super().draw_over()

    def _fraction(self, x: float, y: float) -> list[float]:
        return np.divide(self.in_picture(x, y), self.source_size).clip(0, 1).tolist()

    def on_touch_down(self, touch: Any) -> bool:
        if not (self._live and self.collide_point(*touch.pos)) or touch.is_mouse_scrolling:
            return False
        touch.grab(self)
        return True

    def on_touch_move(self, touch: Any) -> None:
        if touch.grab_current is self:
            (x0, y0), (x1, y1) = self._fraction(*touch.opos), self._fraction(*touch.pos)
            self._dragged = min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1)
            self.redraw()

    def on_touch_up(self, touch: Any) -> None:
        if touch.grab_current is self:
            touch.ungrab(self)
            drawn, self._dragged = self._dragged, None
            if drawn and min(drawn[2] - drawn[0], drawn[3] - drawn[1]) >= SMALLEST_AREA:
                attempt(lambda: self.marked(drawn))
            self.redraw()
