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
    """Starts a game from its set-up form for a Hacker's phone."""

    game: str
    answers: dict[str, str]


@dataclass(frozen=True)
class HandOver(Command):
    """Hands out the game that is being shown."""


@dataclass(frozen=True)
class ShowCode(Command):
    id: str


@dataclass(frozen=True)
class SetTerm(Command):
    """Changes what the Hacker of a run may do."""

    id: str
    term: Term
    on: bool


@dataclass(frozen=True)
class NextCombatTurn(Command):
    """Lets each run that is held to one roll a combat turn make another."""


@dataclass(frozen=True)
class CloseRun(Command):
    id: str


@dataclass(frozen=True)
class LendDevice(Command):
    """Holds this screen to the run that it shows, as a Hacker's, until `name`, a PIN, is typed."""

    name: str = ""


@dataclass(frozen=True)
class TakeDeviceBack(Command):
    name: str = ""  # the PIN
    rank = "anyone"


HandoutCommand = ShowCode | SetTerm | NextCombatTurn | CloseRun
