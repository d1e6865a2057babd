"""Opens and saves files through the system's own dialog."""

import re
import threading
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from kivy.utils import platform

from calibration.store import write_whole
from companion.core.errors import GameError
from companion.core.messages import msg
from ui.app import android_files
from ui.commands import Stamp, WithFile
from ui.control.devices.device import Device, OfferedFile

NO_DIALOG = msg("No file dialog can be opened. On Linux, install zenity or kdialog.")


class Files:
    def __init__(self, device: Device) -> None:
        self._device, self._controller = device, device.controller

    def pick(self, command: WithFile, stamp: Stamp | None) -> None:
        """Asks for a file, and sends the command with it."""
        if platform == "android":
            self._ask_android(
                "", lambda found: self.send(command, android_files.fetch(found), stamp)
            )
        else:
            self._ask("open_file", "", lambda path: self.send(command, path, stamp))

    def send(self, command: WithFile, path: Path, stamp: Stamp | None) -> None:
        """Sends a command with a file. Raises GameError."""
        try:
            size = path.stat().st_size
            data = path.read_bytes() if 0 < size <= command.largest else b""
        except OSError as error:
            raise GameError(msg("The file cannot be read: {why}.", why=error.strerror)) from None
        if 0 < command.largest < size:
            limit = f"{command.largest / 10**6:g}"
            raise GameError(msg("That is too large. The limit is {size} MB.", size=limit))
        name = path.name if command.largest else str(path)
        self._device.send(replace(command, file_name=name, data=data), stamp)

    def save(self, file: OfferedFile) -> None:
        def saved(name: object) -> None:
            self._device.notices.show(msg("Saved as {file}.", file=str(name)), "gain")

        def to_path(path: Path) -> None:
            write_whole(path, file.data, private=True)  # it may be a backup, with the GM's notes
            saved(path)

        name = re.sub(r"[^\w.-]+", "-", file.name).lstrip(".-")[-70:]
        if platform == "android":
            self._ask_android(name, lambda found: saved(android_files.store(file.data, found)))
        else:
            self._ask("save_file", name, to_path)

    def _ask_android(self, name: str, chosen: Callable[[object], object]) -> None:
        android_files.ask_for_document(name, lambda one: self._device.attempt(partial(chosen, one)))

    def _ask(self, dialog: str, name: str, chosen: Callable[[Path], object]) -> None:
        """Shows the dialog on a thread of its own, so that play goes on. macOS allows only the main one."""
        from plyer import filechooser

        folder = Path(self._controller.settings.now.folder or Path.home())
        start = str(folder / name) if name else f"{folder}/"

        def use(paths: list[str] | None) -> None:
            if paths:
                chosen(Path(paths[0]))
                self._controller.change_settings(folder=str(Path(paths[0]).parent))

        def ask() -> None:
            ending: Callable[[], object]
            try:
                ending = partial(use, getattr(filechooser, dialog)(path=start))
            except (OSError, NotImplementedError):
                ending = partial(self._device.notices.show, NO_DIALOG)
            self._controller.clock.call_soon(partial(self._device.attempt, ending))

        if platform == "macosx":
            ask()
        else:
            threading.Thread(target=ask, name="file dialog", daemon=True).start()
