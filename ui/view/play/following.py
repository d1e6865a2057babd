"""What the camera has made of the table, as blocks: its inferences, questions and warnings."""

from dataclasses import replace
from typing import Any

from companion.core.game import Event
from companion.core.messages import Message, msg, plural
from companion.following.follower import FollowState
from ui.commands.play import Play, TakeTablesDice
from ui.view.blocks import Box, Button, Dialog, Grid, Text, blocks, column, row
from ui.view.play.presenter import presenter_of
from ui.view.play.state import Note, PlayState

WHICH = msg("Which move was that?")
GONE_ON = msg("Later turns are waiting for the answer.")


def asking(state: FollowState) -> Message:
    return state.note if state.note and not state.repair else WHICH


def question(state: PlayState[Any], roomy: bool = False) -> Box:
    """Returns a button for each move that the handling of the dice may mean, beside its picture.

    If they are too many for the panel, the last button opens them all.
    """
    position, presenter = state.position, presenter_of(state.position)

    def button(move: Event) -> Button:
        effect = presenter.move_effect(position, move) if roomy else None
        name, height = presenter.move_name(move), 80 if roomy else 0
        return Button(name, Play(str(move)), effect, "warning", solid=True, height=height)

    buttons, most = tuple(map(button, state.follow.choices)), 2 if state.moment and not roomy else 4
    if len(buttons) > most:
        every = Dialog(WHICH, blocks(state.moment and replace(state.moment, height=160), buttons))
        buttons = (*buttons[: most - 1], Button(msg("Another move"), every))
    answers = Grid(buttons, 100, most // 2, gap=4)
    picture = state.moment and replace(state.moment, grow=2)
    return row(picture, column(answers, grow=3, justify="center"))


def waiting(state: FollowState) -> Note | None:
    """Returns how many turns will be entered once the open question is answered."""
    later = state.waiting - 1
    if not state.blocked or later < 1:
        return None
    count = plural(
        "{n} later turn waits for an answer.", "{n} later turns wait for an answer.", later
    )
    return Note(count, "pink", "hourglass")


def warning(state: FollowState) -> Note | None:
    """Returns why something was not entered, or how the table differs from the game."""
    if state.note is None or (state.choices and not state.repair):  # the question says it
        return None
    repair = Button(msg("Use the dice on the table"), TakeTablesDice(), solid=True)
    dialog = Dialog(msg("The table differs from the game"), (Text(state.note), repair))
    return Note(state.note, "warning", "warning", dialog if state.repair else None)
