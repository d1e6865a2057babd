"""Turns the tracker's reports into observations, which have no picture."""

from companion.core.faces import sides_of
from companion.core.game import Source
from companion.following.follower import Observation, SeenDie
from vision.settled import Change, SettledDice, TrackedDie


def observation_of(settled: SettledDice, source: Source, card: bool) -> Observation:
    """Returns a report as a game's follower takes it. `card` is whether the card is in view."""

    def seen(one: TrackedDie) -> SeenDie:
        # A die that a hand set down is not cocked. One that was slid and seems so may hide another.
        handled = one.change in (Change.PLACED, Change.TURNED)
        return SeenDie(
            one.id,
            one.die.value,
            one.change.value if one.change else None,
            one.die.has_clear_value if handled else one.die.sure,
            one.in_area,
            one.zone,
            one.die.likeliest,
            one.die.centre,
            one.die.side,
            0.0 if settled.first else one.thrown,
            sides_of(one.die.kind),
        )

    dice = tuple(map(seen, settled.dice))
    complete = not (settled.maybe or settled.missed)
    return Observation(settled.time, dice, complete, settled.first, card, source, settled.arm)
