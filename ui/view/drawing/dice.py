"""The shape of each kind of die, and the size at which some dice fill a space."""

import math
from functools import cache

from ui.view.blocks import Shape
from ui.view.drawing.scene import Figure
from ui.view.theme import COLOURS, Tone, mixed

Points = tuple[tuple[float, float], ...]
SPACING = 0.12  # between dice, in widths of a die
_PIPS = ("", "4", "26", "246", "0268", "02468", "023568")  # places on a grid of three by three


def _regular(corners: int, radius: float, start: float = 0) -> Points:
    angles = (math.radians(start + 360 * at / corners) for at in range(corners))
    return tuple(
        (round(50 + radius * math.sin(a), 1), round(50 - radius * math.cos(a), 1)) for a in angles
    )


_KITE: tuple[Points, Points] = (
    ((50, 0), (98, 42), (94, 66), (50, 100), (6, 66), (2, 42)),
    ((50, 0), (84, 62), (50, 82), (16, 62)),
)
_SOLIDS: dict[int, tuple[Points, Points]] = {  # by the sides: the outline, and the top face
    4: (((50, 2), (100, 94), (0, 94)), ((50, 2), (94, 84), (6, 84))),
    8: (((50, 0), (96, 50), (50, 100), (4, 50)), ((50, 0), (88, 59), (74, 74), (26, 74), (12, 59))),
    10: _KITE,
    12: (_regular(10, 50), _regular(5, 39)),
    20: (_regular(6, 50), ((50, 10), (88, 74), (12, 74))),
    100: _KITE,
}
NUMERALS = {4: (0.36, 0.6), 12: (0.38, 0.51), 20: (0.3, 0.55)}
"""The size of a die's numeral and the height of its middle, in widths of the die."""
USUAL_NUMERAL = (0.35, 0.52)


def body_colour(tone: Tone, dimmed: bool) -> str:
    return mixed(tone, "panel", 0.55) if dimmed else COLOURS[tone]


@cache
def die_figure(sides: int, value: int | None, tone: Tone, dimmed: bool) -> Figure:
    """Returns a die without its numeral, or with no value the dashed outline of one."""
    face, side = body_colour(tone, dimmed), mixed(tone, "panel", 0.32 if dimmed else 0.62)
    empty = COLOURS["edge" if tone == "text" else tone]
    shapes: list[Shape]
    if sides == 6 and value is None:
        shapes = [Shape("box", ((3, 3), (97, 97)), COLOURS["ground"], empty, 3, 20, True)]
    elif sides == 6 and value:
        shapes = [
            Shape("box", ((2, 6), (98, 100)), side, radius=20),
            Shape("box", ((2, 0), (98, 94)), face, radius=20),
        ]
        for place in map(int, _PIPS[value]):
            x, y = 25 + 25 * (place % 3), 22.5 + 24.5 * (place // 3)
            shapes.append(
                Shape("box", ((x - 9, y - 9), (x + 9, y + 9)), COLOURS["ground"], radius=9)
            )
    elif value is None:
        shapes = [Shape("polygon", _SOLIDS[sides][0], COLOURS["ground"], empty, 3, dashed=True)]
    else:
        shapes = [
            Shape("polygon", *part) for part in zip(_SOLIDS[sides], (side, face), strict=True)
        ]
    return Figure(tuple(shapes), (100, 100))


def best_fit(count: int, width: float, height: float, size: float, rows: int) -> tuple[float, int]:
    """Returns the largest size, up to `size`, at which dice fit a space, and how many go in a row."""

    def size_in(lines: int) -> float:
        across = math.ceil(count / lines)
        wide, tall = (n * (1 + SPACING) - SPACING for n in (across, lines))
        return min(size, width / wide, height / tall)

    lines = max(range(1, min(rows or count, count) + 1), key=size_in)
    return max(1.0, size_in(lines)), math.ceil(count / lines)
