"""Setting up a game of In Security. Its other choices are plain answers."""

from ui.commands import Command


class SeatingCommand(Command):
    rank = "table"


class PickPlayer(SeatingCommand):
    """Gives someone on the roster a seat, or takes theirs away."""

    name: str


class AddSeat(SeatingCommand):
    computer: bool = False


class RemoveSeat(SeatingCommand):
    seat: int


class MoveSeatUp(SeatingCommand):
    seat: int


class StartAsSeated(SeatingCommand):
    """Starts the game that the screen shows, with whatever has been typed there."""
