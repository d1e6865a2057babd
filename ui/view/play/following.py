"""What the camera has made of the table, as blocks: its inferences, questions and warnings."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from companion.core.game import Event
from companion.core.messages import Message, msg, plural, verbatim
from companion.following.follower import FollowState
from companion.storage.table import Step
from ui.commands.play import Play, TakeTablesDice, Undo
from ui.view.blocks import Box, Button, Dialog, Grid, Text, column, row
from ui.view.play.presenter import presenter_of
from ui.view.play.state import Note, PlayState

WHICH = msg("Which move was that?")
GONE_ON = msg("Later turns are waiting for the answer.")
MOMENT = msg("The table at the moment in question")


def asking(state: FollowState) -> Message:
    return state.note if state.note and not state.repair else WHICH


def question(state: PlayState[Any]) -> Box:
    """Returns a button for each move that the handling of the dice may mean, beside its picture."""
    position, presenter = state.position, presenter_of(state.position)

    def button(move: Event) -> Button:
        effect = presenter.move_effect(position, move)
        return Button(presenter.move_name(move), Play(str(move)), effect, "warning", solid=True)

    buttons = Grid(tuple(map(button, state.follow.choices)), 140, 3, gap=6)
    picture = state.moment and replace(state.moment, grow=2)
    return row(picture, column(buttons, grow=3, justify="center", scrolls=True))


def waiting(state: FollowState) -> Note | None:
    """Returns how many turns will be entered once the open question is answered."""
    later = state.waiting - 1
    if not state.blocked or later < 1:
        return None
    count = plural(
        "{n} later turn waits for an answer.", "{n} later turns wait for an answer.", later
    )
    return Note(count, "pink", "hourglass")


def wrong_kind(count: int, sides: int) -> Message | None:
    """Returns what to say when so many dice of another kind than the game's have been thrown."""
    if not count:
        return None
    return plural(
        "I see {n} thrown die that is not a d{sides}. Only d{sides} count in this game.",
        "I see {n} thrown dice that are not d{sides}. Only d{sides} count in this game.",
        count,
        sides=sides,
    )


def inference(steps: Sequence[Step], state: FollowState) -> Note | None:
    """Returns what was last entered from the table. A tap takes it back."""
    if not 0 < state.inferred <= len(steps):
        return None
    lines = tuple(presenter_of(s.before).log_line(s) for s in steps[-state.inferred :])
    return Note(verbatim(lines), "gain", "arrow-u-up-left", Undo(state.inferred))


def warning(state: FollowState) -> Note | None:
    """Returns why something was not entered, or how the table differs from the game."""
    if state.note is None or (state.choices and not state.repair):  # the question says it
        return None
    repair = Button(msg("Use the dice on the table"), TakeTablesDice(), solid=True)
    dialog = Dialog(msg("The table differs from the game"), (Text(state.note), repair))
    return Note(state.note, "warning", "warning", dialog if state.repair else None)
