from pathlib import Path

from calibration.card.layout import Paper
from companion.core.errors import GameError
from companion.core.messages import msg
from ui.fonts import FOLDER as FONTS
from ui.view.in_security.card import card_page, card_texts
from ui.view.printing import PIXELS_PER_MM, SUFFIXES, page_bytes, write_page

__all__ = ["FONTS", "PIXELS_PER_MM", "card_texts", "page_bytes", "write_page"]


def write_card(path: Path, paper: Paper, language: str) -> None:
    if path.suffix.lower() not in SUFFIXES:
        raise GameError(msg("The card's file name must end in .pdf or .png."))
    page = card_page(paper, language, PIXELS_PER_MM)
    write_page(path, page_bytes(page, path.suffix.lower(), card_texts(language).title))
