"""After a game: the chances over time, and what turned it."""

from collections.abc import Sequence

from companion.messages import msg
from companion.table import Step
from ui.app.blocks import Painter
from ui.app.screens.base import ListScreen
from ui.app.shell import Shell
from ui.app.widgets import Text


class ReviewScreen(ListScreen):
    def __init__(self, shell: Shell, steps: Sequence[Step]) -> None:
        super().__init__(shell, msg("Review"))
        self.show([Text(say=msg("Thinking..."))])
        painter = Painter(lambda action: None)
        self.job = shell.controller.review(steps, lambda blocks: self.show(painter.draw(blocks)))
