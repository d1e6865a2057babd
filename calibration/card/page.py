"""Draws the action card.

The art suits the reader. Faces are numerals and icons are outlines, since pips and solid shapes would
be dice to it. Boxes are tinted, since it misses dice that lie inside a printed outline.
`benchmarks.card` checks this.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np

from calibration.card import layout
from calibration.card.layout import Paper
from calibration.card.printout import ACCENT, FAINT, INK, TINT, Lettering, Printout, Rect
from vision.crops import Pixels, shrink
from vision.settled import Area

SMOOTH = 10.0  # pixels a millimetre: a smaller page is drawn at this size and then shrunk
_PAD = 3.0


class CardAction(NamedTuple):
    name: str
    effect: str
    faces: str = ""
    icon: str = ""  # a character of the icon font


@dataclass(frozen=True)
class CardTexts:
    """The card's words in one language, and fonts that have their characters."""

    title: str
    how_to_use: str
    actions: Mapping[str, CardAction]  # by the boxes' moves
    seats: Sequence[str]  # a label for each of the six
    turn: Sequence[CardAction]  # the ways to take a turn
    reserve: str
    where_to_lay: str
    credit: str
    font: Path
    bold_font: Path | None
    icon_font: Path


def draw_card(paper: Paper, texts: CardTexts, pixels_per_mm: float) -> Pixels:
    """Returns a picture of the whole page."""
    page = _CardPage(paper, texts, max(pixels_per_mm, SMOOTH))
    page.draw()
    width, height = (round(side * pixels_per_mm) for side in paper.size_mm)
    return shrink(np.array(page.printout.image), width, height)


class _CardPage:
    def __init__(self, paper: Paper, texts: CardTexts, pixels_per_mm: float) -> None:
        self.printout = Printout(paper.size_mm, pixels_per_mm)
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
        self._labelled(self._texts.reserve, _between(*markers[3:5]))
        self._notes(_between(*markers[4:6]))
        for box in layout.BOXES:
            rect = self._in_mm(box.area)
            if box.seat:
                self._labelled(self._texts.seats[box.seat - 1], rect)
            else:
                self._action(self._texts.actions[box.move], rect)
        top = self._in_mm(layout.BOXES[-1].area)[1]
        self._party(self._texts.actions["party"], (markers[0][0], top - 10, markers[2][2], top - 1))

    def _in_mm(self, area: Area) -> Rect:
        width, height = self._paper.size_mm
        return area[0] * width, area[1] * height, area[2] * width, area[3] * height

    def _bold(self, size: float, colour: str = INK) -> Lettering:
        return Lettering(
            self._texts.bold_font or self._texts.font, size, colour, not self._texts.bold_font
        )

    def _plain(self, size: float = 3.6) -> Lettering:
        return Lettering(self._texts.font, size, INK)

    def _panel(self, rect: Rect) -> None:
        """Tints a box with one corner cut off, under a line that shows even if the tint does not."""
        left, top, right, bottom = rect
        cut = [(right, bottom - 4), (right - 4, bottom)]
        self.printout.polygon([(left, top), (right, top), *cut, (left, bottom)], TINT)
        self.printout.rule(left, right, top, 0.8, ACCENT)

    def _marker(self, marker: int, rect: Rect) -> None:
        self.printout.fill(rect, "black")
        cell = layout.MARKER_MM / 6
        for row, column in np.argwhere(layout.marker_cells(marker)) + 1:
            x, y = rect[0] + column * cell, rect[1] + row * cell
            self.printout.fill((x, y, x + cell, y + cell), "white")

    def _title(self, rect: Rect) -> None:
        left, top, right, bottom = rect
        self.printout.text(self._texts.title, (left, top - 1, right, top + 16), self._bold(13.5))
        self.printout.rule(left, right, top + 17, 0.8, ACCENT)
        self.printout.text(
            self._texts.how_to_use, (left, top + 20, right, bottom), self._plain(4.1)
        )

    def _turn(self, rect: Rect) -> None:
        left, top, right, bottom = rect
        step = (bottom - top) / len(self._texts.turn)
        for at, way in enumerate(self._texts.turn):
            y = top + at * step
            if at:
                self.printout.rule(left, right, y, 0.2, FAINT)
            self.printout.text(way.name, (left, y, left + 18, y + step), self._bold(3.9, ACCENT))
            self.printout.text(way.effect, (left + 20, y, right, y + step), self._plain(3.3))

    def _notes(self, rect: Rect) -> None:
        left, top, right, bottom = rect
        self.printout.text(
            self._texts.where_to_lay, (left, top, right, bottom - 9), self._plain(3.8)
        )
        self.printout.rule(left, right, bottom - 8, 0.2, FAINT)
        self.printout.text(self._texts.credit, (left, bottom - 7, right, bottom), self._plain(3.1))

    def _action(self, action: CardAction, rect: Rect) -> None:
        """Draws an action's box. Its middle is left clear for the die."""
        left, top, right, bottom = rect
        self._panel(rect)
        left, right, write = left + _PAD, right - _PAD, self.printout.text
        self._icon(action, (left, top + 2, left + 9, top + 12))
        self.printout.label(
            action.faces, (left, top + 2, right, top + 12), self._bold(7.5, ACCENT), True
        )
        write(action.name, (left, top + 12.5, right, top + 25), self._bold(4.9), centred=False)
        write(action.effect, (left, bottom - 20.5, right, bottom - 2), self._plain(), centred=False)

    def _party(self, action: CardAction, rect: Rect) -> None:
        left, top, right, bottom = rect
        second_column, write = self._in_mm(layout.BOXES[1].area)[0], self.printout.text
        self._icon(action, (left + _PAD, top, left + _PAD + 9, bottom))
        write(action.name, (left + _PAD + 11, top, second_column, bottom), self._bold(4.9))
        left = second_column + _PAD
        write(action.faces, (left, top, left + 7, bottom), self._bold(7.5, ACCENT))
        write(action.effect, (left + 8, top, right, bottom), self._plain())

    def _icon(self, action: CardAction, rect: Rect) -> None:
        self.printout.label(action.icon, rect, Lettering(self._texts.icon_font, 9, ACCENT))

    def _labelled(self, label: str, rect: Rect) -> None:
        left, top, right, _ = rect
        self._panel(rect)
        self.printout.text(
            label, (left + _PAD, top + 1.5, right - _PAD, top + 7.5), self._bold(4.6)
        )


def _between(first: Rect, second: Rect) -> Rect:
    """Returns the space between two markers, less the white that they need around them."""
    return first[2] + 6, first[1], second[0] - 6, first[3]
