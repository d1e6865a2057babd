"""Paints one node of a scene, without its children. The y axis points down, and sizes are in pixels."""

from collections.abc import Iterator
from typing import Any

from kivy.graphics import (
    BorderImage,
    Color,
    InstructionGroup,
    PopMatrix,
    PushMatrix,
    Rectangle,
    RoundedRectangle,
    Translate,
)
from kivy.utils import get_color_from_hex

from ui.app import textures, typefaces
from ui.view.drawing.scene import LINE_HEIGHT, Figure, Input, Lines, Node, Photo, Span
from ui.view.drawing.stacking import offset
from ui.view.drawing.typesetting import ICON_SIZE, fitted
from ui.view.theme import COLOURS, PADDING

BASELINE = 0.96  # below the top of a line, in font sizes


def rounded(group: Any, colour: str, size: tuple[int, int], radius: float, line: int = 0) -> None:
    group.add(Color(*get_color_from_hex(colour)))
    corner = max(line, min(round(radius), min(size) // 2 - 1))
    if corner < 1:
        group.add(Rectangle(size=size))
    else:
        texture = textures.corners(corner, line)
        group.add(BorderImage(texture=texture, size=size, border=[corner + 1] * 4))


def runs_of(line: tuple[Span, ...], text: Lines, k: float) -> Iterator[tuple[Span, Any, float]]:
    """Yields a label for each run of a line that has one font, with its top below the line's."""
    size = text.size * k
    for at, span in enumerate(line):
        if span.icon:
            label = textures.lettering(
                span.text, typefaces.ICONS[span.icon], int(size * ICON_SIZE), False
            )
            yield span, label, (size * LINE_HEIGHT - label.height) / 2
            continue
        for font, run in typefaces.runs(span.text.rstrip() if at == len(line) - 1 else span.text):
            label = textures.lettering(run, font, int(size + 0.01), text.bold)
            yield span, label, size * BASELINE - label.get_ascent()


def _line(
    group: Any, line: tuple[Span, ...], text: Lines, k: float, width: int, top: float
) -> None:
    """Paints a line. Kivy rounds each letter's width, so one that is a little too wide is narrowed."""
    runs = list(runs_of(line, text, k))
    drawn = sum(label.width for _, label, _ in runs)
    x, narrowed = offset(text.align, width - drawn), min(1, (width + 2) / max(1, drawn))
    for span, label, y in runs:
        if label.texture and label.width > 1:
            group.add(Color(*get_color_from_hex(span.colour)))
            place, size = (
                (round(x), round(top + y) + label.height),
                (label.width * narrowed, -label.height),
            )
            group.add(Rectangle(texture=label.texture, pos=place, size=size))
        x += label.width * narrowed


def _lines(group: Any, text: Lines, k: float, size: tuple[int, int]) -> None:
    pitch = text.size * k * LINE_HEIGHT
    top = (size[1] - pitch * len(text.lines)) / 2
    for at, line in enumerate(text.lines):
        _line(group, line, text, k, size[0], top + at * pitch)


def _resting_input(group: Any, node: Node, field: Input, k: float) -> None:
    """Paints what a field holds while nobody is typing in it."""
    shown = "•" * len(field.value) if field.kind == "secret" else field.value[:2000]
    span = Span(shown or field.hint, COLOURS["text" if shown else "dim"])
    room = node.width - 2 * PADDING
    lines, size, _ = fitted((span,), field.size, False, room, node.height - 8, field.lines)
    tall = node.height if field.lines == 1 else len(lines) * size * LINE_HEIGHT + 2 * PADDING
    group.add(PushMatrix())
    group.add(Translate(round(PADDING * k), 0))
    _lines(group, Lines(lines, size), k, (round(room * k), round(tall * k)))
    group.add(PopMatrix())


def paint(node: Node, k: float) -> tuple[Any, Any]:
    """Returns the instructions that paint a node at `k` pixels a point, and its photo's rectangle."""
    group, picture = InstructionGroup(), None
    size = max(1, round(node.width * k)), max(1, round(node.height * k))
    corners = {"size": size, "radius": [max(1, node.radius * k)]}  # with 0, textures turn over
    if node.fill:
        rounded(group, node.fill, size, node.radius * k)
    if node.glow:
        group.add(Color(*get_color_from_hex(node.glow)))
        group.add(RoundedRectangle(texture=textures.glow(), **corners))
    match node.content:
        case Lines() as text:
            _lines(group, text, k, size)
        case Figure() as figure:
            group.add(Color(1, 1, 1))
            texture = textures.figure(figure, *size)
            group.add(Rectangle(texture=texture, pos=(-1, -1), size=texture.size))
        case Photo(crop=crop, pixels=pixels):
            group.add(Color(1, 1, 1))
            group.add(picture := RoundedRectangle(texture=textures.photo(pixels, crop), **corners))
        case Input() as field:
            _resting_input(group, node, field, k)
    if node.edge:
        rounded(group, node.edge, size, node.radius * k, max(1, round(2 * k)))
    return group, picture
