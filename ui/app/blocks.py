"""Draws a view's blocks as widgets."""

import webbrowser
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from itertools import zip_longest

import numpy as np
from kivy.metrics import dp
from kivy.uix.anchorlayout import AnchorLayout
from kivy.uix.widget import Widget

from ui.app import theme
from ui.app.bars import bars
from ui.app.charts import Lines
from ui.app.dice import Die, TapDie, flow
from ui.app.display import display, words
from ui.app.fitting import LEGIBLE, FittedDice, rows_of
from ui.app.picture import Picture
from ui.app.scoreboard import ScoreRow
from ui.app.sheets import Sheet
from ui.app.widgets import (
    Card,
    Field,
    Grid,
    NeonButton,
    Row,
    Stack,
    Stepper,
    Tappable,
    Text,
    fill,
    grid,
)
from ui.commands import AddDie, Command, PlaceDice, SelectDice, SetDie, ShowCorrections
from ui.view import blocks as view
from vision.crops import Pixels

POINTS = {
    "aside": 15,
    "hint": 14,
    "body": 16,
    "strong": 17,
    "notice": 19,
    "banner": 22,
    "giant": 48,
    "total": 120,
}
DIE_SIDES = {  # in a small window, and in a roomy one
    "small": (28, 40),
    "normal": (48, 52),
    "large": (50, 76),
    "huge": (56, 86),
}
REPEATABLE = AddDie | SetDie | SelectDice | PlaceDice | ShowCorrections | view.Dialog
"""A second quick tap on these is meant. On anything else it would land on the next player's move."""


class TapCard(Tappable, Card):
    pass


class TapScoreRow(Tappable, ScoreRow):
    pass


def _at_top(cell: Widget) -> Widget:
    """Returns a grid's cell. A card is wrapped, or it would sink to the bottom of its row."""
    if not isinstance(cell, Card) or rows_of(cell):  # fitted dice are laid out by their grid
        return cell
    box = AnchorLayout(anchor_y="top", size_hint_min_y=cell.height)
    cell.bind(height=box.setter("size_hint_min_y"))
    box.add_widget(cell)
    return box


class Painter:
    """Makes widgets whose taps go to `act`. It opens dialogs itself, and can close them again."""

    def __init__(
        self,
        act: Callable[[Command | view.Copy | view.Open], object],
        close_up: Callable[[int], Pixels | None] = lambda slot: None,
    ) -> None:
        self._act, self._close_up = act, close_up
        self._dialog: Sheet | None = None
        self._lasting = False  # whether the dialog has nothing to choose, and so cannot go stale
        self._scale = 1.0

    def draw(self, blocks: Iterable[view.Block]) -> list[Widget]:
        return [self._draw(block) for block in blocks]

    def draw_scaled(self, blocks: Iterable[view.Block], scale: float) -> list[Widget]:
        """Draws the blocks with text and dice that much larger. What can be tapped never shrinks."""
        self._scale = scale
        widgets = self.draw(blocks)
        self._scale = 1.0
        for part in (part for widget in widgets for part in widget.walk(restrict=True)):
            if isinstance(part, Text):
                part.points *= scale
            elif isinstance(part, NeonButton):
                part.least = dp(max(48, 50 * scale**1.5))
            elif isinstance(part, Grid) and scale < 1:
                part.spacing = dp(4)
        return widgets

    def perform(self, action: view.Action) -> None:
        self.close_dialog()
        if isinstance(action, view.Dialog):
            self.show_dialog(action.title, self.draw(action.blocks))
            self._lasting = view.restricted(action.blocks, lambda _: False) == action.blocks
        elif isinstance(action, view.Link):
            webbrowser.open(action.url)
        else:
            self._act(action)

    def show_dialog(self, title: object, widgets: Iterable[Widget]) -> None:
        self._dialog, self._lasting = Sheet(say=title).show(widgets), False

    def close_outdated_dialog(self) -> None:
        """Closes the dialog because the game has moved on, unless it is only there to be read."""
        if not self._lasting:
            self.close_dialog()

    def close_dialog(self) -> None:
        if self._dialog:
            self._dialog.dismiss()
            self._dialog = None

    def _tapping(self, action: view.Action) -> dict[str, object]:
        return {"action": partial(self.perform, action), "once": not isinstance(action, REPEATABLE)}

    def _draw(self, block: view.Block) -> Widget:
        match block:
            case view.Text(say, "hint", tone):
                hint = Text(say=say, points=POINTS["hint"], color=theme.TONES[tone])
                two_lines = Widget(size_hint=(None, None), size=(0, hint.font_size * 2.4))
                return fill(Row(spacing=0), [hint, two_lines])
            case view.Text(say, style, tone, align):
                bold = style not in ("aside", "hint", "body")
                colour, points = theme.TONES[tone], min(POINTS[style], 130 if display.roomy else 80)
                return Text(say=say, points=points, bold=bold, color=colour, halign=align)
            case view.Button():
                return self._button(block)
            case view.Dice(dice, sides, "fitted"):
                return FittedDice(self._die(die, sides, LEGIBLE) for die in dice)
            case view.Dice(dice, sides, size):
                side: float = DIE_SIDES[size][display.roomy]
                if sides == 6 and size != "small":  # other rows would no longer keep to one line
                    side *= max(1.0, self._scale)
                gap = 11 if any(die.badge for die in dice) else 5 if side < 52 else 8
                return flow((self._die(die, sides, side) for die in dice), gap)
            case view.Grid(blocks, least, most):
                return grid(map(_at_top, self.draw(blocks)), least, most)
            case view.Row(blocks):
                return fill(Row(), self.draw(blocks))
            case view.Panel():
                return self._panel(block)
            case view.Score(action=action) if action:
                return TapScoreRow(score=block, **self._tapping(action))
            case view.Score():
                return ScoreRow(score=block)
            case view.NumberField(label, command, low, high, submit, blank):
                stepper = Stepper(say=label, value=command.value, low=low, high=high, blank=blank)
                send = NeonButton(say=submit, solid=True, once=True, disabled=blank)
                stepper.bind(blank=send.setter("disabled"))
                send.action = lambda: self.perform(replace(command, value=int(stepper.value)))
                return fill(Stack(), [stepper, send])
            case view.MoveField(typed, submit):
                field = Field(text=typed.move)
                go = NeonButton(
                    say=submit, action=lambda: self.perform(replace(typed, move=field.text))
                )
                return fill(Stack(), [field, go])
            case view.NameField(label, naming, submit):
                name = Field(text=naming.name, hint=label)
                done = NeonButton(say=submit, size_hint_x=0.5)
                done.action = lambda: self.perform(replace(naming, name=name.text))
                name.bind(on_text_validate=lambda _: done.dispatch("on_release"))
                return fill(Row(), [name, done])
            case view.Chart(names, lines, top, unit):
                return Lines(list(zip(map(words, names), lines, strict=True)), top, unit)
            case view.Bars():
                return bars(block)
            case view.QrCode(rows):
                light = np.array([[square == "0" for square in row] for row in rows], np.uint8)
                pixels = np.kron(light[..., None], np.full((8, 8, 3), 255, np.uint8))
                return Picture(pixels, size_hint_y=None, height=dp(max(280, 4 * len(rows))))
            case view.CloseUp(slot, blocks):
                placing = {
                    "size_hint": (None, None),
                    "size": (dp(104),) * 2,
                    "pos_hint": {"top": 1},
                }
                picture = Picture(self._close_up(slot), **placing)
                return fill(Row(), [picture, fill(Stack(), self.draw(blocks))])

    def _button(self, block: view.Button) -> Widget:
        tone = theme.TONES[block.tone]
        button = NeonButton(
            say=block.label,
            detail=block.detail,
            tone=tone,
            solid=block.solid,
            align=block.align,
            **(self._tapping(block.action) if block.action else {"disabled": True}),
        )
        side = 38 if display.roomy else 26 if block.face_actions else 20
        for face, action in zip_longest(block.faces, block.face_actions):
            shade = block.tone if block.action else "edge"
            button.add_widget(self._die(view.Die(face, shade, action=action), 6, side))
        return button

    def _die(self, die: view.Die, sides: int, side: float) -> Widget:
        looks = {
            "value": die.value,
            "sides": sides,
            "tone": theme.TONES[die.tone],
            "badge": die.badge,
        }
        return (
            TapDie(side, **looks, **self._tapping(die.action)) if die.action else Die(side, **looks)
        )

    def _panel(self, block: view.Panel) -> Widget:
        tone = theme.TONES[block.tone]
        card = TapCard(**self._tapping(block.action)) if block.action else Card()
        card.rim, card.spacing, card.padding = tone, dp(5), (dp(10), dp(8))
        if block.action:
            card.bind(minimum_height=lambda _, need: setattr(card, "height", max(need, dp(48))))
        if block.lit:
            card.ground = theme.faded(tone, 0.18)
        return fill(card, self.draw(block.blocks))
