"""The log, and the dialogs through which an earlier event is corrected."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from companion.game import Event, Roll
from companion.messages import msg, plural
from companion.table import Step, Table
from ui.commands import ChooseCorrection, CorrectEvent, PreviewCorrection, ShowLog
from ui.view.blocks import Button, Dialog, Dice, Die, MoveField, Panel, Text, aside, blocks, keypad
from ui.view.log import log_line
from ui.view.presenter import presenter_of

WHAT = msg("What should it have been?")
MOST_LISTED = 25


def log(steps: Sequence[Step], count: int, editable: bool) -> Dialog:
    """Returns the latest events, the newest first."""
    rows = (
        Panel(
            (Text(msg("{n}. {event}", n=at + 1, event=log_line(step))),),
            action=ChooseCorrection(at) if editable else None,
        )
        for at, step in list(enumerate(steps))[::-1][: max(0, count)]
    )
    hint = aside(msg("Tap an event to correct it.")) if editable else None
    older = Button(msg("Older"), ShowLog(count + MOST_LISTED)) if len(steps) > count else None
    return Dialog(
        msg("Log"), blocks(hint if steps else aside(msg("Nothing has happened yet.")), rows, older)
    )


def _dice(at: int, roll: Roll, sides: int) -> Dice:
    """Returns a roll's dice. Tapping one and then a value previews the roll with that value."""

    def changed(slot: int, value: int) -> PreviewCorrection:
        dice = sorted((*roll.dice[:slot], value, *roll.dice[slot + 1 :]))
        return PreviewCorrection(at, str(replace(roll, dice=tuple(dice))))

    def ask(slot: int) -> Dialog:
        keys = keypad(range(1, sides + 1), sides, partial(changed, slot))
        return Dialog(msg("What does this die show?"), (keys,))

    return Dice(tuple(Die(die, action=ask(slot)) for slot, die in enumerate(roll.dice)), sides)


def choices(at: int, step: Step) -> Dialog:
    """Returns what a step could be changed to."""
    if isinstance(step.event, Roll):
        return Dialog(msg("Tap a die to correct it."), (_dice(at, step.event, step.before.sides),))
    presenter = presenter_of(step.before)
    moves = tuple(
        Button(presenter.move_name(move), PreviewCorrection(at, str(move)))
        for move in presenter.alternatives(step.before)
    )
    return Dialog(
        WHAT, moves or (MoveField(PreviewCorrection(at, str(step.event)), msg("Preview")),)
    )


def preview(table: Table, at: int, event: Event) -> Dialog:
    """Returns what a correction would drop, and the button that makes it. Raises Illegal."""
    lost = table.steps[at + 1 + table.surviving(at, event) :]
    dropped = plural(
        "{n} later event no longer holds, and is dropped:",
        "{n} later events no longer hold, and are dropped:",
        len(lost),
    )
    parts = blocks(
        _dice(at, event, table.start.sides) if isinstance(event, Roll) else None,
        Text(dropped, tone="amber")
        if lost
        else Text(msg("Every later event still holds."), tone="green"),
        (aside(log_line(step)) for step in lost[:MOST_LISTED]),
        Button(msg("Correct it"), CorrectEvent(at, str(event)), solid=True),
    )
    return Dialog(msg("Preview"), parts)
