"""Decides when the table is ready to be reported."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import product

import numpy as np

from vision.tracking.changes import Flight, News
from vision.tracking.covers import Covers
from vision.tracking.looks import Appearance
from vision.tracking.moments import Instant
from vision.tracking.motion import Mask
from vision.tracking.thresholds import Thresholds
from vision.tracking.tracks import Track, Visibility


def hands_on_dice(
    before: Mapping[Track, Mask], covers: Covers, tracks: Sequence[Track], limits: Thresholds
) -> dict[Track, Mask]:
    """Returns, for each die that a cover has been on, the cells of that cover while it is in view."""
    reached = dict(before)
    for track in tracks:
        if track.is_a_die(limits.faint) and track.gap < limits.touching:
            near = covers.distances(track.centre) < covers.radius + limits.touching * track.side
            reached[track] = near | before.get(track, False)
    return {
        track: np.isin(covers.patch, covers.patch[cells]) & covers.mask if cells.any() else cells
        for track, cells in reached.items()
    }


def count_new(tracks: Sequence[Track], limits: Thresholds) -> Flight:
    """Counts the dice that are rolling clear of any hand, or have newly come to rest."""
    lying = [
        t for t in tracks if t.arrival and t.score > limits.clear and t.is_a_die(limits.likely)
    ]
    rolled = [one for one in lying if one.arrival and one.arrival["free length"]]
    unrolled = [one for one in lying if one not in rolled and one.view is Visibility.SEEN]
    counted = [one for one in rolled if one.view is not Visibility.MISSING]
    for track in rolling(tracks, limits):
        # One glimpse may be of a finger, and a bunch of blurred dice is easily taken for one more.
        is_apart = all(track.distance(one.centre) > 1 for one in counted)
        if track.view is Visibility.SEEN and len(track.path) > 1 and is_apart:
            counted.append(track)
    return Flight(len(counted) + len(unrolled), len(counted))


def worth_waiting_for(tracks: Sequence[Track], limits: Thresholds) -> list[Track]:
    """Leaves out the things that go on changing in the very place where they were first seen.

    Dark print does that, since its look is mostly the camera's noise. A spinning die rolled there.
    """

    def is_restless(track: Track) -> bool:
        first = track.path[0]
        in_place = track.distance(first.centre) < limits.same_place
        return not track.resting and in_place and track.since - first.time > limits.for_restless

    return [one for one in tracks if not is_restless(one)]


def rolling(tracks: Sequence[Track], limits: Thresholds) -> list[Track]:
    """Returns the dice that are moving clear of any hand, or were until a moment ago."""
    moving = (t for t in tracks if not (t.resting or t.was_only_handled) and t.score > limits.clear)
    return [t for t in moving if t.view is not Visibility.HIDDEN and t.gap > 2 * limits.touching]


def unsettled(tracks: Sequence[Track], lost: bool, limits: Thresholds) -> list[Track]:
    """Returns the things that may be about to come to rest, and the dice that may have gone.

    If a die of a throw is `lost`, even a faint thing may be it.
    """

    def is_unsettled(track: Track) -> bool:
        if track.resting:
            may_have_gone = track.view is Visibility.MISSING or (
                track.view is Visibility.UNCLEAR and track.touched
            )
            return may_have_gone and track.is_a_die(limits.faint)
        steady = track.seen_at > track.since and track.path[-1].gap > 0
        return track.view is Visibility.SEEN and (track.score > limits.clear or steady or lost)

    return list(filter(is_unsettled, tracks))


def lay_there(track: Track, earlier: Iterable[Instant], limits: Thresholds) -> bool:
    """Returns whether a thing could be seen earlier, in or just beside its place."""
    offsets = np.array([*product((0, -0.4, 0.4), repeat=2)]) * track.side
    boxes = [tuple(track.box + np.tile(offset, 2)) for offset in offsets]
    looks = (Appearance(moment.frame, box) for moment in earlier for box in boxes)
    return any(track.look.found_in(look).likeness > limits.same_look for look in looks)


def throw_may_grow(news: News, covers: Covers, limits: Thresholds) -> bool:
    """Returns whether a cover may be hiding more dice of a throw, and is still worth waiting for."""
    tracks = [one.track for one in news.thrown]
    rested = max(track.since for track in tracks)
    if news.lost:
        return bool(covers.mask.any()) and covers.time - rested < limits.for_lost
    unseen = covers.mask & (covers.bare_at < rested - 2 * limits.step)
    near = (covers.distances(one.centre)[unseen] < limits.throw_spread * one.side for one in tracks)
    return covers.time - rested < limits.for_hidden and any(map(np.any, near))


def reading_may_improve(
    news: News, tracks: Sequence[Track], time: float, limits: Thresholds
) -> bool:
    """Returns whether a thrown die is not read well, and may yet stop spinning or come into focus."""
    dice = {one.track for one in news.dice}
    unread = [t for t in tracks if t not in dice and t.arrival and t.arrival["free tumbles"] > 0.5]
    doubtful = [one.track for one in news.thrown if not one.die.sure]
    doubtful += [one for one in unread if one.score > limits.clear]
    have_one_cause = len(doubtful) + len(news.maybe) > 1
    patience = limits.for_focus if have_one_cause else limits.for_doubt
    return any(
        time - track.stirred_at < patience and time - track.since < limits.for_settling
        for track in doubtful
    )


def hand_may_go_on(tracks: Sequence[Track], quiet: float, limits: Thresholds) -> bool:
    """Returns whether a hand that is still in view may do more. No die has changed for `quiet`."""
    hides = any(
        track.is_a_die(limits.likely) and track.view is Visibility.HIDDEN for track in tracks
    )
    return quiet < (limits.for_hidden if hides else limits.for_hand)
