"""What each screen may do: the shared table everything, a player their own turns, a watcher nothing."""

from dataclasses import dataclass, field

from companion.errors import Illegal
from companion.game import Correction, Position
from companion.games import game_of
from companion.messages import Message, msg, verbatim
from companion.table import Table
from ui import commands
from ui.commands import Command, RoleKind
from ui.control.terms import Terms

FOR_THE_TABLE = msg("Only a device that has joined as the table can do that.")
NOT_ALLOWED = msg("The GM has not allowed that in this run.")
_TABLE_ONLY = (
    commands.StartGame
    | commands.StartGuidedGame
    | commands.ShowSavedGames
    | commands.OpenSavedGame
    | commands.ShowStatistics  # they name the GM's Systems, and how other runs ended
    | commands.SetFollowing
) | (commands.GmCommand | commands.StorageCommand | commands.RosterCommand)
_PLAYING = (
    commands.Play
    | commands.PlayNumber
    | commands.EntryCommand
    | commands.CorrectReading
    | commands.SetDiceOwned
    | commands.SelectDice
    | commands.PlaceDice
    | commands.Arrange
    | commands.ConfirmMove
    | commands.ShowLog
    | commands.ShowRules
)
_TAKING_BACK = (
    commands.Undo | commands.Redo | commands.Correct | commands.CorrectEvent | commands.LogCommand
) | commands.ShowCorrections
_ANY_PLAYER = (
    commands.ResumeComputer | commands.ShowCorrections | commands.Correct | commands.TrialCommand
)


@dataclass(frozen=True)
class Role:
    kind: RoleKind = "table"
    name: str = ""  # of the player

    @property
    def label(self) -> Message:
        return verbatim(self.name) if self.kind == "player" else KINDS[self.kind]

    def has_turn(self, position: Position) -> bool:
        """Says whether it is this player's turn."""
        movers = map(str.casefold, game_of(position).movers(position))
        return self.kind == "player" and self.name.casefold() in movers

    def may_act(self, position: Position) -> bool:
        return self.kind == "table" or self.has_turn(position)

    def may_undo(self, table: Table) -> bool:
        """Says whether it may take back the latest event: on its turn, or if that was its own.

        Any player may make a correction, and so may take one back.
        """
        last = table.steps[-1] if table.steps else None
        corrected = table.just_corrected or bool(last and isinstance(last.event, Correction))
        own = (self.kind == "player" and corrected) or bool(last and self.may_act(last.before))
        return own or self.may_act(table.position)

    def may_rewrite(self, position: Position) -> bool:
        """Says whether it may redo events, and correct those in the log."""
        return self.may_act(position)

    def allows(self, command: Command, table: Table | None) -> bool:
        if self.kind == "table" or isinstance(command, commands.ShowLog):
            return True
        if isinstance(command, commands.ShareGame):
            return table is not None and command.id == table.id
        if isinstance(command, commands.ShowRules | commands.ShowRulesOf):
            return True
        if self.kind == "watcher" or table is None or isinstance(command, _TABLE_ONLY):
            return False
        if isinstance(command, commands.Rematch):
            return table.position.awaiting is None
        if isinstance(command, commands.Undo):
            return self.may_undo(table)
        if isinstance(command, commands.PlayNumber) and " " in command.verb:  # it names a player
            return command.verb.partition(" ")[2].casefold() == self.name.casefold()
        return isinstance(command, _ANY_PLAYER) or self.has_turn(table.position)

    def require(self, command: Command, table: Table | None) -> None:
        """Raises Illegal, with the reason, unless this role may send the command."""
        if not self.allows(command, table):
            waiting = self.kind == "player" and not isinstance(command, _TABLE_ONLY)
            raise Illegal(msg("It is not your turn.") if waiting else FOR_THE_TABLE)


@dataclass(frozen=True)
class HackerRole(Role):
    """The role of a phone that has been handed a run. It may do only what is listed for it."""

    kind: RoleKind = "player"
    terms: Terms = field(default_factory=Terms)

    @property
    def label(self) -> Message:
        return msg("Hacker")

    def has_turn(self, position: Position) -> bool:
        return position.awaiting is not None

    def may_undo(self, table: Table) -> bool:
        return self.terms.undo

    def may_rewrite(self, position: Position) -> bool:
        return self.terms.undo

    def allows(self, command: Command, table: Table | None) -> bool:
        return (
            isinstance(command, _PLAYING)
            or (self.terms.undo and isinstance(command, _TAKING_BACK))
            or (self.terms.advice and isinstance(command, commands.AskAdvice))
        )

    def require(self, command: Command, table: Table | None) -> None:
        if not self.allows(command, table):
            raise Illegal(NOT_ALLOWED)


KINDS = {"table": msg("The table"), "watcher": msg("Watch")}
TABLE = Role()
