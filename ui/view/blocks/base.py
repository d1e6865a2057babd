"""What all blocks have: a size, a key and a way to move."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Motion:
    """A brief animation between a block's own place and the pose that is given here.

    With an `origin`, the pose is measured from the block that has that key.
    """

    x: float = 0
    y: float = 0
    scale: float = 1
    turn: float = 0  # degrees, clockwise
    opacity: float = 1
    seconds: float = 0.3
    delay: float = 0
    ease: Literal["in", "out", "back", "elastic"] = "out"
    origin: str = ""


LAND = Motion(y=-36, scale=1.3, turn=-40, opacity=0, seconds=0.35, ease="back")
LIFT = Motion(y=-48, scale=0.7, opacity=0)
POP = Motion(scale=1.6, ease="back")
SHAKE = Motion(x=18, seconds=0.6, ease="elastic")
FADE = Motion(opacity=0, seconds=0.2)


@dataclass(frozen=True, kw_only=True)
class Block:
    """A part of a view. It is as large as its content, unless one of its sizes says otherwise.

    Blocks that `grow` share, by those weights, the room that the others in their Box leave.
    A block with a `key` is the same one from view to view: it glides to a new place, and plays
    `enter` when the key first appears and `leave` when it goes. A key is used once on a screen.
    """

    grow: float = 0
    width: float = 0
    height: float = 0
    key: str = ""
    enter: Motion | None = None
    leave: Motion | None = None
    opacity: float = 1


Blocks = tuple[Block, ...]


def blocks(*parts: Block | Iterable[Block | None] | None) -> Blocks:
    """Returns the parts as one flat sequence, without those that are None."""
    lists = (part if isinstance(part, Iterable) else [part] for part in parts)
    return tuple(block for part in lists for block in part if block is not None)
