"""The parts that a view is made of. The app and the phone page each know how to draw all of them."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import Literal

from companion.core.messages import Message
from ui.commands import (
    AddPlayer,
    Command,
    Correct,
    LendDevice,
    PlayNumber,
    PreviewCorrection,
    RenamePlayer,
    RollVirtually,
    SetDiceOwned,
    TakeDeviceBack,
)

Tone = Literal["text", "dim", "edge", "cyan", "pink", "green", "amber", "red"]
"""A colour of the palette."""

Style = Literal["body", "aside", "hint", "strong", "notice", "banner", "giant", "total"]
"""A `hint` keeps room for two lines, so that nothing moves when it changes."""

Size = Literal["small", "normal", "large", "huge", "fitted"]
"""`fitted` dice are as large as lets the board fill its room."""


@dataclass(frozen=True)
class Dialog:
    """Opens a panel over the screen. It closes when something in it is chosen."""

    title: Message
    blocks: "Blocks"
    lasting: bool = False  # whether it stays open on a phone when the game moves on


@dataclass(frozen=True)
class Copy:
    """Puts these lines on the clipboard."""

    lines: tuple[Message, ...]


@dataclass(frozen=True)
class Open:
    """Opens something that each front end has its own way to do."""

    what: Literal["photo", "review", "export", "rematch"]
    game: str = ""  # for a rematch, whose set-up form it opens


@dataclass(frozen=True)
class Link:
    """Opens a web address in the device's browser."""

    url: str


Action = Command | Dialog | Copy | Open | Link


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
    face_actions: tuple[Action, ...] = ()  # what tapping each face does, if that differs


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
    role: str = ""  # what they are, for a screen reader: pool, keys, roll, read or groups


@dataclass(frozen=True)
class Grid:
    """A grid of as many columns of at least `least` points as fit, up to `most`."""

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
    points_name: Message
    level: int
    level_name: Message
    active: bool
    note: Message | None = None  # beside the name, such as that a computer plays the seat
    action: Action | None = None


@dataclass(frozen=True)
class NumberField:
    """Asks for a number, and sends the command with that as its `value`."""

    label: Message
    command: PlayNumber | RollVirtually | SetDiceOwned
    low: int
    high: int
    submit: Message
    blank: bool = False  # whether it starts empty, so that a number has to be given


@dataclass(frozen=True)
class MoveField:
    """Asks for a move as a record spells it, and sends the command with that as its `move`."""

    command: PreviewCorrection
    submit: Message


@dataclass(frozen=True)
class NameField:
    """Asks for a name, and sends the command with that as its `name`."""

    label: Message
    command: Correct | AddPlayer | RenamePlayer | LendDevice | TakeDeviceBack
    submit: Message


@dataclass(frozen=True)
class Chart:
    """A line for each name, from 0 to `top`. `unit` follows each figure on the axis."""

    names: tuple[Message, ...]
    lines: tuple[tuple[float, ...], ...]
    top: float
    unit: str = ""


@dataclass(frozen=True)
class Bar:
    label: Message
    value: float
    figure: Message


@dataclass(frozen=True)
class Bars:
    """A row for each bar, with room for all of its label. `level` is marked across them."""

    bars: tuple[Bar, ...]
    level: float = 0


@dataclass(frozen=True)
class CloseUp:
    """One die of the roll that is being checked, enlarged, with other blocks beside it."""

    slot: int
    blocks: "Blocks"


@dataclass(frozen=True)
class QrCode:
    """A QR code with its margin. Each row has a 1 for every dark square, and else a 0."""

    rows: tuple[str, ...]


Block = (
    Text
    | Button
    | Dice
    | Grid
    | Row
    | Panel
    | Score
    | NumberField
    | MoveField
    | NameField
    | Chart
    | Bars
    | CloseUp
) | QrCode
Blocks = tuple[Block, ...]


def blocks(*parts: Block | Iterable[Block | None] | None) -> Blocks:
    """Returns the parts as one flat sequence, without those that are None."""
    lists = (part if isinstance(part, Iterable) else [part] for part in parts)
    return tuple(block for part in lists for block in part if block is not None)


def aside(say: Message) -> Text:
    return Text(say, "aside", "dim")


def heading(say: Message) -> Text:
    return Text(say, "notice", "pink")


def qr_code(text: str) -> QrCode:
    import segno  # takes a while to import

    rows = segno.make(text, error="m", micro=False).matrix_iter(border=4)
    return QrCode(tuple("".join(map(str, row)) for row in rows))


def keypad(values: Iterable[int], sides: int, action: Callable[[int], Action]) -> Dice:
    """Returns a row of dice to choose a value from."""
    return Dice(tuple(Die(v, "cyan", action=action(v)) for v in values), sides, role="keys")


def restricted(parts: Blocks, allowed: Callable[[Action], bool], disable: bool = False) -> Blocks:
    """Returns the blocks without the buttons and taps whose actions are not allowed.

    With `disable`, such a button stays where it is, and cannot be tapped.
    """

    def kept(action: Action | None) -> Action | None:
        if isinstance(action, Dialog):
            inside = restricted(action.blocks, allowed)
            return action if inside == action.blocks else None
        return action if action and allowed(action) else None

    def keep(block: Block) -> Block | None:
        match block:
            case Button(action=action) if action:
                return block if kept(action) else replace(block, action=None) if disable else None
            case Score(action=action):
                return replace(block, action=kept(action))
            case NumberField(command=command) | NameField(command=command) | MoveField(command):
                return block if allowed(command) else None
            case Dice(dice):
                return replace(block, dice=tuple(replace(d, action=kept(d.action)) for d in dice))
            case Panel(inside, action=action):
                inside = restricted(inside, allowed, disable)
                return replace(block, blocks=inside, action=kept(action)) if inside else None
            case Grid(inside) | Row(inside) | CloseUp(blocks=inside):
                return replace(block, blocks=restricted(inside, allowed, disable))
        return block

    return blocks(map(keep, parts))
