"""The blocks through which a roll is checked, corrected and typed."""

from functools import partial

from companion.core.messages import Message, msg
from ui.commands.play import (
    AddDie,
    ClearRoll,
    CorrectReading,
    EnterRoll,
    ReadPhoto,
    RollVirtually,
    SetDie,
    ThrowDemoDice,
)
from ui.view.blocks import (
    Action,
    Block,
    Box,
    Button,
    Dialog,
    Dice,
    Die,
    Field,
    PickFile,
    Picture,
    Text,
    blocks,
    column,
    keypad,
    row,
)
from ui.view.camera.wording import DOUBTS
from ui.view.play.draft import Draft
from ui.view.play.state import RollDue
from vision.reading import Doubt

TAP_TO_CORRECT = msg("Tap a die to correct it.")


def _close_up(draft: Draft, at: int, side: float) -> Picture | None:
    pixels = draft.close_up(at)
    return None if pixels is None else Picture(pixels, msg("The die"), width=side, height=side)


def ask_value(draft: Draft, at: int, sides: int, entered: bool = False) -> Dialog:
    """Returns a dialog that sets or removes a die. Past the last die, it adds one.

    A die of a roll that has been `entered` can only be set.
    """
    keys = keypad(range(1, sides + 1), sides, partial(CorrectReading if entered else SetDie, at))
    if at >= len(draft.slots):
        return Dialog(msg("Add a die"), (keys,), key="add a die")
    remove = None if entered else Button(msg("Remove it"), SetDie(at, None), tone="danger")
    parts = blocks(_close_up(draft, at, 120), keys, remove)
    return Dialog(msg("What does this die show?"), parts, key=f"die {at}")


def _question(draft: Draft, at: int, sides: int) -> Box:
    """Returns a doubtful die, enlarged, with the answers that it may have."""
    slot = draft.slots[at]
    assert slot.doubt
    other = ask_value(draft, at, sides)
    if slot.doubt in (Doubt.PRESENCE, Doubt.KIND):
        showing = msg("It shows {die}.", die=slot.value) if slot.value else None
        yes = SetDie(at, slot.value) if slot.value else other
        answers = row(
            Button(msg("Yes"), yes, showing, "gain", grow=1),
            Button(msg("No"), SetDie(at, None), tone="danger", grow=1),
        )
    else:
        likeliest = [value for value in slot.likeliest if value <= sides][:3]
        keys = keypad(likeliest, sides, partial(SetDie, at))
        answers = row(keys, Button(msg("Other"), other, grow=1))
    asked = Text(DOUBTS[slot.doubt], "strong", "warning", lines=2)
    words = column(asked, answers, gap=4, grow=1, justify="center")
    return row(_close_up(draft, at, 72), words, align="center")


def draft_dice(draft: Draft, sides: int, expected: int, size: float = 48) -> Dice:
    """Returns the draft's dice, each open to correction, and a place for each missing one."""
    dice = [
        Die(slot.value, "warning" if slot.doubt else "text", "?" if slot.doubt else "", ask)
        for at, slot in enumerate(draft.slots)
        for ask in [ask_value(draft, at, sides)]
    ]
    return Dice((*dice, *[Die(None)] * (expected - len(dice))), sides, size, "roll", grow=1)


def read_roll(draft: Draft, sides: int, size: float = 48) -> Dice:
    """Returns the roll that has just been read and entered, with each die open to correction."""
    order = sorted((slot.value, at) for at, slot in enumerate(draft.slots) if slot.value)
    dice = (Die(value, action=ask_value(draft, at, sides, entered=True)) for value, at in order)
    return Dice(tuple(dice), sides, size, "read")


def _virtual(expected: int) -> Action:
    if expected:
        return RollVirtually()
    how_many = Field(
        "dice", msg("Dice"), "2", kind="number", command=RollVirtually(), fills="value",
        submit=msg("Roll"),
    )  # fmt: skip
    return Dialog(msg("Roll virtually"), (how_many,))


def _ways(due: RollDue, expected: int) -> Box:
    """Returns what finishes a roll that has begun, or else the other ways to get one in."""
    if draft := due.draft:
        ready = len(draft.values) in due.counts
        last = SetDie(len(draft.slots) - 1, None)
        return row(
            Button(
                msg("Remove the last die"), last, icon="backspace", quiet=True, keys=("backspace",)
            ),
            Button(msg("Clear"), ClearRoll(), grow=1),
            Button(
                msg("Use these"),
                EnterRoll() if ready else None,
                solid=True,
                keys=("enter",),
                grow=1,
            ),
        )
    photo = None if due.reading else PickFile(ReadPhoto(), photo=True)
    first = (
        Button(msg("Throw the demo dice"), ThrowDemoDice(), solid=True, grow=1)
        if due.demo
        else Button(msg("Reading…") if due.reading else msg("Photo"), photo, icon="camera", grow=1)
    )
    return row(first, Button(msg("Roll virtually"), _virtual(expected), icon="shuffle", grow=1))


def entry_problem(due: RollDue, expected: int) -> Message | None:
    """Returns why a roll that was read has not been entered. It takes the prompt's place."""
    draft = due.draft
    return draft.problem(expected) if draft and (not draft.by_hand or draft.note) else None


def entry_panel(due: RollDue, sides: int, expected: int, size: float = 48) -> Block:
    """Returns every way to get a roll in. The keypad keeps its place while dice are tapped in."""
    draft = due.draft or Draft()
    asking = _question(draft, draft.doubtful[0], sides) if draft.doubtful else None
    keys = keypad(range(1, sides + 1), sides, AddDie)
    dice = draft_dice(draft, sides, expected, size)
    return column(dice, asking or keys, _ways(due, expected), gap=6, grow=1)
