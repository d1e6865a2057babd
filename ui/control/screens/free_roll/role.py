"""What each device may do in Free roll."""

from collections import Counter
from dataclasses import dataclass

from companion.core.game import Event, Position
from companion.core.messages import Message
from companion.free_roll.rules import CalledRoll
from companion.storage.table import Table
from ui.commands import Command
from ui.commands import free_roll as asked
from ui.commands.play import ReadPhoto, Redo, Undo
from ui.control.access.roles import FOR_THE_TABLE, NOT_YOUR_MOVE, Role


@dataclass(frozen=True)
class FreeRollRole(Role):
    """A role in a game without turns. A player may roll at any time, and changes only their own rolls."""

    def may_act(self, position: Position) -> bool:
        return self.kind != "watcher"

    def refusal(self, command: Command, table: Table) -> Message | None:
        if self.kind == "player" and isinstance(command, Undo | Redo):
            steps = (
                table.changed_by_undo(command.steps)
                if isinstance(command, Undo)
                else table.changed_by_redo()
            )
            # A roll that follows a corrected one is among the steps twice, and does not change.
            changed = [roll for roll, n in Counter(step.event for step in steps).items() if n % 2]
            return self._unless_made(changed)
        if not isinstance(command, asked.Rolling | ReadPhoto):
            return super().refusal(command, table)
        if self.kind == "watcher":
            return None if isinstance(command, asked.ShowRoll | asked.ShowOdds) else FOR_THE_TABLE
        if self.kind == "player" and isinstance(command, asked.AboutRoll) and command.at >= 0:
            return self._unless_made([s.event for s in table.steps[command.at : command.at + 1]])
        return None

    def _unless_made(self, rolls: list[Event]) -> Message | None:
        makers = {roll.call.by.casefold() for roll in rolls if isinstance(roll, CalledRoll)}
        return None if makers <= {self.name.casefold()} else NOT_YOUR_MOVE
