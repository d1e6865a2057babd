"""What a GM asks: handing runs to players, on their phones or on the GM's own device."""

from typing import Literal

from ui.commands import Command

Term = Literal["advice", "undo", "paced"]


class ShowRuns(Command):
    """Opens the GM's screen."""


class HandOut(Command):
    """Starts a game from the answers of its set-up, for a player's phone."""

    game: str
    answers: dict[str, str]
    notes: str = ""  # the GM's own, to show beside the run


class HandOver(Command):
    """Hands out a game that is under way: the one with this id, or else the one on the screen."""

    id: str = ""


class ShowCode(Command):
    id: str


class SetTerm(Command):
    """Changes what the player of a run may do."""

    id: str
    term: Term
    on: bool


class NextCombatTurn(Command):
    """Lets each run that is held to one roll a combat turn make another."""


class WatchRun(Command):
    """Opens a run over the GM's screen."""

    id: str


class CloseRun(Command):
    id: str


class LineUpCommand(Command):
    key: str  # of a run in the line-up


class HandOutPlanned(LineUpCommand):
    pass


class StartPlanned(LineUpCommand):
    """Starts it on the GM's own device."""


class ChangePlanned(LineUpCommand):
    """Opens its set-up again."""


class PutPlannedFirst(LineUpCommand):
    pass


class DropPlanned(LineUpCommand):
    pass


class LendDevice(Command):
    """Holds this device to one run until `name`, a PIN, is typed. With no `id`, the one that it shows."""

    name: str = ""
    id: str = ""


class TakeDeviceBack(Command):
    name: str = ""  # the PIN
    rank = "anyone"
