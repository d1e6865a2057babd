"""The sheet that previews a page, and saves it to print."""

from calibration.card.layout import Paper
from companion.core.messages import Message
from companion.core.text import unknown_word
from ui import language
from ui.commands.settings import SavePage
from ui.control.devices.device import Device, OfferedFile
from ui.control.screens.base import Screen
from ui.view.blocks import Dialog
from ui.view.printing import PIXELS_PER_MM, DrawPage, page_bytes, print_dialog
from ui.view.theme import Room

PREVIEW = 4  # pixels a millimetre


class PrintSheet(Screen):
    """`file_name` is that of the PDF, and `note` a line to show under the preview."""

    commands = SavePage

    def __init__(
        self,
        device: Device,
        title: Message,
        file_name: str,
        draw: DrawPage,
        note: Message | None = None,
    ) -> None:
        super().__init__(device)
        self._title, self._draw, self._note = title, draw, note
        self._file_name = f"{file_name.removesuffix('.pdf')}.pdf"

    @property
    def _language(self) -> str:
        return language.code(self.device.preferences.language)

    def view(self, room: Room) -> Dialog:
        preview = self.later(self._draw, Paper.A4, self._language, PREVIEW)
        return print_dialog(self._title, preview, room, self._note)

    def carry_out(self, command: SavePage) -> None:
        if command.paper not in list(Paper):
            raise unknown_word(command.paper, Paper)
        title = self._title.render(self.device.language)

        def pdf() -> OfferedFile:
            page = self._draw(Paper(command.paper), self._language, PIXELS_PER_MM)
            return OfferedFile(self._file_name, page_bytes(page, ".pdf", title))

        self.controller.report_worker.submit(pdf, self.device.files.emit, self.device.attempt)
