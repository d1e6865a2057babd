"""The blocks through which a roll is checked, corrected and typed."""

from collections.abc import Sequence
from functools import partial

from companion.core.messages import msg
from ui.commands import (
    AddDie,
    ClearRoll,
    CorrectReading,
    EnterRoll,
    RollVirtually,
    SetDie,
    ThrowDemoDice,
)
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
from ui.view.camera.wording import DOUBTS
from ui.view.play.draft import Draft
from vision.reading import Doubt

TAP_TO_CORRECT = msg("Tap a die to correct it.")


def _beside_close_up(draft: Draft, at: int, parts: Blocks) -> Blocks:
    pictured = draft.slots[at].box and draft.picture is not None
    return (CloseUp(at, parts),) if pictured else parts


def ask_value(draft: Draft, at: int, sides: int, entered: bool = False) -> Dialog:
    """Returns a dialog that sets or removes a die. Past the last die, it adds one.

    A die of a roll that has been `entered` can only be set.
    """
    keys = keypad(range(1, sides + 1), sides, partial(CorrectReading if entered else SetDie, at))
    if at >= len(draft.slots):
        return Dialog(msg("Add a die"), (keys,))
    remove = None if entered else Button(msg("Remove it"), SetDie(at, None), tone="red")
    title = msg("What does this die show?")
    return Dialog(title, blocks(_beside_close_up(draft, at, (keys,)), remove))


def _question(draft: Draft, at: int, sides: int) -> Panel:
    slot = draft.slots[at]
    assert slot.doubt
    asked, other = Text(DOUBTS[slot.doubt], "strong"), ask_value(draft, at, sides)
    if slot.doubt in (Doubt.PRESENCE, Doubt.KIND):
        showing = msg("It shows {die}.", die=slot.value) if slot.value else None
        yes = Button(msg("Yes"), SetDie(at, slot.value) if slot.value else other, showing, "green")
        answers = Grid((yes, Button(msg("No"), SetDie(at, None), tone="red")), 80)
        return Panel(_beside_close_up(draft, at, (asked, answers)), "amber")
    likeliest = [value for value in slot.likeliest if value <= sides][:3]
    asking = (asked, keypad(likeliest, sides, partial(SetDie, at)))
    others = (
        Button(msg("Other value"), other),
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
    dice += [Die(0)] * (expected - len(dice))
    question = _question(draft, draft.doubtful[0], sides) if draft.doubtful else None
    return blocks(Dice(tuple(dice), sides, role="roll"), question)


def read_roll(draft: Draft, sides: int) -> Blocks:
    """Returns the roll that has just been read and entered, with each die open to correction."""
    order = sorted((slot.value, at) for at, slot in enumerate(draft.slots) if slot.value)
    dice = (Die(value, action=ask_value(draft, at, sides, entered=True)) for value, at in order)
    return (
        Dice(tuple(dice), sides, "large", "read"),
        aside(msg("Misread? Tap a die to correct it.")),
    )


def _other_ways(counts: Sequence[int], expected: int, demo: bool) -> Grid:
    virtual: Action = RollVirtually()
    if not expected:
        how_many = NumberField(msg("Dice"), RollVirtually(2), min(counts), max(counts), msg("Roll"))
        virtual = Dialog(msg("Roll virtually"), (how_many,))
    ways = blocks(
        Button(msg("Throw the demo dice"), ThrowDemoDice(), solid=True) if demo else None,
        Button(msg("Read a photo"), Open("photo")),
        Button(msg("Roll virtually"), virtual),
    )
    return Grid(ways, 140)


def entry_panel(
    draft: Draft | None, sides: int, counts: Sequence[int], expected: int, demo: bool
) -> Blocks:
    """Returns every way to get a roll in. While dice are tapped in, the keypad does not move."""
    shown = draft or Draft()
    ready = len(shown.values) in counts
    say = draft.problem(expected) if draft else msg("Roll, or tap the dice in.")
    calm = shown.by_hand or (ready and not shown.doubtful)
    heading = Text(say or TAP_TO_CORRECT, "notice", "text" if calm else "amber")
    use = Button(msg("Use these"), EnterRoll() if ready else None, tone="green", solid=ready)
    finish = Grid((use, Button(msg("Clear"), ClearRoll(), tone="dim")), 110) if draft else None
    dice, ways = checking(shown, sides, expected), _other_ways(counts, expected, demo)
    if shown.doubtful:  # its question has the only keypad
        return blocks(heading, dice, finish, ways)
    keys = (aside(msg("Add a die:")), keypad(range(1, sides + 1), sides, AddDie))
    if shown.picture is not None:
        return blocks(heading, dice, finish, keys, ways)
    if expected:
        return blocks(heading, dice, keys, finish, ways)
    return blocks(heading, keys, finish, dice, ways)  # the row may grow by a line
