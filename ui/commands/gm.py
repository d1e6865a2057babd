"""What a GM asks: handing runs to players, on their phones or on the GM's own device."""

from dataclasses import dataclass
from typing import Literal

from ui.commands import Command

Term = Literal["advice", "undo", "paced"]


@dataclass(frozen=True)
class ShowRuns(Command):
    """Opens the GM's screen."""


@dataclass(frozen=True)
class HandOut(Command):
    """Starts a game from the answers of its set-up, for a player's phone."""

    game: str
    answers: dict[str, str]
    notes: str = ""  # the GM's own, to show beside the run


@dataclass(frozen=True)
class HandOver(Command):
    """Hands out a game that is under way: the one with this id, or else the one on the screen."""

    id: str = ""


@dataclass(frozen=True)
class ShowCode(Command):
    id: str


@dataclass(frozen=True)
class SetTerm(Command):
    """Changes what the player of a run may do."""

    id: str
    term: Term
    on: bool


@dataclass(frozen=True)
class NextCombatTurn(Command):
    """Lets each run that is held to one roll a combat turn make another."""


@dataclass(frozen=True)
class WatchRun(Command):
    """Opens a run over the GM's screen."""

    id: str


@dataclass(frozen=True)
class CloseRun(Command):
    id: str


@dataclass(frozen=True)
class LineUpCommand(Command):
    key: str  # of a run in the line-up


@dataclass(frozen=True)
class HandOutPlanned(LineUpCommand):
    pass


@dataclass(frozen=True)
class StartPlanned(LineUpCommand):
    """Starts it on the GM's own device."""


@dataclass(frozen=True)
class ChangePlanned(LineUpCommand):
    """Opens its set-up again."""


@dataclass(frozen=True)
class PutPlannedFirst(LineUpCommand):
    pass


@dataclass(frozen=True)
class DropPlanned(LineUpCommand):
    pass


@dataclass(frozen=True)
class LendDevice(Command):
    """Holds this device to one run until `name`, a PIN, is typed. With no `id`, the one that it shows."""

    name: str = ""
    id: str = ""


@dataclass(frozen=True)
class TakeDeviceBack(Command):
    name: str = ""  # the PIN
    rank = "anyone"
