"""Choosing a file to open, and exporting text."""

import os
import re
import string
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from kivy.metrics import dp
from kivy.utils import platform

from calibration.card.layout import Paper
from calibration.card.page import draw_card
from companion.core.messages import Message, msg
from companion.history.played import write_new
from ui.app import android_files, theme
from ui.app.notices import Notices
from ui.app.picture import Picture
from ui.app.refusals import attempt
from ui.app.sheets import Sheet, menu
from ui.app.widgets import Aside, Field, NeonButton, Row, Stack, fill, grid
from ui.control.controller import Controller
from ui.view.camera.card import card_texts, write_card

MOST_LISTED = 60


def _clipboard() -> Any:
    from kivy.core.clipboard import Clipboard

    return Clipboard


def _modified(entry: os.DirEntry[str]) -> float:
    try:
        return entry.stat().st_mtime
    except OSError:
        return 0.0


class FilePicker(Sheet):
    """Browses folders, newest files first. With `name` it picks a place for a new file."""

    def __init__(
        self, title: Message, chosen: Callable[[Path], object], start: str, name: str = ""
    ) -> None:
        super().__init__(say=title)
        self._chosen, self._name, self._list = chosen, name, Stack()
        self.field = Field(hint=msg("Type a path"))
        self.field.bind(on_text_validate=lambda _: attempt(self._go))
        verb = msg("Save") if name else msg("Open")
        go = NeonButton(say=verb, solid=True, size_hint_x=None, width=dp(90), action=self._go)
        self._enter(Path(start) if os.path.isdir(start) else Path.home())
        self.show([fill(Row(), [self.field, go]), self._list])

    def _go(self) -> None:
        self._pick(Path(os.path.expanduser(self.field.text.strip().strip("\"'").replace("\0", ""))))

    def _pick(self, path: Path) -> None:
        if os.path.isdir(path):
            self._enter(path)
            return
        self._chosen(path)
        self.dismiss()

    def _enter(self, folder: Path) -> None:
        self.field.text = os.path.join(folder, self._name).encode("utf-8", "replace").decode()
        try:
            entries = [entry for entry in os.scandir(folder) if not entry.name.startswith(".")]
        except OSError:
            entries = []
        folders = sorted((e for e in entries if os.path.isdir(e)), key=lambda e: e.name.casefold())
        files = [] if self._name else [e for e in entries if os.path.isfile(e)]
        files.sort(key=_modified, reverse=True)
        rows: list[tuple[object, Path, theme.Colour]] = [
            (msg("Up one folder"), folder.parent, theme.DIM)
        ]
        if platform == "win" and folder.parent == folder:  # the other drives lie under no folder
            drives = (f"{letter}:\\" for letter in string.ascii_uppercase)
            rows = [(drive, Path(drive), theme.DIM) for drive in drives if os.path.isdir(drive)]
        rows += [(f"{e.name}/", Path(e), theme.PINK) for e in folders[:MOST_LISTED]]
        rows += [(e.name, Path(e), theme.CYAN) for e in files[:MOST_LISTED]]
        buttons = [
            NeonButton(say=say, tone=tone, align="left", action=lambda path=path: self._pick(path))
            for say, path, tone in rows
        ]
        more = max(len(folders), len(files)) > MOST_LISTED
        fill(
            self._list,
            [grid(buttons, 240), Aside(say=msg("There is more: type its path.")) if more else None],
        )


def _ask_android(name: str, chosen: Callable[[object], object]) -> None:
    android_files.ask_for_document(name, lambda document: attempt(partial(chosen, document)))


def dated(name: str, suffix: str) -> str:
    return f"{name}-{time.strftime('%Y%m%d-%H%M%S')}.{suffix}"


class Files:
    """Opens and saves files, and uses the clipboard, for every screen."""

    def __init__(self, controller: Controller, notices: Notices) -> None:
        self._controller, self._notices = controller, notices

    def copy(self, text: str) -> None:
        _clipboard().copy(text)
        self._notices.show(msg("Copied."), theme.GREEN)

    def paste(self) -> str:
        try:
            return str(_clipboard().paste() or "")
        except UnicodeError:  # it holds a picture
            return ""

    def pick(self, title: Message, chosen: Callable[[Path], object]) -> None:
        """Asks for a file to open."""
        if platform == "android":
            _ask_android("", lambda document: chosen(android_files.fetch(document)))
        else:
            self._browse(title, chosen)

    def save_as(self, title: Message, name: str, write: Callable[[Path], object]) -> None:
        """Asks for the place of a new file, and has `write` make it."""

        def save(path: Path, document: object = None) -> None:
            write(path)
            if document is not None:
                android_files.store(path, document)
            shown = str(path) if document is None else path.name
            self._notices.show(msg("Saved as {file}.", file=shown), theme.GREEN)

        name = re.sub(r"[^\w.-]+", "-", name).lstrip(".-")[-70:]
        if platform == "android":
            _ask_android(name, lambda document: save(android_files.cache_path(document), document))
        else:
            self._browse(title, save, name)

    def _browse(self, title: Message, chosen: Callable[[Path], object], name: str = "") -> None:
        def use(path: Path) -> None:
            chosen(path)
            attempt(lambda: self._controller.change_settings(folder=str(path.parent)))

        FilePicker(title, use, self._controller.settings.now.folder, name)

    def export(self, title: Message, text: str, name: str) -> None:
        """Offers the clipboard or a new file."""
        to_file = partial(self.save_as, title, name, partial(write_new, text=text))
        to_clipboard = partial(self.copy, text)
        menu(title, [(msg("Copy as text"), to_clipboard), (msg("Save to a file"), to_file)])

    def export_record(self, game: str, record: str) -> None:
        self.export(msg("Export the record"), record, dated(game, "txt"))

    def save_card(self) -> None:
        """Shows the action card, and offers to save it for either size of paper."""
        title, language = msg("Print the action card"), self._controller.settings.now.language

        def save(paper: Paper) -> None:
            write = partial(write_card, paper=paper, language=language)
            self.save_as(title, "action-card.pdf", write)

        sheet = Sheet(say=title)
        page = Picture(
            draw_card(Paper.A4, card_texts(language), 3), size_hint_y=None, height=dp(300)
        )
        papers = (
            sheet.button(msg("Save for {paper}", paper=paper.name.title()), partial(save, paper))
            for paper in Paper
        )
        sheet.show([page, grid(papers)])
