"""The rules of Free roll: any number of dice may be rolled, at any time, for ever."""

from dataclasses import dataclass, replace
from typing import ClassVar

from companion.core.errors import Illegal, require_range
from companion.core.game import Event, Roll
from companion.core.messages import msg

KINDS = {"d6": 6, "d10": 10}
MOST_DICE = 100


@dataclass(frozen=True)
class FreeRoll:
    GAME: ClassVar[str] = "free-roll"
    awaiting: ClassVar[str] = "roll"
    dice_wanted: ClassVar[int] = 0

    sides: int
    dice: tuple[int, ...] = ()  # of the latest roll, sorted
    rolls: int = 0

    def apply(self, event: Event) -> "FreeRoll":
        if not isinstance(event, Roll):
            raise Illegal(msg("That is not a move of this game."))
        require_range(msg("The number of dice"), len(event.dice), 1, MOST_DICE)
        event.check(len(event.dice), self.sides)
        return replace(self, dice=tuple(sorted(event.dice)), rolls=self.rolls + 1)
