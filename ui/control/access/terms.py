"""What a GM allows the Hacker who has been handed a run."""

from collections.abc import Sequence
from dataclasses import dataclass

from companion.core.game import Roll
from companion.storage.table import Step, Table


@dataclass(frozen=True)
class Terms:
    advice: bool = True
    undo: bool = True
    paced: bool = False  # whether the run is held to one roll a combat turn
    most_rolls: int = 1  # that a paced run may have made by the end of this combat turn
    owned: int = 0  # d10s that the Hacker has, or 0 if that is not known

    def holds(self, table: Table) -> bool:
        """Says whether the roll that is due must wait for the next combat turn."""
        due = self.paced and table.position.awaiting == "roll"
        return due and rolls_made(table.steps) >= self.most_rolls


def rolls_made(steps: Sequence[Step]) -> int:
    """Returns the number of whole rolls. One that is gathered over several throws counts once."""
    return sum(isinstance(step.event, Roll) and not step.after.dice_wanted for step in steps)
