"""The table screen of In Security."""

import random
from collections.abc import Iterator
from functools import partial
from itertools import groupby
from typing import Any

from kivy.clock import Clock
from kivy.graphics import Color, Rectangle
from kivy.metrics import dp
from kivy.properties import BooleanProperty, NumericProperty, ObjectProperty
from kivy.uix.boxlayout import BoxLayout
from kivy.uix.widget import Widget

from companion.game import Event
from companion.in_security import moves
from companion.in_security.rules import GOAL, InSecurity
from companion.messages import msg
from companion.table import Table
from ui.app import theme
from ui.app.demo import Projector
from ui.app.dice import Die, flow, keypad
from ui.app.screens.play import PlayScreen
from ui.app.sheets import Sheet
from ui.app.widgets import Aside, Card, Frame, NeonButton, Text, fill, grid, load_layout, the_app
from ui.view import in_security as view
from ui.view.advice import computer_event
from ui.view.games import rematch
from ui.view.rules_text import RULES

COMPUTER_PAUSE = 1.2  # seconds, so that people can follow


class Track(Widget):
    """A cell for each Secret up to the goal."""

    secrets = NumericProperty(0)
    tone = ObjectProperty(theme.CYAN)

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.bind(pos=self._draw, size=self._draw, secrets=self._draw, tone=self._draw)

    def _draw(self, *_: Any) -> None:
        self.canvas.clear()
        step = self.width / GOAL
        with self.canvas:
            for cell in range(GOAL):
                Color(*(self.tone if cell < self.secrets else theme.EDGE))
                Rectangle(pos=(self.x + cell * step, self.y), size=(step * 0.82, self.height))


class PlayerRow(Frame, BoxLayout):
    name = ObjectProperty("")
    secrets = NumericProperty(0)
    access = NumericProperty(1)
    active = BooleanProperty(False)


class InSecurityScreen(PlayScreen):
    def __init__(self, table: Table, projector: Projector | None = None) -> None:
        super().__init__(table, projector)
        self.ids.bar.say = msg("In Security")
        self._rows = [PlayerRow(name=player.name) for player in self.position.players]
        fill(self.ids.board, self._rows)
        self.ids.body.bind(size=self._size_rows)
        self._computer: Event | None = None  # what the computer is about to do
        self._computer_soon = Clock.create_trigger(self._computer_plays, COMPUTER_PAUSE)

    def leave(self) -> None:
        super().leave()
        self._computer_soon.cancel()

    def redraw(self, *_: Any) -> None:
        """After an undo the computer waits to be told, or nobody could undo past it."""
        rolls = the_app().preferences.now.computers_roll
        self._computer = computer_event(self.table, rolls, random.Random())
        self._computer_soon.cancel()
        if self._computer and not self.table.undone:
            self._computer_soon()
        super().redraw()

    def _computer_plays(self, *_: Any) -> None:
        event, self._computer = self._computer, None
        if event:
            the_app().attempt(lambda: self.table.play(event, version=self._drawn_version))

    @property
    def position(self) -> InSecurity:
        assert isinstance(self.table.position, InSecurity)
        return self.table.position

    def _size_rows(self, *_: Any) -> None:
        height, count = self.ids.body.height, len(self._rows)
        share = 0.3 if not the_app().wide else 0.62 if height > dp(420) else 1.0
        for row in self._rows:
            row.height = max(dp(42), min(height / 6, height * share / count - dp(6)))

    def draw_board(self) -> None:
        position = self.position
        for seat, (row, player) in enumerate(zip(self._rows, position.players, strict=True)):
            row.secrets, row.access = player.secrets, player.access
            row.active = seat in (position.winners or [position.turn])
        self.ids.prompt.say = view.prompt(position)

    def panel(self) -> Iterator[Widget | None]:
        position = self.position
        if position.winners:
            yield from self._winner()
            return
        if position.effect:
            yield Text(say=view.EFFECTS[position.effect], color=theme.PINK, bold=True, points=19)
        if chore := view.chore(self.table.steps[-1] if self.table.steps else None):
            yield Text(say=chore, color=theme.AMBER, points=19)
        if self._computer:
            yield flow(Die(value=die) for die in position.pool)
            if self.table.undone:
                yield NeonButton(say=msg("Let the computer play on"), action=self._computer_plays)
        elif position.dice_wanted:
            yield from self.entry()
        else:
            side = 76 if the_app().wide and self.height > dp(500) else 48
            dice = [Die(side, value=die) for die in position.pool]
            yield flow(dice) if dice else Text(say=msg("The pool is empty."))
            yield grid(map(self._offer, view.offers(position)), 230 if the_app().wide else 160, 2)
            yield self.counsel
            reasons = [
                msg("{action}: {why}", action=a, why=why) for a, why in view.unavailable(position)
            ]
            yield grid((Aside(say=reason) for reason in reasons), 250, 2)
        yield NeonButton(say=msg("Rules"), tone=theme.DIM, action=self.show_rules)
        yield fill(Card(), self.recent()) if self.table.steps else None

    def _offer(self, offer: view.Offer) -> NeonButton:
        single = len(offer.choices) == 1
        action = self.mover(offer.choices[0].move) if single else partial(self._choose, offer)
        tone = theme.CYAN if offer.faces else theme.PINK
        button = NeonButton(
            say=offer.title, detail=offer.effect, tone=tone, align="left", once=True, action=action
        )
        for face in offer.faces:
            button.add_widget(Die(38 if the_app().wide else 20, value=face, tone=tone))
        return button

    def _choose(self, offer: view.Offer) -> None:
        sheet, widgets = Sheet(say=offer.title), []

        def turned_die(choice: view.Choice) -> int:
            move = choice.move
            return move.turned[0] if isinstance(move, moves.Encrypt) and move.turned else 0

        for die, group in groupby(offer.choices, turned_die):
            if die:
                plays = {
                    to: self.mover(moves.Encrypt((die, to))) for to in range(1, 7) if to != die
                }
                keys = keypad(plays, 6, sheet.closing(lambda to, plays=plays: plays[to]()))
                widgets += [Text(say=msg("Or turn a {die} to:", die=die)), keys]
            else:
                widgets += [
                    sheet.button(c.label, self.mover(c.move), detail=c.effect) for c in group
                ]
        sheet.show([*widgets, Aside(say=dict(RULES[InSecurity.GAME])[offer.title])])

    def _winner(self) -> Iterator[Widget]:
        position = self.position
        names = ", ".join(position.players[seat].name for seat in position.winners)
        banner = [
            Text(
                say=msg("ACCESS GRANTED"), color=theme.GREEN, bold=True, points=22, halign="center"
            ),
            Text(say=names, bold=True, points=48, halign="center"),
        ]
        yield fill(Card(rim=theme.GREEN, padding=dp(24)), banner)
        yield from self.recent()
        again = NeonButton(
            say=msg("Rematch"), solid=True, tone=theme.GREEN, once=True, action=self._rematch
        )
        yield grid(
            [
                again,
                NeonButton(say=msg("Review"), action=self.review),
                NeonButton(say=msg("Export the record"), action=self.export),
            ]
        )

    def _rematch(self) -> None:
        if self.projector:
            the_app().demo(InSecurity.GAME)
        else:
            the_app().begin(rematch(self.position))


load_layout(__file__)
