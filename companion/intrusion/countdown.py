"""When a System will respond and when it will lock down, if no more Firewalls are bypassed."""

from typing import NamedTuple

from companion.intrusion.rules import Intrusion, Place


class Countdown(NamedTuple):
    """Rolls are counted from 1."""

    roll: int  # the one that is being made or placed
    last_safe: int  # every later roll comes after a response
    last: int  # the Lock Down follows this one
    rises: tuple[int, ...]  # the different amounts that a response adds to an Authentication


def countdown(position: Intrusion) -> Countdown:
    """Returns the countdown of a run that is still going."""
    roll, last_safe, last, rises = position.rounds + 1, [], [], set()
    for at, wall in enumerate(position.walls):
        if not wall.bypassed:
            kernel = position.system.kernel_of(at)
            rise = kernel.motherboard - kernel.video_card
            last_safe.append(max(0, kernel.cpu))
            last.append(max(roll, kernel.cpu) + (10 - wall.authentication) // rise)
            rises.add(rise)
    return Countdown(roll, min(last_safe), min(last), tuple(sorted(rises)))


def about_to_lock(position: Intrusion) -> tuple[int, ...]:
    """Returns the Firewalls that lock the System after this round, unless they are bypassed."""
    walls = position.after(Place()).walls
    return tuple(at for at, wall in enumerate(walls) if wall.authentication > 10)
