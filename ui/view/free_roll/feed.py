"""The rolls of the whole table, the newest first, and the sheet of one roll."""

from collections.abc import Sequence
from functools import partial

from companion.core.game import Step
from companion.core.messages import joined, msg, verbatim
from companion.free_roll.rules import CalledRoll, FreeRoll
from ui.commands.free_roll import RemoveRoll, ShowDie, ShowRoll, ShowRollers
from ui.commands.play import ShowLog
from ui.view.blocks import Box, Button, Dialog, Dice, Grid, Text, aside, blocks, column, row
from ui.view.free_roll import wording
from ui.view.free_roll.dice import dice_of
from ui.view.play.entry import TAP_TO_CORRECT
from ui.view.play.log import PAGE, SOURCES, copy_button, log_line

ROW_HEIGHT = 64
MOST_DRAWN = 8  # dice in a row of the feed; more are given as figures


def roll_of(step: Step) -> tuple[CalledRoll, FreeRoll]:
    assert isinstance(step.event, CalledRoll)
    assert isinstance(step.after, FreeRoll)
    return step.event, step.after


def _row(at: int, step: Step) -> Box:
    roll, position = roll_of(step)
    dice = tuple(dice_of(roll))
    shown = (
        Dice(dice, 6, 30, align="left", rows=1, height=30)
        if len(dice) <= MOST_DRAWN
        else Text(wording.values(roll), "aside", lines=1, may_cut=True)
    )
    caption = Text(wording.caption_of(roll, position), "aside", lines=1, may_cut=True)
    total = verbatim(roll.count.total if roll.finished else "…")
    result = column(
        Text(total, "title", align="right", lines=1),
        Text(SOURCES[roll.source], "small", "dim", "right", lines=1),
        gap=0,
        width=60,
        justify="center",
    )
    return row(
        column(caption, shown, gap=3, grow=1, justify="center"), result, fill="panel",
        padding=(12, 4), height=ROW_HEIGHT, action=ShowRoll(at), label=log_line(step),
    )  # fmt: skip


def rows(steps: Sequence[Step], count: int) -> list[Box]:
    return [_row(at, steps[at]) for at in range(len(steps))[::-1][: max(0, count)]]


def feed_sheet(steps: Sequence[Step], count: int) -> Dialog:
    older = Button(msg("Older"), ShowLog(count + PAGE)) if len(steps) > count else None
    listed = column(rows(steps, count), gap=4) if steps else aside(msg("Nobody has rolled yet."))
    return Dialog(msg("All rolls so far"), blocks(listed, older))


def roll_sheet(at: int, step: Step, editable: bool) -> Dialog:
    """Returns one roll, to copy and, if it is `editable`, to correct."""
    roll, position = roll_of(step)
    dice = dice_of(roll, partial(ShowDie, at)) if editable else dice_of(roll)
    room_for_more = editable and not (roll.call.formula and roll.finished)
    add = Button(msg("Add a die"), ShowDie(at, len(roll.all_faces)), icon="plus")
    buttons = blocks(
        copy_button(step),
        add if room_for_more else None,
        Button(msg("Whose roll?"), ShowRollers(at), icon="user"),
        Button(msg("Remove it"), RemoveRoll(at), tone="danger", icon="trash") if editable else None,
    )
    hint = TAP_TO_CORRECT if editable else None
    parts = (
        Text(wording.result(roll), "giant", align="center", size=40, lines=1),
        Dice(tuple(dice), 6, 52, "roll"),
        Text(joined(SOURCES[roll.source], hint), "aside", "dim", "center"),
        Grid(buttons, 150, 2),
    )
    return Dialog(wording.caption_of(roll, position), parts)
