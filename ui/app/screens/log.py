"""A game's past: the log, where an event can be corrected."""

from companion.core.messages import msg
from ui.app.blocks import Painter
from ui.app.screens.base import ListScreen
from ui.app.shell import Shell
from ui.commands import Command, ShowLog, Stamp
from ui.control.viewer import Viewer
from ui.view.blocks import Copy, Open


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
