"""Draws the action card.

Nothing on it may look like a die to the reader: after changing the art, run `benchmarks.card`.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np

from calibration.card import layout
from calibration.card.layout import Paper
from calibration.card.sheet import Rect, Sheet
from vision.crops import Pixels, shrink
from vision.settled import Area

INK, ACCENT, FAINT = "#14181f", "#075e78", "#7fa9b8"
SMOOTH = 10.0  # pixels a millimetre: a smaller page is drawn at this size and then shrunk
_PAD = 3.0


class Action(NamedTuple):
    name: str
    effect: str
    faces: str = ""


@dataclass(frozen=True)
class CardTexts:
    """The card's words in one language, and fonts that have their characters."""

    title: str
    how_to_use: str
    actions: Mapping[str, Action]  # by the boxes' moves
    seats: Sequence[str]  # a label for each of the six
    turn: Sequence[Action]  # the ways to take a turn
    reserve: str
    where_to_lay: str
    credit: str
    font: Path
    bold_font: Path


def draw_card(paper: Paper, texts: CardTexts, pixels_per_mm: float) -> Pixels:
    """Returns a picture of the whole page."""
    page = _Page(paper, texts, max(pixels_per_mm, SMOOTH))
    page.draw()
    width, height = (round(side * pixels_per_mm) for side in paper.size_mm)
    return shrink(np.array(page.sheet.image), width, height)


class _Page:
    def __init__(self, paper: Paper, texts: CardTexts, pixels_per_mm: float) -> None:
        self.sheet = Sheet(paper.size_mm, pixels_per_mm)
        self._paper, self._texts = paper, texts

    def draw(self) -> None:
        markers = [
            self._in_mm(layout.marker_area(self._paper, marker))
            for marker in range(len(layout.MARKER_CODES))
        ]
        for marker, rect in enumerate(markers):
            self._marker(marker, rect)
        self._title(_between(*markers[0:2]))
        self._turn(_between(*markers[1:3]))
        self._reserve(_between(*markers[3:5]))
        self._notes(_between(*markers[4:6]))
        for box in layout.BOXES:
            rect = self._in_mm(box.area)
            if box.seat:
                self._seat(self._texts.seats[box.seat - 1], rect)
            else:
                self._action(self._texts.actions[box.move], rect)
        top = self._in_mm(layout.BOXES[-1].area)[1]
        self._party(self._texts.actions["party"], (markers[0][0], top - 10, markers[2][2], top - 1))

    def _in_mm(self, area: Area) -> Rect:
        width, height = self._paper.size_mm
        return area[0] * width, area[1] * height, area[2] * width, area[3] * height

    def _heading(self, words: str, rect: Rect, size: float, colour: str = INK) -> None:
        self.sheet.text(words, rect, self._texts.bold_font, size, colour)

    def _body(self, words: str, rect: Rect, size: float = 3.5) -> None:
        self.sheet.text(words, rect, self._texts.font, size, INK)

    def _frame(self, rect: Rect, width: float = 0.45, colour: str = ACCENT) -> None:
        """Outlines a box, with two corners cut off."""
        left, top, right, bottom = rect
        upper = [(left, top), (right - 4, top), (right, top + 4)]
        lower = [(right, bottom), (left + 4, bottom), (left, bottom - 4)]
        self.sheet.line(upper + lower + upper[:2], width, colour)

    def _marker(self, marker: int, rect: Rect) -> None:
        self.sheet.fill(rect, "black")
        cell = layout.MARKER_MM / 6
        for row, column in np.argwhere(layout.marker_cells(marker)) + 1:
            x, y = rect[0] + column * cell, rect[1] + row * cell
            self.sheet.fill((x, y, x + cell, y + cell), "white")

    def _title(self, rect: Rect) -> None:
        left, top, right, bottom = rect
        self._heading(self._texts.title, (left, top - 1, right, top + 16), 13.5)
        self.sheet.line([(left, top + 17), (right, top + 17)], 0.6, ACCENT)
        self._body(self._texts.how_to_use, (left, top + 19, right, bottom), 4.2)

    def _turn(self, rect: Rect) -> None:
        left, top, right, bottom = rect
        step = (bottom - top) / len(self._texts.turn)
        for at, way in enumerate(self._texts.turn):
            y = top + at * step
            if at:
                self.sheet.line([(left, y), (right, y)], 0.2, FAINT)
            self._heading(way.name, (left, y, left + 19, y + step), 4.2, ACCENT)
            self._body(way.effect, (left + 20, y, right, y + step), 3.3)

    def _reserve(self, rect: Rect) -> None:
        left, top, right, _ = rect
        self._frame(rect, 0.3, FAINT)
        self._heading(self._texts.reserve, (left + _PAD, top + 1, right, top + 7), 4.2, ACCENT)

    def _notes(self, rect: Rect) -> None:
        left, top, right, bottom = rect
        self._body(self._texts.where_to_lay, (left, top, right, bottom - 9), 3.8)
        self.sheet.line([(left, bottom - 8), (right, bottom - 8)], 0.2, FAINT)
        self._body(self._texts.credit, (left, bottom - 7, right, bottom), 3.0)

    def _action(self, action: Action, rect: Rect) -> None:
        left, top, right, bottom = rect
        self._frame(rect)
        left, right = left + _PAD, right - _PAD
        self._heading(action.faces, (left, top + 1, right, top + 10), 7, ACCENT)
        self._heading(action.name, (left, top + 9.5, right, top + 22), 4.9)
        self.sheet.line([(left, bottom - 22), (right, bottom - 22)], 0.2, FAINT)
        self._body(action.effect, (left, bottom - 21, right, bottom - 2))

    def _party(self, action: Action, rect: Rect) -> None:
        left, top, right, bottom = rect
        self._heading(action.faces, (left + _PAD, top, left + 10, bottom), 7, ACCENT)
        self._heading(action.name, (left + 10, top, left + 45, bottom), 4.9)
        self._body(action.effect, (left + (right - left) / 6 + _PAD, top, right, bottom))

    def _seat(self, label: str, rect: Rect) -> None:
        left, top, right, _ = rect
        self._frame(rect)
        self._heading(label, (left + _PAD, top + 1, right - _PAD, top + 7), 4.6)


def _between(first: Rect, second: Rect) -> Rect:
    """Returns the space between two markers, less the white that they need around them."""
    return first[2] + 6, first[1], second[0] - 6, first[3]
