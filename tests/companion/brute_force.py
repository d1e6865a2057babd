"""Intrusion solved by the rules alone: every roll, and every place for every die."""

from contextlib import suppress
from functools import cache

import numpy as np

from companion.core.dice import every_roll
from companion.core.errors import Illegal
from companion.core.game import Roll
from companion.intrusion.rules import Place


@cache
def true_chance(position):
    if position.status != "running":
        return float(position.status == "cracked")
    if position.awaiting == "roll":
        counts, chances = every_roll(position.dice_wanted, np.full(10, 0.1))
        rolls = (Roll(tuple(np.repeat(range(1, 11), row).tolist())) for row in counts)
        return chances @ [true_chance(position.apply(roll)) for roll in rolls]
    places = {Place()}
    for die in position.dice:
        for place in list(places):
            for wall in range(len(position.walls)):
                with suppress(Illegal):
                    position.placed(place.adding(wall, [die]))
                    places.add(place.adding(wall, [die]))
    return max(true_chance(position.after(place)) for place in places)
