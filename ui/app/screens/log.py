"""A game's past: the log, where an event can be corrected, and stepping through it."""

from dataclasses import replace
from functools import partial

from companion import record
from companion.game import Event, Roll, Source
from companion.in_security.rules import InSecurity
from companion.messages import msg, plural
from companion.table import Table
from ui.app import theme
from ui.app.dice import TapDie, flow
from ui.app.entry import ask_value
from ui.app.screens.base import ListScreen
from ui.app.sheets import Sheet, menu
from ui.app.widgets import Aside, Card, Field, NeonButton, Text, fill, grid
from ui.view import games
from ui.view.draft import Draft, Slot
from ui.view.in_security import name_of

PAGE = 25
LEFT, RIGHT = 276, 275


class LogScreen(ListScreen):
    watches = True

    def __init__(self, table: Table) -> None:
        super().__init__(msg("Log"))
        self._table, self._shown = table, PAGE

    def enter(self) -> None:
        steps = list(enumerate(self._table.steps))[::-1]
        rows = [
            NeonButton(
                say="",
                detail=msg("{n}. {event}", n=at + 1, event=games.log_line(step)),
                tone=theme.EDGE,
                align="left",
                action=partial(self._correct, at),
            )
            for at, step in steps[: self._shown]
        ]
        more = NeonButton(say=msg("Older"), action=self._more) if len(steps) > self._shown else None
        self.show(
            [
                Aside(
                    say=msg("Tap an event to correct it.")
                    if steps
                    else msg("Nothing has happened yet.")
                ),
                *rows,
                more,
            ]
        )

    def _more(self) -> None:
        self._shown += PAGE
        self.enter()

    def _correct(self, at: int) -> None:
        before, event, _ = self._table.steps[at]
        if isinstance(event, Roll):
            self._correct_roll(at, event)
        elif isinstance(before, InSecurity):
            moves = [(name_of(move), partial(self._preview, at, move)) for move in before.legal()]
            menu(msg("What should it have been?"), moves)
        else:
            sheet, field = Sheet(say=msg("What should it have been?")), Field(text=str(event))
            go = sheet.button(
                msg("Preview"), lambda: self._preview(at, record.read_event(before, field.text))
            )
            sheet.show([field, go])

    def _correct_roll(self, at: int, roll: Roll) -> None:
        sheet, sides = Sheet(say=msg("Tap a die to correct it.")), self._table.start.sides
        draft = Draft(tuple(map(Slot, roll.dice)))

        def change(slot: int, value: int | None) -> None:
            sheet.dismiss()
            dice = draft.setting(slot, value).values if value else roll.dice
            self._correct_roll(at, replace(roll, dice=dice, source=Source.CORRECTED))

        dice = [
            TapDie(value=die, sides=sides, action=partial(ask_value, draft, slot, sides, change))
            for slot, die in enumerate(roll.dice)
        ]
        sheet.show([flow(dice), sheet.button(msg("Preview"), partial(self._preview, at, roll))])

    def _preview(self, at: int, event: Event) -> None:
        table, version = self._table, self._table.version
        lost = table.steps[at + 1 + table.surviving(at, event) :]
        sheet = Sheet(say=msg("Preview"))

        def apply() -> None:
            table.correct(at, event, version)
            self.enter()

        dropped = plural(
            "{n} later event no longer holds, and is dropped:",
            "{n} later events no longer hold, and are dropped:",
            len(lost),
        )
        verdict = Text(
            say=dropped if lost else msg("Every later event still holds."),
            color=theme.AMBER if lost else theme.GREEN,
        )
        sheet.show(
            [
                verdict,
                *(Aside(say=games.log_line(step)) for step in lost[:PAGE]),
                sheet.button(msg("Correct it"), apply, solid=True),
            ]
        )


class StepScreen(ListScreen):
    """Only looks: the game itself is not changed."""

    def __init__(self, table: Table) -> None:
        super().__init__(msg("Step through"))
        self._table, self._at = table, 0

    def enter(self) -> None:
        steps, at = self._table.steps, self._at
        position = steps[at - 1].after if at else self._table.start
        event = msg(
            "{n}. {event}",
            n=f"{at}/{len(steps)}",
            event=games.log_line(steps[at - 1]) if at else msg("The start"),
        )
        buttons = [
            NeonButton(
                say=say, disabled=not 0 <= at + by <= len(steps), action=partial(self._step, by)
            )
            for say, by in ((msg("Previous"), -1), (msg("Next"), 1))
        ]
        lines = fill(Card(), (Text(say=line) for line in games.describe(position)))
        self.show([grid(buttons, 100), Text(say=event, bold=True, color=theme.CYAN), lines])

    def _step(self, by: int) -> None:
        self._at = max(0, min(len(self._table.steps), self._at + by))
        self.enter()

    def key(self, key: int, text: str, modifiers: list[str]) -> None:
        self._step({LEFT: -1, RIGHT: 1}.get(key, 0))
