"""Reads the dice in the latest frame, helped by knowing what in it is new."""

from collections.abc import Sequence
from dataclasses import replace
from math import dist

import numpy as np

from vision.crops import Pixels, cut
from vision.detect import Box, Found, side_of
from vision.judge import Sighting, judge, merge, weighed
from vision.read import Reader
from vision.reading import Die, Reading
from vision.settled import Area
from vision.tracking.changes import LyingDie
from vision.tracking.foreground import Region
from vision.tracking.observation import Observation, foreground_of
from vision.tracking.patches import Spot
from vision.tracking.view import View, window_of

MOST_LOOKS = 3  # that are averaged when the reader is in doubt
NEW_THING = 8.0  # how many times likelier a candidate is a die if it has just come, or less if not


def lies_in(box: Box, area: Area, frame: Pixels, slack: float = 0.0) -> bool:
    """Returns whether the middle of a box is in an area, or at most `slack` of its side outside."""
    low, high = np.reshape(area, (2, 2)) * frame.shape[1::-1]
    middle = np.reshape(box, (2, 2)).mean(axis=0)
    return bool(np.abs(middle - middle.clip(low, high)).max() <= slack * side_of(box))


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

    def observe(self, view: View, known: Sequence[LyingDie]) -> Observation:
        """Returns what the latest frame shows, compared with the dice that are known."""
        sightings = self._look(view, [one.spot for one in known])
        now = Observation(view, known, self._reading(view, known, [sightings]))
        if self._last and now.is_like(self._last):
            self._looks = [sightings, *self._looks[: MOST_LOOKS - 1]]
            now = Observation(view, known, self._reading(view, known, self._looks))
        else:
            self._looks, self.since = [sightings], view.latest.time
        self._last = now
        return now

    def _look(self, view: View, known: list[Spot]) -> list[Sighting]:
        """Returns the candidates in the watched part of the frame, in the whole frame's pixels."""
        shot = view.shot
        left, top, right, bottom = window_of(view.areas, shot.frame.shape)
        sightings = [
            replace(s, box=(s.box[0] + left, s.box[1] + top, s.box[2] + left, s.box[3] + top))
            for s in self._reader.look(shot.frame[top:bottom, left:right])
        ]
        spots = [shot.spot_of(s.box) for s in sightings]
        likely = [spot for spot, s in zip(spots, sightings, strict=True) if s.presence > 0.8]
        view.learn_side(likely)
        things = [t for t in foreground_of(view, []).things if t.is_like_a_die]
        for thing in things:
            missed = all(thing.spot.distance(spot) > 0.6 for spot in spots)
            if missed:
                sightings.append(self._inspect(view, thing))
        solid = view.latest.difference(view.background).solid

        def weight(spot: Spot) -> float:
            if any(thing.spot.distance(spot) < 0.3 for thing in things):
                return NEW_THING
            is_known = any(old.distance(spot) < 0.5 for old in known)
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
        self, view: View, known: Sequence[LyingDie], looks: list[list[Sighting]]
    ) -> Reading:
        """Returns the dice in the areas. One that was in them is not lost by a pixel's jitter."""
        frame = view.shot.frame
        reading = judge(merge(looks), (frame.shape[1], frame.shape[0]), self._kind)

        def counts(die: Die) -> bool:
            return any(lies_in(die.box, area, frame) for area in view.areas) or any(
                dist(die.centre, old.die.centre) < 0.15 * die.side for old in known
            )

        maybe = (box for box in reading.maybe if lies_in(box, view.areas[0], frame))
        return Reading(tuple(filter(counts, reading.dice)), tuple(maybe))
