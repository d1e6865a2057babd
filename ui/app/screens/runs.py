"""The GM's screen: the runs that have been handed to phones."""

from kivy.clock import Clock

from ui import commands
from ui.app import theme
from ui.app.blocks import Painter
from ui.app.screens.base import ListScreen
from ui.app.screens.systems import SystemsScreen
from ui.app.shell import Shell
from ui.app.widgets import NeonButton
from ui.control.viewer import Viewer
from ui.view.blocks import Blocks, Copy, Dialog, Open
from ui.view.intrusion import runs


class RunsScreen(ListScreen):
    """`first` is a dialog to open with, such as the code of a run that has just been handed out."""

    def __init__(self, shell: Shell, first: Dialog | None = None) -> None:
        super().__init__(shell, runs.TITLE)
        self._viewer, self._painter = Viewer(shell.controller), Painter(self._act)
        self._redraw = Clock.create_trigger(self._draw, -1)
        self._dialog = first
        self._drawn: Blocks = ()

    def enter(self) -> None:
        self.shell.controller.handouts.changed.connect(self._redraw)
        self._draw()
        if dialog := self._dialog:
            self._dialog = None
            self._painter.perform(dialog)

    def leave(self) -> None:
        self.shell.controller.handouts.changed.disconnect(self._redraw)
        self._redraw.cancel()
        self._painter.close_dialog()

    def close(self) -> None:
        self._viewer.close()

    def _draw(self, *_: object) -> None:
        if (overview := self.shell.controller.handouts.overview()) != self._drawn:
            self._drawn = overview
            more = NeonButton(say=runs.HAND_OUT, solid=True, tone=theme.PINK, action=self._set_up)
            self.show([more, *self._painter.draw(overview)])

    def _set_up(self) -> None:
        self.shell.push(SystemsScreen(self.shell))

    def _act(self, action: commands.Command | Copy | Open) -> None:
        if isinstance(action, commands.OpenSavedGame):
            self.shell.play(self.shell.controller.open(action.id))
        elif not isinstance(action, Copy | Open) and (dialog := self._viewer.send(action)):
            self._painter.perform(dialog)
