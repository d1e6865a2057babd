"""The log, and the dialogs through which an earlier event is corrected."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from companion.core.errors import require_range
from companion.core.game import Correction, Event, Position, Roll
from companion.core.messages import Message, msg, plural
from companion.storage.table import Step, Table
from ui.commands.play import ChooseCorrection, CorrectEvent, PreviewCorrection, ShowLog
from ui.view.blocks import (
    Block,
    Box,
    Button,
    Dialog,
    Dice,
    Die,
    Field,
    Grid,
    Text,
    aside,
    blocks,
    keypad,
    panel,
)
from ui.view.play.log import log_line
from ui.view.play.presenter import presenter_of

WHAT = msg("What should it have been?")
MOST_LISTED = 25
MOST_IN_ROW = 24  # dice; a larger roll shows them only when it is tapped


def _row(at: int, step: Step, editable: bool) -> Box:
    line, event = Text(msg("{n}. {event}", n=at + 1, event=log_line(step))), step.event
    if editable and isinstance(event, Roll) and len(event.dice) <= MOST_IN_ROW:
        dice = (Die(die, action=ChooseCorrection(at, slot)) for slot, die in enumerate(event.dice))
        return panel((line, Dice(tuple(dice), step.before.sides, role="roll")))
    return panel((line,), action=ChooseCorrection(at) if editable else None)


def log(steps: Sequence[Step], count: int, editable: Callable[[int], bool]) -> Dialog:
    """Returns the latest events, the newest first. `editable` says which may be corrected."""
    latest = list(enumerate(steps))[::-1][: max(0, count)]
    rows = (_row(at, step, editable(at)) for at, step in latest)
    hint = aside(msg("Tap a move or a die to correct it.")) if editable(len(steps) - 1) else None
    older = Button(msg("Older"), ShowLog(count + MOST_LISTED)) if len(steps) > count else None
    return Dialog(
        msg("Log"), blocks(hint if steps else aside(msg("Nothing has happened yet.")), rows, older)
    )


def _values(at: int, roll: Roll, sides: int, slot: int) -> Dialog:
    """Returns a keypad, each of whose keys previews the roll with that value for one die."""

    def changed(value: int) -> PreviewCorrection:
        dice = sorted((*roll.dice[:slot], value, *roll.dice[slot + 1 :]))
        return PreviewCorrection(at, str(replace(roll, dice=tuple(dice))))

    return Dialog(msg("What does this die show?"), (keypad(range(1, sides + 1), sides, changed),))


def _dice(at: int, roll: Roll, sides: int) -> Dice:
    ask = partial(_values, at, roll, sides)
    return Dice(tuple(Die(die, action=ask(slot)) for slot, die in enumerate(roll.dice)), sides)


def choices(at: int, step: Step, slot: int | None = None) -> Dialog:
    """Returns what a step, or one die of a roll, could be changed to."""
    event, sides, presenter = step.event, step.before.sides, presenter_of(step.before)
    if isinstance(event, Roll) and slot is not None:
        require_range(msg("A die"), slot + 1, 1, len(event.dice))
        return _values(at, event, sides, slot)
    if isinstance(event, Roll):
        return Dialog(msg("Tap a die to correct it."), (_dice(at, event, sides),))
    if isinstance(event, Correction):
        remove = Button(msg("Remove this correction"), PreviewCorrection(at, ""), tone="danger")
        return Dialog(WHAT, (Text(log_line(step)), remove))
    moves = tuple(
        Button(presenter.move_name(move), PreviewCorrection(at, str(move)))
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
        "{n} later event no longer holds, and is dropped:",
        "{n} later events no longer hold, and are dropped:",
        len(lost),
    )
    correct = CorrectEvent(at, str(event or ""))
    parts = blocks(
        _dice(at, event, table.start.sides) if isinstance(event, Roll) else None,
        _comparison(table.position, position),
        Button(msg("Correct it"), correct, msg("One Undo takes it all back."), solid=True),
        Text(dropped, tone="warning")
        if lost
        else Text(msg("Every later event still holds."), tone="gain"),
        (aside(log_line(step)) for step in lost[:MOST_LISTED]),
    )
    return Dialog(msg("Preview"), parts)
