"""The move that one screen lays out before it confirms it, such as a placement of dice."""

from contextlib import suppress

from companion.core import record
from companion.core.errors import GameError, Illegal, Outdated
from companion.core.messages import msg
from ui.commands.play import Arrange, ArrangingCommand, BeginMove, PlaceDice, SelectDice
from ui.control.play.open_game import MOVED_ON, OpenGame
from ui.stored.table_state import TableState
from ui.view.play.state import Arrangement


class Arranging:
    """Holds one screen's arrangement in one position. It outlives a restart, under `screen`.

    Each command carries the move that its screen showed. A person may tap faster than new views
    arrive, so a command that carries one of this screen's earlier moves acts on its latest one.
    """

    def __init__(self, game: OpenGame, state: TableState, screen: str) -> None:
        self._game, self._state, self._screen = game, state, screen
        table = game.table
        undone = table.undone[-1].event if table.undone else None
        self.now = game.presenter.arranged(table.position, undone)
        self._kept = state.unfinished(table).moves.get(screen)
        if self._kept:
            with suppress(GameError):
                self.now = self._read(self._kept)
        self._passed: set[str] = set()  # this screen's earlier moves in this position

    def apply(self, command: ArrangingCommand) -> None:
        match command:
            case SelectDice(value):
                changed = self.now._replace(selected=value, begun="")
            case BeginMove(words):
                changed = self.now._replace(selected=None, begun=words)
            case Arrange(move):
                changed = self._read(move)
            case PlaceDice(target, die, move, dragged):
                shown = (
                    self.now if move in self._passed else self._read(move)._replace(selected=die)
                )
                shown = shown._replace(selected=die) if dragged else shown
                changed = self._game.presenter.place(self._game.table.position, shown, target)
        self._passed.add(str(self.now.move))
        if self._screen and changed.move != self.now.move:
            moves = self._state.unfinished(self._game.table).moves
            self._kept = str(changed.move)
            self._state.keep_unfinished(self._game.table, moves=moves | {self._screen: self._kept})
        self.now = changed

    def confirmed(self, shown: str) -> str:
        """Returns the move to play, when Confirm was tapped on a view of `shown`. Raises GameError."""
        if self.now.move is None:
            raise Illegal(msg("No dice are waiting to be placed."))
        if shown in self._passed:
            return str(self.now.move)
        if self._kept not in (None, shown):  # a later tap arrived just before a restart
            raise Outdated(MOVED_ON)
        return str(self._read(shown).move)

    def _read(self, move: str) -> Arrangement:
        position = self._game.table.position
        return self._game.presenter.arranged(position, record.read_event(position, move))
