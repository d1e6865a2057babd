"""Reads the dice in the latest frame, helped by knowing what in it is new."""

from collections.abc import Sequence
from dataclasses import replace
from math import dist, inf

import cv2
import numpy as np

from vision.crops import Pixels, cut
from vision.detect import Box, Found, area, overlap, shared_area, side_of
from vision.judge import Sighting, judge, merge, weighed
from vision.read import Reader
from vision.reading import Die, Doubt, Reading
from vision.tracking.covers import foreground_of
from vision.tracking.difference import movement
from vision.tracking.foreground import Region
from vision.tracking.masks import Mask, dilated, opened
from vision.tracking.observation import Observation
from vision.tracking.pairing import SAME_PLACE, LyingDie
from vision.tracking.patches import Spot, footprints
from vision.tracking.view import Bounds, Shot, View, lies_in, window_of

MOST_LOOKS = 3  # that are averaged when the reader is in doubt
CONTEXT = 3.0  # sides of a die that the reader is shown around what has changed
NEW_THING = 8.0  # how many times likelier a candidate is a die if it has just come, or less if not


def _changed_part(view: View, known: Sequence[LyingDie], within: Bounds) -> Bounds | None:
    """Returns the part of the frame that holds all that differs from the last report, if any."""
    solid = opened(view.latest.difference(view.background).solid, 3)
    edges = cv2.medianBlur(movement(view.background, view.latest.picture), 3)
    changed: Mask = (solid | edges) & dilated(view.moved_within(inf), view.side)
    unlike = [one.spot for one in known if one.face.likeness(view.shot.face_at(one.spot)) < 0.95]
    changed |= footprints(unlike, changed.shape, 0.5)
    x, y, width, height = cv2.boundingRect(changed)
    if not width:
        return None
    corners = [
        Spot(x + dx, y + dy, 2 * CONTEXT * view.side) for dx in (0, width) for dy in (0, height)
    ]
    boxes = np.array([view.shot.box_of(corner) for corner in corners]).round().astype(int)
    left, top = np.maximum(boxes[:, :2].min(axis=0), within[:2]).tolist()
    right, bottom = np.minimum(boxes[:, 2:].max(axis=0), within[2:]).tolist()
    return (left, top, right, bottom) if left < right and top < bottom else None


def _up_to_date(
    looks: list[list[Sighting]], then: Shot, sightings: list[Sighting], now: Shot
) -> list[list[Sighting]]:
    """Returns earlier looks with the latest sightings wherever the picture has changed since.

    Otherwise a look would vote against a die that a hand was hiding, and for a finger that has gone.
    """

    def has_changed(one: Sighting, shot: Shot) -> bool:
        spot = shot.spot_of(one.box)
        return then.face_at(spot).likeness(now.face_at(spot)) < 0.7

    fresh = [one for one in sightings if has_changed(one, now)]
    return [[one for one in look if not has_changed(one, then)] + fresh for look in looks]


def _is_made_of(box: Box, dice: Sequence[Die], share: float) -> bool:
    """Returns whether so much of a box, or more, is taken up by the sure dice around it."""
    return sum(shared_area(box, one.box) for one in dice if one.sure) > share * area(box)


def _without_gaps(reading: Reading) -> Reading:
    """Returns a reading without the doubtful candidates that may be only the sides of sure dice."""
    dice = tuple(
        die
        for die in reading.dice
        if die.sure
        or not _is_made_of(die.box, reading.dice, 0.2 if die.doubt is Doubt.PRESENCE else 0.7)
    )
    return Reading(dice, tuple(box for box in reading.maybe if not _is_made_of(box, dice, 0.2)))


class Looks:
    """Runs the reader, and averages its looks for as long as they show the same table."""

    def __init__(self, reader: Reader, kind: str | None) -> None:
        self._reader, self._kind = reader, kind
        self._looks: list[list[Sighting]] = []
        self._last: Observation | None = None
        self.since = 0.0
        """The time of the first look that showed the table as it is now."""

    def __len__(self) -> int:
        return len(self._looks)

    def forget(self) -> None:
        self._looks, self._last = [], None

    def observe(
        self, view: View, known: Sequence[LyingDie], expected: tuple[int, ...]
    ) -> Observation:
        """Returns what the latest frame shows, compared with the dice that are known."""
        sightings = self._look(view, known)
        now = Observation(view, known, self._reading(view, known, [sightings], expected))
        if self._last and now.is_like(self._last):
            earlier = self._looks[: MOST_LOOKS - 1]
            self._looks = [sightings, *_up_to_date(earlier, self._last.shot, sightings, view.shot)]
            now = Observation(view, known, self._reading(view, known, self._looks, expected))
        else:
            self._looks, self.since = [sightings], view.latest.time
        self._last = now
        return now

    def _search(self, view: View, known: Sequence[LyingDie]) -> list[Sighting]:
        """Returns the candidates in the part of the frame that has changed, in the frame's pixels."""
        watched = window_of(view.areas, view.shape)
        if view.has_settled:
            window = _changed_part(view, known, watched)
            return (
                self._search_in(view.shot.frame, window, watched, view.smallest) if window else []
            )
        sightings: list[Sighting] = []
        for part in view.areas:  # one at a time, since small dice are lost in a large picture
            sightings += self._search_in(view.shot.frame, window_of([part], view.shape), watched)

        def is_outdone(one: Sighting) -> bool:
            return any(
                overlap(one.box, s.box) > 0.5 and s.presence > one.presence for s in sightings
            )

        return [one for one in sightings if not is_outdone(one)]

    def _search_in(
        self, frame: Pixels, window: Bounds, watched: Bounds, side: float | None = None
    ) -> list[Sighting]:
        """Returns the candidates in a window, without those that it cuts out of the watched part."""
        left, top, right, bottom = window
        inner_edges = np.not_equal(window, watched)
        sightings = []
        for found in self._reader.look(frame[top:bottom, left:right], side):
            box = found.box[0] + left, found.box[1] + top, found.box[2] + left, found.box[3] + top
            room = np.subtract(box, window) * (1, 1, -1, -1)
            if not (inner_edges & (room < 0.3 * side_of(box))).any():
                sightings.append(replace(found, box=box))
        return sightings

    def _look(self, view: View, known: Sequence[LyingDie]) -> list[Sighting]:
        """Returns the candidates, each made likelier or less likely by whether it has just come."""
        shot, sightings = view.shot, self._search(view, known)
        spots = [shot.spot_of(s.box) for s in sightings]
        likely = [spot for spot, s in zip(spots, sightings, strict=True) if s.presence > 0.8]
        view.learn_side(likely)
        things = [t for t in foreground_of(view, []).things if t.is_like_a_die]
        for thing in things:
            missed = all(thing.spot.distance(spot) > 0.6 for spot in spots)
            if missed:
                sightings.append(self._inspect(view, thing))
        solid = view.latest.difference(view.background).solid
        probable = [spot for spot, s in zip(spots, sightings, strict=False) if s.presence > 0.4]
        covered = foreground_of(view, probable).covered

        def weight(spot: Spot) -> float:
            is_thing = any(thing.spot.distance(spot) < 0.3 for thing in things)
            in_bunch = (
                spot in probable and spot.share(solid, 0.4) > 0.8 and not spot.share(covered, 1)
            )
            if is_thing or in_bunch:
                return NEW_THING
            is_known = any(old.spot.distance(spot) < 0.5 for old in known)
            unchanged = view.has_settled and spot.share(solid, 0.3) < 0.25
            return 1 / NEW_THING if unchanged and not is_known else 1.0

        return [
            replace(s, presence=weighed(s.presence, weight(shot.spot_of(s.box)))) for s in sightings
        ]

    def _inspect(self, view: View, thing: Region) -> Sighting:
        """Returns what the reader makes of a new thing that the detector passed over."""
        sides = view.side, thing.spot.side, 0.85 * thing.spot.side
        boxes = [view.shot.box_of(thing.spot._replace(side=side)) for side in sides]
        crops = [cut(view.shot.frame, box) for box in boxes]
        sightings = self._reader.inspect(crops, [Found(box, 0.3) for box in boxes])
        best = max(sightings, key=lambda sighting: sighting.presence)
        return self._reader.teacher(best) if self._reader.teacher else best

    def _reading(
        self,
        view: View,
        known: Sequence[LyingDie],
        looks: list[list[Sighting]],
        expected: tuple[int, ...],
    ) -> Reading:
        """Returns the dice in the areas. One that was in them is not lost by a pixel's jitter."""
        frame, sightings = view.shot.frame, merge(looks)
        size = frame.shape[1], frame.shape[0]
        reading = judge(sightings, size, self._kind)

        def come(dice: Sequence[Die]) -> int:
            spots = (view.shot.spot_of(die.box) for die in dice)
            return sum(all(new.distance(old.spot) > SAME_PLACE for old in known) for new in spots)

        if come(reading.dice) in expected:
            reading = judge(sightings, size, self._kind, due=len(reading.dice))
        fewer = _without_gaps(reading)
        if come(fewer.dice) in expected and come(fewer.dice) + 1 not in expected:
            reading = fewer

        def counts(die: Die) -> bool:
            return any(lies_in(die.box, part, frame) for part in view.areas) or any(
                dist(die.centre, old.die.centre) < 0.15 * die.side for old in known
            )

        maybe = (box for box in reading.maybe if lies_in(box, view.areas[0], frame))
        return Reading(tuple(filter(counts, reading.dice)), tuple(maybe))
