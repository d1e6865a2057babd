"""The messages that a chat gets of a game."""

from collections.abc import Sequence

from companion.core.game import Position, Step
from companion.core.messages import Message, msg
from ui.view.play.log import log_line
from ui.view.play.presenter import presenter_of

GREETING = msg("Dice Companion is connected. The table's rolls will appear here.")
GOES_ON = msg("The ending was taken back, and the game goes on.")


def rolled(step: Step, replaced: Step | None, again: bool) -> Message:
    """Returns a roll, which may replace another or come back `again` after it was taken back."""
    if replaced:
        return msg(
            "Corrected: {roll}. It was: {before}", roll=log_line(step), before=log_line(replaced)
        )
    return msg("Put back: {roll}", roll=log_line(step)) if again else log_line(step)


def taken_back(steps: Sequence[Step]) -> Message:
    return msg("Taken back: {rolls}", rolls=tuple(map(log_line, steps)))


def ending(position: Position) -> Message:
    who, standing = presenter_of(position).headline(position)
    return msg("{first} · {second}", first=who, second=standing)
