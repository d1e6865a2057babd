"""The one set of colours and sizes. Sizes are in points, which a large screen magnifies."""

from functools import cache
from typing import Literal, NamedTuple

Tone = Literal[
    "ground", "panel", "control", "edge", "text", "dim", "action", "gain", "warning", "danger",
    "pink", "violet", "mint", "sky", "orange",
]  # fmt: skip

COLOURS: dict[Tone, str] = {
    "ground": "#0b0e17",
    "panel": "#151a28",
    "control": "#1f2639",
    "edge": "#323b57",
    "text": "#f1f4fb",
    "dim": "#98a3bd",
    "action": "#35d6f0",
    "gain": "#4ade9b",
    "warning": "#ffc24b",
    "danger": "#ff5d6c",
    "pink": "#ff7ab8",
    "violet": "#a78bfa",
    "mint": "#6ee7a8",
    "sky": "#7ab8ff",
    "orange": "#ff9a62",
}
PLAYER_TONES: tuple[Tone, ...] = ("pink", "warning", "violet", "mint", "sky", "orange")

Style = Literal["small", "aside", "body", "strong", "heading", "title", "giant"]
TEXT_STYLES: dict[Style, tuple[int, bool]] = {  # the size, and whether it is bold
    "small": (12, False),
    "aside": (14, False),
    "body": (16, False),
    "strong": (16, True),
    "heading": (19, True),
    "title": (26, True),
    "giant": (48, True),
}

TARGET = 44  # the least width and height of anything that can be tapped
GAP, PADDING, RADIUS = 8, 12, 12


class Room(NamedTuple):
    """The space that a view has to fill."""

    width: float = 1280
    height: float = 800

    @property
    def wide(self) -> bool:
        """Says whether it lies on its side, so that parts go beside each other."""
        return self.width > 1.1 * self.height


def player_tone(number: int) -> Tone:
    """Returns the colour of the player with this number, counted from 0."""
    return PLAYER_TONES[number % len(PLAYER_TONES)]


@cache
def mixed(tone: Tone, under: Tone, share: float) -> str:
    """Returns the colour that has this share of one tone, and the rest of another."""
    top, bottom = (bytes.fromhex(COLOURS[one][1:]) for one in (tone, under))
    parts = (round(a * share + b * (1 - share)) for a, b in zip(top, bottom, strict=True))
    return "#" + bytes(parts).hex()
