"""The blocks through which a roll is checked, corrected and typed."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from companion.core.messages import Message, msg, spaced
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
    DrawnDie,
    PickFile,
    Picture,
    blocks,
    column,
    keypad,
    row,
)
from ui.view.camera.draft import Draft
from ui.view.camera.wording import DOUBTS
from ui.view.play.state import RollDue
from ui.view.theme import TARGET
from vision.reading import Doubt

TAP_TO_CORRECT = msg("Tap a die to correct it.")
READING = msg("Reading the photo…")
KEY = 42  # the least size of a die that can be tapped


def close_up(draft: Draft, at: int, side: float) -> Picture | None:
    """Returns one of a draft's dice, cut out of its picture."""
    pixels = draft.close_up(at) if 0 <= at < len(draft.slots) else None
    return None if pixels is None else Picture(pixels, msg("The die"), width=side, height=side)


def ask_value(draft: Draft, at: int, sides: int, entered: bool = False) -> Dialog:
    """Returns a dialog that sets or removes a die. Past the last die, it adds one.

    A die of a roll that has been `entered` can only be set.
    """
    keys = keypad(range(1, sides + 1), sides, partial(CorrectReading if entered else SetDie, at))
    if at >= len(draft.slots):
        return Dialog(msg("Add a die"), (keys,), key="add a die")
    remove = None if entered else Button(msg("Remove it"), SetDie(at, None), tone="danger")
    parts = blocks(close_up(draft, at, 120), keys, remove)
    return Dialog(msg("What does this die show?"), parts, key=f"die {at}")


def _keys(values: Sequence[int], sides: int, action: Callable[[int], Action], size: float) -> Dice:
    rows = 1 if len(values) <= 6 else 0
    return replace(keypad(values, sides, action), size=size, rows=rows, grow=1)


def _doubt(draft: Draft, at: int, sides: int, size: float) -> Box:
    """Returns a doubtful die, enlarged, beside the answers that it may have."""
    slot, other = draft.slots[at], ask_value(draft, at, sides)
    answers: tuple[Block, ...]
    if slot.doubt in (Doubt.PRESENCE, Doubt.KIND):
        yes = msg("Yes, a {die}", die=slot.value) if slot.value else msg("Yes")
        answers = (
            Button(yes, SetDie(at, slot.value) if slot.value else other, tone="gain", grow=1),
            Button(msg("No"), SetDie(at, None), tone="danger", grow=1),
        )
    else:
        likeliest = [value for value in slot.likeliest if value <= sides][:3]
        answers = _keys(likeliest, sides, partial(SetDie, at), size), Button(msg("Other"), other)
    return row(close_up(draft, at, size * 1.6), answers, align="center", gap=6)


def _each_die(draft: Draft, sides: int, entered: bool = False) -> tuple[DrawnDie, ...]:
    """Returns the draft's dice, each open to correction."""
    return tuple(
        DrawnDie(slot.value, "warning" if slot.doubt else "text", "?" if slot.doubt else "", ask)
        for at, slot in enumerate(draft.slots)
        for ask in [ask_value(draft, at, sides, entered)]
    )


def _draft_dice(draft: Draft, sides: int, expected: int, size: float = 48) -> Block:
    """Returns the draft's dice, and a place for each missing one.

    A tap corrects a die. Dice that are too many to be tapped one by one open in a sheet.
    """
    dice = _each_die(draft, sides)
    places = (*dice, *[DrawnDie(None)] * (expected - len(dice)))
    if len(places) <= (6 if size < 60 else 8) or not dice:
        return Dice(places, sides, size, "roll", rows=1 if dice else 0, grow=1)
    clear = Button(msg("Clear"), ClearRoll(), tone="danger")
    sheet = Dialog(TAP_TO_CORRECT, (Dice(dice, sides, 52, "roll"),), (clear,), key="dice so far")
    small = Dice(tuple(replace(die, action=None) for die in places), sides, size, "roll", grow=1)
    label = msg("Correct the dice: {dice}", dice=spaced(draft.values))
    return column(small, action=sheet, label=label, grow=1)


def misread_button(draft: Draft, sides: int) -> Button:
    """Returns the icon that opens the roll which has just been read, to correct one of its dice."""
    dice = sorted(_each_die(draft, sides, entered=True), key=lambda die: die.value or 0)
    sheet = Dialog(TAP_TO_CORRECT, (Dice(tuple(dice), sides, 56, "read"),), key="misread")
    return Button(msg("Correct the roll"), sheet, icon="pencil-simple", quiet=True)


def _ways(due: RollDue) -> Box:
    """Returns the buttons for a photo and for a virtual roll."""
    photo = None if due.reading else PickFile(ReadPhoto(), photo=True)
    first = (
        Button(msg("Throw the demo dice"), ThrowDemoDice(), solid=True)
        if due.demo
        else Button(msg("Photo"), photo, icon="hourglass" if due.reading else "camera")
    )
    virtual = Button(msg("Roll for me"), RollVirtually(), icon="shuffle", keys=("r",))
    return row(first, virtual, justify="center", align="center")


def backspace(action: Action | None) -> Button:
    label = msg("Remove the last die")
    return Button(label, action, icon="backspace", quiet=True, keys=("backspace",), repeats=True)


def _take_back(draft: Draft) -> Button:
    """Returns what removes the last die that was typed, or all of a roll that was read."""
    if draft.by_hand and not draft.note:
        return backspace(SetDie(len(draft.slots) - 1, None))
    return Button(msg("Clear"), ClearRoll(), icon="x", quiet=True, keys=("backspace",))


def entry_problem(due: RollDue, expected: int) -> Message | None:
    """Returns why a roll has not been entered yet, or what is asked about it, in the prompt's place."""
    draft = due.draft
    if due.reading:
        return READING
    if draft and draft.doubtful and (doubt := draft.slots[draft.doubtful[0]].doubt):
        miscounted = len(draft.values) != expected and draft.problem(expected)
        asked = DOUBTS[doubt]
        return msg("{first} {second}", first=miscounted, second=asked) if miscounted else asked
    return draft.problem(expected) if draft and (not draft.by_hand or draft.note) else None


def entry_panel(due: RollDue, sides: int, expected: int, size: float = 48) -> Block:
    """Returns every way to get a roll in. The keypad keeps its place while dice are tapped in.

    It needs 94 points of height where the keys fit in one row, and 142 where they take two. With a
    `size` of 60 or more it is drawn for a large screen, and needs 200.
    """
    draft, roomy = due.draft or Draft(), size >= 60
    key = 58 if roomy else KEY
    back = _take_back(draft) if draft.slots else Box(width=TARGET)
    ready = EnterRoll() if len(draft.values) in due.counts else None
    use = Button(msg("Use these"), ready, solid=True, icon="check", keys=("enter",))
    keys: Block = _keys(range(1, sides + 1), sides, AddDie, key)
    dice, ways = _draft_dice(draft, sides, expected, size), _ways(due)
    asking = _doubt(draft, draft.doubtful[0], sides, key) if draft.doubtful else None
    if roomy:
        beneath = row(use, justify="center") if ready else ways
        top = row(Box(width=TARGET), dice, back, grow=1)
        return column(top, asking or (replace(keys, grow=0), beneath), gap=8, grow=1)
    top = row(dice, back, gap=4) if draft.slots else ways
    keys = row(keys, replace(use, quiet=True), gap=4)
    return column(replace(top, grow=1), asking or keys, gap=4, grow=1)
