"""The sheet that gets a text out of the app, through the clipboard or as a file."""

import time

from companion.core.messages import Message
from ui.commands.history import SaveExport
from ui.control.devices.device import Device, OfferedFile
from ui.control.screens.base import Screen
from ui.view.blocks import Dialog
from ui.view.exporting import export_dialog
from ui.view.theme import Room


def dated(name: str, suffix: str) -> str:
    """Returns a file's name with the date and the time in it."""
    return f"{name}-{time.strftime('%Y%m%d-%H%M%S')}.{suffix}"


class ExportSheet(Screen):
    commands = SaveExport
    transient = True

    def __init__(self, device: Device, title: Message, file_name: str, text: str) -> None:
        super().__init__(device)
        self._title, self._file_name, self._text = title, file_name, text

    def view(self, room: Room) -> Dialog:
        return export_dialog(self._title, self._text, SaveExport())

    def carry_out(self, command: SaveExport) -> None:
        self.device.files.emit(OfferedFile(self._file_name, self._text.encode()))
