"""The dialogs through which an earlier event is corrected."""

from dataclasses import replace
from functools import partial

from companion.core.game import Correction, Event, Position, Roll
from companion.core.messages import Message, msg, plural
from companion.storage.table import Step, Table
from ui.commands.play import CorrectEvent, PreviewCorrection
from ui.view.blocks import (
    Block,
    Box,
    Button,
    Dialog,
    Dice,
    DrawnDie,
    Field,
    Grid,
    Text,
    aside,
    blocks,
    keypad,
    panel,
)
from ui.view.play.entry import TAP_TO_CORRECT
from ui.view.play.log import PAGE, copy_button, log_line
from ui.view.play.presenter import presenter_of

WHAT = msg("What should it have been?")


def _values(at: int, roll: Roll, sides: int, slot: int) -> Dialog:
    """Returns a keypad, each of whose keys previews the roll with that value for one die."""

    def changed(value: int) -> PreviewCorrection:
        dice = sorted((*roll.dice[:slot], value, *roll.dice[slot + 1 :]))
        return PreviewCorrection(at, str(replace(roll, dice=tuple(dice))))

    keys = keypad(range(1, sides + 1), sides, changed)
    return Dialog(msg("What did this die show?"), (keys,), lasting=True, key=f"was {slot}")


def _dice(at: int, roll: Roll, sides: int) -> Dice:
    ask = partial(_values, at, roll, sides)
    return Dice(
        tuple(DrawnDie(die, action=ask(slot)) for slot, die in enumerate(roll.dice)),
        sides,
        role="roll",
    )


def choices(at: int, step: Step) -> Dialog:
    """Returns what a step could be changed to."""
    event, sides, presenter = step.event, step.before.sides, presenter_of(step.before)
    if isinstance(event, Roll):
        return Dialog(TAP_TO_CORRECT, (_dice(at, event, sides),), (copy_button(step),))
    if isinstance(event, Correction):
        remove = Button(msg("Remove this correction"), PreviewCorrection(at, ""), tone="danger")
        return Dialog(WHAT, (Text(log_line(step)), remove))
    moves = tuple(
        Button(presenter.move_name(move), PreviewCorrection(at, str(move)), selected=move == event)
        for move in presenter.alternatives(step.before)
    )
    typed = Field(
        f"move {at}", msg("The move"), str(event), command=PreviewCorrection(at, ""), fills="move",
        submit=msg("Preview"),
    )  # fmt: skip
    return Dialog(WHAT, moves or (typed,))


def _comparison(now: Position, then: Position) -> Block:
    """Returns how the game stands beside how it would, with the lines that change marked."""
    old, new = map(presenter_of(now).standing, (now, then))

    def column(title: Message, lines: list[Message]) -> Box:
        texts = (Text(line, "aside", "text" if line in old else "warning") for line in lines)
        return panel(blocks(Text(title, "strong", "action"), texts))

    return Grid((column(msg("Before"), old), column(msg("After"), new)), 140, 2)


def preview(table: Table, at: int, event: Event | None) -> Dialog:
    """Returns what a correction would change and drop, and the button that makes it. Raises Illegal."""
    _, lost, position = table.outcome(at, event)
    dropped = plural(
        "{n} later move no longer fits, and is dropped:",
        "{n} later moves no longer fit, and are dropped:",
        len(lost),
    )
    correct = CorrectEvent(at, str(event or ""))
    parts = blocks(
        _dice(at, event, table.start.sides) if isinstance(event, Roll) else None,
        _comparison(table.position, position),
        Text(dropped, tone="warning")
        if lost
        else Text(msg("Every later move still fits."), tone="gain"),
        (aside(log_line(step)) for step in lost[:PAGE]),
    )
    confirm = Button(
        msg("Correct it"), correct, msg("One Undo takes it all back."), solid=True, grow=1
    )
    return Dialog(msg("Preview"), parts, (confirm,))
