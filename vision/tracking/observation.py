"""One reading of the table: the dice, what has happened to them, and what may be missing from it."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np

from vision.detect import Box
from vision.reading import Reading
from vision.settled import Change
from vision.tracking.changes import Changes, LyingDie
from vision.tracking.foreground import Foreground, Region, has_gone
from vision.tracking.history import FLIGHT, TOUCHING, Replay
from vision.tracking.masks import Mask, count, dilated
from vision.tracking.patches import Face, Spot, footprints, shows_at_any_focus
from vision.tracking.view import View

FORGOTTEN = 60.0  # seconds after which a hidden die counts as taken
RIM = 0.12  # the share of the picture, along each edge, in which a hand hides no throw


def foreground_of(view: View, side: float, dice: Sequence[Spot]) -> Foreground:
    """Returns what is in the latest picture, other than the table and these dice."""
    solid = view.latest.difference(view.background).solid
    lying = footprints(dice, solid.shape, 0.65)
    found, near_dice = Foreground(solid, side, lying), dilated(lying, 5)
    moving = view.moving_now

    def is_there(part: Region) -> bool:
        stirring = count(part.mask & moving) > 0.03 * part.area * side**2
        return stirring or not has_gone(part, view.background, view.latest.picture, near_dice)

    found.traces = [part for part in found.covers if not is_there(part)]
    found.covers = [part for part in found.covers if part not in found.traces]
    found.things = [
        t for t in found.things if t.spot.share(view.watched, 0.2) > 0.5 and is_there(t)
    ]
    return found


class Observation:
    """Compares a reading of the latest frame with the dice that were last reported."""

    def __init__(
        self, view: View, known: Sequence[LyingDie], reading: Reading, side: float
    ) -> None:
        self.moment, self.shot, self._view = view.latest, view.shot, view
        self._background, self._moments = view.background, view.replayed
        seen = [
            LyingDie(die, self.shot.spot_of(die.box), Face(self.shot.frame, die.box))
            for die in reading.dice
        ]
        self._changes = changes = Changes(known, seen)
        self.side = float(np.median([one.spot.side for one in seen])) if seen else side
        self._seen = [one.spot for one in seen]
        self.foreground = foreground_of(view, self.side, self._seen)
        for old in list(changes.gone):
            self._look_for(old)
        self.arrived = list(changes.new)
        """The dice that are not as they were."""
        self._missing = {one.id for one in changes.gone}
        self._earlier = view.earlier_shot
        self._known = [one.spot for one in known]
        self.maybe = [box for box in reading.maybe if self._is_new(self.shot.spot_of(box))]

    def _is_new(self, spot: Spot) -> bool:
        return not shows_at_any_focus(self._background, self.moment.picture, spot)

    def _look_for(self, old: LyingDie) -> None:
        """Keeps a die that the reader did not find, if it is still there or may be hidden."""
        if any(old.spot.distance(spot) < 0.6 for spot in self._seen):
            return
        box = self.shot.box_of(old.spot)
        height, width = self.shot.frame.shape[:2]
        in_picture = 0 < box[0] + box[2] < 2 * width and 0 < box[1] + box[3] < 2 * height
        since = self.shot.time if old.hidden_since is None else old.hidden_since
        if old.face.likeness(Face(self.shot.frame, box), any_focus=True) > 0.8:
            self._changes.keep(old, None)
        elif in_picture and self._is_hidden(old) and self.shot.time - since < FORGOTTEN:
            self._changes.keep(old, since)

    def _is_hidden(self, old: LyingDie) -> bool:
        """Returns whether a die's place is under a cover, or one that has joined the background."""
        unchanged = old.spot.share(self.moment.difference(self._background).solid, 1) < 0.1
        covered = old.spot.share(self.foreground.covered, 0.5) > 0.15
        return covered or (unchanged and old.hidden_since is not None)

    @cached_property
    def _replay(self) -> Replay:
        replay = Replay(
            self._background, self._moments, self._known, self._seen, self.foreground.traces
        )
        if self._changes.new:
            self._changes.explain(replay)
        return replay

    @cached_property
    def dice(self) -> list[LyingDie]:
        """Returns every die from left to right, with its change and its box in this frame."""
        _ = self._replay
        placed = []
        for one in self._changes.dice:
            if one.spot not in self._seen:
                one = replace(one, die=replace(one.die, box=self.shot.box_of(one.spot)))
            placed.append(one)
        return sorted(placed, key=lambda one: one.die.centre)

    @property
    def taken(self) -> list[LyingDie]:
        _ = self._replay
        return self._changes.gone

    @property
    def changed(self) -> list[LyingDie]:
        return [one for one in self.dice if one.change]

    @property
    def thrown(self) -> list[LyingDie]:
        return [one for one in self.dice if one.change is Change.THROWN]

    @cached_property
    def unread(self) -> list[Region]:
        """Returns the new things of a die's size and shape in which the reader finds no die."""
        near = [one.spot for one in (*self.dice, *self.taken)]
        return [
            thing
            for thing in self.foreground.things
            if thing.compact
            and 0.4 < thing.area < 2.5
            and all(spot.distance(thing.spot) > 0.8 for spot in near)
            and not self._view.is_restless(thing.spot)
        ]

    @cached_property
    def in_flight(self) -> int:
        """Returns how many dice of the throw were seen at one time while it was under way."""
        replay, spots = self._replay, [one.spot for one in self.thrown]
        stops = [replay.arrival(spot).index for spot in spots]
        counts = [
            len(replay.flying(index, spots)) + sum(stop <= index for stop in stops)
            for index in replay.span(min(stops), FLIGHT)
        ]
        return sorted(counts)[-min(2, len(counts))]

    @property
    def doubtful_places(self) -> tuple[Box, ...]:
        """Returns the new things that may be dice although they are not read as such."""
        faint = [self.shot.spot_of(box) for box in self.maybe]
        unread = [t.spot for t in self.unread if all(t.spot.distance(s) > 0.7 for s in faint)]
        return (*self.maybe, *map(self.shot.box_of, unread))

    def is_like(self, earlier: "Observation") -> bool:
        """Returns whether the same dice have come, and as many have gone, as in an earlier one."""
        return self._missing == earlier._missing and all(
            self.shot.face_at(one.spot).likeness(earlier.shot.face_at(one.spot)) > 0.85
            for one in (*self.arrived, *earlier.arrived)
        )

    def has_lost(self, dice: Sequence[LyingDie]) -> bool:
        """Returns whether any of these dice, which were seen earlier, has left its place."""
        return any(
            one.spot.share(self.foreground.covered, TOUCHING) < 0.03
            and one.face.likeness(self.shot.face_at(one.spot), any_focus=True) < 0.6
            for one in dice
        )

    def _steadiness(self, spot: Spot) -> float:
        return self.shot.face_at(spot).likeness(self._earlier.face_at(spot))

    @cached_property
    def in_motion(self) -> bool:
        """Returns whether a die that has changed is not at rest yet."""
        return any(
            not self._view.is_restless(one.spot)
            and (self._view.is_moving(one.spot) or self._steadiness(one.spot) < 0.85)
            for one in self.arrived
        )

    @cached_property
    def trembles(self) -> bool:
        """Returns whether something that is not read for sure may be a die that spins in one place."""
        sure = [self._steadiness(one.spot) for one in self.arrived if one.die.sure]
        unsure = [one.spot for one in self.arrived if not one.die.sure]
        least = 1 - 0.02 - 2 * (1 - float(np.median(sure or [0.99])))
        return any(self._steadiness(s) < least for s in (*unsure, *(t.spot for t in self.unread)))

    def touches(self, dice: Sequence[LyingDie]) -> bool:
        """Returns whether a hand is on or next to any of these dice."""
        return any(one.spot.share(self.foreground.covered, TOUCHING) > 0.03 for one in dice)

    @property
    def reached_into(self) -> bool:
        """Returns whether a hand or a cup is far enough in to hide or to hold dice."""
        covered = self.foreground.covered & self._view.watched
        rim = round(min(covered.shape) * RIM)
        return count(covered[rim:-rim, rim:-rim]) > 0.5 * self.side**2

    @property
    def unknown(self) -> Mask:
        """Returns where the table itself cannot be seen."""
        covered = dilated(self.foreground.covered, 2 * self.side)
        return covered & ~footprints([*self._seen], covered.shape, 0.65)
