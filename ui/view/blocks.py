"""The parts that a view is made of. The app and the phone page each know how to draw all of them."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Literal

from companion.messages import Message
from ui.commands import Command, PlayNumber, RollVirtually, SetDiceOwned

Tone = Literal["text", "dim", "edge", "cyan", "pink", "green", "amber", "red"]
"""A colour of the palette."""

Style = Literal["body", "aside", "strong", "notice", "banner", "giant", "total"]
Size = Literal["tiny", "small", "normal", "large", "huge"]


@dataclass(frozen=True)
class Dialog:
    """Opens a panel over the screen. It closes when something in it is chosen."""

    title: Message
    blocks: "Blocks"


@dataclass(frozen=True)
class Copy:
    """Puts these lines on the clipboard."""

    lines: tuple[Message, ...]


@dataclass(frozen=True)
class Open:
    """Opens something that each front end has its own way to do. One that it lacks is not shown."""

    what: Literal["photo", "review", "export"]


Action = Command | Dialog | Copy | Open


@dataclass(frozen=True)
class Text:
    say: Message
    style: Style = "body"
    tone: Tone = "text"
    align: Literal["left", "center", "right"] = "left"


@dataclass(frozen=True)
class Button:
    """A button. Without an action it is disabled."""

    label: Message
    action: Action | None
    detail: Message | None = None
    tone: Tone = "cyan"
    solid: bool = False
    align: Literal["left", "center"] = "center"
    faces: tuple[int, ...] = ()  # d6 faces that are drawn on it


@dataclass(frozen=True)
class Die:
    """A die, or with the value 0 an empty place for one."""

    value: int
    tone: Tone = "text"
    badge: str = ""
    action: Action | None = None


@dataclass(frozen=True)
class Dice:
    dice: tuple[Die, ...]
    sides: int
    size: Size = "normal"
    role: str = ""  # what they are, for a screen reader: pool, keys, roll or groups


@dataclass(frozen=True)
class Grid:
    """As many columns of at least `least` points as fit, up to `most`."""

    blocks: "Blocks"
    least: int = 150
    most: int = 9


@dataclass(frozen=True)
class Row:
    blocks: "Blocks"


@dataclass(frozen=True)
class Panel:
    """A framed column. With an action, all of it can be tapped."""

    blocks: "Blocks"
    tone: Tone = "edge"
    action: Action | None = None
    lit: bool = False


@dataclass(frozen=True)
class Score:
    """One player's row of the scoreboard."""

    seat: int  # from 1
    name: str
    points: int
    goal: int
    level: int
    level_name: Message
    active: bool


@dataclass(frozen=True)
class NumberField:
    """Asks for a number, and sends the command with that as its `value`."""

    label: Message
    command: PlayNumber | RollVirtually | SetDiceOwned
    low: int
    high: int
    submit: Message


@dataclass(frozen=True)
class CloseUp:
    """One die of the roll that is being checked, enlarged, with other blocks beside it."""

    slot: int
    blocks: "Blocks"


Block = Text | Button | Dice | Grid | Row | Panel | Score | NumberField | CloseUp
Blocks = tuple[Block, ...]


def blocks(*parts: Block | Iterable[Block | None] | None) -> Blocks:
    """Returns the parts as one flat sequence, without those that are None."""
    lists = (part if isinstance(part, Iterable) else [part] for part in parts)
    return tuple(block for part in lists for block in part if block is not None)


def aside(say: Message) -> Text:
    return Text(say, "aside", "dim")


def keypad(values: Iterable[int], sides: int, action: Callable[[int], Action]) -> Dice:
    """Returns a row of dice to choose a value from."""
    return Dice(tuple(Die(v, "cyan", action=action(v)) for v in values), sides, role="keys")
