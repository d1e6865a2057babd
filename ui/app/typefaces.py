"""Finds a font for each character, since Kivy has no fallback from one font to another.

The app's own two fonts come first, and then the system's. A character that none has is drawn as a box.
"""

import re
from collections.abc import Iterator
from functools import cache
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from kivy.core.text import Label, LabelBase
from PIL import ImageFont

from ui import fonts

MAIN, CHINESE = "Play", "Noto"
ICONS = {"filled": "Icons", "outline": "Outline icons"}
MOST_MISSES = 30  # characters that no font has, after which the system is searched no more


class Typeface(NamedTuple):
    """A font, and the writing system for which its letters are shaped."""

    file: Path
    script: str = "Latn"
    direction: str = "ltr"


_typefaces = {
    MAIN: Typeface(fonts.TEXT),
    CHINESE: Typeface(fonts.CHINESE),
}
_misses: set[str] = set()
LabelBase.register(MAIN, str(_typefaces[MAIN].file), fn_bold=str(fonts.TEXT_BOLD))
LabelBase.register(CHINESE, str(_typefaces[CHINESE].file))
LabelBase.register(ICONS["filled"], str(fonts.ICONS))
LabelBase.register(ICONS["outline"], str(fonts.OUTLINE_ICONS))


def label(text: str, font: str, size: int, bold: bool) -> Label:
    """Returns one run of text, whose letters are joined and ordered as its writing system's are."""
    _, script, direction = _typefaces.get(font, _typefaces[MAIN])
    shaping = {"font_script_name": script, "font_direction": direction, "font_hinting": "light"}
    return Label(text=text, font_name=font, font_size=size, bold=bold, strip=False, **shaping)


@cache
def system_fonts() -> list[Path]:
    """Returns the system's font files, with the plain sans-serif ones first."""

    def unusual(file: Path) -> tuple[bool, bool, str]:
        styled = re.search("bold|italic|oblique|light|thin|black|mono", file.stem.lower())
        return bool(styled), "sans" not in file.stem.lower(), file.stem

    files = (file for folder in LabelBase.get_system_fonts_dir() for file in Path(folder).iterdir())
    return sorted((f for f in files if f.suffix.lower() in (".ttf", ".otf", ".ttc")), key=unusual)


def _has(file: Path, character: str) -> bool:
    try:
        font = ImageFont.truetype(file, 16, layout_engine=ImageFont.Layout.BASIC)
        missing = bytes(font.getmask("\U0010ffff"))
        return bytes(font.getmask(character)) not in (missing, b"")
    except OSError:  # such as a font of coloured pictures in one size
        return False


def _borrow(character: str) -> str:
    """Returns the name of a font of the system's that has the character."""
    from fontTools import unicodedata

    in_use = [typeface.file for typeface in _typefaces.values()]
    files = in_use + (system_fonts() if len(_misses) < MOST_MISSES else [])
    if not (file := next((file for file in files if _has(file, character)), None)):
        _misses.add(character)
        return CHINESE
    script = unicodedata.script(character)
    if script in ("Zinh", "Zyyy"):  # a vowel mark or a sign, which goes with some script's letters
        script = min(unicodedata.script_extension(character), key=lambda code: code != "Arab")
    typeface = Typeface(
        file, script, unicodedata.script_horizontal_direction(script, "LTR").lower()
    )
    name = next((name for name, old in _typefaces.items() if old == typeface), f"{len(_typefaces)}")
    _typefaces[name] = typeface
    LabelBase.register(name, str(file))
    return name


@cache
def _font_of(character: str) -> str:
    if character.isascii() or not character.isprintable():
        return MAIN
    own = (CHINESE, MAIN) if character >= "\u2e80" else (MAIN, CHINESE)
    for name in own:
        if _has(_typefaces[name].file, character):
            return name
    return _borrow(character)


def runs(text: str) -> Iterator[tuple[str, str]]:
    """Yields the name of a font and the stretch of text that it draws."""
    found = [(font, "".join(run)) for font, run in groupby(text, _font_of)]
    for at in range(1, len(found) - 1):  # the spaces between Arabic words go with those words
        around, between = found[at - 1][0], found[at][1]
        if around == found[at + 1][0] != CHINESE and not between.strip(" \u200c\u200d"):
            found[at] = around, between
    for font, joined in groupby(found, key=lambda run: run[0]):
        yield font, "".join(run for _, run in joined)


def font_for(text: str) -> str:
    """Returns the one font that draws most of a text, for widgets that can have only one."""
    needed = [font for font in dict.fromkeys(map(_font_of, text)) if font != MAIN]
    return next((font for font in needed if font != CHINESE), CHINESE) if needed else MAIN
