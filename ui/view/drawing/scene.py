"""All that a front end paints: plain data in which every size is settled and every text translated."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Literal

from ui.commands import Command, Dragged, Stamp, WithFile
from ui.view.blocks import Link, Motion, Paste, PickFile, Shape
from ui.view.blocks.content import Alignment
from ui.view.sounds import Beep
from vision.crops import Pixels

LINE_HEIGHT = 1.25  # in font sizes


@dataclass(frozen=True)
class Span:
    """A stretch of a line in one colour. An icon's text is its character, and `spoken` its words."""

    text: str
    colour: str
    icon: Literal["", "filled", "outline"] = ""
    spoken: str = ""


@dataclass(frozen=True)
class Lines:
    """Text that is already wrapped. It is centred in its node's height."""

    lines: tuple[tuple[Span, ...], ...]
    size: float
    bold: bool = False
    align: Alignment = "left"
    whole: str = ""  # all of the text, if its end has been cut
    may_cut: bool = field(default=False, repr=False)

    @property
    def text(self) -> str:
        return self.whole or "".join(
            s.spoken if s.icon else s.text for ln in self.lines for s in ln
        )


@dataclass(frozen=True)
class Figure:
    """Shapes on a sheet of this size, which is stretched to fill its node."""

    shapes: tuple[Shape, ...]
    size: tuple[float, float]


@dataclass(frozen=True)
class Photo:
    """A part of a picture, which fills its node. The `crop` is in fractions of the picture."""

    id: str  # differs whenever the pixels or the crop do
    crop: tuple[float, float, float, float]
    live: bool
    pixels: Pixels = field(compare=False, repr=False)
    newest: Callable[[], Pixels | None] | None = field(compare=False, repr=False)


@dataclass(frozen=True)
class Input:
    """A place to type. Each change is sent as an Answer, and Enter sends `submit`."""

    name: str
    value: str
    hint: str = ""
    kind: Literal["text", "number", "secret"] = "text"
    lines: int = 1
    size: float = 16
    submit: Command | None = None


@dataclass(frozen=True)
class CopyText:
    text: str


@dataclass(frozen=True)
class ShareNode:
    """Asks the front end to paint a node into a PNG file, and to offer it."""

    node: "Node"
    name: str


Tap = Command | CopyText | Paste | Link | PickFile | ShareNode


@dataclass(frozen=True)
class Control:
    """How a node answers a finger and the keyboard. With nothing to do, it is a disabled button."""

    tap: Tap | None = None
    selected: bool | None = None
    dimmed: bool = False
    keys: tuple[str, ...] = ()
    drops: tuple[tuple[str, Command], ...] = ()
    drag: Dragged | None = None
    repeats: bool = False  # otherwise the second half of a double tap is ignored


@dataclass(frozen=True)
class Node:
    """A rectangle, placed from its parent's top left corner, that is painted before its children."""

    x: float
    y: float
    width: float
    height: float
    children: "tuple[Node, ...]" = ()
    key: str = ""  # if it has none, it is known by its place among the siblings that have none
    fill: str = ""
    glow: str = ""  # fades out from a point at half the width and a quarter of the height
    edge: str = ""  # a line of 2 points, just inside
    radius: float = 0
    content: Lines | Figure | Photo | Input | None = None
    control: Control | None = None
    role: Literal["", "heading", "image", "dialog", "alert", "backdrop"] = ""
    label: str = ""  # for a screen reader
    inert: bool = False  # whether it lies behind a sheet, out of reach
    extent: float = 0  # the height of its children, if it scrolls
    opacity: float = 1
    turn: float = 0
    enter: Motion | None = None
    leave: Motion | None = None

    def placed(self, x: float = 0, y: float = 0) -> "Iterator[tuple[Node, float, float]]":
        """Yields this node and all within reach inside it, each with its place on the screen."""
        if not self.inert:
            yield self, x + self.x, y + self.y
            for child in self.children:
                yield from child.placed(x + self.x, y + self.y)

    @property
    def name(self) -> str:
        """Returns what a screen reader calls it."""
        own = self.content.text if isinstance(self.content, Lines) else ""
        return self.label or own or " ".join(filter(None, (c.name for c in self.children)))


@dataclass(frozen=True)
class Utterance:
    """Something to sound, and to say aloud or to a screen reader, once. Each has a higher number."""

    number: int = 0
    text: str = ""
    aloud: bool = False
    beeps: tuple[Beep, ...] = ()


@dataclass(frozen=True)
class Scene:
    root: Node
    scale: float  # how many of the device's own points one of the scene's takes
    title: str
    language: str
    stamp: Stamp | None  # to send back with each command that is chosen from it
    utterance: Utterance
    dropped: WithFile | None = None
    awake: bool = False
    your_turn: bool = False
    filming: bool = False  # whether the page is to send frames from its camera
    still: bool = False  # whether motion is switched off
