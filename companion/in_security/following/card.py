"""What the boxes of the action card say about a pick."""

from companion.core.game import Event
from companion.following.follower import Dice
from companion.in_security.following.handling import Handling
from companion.in_security.moves import Action, Deal, Party
from companion.in_security.rules import InSecurity


def box_of(position: InSecurity, move: Event) -> str | None:
    """Returns the box that stands for a move."""
    if isinstance(move, Party):
        return f"party {position.seat_of(move.target) + 1}"
    if move == Deal(trade=False) and position.player.access > 1:
        return None  # whoever can trade and chooses that box means to
    return str(move).split()[0]


def boxes_for(position: InSecurity, face: int | None) -> set[str | None]:
    """Returns the boxes on which a die of that face makes a legal move."""
    moves = (move for move in position.legal() if isinstance(move, Action) and move.face == face)
    return {box_of(position, move) for move in moves}


def on_box_of(position: InSecurity, move: Event, boxed: Dice) -> Dice:
    """Returns those of the dice that lie on the box of a move."""
    return tuple(die for die in boxed if die.zone == box_of(position, move))


def boxed_after(boxed: Dice, handling: Handling) -> Dice:
    """Returns the dice that one act has put on boxes. One that changes its box counts once."""
    again = {die.value for die in handling.boxed}
    kept = (die for die in boxed if die.id in handling.untouched or die.value not in again)
    return (*kept, *handling.boxed)
