"""A game's past: the log, where an event can be corrected, and stepping through it."""

from functools import partial

from companion.messages import msg
from companion.table import Table
from ui.app import theme
from ui.app.blocks import Painter
from ui.app.screens.base import ListScreen
from ui.app.shell import Shell
from ui.app.widgets import Card, NeonButton, Text, fill, grid
from ui.commands import Command, ShowLog, Stamp
from ui.control.viewer import Viewer
from ui.view.blocks import Copy, Open
from ui.view.log import log_line
from ui.view.presenter import presenter_of

LEFT, RIGHT = 276, 275


class LogScreen(ListScreen):
    """Shows the log. It is drawn again whenever the game changes, so that no row outlives its event."""

    def __init__(self, shell: Shell, viewer: Viewer) -> None:
        super().__init__(shell, msg("Log"))
        self._viewer, self._shown, self._stamp = viewer, ShowLog(), Stamp()
        self._painter = Painter(self._act)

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
        self._stamp, log = self._viewer.open_game().stamp, self._viewer.send(self._shown)
        self.show(self._painter.draw(log.blocks if log else ()))

    def _act(self, action: Command | Copy | Open) -> None:
        if isinstance(action, ShowLog):
            self._shown = action
            self._draw()
        elif isinstance(action, Command) and (dialog := self._viewer.send(action, self._stamp)):
            self._painter.perform(dialog)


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
