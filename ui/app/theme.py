"""Colours, fonts and the chamfered outline that everything in the app shares."""

import re
from pathlib import Path

from kivy.core.text import LabelBase
from kivy.metrics import dp
from kivy.utils import escape_markup, get_color_from_hex

from ui.view.palette import PALETTE

Colour = list[float]
TONES: dict[str, Colour] = {name: get_color_from_hex(code) for name, code in PALETTE.items()}
NIGHT, PANEL, EDGE, TEXT, DIM, CYAN, PINK, GREEN, AMBER, RED = TONES.values()
CLEAR: Colour = [0, 0, 0, 0]

FONT, WIDE_FONT = "Play", "Noto"
_FONTS = Path(__file__).with_name("fonts")
_WIDE = "[\u01a0-\u01b0\u1ea0-\u1ef9\u2e80-\uffef]"
_BEYOND_FONT = re.compile(f"{_WIDE}(?:[ 0-9+%/-]*{_WIDE})*")

LabelBase.register(FONT, str(_FONTS / "Play-Regular.ttf"), fn_bold=str(_FONTS / "Play-Bold.ttf"))
LabelBase.register(WIDE_FONT, str(_FONTS / "NotoSansCJKtc-Subset.otf"))


def font_for(text: str) -> str:
    return WIDE_FONT if _BEYOND_FONT.search(text) else FONT


def marked_up(text: str) -> str:
    """Returns Kivy markup that shows exactly that text. Kivy has no font fallback of its own."""

    def wide(run: re.Match[str]) -> str:
        unbroken = run[0].replace(" ", "\xa0")  # or Kivy would break Chinese only at its few spaces
        return f"[font={WIDE_FONT}]{unbroken}[/font]"

    return _BEYOND_FONT.sub(wide, escape_markup(text))


def faded(colour: Colour, alpha: float) -> Colour:
    return [*colour[:3], alpha]


def outline(x: float, y: float, width: float, height: float) -> list[float]:
    """Returns a rectangle with its top left and bottom right corners cut."""
    cut, right, top = min(dp(9), height / 3), x + width - 1, y + height - 1
    x, y = x + 1, y + 1
    return [x, y, right - cut, y, right, y + cut, right, top, x + cut, top, x, top - cut]


def fan(points: list[float]) -> list[float]:
    """Returns a convex outline as the vertices of a Mesh."""
    return [n for at in range(0, len(points), 2) for n in (*points[at : at + 2], 0, 0)]
