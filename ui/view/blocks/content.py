"""The blocks that show something: text, icons, controls, dice, charts and pictures."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal

from companion.core.messages import Message
from ui.commands import Command, Dragged
from ui.view.blocks.actions import Action
from ui.view.blocks.base import Block
from ui.view.theme import Style, Tone
from vision.crops import Pixels

Alignment = Literal["left", "center", "right"]
Edges = tuple[float, float, float, float]
"""The left, top, right and bottom of a part of a picture, in its pixels."""


@dataclass(frozen=True)
class Tinted(Message):
    """A message that is drawn in a colour of its own, also as a parameter of another."""

    tone: Tone = "text"


@dataclass(frozen=True)
class Pictured(Tinted):
    """A message that is drawn as an icon within a line, and is read aloud as its words."""

    icon: str = ""


@dataclass(frozen=True)
class Text(Block):
    """Wraps, and gets smaller if it needs more `lines` or more room than it has."""

    say: Message
    style: Style = "body"
    tone: Tone = "text"
    align: Alignment = "left"
    size: float = 0  # in place of the style's
    lines: int = 0  # at most, or 0 for any number
    may_cut: bool = False  # whether its end may give way to an ellipsis, as a long name's may


@dataclass(frozen=True)
class Icon(Block):
    name: str  # Phosphor's
    size: float = 24
    tone: Tone = "text"
    outline: bool = False


@dataclass(frozen=True)
class Button(Block):
    """Without an action it is disabled. A `quiet` one shows its icon alone, and has its label for a name."""

    label: Message
    action: Action | None
    detail: Message | None = None
    tone: Tone = "text"
    solid: bool = False
    align: Literal["left", "center"] = "center"
    icon: str = ""
    quiet: bool = False
    selected: bool | None = None  # for one that is a choice or a switch
    keys: tuple[str, ...] = ()
    repeats: bool = False  # whether it is meant to be tapped twice running


@dataclass(frozen=True)
class Field(Block):
    """A place to type. What is typed becomes the screen's answer of this `name`, in place of `value`.

    Enter, or the button called `submit`, sends `command` with the text as its attribute `fills`.
    """

    name: str
    label: Message
    value: str = ""
    hint: Message | None = None  # shown while it is empty
    kind: Literal["text", "number", "secret"] = "text"
    lines: int = 1
    command: Command | None = None
    fills: str = "name"
    submit: Message | None = None
    labelled: bool = True  # whether the label is shown, and not just given to a screen reader


@dataclass(frozen=True)
class DrawnDie(Block):
    """One of some Dice, or with no value an empty place for one."""

    value: int | None
    tone: Tone = "text"
    badge: str = ""
    action: Action | None = None
    sides: int = 0  # if they are not those of the others; 100 is a percentile die
    dimmed: bool = False
    turn: float = 0  # degrees
    keys: tuple[str, ...] = ()
    repeats: bool = False  # whether it is meant to be tapped twice running


@dataclass(frozen=True)
class Dice(Block):
    """Dice in as many rows as they need. They are smaller than `size` where they must be to fit."""

    dice: tuple[DrawnDie, ...]
    sides: int
    size: float = 48
    role: str = ""  # what they are: pool, keys, roll or read
    align: Alignment = "center"
    rows: int = 0  # at most, or 0 for any number


@dataclass(frozen=True)
class Shape:
    """A polygon, an open line, or a box from its first point to its second. Colours are `#rrggbb`."""

    kind: Literal["polygon", "line", "box"]
    points: tuple[tuple[float, float], ...]
    fill: str = ""
    stroke: str = ""
    stroke_width: float = 2
    radius: float = 0  # of a box's corners
    dashed: bool = False


@dataclass(frozen=True)
class Drawing(Block):
    """Shapes on a sheet of this size, which is drawn as large as fits."""

    shapes: tuple[Shape, ...]
    size: tuple[float, float]
    label: Message | None = None  # what it shows, for a screen reader


@dataclass(frozen=True)
class Chart(Block):
    """A line for each name, from 0 to `top`. `unit` follows each figure on the axis."""

    names: tuple[Message, ...]
    lines: tuple[tuple[float, ...], ...]
    top: float
    unit: str = ""
    tones: tuple[Tone, ...] = ()  # by default the players'
    cursor: int | None = None  # the number of a point to mark
    drag: Dragged | None = None  # sent as a finger moves across the lines


@dataclass(frozen=True)
class Mark:
    """One die in a picture."""

    box: Edges
    label: str
    tone: Tone
    in_play: bool = True  # whether it is one of the pool, or of the roll being checked
    action: Action | None = None
    label_box: Edges = (0, 0, 0, 0)


@dataclass(frozen=True)
class Picture(Block):
    """Pixels with marks on them. It shows at least the `crop`, and more if that fills its room."""

    pixels: Pixels = field(compare=False, repr=False)
    label: Message  # what it shows, for a screen reader
    crop: Edges | None = None
    marks: tuple[Mark, ...] = ()
    newest: Callable[[], Pixels | None] | None = field(default=None, compare=False, repr=False)
    """For a live camera, returns a newer frame to show in place of the pixels."""
    action: Action | None = None  # for a tap on the bare table
    drag: Dragged | None = None  # sent as a finger moves across it

    @property
    def size(self) -> tuple[int, int]:
        return self.pixels.shape[1], self.pixels.shape[0]
