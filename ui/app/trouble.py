"""Tells the person at the app that games are not being saved, or were damaged."""

from collections.abc import Callable
from functools import partial

from companion.core.messages import msg
from ui.app import theme
from ui.app.blocks import Painter
from ui.app.files import dated
from ui.app.sheets import Sheet
from ui.app.shell import Shell
from ui.app.widgets import NeonButton
from ui.commands import StorageCommand
from ui.control.storage import Loss, Storage
from ui.view.blocks import Blocks, Dialog


def storage_painter(storage: Storage) -> Painter:
    """Returns a painter for `Storage.trouble`, which carries out what is chosen there."""

    def act(action: object) -> None:
        if isinstance(action, StorageCommand) and (answer := storage.send(action)):
            painter.perform(answer)

    painter = Painter(act)
    return painter


class TroubleAlert:
    """Shows each new trouble once. Saved games shows it for as long as it lasts."""

    def __init__(self, shell: Shell) -> None:
        self._shell, self._storage = shell, (storage := shell.controller.storage)
        self._painter = storage_painter(storage)
        self._shown: Blocks = ()
        storage.changed.connect(self._show)
        self._show()

    def _show(self) -> None:
        if self._shell.lent:  # it may name the GM's Systems
            return
        before, self._shown = self._shown, self._storage.trouble
        if self._shown != before:
            self._painter.close_dialog()
            if notice := self._storage.journal.notice:
                self._shell.notices.show(notice, lasting=True)
            elif self._shown:
                self._painter.perform(Dialog(msg("Saved games"), self._shown))


def ask_before_losing(shell: Shell, losses: list[Loss], close: Callable[[], object]) -> None:
    """Offers to export each thing that is not saved, or to close the app without it."""
    sheet, export = Sheet(say=msg("Not saved yet")), msg("Export")
    buttons = [
        NeonButton(
            say=what,
            detail=export,
            action=partial(shell.files.export, export, text, dated("unsaved", "txt")),
        )
        for what, text in losses
        if text
    ]
    sheet.show([*buttons, sheet.button(msg("Close the app anyway"), close, tone=theme.RED)])
