"""Runs the tracker over rendered films, and labels each new die's features from the truth."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import dist, sin

import numpy as np

from models.training.films.film import Film
from vision.crops import Pixels
from vision.read import Reader
from vision.tracking.changes import Chances
from vision.tracking.features import Arrival, Features, with_companions
from vision.tracking.thresholds import Thresholds
from vision.tracking.tracker import DiceTracker
from vision.tracking.tracks import Track

THROWN, HANDLED, UNCHANGED = range(3)  # as in Chances
SETTLING = 0.3  # seconds by which a thrown die may look at rest before it is
CUT = 1.2  # seconds of a throw that an edited film leaves out
PANNED = 0.6  # of the picture's width, which a panning camera shows
SHAKE = 0.04  # of the picture's height, by which a shaky camera swings each way
ALONE = 4  # one thrown die in so many is also given as if it had been thrown alone

Example = tuple[Features, int]


@dataclass(frozen=True)
class Take:
    """A film as some camera shows it."""

    film: Film
    edited: bool = False  # whether each throw's flight is left out
    panning: bool = False  # whether the camera swings from side to side, and dice go out of view
    fingerless: bool = False  # whether only the plainest parts of covers are found
    shaky: bool = False  # whether the camera is held far less steadily than in any film

    def corner(self, time: float) -> tuple[int, int]:
        """Returns the column and the row of the film at which the frame of that time begins."""
        (width, height), seed = self.film.scene.size, self.film.scene.seed
        if self.shaky:
            across, down = (1 + sin(time * (2 + (seed + at) % 5) + at) for at in (0, 2))
            return round(across * SHAKE * height), round(down * SHAKE * height)
        swing = (1 + sin(time * (0.4 + seed % 5 * 0.3))) / 2
        return round(self.panning * swing * (1 - PANNED) * width), 0

    def frames(self) -> Iterator[tuple[Pixels, float]]:
        width, height = np.subtract(
            self.film.scene.size, round(2 * SHAKE * self.film.scene.size[1]) * self.shaky
        )
        width = round(width * (PANNED if self.panning else 1))
        for frame, time in self.film.frames():
            if not (self.edited and any(0 < roll.time - time < CUT for roll in self.film.rolls)):
                left, top = self.corner(time)
                yield np.ascontiguousarray(frame[top : top + height, left : left + width]), time


class TrueClassifier:
    """Stands in for the classifier: it answers from a film's truth, and keeps what it was asked."""

    def __init__(self, take: Take) -> None:
        self.examples: list[Example] = []
        self._take = take
        self._asked: dict[Track, Features] = {}  # the latest features of each unreported die
        self._labels: dict[Track, tuple[int, int, float]] = {}  # with the die and its change's time
        self._reported: dict[
            int, float
        ] = {}  # the time of each die's last change that was reported

    def _label(self, track: Track) -> tuple[int, int, float]:
        film, time = self._take.film, track.path[-1].source_time
        place = track.path[-1].centre + self._take.corner(time)
        die = min(film.dice_at(time), key=lambda one: dist(one.centre, place), default=None)
        if die is None or dist(die.centre, place) > 0.6 * track.side:
            return UNCHANGED, -1, 0.0  # it is no die, and must never make a throw
        own = sorted(change for change in film.changes if change.die == die.die)
        past = [change for change in own if change.time <= time]
        for change in own[len(past) :][:1]:
            if change.change == "thrown" and change.time < time + SETTLING:
                past.append(change)
            elif change.change != "taken" and not die.at_rest:
                held = film.cover_mask(time)[int(die.centre[1]), int(die.centre[0])]
                if held or change.change != "thrown":
                    return HANDLED, -1, 0.0
                past.append(change)  # it spins in its place
        if not past or past[-1].time <= self._reported.get(die.die, -1):
            return UNCHANGED, die.die, 0.0
        return THROWN if past[-1].change == "thrown" else HANDLED, die.die, past[-1].time

    def chances(self, arrivals: Sequence[Arrival]) -> list[Chances]:
        for track, row in arrivals:
            if track not in self._labels:
                self._labels[track] = self._label(track)
                self._keep(track, row)
            self._asked[track] = row
        labels = (self._labels[track][0] for track, _ in arrivals)
        return [Chances(*(float(label == one) for one in range(3))) for label in labels]

    def note_report(self) -> None:
        """Keeps the last features of each die that has been reported since the last call."""
        for track in [one for one in self._asked if not one.is_new]:
            self._keep(track, self._asked.pop(track))
            _, die, time = self._labels.pop(track)
            self._reported[die] = max(time, self._reported.get(die, -1))

    def _keep(self, track: Track, row: Features) -> None:
        label, _, changed_at = self._labels[track]
        out_of_view = self._take.panning and track.path[0].source_time > changed_at + SETTLING
        if label == THROWN and out_of_view:
            return  # the camera has only now come round to it
        if self._take.panning and row["free length"] > 0.1 and row["picture changed"] < 0.5:
            return  # on so plain a table, it looks just like a thrown die that slides in
        row = row | {"time": track.path[-1].source_time}
        if self._take.edited:
            row["frames missed"] = 0.0  # a real cut leaves no gap in the times
        self.examples.append((row, label))
        if label == THROWN and len(self.examples) % ALONE == 0:
            ((_, alone),) = with_companions([(track, row)], int(row["free length"] > 0))
            self.examples.append((alone, label))


def examples_of(reader: Reader, take: Take) -> list[Example]:
    """Returns the features and the true change of each die that the tracker newly finds at rest.

    A die is there twice: as it was first asked about, and as it was when it was reported.
    """
    truth = TrueClassifier(take)
    limits = Thresholds(covered=0.85, surely_covered=0.9) if take.fingerless else Thresholds()
    tracker = DiceTracker(reader, take.film.scene.kind, limits=limits, classifier=truth)
    for frame, time in take.frames():
        tracker.feed(frame, time)
        truth.note_report()
    return truth.examples
