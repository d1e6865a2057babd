"""A game's events in words, and the sheet that lists them."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from companion.core.game import Correction, Position, Roll, Source, Step
from companion.core.messages import Message, msg, verbatim
from ui.commands.play import ChooseCorrection, ShowLog
from ui.view.blocks import (
    Box,
    Button,
    Copy,
    Dialog,
    Dice,
    DrawnDie,
    Icon,
    Text,
    aside,
    blocks,
    column,
    row,
)
from ui.view.play.colours import seat_tones_through
from ui.view.play.presenter import presenter_of
from ui.view.theme import Tone

PAGE = 25  # events
SOURCES = {
    Source.CAMERA: msg("camera"),
    Source.PHOTO: msg("photo"),
    Source.CORRECTED: msg("corrected"),
    Source.TYPED: msg("typed"),
    Source.VIRTUAL: msg("virtual"),
    Source.DEMO: msg("demo"),
}


def _with_origin(line: Message, step: Step) -> Message:
    if isinstance(step.event, Roll):
        return msg("{roll} ({source})", roll=line, source=SOURCES[step.event.source])
    if isinstance(step.event, Correction) and step.event.by:
        return msg("{event} (by {name})", event=line, name=step.event.by)
    return line


def log_line(step: Step) -> Message:
    """Returns the event in words, with how a roll came in and which player made a correction."""
    return _with_origin(presenter_of(step.before).log_line(step), step)


def copy_button(step: Step) -> Button:
    return Button(msg("Copy as text"), Copy((log_line(step),)), icon="copy")


def _row(at: int, step: Step, tones: Sequence[Tone], editable: bool) -> Box:
    line = _with_origin(presenter_of(step.before).log_entry(step, tones), step)
    event, sides = step.event, step.before.sides
    rolled = event.dice if isinstance(event, Roll) and sides else ()
    dice = Dice(tuple(map(DrawnDie, rolled)), sides, 30, align="left") if rolled else None
    return row(
        Text(verbatim(at + 1), "small", "dim", "right", lines=1, width=24),
        column(Text(line), dice, gap=4, grow=1, justify="center"),
        Icon("pencil-simple", 16, "dim", outline=True) if editable else None,
        replace(copy_button(step), quiet=True) if rolled and not editable else None,
        fill="panel",
        padding=(8, 6),
        action=ChooseCorrection(at) if editable else None,
    )


def log_sheet(
    start: Position, steps: Sequence[Step], count: int, editable: Callable[[int], bool]
) -> Dialog:
    """Returns the latest events, the newest first. `editable` says which may be corrected."""
    tones, latest = seat_tones_through(start, steps), range(len(steps))[::-1][: max(0, count)]
    rows = column((_row(at, steps[at], tones[at], editable(at)) for at in latest), gap=4)
    hint = aside(msg("Tap a move or a roll to correct it.")) if editable(len(steps) - 1) else None
    older = Button(msg("Older"), ShowLog(count + PAGE)) if len(steps) > count else None
    return Dialog(
        msg("Log"), blocks(hint if steps else aside(msg("Nothing has happened yet.")), rows, older)
    )
