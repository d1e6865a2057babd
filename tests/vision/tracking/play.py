"""Makes short rendered films, and sums up what the tracker reports of them."""

from dataclasses import replace

import numpy as np

from models.training.films.scene import Scene
from models.training.films.table import Habits, LaidTable

FELT = Scene(size=(480, 360), rate=12, across=32)
WOOD = replace(FELT, surface="wood", seed=1)
MIDDLE = (0.3, 0.25, 0.7, 0.75)


class Play(LaidTable):
    """A table with one player, and dice that lie on it from the start at these places."""

    def __init__(self, *places, scene=FELT):
        super().__init__(scene, Habits(), 2)
        self.person = self.people[0]
        self.person.seat = np.pi / 2
        self.lying = [self.new_die(spot=scene.spot(*place)) for place in places]
        self.wait(0.3)

    def roll(self, count, style="slide", mishap=""):
        dice = [self.new_die() for _ in range(count)]
        self.throw(self.person, dice, MIDDLE, style, mishap)
        return dice

    def frames(self):
        self.withdraw(self.person)
        self.wait(0.7)
        return list(self.film.frames())


def values(dice):
    return sorted(die.value for die in dice)


def rolls(reports):
    return [report.thrown.values for report in reports if report.thrown.dice]


def changes(reports):
    """Returns each change that was reported, as its name and the die's value."""
    found = [(one.change, one.die.value) for r in reports for one in r.dice if one.change]
    return sorted(found + [("taken", one.die.value) for r in reports for one in r.taken])
