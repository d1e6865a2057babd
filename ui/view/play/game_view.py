"""Everything that one screen shows of an open game."""

from dataclasses import dataclass
from typing import Literal

from companion.core.messages import Message
from ui.commands import Stamp
from ui.view.blocks import Blocks
from ui.view.camera.picture import PictureView


@dataclass(frozen=True)
class Announcement:
    """Something to sound and to say aloud, once. Each has a higher number than the last."""

    number: int = 0
    lines: tuple[Message, ...] = ()
    sound: Literal["read", "check"] | None = None


@dataclass(frozen=True)
class GameView:
    stamp: Stamp
    title: Message
    prompt: Message
    board: Blocks  # always in view
    board_share: float  # the most of a narrow screen's height that the board may take
    panel: Blocks  # what can be done now
    footer: Blocks  # stays in view below the panel
    menu: Blocks
    can_undo: bool
    can_redo: bool
    picture: PictureView | None
    camera: Message | None  # the picture's caption: how the camera is doing, or what a tap does
    rolling: bool  # whether a roll is wanted
    asking: bool  # whether the panel needs a tap, and so matters more than the picture
    your_turn: bool  # whether it is the turn of the player whose screen this is
    over: bool
    kept: bool  # whether it is among the saved games, as a demo or a guided game is not
    announcement: Announcement
