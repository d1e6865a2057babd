"""A whole screen as a view, and the usual ways to arrange one."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from companion.core.messages import Message
from ui.commands import Stamp, WithFile
from ui.view.blocks import Block, Blocks, Button, blocks, column, row
from ui.view.theme import PADDING, Room, Tone

READABLE = 720  # the widest that a column of text and controls is drawn


@dataclass(frozen=True)
class View:
    """A screen. Its `body` fills the room under the bar, which has the title and the `tools`."""

    title: Message
    body: Block
    tools: Blocks = ()
    glow: Tone | None = None  # lights the whole screen, for a moment such as a win
    dropped: WithFile | None = None  # what a file that is dropped on the window is sent as
    stamp: Stamp | None = None  # of the game that it shows
    awake: bool = False  # whether the device is to keep its display on
    your_turn: bool = False  # a phone buzzes when this comes true


class Notice(NamedTuple):
    """A refusal or a piece of news, which is shown for a while over any screen."""

    say: Message
    tone: Tone
    offer: Button | None = None


def page(
    title: Message,
    parts: Iterable[Block | None],
    room: Room,
    footer: Iterable[Block | None] = (),
    tools: Iterable[Block | None] = (),
    width: float = READABLE,
    dropped: WithFile | None = None,
) -> View:
    """Returns a screen whose parts scroll in one column, over a footer that stays in view."""
    margin = max(0.0, (room.width - width) / 2)
    scrolling = column(parts, gap=PADDING, padding=(margin, 0), scrolls=True, grow=1, key="page")
    below = blocks(footer)
    body = column(scrolling, row(below, padding=(margin, 0), justify="end") if below else None)
    return View(title, body, blocks(tools), dropped=dropped)
