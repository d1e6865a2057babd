"""Lays out the blocks that are pictures: icons, dice, drawings, charts and photos."""

import math
from dataclasses import dataclass
from typing import Any, Protocol

from companion.core.messages import Message, msg, verbatim
from ui import fonts
from ui.view.blocks import (
    Action,
    Block,
    Box,
    Chart,
    Dice,
    Drawing,
    DrawnDie,
    Icon,
    Picture,
    Shape,
    Text,
    column,
    flow,
    row,
    tinted,
)
from ui.view.blocks.content import Edges
from ui.view.drawing import dice as shapes
from ui.view.drawing.scene import Control, Figure, Lines, Node, Photo, Span, Tap
from ui.view.drawing.stacking import offset
from ui.view.drawing.typesetting import ICON_SIZE
from ui.view.theme import COLOURS, RADIUS, TARGET, Tone, player_tone

Attributes = dict[str, Any]
PLOT_HEIGHT, PLOT_MARGIN = 150, 8


class Translator(Protocol):
    def words(self, say: Message | None) -> str: ...
    def tap(self, action: Action | None) -> Tap | None: ...


@dataclass(frozen=True)
class Plot(Block):
    """The part of a Chart that has its lines."""

    chart: Chart


def natural_size(block: Block, width: float) -> tuple[float, float]:
    match block:
        case Icon(size=size):
            return size, size
        case Dice(some, size=size, rows=rows) if some:
            size, across = shapes.best_fit(len(some), width, block.height or math.inf, size, rows)
            pitch, spacing = size * (1 + shapes.SPACING), size * shapes.SPACING
            return across * pitch - spacing, math.ceil(len(some) / across) * pitch - spacing
        case Drawing(size=(wide, tall)):
            scale = min(width / wide, block.height / tall if block.height else 1)
            return wide * scale, tall * scale
        case Picture():
            left, top, right, bottom = block.crop or (0, 0, *block.size)
            return width, width * (bottom - top) / (right - left)
        case Plot():
            return width, PLOT_HEIGHT
    return 0, 0


def _label(text: str, box: Edges, size: float, colour: str, **look: Any) -> Node:
    """Returns a short bold text in the middle of a box."""
    lines = Lines(((Span(text, colour),),), round(size, 1), True, "center")
    return Node(*_rectangle(box), content=lines, **look)


def _rectangle(box: Edges) -> Edges:
    return round(box[0], 1), round(box[1], 1), round(box[2] - box[0], 1), round(box[3] - box[1], 1)


def icon(block: Icon, width: float, height: float) -> Attributes:
    glyph = Span(
        fonts.icon_character(block.name),
        COLOURS[block.tone],
        "outline" if block.outline else "filled",
    )
    size = min(block.size, width, height) / ICON_SIZE
    return {"content": Lines(((glyph,),), round(size, 1), align="center")}


def _die(die: DrawnDie, sides: int, x: float, y: float, size: float, use: Translator) -> Node:
    """Returns a die. One that can be tapped answers in the space around it too."""
    margin, parts = size * shapes.SPACING / 2 if die.action else 0, []
    text = "" if die.value is None else f"{die.value:02}" if sides == 100 else str(die.value)
    if text and sides != 6:
        scale, middle = shapes.NUMERALS.get(sides, shapes.USUAL_NUMERAL)
        scale = max(scale, min(0.42, 17 / size))  # on a small die it may overlap the edges
        box = 0.0, (middle - scale) * size, size, (middle + scale) * size
        parts.append(_label(text, box, scale * size, COLOURS["ground"]))
    if die.badge:
        box = (
            size * 0.76,
            -size * 0.14,
            size * 1.12,
            size * 0.22,
        )  # over the corner, clear of the pips
        look = {"fill": COLOURS[die.tone], "edge": COLOURS["ground"], "radius": size * 0.18}
        parts.append(_label(die.badge, box, size * 0.24, COLOURS["ground"], **look))
    figure = shapes.die_figure(sides, die.value, die.tone, die.dimmed)
    body = Node(
        *_rectangle((margin, margin, margin + size, margin + size)), tuple(parts), content=figure
    )
    return Node(
        *_rectangle((x - margin, y - margin, x + size + margin, y + size + margin)),
        (body,),
        die.key,
        radius=RADIUS if die.action else 0,
        control=Control(use.tap(die.action), keys=die.keys, repeats=die.repeats)
        if die.action
        else None,
        role="image",
        label=f"{text or use.words(msg('Empty'))} {die.badge}".strip(),
        opacity=die.opacity,
        turn=die.turn,
        enter=die.enter,
        leave=die.leave,
    )


def dice(block: Dice, width: float, height: float, use: Translator) -> Attributes:
    if not block.dice:
        return {}
    count = len(block.dice)
    size, across = shapes.best_fit(count, width, height, block.size, block.rows)
    pitch, spacing = size * (1 + shapes.SPACING), size * shapes.SPACING
    top, children = (height - math.ceil(count / across) * pitch + spacing) / 2, []
    for at, die in enumerate(block.dice):
        line, place = divmod(at, across)
        left = offset(block.align, width - min(across, count - line * across) * pitch + spacing)
        sides = die.sides or block.sides
        children.append(_die(die, sides, left + place * pitch, top + line * pitch, size, use))
    return {"children": tuple(children)}


def _centred(shape: tuple[float, float], width: float, height: float) -> Edges:
    """Returns the largest box of that shape in the middle of a space."""
    scale = min(width / shape[0], height / shape[1])
    left, top = (width - shape[0] * scale) / 2, (height - shape[1] * scale) / 2
    return left, top, width - left, height - top


def drawing(block: Drawing, width: float, height: float, use: Translator) -> Attributes:
    box, label = _rectangle(_centred(block.size, width, height)), use.words(block.label)
    figure = Figure(block.shapes, block.size)
    return {"children": (Node(*box, content=figure, role="image" if label else "", label=label),)}


def _tone(chart: Chart, at: int) -> Tone:
    return chart.tones[at] if chart.tones else player_tone(at)


def chart_box(chart: Chart) -> Box:
    """Returns a chart's lines with its axis and legend. Each line has a number, besides a colour."""
    figures = (f"{value:g}{chart.unit}" for value in (chart.top, chart.top / 2, 0))
    axis = column((Text(verbatim(f), "small", "dim", "right") for f in figures), justify="between")
    legend = (
        Text(tinted(msg("{n} {name}", n=at + 1, name=name), _tone(chart, at)), "aside")
        for at, name in enumerate(chart.names)
    )
    lines = row(axis, Plot(chart, grow=1), Box(width=10), gap=4, grow=1)
    named = flow(legend, gap=14, justify="center") if len(chart.names) > 1 else None
    return column(lines, named, gap=4, grow=chart.grow, height=chart.height, key=chart.key)


def plot(block: Plot, width: float, height: float, use: Translator) -> Attributes:
    chart, tall = block.chart, height - 2 * PLOT_MARGIN

    def point(at: float, count: int, value: float) -> tuple[float, float]:
        y = PLOT_MARGIN + tall * (1 - min(1, value / chart.top))
        return round(width * at / max(1, count - 1), 1), round(y, 1)

    levels = (0, chart.top / 2, chart.top)
    drawn = [
        Shape("line", (point(0, 2, y), point(1, 2, y)), "", COLOURS["edge"], 1) for y in levels
    ]
    if chart.cursor is not None:
        x, _ = point(chart.cursor, len(chart.lines[0]), 0)
        drawn.append(Shape("line", ((x, 0), (x, height)), "", COLOURS["text"]))
    numbers, floor = [], -math.inf
    ranked = sorted(enumerate(chart.lines), key=lambda one: -one[1][-1])
    for rank, (at, line) in enumerate(ranked):
        points, colour = (
            tuple(point(n, len(line), y) for n, y in enumerate(line)),
            COLOURS[_tone(chart, at)],
        )
        drawn.append(Shape("line", points, "", colour, 2.5))
        floor = min(max(points[-1][1], floor + 13), height - 13 * (len(ranked) - rank) + 6)
        numbers.append(
            _label(str(at + 1), (width + 2, floor - 7, width + 14, floor + 7), 12, colour)
        )
    return {
        "content": Figure(tuple(drawn), (round(width, 1), round(height, 1))),
        "children": tuple(numbers) if len(ranked) > 1 else (),
        "control": Control(drag=chart.drag) if chart.drag else None,
        "role": "image",
        "label": use.words(msg("Chart: {names}", names=chart.names)),
    }


def grown(box: Edges, aspect: float, size: tuple[int, int]) -> Edges:
    """Returns the box grown to that shape and moved inside the picture, as far as it can be."""
    wide, tall = box[2] - box[0], box[3] - box[1]
    wide, tall = min(size[0], max(wide, tall * aspect)), min(size[1], max(tall, wide / aspect))
    left = min(max(0.0, (box[0] + box[2] - wide) / 2), size[0] - wide)
    top = min(max(0.0, (box[1] + box[3] - tall) / 2), size[1] - tall)
    return left, top, left + wide, top + tall


def picture(block: Picture, width: float, height: float, use: Translator) -> Attributes:
    wide, tall = block.size
    crop = grown(block.crop or (0, 0, wide, tall), max(1, width) / max(1, height), block.size)
    shown = _centred((crop[2] - crop[0], crop[3] - crop[1]), width, height)
    scale = (shown[2] - shown[0]) / (crop[2] - crop[0])

    def on_screen(box: Edges, least: float = 0) -> Edges:
        left, top, right, bottom = ((edge - crop[at % 2]) * scale for at, edge in enumerate(box))
        across, down = max(0, least - right + left) / 2, max(0, least - bottom + top) / 2
        x, y = shown[:2]
        return x + left - across, y + top - down, x + right + across, y + bottom + down

    part = tuple(round(edge / block.size[at % 2], 4) for at, edge in enumerate(crop))
    id = f"{block.pixels.ctypes.data:x}{hash((part, block.pixels[::23, ::23].tobytes())) % 2**32:x}"
    photo = Photo(
        id, (part[0], part[1], part[2], part[3]), bool(block.newest), block.pixels, block.newest
    )
    control = (
        Control(use.tap(block.action), drag=block.drag) if block.action or block.drag else None
    )
    label = use.words(block.label)
    parts = [
        Node(
            *_rectangle(shown),
            radius=RADIUS,
            content=photo,
            control=control,
            role="image",
            label=label,
        )
    ]
    for mark in block.marks:
        box, colour = on_screen(mark.box), COLOURS[mark.tone]
        if (
            box[0] < shown[0] - 2
            or box[1] < shown[1] - 2
            or box[2] > shown[2] + 2
            or box[3] > shown[3] + 2
        ):
            continue
        parts.append(Node(*_rectangle(box), edge=colour, radius=4))
        if mark.label:
            box = on_screen(mark.label_box, 15)
            look = {"fill": colour, "radius": 4}
            parts.append(
                _label(mark.label, box, (box[3] - box[1]) * 0.8, COLOURS["ground"], **look)
            )
        if mark.action:
            target = _rectangle(on_screen(mark.box, TARGET))
            name = mark.label or use.words(msg("A die"))
            parts.append(Node(*target, radius=4, control=Control(use.tap(mark.action)), label=name))
    return {"children": tuple(parts)}
