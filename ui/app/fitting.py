"""Sizes the dice of a board so that it fills the room that it has."""

from collections.abc import Iterable
from math import ceil

from kivy.metrics import dp
from kivy.uix.boxlayout import BoxLayout
from kivy.uix.gridlayout import GridLayout
from kivy.uix.stacklayout import StackLayout
from kivy.uix.widget import Widget

from ui.app.widgets import fill

LARGEST, LEGIBLE, SMALLEST = 120, 24, 16  # points; only a long row makes the dice less than legible
LONG_ROW = 24
WORTH_WRAPPING = 1.35  # how much larger dice must be for a row to take a second line


class FittedDice(StackLayout):
    def __init__(self, dice: Iterable[Widget]) -> None:
        super().__init__(size_hint_y=None, height=0, spacing=dp(4))
        self.bind(minimum_height=self.setter("height"))
        fill(self, dice)

    def lines(self, side: float) -> int:
        gap = self.spacing[0]
        return ceil(len(self.children) / max(1, int((self.width + gap) / (side + gap))))


def _height(widget: Widget, side: float) -> float:
    """Returns how tall a widget would be if its fitted dice were this large."""
    if isinstance(widget, FittedDice):
        return float(widget.lines(side) * (side + widget.spacing[1]))
    if isinstance(widget, GridLayout):
        columns, gap = widget.cols, widget.spacing[1]
    elif isinstance(widget, BoxLayout) and widget.orientation == "vertical":
        columns, gap = 1, widget.spacing
    else:
        return float(widget.height)
    heights = [_height(child, side) for child in widget.children[::-1]]
    rows = [max(heights[at : at + columns]) for at in range(0, len(heights), columns)]
    return float(sum(rows) + gap * (len(rows) - 1) + widget.padding[1] + widget.padding[3])


def rows_of(board: Widget) -> list[FittedDice]:
    return [widget for widget in board.walk(restrict=True) if isinstance(widget, FittedDice)]


def fit(board: Widget, room: float) -> None:
    """Gives the board's fitted dice the largest size at which the board is no taller than `room`."""
    if rows := rows_of(board):
        least = SMALLEST if any(len(row.children) > LONG_ROW for row in rows) else LEGIBLE
        sides = [dp(side) for side in range(LARGEST, least, -4) if _height(board, dp(side)) <= room]
        unbroken = [side for side in sides if all(row.lines(side) == 1 for row in rows)]
        side = max(sides, default=dp(least))
        if unbroken and side < unbroken[0] * WORTH_WRAPPING:
            side = unbroken[0]
        for row in rows:
            for die in row.children:
                die.size = side, side
