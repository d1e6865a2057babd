"""The panel in the middle of a board. A keypad or a question takes it over, and pushes nothing aside."""

from dataclasses import replace
from typing import Any

from companion.core.messages import Message
from ui.view.blocks import Block, Box, Text, chip, column, layers, panel, row
from ui.view.play import entry, following
from ui.view.play.notes import note_lines
from ui.view.play.state import Note, PlayState


def stage(
    state: PlayState[Any],
    prompt: Message,
    usual: Block,
    last: Note | None,
    roomy: bool,
    **size: Any,
) -> Box:
    """Returns the prompt over the game's `usual` dice, or over what needs an answer first.

    Beneath is a line for the most pressing note, or else for the `last` move.
    """
    middle, heading = usual, Text(prompt, "title" if roomy else "heading", align="center", lines=1)
    problem = state.roll and entry.entry_problem(state.roll, state.expected)
    if state.acting and state.follow.choices:
        problem, middle = following.asking(state.follow), following.question(state)
    elif state.roll:
        middle = entry.entry_panel(
            state.roll, state.position.sides, state.expected, 84 if roomy else 48
        )
    if problem:
        heading = replace(heading, say=problem, tone="warning", lines=2, size=19 if roomy else 16)
    lines = note_lines(state.notes or ([last] if last else []))
    padding = 16 if roomy else 8
    return panel(heading, replace(middle, grow=1), lines, padding=padding, gap=padding / 2, **size)


def camera_panel(state: PlayState[Any], **size: Any) -> Box | None:
    """Returns the camera's picture with its state, if there is one."""
    if not state.picture:
        return None
    status = state.camera_status and chip(
        state.camera_status, "camera", "gain" if state.camera_live else "dim"
    )
    over = column(row(status), justify="end", padding=8)
    return layers(state.picture, over, fill="panel", **size)
