"""Gives each die its own track and its own clock, by matching it to detections by place and look."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from itertools import product
from math import dist
from typing import NamedTuple

import numpy as np

from vision.crops import Pixels
from vision.detect import Box, Found, overlap, side_of
from vision.judge import Sighting
from vision.tracking.detection import are_one_die
from vision.tracking.looks import Appearance, Match
from vision.tracking.moments import Instant
from vision.tracking.motion import Floats, Mask, under
from vision.tracking.thresholds import Thresholds

IN_PLACE = 0.3  # widths of a die by which a detection may miss it
WOBBLE = 0.1  # widths by which a die must move against the others to be spinning
GROWTH = 1.7  # the ratio of sizes within which a detection may be of a moving die
PAIRED = 0.3  # the overlap from which a detection may be of a resting die
LONGEST_PATH = 200  # steps
REFRESH = 1.0  # seconds after which a resting die's look is taken anew, as light and view drift


class Visibility(Enum):
    """How well the camera sees a track's place."""

    SEEN = auto()
    HIDDEN = auto()  # a cover is on it or beside it
    UNCLEAR = auto()  # something lies there, but a shadow or a loss of focus has changed its look
    MISSING = auto()  # the place is in plain view, and the die is not there


class PathStep(NamedTuple):
    """One place that a die was seen to come to."""

    time: float
    source_time: float
    centre: Floats
    gap: float  # to the nearest cover, in widths of the die
    likeness: float  # of its look there to its look before; 0 if it had none


@dataclass(eq=False)
class Track:
    """One die, or something that the detector takes for one, since it last moved."""

    box: Box
    score: float
    look: Appearance
    path: list[PathStep]  # since it was last reported; the last step is where it is now
    seen_at: float  # when it was last in plain view
    looked_at: float  # when its look was taken
    history: Sequence[Instant]  # two of the table as reported, then those up to its coming here
    gap: float  # from its centre to the nearest cover, in its own widths
    view: Visibility = Visibility.SEEN
    resting: bool = False
    touched: bool = False  # whether a cover has been on it or beside it since the last report
    arm: complex = 0j  # towards the covers that hid it, as x + yj
    sightings: list[Sighting] = field(default_factory=list)  # the latest readings
    reading: Sighting | None = None  # their mean
    stirred_at: float = 0.0  # when the picture last changed around it
    read_at: float = 0.0
    readings_due: int = 0  # how many more times it is read, unless a reading leaves no doubt
    stale: bool = False  # whether its readings are of a worse box than it has now
    arrival: dict[str, float] | None = None  # its features, from its rest until its report
    centre: Floats = field(init=False)
    side: float = field(init=False)

    def __post_init__(self) -> None:
        self.centre, self.side = _centre(self.box), side_of(self.box)

    @property
    def since(self) -> float:
        """Returns when it first lay as it lies now."""
        return self.path[-1].time

    @property
    def is_new(self) -> bool:
        """Returns whether it has yet to be reported where it is."""
        return not self.resting or self.arrival is not None

    @property
    def was_only_handled(self) -> bool:
        """Returns whether it has come straight from under a hand that was on it as it lay."""
        return len(self.path) == 2 and self.path[0].time == self.since

    @property
    def last_step(self) -> float:
        """Returns how far it has just moved, in its own widths, or 0 if that was from under a cover."""
        before = self.path[-2:][0]
        return 0.0 if self.resting or not before.gap else self.distance(before.centre)

    def is_a_die(self, least_chance: float) -> bool:
        """Returns whether its latest reading gives it that chance of being a die."""
        return bool(self.sightings and self.sightings[-1].presence > least_chance)

    def is_nothing(self, limits: Thresholds) -> bool:
        """Returns whether the detector and the reader agree that it is no die."""
        return (
            bool(self.sightings) and not self.is_a_die(limits.faint) and self.score < limits.clear
        )

    def look_again(self, now: Instant) -> None:
        """Takes its look anew, from a frame in which it is known to lie as it did."""
        self.look, self.view = Appearance(now.frame, self.box), Visibility.SEEN
        self.looked_at = self.seen_at = now.time

    def is_framed_as(self, found: Found, limits: Thresholds) -> bool:
        """Returns whether a careful search has found it in much the same box as it has."""
        return overlap(self.box, found.box) >= limits.well_framed

    def reframe(self, found: Found, now: Instant) -> None:
        """Takes another box, to be read afresh in."""
        self.box, self.score = found
        self.centre, self.side, self.stale = _centre(self.box), side_of(self.box), True
        self.look_again(now)

    def settle(self) -> None:
        """Forgets how it came here, once it has been reported."""
        self.path, self.arrival, self.touched, self.arm = self.path[-1:], None, False, 0j

    def distance(self, point: Floats) -> float:
        """Returns the distance from its centre to a point, in its own widths."""
        return dist(self.centre.tolist(), point.tolist()) / self.side

    def shift(self, offset: Floats) -> None:
        (x, y), (left, top, right, bottom) = offset.tolist(), self.box
        self.box, self.centre = (left + x, top + y, right + x, bottom + y), self.centre + offset

    def found_in(self, frame: Pixels) -> Match:
        return self.look.found_in(Appearance(frame, self.box))


def _centre(box: Box) -> Floats:
    return np.array([box[0] + box[2], box[1] + box[3]]) / 2


def start_track(found: Found, history: Sequence[Instant], earlier: Track | None = None) -> Track:
    """Returns the track of a die in a new place, which may have come from an earlier one."""
    now, (box, score) = history[-1], found
    gap = now.covers.gap(_centre(box)) / side_of(box)
    track = Track(box, score, Appearance(now.frame, box), [], now.time, now.time, history, gap)
    track.stirred_at = now.time
    likeness = earlier.look.found_in(track.look).likeness if earlier else 0.0
    track.path = [PathStep(now.time, now.source_time, track.centre, track.gap, likeness)]
    if earlier and earlier.resting and earlier.touched:  # its way there is over and done with
        track.path.insert(0, track.path[0]._replace(centre=earlier.centre, gap=0.0))
    elif earlier:
        track.path[:0] = earlier.path[-LONGEST_PATH:]
    return track


def follow(
    tracks: Sequence[Track],
    history: Sequence[Instant],
    search: Callable[[Mask], list[Found]],
    limits: Thresholds,
) -> list[Track]:
    """Returns the tracks after the last frame of `history`. A die that has moved gets a new track.

    `search` returns the candidates for dice in some pixels of that frame's thumbnail.
    """
    now = history[-1]
    matches, unmatched = _matches(tracks, now, search, limits)
    offsets = [m.offset for one, m in matches.items() if _is_there(one, m, now, limits)]
    sway = np.median(offsets, axis=0) if len(offsets) > 1 else np.zeros(2)
    sharp = any(_is_sharp(one, matches.get(one), limits) for one in tracks)
    for track in tracks:
        here = [one for one in unmatched if are_one_die(one.box, track.box)]
        track.view = _view(track, matches.get(track), here, sharp, now, limits)
        if _is_outdone(track, here, limits) or _wobbles(track, matches.get(track), sway, limits):
            track.view = Visibility.MISSING
        if track.view is Visibility.SEEN:
            _see_again(track, matches.get(track), here, now, limits)
        else:
            track.shift(sway)
        if track.gap < limits.touching:
            track.touched, track.readings_due = True, max(track.readings_due, 1)
            track.arm += now.covers.arm(track.centre)
        if not _may_have_moved(track):
            unmatched = [one for one in unmatched if one not in here]
    left = [t for t in tracks if _may_have_moved(t) and not t.is_nothing(limits)]
    if now.unseen > limits.longest_step:  # no faint thing is known again after a gap in the frames
        left = [one for one in left if one.score > limits.clear]
    origins = _origins(left, unmatched, limits)
    kept = [
        one
        for one in tracks
        if one not in origins.values()
        and (one.view is not Visibility.MISSING or now.time - one.seen_at < limits.lost)
    ]
    return _each_once(kept, limits) + [
        start_track(one, history, origins.get(one)) for one in unmatched
    ]


def _is_outdone(track: Track, here: Sequence[Found], limits: Thresholds) -> bool:
    """Returns whether a far better detection shows that it was part of a die, or one half seen."""
    is_better = bool(here) and here[0].score > track.score + limits.faint
    return is_better and not track.is_a_die(limits.confident)


def _wobbles(track: Track, match: Match | None, sway: Floats, limits: Thresholds) -> bool:
    """Returns whether a die is spinning in its place, which hardly alters a face with one pip."""
    if track.resting or match is None or track.view is not Visibility.SEEN:
        return False
    return match.likeness < limits.exact_look and dist(match.offset, sway) > WOBBLE * track.side


def _each_once(tracks: Sequence[Track], limits: Thresholds) -> list[Track]:
    """Leaves out a die's second track. It gets one if it is lost in a bump, and then found twice."""
    dice: list[Track] = []
    doubles = set()
    for track in tracks:  # the oldest come first
        if track.view is Visibility.SEEN and (track.is_a_die(limits.likely) or not track.resting):
            if any(one.distance(track.centre) < IN_PLACE for one in dice):
                doubles.add(track)
            elif track.resting:
                dice.append(track)
    return [one for one in tracks if one not in doubles]


def _may_have_moved(track: Track) -> bool:
    return track.view is Visibility.MISSING or (
        track.view is Visibility.HIDDEN and not track.resting
    )


def _is_there(track: Track, match: Match, now: Instant, limits: Thresholds) -> bool:
    """Returns whether a die lies as it did. One that a cup has hidden is a new die in any case."""
    if match.likeness < limits.same_look:
        return False
    cup_seconds = now.covers.cup_seconds[now.covers.cell(track.centre)]
    return track.view is Visibility.SEEN or bool(cup_seconds < limits.under_cup)


def _is_sharp(track: Track, match: Match | None, limits: Thresholds) -> bool:
    """Returns whether a die looks exactly as it did, which shows that the picture is in focus."""
    return track.is_a_die(limits.confident) and (not match or match.likeness > limits.exact_look)


def _view(
    track: Track,
    match: Match | None,
    here: Sequence[Found],
    in_focus: bool,
    now: Instant,
    limits: Thresholds,
) -> Visibility:
    if match is None or _is_there(track, match, now, limits):
        return Visibility.SEEN
    was_on_table = track.is_a_die(limits.faint) if track.sightings else track.path[-1].gap > 0
    if track.view is not Visibility.MISSING and was_on_table and track.gap < limits.touching:
        return Visibility.HIDDEN
    if here:
        untouched = track.view in (Visibility.SEEN, Visibility.UNCLEAR)
        is_there = untouched and track.distance(_centre(here[0].box)) < IN_PLACE
    else:
        is_there = match.blurred > limits.same_blur and not (track.touched and in_focus)
    lately = now.time - track.seen_at < limits.for_focus
    return (
        Visibility.UNCLEAR
        if is_there and lately and track.is_a_die(limits.confident)
        else Visibility.MISSING
    )


def _see_again(
    track: Track, match: Match | None, here: Sequence[Found], now: Instant, limits: Thresholds
) -> None:
    """Moves a die's clock on, and follows it if it has drifted."""
    track.seen_at = now.time
    if match:
        track.shift(match.offset)
        track.stirred_at = now.time
    if here and not track.resting:
        track.score = (track.score + here[0].score) / 2
    rolled = track.since - track.path[min(1, len(track.path) - 1)].time
    still = now.time - track.since > max(limits.rest, limits.rest_share * rolled)
    track.resting |= still and (track.gap > 0 or track.score > limits.clear)
    is_free = track.resting and track.gap > limits.touching
    if match and is_free and now.time - track.looked_at > REFRESH:
        track.look_again(now)


def _matches(
    tracks: Sequence[Track], now: Instant, search: Callable[[Mask], list[Found]], limits: Thresholds
) -> tuple[dict[Track, Match], list[Found]]:
    """Returns how well each die that may have changed is found in its place, and the detections.

    What most dice do together, the camera or the tray did, so all tracks are first moved by that.
    One die alone does not speak for others that a hand hides.
    """
    is_slight = not now.covers.mask.any() and now.stirred.mean() < limits.slight
    matches, places = {}, np.copy(now.stirred if is_slight else now.new_dice)
    for track in tracks:
        track.gap = now.covers.gap(track.centre) / track.side
        # A blurred die of the table's own colour can move on without changing the thumbnail.
        is_settled = track.resting and track.view is Visibility.SEEN
        if not is_settled or under(now.changed, now.frame, track.box).any():
            matches[track] = match = track.found_in(now.frame)
            in_view = track.gap >= limits.touching and not track.is_nothing(limits)
            if in_view and not _is_there(track, match, now, limits):
                under(places, now.frame, track.box)[:] = True
    dice = [one for one in tracks if one.is_a_die(limits.faint)]
    free = [one for one in dice if one.gap > 2 * limits.touching]
    gone = [one for one in free if one in matches and matches[one].likeness < limits.same_look]
    if 2 * len(gone) <= len(free):
        return matches, search(places)
    found = search(places | now.stirred)
    jumps = _agreeing_jumps(gone, found, now, limits)
    if 2 * len(jumps) <= len(free) or len(jumps) < min(2, len(dice)):
        return matches, found
    for track in tracks:
        track.shift(np.mean(jumps, axis=0))
    return {one: one.found_in(now.frame) for one in tracks}, found


def _agreeing_jumps(
    tracks: Sequence[Track], found: Sequence[Found], now: Instant, limits: Thresholds
) -> list[Floats]:
    """Returns the most offsets that agree, each from a die to a detection that looks like it."""
    looks = [(_centre(one.box), Appearance(now.frame, one.box)) for one in found]
    jumps = [
        centre - one.centre
        for one in tracks
        for centre, look in looks
        if one.distance(centre) < limits.reach
        and one.look.found_in(look).likeness > limits.shaken_look
    ]
    agreeing = [[b for b in jumps if dist(a, b) < tracks[0].side / 2] for a in jumps]
    return max(agreeing, key=len, default=[])


def _origins(
    tracks: Sequence[Track], found: Sequence[Found], limits: Thresholds
) -> dict[Found, Track]:
    """Returns the track that each detection most likely came from, nearest pairs first."""

    def distance(track: Track, one: Found) -> float:
        if not 1 / GROWTH < side_of(one.box) / track.side < GROWTH:
            return np.inf
        moving = len(track.path) > 1 and not track.resting
        speed = track.centre - track.path[-2].centre if moving else 0
        return min(track.distance(centre := _centre(one.box)), track.distance(centre - speed))

    origins: dict[Found, Track] = {}
    for track, one in sorted(product(tracks, found), key=lambda pair: distance(*pair)):
        is_free = one not in origins and track not in origins.values()
        if is_free and distance(track, one) < limits.reach:
            origins[one] = track
    return origins


def paired(tracks: Sequence[Track], found: Sequence[Found]) -> dict[Track, Found]:
    """Returns the detection that each track is, the pairs that overlap most first."""
    pairs: dict[Track, Found] = {}
    for track, one in sorted(product(tracks, found), key=lambda p: -overlap(p[0].box, p[1].box)):
        if (
            track not in pairs
            and one not in pairs.values()
            and overlap(track.box, one.box) > PAIRED
        ):
            pairs[track] = one
    return pairs
