"""Setting up a game of In Security. Its other choices are plain answers."""

from dataclasses import dataclass

from ui.commands import Command


class SeatingCommand(Command):
    rank = "table"


@dataclass(frozen=True)
class PickPlayer(SeatingCommand):
    """Gives someone on the roster a seat, or takes theirs away."""

    name: str


@dataclass(frozen=True)
class AddSeat(SeatingCommand):
    computer: bool = False


@dataclass(frozen=True)
class RemoveSeat(SeatingCommand):
    seat: int


@dataclass(frozen=True)
class MoveSeatUp(SeatingCommand):
    seat: int


@dataclass(frozen=True)
class StartAsSeated(SeatingCommand):
    """Starts the game that the screen shows, with whatever has been typed there."""
