"""The messages that a chat gets of a game."""

from collections.abc import Sequence

from companion.core.game import Position, Step
from companion.core.games import game_of
from companion.core.messages import Message, joined, msg
from ui.view.play.log import log_line
from ui.view.play.presenter import presenter_of

GREETING = msg("Dice Companion is connected. The table's rolls will appear here.")
GOES_ON = msg("The ending was taken back, and the game goes on.")


def _line(step: Step) -> Message:
    """Returns a roll in words. A GM may have several games going at once, so there it says whose."""
    game = game_of(step.before)
    return joined(", ".join(game.players(step.before)) if game.has_gm else None, log_line(step))


def rolled(step: Step, replaced: Step | None, again: bool) -> Message:
    """Returns a roll, which may replace another or come back `again` after it was taken back."""
    if replaced:
        before = log_line(replaced)
        return msg("Corrected: {roll}. It was: {before}", roll=_line(step), before=before)
    return msg("Put back: {roll}", roll=_line(step)) if again else _line(step)


def taken_back(steps: Sequence[Step]) -> Message:
    return msg("Taken back: {rolls}", rolls=tuple(map(_line, steps)))


def ending(position: Position) -> Message:
    return joined(*presenter_of(position).headline(position))
