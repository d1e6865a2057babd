"""What the tracker reports of thrown dice."""

import numpy as np
import pytest

from tests.vision.tracking.play import FELT, WOOD, Play, rolls, values
from vision.tracking.tracker import DiceTracker


@pytest.mark.parametrize("style", ["slide", "drop", "release", "palm", "cup"])
def test_a_throw_is_reported_once_and_a_score_die_is_no_part_of_it(track, style):
    play = Play((0.92, 0.12), scene=WOOD)
    dice = play.roll(3, style)
    reports = track(play.frames())
    assert reports[0].first
    assert rolls(reports) == [values(dice)]
    assert len(reports[-1].dice) == 4
    assert 0 <= reports[-1].time - play.film.rolls[0].time < (0.9 if style == "cup" else 0.35)


def test_a_die_that_spins_on_is_waited_for(track):
    play = Play()
    dice = play.roll(3, mishap="spin")
    assert rolls(track(play.frames())) == [values(dice)]


def test_a_late_die_comes_in_a_further_report(track):
    play = Play()
    first = play.roll(2)
    late = play.roll(1)
    assert rolls(track(play.frames())) == [values(first), values(late)]


def test_every_die_in_a_popper_is_thrown_even_if_it_shows_the_same_face(track):
    play = Play()
    dice, middle = [play.new_die(), play.new_die()], FELT.spot(0.5, 0.5)
    play.set_popper(dice, middle)
    kept = dice[0].value
    play.any_value = lambda die: kept if die is dice[0] else die.value % 6 + 1
    play.pop(play.person, dice, middle)
    assert rolls(track(play.frames())) == [values(dice)]


def test_a_throw_that_a_sleeve_hides_in_part_is_reported_whole(track):
    play = Play()
    dice = play.roll(4)
    play.time -= 0.35
    play.hover(play.person, min((die.place for die in dice), key=lambda spot: spot[1]), 1.6, True)
    assert rolls(track(play.frames(), expected=(4,))) == [values(dice)]


def test_a_throw_is_not_lost_if_a_hovering_hand_then_gathers_it(track):
    play = Play()
    play.hover(play.people[1], FELT.spot(0.15, 0.6), 0)
    dice = play.roll(2)
    play.wait(0.4)
    play.gather(play.people[1], dice)
    play.withdraw(play.people[1])
    reports = track(play.frames())
    assert rolls(reports) == [values(dice)]
    assert reports[-1].dice == ()


def test_a_cup_that_has_stood_for_a_while_still_gives_a_throw(track):
    play = Play()
    dice = play.roll(3, "cup")
    frames, rested = play.frames(), play.film.rolls[0].time
    before = [shot for shot in frames if shot[1] < rested - 0.1]
    paused = [(before[-1][0], before[-1][1] + at / 10) for at in range(1, 40)]
    after = [(frame, time + 3.9) for frame, time in frames[len(before) :]]
    assert rolls(track(before + paused + after)) == [values(dice)]


def test_a_throw_that_is_waiting_for_a_hand_is_given_when_the_video_ends(reader):
    play = Play()
    play.hover(play.people[1], FELT.spot(0.15, 0.6), 0)
    dice = play.roll(2)
    play.wait(0.6)
    tracker = DiceTracker(reader, "d6")
    assert rolls(filter(None, (tracker.feed(*shot) for shot in play.film.frames()))) == []
    assert rolls(tracker.finish()) == [values(dice)]
    assert tracker.finish() == []


def test_dice_that_roll_under_an_arm_which_has_long_been_resting_belong_to_the_throw(track):
    play = Play()
    arm, places = play.people[1], [(0.3, 0.3), (0.7, 0.3), (0.5, 0.75)]
    arm.seat = -np.pi / 2
    play.move(arm, FELT.spot(0.5, 0.45), 2.0, 2.0)
    play.wait(3.2)
    play._landing = lambda *_: FELT.spot(*places.pop())
    dice = play.roll(3)
    play.wait(1.5)
    play.withdraw(arm)
    assert rolls(track(play.frames())) == [values(dice)]


def test_a_tray_that_is_set_down_at_the_edge_holds_up_no_throw_into_it(track):
    play = Play()
    dice = play.roll(2)
    frames = play.frames()
    bare = [(frames[0][0].copy(), at / 12 - 5) for at in range(60)]
    for frame, _ in bare[6:] + frames:
        inside = frame[60:, 100:380]
        inside[(inside[..., 0] < 70)] += np.uint8([90, 0, 0])
    reports = track(bare + frames)
    assert rolls(reports) == [values(dice)]
    assert reports[-1].time - play.film.rolls[0].time < 0.35
