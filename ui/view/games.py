"""What is shown the same way for either game."""

import random

from companion.game import Position, Roll, Source
from companion.in_security.rules import InSecurity
from companion.intrusion.rules import Intrusion
from companion.messages import Message, msg, verbatim
from companion.table import Step
from ui.view import in_security, intrusion

SOURCES = {
    Source.CAMERA: msg("camera"),
    Source.PHOTO: msg("photo"),
    Source.CORRECTED: msg("corrected"),
    Source.TYPED: msg("typed"),
    Source.VIRTUAL: msg("virtual"),
    Source.DEMO: msg("demo"),
}


def describe(position: Position) -> list[Message]:
    if isinstance(position, InSecurity):
        return in_security.describe(position)
    assert isinstance(position, Intrusion)
    return intrusion.describe(position)


def log_line(step: Step) -> Message:
    line = (in_security if isinstance(step.before, InSecurity) else intrusion).log_line(step)
    if isinstance(step.event, Roll):
        return msg("{roll} ({source})", roll=line, source=SOURCES[step.event.source])
    return line


def headline(position: Position) -> tuple[Message, Message]:
    """Who played what, and how it stands."""
    if isinstance(position, InSecurity):
        scores = verbatim(tuple(f"{player.name} {player.secrets}" for player in position.players))
        state = in_security.winners(position) if position.winners else msg("In progress")
        return msg("In Security: {scores}", scores=scores), state
    assert isinstance(position, Intrusion)
    names = tuple(hacker.name for hacker in position.hackers)
    who = msg(
        "Intrusion: {names} against {system}", names=names, system=intrusion.title(position.system)
    )
    return who, msg("In progress") if position.awaiting else intrusion.OUTCOMES[position.status]


def rematch(position: Position) -> Position:
    """A new game for the same people, under the same rules."""
    if isinstance(position, InSecurity):
        names = [player.name for player in position.players]
        first = random.randrange(len(names))
        return InSecurity.start(names, first, position.options, computers=position.computers)
    assert isinstance(position, Intrusion)
    return Intrusion.start(position.system, position.hackers, position.options)
