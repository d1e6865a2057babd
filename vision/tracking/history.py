"""Keeps the pictures since the last report, and finds the hands and the moving dice in them."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache

import cv2
import numpy as np

from vision.tracking.difference import Difference, Thumbnail
from vision.tracking.foreground import Foreground, Region, colour_at, colour_of, union
from vision.tracking.masks import Mask, above, closed, dilated
from vision.tracking.patches import (
    Spot,
    footprints,
    rough_likeness,
    shows,
    shows_at_any_focus,
    shows_nearby,
)

LONGEST = 150  # moments kept, which is at least seven seconds of movement
LET_GO = 0.15  # seconds for which a die may still settle after a hand has set it down
FLIGHT = 0.6  # seconds before it stops in which a thrown die is looked for
UNSEEN_FOR = 7.0  # seconds for which a sleeve may hide a whole throw
TOUCHING = 0.95  # sides from a die's middle within which a hand may be holding it
NEARBY = 3.0  # the same, within which its movement may be taken for the die's


@dataclass(eq=False)
class Moment:
    """A steadied picture, and where it has moved since the one before."""

    time: float
    picture: Thumbnail
    moved: Mask
    shift: float = 0.0  # px by which the steadying has moved a corner of the picture, at most
    has_loose_things: bool = False  # whether small things were noticed moving in it
    _against: tuple[Thumbnail, Difference] | None = field(default=None, repr=False)

    def difference(self, background: Thumbnail) -> Difference:
        if self._against is None or self._against[0] is not background:
            self._against = background, Difference(background, Thumbnail(self.picture.colours))
        return self._against[1]


class History:
    """The moments between the last report and now, seen with hindsight of where the dice lie."""

    def __init__(
        self,
        background: Thumbnail,
        moments: Sequence[Moment],
        old: Sequence[Spot],
        new: Sequence[Spot],
        traces: list[Region],
        since: float,
    ) -> None:
        self._since = since  # the time of the background, which some moments may precede
        self.background, self.moments, self.now = background, moments, moments[-1].picture
        self.side = float(np.median([spot.side for spot in (*old, *new)] or [1]))
        self._old, self._new, self._shape = old, new, background.grey.shape
        self._traces = closed(union(traces, self._shape), self.side) & ~footprints(
            old, self._shape, 0.9
        )
        self.foreground, self._shaded = cache(self._foreground), cache(self._shade)
        self.lying, self.masks = cache(self._lying), cache(self._passing)

    def _lying(self, spot: Spot) -> list[bool]:
        """Returns, for each moment, whether the spot looked as it does now."""
        return [shows(moment.picture, self.now, spot) for moment in self.moments]

    def _passing(self, index: int) -> tuple[Mask, Mask, Mask]:
        """Returns a moment's solid and faint masks without what has stayed, and its lying dice."""
        moment, last = self.moments[index], self.moments[-1]
        difference = moment.difference(self.background)
        ratio = moment.picture.log - self.now.log
        ratio -= np.median(ratio[::8, ::8])
        changed = above(cv2.blur(np.abs(ratio), (7, 7)), 0.06)
        passing = changed | ~last.difference(self.background).faint
        lying = footprints((s for s in self._new if self.lying(s)[index]), self._shape, 0.65)
        stayed = self._traces & changed  # a cover that was in the background, and is there still
        solid, faint = ((mask & passing) | stayed for mask in (difference.solid, difference.faint))
        return solid | (faint & difference.brighter & above(ratio, 0.3)), faint, lying

    def _foreground(self, index: int) -> Foreground:
        solid, _, dice = self.masks(index)
        found = Foreground(solid, self.side, dice)
        bunches = [
            part
            for part in found.covers
            if not part.at_edge
            and part.area < 2 * len(self._new)
            and self._is_dice(part, index, self._new)
        ]
        found.covers = [part for part in found.covers if part not in bunches]
        found.things += bunches
        return found

    def _is_dice(self, part: Region, index: int, like: Sequence[Spot]) -> bool:
        """Returns whether a region has the colour of these dice, rather than the table's."""
        colour, table = (colour_of(part, p) for p in (self.moments[index].picture, self.background))
        nearest = min(np.abs(colour - colour_at(self.now, spot)).sum() for spot in like)
        return bool(nearest < 1.2 * np.abs(colour - table).sum())

    def _shade(self, index: int) -> Mask:
        """Returns where there is a shadow, or a hand of the table's own colour."""
        _, faint, dice = self.masks(index)
        wake = dilated(self.foreground(max(0, index - 1)).covered, 5)  # of a hand that is seen
        moved = closed(self.moments[index].moved & ~wake, self.side / 2)
        return Foreground(faint | moved, self.side, dice).covered

    def span(self, index: int, seconds: float) -> range:
        """Returns the moments from so long before this one up to it, and at least one before it."""
        start = max(0, index - 1)
        while start and self.moments[start - 1].time >= self.moments[index].time - seconds:
            start -= 1
        return range(start, index + 1)

    def _covered(self, spot: Spot, indices: Sequence[int], reach: float) -> bool:
        return any(spot.share(self.foreground(i).covered, reach) > 0.03 for i in indices)

    def hand_near(self, spot: Spot, index: int, reach: float) -> bool:
        """Returns whether a cover was within so many sides of a spot just before a moment."""
        return any(spot.share(self.foreground(i).covered, reach) for i in self.span(index, LET_GO))

    def _replaced(self, spot: Spot) -> list[int]:
        """Returns the moments in which the spot of a die showed something else, but no cover."""
        away = [i for i, lying in enumerate(self.lying(spot)) if not lying]
        return [
            i
            for i in away
            if spot.share(self.masks(i)[0], 0.35) > 0.5 and not self._covered(spot, [i], 0.5)
        ]

    def jumps(self, spot: Spot) -> list[int]:
        """Returns the moments in which a die moved at this spot, with no hand or shadow by it."""
        return [index for index in range(len(self.moments)) if self._is_jump(spot, index)]

    def _is_jump(self, spot: Spot, index: int) -> bool:
        return (
            not self.lying(spot)[index]
            and spot.share(self.moments[index].moved, 0.45) > 0.1
            and not self._covered(spot, [index], TOUCHING)
            and not spot.share(self._shaded(index), TOUCHING)
        )

    def was_astir(self, spot: Spot) -> bool:
        """Returns whether the die at this spot was seen moving with nothing over it."""
        return sum(spot.share(self.moments[i].moved, 0.45) > 0.1 for i in self._replaced(spot)) >= 2

    def always_lay(self, spot: Spot) -> bool:
        """Returns whether the spot showed this die before, or has changed only in light and focus."""
        if any(
            alike(self.background, self.now, spot) for alike in (shows_at_any_focus, shows_nearby)
        ):
            return not self.was_bare(spot)
        stirred = max(spot.share(moment.moved, 0.5) for moment in self.moments)
        if stirred < 0.15 and rough_likeness(self.background, self.now, spot) > 0.95:
            return True  # it was far out of focus
        solid = self.moments[-1].difference(self.background).solid
        return not any(spot.share(mask, 0.5) for mask in (solid, *(m.moved for m in self.moments)))

    def was_bare(self, spot: Spot) -> bool:
        """Returns whether the die at this spot was away for a while, with nothing over it."""
        bare = [
            self.moments[i].time
            for i in self._replaced(spot)
            if not spot.share(self.moments[i].moved, 1)
            and not shows_at_any_focus(self.moments[i].picture, self.now, spot)
        ]
        return len(bare) >= 3 and bare[-1] - bare[0] > 0.2

    def flying(self, index: int, like: Sequence[Spot]) -> list[Region]:
        """Returns the moving things in a moment that have the size and colour of these dice."""
        moment = self.moments[index]
        return [
            thing
            for thing in self.foreground(index).things
            if thing.area > 0.4
            and thing.spot.share(moment.moved, 0.5) > 0.03
            and self._is_dice(thing, index, like)
        ]

    def moved_freely(self, spots: Sequence[Spot], index: int) -> bool:
        """Returns whether most of these dice moved with no arm by them, about the time of a moment.

        A bunch of dice can be taken for a cover or a shadow, but it does not reach the edge.
        """

        def shows_it(at: int) -> bool:
            covers = (part for i in (at - 1, at) for part in self.foreground(i).covers)
            arms = union([part for part in covers if part.at_edge], self._shape)
            free = (spot for spot in spots if not spot.share(arms, TOUCHING))
            return 2 * sum(s.share(self.moments[at].moved, 1) > 0.03 for s in free) >= len(spots)

        time = self.moments[index].time
        near = (
            at for at, moment in enumerate(self.moments) if abs(moment.time - time) < FLIGHT / 2
        )
        return sum(shows_it(at) for at in near if at) >= 2

    def flight(self, spots: Sequence[Spot], index: int, sliding: int) -> int | None:
        """Returns the moment at which dice like these were last seen to fly before this one.

        They must have been clear of every cover in three frames on end, and not in one place:
        where a die has gone from, the table can look like a die. `sliding` other dice are not counted.
        """

        @cache
        def clear(at: int) -> list[Spot]:
            flying = (thing.spot for thing in self.flying(at, spots) if thing.compact)
            return [spot for spot in flying if not spot.share(self.foreground(at).covered, 1)]

        def shows_flight(at: int) -> bool:
            if any(2 * (len(clear(near)) - sliding) < len(spots) for near in (at, at - 1, at + 1)):
                return False
            return any(all(a.distance(b) > 0.3 for b in clear(at + 1)) for a in clear(at - 1))

        for at in reversed(self.span(index, UNSEEN_FOR)[1:-1]):
            if self.moments[at].has_loose_things and shows_flight(at):
                return at
        return None
