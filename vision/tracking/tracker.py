"""Follows frames, and reports what has happened to each die whenever the dice are at rest."""

from collections import deque
from collections.abc import Sequence
from functools import partial
from math import exp

import numpy as np

from vision import runtime
from vision.crops import Pixels
from vision.detect import Found, grown, overlap
from vision.judge import Sighting, distinct
from vision.read import Reader
from vision.settled import WHOLE, Area, SettledDice
from vision.tracking import features
from vision.tracking.changes import Classifier, FittedClassifier
from vision.tracking.detection import are_one_die, dice_at
from vision.tracking.moments import Instant, Instants
from vision.tracking.motion import Mask, under
from vision.tracking.readings import examined, is_in_doubt, read
from vision.tracking.reporter import Reporter
from vision.tracking.thresholds import Thresholds
from vision.tracking.tracks import IN_PLACE, Track, Visibility, follow, paired, start_track


class DiceTracker:
    """Turns upright RGB frames into reports of thrown, placed, turned, moved and taken dice.

    It keeps the latest frames, so the caller must not draw on them or reuse their memory.
    """

    def __init__(
        self,
        reader: Reader,
        kind: str | None,
        area: Area = WHOLE,
        limits: Thresholds | None = None,
        classifier: Classifier | None = None,
    ) -> None:
        self.expected: tuple[int, ...] = ()
        """The sizes of throw that the game would accept now, or none if that is unknown."""
        self.extra_area: Area | None = None
        """Another part of the picture whose dice are tracked. A new one brings a report."""
        self._reader, self._area, self._limits = reader, area, limits or Thresholds()
        classifier = classifier or FittedClassifier(runtime.model_bytes("changes.npz"))
        self._reporter = Reporter(kind, area, classifier, self._limits)
        covers = runtime.load(runtime.model_bytes("covers.onnx"))
        self._moments = Instants(covers, self._shows_dice, self._limits)
        self._side: float | None = None  # how many pixels the smaller dice span, once that is known
        self._areas: list[Area] = []
        self._tracks: list[Track] = []
        self._reports: deque[SettledDice] = deque()  # one is given out with each frame

    @property
    def moving(self) -> bool:
        """Returns whether something has happened to the dice that has not been reported yet."""
        return self._reporter.busy

    def feed(self, frame: Pixels, time: float) -> SettledDice | None:
        """Takes the next frame, and returns a report if the dice have come to rest changed."""
        areas = [self._area, *filter(None, [self.extra_area])]
        clear = (one for one in self._tracks if one.score > self._limits.clear)
        rolling = any(one.last_step > IN_PLACE / 2 for one in clear)
        for recent in self._moments.add(frame, time, areas, rolling):
            if recent[-1].is_first:
                self._begin(recent[-1])
            elif areas != self._areas:
                self._reporter.ask_for_report()
            self._areas = areas
            self._examine(recent)
        return self._reports.popleft() if self._reports else None

    def finish(self) -> list[SettledDice]:
        """Returns the reports that were still waiting when the source ended."""
        for recent in self._moments.ending():
            self._examine(recent)
        reports, self._reports = [*self._reports, *self._reporter.finish()], deque()
        return reports

    def _begin(self, now: Instant) -> None:
        """Starts afresh, with the dice that the reader finds in a photo of the table."""
        self._tracks, self._side = [], None
        self._reporter.begin(now)
        self._add(distinct(self._reader.look(now.frame)), (now, now, now))

    def _add(self, sightings: Sequence[Sighting], history: Sequence[Instant]) -> bool:
        """Starts a track for each watched thing that may be a die. Returns whether there was one."""
        now, limits = history[-1], self._limits
        watched = (one for one in sightings if under(now.watched, now.frame, one.box).any())
        dice = [one for one in watched if one.presence > limits.faint]
        found = (Found(die.box, 1 / (1 + exp(-die.votes[0]))) for die in dice)
        self._tracks = self._tracks + [start_track(one, history) for one in found]
        return bool(dice)

    def _detect(self, frame: Pixels, places: Mask) -> list[Found]:
        return dice_at(self._reader.detector, frame, places, self._side, self._limits)

    def _shows_dice(self, frame: Pixels, places: Mask) -> bool:
        return any(one.score > self._limits.clear for one in self._detect(frame, places))

    def _search(self, history: Sequence[Instant], places: Mask) -> bool:
        """Looks over some places with care, and returns whether that has changed any track.

        A die may have been overlooked. One that is in doubt may have been framed badly as it came,
        or be the gap between two that touch.
        """
        now, limits = history[-1], self._limits
        dice = [one for one in self._tracks if one.is_a_die(limits.faint) or not one.resting]
        doubtful = [one for one in dice if one.is_new and is_in_doubt(one, limits)]
        for track in doubtful:
            under(places, now.frame, track.box)[:] = True
        side = self._side if dice else None
        found = dice_at(self._reader.detector, now.frame, places, side, limits, careful=True)
        own = paired(dice, found)
        reframed = [t for t in doubtful if t in own and not t.is_framed_as(own[t], limits)]
        for track in reframed:
            track.reframe(own[track], now)
        gaps = [
            t
            for t in doubtful
            if t not in own and any(overlap(t.box, o.box) > limits.between for o in own)
        ]
        self._tracks = [one for one in self._tracks if one not in gaps]
        new = [
            f for f in found if not any(are_one_die(f.box, t.box) for t in dice if t not in gaps)
        ]
        added = self._add(examined(self._reader, now, new, False, limits), history)
        return added or bool(reframed or gaps)

    def _frame_well(self, tracks: Sequence[Track], now: Instant) -> None:
        """Finds dice again with care before they are read. Their boxes are from when they moved."""
        limits, places = self._limits, np.zeros_like(now.watched)
        dice = [one for one in tracks if one.score > limits.clear and one.gap > limits.touching]
        for track in dice:
            under(places, now.frame, grown(track.box, -0.4))[:] = True
        side = min((one.side for one in dice), default=None)
        found = dice_at(self._reader.detector, now.frame, places, side, limits, careful=True)
        for track, own in paired(dice, found).items():
            if own.score > limits.clear and not track.is_framed_as(own, limits):
                track.reframe(own, now)

    def _is_idle(self, now: Instant) -> bool:
        """Returns whether all has been reported, and nothing is in view that might change that."""
        if self.moving or now.stirred.any() or now.covers.mask.any():
            return False
        return all(one.resting and one.view is Visibility.SEEN for one in self._tracks)

    def _examine(self, recent: Sequence[Instant]) -> None:
        now, limits = recent[-1], self._limits
        if self._is_idle(now):
            for track in self._tracks:
                track.seen_at = now.time
            self._reporter.note_idle(now)
            return
        history = (self._reporter.bare, self._reporter.settled, *recent)
        tracks = follow(self._tracks, history, partial(self._detect, now.frame), limits)
        for track in tracks:
            if track.resting and track.history:
                if not (track.arrival or track.history[-1].is_first):
                    track.arrival = features.of_arrival(track)
                track.history = ()
        self._frame_well([one for one in tracks if one.resting and not one.sightings], now)
        self._tracks = read(self._reader, tracks, history, limits)
        if sides := sorted(one.side for one in self._tracks if one.is_a_die(limits.confident)):
            self._side = sides[len(sides) // 4]
        search = partial(self._search, history)
        self._reports += self._reporter.consider(self._tracks, now, self.expected, search)
