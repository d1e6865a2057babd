"""One reading of the table: the dice, what has happened to them, and what may be missing from it."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property, partial

import numpy as np

from vision.detect import Box
from vision.reading import Reading
from vision.settled import Change
from vision.tracking.changes import Changes
from vision.tracking.covers import RestingArms, foreground_of, reaches_in
from vision.tracking.difference import DEEPEST_SHADOW
from vision.tracking.foreground import Region, change_of_colour, colour_at, colour_of, regions
from vision.tracking.history import FLIGHT, TOUCHING
from vision.tracking.masks import Mask, count, dilated
from vision.tracking.pairing import SAME_PLACE, LyingDie
from vision.tracking.patches import Face, Spot, footprints, shows_at_any_focus
from vision.tracking.replay import Replay, Way
from vision.tracking.steps import Step, arm_direction, earlier_steps
from vision.tracking.view import View, lies_in

PATIENCE = 2.5  # seconds until a cover that keeps still is taken to be part of the table
FORGOTTEN = 60.0  # seconds after which a hidden die counts as taken


class Observation:
    """Compares a reading of the latest frame with the dice that were last reported."""

    def __init__(self, view: View, known: Sequence[LyingDie], reading: Reading) -> None:
        self.moment, self.shot, self._view = view.latest, view.shot, view
        self._background, self._moments = view.background, view.replayed
        self._since = view.accepted.time
        seen = [
            LyingDie(die, spot, Face(self.shot.frame, die.box), under=view.accepted.face_at(spot))
            for die in reading.dice
            for spot in [self.shot.spot_of(die.box)]
        ]
        self._changes = changes = Changes(known, seen)
        self._known_dice, self._vacated = known, view.vacated
        self.side = view.side
        self._seen = [one.spot for one in seen]
        self._faint = [self.shot.spot_of(box) for box in reading.maybe]
        self.foreground = foreground_of(view, self._seen)
        for old in list(changes.gone):
            self._look_for(old)
        self.arrived = list(changes.new)
        """The dice that are not as they were."""
        self._missing = {one.id for one in changes.gone}
        self._stirring = dilated(view.moved_within(PATIENCE), 4 * view.side)
        self.arms = RestingArms(view, self.foreground, self._stirring, self._seen)
        self._earlier = view.earlier_shot
        self._left = [one.spot for one in changes.gone]
        self._known = [one.spot for one in known]
        self.maybe = [box for box in reading.maybe if self._is_new(self.shot.spot_of(box))]

    def _is_new(self, spot: Spot) -> bool:
        left = any(spot.distance(old.spot) < 0.5 for old in self._changes.gone)
        return not left and not shows_at_any_focus(self._background, self.moment.picture, spot)

    def _look_for(self, old: LyingDie) -> None:
        """Keeps a die that the reader did not find, if it is still there or may be hidden."""
        since = self.shot.time if old.hidden_since is None else old.hidden_since
        hidden = self._is_hidden(old) and self.shot.time - since < FORGOTTEN
        there = [new for new in self._changes.new if old.spot.distance(new.spot) < 0.6]
        if there and hidden:
            self._changes.new.remove(there[0])  # a part of a face may read as another face
        elif there or any(old.spot.distance(spot) < SAME_PLACE for spot in self._seen):
            return
        box = self.shot.box_of(old.spot)
        height, width = self.shot.frame.shape[:2]
        in_picture = 0 < box[0] + box[2] < 2 * width and 0 < box[1] + box[3] < 2 * height
        faint = any(old.spot.distance(spot) < 0.3 for spot in self._faint)
        # The edge of a shadow can be much like a die that lay across it, but for its colour.
        colour, now = partial(colour_at, spot=old.spot), self.moment.picture
        same_colour = np.abs(change_of_colour(colour, self._background, now)).max() < 0.35
        least = 0.6 if faint else 0.8 if same_colour else 0.93
        face = Face(self.shot.frame, box)
        moved = not same_colour and any(new.die.value == old.die.value for new in self._changes.new)
        likeness = old.face.likeness(face, faint or not (moved or self._is_sharp))
        # A print can be much like a pale die that lay on it, but is more like itself.
        if likeness > least and not (old.under and old.under.likeness(face) > likeness + 0.05):
            self._changes.keep(old, None)
        elif in_picture and hidden:
            self._changes.keep(old, since)

    @cached_property
    def _is_sharp(self) -> bool:
        """Returns whether the focus is as it was. If not, a blurred die is much like a shadow."""
        faces = ((one.face, self.shot.face_at(one.spot)) for one in self._known_dice)
        return any(old.likeness(new) > 0.9 and new.blur < 1.15 * old.blur for old, new in faces)

    def _is_hidden(self, old: LyingDie) -> bool:
        """Returns whether a die's place is under a cover, or one that has joined the background."""
        unchanged = old.spot.share(self.moment.difference(self._background).solid, 1.3) < 0.03
        covered = old.spot.share(self.foreground.covered, 0.8) > 0.05
        still = not old.spot.share(self._view.moved_within(0.9 * PATIENCE), 0.5)
        return covered or (unchanged and still and old.hidden_since is not None)

    @cached_property
    def _replay(self) -> Replay:
        replay = Replay(
            self._background,
            self._moments,
            self._known,
            self._seen,
            self.foreground.traces,
            self._since,
        )
        if self._changes.new:
            self._changes.explain(replay, self._vacated)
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

    @property
    def earlier_steps(self) -> list[Step]:
        """Returns what had been done each time that a hand left, before the last of the changes."""
        done = [*self.changed, *self.taken]
        return earlier_steps(self._replay, done, self._known_dice, self._view.watched)

    def arm_that_took(self, dice: Sequence[LyingDie]) -> float | None:
        """Returns the angle from which an arm reached for some of the taken dice, if it was seen."""
        angles = (arm_direction(self._replay, one.spot) for one in dice)
        return next((angle for angle in angles if angle is not None), None)

    @cached_property
    def unread(self) -> list[Region]:
        """Returns the new things of a die's size and shape in which the reader finds no die."""
        near, areas = [*(one.spot for one in self.dice), *self._left], self._view.areas
        return [
            thing
            for thing in self.foreground.things
            if thing.is_like_a_die
            and all(spot.distance(thing.spot) > 0.8 for spot in near)
            and not self._view.is_restless(thing.spot)
            and any(lies_in(self.shot.box_of(thing.spot), area, self.shot.frame) for area in areas)
            and not self._is_shadow_of_a_die(thing)
        ]

    def _is_shadow_of_a_die(self, thing: Region) -> bool:
        if all(die.distance(thing.spot) > 1.4 for die in self._seen):
            return False
        beside = replace(thing, mask=thing.mask & ~footprints(self._seen, thing.mask.shape, 0.5))
        change = change_of_colour(partial(colour_of, beside), self._background, self.moment.picture)
        return bool(-DEEPEST_SHADOW < change.mean() < 0 and np.ptp(change) < 0.3)

    @cached_property
    def out_of_focus(self) -> bool:
        """Returns whether all that has come is soft patches, which may be dice too blurred to find."""
        if self.arrived or self._missing or self.foreground.covers:
            return False
        faint, moved = (
            self.moment.difference(self._background).faint,
            self._view.moved_within(np.inf),
        )
        return any(
            not part.is_cover
            and part.area > 0.5
            and part.spot.share(moved, 0.5) > 0.05
            and all(spot.distance(part.spot) > 1 for spot in self._known)
            for part in regions(faint, self.side)
        )

    @cached_property
    def lacks_dice(self) -> bool:
        """Returns whether more dice were seen at one time during a throw than lie there now."""
        if not self.thrown:
            return False
        replay, spots = self._replay, [one.spot for one in self.thrown]
        stops = [replay.arrival(spot).index for spot in spots]
        counts = [
            len(replay.flying(index, spots)) + sum(stop <= index for stop in stops)
            for index in replay.span(min(stops), FLIGHT)
        ]
        return sorted(counts)[-min(2, len(counts))] > len(spots)

    @property
    def doubtful_places(self) -> tuple[Box, ...]:
        """Returns the new things that may be dice although they are not read as such."""
        faint = [self.shot.spot_of(box) for box in self.maybe]
        unread = [t.spot for t in self.unread if all(t.spot.distance(s) > 0.7 for s in faint)]
        hiding = [c.spot for c in self.foreground.covers if self.reached_into and self.lacks_dice]
        hiding += [arm.spot for arm in self.hiding_arms if self.lacks_dice]
        return (*self.maybe, *map(self.shot.box_of, unread + hiding))

    @cached_property
    def blur(self) -> float:
        """Returns the median width of the edges of the dice that have come, or 0 if none has."""
        return float(np.median([one.face.blur for one in self.arrived] or [0]))

    def is_like(self, earlier: "Observation") -> bool:
        """Returns whether the same dice have come, and as many have gone, as in an earlier one."""
        return self._missing == earlier._missing and all(
            self.shot.face_at(one.spot).likeness(earlier.shot.face_at(one.spot)) > 0.85
            for one in (*self.arrived, *earlier.arrived)
        )

    @property
    def is_a_step(self) -> bool:
        """Returns whether it shows a whole action, which must not be merged with the next one."""
        if self.thrown:
            return not self.touches(self.thrown)
        done = [*self.changed, *self.taken]
        if not done or self.reached_into or self.touches(done):
            return False
        return any(self._replay.departure(spot).way is Way.HANDLED for spot in self._left)

    def has_gone_on_from(self, earlier: "Observation") -> bool:
        """Returns whether more has been done with the dice since an earlier step.

        If one of its dice trembled, it may only have stopped spinning, so it must have gone.
        """
        if not earlier.thrown and self._missing > earlier._missing:
            return True
        dice, trembled = earlier.thrown or earlier.changed, earlier.trembles
        return any(
            one.spot.share(self.foreground.covered, TOUCHING) < 0.03
            and one.face.likeness(self.shot.face_at(one.spot), any_focus=True) < 0.6
            and (one.die.sure or not trembled or all(one.spot.distance(s) > 3 for s in self._seen))
            for one in dice
        )

    def _steadiness(self, spot: Spot) -> float:
        return self.shot.face_at(spot).likeness(self._earlier.face_at(spot))

    @cached_property
    def in_motion(self) -> bool:
        """Returns whether a die that has changed is not at rest yet, or is yet to be uncovered."""
        places = [spot for spot in self._left if not self._view.is_restless(spot)]
        if any(self._view.is_moving(spot._replace(side=2 * spot.side)) for spot in places):
            return True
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
    def hides_dice(self) -> bool:
        """Returns whether a hand that is moving is over a known die."""
        hidden = (one.spot for one in self.dice if one.hidden_since is not None)
        return any(spot.share(self.foreground.covered & self._stirring, 0.8) for spot in hidden)

    @property
    def reached_into(self) -> bool:
        return reaches_in(self.foreground, self._view)

    @property
    def hiding_arms(self) -> list[Region]:
        """Returns the resting arms that something ran up against during a throw."""
        return self.arms.touched() if self.thrown else []

    @property
    def has_still_cover(self) -> bool:
        return count(self.foreground.covered & ~self._stirring) > self.side**2

    @property
    def unknown(self) -> Mask:
        """Returns where a cover that has lately moved hides the table."""
        covered = dilated(self.foreground.covered & self._stirring, 2 * self.side)
        read = [one.spot for one in self.dice if one.spot in self._seen]
        return covered & ~footprints(read, covered.shape, 0.65)
