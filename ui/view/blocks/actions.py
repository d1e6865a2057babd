"""What a tap can do besides sending a command: open a dialog, or use the device's own abilities."""

from dataclasses import dataclass

from companion.core.messages import Message
from ui.commands import Command, WithFile
from ui.view.blocks.base import Block, Blocks


@dataclass(frozen=True)
class Dialog:
    """A sheet over the screen. As an action it opens, and is kept up to date while it is offered.

    It is known by its title and its commands. If those change while it is open, give it a `key`.
    """

    title: Message
    blocks: Blocks
    footer: Blocks = ()  # stays in view while the blocks scroll
    lasting: bool = False  # whether it stays open when the game moves on
    stays: bool = False  # whether it stays open after something in it is chosen
    key: str = ""


@dataclass(frozen=True)
class Copy:
    """Puts these lines on the clipboard."""

    lines: tuple[Message, ...]


@dataclass(frozen=True)
class Paste:
    """Sends the text on the clipboard as the Answer of this name."""

    name: str


@dataclass(frozen=True)
class Link:
    """Opens a web address in the device's browser."""

    url: str


@dataclass(frozen=True)
class PickFile:
    """Opens the system's file dialog, or for a `photo` a phone's camera, and sends the file."""

    command: WithFile
    photo: bool = False


@dataclass(frozen=True)
class SharePicture:
    """Draws a block, which has a width and a height, into a picture to save or share."""

    block: Block
    name: str  # of the file, without a suffix


Action = Command | Dialog | Copy | Paste | Link | PickFile | SharePicture
