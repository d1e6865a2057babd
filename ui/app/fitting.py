"""Sizes the dice of a board so that it fills the room that it has."""

from collections.abc import Iterable
from math import ceil

from kivy.metrics import dp
from kivy.uix.boxlayout import BoxLayout
from kivy.uix.gridlayout import GridLayout
from kivy.uix.stacklayout import StackLayout
from kivy.uix.widget import Widget

from ui.app.widgets import fill

SIDES = range(96, 15, -4)  # points, the largest first
LEGIBLE = 24  # below this a row of dice wraps, or the board scrolls, unless the row is very long
LONG_ROW = 24


class FittedDice(StackLayout):
    def __init__(self, dice: Iterable[Widget]) -> None:
        super().__init__(size_hint_y=None, height=0, spacing=dp(4))
        self.bind(minimum_height=self.setter("height"))
        fill(self, dice)

    def side(self, most: float) -> float:
        """Returns the side of its dice: up to `most`, but smaller if that keeps them on one line."""
        count, gap = len(self.children), self.spacing[0]
        least = dp(SIDES[-1] if count > LONG_ROW else LEGIBLE)
        return float(int(max(least, min(most, (self.width + gap) / count - gap))))

    def height_with(self, most: float) -> float:
        side, gap = self.side(most), self.spacing[0]
        lines = ceil(len(self.children) / max(1, (self.width + gap) // (side + gap)))
        return float(lines * (side + gap) - gap)


def _height(widget: Widget, most: float) -> float:
    """Returns how tall a widget would be if its fitted dice were at most this large."""
    if isinstance(widget, FittedDice):
        return widget.height_with(most)
    if isinstance(widget, GridLayout):
        columns, gap = widget.cols, widget.spacing[1]
    elif isinstance(widget, BoxLayout) and widget.orientation == "vertical":
        columns, gap = 1, widget.spacing
    else:
        return float(widget.height)
    heights = [_height(child, most) for child in widget.children[::-1]]
    rows = [max(heights[at : at + columns]) for at in range(0, len(heights), columns)]
    return float(sum(rows) + gap * (len(rows) - 1) + widget.padding[1] + widget.padding[3])


def rows_of(board: Widget) -> list[FittedDice]:
    return [widget for widget in board.walk(restrict=True) if isinstance(widget, FittedDice)]


def fit(board: Widget, room: float) -> None:
    """Gives the board's fitted dice the largest size at which the board is no taller than `room`."""
    if rows := rows_of(board):
        most = next((dp(side) for side in SIDES if _height(board, dp(side)) <= room), 0)
        for row in rows:
            for die in row.children:
                die.size = (row.side(most),) * 2
