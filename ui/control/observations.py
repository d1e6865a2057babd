"""Turns the tracker's reports into observations, which know no pixels."""

from statistics import median

from companion.following import Observation, SeenDie
from companion.game import Source
from vision.settled import Change, SettledDice, TrackedDie


def observation_of(settled: SettledDice, source: Source, card: bool) -> Observation:
    """Returns a report as a game's follower takes it. `card` is whether the card is in view."""
    sides = [one.die.side for one in (*settled.dice, *settled.taken)]
    width = median(sides or [1.0])

    def seen(one: TrackedDie) -> SeenDie:
        x, y = one.die.centre
        handled = one.change and one.change is not Change.THROWN  # so it is not cocked
        return SeenDie(
            one.id,
            one.die.value,
            one.change.value if one.change else None,
            one.die.has_clear_value if handled else one.die.sure,
            one.in_area,
            one.zone,
            one.die.likeliest,
            (x / width, y / width),
        )

    dice, taken = tuple(map(seen, settled.dice)), tuple(map(seen, settled.taken))
    unit = width if sides else None
    return Observation(
        settled.time, dice, taken, not settled.maybe, settled.first, card, source, unit, settled.arm
    )
