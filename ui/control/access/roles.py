"""What each screen may do.

The host is the GM, and may do anything. The table plays for everyone, but reaches nothing that is the
GM's. A player has their own turns, a watcher none, and a Hacker the one run that they were handed.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import get_args

from companion.core import record
from companion.core.errors import GameError, Illegal
from companion.core.game import Correction, Event, Position
from companion.core.games import game_of
from companion.core.messages import Message, msg, verbatim
from companion.core.seating import renames
from companion.storage.table import Step, Table
from ui.commands import Command, Rank
from ui.commands.phones import RoleKind
from ui.commands.play import (
    ArrangingCommand,
    AskAdvice,
    ChooseCorrection,
    ConfirmMove,
    Correct,
    CorrectEvent,
    CorrectReading,
    EntryCommand,
    ExportRecord,
    Play,
    PlayNumber,
    PreviewCorrection,
    PutOnTable,
    ReadPhoto,
    Redo,
    Rematch,
    ResumeComputer,
    SetDiceOwned,
    ShowCorrections,
    ShowLog,
    ShowMenu,
    ShowRules,
    ShowTable,
    Undo,
)
from ui.control.access.terms import Terms

FOR_THE_GM = msg("Only the GM can do that, in the app or on a device that has the GM's code.")
FOR_THE_TABLE = msg("Only a device that has joined as the table can do that.")
NOT_ALLOWED = msg("The GM has not allowed that in this run.")
NOT_YOUR_TURN = msg("It is not your turn.")
NOT_YOUR_MOVE = msg("A player takes back only their own moves. The table can take back any.")
REWARD_SEEN = msg("The reward has been read, so only the GM can take that back.")
REWARD_AT_STAKE = msg("That would give the reward away, so only the GM can correct it.")

_RANKS: tuple[Rank, ...] = get_args(Rank)
_READING = ShowLog | ShowRules | ShowMenu | ShowTable | ExportRecord
_PLAYING = (
    Play
    | PlayNumber
    | EntryCommand
    | CorrectReading
    | SetDiceOwned
    | ArrangingCommand
    | ConfirmMove
    | ReadPhoto
    | _READING
)
_REWRITING = ChooseCorrection | PreviewCorrection | CorrectEvent
_TAKING_BACK = (Undo | Redo | Correct | ShowCorrections) | _REWRITING
_ANY_PLAYER = ResumeComputer | ShowCorrections


def _event_in(command: Command, position: Position) -> Event | None:
    """Returns the event that a command would add to the game, if it spells one."""
    with suppress(GameError):  # the game itself says what is wrong with it
        match command:
            case Play(move) | ConfirmMove(move):
                return record.read_event(position, move)
            case PlayNumber(first, second) | Correct(first, second):
                return record.read_event(position, f"{first} {second}")
    return None


def _corrected(command: Command, table: Table) -> Position | None:
    """Returns the position that a command leads to, if it is a correction that can be made."""
    with suppress(GameError):
        if isinstance(command, CorrectEvent) and 0 <= command.at < len(table.steps):
            before = table.steps[command.at].before
            event = record.read_event(before, command.move) if command.move else None
            return table.outcome(command.at, event).position
        if isinstance(event := _event_in(command, table.position), Correction):
            return table.position.apply(event)
    return None


def _guarding_secret(command: Command, table: Table) -> Message | None:
    """Refuses what would show the GM's secret without play, or hide that it has been shown."""
    game = game_of(table.start)
    if game.shows_secret(table.position):
        return REWARD_SEEN if isinstance(command, _TAKING_BACK | CorrectReading) else None
    after = _corrected(command, table) if game.has_gm else None
    return REWARD_AT_STAKE if after and game.shows_secret(after) else None


@dataclass(frozen=True)
class Role:
    kind: RoleKind = "table"
    name: str = ""  # of the player

    @property
    def label(self) -> Message:
        """Returns what the others are told of whoever has this role."""
        if self.kind == "player":
            return verbatim(self.name)
        return msg("The table") if self.runs_table else msg("Watch")

    @property
    def runs_table(self) -> bool:
        """Says whether it plays for everyone, and starts games."""
        return self.kind in ("host", "table")

    def signature(self, position: Position) -> str:
        """Returns the name that the log gives with its corrections. The table's have none."""
        return self.name

    def has_turn(self, position: Position) -> bool:
        """Says whether it is this player's turn."""
        movers = map(str.casefold, game_of(position).movers(position))
        return self.kind == "player" and self.name.casefold() in movers

    def may_act(self, position: Position) -> bool:
        return self.runs_table or self.has_turn(position)

    @property
    def rank(self) -> Rank:
        return "host" if self.kind == "host" else "table" if self.runs_table else "guest"

    def outranked(self, command: Command) -> bool:
        """Says whether a command is only for a device that is trusted with more."""
        return _RANKS.index(command.rank) > _RANKS.index(self.rank)

    def require_rank(self, command: Command) -> None:
        if self.outranked(command):
            by_rank = FOR_THE_GM if command.rank == "host" else FOR_THE_TABLE
            raise Illegal(NOT_ALLOWED if self.rank == "anyone" else by_rank)

    def allows(self, command: Command, table: Table) -> bool:
        return self.refusal(command, table) is None

    def require(self, command: Command, table: Table) -> None:
        """Raises Illegal, with the reason, unless this role may send the command."""
        if refusal := self.refusal(command, table):
            raise Illegal(refusal)

    def refusal(self, command: Command, table: Table) -> Message | None:
        """Returns why this role may not send a command about a game, or None if it may."""
        if self.kind == "host":
            return None
        own = self._own_refusal(command, table)
        return own or _guarding_secret(command, table)

    def _own_refusal(self, command: Command, table: Table) -> Message | None:
        if self.kind == "table" or isinstance(command, _READING):
            return None
        if self.kind == "watcher" or isinstance(command, PutOnTable):
            return FOR_THE_TABLE
        return self._seat_refusal(command, table)

    def _seat_refusal(self, command: Command, table: Table) -> Message | None:
        position, event = table.position, _event_in(command, table.position)
        if isinstance(command, Undo):
            return self._unless_own(table.changed_by_undo(command.steps))
        if isinstance(command, Redo):
            return self._unless_own(table.changed_by_redo())
        if isinstance(command, _REWRITING):
            return self._unless_own(table.steps[max(0, command.at) :])
        if isinstance(event, Correction):
            after = _corrected(command, table)
            if after and not after.awaiting:
                return msg("Only the table can make a correction that ends the game.")
            if self._is(event.own_affair_of):
                return None
        if isinstance(command, Rematch):
            return NOT_YOUR_TURN if position.awaiting else None
        if isinstance(command, PlayNumber) and " " in command.verb:  # it names a player
            own = self._is(command.verb.partition(" ")[2]) and self.has_turn(position)
            return None if own else NOT_YOUR_TURN
        allowed = isinstance(command, _ANY_PLAYER) or self.has_turn(position)
        return None if allowed else NOT_YOUR_TURN

    def _is(self, name: str) -> bool:
        return name.casefold() == self.name.casefold()

    def _unless_own(self, steps: Sequence[Step]) -> Message | None:
        """Refuses unless this player made all of the steps. A computer's belong to anyone."""

        def own(step: Step) -> bool:
            if isinstance(step.event, Correction):
                by = step.event.by
                return self._is(by) or self._is(renames(step.before, [], [step]).get(by, ""))
            return self.has_turn(step.before) or bool(game_of(step.before).computer(step.before))

        return None if all(map(own, steps)) else NOT_YOUR_MOVE


@dataclass(frozen=True)
class HackerRole(Role):
    """The role of a device that has been handed a run. It may do only what is listed for it."""

    kind: RoleKind = "player"
    terms: Terms = field(default_factory=Terms)

    @property
    def label(self) -> Message:
        return msg("Hacker")

    @property
    def rank(self) -> Rank:
        return "anyone"

    def signature(self, position: Position) -> str:
        return " / ".join(game_of(position).players(position))

    def has_turn(self, position: Position) -> bool:
        return position.awaiting is not None

    def _own_refusal(self, command: Command, table: Table) -> Message | None:
        corrects = isinstance(_event_in(command, table.position), Correction)
        if corrects or isinstance(command, _TAKING_BACK):
            return None if self.terms.undo else NOT_ALLOWED
        advised = self.terms.advice and isinstance(command, AskAdvice)
        return None if advised or isinstance(command, _PLAYING) else NOT_ALLOWED


HOST, TABLE = Role("host"), Role("table")
