"""One player's row of the scoreboard."""

from typing import Any

from kivy.graphics import Color, Rectangle
from kivy.properties import NumericProperty, ObjectProperty
from kivy.uix.boxlayout import BoxLayout
from kivy.uix.widget import Widget

from ui.app import theme
from ui.app.widgets import Frame, load_layout


class Track(Widget):
    """A cell for each point up to the goal."""

    points = NumericProperty(0)
    goal = NumericProperty(1)
    tone = ObjectProperty(theme.CYAN)

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.bind(pos=self._draw, size=self._draw, points=self._draw, tone=self._draw)

    def _draw(self, *_: Any) -> None:
        self.canvas.clear()
        step = self.width / self.goal
        with self.canvas:
            for cell in range(self.goal):
                Color(*(self.tone if cell < self.points else theme.EDGE))
                Rectangle(pos=(self.x + cell * step, self.y), size=(step * 0.82, self.height))


class ScoreRow(Frame, BoxLayout):
    score = ObjectProperty()
    note = ObjectProperty(None, allownone=True)  # as a texture
    note_size = ObjectProperty((0, 0))
    note_pos = ObjectProperty((0, 0))


load_layout(__file__)
