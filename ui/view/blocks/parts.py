"""Small arrangements of blocks that many screens use."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Any

from companion.core.messages import Message, msg, verbatim
from ui.view.blocks.actions import Action
from ui.view.blocks.base import Block, blocks
from ui.view.blocks.containers import Box, Grid
from ui.view.blocks.content import (
    Button,
    Dice,
    Drawing,
    DrawnDie,
    Icon,
    Pictured,
    Shape,
    Text,
    Tinted,
)
from ui.view.theme import PADDING, TARGET, Tone

Parts = Block | Iterable[Block | None] | None
_NUMBERS = ("one", "two", "three", "four", "five", "six")


def column(*parts: Parts, **options: Any) -> Box:
    return Box(blocks(*parts), **options)


def row(*parts: Parts, **options: Any) -> Box:
    return Box(blocks(*parts), "row", **options)


def flow(*parts: Parts, **options: Any) -> Box:
    return Box(blocks(*parts), "flow", **options)


def layers(*parts: Parts, **options: Any) -> Box:
    return Box(blocks(*parts), "layers", **options)


def panel(*parts: Parts, **options: Any) -> Box:
    return Box(blocks(*parts), **{"fill": "panel", "padding": PADDING, **options})


def aside(say: Message) -> Text:
    return Text(say, "aside", "dim")


def heading(say: Message) -> Text:
    return Text(say, "heading")


def tinted(say: Message | str, tone: Tone) -> Tinted:
    """Returns a message, or a name, that is drawn in this colour within a line."""
    return Tinted("{text}", (("text", say),), tone=tone)


def pictured(say: Message | str, icon: str, tone: Tone = "text") -> Pictured:
    """Returns a message that is drawn as an icon within a line, and is read aloud as its words."""
    return Pictured("{text}", (("text", say),), tone=tone, icon=icon)


def pips(face: int, tone: Tone = "text") -> Pictured:
    """Returns a d6 to draw within a line. It has a numeral, since pips so small cannot be read."""
    return pictured(str(face), f"number-square-{_NUMBERS[face - 1]}", tone)


def keypad(values: Iterable[int], sides: int, action: Callable[[int], Action]) -> Dice:
    """Returns dice to choose a value from. Each has its digit for a key, and a 10 has 0."""
    keys = (
        DrawnDie(v, "action", action=action(v), keys=(str(v % 10),) * (0 < v <= 10), repeats=True)
        for v in values
    )
    return Dice(tuple(keys), sides, role="keys")


def choice(
    options: Mapping[Any, Message], chosen: object, action: Callable[[Any], Action], least: int = 96
) -> Grid:
    """Returns a button for each option, with the chosen one lit."""
    buttons = (Button(say, action(one), selected=one == chosen) for one, say in options.items())
    return Grid(tuple(buttons), least, len(options))


def switch(label: Message, on: bool, action: Action | None, detail: Message | None = None) -> Box:
    """Returns a row that switches something on or off. `action` makes the change."""
    words = column(Text(label), aside(detail) if detail else None, gap=2, grow=1, justify="center")
    knob = Icon("toggle-right" if on else "toggle-left", 36, "action" if on else "dim")
    return panel(words, knob, direction="row", padding=(PADDING, 8), action=action, selected=on)


def stepper(
    label: Message, value: int, allowed: Sequence[int] | range, action: Callable[[int], Action]
) -> Box:
    """Returns a number between buttons that lower and raise it by one."""

    def step(name: Message, icon: str, to: int) -> Button:
        return Button(
            name, action(to) if to in allowed else None, icon=icon, quiet=True, repeats=True
        )

    return row(
        Text(label, grow=1),
        step(msg("Lower {what}", what=label), "minus", value - 1),
        Text(verbatim(value), "heading", align="center", width=36, lines=1),
        step(msg("Raise {what}", what=label), "plus", value + 1),
        gap=2,
    )


def chip(say: Message, icon: str, tone: Tone = "dim", action: Action | None = None) -> Box:
    """Returns a small label with an icon, such as a camera's state."""
    words = Text(say, "aside", tone, lines=1, may_cut=True)
    pill = row(Icon(icon, 16, tone), words, gap=6, padding=(10, 5), fill="control", radius=14)
    return row(pill, align="center", action=action, height=TARGET if action else 0)


def meter(value: int, most: int, tone: Tone, height: float = 10) -> Box:
    """Returns a bar that is lit up to the value, in segments if they are few enough to count."""
    lit = min(max(value, 0), most)
    counts = [(at < lit, 1) for at in range(most)]
    if most > 20:
        counts = [(on, len(list(run))) for on, run in groupby(on for on, _ in counts)]
    parts = (Box(fill=tone if on else "edge", radius=3, grow=count) for on, count in counts)
    return row(parts, gap=3, height=height)


@dataclass(frozen=True)
class Bar:
    label: Message
    value: float
    figure: Message
    tone: Tone = "action"


def bars(rows: Sequence[Bar], level: float = 0) -> Box:
    """Returns a bar chart with a row for each bar. A `level` is marked across them."""
    most = max([level, *(bar.value for bar in rows)]) or 1

    def up_to(value: float, part: Box) -> Box:
        return row(replace(part, grow=value / most), Box(grow=1 - value / most), gap=0)

    def drawn(bar: Bar) -> Box:
        length = up_to(bar.value, row(Box(fill=bar.tone, radius=4, grow=1, height=12)))
        mark = row(Box(fill="text", width=2, radius=0), justify="end")
        return row(
            Text(bar.label, "aside", align="right", lines=1, may_cut=True, grow=3),
            layers(length, up_to(level, mark) if level else None, grow=5),
            Text(bar.figure, "aside", "dim", width=64),
        )

    return column(map(drawn, rows), gap=4)


def qr_code(text: str, size: float = 240) -> Drawing:
    import segno  # takes a while to import

    rows = [*segno.make(text, error="m", micro=False).matrix_iter(border=4)]
    shapes = [Shape("box", ((0, 0), (len(rows), len(rows))), "#ffffff", radius=1)]
    for y, squares in enumerate(rows):
        for dark, run in groupby(enumerate(squares), lambda square: square[1]):
            across = [x for x, _ in run]
            if dark:
                shapes.append(Shape("box", ((across[0], y), (across[-1] + 1, y + 1)), "#000000"))
    return Drawing(tuple(shapes), (len(rows), len(rows)), msg("QR code"), height=size)
