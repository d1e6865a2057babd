"""The blocks through which a roll is checked, corrected and typed."""

from collections.abc import Sequence
from functools import partial

from companion.messages import msg
from ui.commands import AddDie, ClearRoll, EnterRoll, RollVirtually, SetDie, ThrowDemoDice
from ui.view.blocks import (
    Action,
    Blocks,
    Button,
    CloseUp,
    Dialog,
    Dice,
    Die,
    Grid,
    NumberField,
    Open,
    Panel,
    Text,
    aside,
    blocks,
    keypad,
)
from ui.view.camera_texts import DOUBTS
from ui.view.draft import Draft


def _beside_close_up(draft: Draft, at: int, parts: Blocks) -> Blocks:
    pictured = at < len(draft.slots) and draft.slots[at].box and draft.picture is not None
    return (CloseUp(at, parts),) if pictured else parts


def ask_value(draft: Draft, at: int, sides: int) -> Dialog:
    """Returns a dialog that sets or removes a die. Past the last die, it adds one."""
    keys = keypad(range(1, sides + 1), sides, partial(SetDie, at))
    if at >= len(draft.slots):
        return Dialog(msg("Add a die"), (keys,))
    remove = Button(msg("Remove it"), SetDie(at, None), tone="red")
    title = msg("What does this die show?")
    return Dialog(title, blocks(_beside_close_up(draft, at, (keys,)), remove))


def _question(draft: Draft, at: int, sides: int) -> Panel:
    slot = draft.slots[at]
    assert slot.doubt
    likeliest = [value for value in slot.likeliest if value <= sides][:3]
    asking = (Text(DOUBTS[slot.doubt]), keypad(likeliest, sides, partial(SetDie, at)))
    others = (
        Button(msg("Other value"), ask_value(draft, at, sides)),
        Button(msg("Not a die"), SetDie(at, None), tone="red"),
    )
    return Panel(blocks(_beside_close_up(draft, at, asking), Grid(others, 110)), "amber")


def checking(draft: Draft, sides: int, expected: int) -> Blocks:
    """Returns the draft's dice, a place for each missing one, and a question about a doubtful one."""
    dice = [
        Die(slot.value or 0, "amber", "?", ask_value(draft, at, sides))
        if slot.doubt
        else Die(slot.value or 0, action=ask_value(draft, at, sides))
        for at, slot in enumerate(draft.slots)
    ]
    dice += [Die(0)] * (max(1, expected) - len(dice))
    question = _question(draft, draft.doubtful[0], sides) if draft.doubtful else None
    return blocks(Dice(tuple(dice), sides, role="roll"), question)


def entry_panel(
    draft: Draft | None, sides: int, counts: Sequence[int], expected: int, demo: bool
) -> Blocks:
    """Returns every way to get a roll in. While dice are tapped in, the keypad does not move."""
    shown = draft or Draft()
    ready = len(shown.values) in counts
    say = draft.problem(expected) if draft else msg("Roll, or tap the dice in.")
    calm = shown.by_hand or (ready and not shown.doubtful)
    use = Button(msg("Use these"), EnterRoll(), tone="green", solid=True) if ready else None
    clear = Button(msg("Clear"), ClearRoll(), tone="dim") if draft else None
    virtual: Action = RollVirtually()
    if not expected:
        how_many = NumberField(msg("Dice"), RollVirtually(2), min(counts), max(counts), msg("Roll"))
        virtual = Dialog(msg("Roll virtually"), (how_many,))
    ways = blocks(
        Button(msg("Throw the demo dice"), ThrowDemoDice(), solid=True) if demo else None,
        Button(msg("Read a photo"), Open("photo")),
        Button(msg("Roll virtually"), virtual),
    )
    finish = Grid(blocks(use, clear), 110) if draft else None
    read = ready and shown.picture is not None
    return blocks(
        Text(say or msg("Add more dice, or use these."), "notice", "text" if calm else "amber")
        if say or not expected
        else Text(msg("Tap a die to correct it."), "notice"),
        checking(shown, sides, expected),
        finish if read else None,
        aside(msg("Add a die:")),
        keypad(range(1, sides + 1), sides, AddDie),
        None if read else finish,
        Grid(ways, 140),
    )
