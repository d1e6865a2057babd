"""Teaching the reader one's dice: the throw to check, and how far teaching has got."""

from collections.abc import Sequence
from functools import partial

from calibration.profiles import Example
from calibration.progress import Progress, lacking_faces
from companion.core.messages import Message, dice_count, msg, verbatim
from ui.commands import Answer
from ui.commands.camera import EndThrow, ForgetProfile, NameDie, NewProfile, TeachPhoto, UseProfile
from ui.view.blocks import (
    Button,
    Dialog,
    Dice,
    DrawnDie,
    Field,
    Mark,
    PickFile,
    Picture,
    Text,
    aside,
    blocks,
    choice,
    heading,
    keypad,
    panel,
    row,
)
from ui.view.camera.draft import Draft
from ui.view.camera.picture import picture_view
from ui.view.camera.placing import PLACING
from ui.view.camera.setup import beside
from ui.view.screen import View
from ui.view.theme import Room, Tone
from vision.reading import FACES

TITLE = msg("Teach it my dice")


def progress_lines(
    examples: Sequence[Example], kind: str, progress: Progress | None
) -> list[Message]:
    """Returns how many dice were taught, which faces are lacking, and whether it has helped."""
    taught, lacking = sum(e.kind == kind for e in examples), lacking_faces(examples, kind)
    lines = [
        msg("Taught so far: {dice}.", dice=dice_count(taught)),
        msg("Still needed: more of {faces}.", faces=lacking)
        if lacking
        else msg("Every face is covered."),
    ]
    if progress is None:
        return lines
    if not progress.needed:
        return [*lines, msg("These dice read well even without teaching.")]
    if not progress.helped:
        return [*lines, msg("Teaching has not helped yet. Roll some more.")]
    helped = msg(
        "Teaching has helped. Wrong: {wrong}, now {wrong_now}. Asked about: {asked}, now {asked_now}.",
        wrong=progress.before.wrong,
        wrong_now=progress.after.wrong,
        asked=progress.before.asked,
        asked_now=progress.after.asked,
    )
    return [*lines, helped]


def _sides(kind: str) -> int:
    return int(kind[1:])


def _ask(draft: Draft, at: int, kind: str) -> Dialog:
    pixels = draft.close_up(at)
    parts = blocks(
        None if pixels is None else Picture(pixels, msg("The die"), width=120, height=120),
        keypad(FACES[kind], _sides(kind), partial(NameDie, at)),
        Button(msg("Not a die"), NameDie(at, None), tone="danger"),
    )
    return Dialog(msg("What does this die show?"), parts, key=f"die {at} {draft.slots[at].box}")


def checking(draft: Draft, kind: str, room: Room) -> View:
    """Returns a throw as it was read, with each die open to correction."""
    assert draft.picture is not None
    dice, marks = [], []
    for at, slot in enumerate(draft.slots):
        tone: Tone = "warning" if slot.doubt else "text"
        dice.append(DrawnDie(slot.value, tone, "?" if slot.doubt else "", _ask(draft, at, kind)))
        if slot.box:
            label = "?" if slot.value is None else str(slot.value)
            marks.append(
                Mark(slot.box, label, "warning" if slot.doubt else "gain", action=dice[-1].action)
            )
    asked = msg("Tap any die that is wrong, then confirm.") if dice else msg("No dice were found.")
    words = Text(asked, "heading"), Dice(tuple(dice), _sides(kind), 56, "roll")
    right = Button(msg("These are right"), EndThrow(True) if draft.values else None, solid=True)
    picture = picture_view(draft.picture, marks, msg("The roll"))
    return View(
        TITLE,
        beside(picture, words, (Button(msg("Skip"), EndThrow(False)), right), room),
        awake=True,
    )


def waiting(
    profiles: Sequence[str],
    chosen: str,
    kind: str,
    progress: Sequence[Message],
    live: Picture | None,
    room: Room,
) -> View:
    """Returns whose dice are being taught and how far that has got, until the next throw."""
    names = {"": msg("No profile"), **{name: verbatim(name) for name in profiles}}
    naming = Field("profile", msg("Name"), command=NewProfile(), submit=msg("Save"))
    new = Button(
        msg("New profile"), Dialog(msg("New profile"), (naming,)), icon="plus", solid=not chosen
    )
    about = aside(
        msg("A profile remembers how your dice look. Corrections during play teach it too.")
    )
    whose = blocks(
        heading(msg("Whose dice?")), choice(names, chosen, UseProfile, 130) if profiles else about
    )
    if not chosen:
        return View(TITLE, beside(live or panel(PLACING), whose, (new,), room))
    words = blocks(
        Text(msg("Roll a handful of your dice."), "heading", "action"),
        choice({one: verbatim(one) for one in FACES}, kind, partial(Answer, "kind"), 66),
        map(Text, progress),
        whose,
        row(
            Button(msg("Reset"), ForgetProfile(), grow=1),
            Button(msg("Delete"), ForgetProfile(True), tone="danger", grow=1),
        ),
    )
    photo = Button(
        msg("Read a photo"), PickFile(TeachPhoto(), photo=True), icon="camera", solid=not live
    )
    return View(
        TITLE,
        beside(live or panel(PLACING), words, (new, photo), room),
        dropped=TeachPhoto(),
        awake=True,
    )
