"""All that Free roll's board is given to draw."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from companion.core.messages import Message
from companion.free_roll.named import NamedRoll
from companion.free_roll.pending import Pending
from companion.free_roll.rules import FreeRoll
from ui.view.camera.draft import Draft
from ui.view.play.state import PlayState


class Unchecked(NamedTuple):
    """Dice that have been read, and wait for a person's check."""

    draft: Draft
    problem: Message
    usable: bool  # whether they can be entered as they are


@dataclass(frozen=True)
class RollingState(PlayState[FreeRoll]):
    name: str = ""  # under which this device rolls
    waiting: Pending | None = None  # the roll that has been called, or is unfinished
    unchecked: Unchecked | None = None
    named: tuple[NamedRoll, ...] = ()  # those that this device is offered
    odds: Mapping[int, float] = field(default_factory=dict)  # of the roll that is shown, once known
    keeping: bool = False

    def may_change(self, by: str) -> bool:
        """Says whether this device may correct a roll that this person made."""
        return self.acting and self.viewer.casefold() in ("", by.casefold())
