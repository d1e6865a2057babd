"""All that a game's presenter is given to draw."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Generic, NamedTuple

from companion.core.advice import Advice
from companion.core.game import Event, Step
from companion.core.games import P
from companion.core.messages import Message
from companion.following.follower import FollowState
from ui.view.blocks import Action, Blocks, Picture
from ui.view.camera.draft import Draft
from ui.view.play.guide import Lesson
from ui.view.theme import Room, Tone


class Arrangement(NamedTuple):
    """A move that one device is putting together, and the dice that it has selected."""

    move: Event | None = None
    selected: int | None = None
    begun: str = ""  # the first words of a move that needs one more choice, such as its target


class Note(NamedTuple):
    """One line about the game, such as a warning or the advice. A tap on it does `action`."""

    say: Message
    tone: Tone = "dim"
    icon: str = ""
    action: Action | None = None


class RollDue(NamedTuple):
    """A roll that this device may enter."""

    draft: Draft | None  # the dice so far
    counts: Sequence[int]  # the sizes that it may have
    demo: bool = False  # whether the demo has dice to throw
    reading: bool = False  # whether a photo of it is being read


@dataclass(frozen=True)
class PlayState(Generic[P]):
    position: P
    steps: Sequence[Step]
    expected: int = 0  # dice in the next throw, or 0
    owned: int = 0  # dice at the table, or 0 if that is not known
    followed: bool = False  # whether a camera is following the moves
    room: Room = field(default_factory=Room)
    arrangement: Arrangement = field(default_factory=Arrangement)
    acting: bool = False  # whether this device may make the next move or roll
    watching: bool = False  # whether it only ever watches, as a television does
    viewer: str = ""  # the player whose own phone it is
    roll: RollDue | None = None
    read: Draft | None = None  # the roll that has just been read, open to correction
    follow: FollowState = field(default_factory=FollowState)
    moment: Picture | None = None  # the table as it was when the open question arose
    picture: Picture | None = None  # the table, or the photo of the roll
    camera_status: Message | None = None
    camera_live: bool = False
    advice: Advice | None = None  # if it was asked for, and is ready
    lesson: Lesson | None = None  # in a guided game
    demo: bool = False  # whether the camera is a demo's film
    notes: tuple[Note, ...] = ()  # the most pressing first
    afterwards: Blocks = ()  # the buttons that any finished game offers
