"""Colours and the chamfered outline that everything in the app shares."""

from kivy.metrics import dp
from kivy.utils import get_color_from_hex

from ui.view.palette import PALETTE

Colour = list[float]
TONES: dict[str, Colour] = {name: get_color_from_hex(code) for name, code in PALETTE.items()}
NIGHT, PANEL, EDGE, TEXT, DIM, CYAN, PINK, GREEN, AMBER, RED = TONES.values()
CLEAR: Colour = [0, 0, 0, 0]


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
