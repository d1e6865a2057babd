"""Follows frames, and reports what has happened to each die whenever the dice are at rest."""

from dataclasses import replace
from itertools import count
from math import dist, inf

import numpy as np

from vision.crops import Pixels
from vision.judge import Sighting, judge, merge
from vision.read import Reader
from vision.reading import Die, Reading
from vision.settled import WHOLE, Area, SettledDice, TrackedDie
from vision.tracking.changes import LyingDie
from vision.tracking.observation import Observation, foreground_of
from vision.tracking.patches import Spot
from vision.tracking.view import STILL, View, is_dark, window_of

# Seconds of the source's own clock.
BUSY_STEP, IDLE_STEP = 0.045, 0.11  # between the frames that are examined
BETWEEN_LOOKS = 0.06
BETWEEN_CHECKS = 0.12  # while something is moving
WHILE_WAITING = 0.25  # between looks at a table on which nothing has changed
UNCLEAR = 3.0  # the longest wait for a die that is blurred, spinning or not found
HAND_AWAY = 0.8  # for which a hand in view must have left the dice alone
HIDDEN = 6.0  # the longest wait for a hand that may hide part of a throw
PATIENCE = 3.0  # until a cover that keeps still is taken to be part of the table

MOST_LOOKS = 3  # that are averaged when the reader is in doubt
BLURRED = 0.115  # the width of a die's edges, as a share of its side


class DiceTracker:
    """Turns upright RGB frames into reports of thrown, placed, turned, moved and taken dice."""

    def __init__(self, reader: Reader, kind: str | None, area: Area = WHOLE) -> None:
        self.expected: tuple[int, ...] = ()
        """The sizes of throw that the game would accept now, or none if that is unknown."""
        self.extra_area: Area | None = None
        """Another part of the picture whose dice are tracked. A new one brings a report."""
        self.moving = False
        """Whether something has moved that has not come to rest yet."""
        self._reader, self._kind, self._areas = reader, kind, [area]
        self._ids = count(1)
        self._view: View | None = None
        self._queued: SettledDice | None = None
        self._begin()

    def _begin(self) -> None:
        self._dice: list[LyingDie] = []
        self._first = self._report_due = True
        self._side = self._usual_blur = 0.0
        self._held: Observation | None = None  # a throw that waits for a hand to go
        self._looks: list[list[Sighting]] = []  # at dice that have not moved between them
        self._last: Observation | None = None
        self._rested_at = self._checked_at = self._looked_at = -inf
        self._things: list[Spot] = []

    def feed(self, frame: Pixels, time: float) -> SettledDice | None:
        """Takes the next frame, and returns a report if the dice have come to rest changed."""
        if queued := self._queued:
            self._queued = None
            return queued
        view = self._view
        if view and frame.shape == view.shape and time >= view.latest.time:
            step = BUSY_STEP if time - view.stirred_at < 0.5 else IDLE_STEP
            if time - view.latest.time < step or is_dark(frame):
                return None
        elif not is_dark(frame):
            self._begin()
            self._view, self.moving = View(frame, time, self._areas), True
            return None
        else:
            return None
        self.moving |= view.add(frame, time, idle=not self.moving)
        areas = [self._areas[0], *([self.extra_area] if self.extra_area else [])]
        if areas != self._areas:
            self._areas, self.moving, self._report_due = areas, True, True
            self._looks, self._looked_at = [], -inf
            view.watch(areas)
        if not self.moving or not self._is_time_to_look(view, time):
            return None
        return self._conclude(view, self._observe(view, time), time)

    def _typical_side(self, view: View) -> float:
        return self._side or max(view.watched.shape) / 18

    def _is_time_to_look(self, view: View, time: float) -> bool:
        """Returns whether the dice may be at rest, although a hand may still be moving."""
        since = time - self._looked_at
        if time - view.stirred_at >= STILL:
            fresh = self._looked_at < view.stirred_at + STILL or len(self._looks) < MOST_LOOKS
            return since >= (BETWEEN_LOOKS if fresh else WHILE_WAITING)
        if time - self._checked_at < BETWEEN_CHECKS:
            return False
        self._checked_at = time
        found = foreground_of(view, self._typical_side(view), [])
        things = [
            thing.spot
            for thing in found.things
            if thing.area > 0.4 and not view.is_restless(thing.spot)
        ]
        if any(map(view.is_moving, things)):
            return False
        fresh = any(all(new.distance(old) > 0.3 for old in self._things) for new in things)
        self._things = things
        return fresh or since >= WHILE_WAITING * (2 if things or self._first else 4)

    def _observe(self, view: View, time: float) -> Observation:
        """Reads the latest frame, together with earlier ones that show the same."""
        frame, last = view.shot.frame, self._last
        left, top, right, bottom = window_of(self._areas, frame.shape)
        sightings = self._reader.look(frame[top:bottom, left:right])

        def observed(looks: list[list[Sighting]]) -> Observation:
            reading = judge(merge(looks), (right - left, bottom - top), self._kind)
            reading = self._tracked(reading.moved(1, left, top), frame)
            return Observation(view, self._dice, reading, self._typical_side(view))

        now = observed([sightings])
        if last and self._looks and now.is_like(last):
            self._looks = [sightings, *self._looks[: MOST_LOOKS - 1]]
            now = observed(self._looks)
        else:
            self._looks, self._rested_at = [sightings], time
        self._last, self._looked_at = now, time
        return now

    def _tracked(self, reading: Reading, frame: Pixels) -> Reading:
        """Returns the dice in the areas. One that was in them is not lost by a pixel's jitter."""

        def counts(die: Die) -> bool:
            return any(_inside(die.centre, area, frame) for area in self._areas) or any(
                dist(die.centre, old.die.centre) < 0.15 * die.side for old in self._dice
            )

        maybe = (
            box
            for box in reading.maybe
            if _inside(((box[0] + box[2]) / 2, (box[1] + box[3]) / 2), self._areas[0], frame)
        )
        return Reading(tuple(filter(counts, reading.dice)), tuple(maybe))

    def _conclude(self, view: View, now: Observation, time: float) -> SettledDice | None:
        """Reports what has been observed, unless there is a reason to wait."""
        if self._held and now.has_lost(self._held.thrown):
            return self._report(view, self._held)
        if now.in_motion:
            self._looks, self._looked_at = [], -inf
            return None
        waited = time - self._rested_at
        if now.thrown and not now.touches(now.thrown) and not self._is_blurred(now):
            self._held = None if now.trembles else now
        if self._is_unclear(now, waited) or self._is_in_hand(view, now, waited):
            return None
        return self._report(view, now)

    def _is_blurred(self, now: Observation) -> bool:
        blurs = [one.face.blur for one in now.arrived]
        return bool(blurs) and float(np.median(blurs)) > max(BLURRED, 1.3 * self._usual_blur)

    def _is_whole(self, now: Observation) -> bool:
        """Returns whether the throw has as many dice as the game wants and as were seen to fly."""
        thrown = sum(one.die.value is not None for one in now.thrown)
        return thrown in self.expected and len(now.thrown) >= now.in_flight

    def _is_unclear(self, now: Observation, waited: float) -> bool:
        """Returns whether a later frame may well give a better reading."""
        if waited < UNCLEAR and (self._is_blurred(now) or now.trembles):
            return True
        if waited < UNCLEAR and now.unread and not (now.thrown and self._is_whole(now)):
            return True
        doubtful = now.maybe or not all(one.die.sure for one in now.arrived)
        return bool(doubtful) and len(self._looks) < MOST_LOOKS

    def _is_in_hand(self, view: View, now: Observation, waited: float) -> bool:
        """Returns whether a hand or a cup may hide dice, or not have finished with them."""
        if not now.foreground.covers:
            return False
        still = min(view.latest.time - view.stirred_at, waited)
        if now.touches(now.changed) and still < HAND_AWAY and waited < HIDDEN:
            return True
        if now.thrown:
            if self._is_whole(now):
                return now.reached_into and len(now.thrown) < max(self.expected) and waited < 0.3
            missing = len(now.thrown) < now.in_flight
            return (now.reached_into or missing) and waited < HIDDEN
        return (now.reached_into or now.touches(now.taken)) and waited < HAND_AWAY

    def _report(self, view: View, now: Observation) -> SettledDice | None:
        """Makes an observation the known state, and returns its report if it has any news."""
        first, self._first = self._first, False
        dice = [one if one.id else replace(one, id=next(self._ids)) for one in now.dice]
        before = {one.id: one.die for one in self._dice}
        news = any(one.change or _differs(before.get(one.id), one.die) for one in dice)
        due, self._report_due = self._report_due, False
        report = self._settled(now, dice, now.taken)
        if first:
            # What has changed since the first frame follows in a report of its own.
            self._queued = report if now.changed else None
            lying = tuple(one for one in report.dice if not one.change)
            report = replace(report, dice=lying, maybe=(), first=True)
        if now.arrived:
            self._usual_blur = float(np.median([one.face.blur for one in now.arrived]))
        if dice:
            self._side = float(np.median([one.spot.side for one in dice]))
        self._dice = [replace(one, change=None) for one in dice]
        self._accept(view, now)
        return report if due or news or now.taken else None

    def _accept(self, view: View, now: Observation) -> None:
        """Makes an observation's picture the background."""
        still = view.latest.time - view.stirred_at
        current = now.moment is view.latest
        if current and still >= (PATIENCE if now.foreground.covers else STILL):
            boxes = [view.shot.box_of(one.spot) for one in self._dice]
            view.start_afresh()
            spots = map(view.shot.spot_of, boxes)
            self._dice = [replace(d, spot=s) for d, s in zip(self._dice, spots, strict=True)]
            self.moving = False
        elif now.changed or now.taken:
            view.accept(now.moment, except_for=now.unknown)
        else:
            return
        self._held, self._last, self._looks = None, None, []
        if not current:
            self._looked_at = -inf

    def _settled(
        self, now: Observation, dice: list[LyingDie], taken: list[LyingDie]
    ) -> SettledDice:
        frame = now.shot.frame

        def tracked(one: LyingDie) -> TrackedDie:
            in_area = not self.extra_area or _inside(one.die.centre, self._areas[0], frame)
            return TrackedDie(one.id, one.die, one.change, in_area)

        lying, gone = (tuple(map(tracked, some)) for some in (dice, taken))
        return SettledDice(now.shot.time, frame, lying, gone, now.doubtful_places)


def _inside(point: tuple[float, float], area: Area, frame: Pixels) -> bool:
    x, y = point[0] / frame.shape[1], point[1] / frame.shape[0]
    return area[0] <= x <= area[2] and area[1] <= y <= area[3]


def _differs(old: Die | None, new: Die) -> bool:
    """Returns whether a die is newly found, is read otherwise, or shows elsewhere in the picture."""
    if old is None or (old.value, old.sure) != (new.value, new.sure):
        return True
    return dist(old.centre, new.centre) > 0.3 * new.side
