"""Each frozen clip gives its rolls and its changes, however the camera catches it."""

import numpy as np
import pytest

from benchmarks.following.clips import changes, rolls
from benchmarks.following.takes import TAKES, later
from tests.vision.tracking.clips import CLIPS
from vision.settled import SURELY


def all_sure(reports):
    return all(report.thrown.sure for report in reports if report.thrown.dice)


def offered(reports):
    """Returns the values of each throw, with the dice that a game would ask about."""
    throws = (report for report in reports if report.thrown.dice)
    return [sorted(d.die.value for d in one.dice if d.thrown > 1 - SURELY) for one in throws]


@pytest.mark.parametrize("clip", CLIPS.values(), ids=CLIPS)
def test_a_clip_gives_its_rolls_and_its_changes(reader, clip):
    reports = clip.watch(reader)
    assert [report.first for report in reports] == [True] + [False] * (len(reports) - 1)
    if clip.label.get("may_ask") and not all_sure(reports):
        assert offered(reports) == clip.rolls
    else:
        assert (rolls(reports), all_sure(reports)) == (clip.rolls, True)
    assert changes(reports) == clip.label.get("changes", changes(reports))


@pytest.mark.parametrize("take", list(TAKES)[1:])
@pytest.mark.parametrize("name", ["a-simulated-throw-of-d6", "a-simulated-throw-of-d10"])
def test_another_take_gives_the_same_roll_once(reader, name, take):
    clip = CLIPS[name]
    frames = TAKES[take](list(clip.frames()), clip.label["at_rest_by_frame"])
    assert rolls(clip.watch(reader, frames)) == clip.rolls


def test_a_roll_is_reported_within_a_quarter_of_a_second_of_the_clips_own_clock(reader):
    clip = CLIPS["a-simulated-throw-of-d6"]
    assert abs(clip.watch(reader)[-1].time - clip.label["at_rest_by_frame"] / 30) < 0.25


def test_a_video_that_ends_in_mid_throw_gives_no_sure_roll(reader):
    clip = CLIPS["a-simulated-throw-of-d10"]
    shots = list(clip.frames())[: clip.label["at_rest_by_frame"] - 9]
    assert not any(report.thrown.sure for report in clip.watch(reader, iter(shots)))


@pytest.mark.parametrize("before_rest", [9, 12, 15])
def test_a_video_that_begins_in_mid_throw_gives_no_part_of_it_as_sure(reader, before_rest):
    clip = CLIPS["a-simulated-throw-of-d10"]
    shots = later(list(clip.frames()), clip.label["at_rest_by_frame"] - before_rest)
    throws = [report.thrown for report in clip.watch(reader, shots) if report.thrown.dice]
    assert throws
    assert all([throw.values] == clip.rolls for throw in throws if throw.sure)


def test_a_cup_that_has_stood_for_a_while_still_gives_a_throw(reader):
    clip = CLIPS["throw-cup"]
    shots, rng = list(clip.frames()), np.random.default_rng(0)
    lifted = round((clip.watch(reader)[-1].time - 0.75) * 12)
    frame, time = shots[lifted]
    grain = (rng.integers(0, 3, frame.shape, np.uint8) for _ in range(72))
    paused = [(np.minimum(frame, 250) + g, time + at / 12) for at, g in enumerate(grain)]
    later = [(frame, time + 6) for frame, time in shots[lifted:]]
    assert rolls(clip.watch(reader, iter(shots[:lifted] + paused + later))) == clip.rolls


def test_handled_dice_keep_their_ids_and_a_taken_die_has_its_arm(reader):
    first, taken, *_, last = CLIPS["take-turn-move-place"].watch(reader)
    assert {one.id for one in first.dice[1:]} < {one.id for one in last.dice}
    assert np.sin(taken.arm) < -0.6  # from the top of the picture, whose rows count downwards


def test_dice_in_a_row_are_not_left_out_as_a_domino(reader):
    assert CLIPS["dice-in-a-row-look-like-a-domino"].watch(reader)[-1].reading.values == [4, 6, 6]
