"""How far teaching has got, in words."""

from collections.abc import Sequence

from calibration.profiles import Example
from calibration.progress import Progress, lacking_faces
from companion.core.messages import Message, dice_count, msg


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
