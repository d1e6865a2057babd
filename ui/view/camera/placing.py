"""A drawing of where the camera goes: above the table, looking down on the dice."""

from companion.core.messages import msg
from ui.view.blocks import Drawing, Shape
from ui.view.theme import COLOURS, Tone, mixed


def _box(left: float, top: float, wide: float, tall: float, tone: Tone, radius: float = 0) -> Shape:
    return Shape("box", ((left, top), (left + wide, top + tall)), COLOURS[tone], radius=radius)


def _die(left: float, top: float, pips: tuple[tuple[int, int], ...]) -> list[Shape]:
    spots = (_box(left + 3 + 6 * x, top + 3 + 6 * y, 4, 4, "ground", 2) for x, y in pips)
    return [_box(left, top, 22, 22, "text", 5), *spots]


_LIT = ((116, 166), (224, 166), (250, 214), (90, 214))
PLACING = Drawing(
    (
        Shape("polygon", ((52, 150), (288, 150), (332, 226), (8, 226)), COLOURS["control"]),
        _box(8, 226, 324, 8, "edge", 3),
        Shape("polygon", ((170, 46), (250, 214), (90, 214)), mixed("action", "panel", 0.12)),
        Shape(
            "polygon", _LIT, mixed("action", "control", 0.3), COLOURS["action"], 1.5, dashed=True
        ),
        Shape("line", ((284, 182), (284, 58), (252, 26), (196, 26)), "", COLOURS["dim"], 5),
        _box(266, 178, 36, 9, "dim", 4),
        _box(162, 34, 16, 13, "action", 4),
        _box(138, 14, 64, 24, "text", 8),
        *_die(124, 180, ((0, 0), (1, 1), (2, 2))),
        *_die(160, 171, ((0, 0), (2, 0), (1, 1), (0, 2), (2, 2))),
        *_die(196, 184, ((2, 0), (0, 2))),
    ),
    (340, 240),
    msg("A camera on a stand looks straight down on three dice."),
    grow=1,
)
