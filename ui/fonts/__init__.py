"""The fonts of every screen and printed page, with the tables that text is measured by."""

import json
import unicodedata
from functools import cache
from pathlib import Path

FOLDER = Path(__file__).parent
TEXT, TEXT_BOLD = FOLDER / "Play-Regular.ttf", FOLDER / "Play-Bold.ttf"
CHINESE = FOLDER / "NotoSansCJKtc-Subset.otf"
ICONS, OUTLINE_ICONS = FOLDER / "Phosphor-Fill.ttf", FOLDER / "Phosphor-Bold.ttf"

_WIDTHS = json.loads((FOLDER / "widths.json").read_bytes())
_ICONS: dict[str, str] = json.loads((FOLDER / "icons.json").read_bytes())


def icon_character(name: str) -> str:
    """Returns the character that draws the Phosphor icon of this name, in either icon font."""
    return _ICONS[name]


@cache
def character_width(character: str, bold: bool) -> float:
    """Returns a character's width at a font size of 1. It is generous for one from another font."""
    if width := _WIDTHS["bold" if bold else "regular"].get(character):
        return width / 1000
    if unicodedata.category(character) in ("Mn", "Cf"):
        return 0.0
    if unicodedata.category(character) == "So":  # an emoji
        return 1.3
    return 1.0 if unicodedata.east_asian_width(character) in "WFA" else 0.75
