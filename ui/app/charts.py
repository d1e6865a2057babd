"""Line and bar charts. Every line and bar carries its own label, so colour is never the only clue."""

from collections.abc import Callable, Sequence
from typing import Any

from kivy.graphics import Color, Line, Rectangle
from kivy.metrics import dp
from kivy.properties import NumericProperty
from kivy.uix.widget import Widget

from ui.app import theme
from ui.app.dice import stamp
from ui.app.widgets import Stack, Text, fill, grid

TONES = (theme.CYAN, theme.PINK, theme.GREEN, theme.AMBER, theme.TEXT, theme.RED)
Seek = Callable[[int], object] | None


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


class Plot(Chart):
    """The lines of a line chart. Each ends in its number, and a touch calls `seek` with a point's."""

    cursor = NumericProperty(None, allownone=True)  # the point that is marked

    def __init__(
        self, lines: Sequence[Sequence[float]], top: float, unit: str, height: float, seek: Seek
    ) -> None:
        super().__init__(height)
        self._lines, self._top, self._unit, self._seek = lines, top, unit, seek
        self._steps = max(1, max(map(len, lines), default=0) - 1)
        self.bind(cursor=self._redraw)

    def point_x(self, at: float) -> float:
        return self.x + dp(42) + (self.width - dp(64)) * at / self._steps

    def on_touch_down(self, touch: Any) -> bool:
        if not (self._seek and self.collide_point(*touch.pos)) or touch.is_mouse_scrolling:
            return False
        touch.grab(self)
        self._follow(touch)
        return True

    def on_touch_move(self, touch: Any) -> None:
        if touch.grab_current is self:
            self._follow(touch)

    def _follow(self, touch: Any) -> None:
        assert self._seek
        self._seek(round((touch.x - self.point_x(0)) / (self.point_x(1) - self.point_x(0))))

    def draw(self) -> None:
        bottom, height = self.y + dp(10), self.height - dp(20)
        for share in (0, 0.5, 1):
            level = bottom + height * share
            Color(*theme.EDGE)
            Line(points=[self.point_x(0), level, self.point_x(self._steps), level])
            Color(*theme.DIM)
            stamp(f"{self._top * share:g}{self._unit}", dp(13), self.x + dp(20), level)
        if self.cursor is not None:
            Color(*theme.DIM)
            Line(points=[self.point_x(self.cursor), self.y, self.point_x(self.cursor), self.top])
        floor = self.y - dp(8)
        ranked = sorted(enumerate(self._lines), key=lambda row: row[1][-1])
        for rank, (at, values) in enumerate(ranked):
            step = self._steps / max(1, len(values) - 1)
            heights = [bottom + height * min(1, value / self._top) for value in values]
            Color(*TONES[at % len(TONES)])
            points = [n for i, y in enumerate(heights) for n in (self.point_x(i * step), y)]
            Line(points=points, width=dp(1.3))
            highest = self.top - dp(15) * (len(ranked) - rank - 0.5)
            floor = min(max(heights[-1], floor + dp(15)), highest)
            stamp(str(at + 1), dp(14), self.right - dp(11), floor)


class Lines(Stack):
    """A line chart of named series from 0 to `top`. `unit` follows each figure on the axis."""

    def __init__(
        self,
        series: Sequence[tuple[str, Sequence[float]]],
        top: float,
        unit: str = "",
        height: float = 230,
        seek: Seek = None,
    ) -> None:
        super().__init__(spacing=dp(2))
        self.plot = Plot([values for _, values in series], top, unit, height, seek)
        legend = (
            Text(say=f"{at + 1} {name}", points=15, color=TONES[at % len(TONES)])
            for at, (name, _) in enumerate(series)
        )
        fill(self, [self.plot, grid(legend, 110)])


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
