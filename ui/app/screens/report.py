"""The pages about past games: Statistics, Players, and the link for BG Stats."""

from functools import partial

from companion.core.messages import msg
from ui.app.blocks import Painter
from ui.app.display import words
from ui.app.screens.base import ListScreen
from ui.app.shell import Shell
from ui.app.widgets import Text
from ui.commands import HistoryCommand
from ui.control.history import answer
from ui.view.blocks import Copy, Dialog


class ReportScreen(ListScreen):
    """Shows the answer to a command, and then to each command that is chosen on it."""

    def __init__(self, shell: Shell, command: HistoryCommand) -> None:
        super().__init__(shell, "")
        self._painter = Painter(self._act)
        self.show([Text(say=msg("Thinking..."))])
        self._act(command)

    def leave(self) -> None:
        self._painter.close_dialog()

    def _act(self, action: object) -> None:
        if isinstance(action, Copy):
            self.shell.files.copy("\n".join(map(words, action.lines)))
        elif isinstance(action, HistoryCommand):
            self.job = self.shell.controller.storage.study(partial(answer, action), self._draw)

    def _draw(self, page: Dialog) -> None:
        if page.title != self.say:
            self.ids.column.parent.scroll_y = 1
        self.say = page.title
        self.show(self._painter.draw(page.blocks))
