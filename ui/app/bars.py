"""Draws Bars: a row for each, whose label wraps, so that none is ever cut."""

from typing import Any

from kivy.graphics import Color, Rectangle
from kivy.metrics import dp
from kivy.uix.widget import Widget

from ui.app import theme
from ui.app.widgets import Row, Stack, Text, fill
from ui.view.blocks import Bars


class Length(Widget):
    """Fills a `share` of its width, and marks the `level` that all bars are measured against."""

    def __init__(self, share: float, level: float) -> None:
        super().__init__(size_hint_x=0.4)
        self._share, self._level = share, level
        self.bind(pos=self._redraw, size=self._redraw)

    def _redraw(self, *_: Any) -> None:
        self.canvas.clear()
        with self.canvas:
            Color(*theme.CYAN)
            Rectangle(
                pos=(self.x, self.center_y - dp(7)), size=(max(1, self.width * self._share), dp(14))
            )
            if self._level:
                Color(*theme.PINK)
                at = self.x + self.width * self._level
                Rectangle(pos=(at, self.y - dp(2)), size=(dp(2), self.height + dp(4)))


def bars(block: Bars) -> Widget:
    top = max(bar.value for bar in block.bars) or 1
    rows = (
        [
            Text(say=bar.label, points=16, halign="right", size_hint_x=0.36),
            Length(bar.value / top, block.level / top),
            Text(say=bar.figure, points=15, size_hint_x=0.24),
        ]
        for bar in block.bars
    )
    return fill(Stack(spacing=dp(4)), (fill(Row(), row) for row in rows))
