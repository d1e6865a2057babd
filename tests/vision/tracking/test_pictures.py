"""What the tracker makes of light, focus, bumps, gaps and awkward tables."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

from tests.vision.tracking.play import FELT, WOOD, Play, changes, rolls, values
from vision.tracking.difference import Thumbnail, movement
from vision.tracking.foreground import has_gone, regions
from vision.tracking.pairing import LyingDie, Pairing
from vision.tracking.patches import Face, Spot
from vision.tracking.steadier import UNMOVED, Steadier
from vision.tracking.tracker import DiceTracker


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


def test_a_die_with_faint_pips_that_lies_square_to_the_picture_is_like_itself():
    picture = np.full((80, 80, 3), 40, np.uint8)
    picture[20:60, 20:60] = 230
    face = Face(cv2.circle(picture, (40, 40), 3, (150, 150, 150), -1), (20, 20, 60, 60))
    assert face.likeness(face) > 0.99


def test_a_hand_that_stops_over_fine_print_is_not_taken_for_the_table():
    bare = np.full((120, 160, 3), 235, np.uint8)
    bare[::3], bare[:, ::5] = 20, 20
    covered, hand = bare.copy(), np.zeros((120, 160), np.uint8)
    covered[40:, 50:110], hand[40:, 50:110] = (190, 130, 100), 255
    (region,), nothing = regions(hand, 12), np.zeros_like(hand)
    assert not has_gone(region, Thumbnail(bare), Thumbnail(covered), nothing)
    assert has_gone(region, Thumbnail(covered), Thumbnail(bare), nothing)


def test_an_overlooked_die_that_a_bump_leaves_out_of_line_is_no_throw(reader):
    play = Play((0.3, 0.4), (0.8, 0.3), scene=WOOD)
    stray = play.lying[1]
    stray.track.jump(1.0, stray.lying_at(stray.place + (0.5, 0.2)))
    play.wait(1.0)
    tracker, reports = DiceTracker(reader, "d6"), []
    for frame, time in play.frames():
        if time < 1:
            tracker._dice = tracker._dice[:1]
        reports += filter(None, [tracker.feed(frame, time)])
    assert (changes(reports), len(reports[-1].dice)) == ([], 2)


def test_a_die_that_is_misread_out_of_focus_keeps_its_sharp_reading(reader):
    frame, _ = Play((0.5, 0.5)).frames()[0]
    (die,), spot = reader.read(frame, "d6").dice, Spot(0, 0, 10)
    sharp = LyingDie(die, spot, Face(frame, die.box))
    blurred = Face(cv2.GaussianBlur(frame, (0, 0), 1.7), die.box)
    misread = LyingDie(replace(die, value=die.value % 6 + 1), spot, blurred)
    for old, new in ((sharp, misread), (misread, sharp)):
        assert [one.die.value for one in Pairing([old], [new]).dice] == [die.value]


def test_a_die_does_not_tumble_when_a_warp_that_followed_the_hand_is_undone(track, monkeypatch):
    def steady(self, raw, recent, watched):
        self.matrix = UNMOVED + [[0, 0, 9], [0, 0, 0]] if left - 0.7 < now[-1] < left else UNMOVED
        picture = self._warp(raw, self.matrix)
        return picture, movement(recent, picture) & watched

    monkeypatch.setattr(Steadier, "steady", steady)
    play, now = Play(), []
    play.carry(play.person, die := play.new_die(), FELT.spot(0.5, 0.3))
    play.withdraw(play.person)
    left = play.time
    frames = (now.append(time) or (frame, time) for frame, time in play.frames())
    assert changes(track(frames)) == [("placed", die.value)]
