"""Tells the person at the app that games are not being saved, or were damaged."""

from companion.messages import msg
from ui.app.blocks import Painter
from ui.app.notices import Notices
from ui.commands import StorageCommand
from ui.control.storage import Storage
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

    def __init__(self, storage: Storage, notices: Notices) -> None:
        self._storage, self._notices, self._painter = storage, notices, storage_painter(storage)
        self._shown: Blocks = ()
        storage.changed.connect(self._show)
        self._show()

    def _show(self) -> None:
        before, self._shown = self._shown, self._storage.trouble
        if self._shown != before:
            self._painter.close_dialog()
            if notice := self._storage.journal.notice:
                self._notices.show(notice, lasting=True)
            elif self._shown:
                self._painter.perform(Dialog(msg("Saved games"), self._shown))
