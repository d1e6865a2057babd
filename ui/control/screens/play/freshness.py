"""Decides whether a tap that was made on an older view of a game may still be carried out."""

from contextlib import suppress

from companion.core import record
from companion.core.errors import GameError, Outdated
from companion.core.game import Correction
from ui.commands import Command, Stamp
from ui.commands.play import (
    AddDie,
    AskAdvice,
    ClearRoll,
    Correct,
    EnterRoll,
    EntryCommand,
    PutOnTable,
    SetDiceOwned,
    SheetCommand,
    StopTrying,
    TryAgain,
)
from ui.control.play.open_game import MOVED_ON, OpenGame

_ANY_TIME = SheetCommand | AskAdvice | PutOnTable | SetDiceOwned | TryAgain | StopTrying


class Freshness:
    """Refuses one device's outdated commands. Only one that depends on the position can be outdated.

    Dice may be typed faster than the views come back, as long as nobody else cuts in.
    """

    def __init__(self, game: OpenGame) -> None:
        self._game = game
        self._typed: list[Stamp] = []  # the stamp before each die that this device has just typed

    def require(self, command: Command, stamp: Stamp | None) -> None:
        """Raises Outdated unless the command still means what it did in the view with this stamp."""
        game = self._game
        if stamp and stamp.game != game.stamp.game:
            raise Outdated(MOVED_ON)
        if self._typed[-1:] != [game.stamp]:
            self._typed = [game.stamp]
        ahead = isinstance(command, AddDie | EnterRoll | ClearRoll) and stamp in self._typed
        if stamp and not (ahead or isinstance(command, _ANY_TIME) or self._reseats(command)):
            game.check(stamp, draft=isinstance(command, EntryCommand))

    def done(self, command: Command) -> None:
        """Takes note of a command that has changed the game."""
        typing = isinstance(command, AddDie) and self._game.counts()
        self._typed = [*self._typed, self._game.stamp] if typing else []

    def _reseats(self, command: Command) -> bool:
        """Says whether a command changes only who plays, as a rename does."""
        with suppress(GameError):
            if isinstance(command, Correct):
                text = f"{command.move} {command.name}"
                event = record.read_event(self._game.table.position, text)
                return isinstance(event, Correction) and event.LASTING
        return False
