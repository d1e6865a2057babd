"""Follows frames, and reports what has happened to each die whenever the dice are at rest."""

from dataclasses import replace
from itertools import count
from math import dist

import cv2

from vision import motion
from vision.crops import Pixels
from vision.read import Reader
from vision.reading import Die
from vision.settle import Settler
from vision.settled import WHOLE, Area, Change, SettledDice, TrackedDie


class DiceTracker:
    """Turns upright RGB frames into reports of thrown, placed, turned, moved and taken dice."""

    def __init__(self, reader: Reader, kind: str | None, area: Area = WHOLE) -> None:
        self.expected: tuple[int, ...] = ()
        """The sizes of throw that the game would accept now."""
        self.extra_area: Area | None = None
        """A part of the picture whose dice are tracked too."""
        self._settler, self._area = Settler(reader, kind), area
        self._dice: list[TrackedDie] | None = None
        self._ids = count(1)
        self._key: motion.Still | None = None
        self._arms: list[tuple[float, motion.Mask]] = []

    @property
    def moving(self) -> bool:
        """Returns whether something has moved since the dice were last at rest."""
        return self._settler.moving

    def feed(self, frame: Pixels, time: float) -> SettledDice | None:
        """Takes the next frame, and returns a report if the dice have come to rest changed."""
        small = motion.thumbnail(frame)
        if self._key and self._key.image.shape == small.shape and self.moving:
            arms = motion.arms(self._key, small, small[..., 0] * 0, motion.SIZE / 12)
            if arms.any():
                recent = [(when, mask) for when, mask in self._arms if when > time - 0.5]
                self._arms = [*recent, (time, arms)]
        rest = self._settler.feed(frame, time)
        if rest is None:
            return None
        first, old = self._dice is None and not any(rest.moved), list(self._dice or ())
        areas = [self._area, self.extra_area or self._area]
        seen = [d for d in rest.reading.dice if any(_inside(d, a, frame) for a in areas)]
        moved = dict(zip(rest.reading.dice, rest.moved, strict=True))
        dice = []
        for die in sorted(seen, key=moved.__getitem__):
            near = sorted(old, key=lambda one: dist(one.die.centre, die.centre))
            same = [one for one in near if one.die.value == die.value]
            change: Change | None
            if first or not moved[die]:
                change, match = None, near[:1]
            elif not self._handled(die, frame, time):
                change, match = Change.THROWN, []
            elif same:
                change, match = Change.MOVED, same[:1]
            elif near and dist(near[0].die.centre, die.centre) < die.side:
                change, match = Change.TURNED, near[:1]
            else:
                change, match = Change.PLACED, []
            old = [one for one in old if one not in match]
            number = match[0].id if match else next(self._ids)
            dice.append(TrackedDie(number, die, change, _inside(die, self._area, frame)))
        self._dice = [replace(one, change=None) for one in dice]
        self._key, self._arms = motion.Still(small), []
        if not (first or old or any(one.change for one in dice)):
            return None
        return SettledDice(time, rest.frame, tuple(dice), tuple(old), rest.reading.maybe, first)

    def _handled(self, die: Die, frame: Pixels, time: float) -> bool:
        x, y = (int(at * motion.SIZE / max(frame.shape[:2])) for at in die.centre)
        return any(cv2.countNonZero(m[y : y + 1, x : x + 1]) for t, m in self._arms if t > time - 1)


def _inside(die: Die, area: Area, frame: Pixels) -> bool:
    x, y = die.centre[0] / frame.shape[1], die.centre[1] / frame.shape[0]
    return area[0] <= x <= area[2] and area[1] <= y <= area[3]
