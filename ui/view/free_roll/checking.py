"""Dice that have been read and cannot be entered yet: what is wrong, and the taps that settle it."""

from functools import partial

from companion.core.faces import values_on
from companion.core.messages import msg
from ui.commands.free_roll import UNCHECKED, DiscardDice, FixDie, ShowDie, UseDice
from ui.view.blocks import Block, Box, Button, Dialog, Dice, DrawnDie, Text, column, row
from ui.view.camera.draft import Draft
from ui.view.free_roll.dice import fitted
from ui.view.free_roll.state import Unchecked
from ui.view.play.entry import TAP_TO_CORRECT, close_up
from ui.view.theme import Room
from vision.reading import Doubt


def _answers(draft: Draft, place: int, usual: int, side: float) -> Box:
    """Returns a doubtful die, enlarged, beside what it most likely is."""
    slot = draft.slots[place]
    sides = slot.sides or usual
    fix = partial(FixDie, UNCHECKED, place, sides)
    likeliest = [value for value in slot.likeliest if sides and value in values_on(sides)]
    most = 0 if slot.value is None else 1 if slot.doubt in (Doubt.PRESENCE, Doubt.KIND) else 3
    keys = tuple(
        DrawnDie(v, "action", action=fix(v)) for v in (likeliest or [slot.value or 0])[:most]
    )
    return row(
        close_up(draft, place, side),
        Dice(keys, sides, max(44, side * 0.6), "keys", rows=1) if keys else None,
        Button(msg("Other") if keys else msg("It is a die"), ShowDie(UNCHECKED, place)),
        Button(msg("No die"), fix(None), tone="danger") if most < 3 else None,
        justify="center",
        align="center",
        gap=6,
        height=side,
    )


def stage_parts(unchecked: Unchecked, usual: int, room: Room) -> tuple[Block, tuple[Block, ...]]:
    """Returns the body and the footer of the board's large panel."""
    draft, large = unchecked.draft, min(room) > 340 or (room.wide and room.height > 260)
    said = Text(unchecked.problem, "strong", "warning", "center", 24 if large else 16, 2)
    lines, side = (64, min(110, room.width / 4)) if large else (42, 64)
    asked = _answers(draft, draft.doubtful[0], usual, side) if draft.doubtful else None
    dice = tuple(
        DrawnDie(
            slot.value, "warning" if slot.doubt else "text", "?" if slot.doubt else "",
            ShowDie(UNCHECKED, place), slot.sides or usual or 6,
        )
        for place, slot in enumerate(draft.slots)
    )  # fmt: skip
    sheet = Dialog(TAP_TO_CORRECT, (Dice(dice, 6, 52, "roll"),), key="unchecked")
    left = Room(room.width, room.height - lines - (side if asked else 0) - 8)
    body = column(
        column(said, height=lines, justify="center"),
        fitted(dice, left, 96 if large else 60, sheet, TAP_TO_CORRECT),
        asked,
        gap=4,
    )
    usable = UseDice() if unchecked.usable else None
    return body, (
        Button(msg("Discard"), DiscardDice()),
        Button(msg("Add a die"), ShowDie(UNCHECKED, len(dice))),
        Button(msg("Use these"), usable, solid=True, keys=("enter",)),
    )
