"""Opens the rules and the guided games from screens that have no game of their own."""

from contextlib import closing

from ui.app.blocks import Painter
from ui.app.shell import Shell
from ui.commands import Command
from ui.control.viewer import Viewer
from ui.view.blocks import Copy, Open


def learning_painter(shell: Shell) -> Painter:
    """Returns a painter that opens a command's answer, or shows the game that it starts."""

    def act(action: Command | Copy | Open) -> None:
        assert isinstance(action, Command)
        with closing(Viewer(shell.controller)) as viewer:
            if dialog := viewer.send(action):
                painter.perform(dialog)
            else:
                shell.play(viewer.open_game())

    painter = Painter(act)
    return painter
