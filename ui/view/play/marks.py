"""Which dice are marked in a picture, and what tapping each of them does."""

from collections.abc import Callable, Collection

from companion.core.faces import Face
from companion.core.messages import msg
from ui.view.blocks import Action, Mark, Picture
from ui.view.camera.draft import Draft, Slot
from ui.view.camera.picture import picture_view
from ui.view.theme import Tone
from vision.detect import Box
from vision.settled import SettledDice


def _label(face: int | str | None, doubtful: bool) -> str:
    return f"{'' if face is None else face}{'?' if doubtful else ''}"


def draft_picture(
    draft: Draft, tap: Callable[[int], Action | None], add: Action | None = None
) -> Picture | None:
    """Returns the picture that a draft was read from.

    `tap` gives the action of the die at each place in the draft, and `add` is for a tap elsewhere.
    """

    def mark(at: int, slot: Slot, box: Box) -> Mark:
        face = None if slot.value is None else Face(slot.sides, slot.value).printed
        tone: Tone = "warning" if slot.doubt else "gain"
        return Mark(box, _label(face, bool(slot.doubt)), tone, action=tap(at))

    if draft.picture is None:
        return None
    marks = [mark(at, slot, slot.box) for at, slot in enumerate(draft.slots) if slot.box]
    return picture_view(draft.picture, marks, msg("The roll"), add)


def table_picture(
    settled: SettledDice,
    pool: Collection[int] | None = None,
    pick: Callable[[int], Action | None] | None = None,
    wrong: Collection[int] = (),
) -> Picture:
    """Returns the table with the dice of the `pool` lit, and those of the `wrong` kind crossed.

    Without a pool, it shows the whole picture.
    """
    marks = []
    for one in settled.dice:
        die, lit = one.die, one.in_area if pool is None else one.id in pool
        if one.id in wrong:
            marks.append(Mark(die.box, "×", "danger"))
        elif die.face or die.doubt:
            action = pick(die.value) if pick and lit and die.value else None
            label = _label(die.face, not die.sure)
            tone: Tone = ("gain" if die.sure else "warning") if lit else "dim"
            marks.append(Mark(die.box, label, tone, lit, action))
    return picture_view(settled.frame, marks, msg("The table"), whole=pool is None)


def moment_picture(settled: SettledDice, asked: Collection[int]) -> Picture:
    """Returns the table as it once was, with the dice that a question is about picked out."""
    marks = [
        Mark(one.die.box, _label(one.die.value, False), "warning" if one.id in asked else "dim")
        for one in settled.dice
        if one.die.value and (one.in_area or one.id in asked)
    ]
    return picture_view(settled.frame, marks, msg("The table at the moment in question"))
