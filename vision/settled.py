"""What the tracker reports each time that the dice on the table have come to rest."""

from dataclasses import dataclass, replace
from enum import StrEnum

from vision.crops import Pixels
from vision.detect import Box
from vision.reading import Die, Doubt, Reading

Area = tuple[float, float, float, float]
"""Left, top, right and bottom, as fractions of the upright picture."""

WHOLE: Area = (0.0, 0.0, 1.0, 1.0)
SURELY = 0.8  # the chance from which a die was surely thrown, or surely not


class Change(StrEnum):
    """What has happened to a die since the last report."""

    THROWN = "thrown"
    PLACED = "placed"  # set down by a hand
    TURNED = "turned"  # in about the same place, with another face up
    MOVED = "moved"  # slid, nudged or lined up, with the same face up


@dataclass(frozen=True)
class TrackedDie:
    """One die in view. It keeps its `id` while it lies, is moved or is turned, but not if thrown."""

    id: int
    die: Die  # its box is in the pixels of the whole upright frame
    change: Change | None = None  # None if nothing has happened to it
    in_area: bool = True  # whether it lies in the rolling area
    zone: str | None = None  # the part of the action card that it lies on
    certainty: float = 1.0  # the chance that `change` is right about whether it was thrown

    @property
    def thrown(self) -> float:
        """Returns the chance that it was thrown since the last report."""
        return self.certainty if self.change is Change.THROWN else 1 - self.certainty


@dataclass(frozen=True, eq=False)
class SettledDice:
    """Every die that lies in view, and those that have been taken since the last report."""

    time: float
    frame: Pixels
    dice: tuple[TrackedDie, ...] = ()
    taken: tuple[TrackedDie, ...] = ()  # as they last lay
    maybe: tuple[Box, ...] = ()  # new things that may be dice, and where a thrown die was last seen
    first: bool = False  # whether the camera has just started, so that no change is known
    arm: float | None = None  # the angle in radians from which a hand reached for the taken dice
    missed: bool = False  # whether frames were lost while dice moved, so that one may be missing

    @property
    def reading(self) -> Reading:
        """Returns the dice in the rolling area."""
        return Reading(tuple(one.die for one in self.dice if one.in_area), self.maybe)

    @property
    def thrown(self) -> Reading:
        """Returns the dice that count as this throw. It is empty if nothing was thrown.

        It is not sure if a die may be missing from it, or may not belong to it.
        """
        dice, maybe = [], list(self.maybe)
        for one in (one for one in self.dice if one.in_area or one.zone):
            unclear = one.certainty < SURELY
            if one.change is Change.THROWN:
                dice.append(replace(one.die, doubt=Doubt.PRESENCE) if unclear else one.die)
            elif unclear:
                maybe.append(one.die.box)
        return Reading(tuple(dice), tuple(maybe) if dice else (), self.missed)
