"""A page to print: its preview, and its file at true size."""

import io
from collections.abc import Callable
from pathlib import Path

from calibration.card.layout import Paper
from calibration.store import write_whole
from companion.core.errors import GameError, unwritable
from companion.core.messages import Message, msg
from ui.commands.settings import SavePage
from ui.view.blocks import Button, Dialog, Picture, aside, blocks
from ui.view.theme import Room
from vision.crops import Pixels

SUFFIXES = (".pdf", ".png")
PIXELS_PER_MM = 10  # 254 dots an inch, which gives both papers a whole number of pixels

DrawPage = Callable[[Paper, str, float], Pixels]
"""Draws a whole page, given its paper, a language's code and the pixels for each millimetre."""


def print_dialog(
    title: Message, preview: Pixels | None, room: Room, note: Message | None
) -> Dialog:
    """Returns the sheet that shows a page, once its `preview` is drawn, and saves it as a PDF."""
    papers = (
        Button(
            msg("Save for {paper}", paper=paper.name.title()),
            SavePage(paper.value),
            solid=True,
            grow=1,
        )
        for paper in Paper
    )
    if preview is None:
        return Dialog(title, (aside(msg("Drawing the page…")),), tuple(papers))
    tall, wide = preview.shape[:2]
    height = min(min(room.width - 20, 532) * tall / wide, room.height - 180)
    picture = Picture(preview, title, height=height, width=height * wide / tall)
    return Dialog(title, blocks(picture, aside(note) if note else None), tuple(papers))


def page_bytes(page: Pixels, suffix: str, title: str) -> bytes:
    """Returns a page that was drawn at PIXELS_PER_MM as a file's content, at true size."""
    from PIL import Image  # a browser that runs by itself has none

    file, dpi = io.BytesIO(), PIXELS_PER_MM * 25.4
    Image.fromarray(page).save(file, suffix[1:], dpi=(dpi, dpi), quality=95, title=title)
    return file.getvalue()


def write_page(path: Path, content: bytes) -> None:
    try:
        write_whole(path, content)
    except OSError as error:
        raise GameError(unwritable(path, error)) from None
