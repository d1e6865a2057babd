"""Line and bar charts. Every line and bar carries its own label, so colour is never the only clue."""

from collections.abc import Sequence
from typing import Any

from kivy.graphics import Color, Line, Rectangle
from kivy.metrics import dp
from kivy.uix.widget import Widget

from ui.app import theme
from ui.app.dice import lettering, stamp

TONES = (theme.CYAN, theme.PINK, theme.GREEN, theme.AMBER, theme.TEXT, theme.RED)


class Chart(Widget):
    def __init__(self, height: float) -> None:
        super().__init__(size_hint_y=None, height=dp(height))
        self.bind(pos=self._redraw, size=self._redraw)

    def _redraw(self, *_: Any) -> None:
        self.canvas.clear()
        with self.canvas:
            self.draw()

    def draw(self) -> None:
        raise NotImplementedError


class Lines(Chart):
    """A line chart of named series from 0 to `top`. `unit` follows each figure on the axis."""

    def __init__(
        self, series: Sequence[tuple[str, Sequence[float]]], top: float, unit: str = ""
    ) -> None:
        super().__init__(230)
        self._series, self._top, self._unit = series, top, unit

    def draw(self) -> None:
        left, bottom = self.x + dp(42), self.y + dp(10)
        width, height = self.width - dp(122), self.height - dp(20)
        for share in (0, 0.5, 1):
            Color(*theme.EDGE)
            Line(points=[left, bottom + height * share, left + width, bottom + height * share])
            Color(*theme.DIM)
            stamp(
                f"{self._top * share:g}{self._unit}",
                dp(13),
                self.x + dp(20),
                bottom + height * share,
            )
        floor = self.y - dp(10)
        ranked = sorted(enumerate(self._series), key=lambda row: row[1][1][-1])
        for rank, (at, (name, values)) in enumerate(ranked):
            step = width / max(1, len(values) - 1)
            heights = [bottom + height * min(1, value / self._top) for value in values]
            Color(*TONES[at % len(TONES)])
            Line(
                points=[n for i, y in enumerate(heights) for n in (left + i * step, y)],
                width=dp(1.3),
            )
            floor = min(
                max(heights[-1], floor + dp(17)), self.top - dp(17) * (len(ranked) - rank - 0.5)
            )
            text = name[:9]
            stamp(
                text, dp(14), left + width + dp(6) + lettering(text, round(dp(14))).width / 2, floor
            )


class Bars(Chart):
    """A bar chart.

    Each bar is a label below, a height, and a figure above. `level` draws a line across.
    """

    def __init__(
        self, bars: Sequence[tuple[str, float, str]], top: float = 0, level: float = 0
    ) -> None:
        super().__init__(130)
        self._bars, self._level = bars, level
        self._top = top or max([level, *(height for _, height, _ in bars)]) or 1

    def draw(self) -> None:
        step, bottom, room = self.width / len(self._bars), self.y + dp(20), self.height - dp(40)
        for at, (label, height, figure) in enumerate(self._bars):
            middle, tall = self.x + (at + 0.5) * step, max(1, room * height / self._top)
            Color(*theme.CYAN)
            Rectangle(pos=(middle - step * 0.35, bottom), size=(step * 0.7, tall))
            Color(*theme.TEXT)
            stamp(figure, dp(13), middle, bottom + tall + dp(10))
            Color(*theme.DIM)
            stamp(label, dp(14), middle, self.y + dp(9))
        if self._level:
            Color(*theme.PINK)
            height = bottom + room * self._level / self._top
            Line(points=[self.x, height, self.right, height], width=dp(1))
