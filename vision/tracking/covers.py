"""Finds the hands, sleeves and cups in the latest picture, and the arms that have come to rest."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from vision.tracking.foreground import (
    Foreground,
    Region,
    change_of_colour,
    colour_of,
    has_gone,
    regions,
    union,
)
from vision.tracking.masks import Mask, count, dilated
from vision.tracking.patches import Spot, footprints
from vision.tracking.view import STILL, View

RIM = 0.12  # the share of the picture, along each edge, in which a hand hides no throw


def _share(part: Region, mask: Mask) -> float:
    return count(part.mask & mask) / count(part.mask)


def foreground_of(view: View, dice: Sequence[Spot]) -> Foreground:
    """Returns what is in the latest picture, other than the table and these dice."""
    solid = view.latest.difference(view.background).solid
    lying = footprints(dice, solid.shape, 0.65)
    found, near_dice = Foreground(solid, view.side, lying), dilated(lying, 5)
    were_dice = footprints(view.lying, solid.shape, 0.9)
    moving, moved = view.moved_within(STILL), view.moved_within(np.inf)

    def is_there(part: Region) -> bool:
        now = view.latest.picture
        # Dice stood out more than the arm that hides them does.
        ignored = near_dice | were_dice if part.at_edge and part.is_cover else near_dice
        return _share(part, moving) > 0.03 or not has_gone(part, view.background, now, ignored)

    def has_other_hue(part: Region) -> bool:
        change = change_of_colour(partial(colour_of, part), view.background, view.latest.picture)
        return part.at_edge and bool(np.ptp(change) > 0.6)

    # What differs although nothing ever moved there is a trick of the light. But in the dark an
    # arm as bright as the table hardly shows any movement.
    covers = [p for p in found.covers if _share(p, moved) > 0.05 or has_other_hue(p)]
    things = [p for p in found.things if _share(p, moved) > 0.05]
    found.covers = list(filter(is_there, covers))
    whole = regions(solid, view.side) if count(solid & ~lying) > view.side**2 else []
    found.traces = [part for part in whole if part.is_cover and not is_there(part)]
    found.things = list(filter(is_there, things))
    return found


def inner_part(mask: Mask) -> Mask:
    """Returns a mask without its rim."""
    rim = round(min(mask.shape) * RIM)
    return mask[rim:-rim, rim:-rim]


def reaches_in(foreground: Foreground, view: View) -> bool:
    """Returns whether a hand or a cup is far enough in to hide or to hold dice."""
    return count(inner_part(foreground.covered & view.watched)) > 0.5 * view.side**2


class RestingArms:
    """The arms that kept still until they joined the background, and have not moved away since."""

    def __init__(
        self, view: View, foreground: Foreground, stirring: Mask, dice: Sequence[Spot]
    ) -> None:
        """`stirring` is where something has lately moved. A thing that `dice` lie on is no arm."""
        self._side, self._moved = view.side, view.moved_within(np.inf)
        differs = view.latest.difference(view.background).faint
        known = regions(view.resting, view.side) if view.resting.any() else []
        self._arms = [
            arm
            for arm in known
            if _share(arm, differs) < 0.3 and all(die.share(arm.mask, 0.5) < 0.9 for die in dice)
        ]
        still = [c for c in foreground.covers if c.at_edge and _share(c, stirring) < 0.5]
        self.mask = union(self._arms + still, differs.shape)
        """Where they are, with those that will be among them once this picture is the background."""

    def touched(self) -> list[Region]:
        """Returns those at whose edge something has moved."""
        return [
            arm
            for arm in self._arms
            if count(dilated(arm.mask, self._side / 2) & self._moved) > 0.1 * self._side**2
        ]
