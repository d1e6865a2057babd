"""Builds buttons and fields from simpler blocks."""

from dataclasses import dataclass, fields, replace
from typing import Any

from companion.core.messages import Message
from ui.commands import Submit
from ui.view.blocks import Block, Box, Button, Field, Icon, Text, aside, column, row
from ui.view.drawing.scene import LINE_HEIGHT
from ui.view.theme import PADDING, TARGET, TEXT_STYLES, Tone


@dataclass(frozen=True)
class InputBox(Block):
    """The part of a Field that is typed in."""

    field: Field
    wrong: bool


def _as_placed(block: Block) -> dict[str, Any]:
    return {field.name: getattr(block, field.name) for field in fields(Block)}


def button_box(button: Button) -> Box:
    on, left = button.action is not None, button.align == "left"
    solid, lit = button.solid and on, bool(button.selected)
    accent: Tone = "action" if button.tone == "text" else button.tone
    ink: Tone = "ground" if solid else accent if lit else button.tone if on else "dim"
    box = Box(
        direction="row",
        justify="start" if left else "center",
        fill=accent if solid else "control" if on and not button.quiet else None,
        tint=accent if lit else None,
        edge=accent if lit else None if on or button.quiet else "control",
        action=button.action,
        selected=button.selected,
        dimmed=not on,
        keys=button.keys,
        repeats=button.repeats,
        **_as_placed(button),
    )
    if button.quiet:
        icon = Icon(button.icon, 24, "edge" if not on else "dim" if ink == "text" else ink, True)
        side = button.width or TARGET
        return replace(box, blocks=(icon,), label=button.label, width=side, height=side)
    faint: Tone = ink if solid else "text" if lit else "dim"
    detail = Text(button.detail, "aside", faint, button.align) if button.detail else None
    words = column(Text(button.label, "strong", ink, button.align), detail, gap=0, justify="center")
    icon_tone: Tone = "action" if left and ink == "text" else ink
    inside = (Icon(button.icon, 22, icon_tone), words) if button.icon else (words,)
    return replace(box, blocks=inside, padding=(PADDING, 4))


def field_box(field: Field, problem: Message | None) -> Box:
    height = TARGET + (field.lines - 1) * TEXT_STYLES["body"][0] * LINE_HEIGHT
    typed = InputBox(field, bool(problem), grow=1, height=height, key=f"field {field.name}")
    submit = (
        Button(field.submit, Submit(field.name), solid=True, height=TARGET)
        if field.submit
        else None
    )
    return column(
        aside(field.label) if field.labelled else None,
        row(typed, submit),
        Text(problem, "aside", "danger") if problem else None,
        gap=4,
        justify="center",
        **_as_placed(field),
    )
