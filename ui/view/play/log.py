"""A game's events in words."""

from companion.core.game import Correction, Roll, Source
from companion.core.messages import Message, msg
from companion.storage.table import Step
from ui.view.play.presenter import presenter_of

SOURCES = {
    Source.CAMERA: msg("camera"),
    Source.PHOTO: msg("photo"),
    Source.CORRECTED: msg("corrected"),
    Source.TYPED: msg("typed"),
    Source.VIRTUAL: msg("virtual"),
    Source.DEMO: msg("demo"),
}


def log_line(step: Step) -> Message:
    """Returns the event in words, with how a roll came in and which player made a correction."""
    line = presenter_of(step.before).log_line(step)
    if isinstance(step.event, Roll):
        return msg("{roll} ({source})", roll=line, source=SOURCES[step.event.source])
    if isinstance(step.event, Correction) and step.event.by:
        return msg("{event} (by {name})", event=line, name=step.event.by)
    return line
