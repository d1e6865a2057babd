"""Dice, drawn."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import Any

from kivy.core.text import Label as CoreLabel
from kivy.graphics import Color, Ellipse, Mesh, Rectangle, RoundedRectangle, SmoothLine
from kivy.metrics import dp
from kivy.properties import ColorProperty, NumericProperty, StringProperty
from kivy.uix.stacklayout import StackLayout
from kivy.uix.widget import Widget

from ui.app import theme
from ui.app.typefaces import font_for
from ui.app.widgets import Tappable, fill

_PIPS = {1: "4", 2: "08", 3: "048", 4: "0268", 5: "02468", 6: "023568"}  # places on a 3x3 grid
_KITE = (0.5, 1, 0.02, 0.56, 0.02, 0.34, 0.5, 0, 0.98, 0.34, 0.98, 0.56)


@lru_cache(256)
def lettering(text: str, size: int) -> Any:
    label = CoreLabel(text=text, font_size=max(1, size), font_name=font_for(text), bold=True)
    label.refresh()
    return label.texture


def stamp(text: str, size: float, x: float, y: float) -> None:
    """Draws text centred on a point of the open canvas."""
    texture = lettering(text, round(size))
    corner = round(x - texture.width / 2), round(y - texture.height / 2)
    Rectangle(texture=texture, size=texture.size, pos=corner)


class Die(Widget):
    """Draws a die, or for a value of 0 an empty place."""

    value = NumericProperty(0)
    sides = NumericProperty(6)
    tone = ColorProperty(theme.TEXT)
    badge = StringProperty("")

    def __init__(self, side: float = 52, **kwargs: Any) -> None:
        placing = {"size_hint": (None, None), "pos_hint": {"center_y": 0.5}}
        super().__init__(size=(dp(side), dp(side)), **placing, **kwargs)
        for name in ("pos", "size", "value", "tone", "badge"):
            self.fbind(name, self._draw)
        self._draw()

    def _draw(self, *_: Any) -> None:
        self.canvas.clear()
        side, (x, y) = self.width, self.pos
        with self.canvas:
            Color(
                *(
                    self.tone
                    if self.value
                    else theme.faded(theme.DIM, 0.25 if self.sides == 6 else 0.7)
                )
            )
            if self.sides == 6:
                RoundedRectangle(pos=self.pos, size=self.size, radius=[side / 6])
                Color(*theme.NIGHT)
                for place in map(int, _PIPS.get(self.value, "")):
                    corner = (
                        x + side * (0.16 + place % 3 * 0.25),
                        y + side * (0.16 + place // 3 * 0.25),
                    )
                    Ellipse(pos=corner, size=(side * 0.18,) * 2, segments=20)
            else:
                points = [(y if at % 2 else x) + side * share for at, share in enumerate(_KITE)]
                if self.value:
                    Mesh(vertices=theme.fan(points), indices=list(range(6)), mode="triangle_fan")
                SmoothLine(points=points, close=True, width=dp(1))
                Color(*theme.NIGHT)
                if self.value:
                    stamp(str(self.value), side * 0.52, x + side / 2, y + side * 0.47)
            if self.badge:  # on a d6 it goes where no pip is
                middle = (
                    (x + side / 2, y + side - dp(2))
                    if self.sides == 6
                    else (x + side - dp(8), y + side - dp(8))
                )
                radius = dp(9 if self.sides == 6 else 13)
                Color(*theme.NIGHT)
                Ellipse(pos=[at - radius for at in middle], size=(2 * radius,) * 2, segments=24)
                Color(*theme.AMBER)
                stamp(self.badge, dp(16), *middle)


class TapDie(Tappable, Die):
    def __init__(self, side: float = 52, **kwargs: Any) -> None:
        super().__init__(side=side, **kwargs)


def flow(children: Iterable[Widget], gap: float = 8) -> Any:
    """Lays widgets out from left to right, on as many lines as it takes."""
    box = StackLayout(size_hint_y=None, height=0, spacing=dp(gap), pos_hint={"center_y": 0.5})
    box.bind(minimum_height=box.setter("height"))
    return fill(box, children)


def keypad(values: Iterable[int], sides: int, pick: Callable[[int], object]) -> Any:
    keys = [
        TapDie(48, value=v, sides=sides, tone=theme.CYAN, action=lambda v=v: pick(v))
        for v in values
    ]
    return flow(keys, 5)
