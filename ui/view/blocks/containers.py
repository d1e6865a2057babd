"""The blocks that arrange other blocks."""

from dataclasses import dataclass
from typing import Literal

from companion.core.messages import Message
from ui.commands import Command
from ui.view.blocks.actions import Action
from ui.view.blocks.base import Block, Blocks
from ui.view.theme import GAP, RADIUS, Tone


@dataclass(frozen=True)
class Box(Block):
    """Arranges blocks, and may have a background and be tapped.

    A `flow` is a row that wraps, and `layers` lie on top of each other. `justify` places the blocks
    along the direction, and `align` across it. In a flow, `justify` places each line's blocks.
    """

    blocks: Blocks = ()
    direction: Literal["column", "row", "flow", "layers"] = "column"
    gap: float = GAP
    padding: float | tuple[float, float] = 0  # all round, or at the sides and at the ends
    justify: Literal["start", "center", "end", "between"] = "start"
    align: Literal["stretch", "start", "center", "end"] = "stretch"
    scrolls: bool = False
    fill: Tone | None = None
    tint: Tone | None = None  # a little of this is mixed into the fill
    glow: Tone | None = None  # light that falls on it from above
    edge: Tone | None = None
    radius: float = RADIUS
    action: Action | None = None
    label: Message | None = None  # for a screen reader, where its texts do not say enough
    selected: bool | None = None  # for one that is a choice or a switch
    dimmed: bool = False  # whether it is something that cannot be done now; a tap may say why
    keys: tuple[str, ...] = ()  # that tap it, such as "1", "enter", "backspace" or "ctrl+z"
    repeats: bool = False  # whether it is meant to be tapped twice running
    drops: tuple[tuple[str, Command], ...] = ()  # what dragging it onto each block's key sends


@dataclass(frozen=True)
class Grid(Block):
    """As many equal columns of at least `least` points as fit, up to `most`."""

    blocks: Blocks
    least: float = 150
    most: int = 9
    gap: float = GAP
