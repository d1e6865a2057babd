"""When a throw is whole, and when a die may be missing from it."""

from dataclasses import replace
from types import SimpleNamespace

import pytest

from vision.detect import Found
from vision.settled import WHOLE
from vision.tracking import features
from vision.tracking.changes import Chances
from vision.tracking.reporter import Reporter
from vision.tracking.thresholds import Thresholds
from vision.tracking.tracks import start_track

ALL_THROWN = SimpleNamespace(chances=lambda arrivals: [Chances(1.0, 0.0, 0.0)] * len(arrivals))


def landed(box, like, moment, **seen):
    """Returns the track of a die that has just come to rest, and is read as another was."""
    track = start_track(Found(box, 0.9), [moment] * 3)
    track.reading = replace(like.sightings[0], **seen)
    track.sightings, track.resting = [track.reading], True
    track.arrival = features.of_arrival(track)
    return track


def watching(moment):
    reporter = Reporter("d6", WHOLE, ALL_THROWN, Thresholds())
    reporter.begin(moment)
    reporter.consider([], moment, (), lambda _: False)
    return lambda tracks, time, expected: reporter.consider(
        tracks, replace(moment, time=time), expected, lambda _: False
    )


@pytest.mark.parametrize(("expected", "doubts"), [((1,), 0), ((2, 1), 1), ((), 1)])
def test_a_die_that_a_hand_took_in_mid_throw_is_asked_about_unless_the_throw_is_full(
    table, expected, doubts
):
    moment, (one, other) = table
    look, now = watching(moment), replace(moment, time=0.1)
    snatched, rolling = landed(one.box, one, now), start_track(Found(other.box, 0.9), [now])
    snatched.touched = True
    assert not look([snatched, rolling], 0.1, expected) + look([rolling], 0.2, expected)
    (report,) = look([landed(other.box, other, now)], 0.3, expected)
    assert len(report.maybe) == doubts


@pytest.mark.parametrize(("expected", "doubts"), [((2,), 0), ((), 1)])
def test_a_heap_that_may_hide_a_small_die_is_asked_about_unless_the_count_agrees(
    table, expected, doubts
):
    moment, (like, _) = table
    heap = [landed(box, like, moment, rise=0.2) for box in ((50, 50, 110, 110), (95, 85, 130, 120))]
    (report,) = watching(moment)(heap, 0.1, expected)
    assert (len(report.thrown.dice), len(report.maybe)) == (2, doubts)


@pytest.mark.parametrize(("rolled", "doubts"), [(0, [1]), (60, [])])
def test_a_thing_that_never_rests_is_waited_for_only_if_it_rolled_there(table, rolled, doubts):
    moment, (one, other) = table
    look, now = watching(moment), replace(moment, time=2)
    first = start_track(Found(tuple(edge + rolled for edge in other.box), 0.6), [moment])
    thing = start_track(Found(other.box, 0.6), [now], first)
    reports = look([landed(one.box, one, now), thing], 2, (2,))
    assert [len(report.maybe) for report in reports] == doubts
