"""Short rendered films, and what the tracker must report of each."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

from models.training.films.scene import Scene
from models.training.films.table import Habits, LaidTable
from vision.settled import WHOLE
from vision.tracking.difference import Thumbnail
from vision.tracking.foreground import has_gone, regions
from vision.tracking.looks import Looks
from vision.tracking.patches import Face
from vision.tracking.tracker import DiceTracker
from vision.tracking.view import View

FELT = Scene(size=(480, 360), rate=12, across=32)
WOOD = replace(FELT, surface="wood", seed=1)
MIDDLE = (0.3, 0.25, 0.7, 0.75)


class Play(LaidTable):
    """A table with one player, and dice that lie on it from the start at these places."""

    def __init__(self, *places, scene=FELT):
        super().__init__(scene, Habits(), 2)
        self.person = self.people[0]
        self.person.seat = np.pi / 2
        self.lying = [self.new_die(spot=scene.spot(*place)) for place in places]
        self.wait(0.3)

    def roll(self, count, style="slide", mishap=""):
        dice = [self.new_die() for _ in range(count)]
        self.throw(self.person, dice, MIDDLE, style, mishap)
        return dice

    def frames(self):
        self.withdraw(self.person)
        self.wait(0.7)
        return list(self.film.frames())


def values(dice):
    return sorted(die.value for die in dice)


def rolls(reports):
    return [report.thrown.values for report in reports if report.thrown.dice]


def changes(reports):
    """Returns each change that was reported, as its name and the die's value."""
    found = [(one.change, one.die.value) for r in reports for one in r.dice if one.change]
    return sorted(found + [("taken", one.die.value) for r in reports for one in r.taken])


@pytest.fixture
def track(reader):
    def run(frames, area=WHOLE, expected=()):
        tracker = DiceTracker(reader, "d6", area)
        tracker.expected = expected
        return [report for frame, time in frames if (report := tracker.feed(frame, time))]

    return run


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


@pytest.mark.parametrize("scene", [FELT, WOOD])
def test_taking_turning_moving_and_placing_are_told_apart(track, scene):
    play = Play((0.3, 0.3), (0.5, 0.35), (0.7, 0.3), scene=scene)
    taken, turned, moved = play.lying
    placed, before = play.new_die(), turned.value
    for gesture in (
        lambda: play.take(play.person, taken),
        lambda: play.turn_over(play.person, turned, before % 6 + 1),
        lambda: play.slide(play.person, moved, scene.spot(0.75, 0.6)),
        lambda: play.carry(play.person, placed, scene.spot(0.3, 0.6)),
    ):
        gesture()
        play.withdraw(play.person)
        play.wait(0.4)
    first, *reports = track(play.frames())
    assert [changes([report]) for report in reports] == [
        [("taken", taken.value)],
        [("turned", turned.value)],
        [("moved", moved.value)],
        [("placed", placed.value)],
    ]
    assert {one.id for one in first.dice[1:]} < {one.id for one in reports[-1].dice}


def test_dice_under_a_resting_hand_are_not_taken(track):
    play = Play((0.5, 0.6), (0.55, 0.8))
    play.hover(play.person, FELT.spot(0.5, 0.3), 4.0, resting=True)
    assert changes(track(play.frames())) == []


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


def test_bumps_focus_shadows_and_lamps_are_no_change(track):
    play = Play((0.3, 0.4), (0.6, 0.6), scene=replace(WOOD, flicker=0.12, bands=0.12))
    upsets = play.film.disturbances
    upsets.bump(0.5, play.rng)
    upsets.refocus(1.2, 4.0, 0.8)
    upsets.move_shadow(2.4, play.rng)
    upsets.switch_light(3.2)
    play.wait(3.3)
    reports = track(play.frames())
    assert changes(reports) == []
    assert reports[-1].reading.values == values(play.lying)


def test_dice_that_come_into_focus_at_the_start_are_no_throw(track):
    play = Play((0.3, 0.4), (0.6, 0.6))
    play.film.disturbances.refocus(-0.5, 6.0, 1.5)
    play.wait(1.0)
    reports = track(play.frames())
    assert (changes(reports), reports[-1].reading.values) == ([], values(play.lying))


@pytest.mark.parametrize("scene", [FELT, WOOD])
def test_a_hand_held_camera_gives_the_throw_once(track, scene):
    play = Play(scene=scene)
    dice = play.roll(3)
    play.wait(1.0)

    def shaken(frame, time):
        matrix = cv2.getRotationMatrix2D((240, 180), np.sin(time * 5), 1.0)
        matrix[:, 2] += 7 * np.sin([time * 4, time * 3.1])
        return cv2.warpAffine(frame, matrix, scene.size, borderMode=cv2.BORDER_REFLECT), time

    assert changes(track(shaken(*shot) for shot in play.frames())) == [
        ("thrown", value) for value in values(dice)
    ]


def stills(*frames, gap=0.0):
    """Returns each picture for a second, at ten frames a second."""
    return [(f, n * (1 + gap) + at / 10) for n, f in enumerate(frames) for at in range(10)]


@pytest.fixture(scope="module")
def pictures():
    """The bare table, the table with two dice, and their values."""
    play = Play((0.3, 0.4), (0.6, 0.6))
    return Play().frames()[0][0], play.frames()[0][0], values(play.lying)


def test_dice_that_appear_with_no_hand_are_thrown(track, pictures):
    bare, laid, shown = pictures
    assert rolls(track(stills(bare, laid, bare, laid))) == [shown, shown]


def test_a_throw_just_after_the_first_frame_follows_the_first_report(track, pictures):
    bare, laid, shown = pictures
    first, second = track(stills(bare, laid)[9:])
    assert (first.first, first.dice, second.thrown.values) == (True, (), shown)


def test_dice_that_came_while_the_camera_was_away_are_no_throw(track, pictures):
    bare, laid, shown = pictures
    assert changes(track(stills(bare, laid, gap=4))) == [("placed", value) for value in shown]


def test_darkness_changes_nothing(track, pictures):
    _, laid, shown = pictures
    (report,) = track(stills(laid // 40, laid, laid // 40, laid))
    assert (report.first, report.reading.values) == (True, shown)


def test_a_new_size_of_frame_starts_afresh(track, pictures):
    bare, laid, _ = pictures
    reports = track(stills(bare, np.rot90(laid), laid[:3, :2]))
    assert changes(reports) == []
    assert [report.first for report in reports] == [True] * 3


def test_dice_outside_the_area_count_only_within_the_extra_area(reader, pictures):
    tracker, seen = DiceTracker(reader, "d6", (0, 0, 0.45, 1)), []
    for frame, time in stills(*[pictures[1]] * 2):
        tracker.extra_area = (0.5, 0.4, 0.8, 0.8) if time >= 1 else None
        if report := tracker.feed(frame, time):
            seen.append([(one.id, one.in_area, one.change) for one in report.dice])
    assert seen == [[(1, True, None)], [(1, True, None), (2, False, None)]]


def test_the_networks_are_idle_while_a_lamp_flickers(reader, monkeypatch):
    play = Play((0.5, 0.5), scene=replace(WOOD, flicker=0.14, bands=0.14, noise=3.5))
    play.wait(2)
    tracker, looks = DiceTracker(reader, "d6"), []
    for frame, time in play.frames():
        tracker.feed(frame, time)
        if time > 0.6:
            monkeypatch.setattr(reader, "look", lambda *given: looks.append(given))
    assert (looks, tracker.moving) == ([], False)


def test_dice_that_jump_into_a_row_while_a_hand_passes_are_only_moved(track):
    play = Play((0.15, 0.2), (0.8, 0.3), (0.5, 0.15))
    play.move(play.person, FELT.spot(0.2, 0.7), 4, 0.3)
    for at, die in enumerate(play.lying):
        die.turn += 0.6
        die.track.jump(play.time, die.lying_at(FELT.spot(0.6 + at / 9, 0.5)))
    assert changes(track(play.frames())) == [("moved", value) for value in values(play.lying)]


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


def test_a_die_that_is_turned_under_a_lingering_hand_is_reported_when_the_hand_goes(track):
    play = Play((0.5, 0.6))
    (die,) = play.lying
    play.hover(play.person, FELT.spot(0.5, 0.3), 1.6, resting=True)
    die.value = die.value % 6 + 1
    die.track.jump(play.time, die.lying_at(die.place))
    assert changes(track(play.frames())) == [("turned", die.value)]


def test_a_pick_gets_its_own_report_when_the_next_hand_follows_at_once(track):
    play = Play((0.3, 0.4), (0.5, 0.5), (0.7, 0.4))
    first, *rest = play.lying
    play.take(play.person, first)
    play.gather(play.people[1], rest)
    play.withdraw(play.people[1])
    taken = [values(one.die for one in r.taken) for r in track(play.frames()) if r.taken]
    assert taken == [[first.value], values(rest)]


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


def test_a_die_with_faint_pips_that_lies_square_to_the_picture_is_like_itself():
    picture = np.full((80, 80, 3), 40, np.uint8)
    picture[20:60, 20:60] = 230
    face = Face(cv2.circle(picture, (40, 40), 3, (150, 150, 150), -1), (20, 20, 60, 60))
    assert face.likeness(face) > 0.99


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


def test_picks_that_come_in_one_reading_are_reported_in_turn(track, monkeypatch):
    play = Play((0.3, 0.4), (0.5, 0.5), (0.7, 0.4), (0.5, 0.25))
    first, second, turned, _ = play.lying
    play.take(play.person, first)
    play.take(play.people[1], second)
    play.turn_over(play.person, turned, turned.value % 6 + 1)
    busy, is_time = play.time, DiceTracker._is_time_to_look
    monkeypatch.setattr(
        DiceTracker, "_is_time_to_look", lambda *at: not 0.3 < at[2] < busy and is_time(*at)
    )
    _, *reports = track(play.frames())
    assert [(changes([report]), len(report.dice)) for report in reports] == [
        ([("taken", first.value)], 3),
        ([("taken", second.value)], 2),
        ([("turned", turned.value)], 2),
    ]


@pytest.mark.parametrize("seat", [0, np.pi / 2, np.pi])
def test_the_side_from_which_a_die_is_taken_is_reported(track, seat):
    play = Play((0.5, 0.5), (0.3, 0.3))
    play.person.seat = seat
    play.take(play.person, play.lying[0])
    assert np.cos(track(play.frames())[-1].arm + seat) > 0.85  # the picture's rows count downwards


def test_dice_that_one_hand_gathers_slowly_are_taken_together(track):
    play = Play((0.2, 0.3), (0.8, 0.3), (0.5, 0.7))
    play.person.pace = 2.0
    play.gather(play.person, play.lying)
    assert [len(report.taken) for report in track(play.frames())] == [0, 3]


def test_a_hand_that_stops_over_fine_print_is_not_taken_for_the_table():
    bare = np.full((120, 160, 3), 235, np.uint8)
    bare[::3], bare[:, ::5] = 20, 20
    covered, hand = bare.copy(), np.zeros((120, 160), np.uint8)
    covered[40:, 50:110], hand[40:, 50:110] = (190, 130, 100), 255
    (region,), nothing = regions(hand, 12), np.zeros_like(hand)
    assert not has_gone(region, Thumbnail(bare), Thumbnail(covered), nothing)
    assert has_gone(region, Thumbnail(covered), Thumbnail(bare), nothing)


def test_a_look_at_a_hand_does_not_count_against_a_die_that_it_nudged(reader):
    play = Play((0.3, 0.4), (0.7, 0.4))
    play.hover(play.person, play.lying[0].place - (0, 6), 0.4, resting=True)
    play.lying[0].track.jump(play.time, play.lying[0].lying_at(play.lying[0].place + (0.6, 0)))
    hidden = round(play.time * FELT.rate) - 1
    frames = play.frames()
    view, looks = View(*frames[0], WHOLE), Looks(reader, "d6")
    known = [replace(one, id=at + 1) for at, one in enumerate(looks.observe(view, [], ()).dice)]
    looks.forget()
    for at in (hidden - 1, hidden, -1):
        view.add(*frames[at], idle=False)
        now = looks.observe(view, known, ())
    assert (len(looks), len(now.dice), now.taken) == (3, 2, [])
    assert now.dice[0].die.centre[0] > known[0].die.centre[0] + 5


def test_of_two_dice_with_one_face_the_one_by_a_new_face_was_turned(track):
    play = Play((0.5, 0.5), (0.8, 0.5))
    turned, moved = play.lying
    moved.value = turned.value
    moved.track.jump(0, moved.lying_at(moved.place))
    play.slide(play.person, moved, FELT.spot(0.3, 0.2))
    play.turn_over(play.person, turned, moved.value % 6 + 1)
    assert changes(track(play.frames())) == [("moved", moved.value), ("turned", turned.value)]


def test_a_lone_die_that_is_taken_from_the_edge_of_a_shadow_is_gone(reader):
    def frames(play):
        for frame, time in play.frames():
            light = np.interp(np.arange(360), (184, 196), (1.0, 0.35))
            yield (frame * light[:, None, None]).astype(np.uint8), time

    play = Play((0.5, 0.5))
    play.take(play.person, play.lying[0])
    tracker = DiceTracker(reader, "d6")
    reports = [report for shot in frames(play) if (report := tracker.feed(*shot))]
    assert changes(reports) == [("taken", play.lying[0].value)]


def test_dice_that_are_slid_under_a_busy_hand_are_not_taken(track):
    play = Play((0.12, 0.8), (0.6, 0.4))
    slid, hidden = play.lying
    play.slide(play.person, slid, hidden.place + (0, 2.9))
    play.hover(play.person, hidden.place + (1.5, -9), 2.4)
    assert changes(track(play.frames())) == [("moved", slid.value)]
