"""What a device that has been handed over shows when its run cannot be opened."""

from contextlib import closing

from companion.core.messages import msg
from ui.app.blocks import Painter
from ui.app.screens.base import ListScreen
from ui.app.shell import SCREEN, Shell
from ui.commands import TakeDeviceBack
from ui.control.viewer import Viewer
from ui.view.play import lending


class LockedScreen(ListScreen):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell, msg("This game is no longer open."))
        self.show(Painter(self._act).draw(lending.ASK_PIN.blocks))

    def _act(self, action: object) -> None:
        if isinstance(action, TakeDeviceBack):
            with closing(Viewer(self.shell.controller, name=SCREEN)) as viewer:
                viewer.send(action)
            self.shell.back()
