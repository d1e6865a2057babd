"""Backs up and restores through files, mends damage, and asks before unsaved games are lost."""

import tempfile
from pathlib import Path

from companion.core.errors import Outdated
from companion.core.messages import Message, msg
from ui.commands.storage import (
    AskBeforeClosing,
    BackUp,
    DismissDamage,
    ExportUnsaved,
    FillGaps,
    RestoreBackup,
)
from ui.control.devices.device import NOT_ON_SCREEN, Device, OfferedFile
from ui.control.devices.handlers import handles
from ui.control.screens.base import Screen
from ui.control.screens.history.exporting import ExportSheet, dated
from ui.stored import backups
from ui.view.blocks import Dialog, Text
from ui.view.history.storage import MOST_NAMED, closing_dialog
from ui.view.theme import Room


def _report(device: Device, title: Message, lines: list[Message]) -> Dialog | None:
    """Shows one line as a notice. Returns a sheet for more."""
    if len(lines) > 1:
        return Dialog(title, tuple(map(Text, lines)), lasting=True)
    device.notices.show(lines[0], "gain")
    return None


@handles(BackUp)
def back_up(device: Device, _: BackUp) -> None:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, dated("dice-companion", "sqlite3"))
        backups.back_up(device.controller.journal, device.controller.folder, path)
        device.files.emit(OfferedFile(path.name, path.read_bytes()))


@handles(RestoreBackup)
def restore(device: Device, command: RestoreBackup) -> Dialog | None:
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "backup")).write_bytes(command.data)
        restored = device.controller.restore(path)
    return _report(device, msg("Restore a backup"), restored.news() + restored.losses(MOST_NAMED))


@handles(FillGaps)
def fill_gaps(device: Device, _: FillGaps) -> Dialog | None:
    return _report(device, msg("Fill the gaps"), device.controller.storage.fill_gaps())


@handles(DismissDamage)
def dismiss_damage(device: Device, _: DismissDamage) -> None:
    device.controller.storage.dismiss_damage()


@handles(AskBeforeClosing)
class ClosingSheet(Screen):
    """Lists what is not saved, and follows along as saving is tried again."""

    commands = ExportUnsaved

    def __init__(self, device: Device, _: AskBeforeClosing) -> None:
        super().__init__(device)
        self.listen(self.controller.storage.played)

    def view(self, room: Room) -> Dialog:
        return closing_dialog(self.controller.storage.losses())

    def carry_out(self, command: ExportUnsaved) -> ExportSheet:
        losses = self.controller.storage.losses()
        if not 0 <= command.at < len(losses):
            raise Outdated(NOT_ON_SCREEN)
        return ExportSheet(
            self.device, msg("Export"), dated("unsaved", "txt"), losses[command.at].text
        )
