"""The panel in the middle of a board. A keypad or a question takes it over, and pushes nothing aside."""

from dataclasses import replace
from typing import Any

from companion.core.messages import Message
from ui.view.blocks import Block, Box, Text, chip, column, layers, panel, row
from ui.view.play import entry, following
from ui.view.play.notes import note_lines
from ui.view.play.state import Note, PlayState
from ui.view.theme import Tone


def stage(
    state: PlayState[Any],
    prompt: Message,
    usual: Block,
    last: Note | None,
    roomy: bool,
    apart: bool = False,
    **size: Any,
) -> Box:
    """Returns the prompt over the game's `usual` dice, or over what needs an answer first.

    Beneath is a line for the most pressing note, or else for the `last` move. With `apart`, the last
    move has a line of its own.
    """
    middle, problem = usual, state.roll and entry.entry_problem(state.roll, state.expected)
    if state.acting and state.follow.choices:
        problem, middle = following.asking(state.follow), following.question(state, roomy)
    elif state.roll:
        sides = state.position.sides
        middle = entry.entry_panel(state.roll, sides, state.expected, 84 if roomy else 48)
    heading = Text(prompt, "title", align="center", size=30 if roomy else 19, lines=1, may_cut=True)
    if problem:
        heading = Text(problem, "title", "warning", "center", 21 if roomy else 15, 2)
    told = last and Text(last.say, "aside", last.tone, "center", 18 if roomy else 0, 1, True)
    notes = note_lines(
        state.notes or ([last] if last and not apart else []), size=17 if roomy else 0
    )
    misread = entry.misread_button(state.read, state.position.sides) if state.read else None
    return panel(
        heading,
        replace(middle, grow=1),
        column(told, height=24 if roomy else 18) if apart else None,
        row(replace(notes, grow=1), misread, gap=4),
        padding=(16, 10) if roomy else (8, 6),
        gap=6 if roomy else 4,
        **size,
    )


def camera_panel(state: PlayState[Any], **size: Any) -> Box | None:
    """Returns the camera's picture with its state, if there is one."""
    if not state.picture:
        return None
    tone: Tone = "gain" if state.camera_live else "dim"
    small = 0 < size.get("height", 0) < 200  # so that a label would hide the dice
    said = None if small and state.camera_live else state.camera_status
    status = chip(said, "camera", tone) if said else None
    return layers(
        state.picture, column(row(status), justify="end", padding=8), fill="panel", **size
    )
