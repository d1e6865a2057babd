"""A game's past: the log, where an event can be corrected, and stepping through it."""

from functools import partial

from companion.messages import msg
from companion.table import Table
from ui.app import theme
from ui.app.blocks import Painter
from ui.app.screens.base import ListScreen
from ui.app.shell import Shell
from ui.app.widgets import Aside, Card, Field, NeonButton, Text, fill, grid
from ui.commands import Command, PreviewCorrection, Stamp
from ui.control.viewer import Viewer
from ui.view import corrections
from ui.view.blocks import Copy, Open
from ui.view.log import log_line
from ui.view.presenter import presenter_of

PAGE = 25
LEFT, RIGHT = 276, 275


class LogScreen(ListScreen):
    """It is drawn again whenever the game changes, so that no row outlives its event."""

    def __init__(self, shell: Shell, viewer: Viewer) -> None:
        super().__init__(shell, msg("Log"))
        self._viewer, self._shown, self._stamp = viewer, PAGE, Stamp()
        self._painter = Painter(self._act, lambda slot: None)

    def enter(self) -> None:
        self._viewer.changed.connect(self._changed)
        self._draw()

    def leave(self) -> None:
        self._viewer.changed.disconnect(self._changed)
        self._painter.close_dialog()

    def _changed(self) -> None:
        game = self._viewer.game
        if game is None:
            self.shell.back()
        elif game.table.version != self._stamp.version:
            self._painter.close_dialog()
            self._draw()

    def _draw(self) -> None:
        game = self._viewer.game
        assert game
        self._stamp, steps = game.stamp, list(enumerate(game.table.steps))[::-1]
        rows = [
            NeonButton(
                say="",
                detail=msg("{n}. {event}", n=at + 1, event=log_line(step)),
                tone=theme.EDGE,
                align="left",
                action=partial(self._correct, at, self._stamp),
            )
            for at, step in steps[: self._shown]
        ]
        more = NeonButton(say=msg("Older"), action=self._more) if len(steps) > self._shown else None
        hint = msg("Tap an event to correct it.") if steps else msg("Nothing has happened yet.")
        self.show([Aside(say=hint), *rows, more])

    def _act(self, action: Command | Copy | Open) -> None:
        if not isinstance(action, Copy | Open) and (
            dialog := self._viewer.send(action, self._stamp)
        ):
            self._painter.perform(dialog)

    def _more(self) -> None:
        self._shown += PAGE
        self._draw()

    def _correct(self, at: int, stamp: Stamp) -> None:
        step = self._viewer.step(at, stamp)
        if dialog := corrections.choices(at, step):
            self._painter.perform(dialog)
            return
        field = Field(text=str(step.event))
        go = NeonButton(
            say=msg("Preview"),
            action=lambda: self._painter.perform(PreviewCorrection(at, field.text)),
        )
        self._painter.show_dialog(corrections.WHAT, [field, go])


class StepScreen(ListScreen):
    """Steps through a saved game without changing it."""

    def __init__(self, shell: Shell, table: Table) -> None:
        super().__init__(shell, msg("Step through"))
        self._table, self._at = table, 0

    def enter(self) -> None:
        steps, at = self._table.steps, self._at
        position = steps[at - 1].after if at else self._table.start
        last = log_line(steps[at - 1]) if at else msg("The start")
        event = msg("{n}. {event}", n=f"{at}/{len(steps)}", event=last)
        buttons = [
            NeonButton(
                say=say, disabled=not 0 <= at + by <= len(steps), action=partial(self._step, by)
            )
            for say, by in ((msg("Previous"), -1), (msg("Next"), 1))
        ]
        lines = fill(Card(), (Text(say=line) for line in presenter_of(position).describe(position)))
        self.show([grid(buttons, 100), Text(say=event, bold=True, color=theme.CYAN), lines])

    def _step(self, by: int) -> None:
        self._at = max(0, min(len(self._table.steps), self._at + by))
        self.enter()

    def key(self, key: int, text: str, modifiers: list[str]) -> None:
        self._step({LEFT: -1, RIGHT: 1}.get(key, 0))
