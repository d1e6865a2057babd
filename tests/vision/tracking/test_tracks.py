"""Which die is which, when the camera moves or a die is hard to tell from its neighbour."""

from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest

from vision.detect import Found
from vision.reading import Die
from vision.settled import WHOLE, Change
from vision.tracking import features
from vision.tracking.changes import Chances, Flight, LyingDie, News, compare
from vision.tracking.detection import are_one_die
from vision.tracking.looks import Match
from vision.tracking.readings import examined, is_in_doubt
from vision.tracking.reporter import Reporter
from vision.tracking.thresholds import Thresholds
from vision.tracking.tracks import Visibility, follow, start_track
from vision.tracking.waiting import count_new

LIMITS = Thresholds()
UNCHANGED = SimpleNamespace(chances=lambda arrivals: [Chances(0.0, 0.1, 0.9)] * len(arrivals))


@pytest.mark.parametrize(("hidden", "moved_by"), [(False, 1), (True, 0)])
def test_one_die_in_view_does_not_say_that_the_hidden_ones_have_moved(table, hidden, moved_by):
    before, tracks = table
    other, place, jump = tracks[1], tracks[1].centre, round(2 * tracks[0].side)

    found = [Found(tuple(np.add(one.box, (jump, 0, jump, 0))), 0.9) for one in tracks]
    hand = (before.covers.distances(place) < other.side / 2) & hidden
    now = replace(
        before,
        time=0.1,
        frame=np.roll(before.frame, jump, axis=1),
        covers=replace(before.covers, patch=hand.astype(np.int32)),
        changed=np.ones_like(before.changed),
    )
    follow(tracks, [now], lambda _: found[: 2 - hidden], LIMITS)
    assert other.centre[0] - place[0] == pytest.approx(moved_by * jump, abs=2)


@pytest.mark.parametrize(
    ("other", "view"), [(0.85, Visibility.UNCLEAR), (0.99, Visibility.MISSING)]
)
def test_a_touched_die_is_out_of_focus_only_if_the_others_are_less_sharp_too(table, other, view):
    before, tracks = table
    tracks[0].touched = True
    for track, likeness in zip(tracks, (0.5, other), strict=True):
        track.found_in = lambda _, likeness=likeness: Match(likeness, np.zeros(2), 0.95)
    now = replace(before, time=0.1, changed=np.ones_like(before.changed))
    follow(tracks, [now], lambda _: [], LIMITS)
    assert tracks[0].view is view


def compared(old, value, dice):
    """Returns the news of some dice, given that the track `old` was reported with a value."""
    before = News([LyingDie(1, old, Die("d6", value, 1.0, old.box))])
    read = {track: Die("d6", value, 1.0, track.box) for track, value in dice.items()}
    return compare(before, list(dice), read, Flight(), UNCHANGED, LIMITS)


def test_a_die_that_is_found_half_behind_another_does_not_replace_it(table):
    moment, (front, _) = table
    box = tuple(np.subtract(front.box, (0, 0.38 * front.side) * 2))
    news = compared(front, 1, {front: 1, start_track(Found(box, 0.9), [moment]): 3})
    assert (news.taken, sorted(one.die.value for one in news.dice)) == ([], [1, 3])
    assert not are_one_die(front.box, box)


def test_a_die_that_surely_shows_another_face_was_turned_though_no_hand_was_seen_on_it(table):
    moment, (old, _) = table
    news = compared(old, 5, {start_track(Found(old.box, 0.9), [moment]): 6})
    assert [(one.id, one.change) for one in news.dice] == [(1, Change.TURNED)]


@pytest.mark.parametrize(("widths", "change"), [(2, None), (6, Change.MOVED)])
def test_a_die_that_is_found_far_away_was_moved_though_no_hand_was_seen_on_it(
    table, widths, change
):
    moment, (old, _) = table
    new = start_track(Found(old.box, 0.9), [moment] * 3)
    new.arrival = features.of_arrival(new) | {"there at the last report": 0.0}
    new.shift(np.array([widths * old.side, 0]))
    news = compared(old, 4, {new: 4})
    assert [(one.id, one.change) for one in news.dice] == [(1, change)]


def test_a_die_was_moved_if_it_is_found_a_little_way_off_while_another_lies_as_it_did(table):
    moment, (old, other) = table
    new = start_track(Found(old.box, 0.9), [moment] * 3)
    new.arrival = features.of_arrival(new) | {"there at the last report": 0.0}
    new.shift(np.array([2.7 * old.side, 0]))
    dice = {track: Die("d6", 4, 1.0, track.box) for track in (old, other, new)}
    before = News([LyingDie(1, old, dice.pop(old)), LyingDie(2, other, dice[other])])
    news = compare(before, list(dice), dice, Flight(), UNCHANGED, LIMITS)
    assert {one.id: one.change for one in news.dice} == {1: Change.MOVED, 2: None}


def test_print_that_shows_beside_a_taken_die_is_not_that_die(table):
    moment, (old, _) = table
    mark = start_track(Found(tuple(np.add(old.box, (0.8 * old.side, 0) * 2)), 0.7), [moment])
    news = compared(old, 5, {mark: 5})
    assert (news.dice, [one.id for one in news.taken]) == ([], [1])


@pytest.mark.parametrize(("score", "is_a_die"), [(0.25, False), (0.55, True)])
def test_two_crumbs_are_no_die_unless_the_detector_half_sees_one(table, score, is_a_die):
    moment, (track, _) = table
    pips = {"d6": np.eye(6)[1]}
    seen = replace(track.sightings[0], presence=0.1, values=pips, votes=(0, -1), familiar=1)
    reader = SimpleNamespace(examine=lambda *_: [seen])
    (sighting,) = examined(reader, moment, [Found(track.box, score)], False, LIMITS)
    assert (sighting.presence > 0.5) == is_a_die


@pytest.mark.parametrize(("unseen", "steps"), [(0.1, 2), (0.9, 1)])
def test_a_die_has_not_rolled_from_a_faint_thing_across_a_stall(table, unseen, steps):
    before, (die, _) = table
    faint = start_track(Found(tuple(np.add(die.box, (0, die.side) * 2)), 0.25), [before])
    faint.found_in = lambda _: Match(0.0, np.zeros(2), 0.0)
    now = replace(before, time=0.1, unseen=unseen, changed=np.ones_like(before.changed))
    *_, new = follow([faint], [now], lambda _: [Found(die.box, 0.9)], LIMITS)
    assert len(new.path) == steps


def test_the_flickering_outline_of_a_resting_hand_does_not_hold_a_report_back(table):
    before, (beside, taken) = table
    reporter = Reporter("d6", WHOLE, SimpleNamespace(chances=lambda _: []), LIMITS)
    reporter.begin(before)
    beside.reading, taken.reading = beside.sightings[0], taken.sightings[0]
    reporter.consider([beside, taken], before, (), lambda _: False)
    hand = (before.covers.distances(beside.centre) < beside.side).astype(np.int32)
    beside.gap, reports = 0.0, []
    for step in range(1, 25):
        beside.view = Visibility.HIDDEN if step % 4 == 1 else Visibility.SEEN
        now = replace(before, time=step / 12, covers=replace(before.covers, patch=hand))
        reports += reporter.consider([beside], now, (), lambda _: False)
    assert [len(report.taken) for report in reports] == [1]


def test_a_hand_that_holds_the_tray_does_not_hold_back_the_pick_of_one_that_has_left(table):
    before, (beside, taken) = table
    reporter = Reporter("d6", WHOLE, SimpleNamespace(chances=lambda _: []), LIMITS)
    reporter.begin(before)
    beside.reading, taken.reading = beside.sightings[0], taken.sightings[0]
    reporter.consider([beside, taken], before, (), lambda _: False)
    holder, picker = (
        np.eye(len(before.covers.patch), dtype=np.int32)[before.covers.cell(one.centre)]
        for one in (beside, taken)
    )
    beside.gap = taken.gap = 0.0
    beside.view = taken.view = Visibility.HIDDEN
    both = replace(before, time=0.1, covers=replace(before.covers, patch=holder + 2 * picker))
    assert not reporter.consider([beside, taken], both, (), lambda _: False)
    after = replace(before, time=0.2, covers=replace(before.covers, patch=holder))
    assert [len(one.taken) for one in reporter.consider([beside], after, (), lambda _: False)] == [
        1
    ]


def test_a_rolling_die_does_not_stay_behind_where_the_picture_seems_unchanged(table):
    before, (die, _) = table
    rolling = start_track(Found(die.box, 0.9), [before])
    now = replace(before, time=0.1, frame=np.full_like(before.frame, 128))
    follow([rolling], [now], lambda _: [], LIMITS)
    assert (rolling.view, rolling.resting) == (Visibility.MISSING, False)


@pytest.mark.parametrize(("chance", "in_doubt"), [(0.92, True), (0.94, False)])
def test_a_die_is_read_again_for_as_long_as_it_would_be_asked_about(table, chance, in_doubt):
    _, (die, _) = table
    die.reading = replace(die.sightings[0], values={"d6": np.eye(6)[2] * chance})
    assert is_in_doubt(die, LIMITS) == in_doubt


@pytest.mark.parametrize(("score", "count"), [(0.3, 0), (0.9, 1)])
def test_a_faint_speck_is_not_counted_among_the_dice_in_flight(table, score, count):
    _, (die, _) = table
    die.score, die.arrival = score, {"free length": 0.0}
    assert count_new([die], LIMITS).new == count
